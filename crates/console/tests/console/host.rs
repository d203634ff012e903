//! A host whose time passes only when the console asks for it.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use zxbasic_console::{
    Console, Deck, Input, Journal, Key, MemoryStorage, Next, Output, Scene, Setup, Speed,
    screen_text,
};
use zxbasic_interpreter::{Dialect, Keyboard, Machine};
use zxbasic_syntax::text;

/// What a step is taken to cost.
const STEP: Duration = Duration::from_micros(500);

#[derive(Clone, Default)]
pub(crate) struct Notebook(
    pub(crate) Rc<RefCell<Vec<String>>>,
    pub(crate) Rc<RefCell<Option<String>>>,
);

impl Journal for Notebook {
    fn history(&mut self) -> Vec<String> {
        self.0.borrow().clone()
    }

    fn remember(&mut self, line: &str) -> Result<(), String> {
        self.0.borrow_mut().push(line.into());
        Ok(())
    }

    fn keep_draft(&mut self, text: Option<&str>) -> Result<(), String> {
        self.1.replace(text.map(String::from));
        Ok(())
    }

    fn has_abandoned_draft(&mut self) -> bool {
        self.1.borrow().is_some()
    }

    fn take_up_draft(&mut self) -> Option<String> {
        self.1.borrow().clone()
    }
}

pub(crate) struct Host {
    pub(crate) console: Console,
    pub(crate) now: Duration,
    pub(crate) outputs: Vec<Output>,
    pub(crate) steps: usize,
    inputs: Vec<Input>,
}

pub(crate) fn machine(listing: &str, keyboard: Keyboard) -> Machine {
    let mut machine = Machine::new(Dialect::Spectrum, keyboard);
    machine
        .load(text::read(listing.as_bytes(), Dialect::Spectrum, None).unwrap().listing())
        .unwrap();
    machine
}

pub(crate) fn deck() -> Deck<MemoryStorage> {
    Deck::new(Dialect::Spectrum, MemoryStorage::default())
}

impl Host {
    pub(crate) fn new(console: Console) -> Self {
        Self { console, now: Duration::ZERO, outputs: Vec::new(), steps: 0, inputs: Vec::new() }
    }

    /// A person at the REPL.
    pub(crate) fn person(listing: &str, speed: Speed, notebook: Notebook) -> Self {
        let machine = machine(listing, Keyboard::Live);
        Self::new(Console::for_person(machine, deck(), notebook, &Setup::at(speed)))
    }

    /// A person whose program has just been started.
    pub(crate) fn playing(listing: &str, speed: Speed) -> Self {
        Self::person(listing, speed, Notebook::default()).started()
    }

    pub(crate) fn script(listing: &str, speed: Speed) -> Self {
        Self::new(Console::for_script(
            machine(listing, Keyboard::Scripted),
            deck(),
            &Setup::at(speed),
        ))
    }

    pub(crate) fn started(mut self) -> Self {
        self.console.start(0);
        self
    }

    pub(crate) fn give(&mut self, input: Input) -> &mut Self {
        self.inputs.push(input);
        self
    }

    pub(crate) fn press(&mut self, key: Key) -> &mut Self {
        self.give(Input::Press(key, self.now))
    }

    pub(crate) fn type_in(&mut self, text: &str) -> &mut Self {
        text.chars().fold(self, |host, sign| host.press(Key::from_sign(sign)))
    }

    /// Lets time pass. Gives what the console wanted, if that was anything but more time.
    pub(crate) fn wait(&mut self, milliseconds: u64) -> Option<Next> {
        let end = self.now + Duration::from_millis(milliseconds);
        while self.now < end {
            let step = self.console.step(self.now, self.inputs.drain(..));
            self.outputs.extend(step.outputs);
            self.steps += 1;
            let Next::At(time) = step.next else { return Some(step.next) };
            self.now = time.max(self.now + STEP).min(end);
        }
        None
    }

    pub(crate) fn scene(&self) -> &Scene {
        let mut scenes = self.outputs.iter().filter_map(|output| match output {
            Output::Show(scene) => Some(scene),
            _ => None,
        });
        scenes.next_back().expect("nothing has been shown")
    }

    /// The rows on show that have text.
    pub(crate) fn rows(&self) -> Vec<String> {
        screen_text(&self.scene().picture).into_iter().filter(|row| !row.is_empty()).collect()
    }

    /// The transcript, with each message in brackets.
    pub(crate) fn text(&self) -> String {
        let texts = self.outputs.iter().map(|output| match output {
            Output::Text(text) => text.clone(),
            Output::Message(message) => format!("[{message}]"),
            _ => String::new(),
        });
        texts.collect()
    }
}
