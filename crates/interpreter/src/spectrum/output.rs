//! What a program has printed and the screen has yet to show, which is how `PRINT` can stop in the
//! middle for `scroll?` and go on.

use std::collections::VecDeque;

use zxbasic_syntax::{Dialect, Keyword};

use super::colours::Saved;
use super::plain_text::{can_print, print_along_row};
use super::print::{Blocked, print_code};
use super::sysvars::{FLAGS, NO_LEADING_SPACE, USING_PRINTER};
use super::{Spectrum, Task, display, keyboard, streams};
use crate::Stop;
use crate::report::Fault;
use crate::request::{Interruption, Outcome, Performed};
use crate::state::State;

#[derive(Clone, Default)]
pub(super) struct Output {
    codes: VecDeque<u8>,
    /// The colours to go back to, while `scroll?` is on the screen.
    asking: Option<Saved>,
}

impl Output {
    pub(super) fn is_asking(&self) -> bool {
        self.asking.is_some()
    }

    pub(super) fn queue(&mut self, text: &[u8]) {
        self.codes.extend(text);
    }
}

impl Spectrum {
    /// Prints what is waiting, then `text`.
    pub(super) fn print(&mut self, state: &mut State, text: &[u8], deadline: u64) -> Performed {
        self.output.queue(text);
        let drained = match state.ram.has(FLAGS, USING_PRINTER) {
            true => self.with_printer(state, |spectrum, state| spectrum.drain(state, deadline)),
            false => self.drain(state, deadline),
        };
        drained.inspect_err(|_| self.task = Some(Task::Printing))?;
        Ok(Outcome::Done)
    }

    fn drain(&mut self, state: &mut State, deadline: u64) -> Result<(), Interruption> {
        loop {
            let asking = self.output.asking;
            if let Some(colours) = asking {
                self.take_scroll_answer(state, colours, deadline)?;
            }
            if self.processor.is_running() {
                self.run_output_routine(state, deadline)?;
            }
            let codes = &mut self.output.codes;
            let Some(&code) = codes.front() else { return Ok(()) };
            let printed = if asking.is_none() && can_print(&state.ram, code) {
                print_along_row(state, &self.ula, codes, deadline)
            } else {
                codes.pop_front();
                print_code(state, &self.ula, code, codes)
            };
            if asking.is_some() {
                // The ROM noted a space before it asked, and `scroll?` has made it forget.
                state.ram.switch(FLAGS, NO_LEADING_SPACE, false);
            }
            match printed {
                Ok(()) if state.clock.now() < deadline && !state.events.has_batch() => {}
                Ok(()) if self.output.codes.is_empty() => return Ok(()),
                Ok(()) => return Err(Stop::Budget.into()),
                Err(Blocked::Fault(fault)) => return Err(fault.into()),
                Err(Blocked::Routine(address)) => self.begin_output_routine(state, address, code),
                Err(Blocked::Scroll) => {
                    self.output.codes.push_front(code);
                    self.output.asking = Some(Saved::from(&state.ram));
                    keyboard::prompt(state, &self.ula, b"scroll?")?;
                }
            }
        }
    }

    fn take_scroll_answer(
        &mut self,
        state: &mut State,
        colours: Saved,
        deadline: u64,
    ) -> Result<(), Interruption> {
        let key = keyboard::answer_to_prompt(state, deadline)?;
        self.output.asking = None;
        if matches!(key, b' ' | b'n' | b'N') || Some(key) == Keyword::Stop.code(Dialect::Spectrum) {
            return Err(Fault::BREAK_CONT_REPEATS.into());
        }
        streams::select(state, streams::SCREEN)?;
        colours.restore(&mut state.ram);
        display::scroll_upper(state, &self.ula).set(&mut state.ram);
        Ok(())
    }
}
