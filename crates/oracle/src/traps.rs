//! Runs the Z80, standing in for the person and the tape recorder at known places in the ROM.
//!
//! Keys follow the rules of a scripted run, which count statements and never time.

use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Break, Continue};

use rustzx_z80::FLAG_CARRY;

use crate::script::{HOLD_STATEMENTS, IDLE_LOOKS};
use crate::system::{
    CAPS_LOCK, ENTER, ERR_NR, FLAGS, FLAGS2, FLAGX, FRAMES, IN_INPUT, LAST_K, NEW_KEY, PPC,
    RUNNING, SUBPPC,
};
use crate::{CLOCK_HZ, Ending, Script, Spectrum, keyboard, typist};

/// Where WAIT-KEY returns to after `scroll?` and after `Start tape, then press any key`.
const PROMPTS: [u16; 2] = [0x0CB6, 0x0984];
const SET_SEED: u16 = 0x1E5A;
const PAUSE_END: u16 = 0x1F4F;
const REPORT_MESSAGES: usize = 0x1392;

/// The state of the script, and what has been seen, since ENTER was pressed.
#[derive(Default)]
pub(crate) struct Session {
    script: Script,
    keys: VecDeque<char>,
    idle_looks: u32,
    release_after: u64,
    waiting_caller: Option<u16>,
    wiped: bool,
    pub(crate) report: Option<String>,
    pub(crate) statements: u64,
    pub(crate) paused: u64,
    pub(crate) saved: Vec<Vec<u8>>,
    pub(crate) printed: Vec<[u8; 32]>,
    pub(crate) read_clock: bool,
}

impl Session {
    pub(crate) fn new(script: Script) -> Self {
        Self { keys: script.keys.chars().collect(), script, ..Self::default() }
    }
}

pub(crate) fn parity(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |parity, byte| parity ^ byte)
}

/// Runs before the instruction at its address, and may move on from it or end the run.
type Trap = fn(&mut Spectrum) -> ControlFlow<Ending>;

const fn trap_at(address: u16) -> Option<Trap> {
    Some(match address {
        0x0000 => |_| Break(Ending::Reset),
        // The interrupt's scan sees no key, so that timing cannot affect LAST K.
        0x02BF => |spectrum| spectrum.hide_key(true),
        0x02C2 => |spectrum| spectrum.hide_key(false),
        0x04C2 => Spectrum::save_block,
        0x0556 => Spectrum::load_block,
        0x0EF4 => Spectrum::print_row,
        0x10AF => Spectrum::key_wanted,
        0x11B7 => Spectrum::note_new,
        0x130F => Spectrum::note_report,
        0x15D4 => Spectrum::note_waiting,
        0x1795 => Spectrum::skip_routine, // the automatic listing
        0x1B3D => Spectrum::begin_statement,
        0x1E56 => Spectrum::randomize,
        0x1F3D => Spectrum::pause,
        0x2646 => Spectrum::look, // INKEY$
        0x34A8 => Spectrum::port_in,
        0x34AF => Spectrum::peek,
        _ => return None,
    })
}

static TRAPPED: [bool; 0x4000] = {
    let mut trapped = [false; 0x4000];
    let mut address = 0;
    while address < trapped.len() {
        trapped[address] = trap_at(address as u16).is_some();
        address += 1;
    }
    trapped
};

impl Spectrum {
    pub(crate) fn execute(&mut self) -> Ending {
        let deadline = self.board.tstates + self.session.script.max_seconds * CLOCK_HZ;
        while self.board.tstates < deadline {
            let address = self.cpu.regs.get_pc();
            let trapped = TRAPPED.get(usize::from(address)) == Some(&true);
            if trapped && let Some(trap) = trap_at(address) {
                if let Break(ending) = trap(self) {
                    return ending;
                }
                if self.cpu.regs.get_pc() != address {
                    continue;
                }
            }
            // An interrupt here would come back to the trap and spring it twice.
            self.board.interrupt_held = trapped;
            self.cpu.emulate(&mut self.board);
        }
        Ending::Timeout
    }

    pub(crate) fn press(&mut self, code: u8) {
        self.board.set_byte(LAST_K, code);
        self.board.set_byte(FLAGS, self.board.byte(FLAGS) | NEW_KEY);
    }

    fn code_of(&self, key: char) -> u8 {
        keyboard::code(key, self.board.byte(FLAGS2) & CAPS_LOCK != 0)
    }

    fn hold_next_key(&mut self) -> ControlFlow<Ending> {
        let Some(key) = self.session.keys.pop_front() else { return Break(Ending::Keys) };
        self.board.key_down = Some(key);
        self.board.set_byte(LAST_K, self.code_of(key));
        self.session.idle_looks = 0;
        self.session.release_after = self.session.statements + HOLD_STATEMENTS;
        Continue(())
    }

    fn hide_key(&mut self, hidden: bool) -> ControlFlow<Ending> {
        self.board.key_hidden = hidden;
        Continue(())
    }

    fn skip_routine(&mut self) -> ControlFlow<Ending> {
        self.cpu.pop_pc_from_stack(&mut self.board);
        Continue(())
    }

    fn begin_statement(&mut self) -> ControlFlow<Ending> {
        let in_program = self.board.byte(FLAGS) & RUNNING != 0 && self.board.word(PPC) < 0x8000;
        if in_program {
            if self.session.script.max_statements == Some(self.session.statements) {
                return Break(Ending::Limit);
            }
            self.session.statements += 1;
            if self.session.statements > self.session.release_after {
                self.board.key_down = None;
            }
        }
        Continue(())
    }

    fn note_new(&mut self) -> ControlFlow<Ending> {
        self.session.wiped = true;
        Continue(())
    }

    fn note_report(&mut self) -> ControlFlow<Ending> {
        let number = self.board.byte(ERR_NR).wrapping_add(1);
        let name = match typist::rom_strings(REPORT_MESSAGES).take(28).nth(number.into()) {
            Some(message) if number < 10 => format!("{number} {message}"),
            Some(message) => format!("{} {message}", char::from(b'A' + number - 10)),
            None => format!("report {number}"),
        };
        let line = Some(self.board.word(PPC)).filter(|&line| line < 0x8000).unwrap_or(0);
        self.session.report = Some(format!("{name}, {line}:{}", self.board.byte(SUBPPC)));
        Continue(())
    }

    fn note_waiting(&mut self) -> ControlFlow<Ending> {
        self.session.waiting_caller = Some(self.board.word(self.cpu.regs.get_sp()));
        Continue(())
    }

    fn key_wanted(&mut self) -> ControlFlow<Ending> {
        // INKEY$# comes here too, but does not wait.
        let Some(caller) = self.session.waiting_caller.take() else { return Continue(()) };
        if self.board.byte(FLAGS) & NEW_KEY != 0 {
            return Continue(());
        }
        if PROMPTS.contains(&caller) {
            self.press(ENTER);
        } else if self.board.byte(FLAGX) & IN_INPUT != 0 {
            let Some(key) = self.session.keys.pop_front() else { return Break(Ending::Input) };
            self.board.key_down = None;
            self.session.idle_looks = 0;
            self.press(self.code_of(key));
        } else if self.session.wiped {
            return Break(Ending::Reset);
        } else {
            return Break(if self.session.report.is_some() {
                Ending::Report
            } else {
                Ending::Editor
            });
        }
        Continue(())
    }

    fn randomize(&mut self) -> ControlFlow<Ending> {
        self.cpu.regs.set_bc(self.session.script.seed);
        self.cpu.regs.set_pc(SET_SEED);
        Continue(())
    }

    fn pause(&mut self) -> ControlFlow<Ending> {
        let frames = self.cpu.regs.get_bc();
        if frames == 0 {
            self.hold_next_key()?;
        }
        self.session.paused += u64::from(frames) * CLOCK_HZ / 50;
        let count =
            u32::from(self.board.word(FRAMES)) | u32::from(self.board.byte(FRAMES + 2)) << 16;
        self.board.set_bytes(FRAMES, &(count + u32::from(frames)).to_le_bytes()[..3]);
        self.cpu.regs.set_pc(PAUSE_END);
        Continue(())
    }

    fn look(&mut self) -> ControlFlow<Ending> {
        if self.board.key_down.is_some() {
            return Continue(());
        }
        self.session.idle_looks += 1;
        let patience = if self.session.keys.is_empty() { IDLE_LOOKS } else { 2 };
        if self.session.idle_looks >= patience { self.hold_next_key() } else { Continue(()) }
    }

    fn port_in(&mut self) -> ControlFlow<Ending> {
        if self.cpu.regs.get_c() & 1 == 0 { self.look() } else { Continue(()) }
    }

    fn peek(&mut self) -> ControlFlow<Ending> {
        let address = self.cpu.regs.get_bc();
        self.session.read_clock |= (FRAMES..FRAMES + 3).contains(&address);
        if address == LAST_K { self.look() } else { Continue(()) }
    }

    fn print_row(&mut self) -> ControlFlow<Ending> {
        let start = self.cpu.regs.get_hl();
        let row = std::array::from_fn(|column| self.board.byte(start.wrapping_add(column as u16)));
        self.session.printed.push(row);
        // Finding no printer, the routine returns without moving on to the next row.
        self.cpu.regs.set_hl(start.wrapping_add(32));
        Continue(())
    }

    fn save_block(&mut self) -> ControlFlow<Ending> {
        let regs = &self.cpu.regs;
        let mut block = vec![regs.get_acc()];
        block.extend(self.board.bytes(regs.get_ix(), regs.get_de()));
        block.push(parity(&block));
        self.session.saved.push(block);
        self.skip_routine()
    }

    fn load_block(&mut self) -> ControlFlow<Ending> {
        let Some(block) = self.tape.pop_front() else { return Break(Ending::Tape) };
        let regs = &mut self.cpu.regs;
        let length = usize::from(regs.get_de());
        let wanted = block.first() == Some(&regs.get_acc());
        let loading = regs.get_flags() & FLAG_CARRY != 0;
        if wanted && loading {
            self.board.set_bytes(regs.get_ix(), &block[1..block.len().min(length + 1)]);
        }
        let good = wanted && block.get(..length + 2).is_some_and(|heard| parity(heard) == 0);
        regs.set_flags(if good { FLAG_CARRY } else { 0 });
        self.skip_routine()
    }
}
