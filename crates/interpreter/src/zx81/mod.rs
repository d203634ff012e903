//! The ZX81 with 16K of RAM.
//!
//! Its display file lies between the program and the variables, and is kept there, so that
//! programs can `PEEK` and `POKE` it.

mod commands;
mod differences;
mod display;
mod input;
mod keyboard;
mod language;
mod list;
mod machine_code;
mod memory_map;
mod picture;
mod power;
mod print;
mod rom;
mod sysvars;
mod tape;
pub(crate) mod timing;

use zxbasic_syntax::{Dialect, Line};

use self::input::Editor;
use self::machine_code::Routine;
use self::memory_map::Frames;
use crate::costs::Costs;
use crate::model::{Model, TapeAnswer};
use crate::program_area::Contents;
use crate::quirks::Quirks;
use crate::report::Fault;
use crate::request::{Outcome, Performed, Request};
use crate::state::State;
use crate::z80::{Board, Processor};
use crate::{NoRoom, Picture, Report, Stop, WrongRom};

#[derive(Clone, Default)]
pub(crate) struct Zx81 {
    /// What a request that has stopped for the host was doing.
    task: Option<Task>,
    tape_answer: Option<TapeAnswer>,
    frames: Frames,
    /// Where the machine's stack starts. `NEW` moves it to RAMTOP.
    stack_top: u16,
    /// The line at which a program that saved itself goes on, over the screen that it saved.
    resumes_at: Option<u16>,
    /// Whether the next command is that going on, and not one that was typed.
    keeps_screen: bool,
    is_running: bool,
    /// Whether the real ROM has been fitted.
    has_rom: bool,
    processor: Processor,
    routine: Routine,
}

#[derive(Clone)]
enum Task {
    Pausing { until: Option<u64> },
    Editing(Editor),
    Transferring,
    RunningCode,
}

impl Model for Zx81 {
    fn quirks(&self) -> &'static Quirks {
        &language::QUIRKS
    }

    fn costs(&self) -> &'static Costs {
        &timing::LANGUAGE
    }

    fn rom(&self) -> Vec<u8> {
        rom::substitute()
    }

    fn fit_rom(&mut self, state: &mut State, image: &[u8]) -> Result<(), WrongRom> {
        state.ram.set_rom(rom::checked(image)?);
        self.has_rom = true;
        Ok(())
    }

    fn power_on(&mut self, state: &mut State) {
        self.reset(state, power::TOP_OF_16K);
    }

    fn load(&mut self, state: &mut State, contents: Contents) -> Result<(), NoRoom> {
        self.replace_program(state, contents)
    }

    fn restore(&mut self, state: &mut State, image: &[u8]) {
        self.resumes_at = self.take_image(state, image).unwrap_or_default();
        self.frames.set(state, u16::MAX);
    }

    fn start_command(&mut self, line: u16) -> Line {
        self.keeps_screen = self.resumes_at == Some(line);
        zxbasic_syntax::text::tokenise(Dialect::Zx81, 0, &format!("GOTO {line}"))
    }

    fn begin_command(&mut self, state: &mut State) {
        self.prepare_for_command(state);
        state.spend(timing::HARDWARE.typed_command);
    }

    fn perform(&mut self, state: &mut State, request: &Request, deadline: u64) -> Performed {
        match self.task.take() {
            None => self.begin(state, request, deadline),
            Some(Task::Pausing { until }) => self.wait_in_pause(state, until, deadline),
            Some(Task::Editing(editor)) => self.edit(state, editor, request, deadline),
            Some(Task::Transferring) => {
                Ok(self.finish_transfer(state)?.map_or(Outcome::Done, Outcome::Jump))
            }
            Some(Task::RunningCode) => self.run_usr(state, request, deadline),
        }
    }

    fn peek(&mut self, state: &mut State, address: u16) -> Result<u8, Stop> {
        Ok(self.read_byte(state, address))
    }

    fn poke(&mut self, state: &mut State, address: u16, byte: u8) {
        self.write_byte(state, address, byte);
    }

    fn interrupt(&mut self, state: &mut State) -> Option<Fault> {
        self.abandon_machine_code(state);
        self.tape_answer = None;
        self.task.take().map(|_| Fault::BREAK_CONT_REPEATS)
    }

    fn report(&mut self, state: &mut State, fault: Fault) -> Report {
        self.interrupt(state);
        self.is_running = false;
        power::show_report(state, fault)
    }

    fn key_for(&self, code: u8) -> Option<u8> {
        (0..=u8::MAX).find(|&key| keyboard::code_for(key) == Some(code))
    }

    fn note_press(&mut self, state: &mut State, key: u8) {
        // A space among other keys that are typed ahead is meant for the next INPUT.
        let is_typing = matches!(self.task, Some(Task::Editing(_))) || state.keys.typed_ahead() > 1;
        // Machine code has SPACE to itself, unless it is still down when BASIC goes on.
        if self.is_running && !is_typing && !self.processor.is_running() {
            keyboard::check_break(state, key);
        }
    }

    fn answer_tape(&mut self, answer: TapeAnswer) {
        self.tape_answer = Some(answer);
    }

    fn picture(&self, state: &State) -> Picture {
        // A script has no television, and reads the display file whatever the speed.
        let is_waiting = match self.task {
            Some(Task::RunningCode) => self.routine.is_pausing(),
            ref task => task.is_some(),
        };
        let is_working = self.is_running && !is_waiting && !state.keys.is_scripted();
        if is_working && !timing::is_slow(state) {
            return picture::blank();
        }
        let mut picture = picture::of(state);
        if let Some(Task::Editing(editor)) = &self.task {
            picture.cursor = editor.cursor_cell;
        }
        picture
    }

    fn memory(&self, state: &State) -> Vec<u8> {
        let ram = if self.processor.is_running() { &state.ram } else { &self.laid_out(state) };
        ram.area(crate::ram::RAM_START..power::TOP_OF_16K).to_vec()
    }

    fn variables_start(&self, state: &State) -> u16 {
        display::end(state)
    }

    fn clear_lower_screen(&mut self, state: &mut State) {
        display::clear_rows(state, 2);
    }

    fn show_listing(&mut self, state: &mut State, current_line: u16) {
        list::show_automatic(state, current_line);
    }
}
