//! Begins each request that compiled code can make of a ZX81.

use zxbasic_number::zx81::to_u16;
use zxbasic_syntax::Keyword;
use zxbasic_syntax::tree::Type;

use super::language::NEWLINE;
use super::sysvars::*;
use super::{Zx81, display, input, keyboard, list, picture, print};
use crate::position::Location;
use crate::report::Fault;
use crate::request::{Action, Outcome, Performed, Request};
use crate::state::State;
use crate::{Ending, Event};

impl Zx81 {
    pub(super) fn begin(
        &mut self,
        state: &mut State,
        request: &Request,
        deadline: u64,
    ) -> Performed {
        match request.action {
            Action::Keyword(keyword) => return self.keyword(state, keyword, request, deadline),
            Action::Begin(Keyword::GoSub) => self.make_room_for_return(state)?,
            Action::Begin(Keyword::Return) => {
                self.measure_room(state, state.run.returns.len().saturating_sub(1));
            }
            Action::Begin(keyword) => {
                let is_for_printer = matches!(keyword, Keyword::Lprint | Keyword::Llist);
                state.ram.switch(FLAGS, USING_PRINTER, is_for_printer);
            }
            Action::Print(Type::Number) => {
                let digits = print::digits_of(state, request.number(state, 0));
                print::string(state, &digits)?;
            }
            Action::Print(Type::String) => {
                let text = request.string(state, 0).to_vec();
                print::string(state, &text)?;
            }
            Action::Comma => print::comma(state)?,
            Action::NewLine => print::character(state, NEWLINE)?,
            Action::ReadAnswer(Some(expected)) => {
                let editor = input::begin(state, expected)?;
                return self.edit(state, editor, request, deadline);
            }
            Action::Tape(keyword, _) => return self.begin_transfer(state, keyword, request),
            Action::EndInput | Action::CheckName(_) => {}
            _ => return Err(Fault::NONSENSE.into()),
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
        let [first, second] = [0, 1].map(|argument| request.number(state, argument));
        match keyword {
            At => print::at(state, first, second)?,
            Tab => print::tab(state, first)?,
            Plot | Unplot => print::plot(state, first, second, keyword == Plot)?,
            Cls => display::clear_screen(state),
            Scroll => display::scroll(state)?,
            List | Llist => list::list(state, to_u16(first)?)?,
            Copy => print::copy(state),
            Fast => {
                picture::announce(state, Event::Showing);
                self.set_slow(state, false);
            }
            Slow => self.set_slow(state, true),
            Str => {
                let digits = print::digits_of(state, first);
                // It prints its digits, so a keyword that is printed next gets a space.
                state.ram.switch(FLAGS, NO_LEADING_SPACE, false);
                return request.give_string(state, &digits);
            }
            Pause => return self.pause(state, to_u16(first)?, deadline),
            Inkey => {
                let key = keyboard::inkey(state)?;
                return request.give_string(state, key.as_slice());
            }
            Usr => {
                self.begin_usr(state, to_u16(first)?, &request.context);
                return self.run_usr(state, request, deadline);
            }
            New => {
                self.reset(state, state.ram.word(RAMTOP));
                return Err(crate::Stop::Ended(Ending::Reset).into());
            }
            // Neither CLEAR nor RUN touches the screen or the GOSUB stack.
            Clear => state.clear_variables(),
            Run => {
                let location = Location::of_go_to(to_u16(first)?.into())?;
                state.clear_variables();
                return Ok(Outcome::Jump(location));
            }
            Continue => return Ok(Outcome::Jump(Location::line(state.ram.word(OLDPPC)))),
            _ => return Err(Fault::NONSENSE.into()),
        }
        Ok(Outcome::Done)
    }
}
