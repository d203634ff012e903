//! Runs the Z80, standing in for the display, the tape and the person at known places in the ROM.

use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Break, Continue};

use super::typist::CHARACTERS;
use super::{CDFLAG, CLOCK_HZ, FLAGS, FRAMES, LAST_K, PPC, Zx81};
use crate::profile::Profiler;
use crate::script::{HOLD_STATEMENTS, IDLE_LOOKS};
use crate::system::RUNNING;
use crate::{Ending, Script};

const SLOW_OR_FAST: u16 = 0x0207;
const REPORT_D: u16 = 0x03A6;
const SET_SEED: u16 = 0x0E77;
const PAUSE_END: u16 = 0x0F3D;
/// The code of each key, then of each with SHIFT. SHIFT itself would come first, and is left out.
const KEY_TABLE: usize = 0x7E;
const KEYS: usize = 39;
const WANTS_SLOW: u8 = 0x40;
const IS_SLOW: u8 = 0x80;
/// No picture is made here, so work in SLOW mode is reckoned to take this many times as long.
const SLOW_FACTOR: u64 = 4;
const FRAME: u64 = CLOCK_HZ / 50;

/// The state of the script, and what has been seen.
#[derive(Default)]
pub(super) struct Progress {
    script: Script,
    release_after: u64,
    pub(super) keys: VecDeque<u8>,
    pub(super) idle_looks: u32,
    pub(super) report: Option<String>,
    pub(super) statements: u64,
    /// In T-states, with the picture and `PAUSE`.
    pub(super) time: u64,
    pub(super) profiler: Profiler,
}

impl Progress {
    pub(super) fn new(script: Script) -> Self {
        Self { script, ..Self::default() }
    }
}

impl Zx81 {
    /// Runs until the editor wants a key, or the script ends the run.
    pub(super) fn execute(&mut self) -> Ending {
        let deadline = self.board.tstates + self.progress.script.max_seconds * CLOCK_HZ;
        while self.board.tstates < deadline {
            let address = self.cpu.regs.get_pc();
            if let Break(ending) = self.trap(address) {
                return ending;
            }
            if self.cpu.regs.get_pc() == address {
                let before = self.board.tstates;
                self.cpu.emulate(&mut self.board);
                let factor = if self.board.byte(CDFLAG) & IS_SLOW == 0 { 1 } else { SLOW_FACTOR };
                self.progress.time += factor * (self.board.tstates - before);
            }
        }
        Ending::Timeout
    }

    fn trap(&mut self, address: u16) -> ControlFlow<Ending> {
        match address {
            SLOW_OR_FAST => self.set_display(self.board.byte(CDFLAG) & WANTS_SLOW != 0),
            0x02E7 => self.set_display(false),
            0x02FC => _ = self.cpu.regs.set_pc(SLOW_OR_FAST), // SAVE, once its name has passed
            0x0347 => _ = self.cpu.regs.set_pc(REPORT_D),     // LOAD
            0x04C7 => return Break(Ending::Editor),
            0x06D1 => self.note_report(),
            0x0CE4 => self.begin_statement()?,
            0x0E73 => self.randomize(),
            0x0F3A => self.pause()?,
            0x0FA1 => self.look()?,
            _ => {}
        }
        Continue(())
    }

    fn set_display(&mut self, is_on: bool) {
        let others = self.board.byte(CDFLAG) & !IS_SLOW;
        self.board.set_byte(CDFLAG, others | if is_on { IS_SLOW } else { 0 });
        self.cpu.pop_pc_from_stack(&mut self.board);
    }

    /// `None` for a typed command.
    fn line(&self) -> Option<u16> {
        Some(self.board.word(PPC)).filter(|&line| line < 0x8000)
    }

    fn is_running(&self) -> bool {
        self.board.byte(FLAGS) & RUNNING != 0
    }

    fn note_report(&mut self) {
        let digits = CHARACTERS.chars().skip_while(|&sign| sign != '0');
        let code = digits.cycle().nth(self.cpu.regs.get_acc().into()).unwrap_or('?');
        self.progress.report = Some(format!("{code}/{}", self.line().unwrap_or(0)));
    }

    fn begin_statement(&mut self) -> ControlFlow<Ending> {
        if let Some(line) = self.line().filter(|_| self.is_running()) {
            let progress = &mut self.progress;
            progress.profiler.begin((line, 1), progress.time);
            if progress.script.max_statements == Some(progress.statements) {
                return Break(Ending::Limit);
            }
            progress.statements += 1;
            if progress.statements > progress.release_after && self.board.half_rows != [0; 8] {
                self.board.half_rows = [0; 8];
                self.board.set_word(LAST_K, 0xFFFF);
            }
        }
        Continue(())
    }

    fn randomize(&mut self) {
        self.cpu.regs.set_bc(self.progress.script.seed);
        self.cpu.regs.set_pc(SET_SEED);
    }

    fn pause(&mut self) -> ControlFlow<Ending> {
        match self.cpu.regs.get_bc() {
            0x8000.. => self.hold_next_key()?,
            frames => self.progress.time += u64::from(frames) * FRAME,
        }
        self.board.set_word(FRAMES, 0);
        self.cpu.regs.set_pc(PAUSE_END);
        Continue(())
    }

    /// `INKEY$`, which also reads the keyboard while a line's syntax is checked.
    fn look(&mut self) -> ControlFlow<Ending> {
        if !self.is_running() || self.board.half_rows != [0; 8] {
            return Continue(());
        }
        self.progress.idle_looks += 1;
        let patience = if self.progress.keys.is_empty() { IDLE_LOOKS } else { 2 };
        if self.progress.idle_looks >= patience { self.hold_next_key() } else { Continue(()) }
    }

    fn hold_next_key(&mut self) -> ControlFlow<Ending> {
        let table = &self.board.rom[KEY_TABLE..][..2 * KEYS];
        let code = self.progress.keys.pop_front();
        let Some(entry) = table.iter().position(|&key| Some(key) == code) else {
            return Break(Ending::Keys);
        };
        let (shift, key) = (u8::from(entry >= KEYS), entry % KEYS + 1);
        let (half_row, column) = (key / 5, key % 5);
        self.board.half_rows = [shift, 0, 0, 0, 0, 0, 0, 0];
        self.board.half_rows[half_row] |= 1 << column;
        self.board.set_word(LAST_K, !u16::from_le_bytes([1 << half_row, 2 << column | shift]));
        self.progress.release_after = self.progress.statements + HOLD_STATEMENTS;
        self.progress.idle_looks = 0;
        Continue(())
    }
}
