//! Runs the Z80, standing in for the person and the tape recorder at known places in the ROM.
//!
//! Keys follow the rules of a scripted run, which count statements and never time.

use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Break, Continue};

use rustzx_z80::FLAG_CARRY;
use zxbasic_rom::EDITOR_ROM_128;

use crate::model::Rom;
use crate::profile::Profiler;
use crate::script::{HOLD_STATEMENTS, IDLE_LOOKS};
use crate::spectrum_128::SPARE;
use crate::system::{
    CAPS_LOCK, ENTER, ERR_NR, FLAGS, FLAGS2, FLAGX, FRAMES, IN_INPUT, LAST_K, NEW_KEY, PPC,
    RUNNING, SUBPPC,
};
use crate::{CLOCK_HZ, Ending, Model, Script, Spectrum, keyboard, typist};

/// Where WAIT-KEY returns to after `scroll?` and after `Start tape, then press any key`, and
/// after the TS2068's `scroll?`.
const PROMPTS: [u16; 3] = [0x0CB6, 0x0984, 0x07F1];
/// How far past their traps these are, in every ROM.
const SET_SEED: u16 = 4;
const PAUSE_END: u16 = 18;
const REPORT_MESSAGES: usize = 0x1392;
const TIMEX_MESSAGES: usize = 0x0F66;
/// Where the TS2068's extension ROM begins to listen to the tape, which would be for ever.
const TIMEX_LOAD_BLOCK: u16 = 0x00FC;
/// The addresses of the 128's own messages, from report 29.
const MESSAGES_128: usize = 0x046C;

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
    pub(crate) profiler: Profiler,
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

const fn trap_at(rom: Rom, address: u16) -> Option<Trap> {
    match rom {
        Rom::Basic => basic_trap_at(address),
        Rom::Editor128 => editor_trap_at(address),
        Rom::TimexHome => timex_trap_at(address),
        Rom::TimexExtension if address == TIMEX_LOAD_BLOCK => Some(|_| Break(Ending::Tape)),
        Rom::TimexExtension => None,
    }
}

const fn editor_trap_at(address: u16) -> Option<Trap> {
    Some(match address {
        0x0000 => |_| Break(Ending::Reset),
        0x034A => Spectrum::note_report,
        0x17D6 => Spectrum::begin_statement,
        0x25E3 | 0x3683 => Spectrum::editor_key_wanted,
        SPARE => |_| Break(Ending::Editor),
        _ => return None,
    })
}

/// Each is where the TS2068 has what the Spectrum has at the address on the right.
const fn timex_trap_at(address: u16) -> Option<Trap> {
    basic_trap_at(match address {
        0x0000 => 0x0000,
        0x02E1 => 0x02BF,
        0x02E4 => 0x02C2,
        0x0C15 => 0x10AF,
        0x0D1D => 0x11B7,
        0x0EDF => 0x130F,
        0x11CF => 0x15D4,
        0x14E1 => 0x1795,
        0x1A5A => 0x1B3D,
        0x1EDB => 0x1E56,
        0x1FF2 => 0x1F3D,
        0x2A04 => 0x2646,
        0x3867 => 0x34A8,
        0x386E => 0x34AF,
        _ => return None,
    })
}

const fn basic_trap_at(address: u16) -> Option<Trap> {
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

/// Whether any ROM has a trap there.
static TRAPPED: [bool; 0x4000] = {
    let mut trapped = [false; 0x4000];
    let mut address = 0;
    while address < trapped.len() {
        trapped[address] = {
            let at = address as u16;
            basic_trap_at(at).is_some()
                || editor_trap_at(at).is_some()
                || timex_trap_at(at).is_some()
                || at == TIMEX_LOAD_BLOCK
        };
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
            let trap = if trapped { trap_at(self.board.ports.rom, address) } else { None };
            if let Some(trap) = trap {
                if let Break(ending) = trap(self) {
                    return ending;
                }
                if self.cpu.regs.get_pc() != address {
                    continue;
                }
            }
            // An interrupt here would come back to the trap and spring it twice.
            self.board.interrupt_held = trap.is_some();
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
            let statement = (self.board.word(PPC), self.board.byte(SUBPPC));
            self.session.profiler.begin(statement, self.board.tstates + self.session.paused);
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
        let messages = match &self.board.ports.model {
            Model::Ts2068(image) => &image[TIMEX_MESSAGES..],
            _ => &zxbasic_rom::ROM[REPORT_MESSAGES..],
        };
        let name = match typist::strings_in(messages).take(28).nth(number.into()) {
            None if self.is_128() && (29..44).contains(&number) => {
                let entry = &EDITOR_ROM_128[MESSAGES_128 + 2 * usize::from(number - 29)..];
                let text = &EDITOR_ROM_128[u16::from_le_bytes([entry[0], entry[1]]).into()..];
                let message = typist::strings_in(text).next().unwrap_or_default();
                format!("{} {message}", char::from(b'a' + number - 29))
            }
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
            return self.editor_key_wanted();
        }
        Continue(())
    }

    fn editor_key_wanted(&mut self) -> ControlFlow<Ending> {
        if self.board.byte(FLAGS) & NEW_KEY != 0 {
            return Continue(());
        }
        Break(if self.session.report.is_some() { Ending::Report } else { Ending::Editor })
    }

    fn randomize(&mut self) -> ControlFlow<Ending> {
        self.cpu.regs.set_bc(self.session.script.seed);
        self.cpu.regs.set_pc(self.cpu.regs.get_pc() + SET_SEED);
        Continue(())
    }

    fn pause(&mut self) -> ControlFlow<Ending> {
        let frames = self.cpu.regs.get_bc();
        if frames == 0 {
            self.hold_next_key()?;
        }
        self.session.paused += u64::from(frames) * self.board.ports.model.frame_tstates();
        let count =
            u32::from(self.board.word(FRAMES)) | u32::from(self.board.byte(FRAMES + 2)) << 16;
        self.board.set_bytes(FRAMES, &(count + u32::from(frames)).to_le_bytes()[..3]);
        self.cpu.regs.set_pc(self.cpu.regs.get_pc() + PAUSE_END);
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
