//! What happens around a run: power-on, loading, `NEW`, `CLEAR`, the start and the report.

use zxbasic_syntax::characters::ENTER;
use zxbasic_syntax::{Dialect, Listing, Program};

use super::colours::WHITE;
use super::memory_map::{Frames, STACK_MARKER};
use super::print::print_at_once;
use super::sysvars::*;
use super::ula::Ula;
use super::{Spectrum, display, streams};
use crate::ram::{RAM_START, Ram};
use crate::report::Fault;
use crate::state::State;
use crate::{NoRoom, Report};

/// The ROM's first channel records, with their end marker.
const FIRST_CHANNELS: (u16, usize) = (0x15AF, 21);
const FONT: u16 = 0x3C00;
pub(super) const GRAPHICS_BYTES: u16 = 21 * 8;
const BLACK_ON_WHITE: u8 = 0x38;
/// `CLEAR` leaves at least this much between the workspace and RAMTOP.
const CLEAR_MARGIN: u16 = 50;
/// The editor will not take a line that leaves less than this.
const LOAD_MARGIN: usize = 100;

impl Spectrum {
    /// Power-on or, with the RAMTOP that is to be kept, `NEW`.
    pub(super) fn reset(&mut self, state: &mut State, ramtop: Option<u16>) {
        display::announce(state, &self.ula, |picture| crate::Event::Clearing(picture, 0));
        let ram = &mut state.ram;
        let kept = [P_RAMT, RASP, UDG].map(|variable| (variable, ram.word(variable)));
        ram.write(
            RAM_START,
            &vec![0; usize::from(ramtop.unwrap_or(u16::MAX).saturating_sub(RAM_START)) + 1],
        );
        if ramtop.is_some() {
            ram.write_each(kept);
        } else {
            let graphics = GRAPHICS_BYTES.wrapping_neg();
            let capitals = ram.bytes(FONT + 8 * u16::from(b'A'), GRAPHICS_BYTES.into()).to_vec();
            ram.write(graphics, &capitals);
            ram.write_each([(P_RAMT, u16::MAX), (RASP, 64), (UDG, graphics)]);
        }
        self.stack_top = ramtop.unwrap_or(ram.word(UDG).wrapping_sub(1));
        ram.write_each([(RAMTOP, self.stack_top)]);
        ram.set(self.stack_top, STACK_MARKER);
        set_first_system_variables(ram);
        self.processor.reset();
        (self.error_routine, self.interrupt_lateness, state.run.interrupt_due) = (None, None, None);
        self.frames = Frames::default();
        self.frames.skip(state.clock.now());
        state.random.set_seed(0);
        self.ula.set_border(WHITE);
        state.program.start = CHANNELS + FIRST_CHANNELS.1 as u16;
        state.clear_returns();
        self.install(state, &Listing::from(Program::new(Dialect::Spectrum)));
        let (clock, is_watched) = (state.clock.now(), state.events.screen_is_watched());
        state.events.watch_screen(false);
        display::clear_screen(state, &self.ula);
        state.clock.set(clock);
        state.events.watch_screen(is_watched);
    }

    pub(super) fn replace_program(
        &mut self,
        state: &mut State,
        listing: &Listing,
    ) -> Result<(), NoRoom> {
        let needed = listing.program.size() + listing.variables.len();
        let available = usize::from(self.stack_top.saturating_sub(state.program.start));
        let available = available.saturating_sub(LOAD_MARGIN + 3 * state.run.returns.len());
        if needed > available {
            return Err(NoRoom { needed, available });
        }
        self.install(state, listing);
        Ok(())
    }

    fn install(&mut self, state: &mut State, listing: &Listing) {
        state.install(listing);
        state.run.data_pointer = state.program.start.wrapping_sub(1);
        self.measure_room(state);
    }

    pub(super) fn restore_snapshot(&mut self, state: &mut State, image: &[u8]) {
        let mut snapshot = Ram::new(&[]);
        snapshot.write(RAM_START, &image[..image.len().min(0xC000)]);
        let [start, end, edit_line, ramtop] =
            [PROG, VARS, E_LINE, RAMTOP].map(|at| snapshot.word(at));
        self.reset(state, None);
        state.ram.write(
            edit_line.max(state.program.start),
            snapshot.bytes(edit_line.max(state.program.start), usize::MAX),
        );
        state.ram.write_each([CHARS, UDG].map(|variable| (variable, snapshot.word(variable))));
        if ramtop > edit_line {
            self.stack_top = ramtop;
            state.ram.set_word(RAMTOP, ramtop);
        }
        let mut listing =
            Listing::from(Program::from_bytes(Dialect::Spectrum, snapshot.area(start..end)));
        listing.variables = snapshot.area(end..edit_line.saturating_sub(1)).to_vec();
        if start >= state.program.start && end < edit_line {
            self.install(state, &listing);
        }
    }

    /// `CLEAR`, and most of `RUN`. Despite the manual, it does not `RESTORE`.
    pub(super) fn clear(&mut self, state: &mut State, ramtop: u16) -> Result<(), Fault> {
        let ramtop = if ramtop == 0 { state.ram.word(RAMTOP) } else { ramtop };
        state.clear_variables();
        display::clear_screen(state, &self.ula);
        let lowest = self.memory_map(state).stack_end.saturating_add(CLEAR_MARGIN);
        if ramtop <= lowest || ramtop > state.ram.word(P_RAMT) {
            return Err(Fault::RAMTOP_NO_GOOD);
        }
        self.stack_top = ramtop;
        state.ram.set_word(RAMTOP, ramtop);
        state.ram.set(ramtop, STACK_MARKER);
        state.clear_returns();
        self.measure_room(state);
        Ok(())
    }

    pub(super) fn prepare_for_command(&mut self, state: &mut State) {
        if state.ram.has(FLAGS2, CLEAR_AT_COMMAND) {
            display::clear_whole(state, &self.ula);
        }
        display::clear_lower_quietly(state);
        self.ula.restore_border(&state.ram);
        self.error_routine = None;
        let ram = &mut state.ram;
        ram.set(SCR_CT, 25_u8.wrapping_sub(ram[S_POSN + 1]));
        ram.set(ERR_NR, 0xFF);
        ram.set(LAST_K, ENTER);
        self.measure_room(state);
    }
}

fn set_first_system_variables(ram: &mut Ram) {
    let channels = ram.bytes(FIRST_CHANNELS.0, FIRST_CHANNELS.1).to_vec();
    ram.write(CHANNELS, &channels);
    ram.write_each((streams::KEYBOARD..).map(streams::entry).zip(streams::FIRST_STREAMS));
    ram.write_each([(CHARS, FONT), (CHANS, CHANNELS), (MEM, MEMBOT), (PR_CC, PRINTER_BUFFER)]);
    let bytes = [
        (KSTATE, 0xFF),
        (KSTATE + 4, 0xFF),
        (REPDEL, 35),
        (REPDEL + 1, 5),
        (ERR_NR, 0xFF),
        (FLAGS, 0xCC),
        (DF_SZ, 2),
        (P_POSN, 33),
        (BORDCR, BLACK_ON_WHITE),
        (ATTR_P, BLACK_ON_WHITE),
    ];
    bytes.into_iter().for_each(|(variable, byte)| ram.set(variable, byte));
}

pub(super) fn show_report(state: &mut State, ula: &Ula, fault: Fault) -> Report {
    if state.ram.has(FLAGS2, PRINTER_BUFFER_USED) {
        display::print_buffer(state);
    }
    // A program that ends well gives whatever report has been POKEd into ERR NR.
    let fault = if fault == Fault::OK { Fault(state.ram[ERR_NR].wrapping_add(1)) } else { fault };
    let location = state.run.position.location;
    let line = if location.is_direct() { 0 } else { location.line };
    let report =
        Report { is_terse: false, fault, line, statement: location.statement, by_break: false };
    let ram = &mut state.ram;
    ram.set(ERR_NR, fault.0.wrapping_sub(1));
    ram.write_each([(DEFADD, 0), (streams::entry(0), streams::FIRST_STREAMS[3])]);
    // The ROM notes a direct command too, after which CONTINUE jumps to itself for ever.
    let resume = state.run.detour.unwrap_or(if fault == Fault::STOP {
        location.following()
    } else {
        location
    });
    if fault != Fault::OK && !resume.is_direct() {
        ram.set_word(OLDPPC, resume.line);
        ram.set(OSPPC, resume.statement);
    }
    display::clear_lower(state, ula);
    state.ram.switch(TV_FLAG, CLEAR_LOWER_AT_KEY, true);
    // Only a POKE could keep the report from fitting, and the host has it in any case.
    _ = print_at_once(state, ula, report.to_string().as_bytes());
    report
}
