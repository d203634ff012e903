//! The 48K ZX Spectrum, and in `model_128` and `ts2068` what two later machines add to it.
//!
//! Whatever the ROM keeps in a system variable is kept there too, so `PEEK`, `POKE` and machine
//! code need no special cases.

mod colours;
mod commands;
mod curves;
mod differences;
mod display;
mod extras;
mod files;
mod graphics;
mod input;
mod keyboard;
mod language;
mod list;
mod machine_code;
mod memory_map;
pub(crate) mod model_128;
mod output;
mod plain_text;
mod power;
mod print;
mod report;
mod rom;
mod sound;
mod sound_chip;
mod streams;
mod sysvars;
mod tape;
pub(crate) mod timing;
pub(crate) mod ts2068;
mod ula;
mod variant;

use zxbasic_syntax::{Dialect, Keyword, Line};

use self::extras::Extras;
use self::input::Editor;
use self::machine_code::Traps;
use self::memory_map::Frames;
use self::model_128::Player;
use self::output::Output;
use self::tape::Transfer;
use self::ula::Ula;
use self::variant::Variant;
use crate::costs::Costs;
use crate::model::{Model, TapeAnswer};
use crate::position::Location;
use crate::program_area::Contents;
use crate::quirks::Quirks;
use crate::ram::RAM_START;
use crate::report::Fault;
use crate::request::{Interruption, Performed, Request};
use crate::state::State;
use crate::z80::{Board, Processor};
use crate::{NoRoom, Picture, Report, Stop, WrongRom};

#[derive(Clone, Default)]
pub(crate) struct Spectrum {
    variant: &'static Variant,
    /// What a request that has stopped for the host was doing.
    task: Option<Task>,
    output: Output,
    processor: Processor,
    traps: Traps,
    tape_answer: Option<TapeAnswer>,
    ula: Ula,
    frames: Frames,
    /// Where BASIC's memory ends and, on a Spectrum, its stack starts. `CLEAR` moves it, and a
    /// `POKE` of RAMTOP does not.
    stack_top: u16,
    /// The address at which ERR SP points, if the program has changed it.
    error_routine: Option<u16>,
    /// How long after its interrupt the program's own routine began, while that runs.
    interrupt_lateness: Option<u64>,
}

#[derive(Clone)]
enum Task {
    Printing,
    Pausing { until: Option<u64> },
    Beeping { until: u64 },
    Editing(Editor),
    Transferring(Transfer),
    RunningCode,
    Playing(Box<Player>),
}

impl Spectrum {
    pub(crate) fn model_48() -> Self {
        Self::default()
    }

    fn with(extras: Extras) -> Self {
        Self { variant: extras.variant(), ula: Ula::with(extras), ..Self::default() }
    }
}

impl Model for Spectrum {
    fn quirks(&self) -> &'static Quirks {
        &self.variant.quirks
    }

    fn costs(&self) -> &'static Costs {
        (self.variant.costs)()
    }

    fn rom(&self) -> Vec<u8> {
        (self.variant.rom)()
    }

    fn fit_rom(&mut self, state: &mut State, image: &[u8]) -> Result<(), WrongRom> {
        let Extras::Timex(timex) = &mut self.ula.extras else { return Err(WrongRom::NotNeeded) };
        timex.fit_rom(image)?;
        self.reset(state, None);
        Ok(())
    }

    fn power_on(&mut self, state: &mut State) {
        state.clock.rate = self.variant.rate;
        self.reset(state, None);
    }

    fn load(&mut self, state: &mut State, contents: Contents) -> Result<(), NoRoom> {
        self.replace_program(state, contents)
    }

    fn restore(&mut self, state: &mut State, image: &[u8]) {
        self.restore_snapshot(state, image);
    }

    fn start_command(&mut self, line: u16) -> Line {
        let token = |keyword: Keyword| keyword.code(Dialect::Spectrum).unwrap_or_default();
        let mut typed = vec![token(Keyword::Cls), b':', token(Keyword::GoTo)];
        typed.extend(line.to_string().bytes());
        Line::from_typed(self.variant.quirks.dialect, 0, &typed)
    }

    fn begin_command(&mut self, state: &mut State) {
        self.prepare_for_command(state);
    }

    fn perform(&mut self, state: &mut State, request: &Request, deadline: u64) -> Performed {
        match self.task.take() {
            None => self.begin(state, request, deadline),
            Some(Task::Printing) => self.print(state, &[], deadline),
            Some(Task::Pausing { until }) => self.wait_in_pause(state, until, deadline),
            Some(Task::Beeping { until }) => self.wait_for_beep(state, until, deadline),
            Some(Task::Editing(editor)) => self.edit(state, editor, request, deadline),
            Some(Task::Transferring(transfer)) => self.transfer(state, transfer, deadline),
            Some(Task::RunningCode) => self.run_usr(state, request, deadline),
            Some(Task::Playing(player)) => self.play(state, player, deadline),
        }
    }

    fn peek(&mut self, state: &mut State, address: u16) -> Result<u8, Stop> {
        if address == sysvars::LAST_K {
            keyboard::look(state, &self.ula)?;
        }
        Ok(self.read_byte(state, address))
    }

    fn poke(&mut self, state: &mut State, address: u16, byte: u8) {
        self.write_byte(state, address, byte);
    }

    fn is_printing(&self) -> bool {
        matches!(self.task, Some(Task::Printing))
            && !self.output.is_asking()
            && !self.processor.is_running()
    }

    fn is_waiting(&self) -> bool {
        matches!(self.task, Some(Task::Pausing { .. } | Task::Editing(_)))
    }

    fn run_interrupt_routine(
        &mut self,
        state: &mut State,
        deadline: u64,
    ) -> Result<Option<Location>, Interruption> {
        self.serve_interrupt(state, deadline)
    }

    fn begin_error_routine(&mut self, state: &mut State, fault: Fault) -> bool {
        self.error_routine.map(|address| self.enter_error_routine(state, address, fault)).is_some()
    }

    fn run_error_routine(
        &mut self,
        state: &mut State,
        deadline: u64,
    ) -> Result<Location, Interruption> {
        self.serve_error(state, deadline)
    }

    fn interrupt(&mut self, state: &mut State) -> Option<Fault> {
        self.output = Output::default();
        self.tape_answer = None;
        self.abandon_machine_code(state);
        match self.task.take()? {
            Task::Editing(_) => Some(Fault::STOP_IN_INPUT),
            Task::Printing | Task::Transferring(_) => Some(Fault::BREAK_CONT_REPEATS),
            Task::Pausing { .. } | Task::Beeping { .. } | Task::RunningCode => {
                Some(Fault::BREAK_INTO_PROGRAM)
            }
            Task::Playing(_) => {
                model_128::silence(state, &mut self.ula.chip);
                Some(Fault::BREAK_INTO_PROGRAM)
            }
        }
    }

    fn divert(&mut self, state: &mut State, fault: Fault) -> Option<Location> {
        let Extras::Timex(_) = self.ula.extras else { return None };
        ts2068::divert(state, fault)
    }

    fn report(&mut self, state: &mut State, fault: Fault) -> Report {
        self.interrupt(state);
        self.show_report(state, fault)
    }

    fn note_press(&mut self, state: &mut State, key: u8) {
        keyboard::set_last_key(state, key);
        state.ram.switch(sysvars::FLAGS, sysvars::NEW_KEY, true);
    }

    fn answer_tape(&mut self, answer: TapeAnswer) {
        self.tape_answer = Some(answer);
    }

    fn picture(&self, state: &State) -> Picture {
        let mut picture = display::picture(state, &self.ula);
        if let Some(Task::Editing(editor)) = &self.task {
            picture.cursor = editor.cursor_cell;
        }
        picture
    }

    fn memory(&self, state: &State) -> Vec<u8> {
        let mut ram = state.ram.clone();
        self.ula.extras.show_home(&mut ram);
        if !self.processor.is_running() {
            self.memory_map(state).image().write(&mut ram);
        }
        ram.bytes(RAM_START, usize::MAX).to_vec()
    }

    fn graphics(&self, state: &State) -> Vec<u8> {
        let Some(offset) = state.ram.word(sysvars::UDG).checked_sub(RAM_START) else {
            return Vec::new();
        };
        let shapes = self.memory(state).into_iter().skip(offset.into());
        shapes.take(power::GRAPHICS_BYTES.into()).collect()
    }

    fn clear_lower_screen(&mut self, state: &mut State) {
        display::clear_lower(state, &self.ula);
    }

    fn show_listing(&mut self, state: &mut State, current_line: u16) {
        list::show_automatic(state, &self.ula, current_line);
    }
}
