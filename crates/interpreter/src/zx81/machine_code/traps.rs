//! The places in the ROM that are never run, even if it is fitted: those that lead back to BASIC,
//! and those that need the television, the printer or the tape.

use super::check_report;
use crate::model::TapeAnswer;
use crate::position::Location;
use crate::ram::RAM_START;
use crate::report::Fault;
use crate::request::Interruption;
use crate::state::State;
use crate::z80::{Board, Return};
use crate::zx81::language::INVERSE;
use crate::zx81::rom::*;
use crate::zx81::sysvars::*;
use crate::zx81::{Zx81, keyboard, picture, print, tape};
use crate::{BlockWanted, Ending, Event, Stop};

const LONGEST_NAME: usize = 127;

/// Whether [`Zx81::trap`] is to see the instruction at `address`. With no ROM, that is all of it.
#[inline(always)]
pub(super) fn is_trapped(address: u16, has_rom: bool) -> bool {
    address & RAM_START == 0 && (!has_rom || is_landmark(address))
}

#[inline(always)]
fn is_landmark(address: u16) -> bool {
    matches!(address, START | NEW | MEASURE_RAM | INITIALISE)
        || matches!(address, END_OF_LINE | BEGIN_LINE | RUN_LINE | GIVE_REPORT)
        || matches!(address, LOAD_NAMED | SAVE_NAMED | COPY | PRINT_BUFFER | CLS | SCROLL)
        || matches!(address, OBEY_SPEED | STOP_DISPLAY | SHOW_FRAMES | SHOW_SO_MANY_FRAMES)
        || EDITOR.contains(&address)
}

impl Zx81 {
    /// Called before each instruction that [`is_trapped`]. After a [`Stop`] it is called again.
    pub(super) fn trap(
        &mut self,
        state: &mut State,
        address: u16,
    ) -> Result<Option<Return>, Interruption> {
        let registers = &self.processor.z80;
        let (hl, de) = (registers.hl, registers.de);
        match address {
            START | NEW | MEASURE_RAM | INITIALISE => {
                let top = match address {
                    START => u16::MAX,
                    MEASURE_RAM => registers.bc.wrapping_add(1),
                    _ => state.ram.word(RAMTOP),
                };
                self.processor.reset();
                self.reset(state, top);
                return Err(Stop::Ended(Ending::Reset).into());
            }
            END_OF_LINE => return self.go_on_at(state, state.ram.word(NXTLIN)),
            BEGIN_LINE => return self.go_on_in(state, de.wrapping_sub(1)),
            RUN_LINE => return self.go_on_in(state, state.ram.word(CH_ADD)),
            _ if address == GIVE_REPORT || EDITOR.contains(&address) => {
                return Err(check_report(state).err().unwrap_or(Fault::OK).into());
            }
            LOAD_NAMED => return self.load_for_routine(state, de),
            SAVE_NAMED => self.save_for_routine(state, hl)?,
            OBEY_SPEED => self.obey_speed(state),
            STOP_DISPLAY => self.set_display(state, false),
            SHOW_FRAMES => self.show_frames(state, state.ram.word(FRAMES))?,
            SHOW_SO_MANY_FRAMES => self.show_frames(state, hl)?,
            COPY => print::copy(state),
            PRINT_BUFFER => print::print_buffer(state),
            A_RETURN => return Ok(None),
            _ if self.has_rom => {
                announce_wiping(state, address);
                return Ok(None);
            }
            _ => return self.stand_in(state, address).map(|()| None),
        }
        self.processor.z80.pc = A_RETURN;
        Ok(None)
    }

    /// Goes back to BASIC, at the line that `address` is part of.
    fn go_on_in(
        &mut self,
        state: &mut State,
        address: u16,
    ) -> Result<Option<Return>, Interruption> {
        self.abandon_machine_code(state);
        state.ram.set(ERR_NR, 0xFF);
        let line = state.program.line_holding(address).ok_or(Fault::NONSENSE)?;
        self.go_on_at(state, line)
    }

    /// The same for the address of a line's start. A routine that lowers RAMTOP moves the stack, and
    /// so has to come back this way.
    fn go_on_at(&mut self, state: &mut State, line: u16) -> Result<Option<Return>, Interruption> {
        self.follow_stack(state);
        self.abandon_machine_code(state);
        state.ram.switch(FLAGS, USING_PRINTER, false);
        check_report(state)?;
        let number = state.program.number_at(&state.ram, line).ok_or(Fault::OK)?;
        Ok(Some(Return::To(Location::line(number))))
    }

    /// In FAST mode, shows the picture for as long as `PAUSE frames` would.
    pub(super) fn show_frames(&mut self, state: &mut State, frames: u16) -> Result<(), Stop> {
        let until = *self.routine.pause.get_or_insert_with(|| keyboard::begin_pause(state, frames));
        state.pause(until, self.routine.deadline)?;
        self.routine.pause = None;
        let keys = keyboard::scan(state);
        state.ram.write_each([(FRAMES, 0), (LAST_K, keys)]);
        Ok(())
    }

    fn save_for_routine(&mut self, state: &mut State, name: u16) -> Result<(), Interruption> {
        match self.tape_answer.take() {
            None => {
                let saved = tape::saved(state.ram.clone(), name_at(state, name), false);
                Err(Stop::Save(saved).into())
            }
            Some(TapeAnswer::Written) => {
                self.obey_speed(state);
                Ok(())
            }
            Some(_) => Err(Fault::BREAK_CONT_REPEATS.into()),
        }
    }

    /// An address from 32768 up stands for any name.
    fn load_for_routine(
        &mut self,
        state: &mut State,
        name: u16,
    ) -> Result<Option<Return>, Interruption> {
        if self.tape_answer.is_none() {
            let name = if name < 0x8000 { name_at(state, name) } else { Vec::new() };
            return Err(Stop::BlockWanted(BlockWanted::new(name, true, true)).into());
        }
        self.abandon_machine_code(state);
        Ok(self.finish_transfer(state)?.map(Return::To))
    }
}

/// A name ends with an inverse character.
fn name_at(state: &State, address: u16) -> Vec<u8> {
    let mut words =
        state.ram.bytes(address, LONGEST_NAME).split_inclusive(|code| code & INVERSE != 0);
    words.next().unwrap_or_default().iter().map(|code| code & !INVERSE).collect()
}

/// Lets a transcript have what the ROM is about to take off the screen.
fn announce_wiping(state: &mut State, address: u16) {
    match address {
        CLS => picture::announce(state, |picture| Event::Clearing(picture, 0)),
        SCROLL => picture::announce(state, Event::Scrolling),
        _ => {}
    }
}
