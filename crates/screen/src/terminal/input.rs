//! Keys, resizes and signals in one channel, so that waiting for any of them costs nothing.

#[cfg(unix)]
mod sequences;
#[cfg_attr(unix, path = "input/unix.rs")]
#[cfg_attr(not(unix), path = "input/windows.rs")]
mod system;

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyEventState, KeyModifiers};
use zxbasic_console::{Input, Key};

use crate::error::{Cause, Error};
#[cfg(unix)]
pub(super) use system::read_within;

/// What a terminal that has gone away counts as.
const HANG_UP: i32 = 1;
/// What Ctrl-C and Ctrl-\ send when the terminal is not raw.
const INTERRUPTIONS: [i32; 2] = [2, 3];
/// How soon the reader notices that it is no longer wanted.
const READER_PATIENCE: Duration = Duration::from_millis(500);

pub(super) enum Arrival {
    /// What is the console's business.
    Input(Input),
    Screenshot,
    /// The window has changed its size, or the user has asked.
    Redraw,
    Signal(i32),
}

/// A write can find the terminal gone before the signal that says so arrives.
pub(super) fn write_failure(error: io::Error) -> Error {
    if io::stdout().is_terminal() { Error::terminal(error) } else { Cause::Signal(HANG_UP).into() }
}

pub(super) struct Arrivals {
    sender: Sender<Arrival>,
    receiver: Receiver<Arrival>,
    /// The reader runs while this lives.
    wanted: Arc<()>,
    reader: Option<thread::JoinHandle<()>>,
    #[cfg(unix)]
    signals: signal_hook::iterator::Handle,
}

impl Arrivals {
    /// Starts catching signals, which must come before the terminal is changed.
    pub(super) fn new() -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel();
        Ok(Self {
            #[cfg(unix)]
            signals: forward_signals(sender.clone())?,
            sender,
            receiver,
            wanted: Arc::new(()),
            reader: None,
        })
    }

    /// Starts reading the terminal. A press is timed from `opened`.
    pub(super) fn listen(&mut self, opened: Instant) -> io::Result<()> {
        let (sender, wanted) = (self.sender.clone(), Arc::downgrade(&self.wanted));
        self.reader = Some(thread::Builder::new().spawn(move || {
            if forward_events(&sender, &wanted, opened).is_err() {
                let _ = sender.send(Arrival::Signal(HANG_UP));
            }
        })?);
        Ok(())
    }

    /// Returns when the keys are free for another program to read.
    pub(super) fn stop_listening(&mut self) {
        self.wanted = Arc::new(());
        _ = self.reader.take().map(thread::JoinHandle::join);
    }

    /// Drops the signals that were typed at another program.
    pub(super) fn forget_interruptions(&self) {
        for arrival in Vec::from_iter(self.receiver.try_iter()) {
            if !matches!(arrival, Arrival::Signal(number) if INTERRUPTIONS.contains(&number)) {
                _ = self.sender.send(arrival);
            }
        }
    }

    /// The next arrival, unless `deadline` comes first.
    pub(super) fn next(&self, deadline: Instant) -> Option<Arrival> {
        match self.receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(arrival) => Some(arrival),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Arrival::Signal(HANG_UP)),
        }
    }
}

#[cfg(unix)]
impl Drop for Arrivals {
    fn drop(&mut self) {
        self.signals.close();
    }
}

#[cfg(unix)]
fn forward_signals(sender: Sender<Arrival>) -> io::Result<signal_hook::iterator::Handle> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH};

    let mut signals =
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH])?;
    let handle = signals.handle();
    thread::Builder::new().spawn(move || {
        let arrival = |it| if it == SIGWINCH { Arrival::Redraw } else { Arrival::Signal(it) };
        signals.forever().try_for_each(|signal| sender.send(arrival(signal)))
    })?;
    Ok(handle)
}

fn forward_events(sender: &Sender<Arrival>, wanted: &Weak<()>, opened: Instant) -> io::Result<()> {
    let mut reader = system::Reader::default();
    while wanted.strong_count() > 0 {
        let events = reader.read(READER_PATIENCE)?.into_iter();
        for arrival in events.filter_map(|event| arrival_of(event, opened.elapsed())) {
            sender.send(arrival).map_err(|_| io::ErrorKind::BrokenPipe)?;
        }
    }
    Ok(())
}

fn arrival_of(event: Event, now: Duration) -> Option<Arrival> {
    Some(Arrival::Input(match event {
        Event::Key(event) if event.kind == KeyEventKind::Release => Input::Release(key_of(event)?),
        Event::Key(KeyEvent { code: KeyCode::F(2), .. }) => return Some(Arrival::Screenshot),
        Event::Key(event) => match key_of(event)? {
            Key::Control('l') => return Some(Arrival::Redraw),
            key => Input::Press(key, now),
        },
        Event::Paste(text) => Input::Paste(text.replace("\r\n", "\n").replace('\r', "\n")),
        Event::FocusLost => Input::FocusLost,
        Event::Resize(..) => return Some(Arrival::Redraw),
        Event::FocusGained | Event::Mouse(_) => return None,
    }))
}

fn key_of(event: KeyEvent) -> Option<Key> {
    let control = event.modifiers.contains(KeyModifiers::CONTROL);
    let alt = event.modifiers.contains(KeyModifiers::ALT);
    Some(match event.code {
        // Where every key is an escape code, Caps Lock is left for the reader to apply.
        KeyCode::Char(sign)
            if !control && !alt && event.state.contains(KeyEventState::CAPS_LOCK) =>
        {
            Key::Sign(sign.to_ascii_uppercase())
        }
        // Windows reports AltGr as both.
        KeyCode::Char(sign) if control == alt => Key::Sign(sign),
        KeyCode::Char('j' | 'm') if control => Key::Enter,
        KeyCode::Char('h') if control => Key::Backspace,
        KeyCode::Char(sign) if control => Key::Control(sign.to_ascii_lowercase()),
        KeyCode::Char('b') => Key::WordLeft,
        KeyCode::Char('f') => Key::WordRight,
        KeyCode::Left if control || alt => Key::WordLeft,
        KeyCode::Right if control || alt => Key::WordRight,
        KeyCode::Backspace if control || alt => Key::Control('w'),
        KeyCode::Enter => Key::Enter,
        KeyCode::Tab => Key::Tab,
        KeyCode::Esc => Key::Escape,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::F(number @ 4..=9) => Key::Function(number),
        _ => return None,
    })
}
