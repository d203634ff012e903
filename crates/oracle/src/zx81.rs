//! The ZX81's third ROM with 16K of RAM. That ROM may not be shipped, so the caller brings it, and
//! what it makes of a program is kept as a [`record`].
//!
//! There is no picture and no tape: FRAMES stands still, `SAVE` writes nothing and `LOAD` gives D.

mod board;
mod record;
mod traps;
mod typist;

use rustzx_z80::Z80;

pub use crate::timed::zx81_loops as timed_loops;
use crate::{Ending, Error, Outcome, Profile, Script};
use board::Board;
pub use record::{RECORD_START, record, script_for};
use traps::Progress;

/// T-states in a second.
pub const CLOCK_HZ: u64 = 3_250_000;
const NEWLINE: u8 = 118;
const CURSOR: u8 = 127;
const FLAGS: u16 = 16385;
const PPC: u16 = 16391;
const D_FILE: u16 = 16396;
const VARS: u16 = 16400;
const E_LINE: u16 = 16404;
const LAST_K: u16 = 16421;
const FLAGX: u16 = 16429;
const SEED: u16 = 16434;
const FRAMES: u16 = 16436;
const CDFLAG: u16 = 16443;
const IN_INPUT: u8 = 0x20;
/// The third edition's tables and routines are where the traps expect them.
const EDITION_3_SUM: u32 = 855_106;

struct Zx81 {
    cpu: Z80,
    board: Board,
    progress: Progress,
}

/// Types `listing` into a ZX81 that has this ROM, and runs it with `GOTO 0`.
pub fn run(
    rom: &[u8],
    listing: &str,
    script: &Script,
) -> Result<Outcome, Box<dyn std::error::Error>> {
    Ok(run_and_time(rom, listing, script)?.0)
}

/// The same, and the T-states that the run took, in all and by statement.
pub fn run_and_time(
    rom: &[u8],
    listing: &str,
    script: &Script,
) -> Result<(Outcome, u64, Profile), Box<dyn std::error::Error>> {
    if rom.len() != 0x2000 || rom.iter().map(|&byte| u32::from(byte)).sum::<u32>() != EDITION_3_SUM
    {
        return Err("this is not the third edition of the ZX81's ROM".into());
    }
    let progress = Progress::new(script.clone());
    let mut zx81 = Zx81 { cpu: Z80::default(), board: Board::new(rom), progress };
    zx81.execute();
    for line in listing.lines().filter(|line| !line.starts_with('#') && !line.trim().is_empty()) {
        zx81.enter(&typist::tokenise(rom, line)?);
        let edit_line = zx81.board.word(zx81.board.word(E_LINE));
        if edit_line != u16::from_le_bytes([CURSOR, NEWLINE]) {
            return Err(Error::Refused(line.into()).into());
        }
    }
    for (address, value) in [(SEED, script.seed), (FRAMES, 0xFFFF), (LAST_K, 0xFFFF)] {
        zx81.board.set_word(address, value);
    }
    zx81.progress.keys = typist::codes(&script.keys)?.into();

    typist::tokenise(rom, "GOTO 0")?.into_iter().for_each(|code| _ = zx81.type_code(code));
    zx81.progress.time = 0;
    let mut ending = zx81.type_code(NEWLINE);
    while ending == Ending::Editor {
        ending = match zx81.progress.report {
            Some(_) => Ending::Report,
            None if zx81.board.byte(FLAGX) & IN_INPUT == 0 => Ending::Reset,
            None => zx81.answer(),
        };
    }
    let Progress { report, statements, time, profiler, .. } = zx81.progress;
    Ok((Outcome { ending, report, statements, ram: zx81.board.ram }, time, profiler.profile))
}

impl Zx81 {
    fn enter(&mut self, codes: &[u8]) -> Ending {
        codes.iter().for_each(|&code| _ = self.type_code(code));
        self.type_code(NEWLINE)
    }

    /// Types the script's next key at `INPUT`.
    fn answer(&mut self) -> Ending {
        let Some(code) = self.progress.keys.pop_front() else { return Ending::Input };
        (self.board.half_rows, self.progress.idle_looks) = ([0; 8], 0);
        self.type_code(code)
    }

    /// Hands the editor a code at the place where it would have decoded a key.
    fn type_code(&mut self, code: u8) -> Ending {
        const STORE_KEY: u16 = 0x051B;
        const OBEY_KEY: u16 = 0x052D;
        let regs = &mut self.cpu.regs;
        regs.set_acc(code);
        regs.set_de(regs.get_de() & 0xFF);
        regs.set_pc(if matches!(code, 112..=121) { OBEY_KEY } else { STORE_KEY });
        self.execute()
    }
}
