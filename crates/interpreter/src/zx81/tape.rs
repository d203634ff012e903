//! `SAVE` and `LOAD`, which move all of memory from VERSN to the end of the variables.

use zxbasic_syntax::{Dialect, Keyword, Listing, Program};

use super::language::{INVERSE, QUOTE};
use super::sysvars::*;
use super::{Task, Zx81};
use crate::model::TapeAnswer;
use crate::position::Location;
use crate::program_area::ProgramArea;
use crate::ram::Ram;
use crate::report::Fault;
use crate::request::{Performed, Request};
use crate::state::State;
use crate::{BlockWanted, Saved, Stop};

impl Zx81 {
    pub(super) fn begin_transfer(
        &mut self,
        state: &mut State,
        keyword: Keyword,
        request: &Request,
    ) -> Performed {
        let mut name = request.string(state, 0).to_vec();
        match name.last_mut() {
            Some(last) => {
                *last &= !INVERSE;
                mark_end_of_name(state, request);
            }
            None if keyword == Keyword::Save => return Err(Fault::INVALID_FILE_NAME.into()),
            None => {}
        }
        self.task = Some(Task::Transferring);
        if keyword != Keyword::Save {
            return Err(Stop::BlockWanted(BlockWanted::new(name, true, true)).into());
        }
        let is_typed = state.run.position.location.is_direct();
        Err(Stop::Save(saved(self.laid_out(state), name, is_typed)).into())
    }

    /// Gives where a program that was loaded goes on.
    /// A tape that fails is report D: the real machine would wait until BREAK was pressed.
    pub(super) fn finish_transfer(&mut self, state: &mut State) -> Result<Option<Location>, Fault> {
        match self.tape_answer.take() {
            Some(TapeAnswer::Written) => Ok(None),
            Some(TapeAnswer::Block { bytes, .. }) => {
                let line = self.take_image(state, &bytes)?;
                state.random.set_seed(state.ram.word(SEED));
                self.frames.set(state, state.ram.word(FRAMES));
                Ok(Some(Location::line(line.ok_or(Fault::OK)?)))
            }
            _ => Err(Fault::BREAK_CONT_REPEATS),
        }
    }

    /// Takes in a `.p` image. Gives the line that it goes on at, if a running program saved it.
    pub(super) fn take_image(
        &mut self,
        state: &mut State,
        image: &[u8],
    ) -> Result<Option<u16>, Fault> {
        let mut saved = Ram::new(&[]);
        saved.write(VERSN, &image[..image.len().min(usize::from(VERSN.wrapping_neg()))]);
        let [screen, variables, end] = [D_FILE, VARS, E_LINE].map(|pointer| saved.word(pointer));
        if !(PROGRAM <= screen && screen < variables && variables < end) {
            return Err(Fault::BREAK_CONT_REPEATS);
        }
        let program = Program::from_bytes(Dialect::Zx81, saved.area(PROGRAM..screen));
        let mut listing = Listing::from(program);
        listing.variables = saved.area(variables..end - 1).to_vec();
        let screen = saved.area(screen..variables);
        self.require_room(state, (&listing).into(), screen.len())
            .map_err(|_| Fault::OUT_OF_MEMORY)?;
        super::picture::announce(state, |picture| crate::Event::Clearing(picture, 0));
        state.ram.write(VERSN, saved.area(VERSN..PROGRAM));
        self.install(state, (&listing).into(), screen);
        self.set_slow(state, saved.has(CDFLAG, WANTS_SLOW));
        let next = saved.word(NXTLIN);
        Ok(state.program.number_at(&state.ram, next).filter(|_| next >= PROGRAM))
    }
}

pub(super) fn saved(mut ram: Ram, name: Vec<u8>, is_typed: bool) -> Saved {
    ram.switch(CDFLAG, IS_SLOW, false);
    Saved { name, blocks: vec![ram.area(VERSN..ram.word(E_LINE)).to_vec()], is_typed }
}

/// The ROM inverts a name's last character where it lies, which is why listings show `SAVE "NAM%E"`.
fn mark_end_of_name(state: &mut State, request: &Request) {
    if let Some(name) = request.string_mut(state, 0) {
        name.last_mut().into_iter().for_each(|last| *last |= INVERSE);
    } else if !state.run.position.location.is_direct() {
        let line = state.run.position.address;
        let text = state.ram.area(line..ProgramArea::line_after(&state.ram, line));
        if let Some(quote @ 1..) = text.iter().rposition(|&code| code == QUOTE) {
            state.ram.switch(line + quote as u16 - 1, INVERSE, true);
            state.invalidate_code();
        }
    }
}
