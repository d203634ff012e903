//! `ON ERR`, `SOUND`, `STICK`, `FREE`, `RESET` and `DELETE`.

use zxbasic_number::Number;
use zxbasic_syntax::{Keyword, Program};

use crate::position::Location;
use crate::report::Fault;
use crate::request::{Outcome, Performed, Request};
use crate::spectrum::sound_chip::SOCKET;
use crate::spectrum::sysvars::{ERR_NR, RAMTOP};
use crate::spectrum::{Spectrum, graphics, keyboard, streams};
use crate::state::State;

// System variables: the handler's line, then the line, statement and code of the last report.
const ERRLN: u16 = 23734;
const ERRC: u16 = 23736;
const ERRS: u16 = 23738;
const ERRT: u16 = 23739;
// The bits of ERRLN above the line.
const ARMED: u16 = 0x8000;
const HANDLING: u16 = 0x4000;
const LINE: u16 = 0x3FFF;
/// A joystick's bit for its button. Those for up, down, left and right are the lowest four.
const FIRE: u8 = 0x80;

/// The switches that are closed on the joysticks whose bits are in `players`. Only the first is there.
pub(super) fn stick(state: &mut State, players: u8) -> u8 {
    if players & 1 == 0 { 0 } else { state.keys.read_stick(state.count.statements()).as_timex() }
}

/// The ROM looks neither at a number's sign nor at whether it fits.
fn word_of(number: Number) -> u16 {
    number.rounded().map_or(0, |(magnitude, _)| magnitude)
}

pub(in crate::spectrum) fn on_error(state: &mut State, action: Keyword, line: Number) -> Outcome {
    let ram = &mut state.ram;
    let handler = ram.word(ERRLN);
    match action {
        Keyword::GoTo => ram.set_word(ERRLN, word_of(line) & LINE | ARMED),
        Keyword::Continue if handler & ARMED != 0 => {
            ram.set_word(ERRLN, handler & !HANDLING);
            return Outcome::Jump(Location { line: ram.word(ERRC), statement: ram[ERRS] });
        }
        Keyword::Continue => {}
        _ => ram.set_word(ERRLN, handler & LINE),
    }
    Outcome::Done
}

/// Notes a report and gives the handler's line, if `ON ERR GO TO` is in force. `STOP` is one too.
pub(in crate::spectrum) fn divert(state: &mut State, fault: Fault) -> Option<Location> {
    let (ram, location) = (&mut state.ram, state.run.position.location);
    let handler = Some(ram.word(ERRLN)).filter(|handler| handler & ARMED != 0)?;
    if fault == Fault::OK {
        return None;
    }
    ram.write_each([(ERRLN, handler | HANDLING), (ERRC, location.line)]);
    ram.set(ERRS, location.statement);
    ram.set(ERRT, fault.0);
    ram.set(ERR_NR, 0xFF);
    // The ROM waits for an interrupt first.
    state.clock.pass(state.clock.rate.frame / 2);
    Some(Location::line(handler & LINE))
}

impl Spectrum {
    pub(in crate::spectrum) fn keyword_2068(
        &mut self,
        state: &mut State,
        keyword: Keyword,
        request: &Request,
    ) -> Option<Performed> {
        Some(match keyword {
            Keyword::Sound => self.sound(state, request),
            Keyword::Stick => self.read_stick(state, request),
            Keyword::Free => {
                let waiting = request.context.waiting_operands.wrapping_mul(5);
                let end = self.memory_map(state).stack_end.wrapping_add(waiting);
                request.give_number(state, state.ram.word(RAMTOP).wrapping_sub(end))
            }
            Keyword::Reset => reset(state, request),
            Keyword::Delete => self.delete(state, request),
            Keyword::Cat | Keyword::Format | Keyword::Move | Keyword::Erase => {
                Err(Fault::INVALID_DEVICE.into())
            }
            _ => return None,
        })
    }

    fn sound(&mut self, state: &mut State, request: &Request) -> Performed {
        let [register, value] = [0, 1].map(|it| word_of(request.number(state, it)) as u8);
        if register > 16 {
            return Err(Fault::NONSENSE.into());
        }
        self.ula.chip.set(state, register, value);
        Ok(Outcome::Done)
    }

    fn read_stick(&mut self, state: &mut State, request: &Request) -> Performed {
        let player = graphics::magnitude(request.number(state, 1))?;
        keyboard::look_at_stick(state, &self.ula)?;
        let switches = stick(state, player);
        let value = match (graphics::magnitude(request.number(state, 0))?, player) {
            (1, 1 | 2) => switches & !FIRE,
            (2, 1 | 2) => u8::from(switches & FIRE != 0),
            _ => return Err(Fault::INVALID_ARGUMENT.into()),
        };
        self.ula.chip.select(SOCKET);
        request.give_number(state, value)
    }

    fn delete(&mut self, state: &mut State, request: &Request) -> Performed {
        let [first, last] = [0, 1].map(|it| word_of(request.number(state, it)) & LINE);
        let [start, end] = [first, last + 1].map(|line| state.program.find(line).0);
        if end <= start {
            return Err(Fault::NONSENSE.into());
        }
        let (ram, program) = (&state.ram, &state.program);
        let kept = [ram.area(program.start..start), ram.area(end..program.end)].concat();
        let is_lost = (first..=last).contains(&state.run.position.location.line);
        let kept = Program::from_bytes(program.dialect, &kept);
        self.change_program(state, kept, is_lost.then_some(first))?
    }
}

/// There is no device to reset, but a stream must be open.
fn reset(state: &mut State, request: &Request) -> Performed {
    if request.argument_count() == 1 {
        streams::require_open(&state.ram, request.number(state, 0))?;
    }
    Ok(Outcome::Done)
}
