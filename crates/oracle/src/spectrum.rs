//! A Spectrum that can be typed at, loaded and run.

use std::collections::VecDeque;
use std::sync::LazyLock;

use rustzx_z80::Z80;

use crate::board::Board;
use crate::system::{E_LINE, ENTER, K_CUR, PROG, RAM, SEED, STKBOT, STKEND, VARS, WORKSP};
use crate::traps::{Session, parity};
use crate::{Ending, Error, Model, Outcome, Script, SoundLog, typist};

/// T-states in a second.
pub const CLOCK_HZ: u64 = 3_500_000;

/// A Spectrum or a TS2068, waiting in its editor.
pub struct Spectrum {
    pub(crate) cpu: Z80,
    pub(crate) board: Board,
    pub(crate) session: Session,
    pub(crate) tape: VecDeque<Vec<u8>>,
}

/// All that was seen of a run.
#[derive(Clone, Debug)]
pub struct Run {
    /// How it ended, and what it left in memory.
    pub outcome: Outcome,
    /// The time that it took, `PAUSE` included, without memory contention.
    pub tstates: u64,
    /// How that is shared among the statements.
    pub profile: crate::Profile,
    /// The blocks that it saved, each with its flag and parity.
    pub saved: Vec<Vec<u8>>,
    /// The rows of dots that it sent to the ZX Printer.
    pub printed: Vec<[u8; 32]>,
    /// Whether it `PEEK`ed FRAMES, so that its outcome depends on exact timing.
    pub read_clock: bool,
}

/// The state after power-on, worked out once. The registers not here hold nothing at that point.
struct Booted {
    board: Board,
    pc: u16,
    sp: u16,
    iy: u16,
    i: u8,
}

static BOOTED: LazyLock<Booted> = LazyLock::new(|| {
    let spectrum = Spectrum::of(Model::Spectrum48);
    let regs = &spectrum.cpu.regs;
    let (pc, sp, iy, i) = (regs.get_pc(), regs.get_sp(), regs.get_iy(), regs.get_i());
    Booted { board: spectrum.board, pc, sp, iy, i }
});

impl Default for Spectrum {
    fn default() -> Self {
        Self::new()
    }
}

impl Spectrum {
    /// A 48K that has just been switched on.
    pub fn new() -> Self {
        let mut spectrum = Self::on(BOOTED.board.clone());
        spectrum.cpu.set_im(1);
        let regs = &mut spectrum.cpu.regs;
        regs.set_pc(BOOTED.pc);
        regs.set_sp(BOOTED.sp);
        regs.set_iy(BOOTED.iy);
        regs.set_i(BOOTED.i);
        regs.set_iff1(true);
        regs.set_iff2(true);
        spectrum
    }

    /// Any model, just switched on.
    pub fn of(model: Model) -> Self {
        let mut spectrum = Self::on(Board::new(model));
        spectrum.cpu.emulate(&mut spectrum.board);
        spectrum.execute();
        if spectrum.is_128() {
            spectrum.choose_128_basic();
        }
        spectrum.board.ports.sound.changes.clear();
        spectrum
    }

    fn on(board: Board) -> Self {
        Self { cpu: Z80::default(), board, session: Session::default(), tape: VecDeque::new() }
    }

    /// One into which every line of `listing` has been typed.
    pub fn with_listing(listing: &str) -> Result<Self, Error> {
        Self::new().typed(listing)
    }

    /// This one, after every line of `listing` has been typed into it.
    pub fn typed(mut self, listing: &str) -> Result<Self, Error> {
        for line in typist::lines(listing) {
            let numbered = line.starts_with(|c: char| c.is_ascii_digit());
            let bytes = typist::tokenise_for(&self.board.ports.model, &line)?;
            if !numbered || self.enter(&bytes, &Script::default()).outcome.ending != Ending::Editor
            {
                return Err(Error::Refused(line));
            }
        }
        Ok(self)
    }

    /// One that has loaded, and not started, the first program among `blocks`; and its start line.
    /// The later blocks stay on the tape. Each block has its flag and parity.
    pub fn with_tape(blocks: &[Vec<u8>]) -> Result<(Self, u16), Error> {
        Self::new().loaded(blocks)
    }

    /// The same for this one.
    pub fn loaded(mut self, blocks: &[Vec<u8>]) -> Result<(Self, u16), Error> {
        let is_header = |block: &Vec<u8>| block.len() >= 19 && block.starts_with(&[0, 0]);
        let first = blocks.iter().position(is_header).ok_or(Error::NoProgram)?;
        let mut header = blocks[first][..18].to_vec();
        let line = u16::from_le_bytes([header[14], header[15]]);
        header[15] = 0x80;
        header.push(parity(&header));

        self.insert_tape([header].into_iter().chain(blocks[first + 1..].iter().cloned()));
        match self.command("LOAD \"\"", &Script::default())?.outcome.report {
            Some(report) if report.starts_with('0') => {
                Ok((self, if line < 0x8000 { line } else { 0 }))
            }
            _ => Err(Error::NoProgram),
        }
    }

    /// Adds blocks, each with its flag and parity, to those that `LOAD` will hear.
    pub fn insert_tape(&mut self, blocks: impl IntoIterator<Item = Vec<u8>>) {
        self.tape.extend(blocks);
    }

    /// Sets SEED, clears the screen and runs the program from `line`, keeping its variables.
    pub fn run(&mut self, line: u16, script: &Script) -> Run {
        self.board.set_word(SEED, script.seed);
        self.command(&format!("CLS:GO TO {line}"), script).expect("that can be typed")
    }

    /// Types a line of text, and presses ENTER.
    pub fn command(&mut self, line: &str, script: &Script) -> Result<Run, Error> {
        Ok(self.enter(&typist::tokenise_for(&self.board.ports.model, line)?, script))
    }

    /// Types bytes (tokens, and no hidden numbers) in place of the edit line, and presses ENTER.
    ///
    /// A line that is stored ends with [`Ending::Editor`], and one that fails the syntax check with
    /// [`Ending::Refused`]. After any other ending but a report or `NEW`, nothing more can be typed.
    pub fn enter(&mut self, line: &[u8], script: &Script) -> Run {
        if self.is_128() {
            return self.enter_on_128(line, script);
        }
        self.put_in_edit_line(line);
        self.press(ENTER);
        self.go_on(script)
    }

    pub(crate) fn put_in_edit_line(&mut self, line: &[u8]) {
        let start = self.board.word(E_LINE);
        let line = [line, &[ENTER, 0x80]].concat();
        self.board.set_bytes(start, &line);
        for pointer in [WORKSP, STKBOT, STKEND] {
            self.board.set_word(pointer, start.wrapping_add(line.len() as u16));
        }
        self.board.set_word(K_CUR, start);
        self.board.key_down = None;
    }

    /// Runs from these registers, as an emulator does with a snapshot whose RAM has been poked in.
    pub fn resume(&mut self, pc: u16, sp: u16, script: &Script) -> Run {
        self.cpu.regs.set_pc(pc);
        self.cpu.regs.set_sp(sp);
        self.go_on(script)
    }

    pub(crate) fn go_on(&mut self, script: &Script) -> Run {
        self.session = Session::new(script.clone());
        let started = self.board.tstates;
        let ending = match self.execute() {
            Ending::Editor
                if !self.is_128() && self.board.byte(self.board.word(E_LINE)) != ENTER =>
            {
                Ending::Refused
            }
            ending => ending,
        };
        let Session { report, statements, paused, saved, printed, read_clock, profiler, .. } =
            std::mem::take(&mut self.session);
        let outcome = Outcome {
            ending,
            report,
            statements,
            ram: self.board.ports.basic_ram(&*self.board.memory),
        };
        let tstates = self.board.tstates - started + paused;
        Run { outcome, tstates, profile: profiler.profile, saved, printed, read_clock }
    }

    /// The 48K from address 16384.
    pub fn ram(&self) -> &[u8] {
        &self.board.memory[RAM.into()..]
    }

    /// What has been written to the sound chip since power-on.
    pub fn sound(&self) -> &SoundLog {
        &self.board.ports.sound
    }

    /// Writes to RAM.
    pub fn poke(&mut self, address: u16, bytes: &[u8]) {
        self.board.set_bytes(address, bytes);
    }

    /// The stored program: each line's number, length, and bytes with their hidden numbers.
    pub fn program(&self) -> Vec<u8> {
        let start = self.board.word(PROG);
        self.board.bytes(start, self.board.word(VARS).saturating_sub(start))
    }
}
