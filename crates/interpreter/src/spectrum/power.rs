//! What happens around a run: power-on, loading, `NEW`, `CLEAR` and the start.

use zxbasic_syntax::characters::ENTER;
use zxbasic_syntax::{Listing, Program};

use super::colours::WHITE;
use super::memory_map::{Frames, STACK_MARKER};
use super::rom::{CHANNELS_LENGTH, Rom};
use super::sysvars::*;
use super::timing::HARDWARE;
use super::variant::Variant;
use super::{Spectrum, display, streams};
use crate::NoRoom;
use crate::position::Location;
use crate::program_area::{Contents, HEADER, ProgramArea, end_of_statement};
use crate::ram::{RAM_START, Ram};
use crate::report::Fault;
use crate::request::{Outcome, Performed};
use crate::state::State;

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
        self.ula.extras.reset_paging(state);
        let ram = &mut state.ram;
        let kept = [P_RAMT, RASP, UDG].map(|variable| (variable, ram.word(variable)));
        ram.clear_up_to(ramtop.unwrap_or(u16::MAX));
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
        ram.set(self.stack_start(), STACK_MARKER);
        set_first_system_variables(ram, self.variant);
        self.ula.extras.set_system_variables(ram);
        self.processor.reset();
        (self.error_routine, self.interrupt_lateness, state.run.interrupt_due) = (None, None, None);
        self.frames = Frames::default();
        self.frames.skip(state.clock.now());
        state.random.set_seed(0);
        state.set_defadd(0);
        self.ula.set_border(WHITE);
        state.program.start =
            self.variant.channels + CHANNELS_LENGTH + self.variant.gap_after_channels;
        state.clear_returns();
        self.install(state, (&Listing::from(Program::new(state.program.dialect))).into());
        let (clock, is_watched) = (state.clock.now(), state.events.screen_is_watched());
        state.events.watch_screen(false);
        display::clear_screen(state, &self.ula);
        state.clock.set(clock);
        state.events.watch_screen(is_watched);
    }

    pub(super) fn replace_program(
        &mut self,
        state: &mut State,
        contents: Contents,
    ) -> Result<(), NoRoom> {
        let needed = contents.size();
        let available = usize::from(self.stack_top.saturating_sub(state.program.start));
        let available = available.saturating_sub(LOAD_MARGIN + 3 * state.run.returns.len());
        if needed > available {
            return Err(NoRoom { needed, available });
        }
        self.install(state, contents);
        Ok(())
    }

    /// Replaces the program while it runs. The variables, the line being run and the next `DATA`
    /// stay what they were. Gives how the run goes on, which depends on `first_lost`: the first of
    /// the lines that go, if the one being run is among them.
    pub(super) fn change_program(
        &mut self,
        state: &mut State,
        program: Program,
        first_lost: Option<u16>,
    ) -> Result<Performed, Fault> {
        let outcome = first_lost.map_or(Ok(Outcome::Done), |first| after_losing_line(state, first));
        let data_pointer =
            state.program.follow(&state.ram, state.run.data_pointer, &program.to_bytes());
        let mut listing = Listing::from(program);
        listing.variables = state.variables.to_bytes();
        self.replace_program(state, (&listing).into()).or(Err(Fault::OUT_OF_MEMORY))?;
        state.run.data_pointer = data_pointer;
        if !state.run.position.location.is_direct() {
            let (address, _) = state.program.find(state.run.position.location.line);
            state.run.position.address = address;
            state.run.position.next_line = ProgramArea::line_after(&state.ram, address);
        }
        Ok(outcome)
    }

    fn install(&mut self, state: &mut State, contents: Contents) {
        state.install(contents);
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
            Listing::from(Program::from_bytes(state.program.dialect, snapshot.area(start..end)));
        listing.variables = snapshot.area(end..edit_line.saturating_sub(1)).to_vec();
        if start >= CHANNELS + CHANNELS_LENGTH && end < edit_line {
            self.install(state, (&listing).into());
        }
    }

    /// `CLEAR`, and most of `RUN`. Despite the manual, a Spectrum's does not `RESTORE`.
    pub(super) fn clear(&mut self, state: &mut State, ramtop: u16) -> Result<(), Fault> {
        let ramtop = if ramtop == 0 { state.ram.word(RAMTOP) } else { ramtop };
        state.clear_variables();
        display::clear_screen(state, &self.ula);
        if self.variant.clear_restores {
            state.run.data_pointer = state.program.start.wrapping_sub(1);
        }
        let lowest = self.memory_map(state).stack_end.saturating_add(CLEAR_MARGIN);
        if ramtop <= lowest || ramtop > state.ram.word(P_RAMT) {
            return Err(Fault::RAMTOP_NO_GOOD);
        }
        self.stack_top = ramtop;
        state.ram.set_word(RAMTOP, ramtop);
        state.ram.set(self.stack_start(), STACK_MARKER);
        state.clear_returns();
        self.measure_room(state);
        Ok(())
    }

    pub(super) fn prepare_for_command(&mut self, state: &mut State) {
        if state.ram.has(FLAGS2, CLEAR_AT_COMMAND) {
            display::clear_whole(state, &self.ula);
        }
        state.spend(HARDWARE.typed_command);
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

/// The ROM's place moves back by the length of what has gone. From the end of the line, that is the
/// end of an earlier one, and the run goes on with the next. From anywhere else it is nonsense.
fn after_losing_line(state: &State, first_lost: u16) -> Performed {
    let position = state.run.position;
    let text = state.ram.area(position.address.saturating_add(HEADER)..position.next_line);
    let end = end_of_statement(state.program.dialect, text, position.location.statement);
    if end + 1 < text.len() || state.program.find(first_lost).0 == state.program.start {
        return Err(Fault::NONSENSE.into());
    }
    Ok(Outcome::Jump(Location::line(position.location.line.saturating_add(1))))
}

fn set_first_system_variables(ram: &mut Ram, variant: &Variant) {
    let channels = ram.bytes(Rom::of(ram).channels, CHANNELS_LENGTH.into()).to_vec();
    ram.write(variant.channels, &channels);
    ram.write_each((streams::KEYBOARD..).map(streams::entry).zip(streams::FIRST_STREAMS));
    ram.write_each([
        (CHARS, FONT),
        (CHANS, variant.channels),
        (MEM, MEMBOT),
        (PR_CC, PRINTER_BUFFER),
    ]);
    let bytes = [
        (KSTATE, 0xFF),
        (KSTATE + 4, 0xFF),
        (REPDEL, 35),
        (REPDEL + 1, 5),
        (ERR_NR, 0xFF),
        (FLAGS, variant.flags),
        (DF_SZ, 2),
        (P_POSN, 33),
        (BORDCR, BLACK_ON_WHITE),
        (ATTR_P, BLACK_ON_WHITE),
    ];
    bytes.into_iter().for_each(|(variable, byte)| ram.set(variable, byte));
}
