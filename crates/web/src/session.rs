//! A console, and the listing in the editor beside it.

mod keys;
mod power;
mod sheet;
mod status;
mod update;

use std::collections::VecDeque;
use std::time::Duration;

use tsify::Ts;
use tsify::Tsify;
use wasm_bindgen::prelude::*;
use zxbasic_console::debug::{Motion, Panes};
use zxbasic_console::parts::bitmap::Bitmap;
use zxbasic_console::{Console, Input, Key, Next, Output, Speed};
use zxbasic_document::{Error, Parcel};

use self::power::console;
use self::sheet::Sheet;
use self::status::Status;
use self::update::{Frame, Update};
use crate::browser;
use crate::files::syntax_errors;
use crate::folder::{Folder, TapeFile};
use crate::work::{self, Work};

/// The longest that the page's messages are kept waiting.
const TURN: Duration = Duration::from_millis(15);

/// A machine in use on the page.
#[wasm_bindgen]
pub struct Session {
    console: Console,
    folder: Folder,
    speed: Speed,
    sheet: Sheet,
    inputs: Vec<Input>,
    /// Lines that wait for a run to stop.
    lines: VecDeque<String>,
    wants_profile: bool,
    /// The debugger's part of the last scene, and its notice.
    panes: Option<Box<Panes>>,
    notice: Option<String>,
    /// Whether the last scene had the cursor of an `INPUT`.
    is_at_input: bool,
    /// Whether anything has run in this turn.
    has_run: bool,
    /// Whether the program has been changed since the last run ended.
    is_report_outdated: bool,
    /// Whether the program or the status may have changed in this turn. In most, only the cursor flashes.
    is_stirred: bool,
    status: Option<Status>,
    update: Update,
}

fn refusal(why: String) -> JsError {
    JsError::new(&why)
}

#[wasm_bindgen]
impl Session {
    /// A Spectrum that has just been switched on.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, JsError> {
        let (folder, speed) = (Folder::default(), Speed::REAL);
        Ok(Self {
            console: console(None, &folder, speed)?,
            folder,
            speed,
            sheet: Sheet::default(),
            inputs: Vec::new(),
            lines: VecDeque::new(),
            wants_profile: false,
            panes: None,
            notice: None,
            is_at_input: false,
            has_run: false,
            is_report_outdated: false,
            is_stirred: true,
            status: None,
            update: Update::default(),
        })
    }

    /// Switches on afresh, with this program loaded. The breakpoints stay.
    pub fn load(&mut self, work: Ts<Work>) -> Result<(), JsError> {
        self.switch_on(work::parcel(&work)?).map_err(refusal)
    }

    /// The same, and starts it. If `is_stepping`, it pauses before its first statement.
    pub fn run(&mut self, work: Ts<Work>, is_stepping: bool) -> Result<(), JsError> {
        self.load(work)?;
        let listing = self.sheet.listing()?;
        self.update.notices.extend(syntax_errors(listing));
        self.console.start(listing.listing().starting_line().unwrap_or(0));
        if is_stepping {
            self.console.go(browser::now(), Motion::Into(1)).map_err(JsError::new)?;
        }
        Ok(())
    }

    /// The text has been edited. The machine gets it when it is next typed at.
    pub fn edit(&mut self, text: String) {
        if self.sheet.edit(text) {
            (self.is_stirred, self.is_report_outdated) = (true, self.console.machine().has_ended());
        }
    }

    /// The rows, from 1, that have a breakpoint in the gutter.
    #[wasm_bindgen(js_name = setBreakpoints)]
    pub fn set_breakpoints(&mut self, rows: Vec<usize>) {
        self.sheet.set_breakpoints(&rows, &mut self.console.debugging().0.alarms);
    }

    /// What the page has kept of the tape folder, oldest first.
    #[wasm_bindgen(js_name = setFolder)]
    pub fn set_folder(&mut self, files: Vec<Ts<TapeFile>>) -> Result<(), JsError> {
        let files = files.iter().map(Ts::to_rust).collect::<Result<_, _>>()?;
        self.folder.fill(files).map_err(refusal)
    }

    /// Full speed, or the real machine's.
    #[wasm_bindgen(js_name = setFast)]
    pub fn set_fast(&mut self, is_fast: bool) {
        self.speed = if is_fast { Speed::MAX } else { Speed::REAL };
        self.console.set_speed(browser::now(), self.speed);
    }

    /// A key goes down, or repeats. It is named as in a `KeyboardEvent`, with `^` for Ctrl.
    pub fn press(&mut self, name: &str) -> Result<(), JsError> {
        let key = match keys::named(name) {
            // At the debugger's prompt it would be the history's key, and no way out of the pause.
            Some(Key::Control('p')) if self.is_paused() => Key::Function(5),
            Some(key) => key,
            None => return Ok(()),
        };
        if matches!(key, Key::Function(_) | Key::Escape) || self.ready_for_typing()? {
            self.inputs.push(Input::Press(key, browser::now()));
        }
        Ok(())
    }

    /// A key comes up.
    pub fn release(&mut self, name: &str) {
        self.inputs.extend(keys::named(name).map(Input::Release));
    }

    /// Text is pasted at the screen.
    pub fn paste(&mut self, text: String) -> Result<(), JsError> {
        if self.ready_for_typing()? {
            self.inputs.push(Input::Paste(text));
        }
        Ok(())
    }

    /// No release will come for the keys that are down.
    #[wasm_bindgen(js_name = loseFocus)]
    pub fn lose_focus(&mut self) {
        self.inputs.push(Input::FocusLost);
    }

    /// A line from the command line. It answers an `INPUT`, and an empty one is ENTER. For any
    /// other, a run is paused.
    pub fn enter(&mut self, line: String) -> Result<(), JsError> {
        if self.console.is_busy() && (self.is_at_input || line.is_empty()) {
            self.inputs.push(Input::Paste(line + "\n"));
        } else if self.console.is_busy() {
            self.pause();
            self.lines.push_back(line);
        } else if line.is_empty() {
            self.ready_for(&line).map_err(refusal)?;
            self.inputs.push(Input::Typed(Key::Enter));
        } else {
            self.give(&line).map_err(refusal)?;
        }
        Ok(())
    }

    /// Replays the run so far, for the time that each line took.
    pub fn profile(&mut self) {
        self.pause();
        self.wants_profile = true;
    }

    /// The screen as a `.png`, or else as its bytes.
    pub fn screenshot(&self, is_png: bool) -> Result<Vec<u8>, JsError> {
        let picture = self.console.machine().picture();
        match is_png {
            true => Ok(Bitmap::of(&picture).to_png(png::Compression::High)?),
            false => Ok(picture.bytes.to_vec()),
        }
    }

    /// Works for one turn at most, and gives what there is to show and play.
    pub fn advance(&mut self) -> Result<Ts<Update>, JsError> {
        let end = browser::now() + TURN;
        let wait = loop {
            let next = self.step(browser::now())?;
            let now = browser::now();
            if next > now || now >= end {
                break next.saturating_sub(now);
            }
        };
        self.update.wait = wait.as_secs_f64() * 1000.0;
        self.update.saved = self.folder.take_written();
        if std::mem::take(&mut self.is_stirred) {
            self.take_stock();
        }
        self.update.breakpoints = self.sheet.follow_breakpoints(&self.console.debugger().alarms);
        Ok(std::mem::take(&mut self.update).into_ts()?)
    }
}

impl Session {
    fn switch_on(&mut self, parcel: Parcel) -> Result<(), String> {
        let loaded = self.sheet.replace(parcel, |it| console(Some(it), &self.folder, self.speed));
        let (mut console, outcome) = match loaded {
            Ok(console) => (console, Ok(())),
            Err(why) => {
                (console(None, &self.folder, self.speed).map_err(|it| it.to_string())?, Err(why))
            }
        };
        console.debugging().0.alarms = self.console.debugger().alarms.clone();
        (self.console, self.inputs) = (console, vec![Input::ReleasesReported(true)]);
        (self.panes, self.status, self.is_at_input) = (None, None, false);
        (self.update.is_hushed, self.is_stirred, self.lines) = (true, true, VecDeque::new());
        outcome
    }

    /// Tells the page of any change to the program or the status.
    fn take_stock(&mut self) {
        if !self.console.is_busy() {
            self.update.revision = self.sheet.follow(&self.console, &self.folder);
        }
        // A run that loads a program has the last word on it.
        self.is_report_outdated = !std::mem::take(&mut self.has_run)
            && self.console.machine().has_ended()
            && (self.is_report_outdated || self.update.revision.is_some());
        let panes = self.panes.as_deref();
        let status = Some(Status::of(&self.console, panes, &self.sheet, self.is_report_outdated));
        if status != self.status {
            (self.update.status, self.status) = (status.clone(), status);
        }
    }

    /// Steps the console, and gives the time of its next step.
    fn step(&mut self, now: Duration) -> Result<Duration, JsError> {
        if let Some(line) = self.lines.pop_front_if(|_| !self.console.is_busy()) {
            let why_not = self.give(&line).err();
            self.update.notices.extend(why_not);
        } else if !self.console.is_busy() && std::mem::take(&mut self.wants_profile) {
            self.update.notices.extend(self.console.enter(now, "PROFILE").err());
        }
        self.has_run |= self.console.is_busy();
        self.is_stirred |= self.has_run || !self.inputs.is_empty();
        let step = self.console.step(now, self.inputs.drain(..));
        step.outputs.into_iter().for_each(|output| self.take(output));
        match step.next {
            Next::At(time) => {
                // Keys may wait in the console. When it acts on them, it wants another step at once.
                self.is_stirred |= time <= now;
                Ok(time)
            }
            Next::Failed(error) => Err(error.into()),
            Next::Key | Next::Done(_) => Err(JsError::new("the machine has been switched off")),
        }
    }

    fn take(&mut self, output: Output) {
        match output {
            Output::Show(scene) => {
                self.update.frame = Some(Frame::of(&scene.picture));
                self.is_at_input = scene.picture.cursor.is_some();
                if scene.notice != self.notice {
                    self.update.notices.extend(scene.notice.clone());
                }
                self.is_stirred |= scene.panes != self.panes;
                (self.panes, self.notice) = (scene.panes, scene.notice);
            }
            Output::Sound(samples) => self.update.add_sound(&samples),
            Output::Hush => (self.update.is_hushed, self.update.sound) = (true, None),
            Output::Edit(_) => self.update.wants_editor = true,
            _ => {}
        }
    }

    fn give(&mut self, line: &str) -> Result<(), String> {
        self.is_stirred = true;
        self.ready_for(line)?;
        self.console.enter(browser::now(), line)
    }

    /// Edits would end a pause, so they wait while it is only looked at.
    fn ready_for(&mut self, line: &str) -> Result<(), String> {
        if self.console.is_about_pause(line) { Ok(()) } else { self.catch_up_with_editor() }
    }

    fn is_paused(&self) -> bool {
        !self.console.is_busy() && !self.console.machine().has_ended()
    }

    fn pause(&mut self) {
        if self.console.is_busy() {
            let (debugger, machine) = self.console.debugging();
            debugger.pause(machine);
        }
    }

    /// Says whether keys at the screen would be seen: the debugger's prompt is not shown there.
    fn ready_for_typing(&mut self) -> Result<bool, JsError> {
        if self.console.is_busy() {
            return Ok(true);
        }
        if self.panes.as_ref().is_some_and(|panes| panes.prompt.is_some()) {
            if !self.console.machine().has_ended() {
                return Ok(false);
            }
            // With no run to lose, typing leaves the debugger.
            self.inputs.push(Input::Press(Key::Escape, browser::now()));
            self.panes = None;
        }
        self.catch_up_with_editor().map_err(refusal)?;
        Ok(true)
    }

    /// Gives the machine the editor's program, as if its lines had been typed.
    fn catch_up_with_editor(&mut self) -> Result<(), String> {
        if self.sheet.is_edited() {
            self.is_stirred = true;
            let program = &self.sheet.listing().map_err(Error::to_string)?.listing().program;
            if program.dialect() != self.console.machine().dialect() {
                self.switch_on(self.sheet.parcel().clone())?;
            } else {
                self.console.set_program(program)?;
            }
        }
        self.sheet.start_following(&self.console);
        Ok(())
    }
}
