//! Begins each request that compiled code can make of a Spectrum.

use zxbasic_number::{Digits, Number};
use zxbasic_syntax::characters::{ENTER, udg_named};
use zxbasic_syntax::tree::Type;
use zxbasic_syntax::{Dialect, Keyword};

use super::print::{AT, COMMA, INK, TAB, print_at_once};
use super::sysvars::{OLDPPC, OSPPC, TV_FLAG, UDG, USING_LOWER_SCREEN};
use super::timing::HARDWARE;
use super::ula::Ula;
use super::{
    Spectrum, colours, curves, display, graphics, input, keyboard, list, streams, tape, ts2068,
};
use crate::Ending;
use crate::position::Location;
use crate::ram::byte_to_poke;
use crate::report::Fault;
use crate::request::{Action, Outcome, Performed, Request, Stray};
use crate::state::State;

impl Spectrum {
    pub(super) fn begin(
        &mut self,
        state: &mut State,
        request: &Request,
        deadline: u64,
    ) -> Performed {
        let first = request.number(state, 0);
        match request.action {
            Action::Keyword(keyword) => return self.keyword(state, keyword, request, deadline),
            Action::Begin(keyword) => prepare(state, &self.ula, keyword)?,
            Action::EndInput => input::end(state, &self.ula),
            Action::TemporaryColour(keyword) => {
                return self.print(state, &[control_code(keyword), first.to_u8()?], deadline);
            }
            Action::Print(Type::Number) => {
                let digits = digits_of(state, first);
                return self.print(state, digits.as_bytes(), deadline);
            }
            Action::Print(Type::String) => {
                self.output.queue(request.string(state, 0));
                return self.print(state, &[], deadline);
            }
            Action::Comma => return self.print(state, &[COMMA], deadline),
            Action::NewLine => return self.print(state, &[ENTER], deadline),
            Action::Stream => streams::select_numbered(state, first)?,
            Action::GraphicAddress => {
                let address = graphic_address(state, request.string(state, 0))?;
                return request.give_number(state, address);
            }
            Action::ReadAnswer(expected) => {
                let editor = input::begin(state, expected)?;
                return self.edit(state, editor, request, deadline);
            }
            Action::CheckName(keyword) => tape::check_name(keyword, request.string(state, 0))?,
            Action::Tape(keyword, content) => {
                let transfer = self.begin_transfer(state, keyword, content, request)?;
                return self.transfer(state, transfer, deadline);
            }
            Action::RamDisc(keyword, content) => {
                return self.use_ram_disc(state, keyword, content, request);
            }
            Action::OnError(action) => return Ok(ts2068::on_error(state, action, first)),
        }
        Ok(Outcome::Done)
    }

    fn keyword(
        &mut self,
        state: &mut State,
        keyword: Keyword,
        request: &Request,
        deadline: u64,
    ) -> Performed {
        use Keyword::*;
        if let Some(performed) = self.own_keyword(state, keyword, request, deadline) {
            return performed;
        }
        let [first, second, third] = [0, 1, 2].map(|argument| request.number(state, argument));
        match keyword {
            At => {
                let (column, row) = (graphics::magnitude(second)?, graphics::magnitude(first)?);
                return self.print(state, &[AT, row, column], deadline);
            }
            Tab => {
                let [low, high] = first.to_u16()?.to_le_bytes();
                return self.print(state, &[TAB, low, high], deadline);
            }
            Ink | Paper | Flash | Bright | Inverse | Over => {
                print_at_once(state, &self.ula, &[control_code(keyword), first.to_u8()?])?;
                colours::make_permanent(&mut state.ram);
            }
            Border => {
                colours::set_border(&mut state.ram, first.to_u8()?)?;
                self.ula.restore_border(&state.ram);
            }
            Cls => display::clear_screen(state, &self.ula),
            List | Llist => {
                let text = list::listing(state, first.to_u16()?);
                return self.print(state, &text, deadline);
            }
            Copy => self.with_printer(state, |_, state| display::copy_to_printer(state)),
            Open => streams::open(state, first, request.string(state, 1).to_vec())?,
            Close => streams::close(state, first, self.variant.close_needs_open_stream)?,
            Cat | Format | Move | Erase => return Err(Fault::INVALID_STREAM.into()),

            Plot => graphics::plot(state, first, second)?,
            Draw if request.argument_count() == 3 => curves::arc(state, first, second, third)?,
            Draw => graphics::draw(state, first, second)?,
            Circle => curves::circle(state, first, second, third)?,
            Point => {
                let is_ink = graphics::point(state, first, second)?;
                return request.give_number(state, is_ink);
            }
            Attr => {
                let attribute = graphics::attribute(state, first, second)?;
                return request.give_number(state, attribute);
            }
            Screen => return self.screen_character(state, request),
            Str => return self.str_of(state, first, request),

            Beep => return self.beep(state, first, second, deadline),
            Pause => return self.pause(state, first.to_u16()?, deadline),
            Inkey if request.argument_count() == 1 => {
                streams::poll(state, first)?;
                return request.give_string(state, &[]);
            }
            Inkey => {
                let key = keyboard::inkey(state, &self.ula)?;
                return request.give_string(state, key.as_slice());
            }
            In => {
                let value = keyboard::read_port_from_basic(state, &self.ula, first.to_u16()?)?;
                let value = self.ula.read_port(state, first.to_u16()?, value);
                return request.give_number(state, value);
            }
            Out => {
                let value = byte_to_poke(second)?;
                self.ula.write_port(state, first.to_u16()?, value);
                self.ula.extras.resume_basic(state);
            }
            // Without the interface, the ROM would run its font as code.
            Usr if zxbasic_syntax::disk::TR_DOS_ENTRIES.contains(&first.to_u16()?) => {
                let what = "this USR calls TR-DOS, and disk commands are not run";
                return Err(crate::Stop::Ended(Ending::Unsupported(what)).into());
            }
            Usr => {
                self.begin_usr(state, first.to_u16()?, &request.context);
                return self.run_usr(state, request, deadline);
            }

            Clear => self.clear(state, first.to_u16()?)?,
            Run => {
                let location = Location::of_go_to(first)?;
                state.run.data_pointer = state.program.start.wrapping_sub(1);
                self.clear(state, 0)?;
                return Ok(Outcome::Jump(location));
            }
            Continue => {
                let (line, statement) = (state.ram.word(OLDPPC), state.ram[OSPPC]);
                return Ok(Outcome::Jump(Location { line, statement }));
            }
            New => {
                self.reset(state, Some(state.ram.word(super::sysvars::RAMTOP)));
                return Err(crate::Stop::Ended(Ending::Reset).into());
            }
            _ => return Err(Fault::NONSENSE.into()),
        }
        Ok(Outcome::Done)
    }

    /// `STR$` prints to a channel of its own. Going back to the old one resets its colours, so
    /// `PRINT INK 2;STR$ 1` is not red.
    fn str_of(&self, state: &mut State, number: Number, request: &Request) -> Performed {
        let digits = digits_of(state, number);
        request.give_string(state, digits.as_bytes())?;
        state.spend(HARDWARE.digit_kept * digits.as_bytes().len() as u32);
        streams::reselect(state);
        Ok(digits
            .stray()
            .filter(|_| self.variant.leaves_stray_values)
            .map_or(Outcome::Done, |stray| Outcome::Stray(Stray::of_number(stray, &state.ram))))
    }

    /// `SCREEN$` stacks its result twice, so `PRINT "a"+SCREEN$ (0,0)` loses the `"a"`.
    fn screen_character(&mut self, state: &mut State, request: &Request) -> Performed {
        let (row, column) = (request.number(state, 0), request.number(state, 1));
        let reading = graphics::read_cell(state, row, column)?;
        let text = reading.character.as_slice();
        let address =
            reading.character.map_or(reading.address, |_| self.memory_map(state).stack_end);
        request.give_string(state, text)?;
        if !self.variant.leaves_stray_values {
            return Ok(Outcome::Done);
        }
        let [low, high] = address.to_le_bytes();
        let as_number = Number::from_bytes([reading.accumulator, low, high, text.len() as u8, 0]);
        Ok(Outcome::Stray(Stray { as_number, as_string: text.to_vec() }))
    }
}

/// What a statement does before its first expression.
fn prepare(state: &mut State, ula: &Ula, keyword: Keyword) -> Result<(), Fault> {
    match keyword {
        Keyword::Print | Keyword::Lprint | Keyword::List | Keyword::Llist => {
            if matches!(keyword, Keyword::List | Keyword::Llist) {
                state.ram.set(TV_FLAG, 0);
            }
            let is_for_screen = matches!(keyword, Keyword::Print | Keyword::List);
            streams::select(state, if is_for_screen { 2 } else { 3 })?;
            colours::reset_temporary(&mut state.ram);
        }
        Keyword::Input => {
            streams::select(state, 1)?;
            display::clear_lower(state, ula);
            state.ram.set(TV_FLAG, USING_LOWER_SCREEN);
        }
        _ => {
            state.ram.switch(TV_FLAG, USING_LOWER_SCREEN, false);
            colours::reset_temporary(&mut state.ram);
            if matches!(keyword, Keyword::Plot | Keyword::Draw | Keyword::Circle) {
                colours::draw_in_ink_only(&mut state.ram);
            }
        }
    }
    Ok(())
}

/// The colour keywords and their control codes are in the same order.
fn control_code(keyword: Keyword) -> u8 {
    let token = |keyword: Keyword| keyword.code(Dialect::Spectrum).unwrap_or_default();
    token(keyword).wrapping_sub(token(Keyword::Ink)).wrapping_add(INK)
}

fn digits_of(state: &mut State, number: Number) -> Digits {
    state.spend(HARDWARE.digits(number));
    state.quirks.division.digits(number)
}

/// `USR "a"`.
fn graphic_address(state: &State, name: &[u8]) -> Result<u16, Fault> {
    let index = udg_named(name).ok_or(Fault::INVALID_ARGUMENT)?;
    Ok(state.ram.word(UDG).wrapping_add(8 * u16::from(index)))
}
