//! The routines that a program leaves in place when its `USR` returns: one for interrupts, by way of
//! `IM 2`, and one for reports, where ERR SP points.

use super::STATEMENT_STACK;
use crate::position::Location;
use crate::report::Fault;
use crate::request::Interruption;
use crate::spectrum::Spectrum;
use crate::spectrum::rom::{Landmark, Rom};
use crate::spectrum::sysvars::*;
use crate::state::State;
use crate::z80::{Board, Return};

/// The processor takes this long to get to a routine in mode 2.
const ANSWERING: u64 = 19;

impl Spectrum {
    /// Whether the routine that has just ended has come to the ROM's report.
    pub(super) fn is_reporting(&self, state: &State) -> bool {
        (Rom::of(&state.ram).landmark)(self.processor.z80.pc) == Some(Landmark::Report)
    }

    /// Takes `address` to be what ERR SP points at.
    pub(in crate::spectrum) fn divert_reports(&mut self, state: &State, address: u16) {
        let is_own = address != self.ula.extras.report_address(&state.ram);
        self.error_routine = is_own.then_some(address);
    }

    /// Takes note of the routines that machine code has left.
    pub(super) fn note_routines(&mut self, state: &mut State, is_reporting: bool) {
        if is_reporting {
            self.error_routine = None;
        } else {
            self.divert_reports(state, state.ram.word(state.ram.word(ERR_SP)));
        }

        let z80 = &self.processor.z80;
        let now = state.clock.now();
        let due = match self.interrupt_lateness.take() {
            // An interrupt that a long statement has put off is made up for. One that came during
            // the routine itself is lost, as on the real machine.
            Some(lateness) => Some(self.frames.next_after(&state.clock, now - lateness)),
            None => z80.iff1.then(|| self.frames.next_after(&state.clock, now)),
        };
        let is_own = z80.interrupt_mode == 2;
        state.run.interrupt_due = due.filter(|_| is_own);
        self.frames.is_counted_by_program = is_own;
    }

    /// For a time during which the ROM has them off, as in `BEEP` and `PLAY`.
    pub(in crate::spectrum) fn put_off_interrupts(&mut self, state: &mut State, tstates: u64) {
        self.frames.skip(tstates);
        state.run.interrupt_due.iter_mut().for_each(|due| *due += tstates);
    }

    /// Gives where the program is to go, if the routine has said.
    pub(in crate::spectrum) fn serve_interrupt(
        &mut self,
        state: &mut State,
        deadline: u64,
    ) -> Result<Option<Location>, Interruption> {
        if !self.processor.is_running() {
            let due = state.run.interrupt_due.unwrap_or(state.clock.now());
            let vector = u16::from_le_bytes([0xFF, self.processor.z80.i]);
            self.enter(state, state.ram.word(vector), &STATEMENT_STACK[..1], 1);
            self.processor.z80.iff1 = false;
            self.processor.z80.iff2 = false;
            self.interrupt_lateness = Some(state.clock.now() - due);
            state.run.interrupt_due = Some(due);
            state.clock.pass(ANSWERING);
        }
        Ok(match self.run_routine(state, deadline)? {
            Return::To(location) => Some(location),
            Return::Normally => state.run.detour.take(),
        })
    }

    /// The ROM takes the routine's address off the stack, so it has to put one back.
    pub(in crate::spectrum) fn enter_error_routine(
        &mut self,
        state: &mut State,
        address: u16,
        fault: Fault,
    ) {
        self.enter(state, address, &[Rom::of(&state.ram).report], 1);
        self.processor.z80.sp = state.ram.word(ERR_SP).wrapping_add(2);
        self.point_at_end_of_statement(state);
        if fault != Fault::OK {
            state.ram.set(ERR_NR, fault.0.wrapping_sub(1));
        }
    }

    pub(in crate::spectrum) fn serve_error(
        &mut self,
        state: &mut State,
        deadline: u64,
    ) -> Result<Location, Interruption> {
        match self.run_routine(state, deadline)? {
            Return::To(location) => Ok(location),
            Return::Normally => Err(Fault(state.ram[ERR_NR].wrapping_add(1)).into()),
        }
    }
}
