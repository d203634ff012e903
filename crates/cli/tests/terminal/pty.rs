//! A terminal with `zxbasic` running in it. Tests wait for what it shows, never for a fixed time.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

/// Replaces the text with one typed line.
const EDITOR: &str = r#"/bin/sh -c 'echo editing; read line; echo "$line" > "$0"'"#;
/// Reached only by a test that is failing.
const PATIENCE: Duration = Duration::from_secs(60);
const ATTRIBUTES_QUERY: &[u8] = b"\x1b[c";

/// What terminals answer when asked what they can do.
pub(crate) const PLAIN: &str = "\x1b[?62;22c";
pub(crate) const KITTY: &str = "\x1b_Gi=31;OK\x1b\\\x1b[?15u\x1b[6;18;9t\x1b[?62;c";
pub(crate) const SIXEL: &str = "\x1b[6;13;6t\x1b[?63;1;2;4;6c";

pub(crate) struct Output {
    parser: vt100::Parser,
    bytes: Vec<u8>,
    closed: bool,
}

impl Output {
    pub(crate) fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub(crate) fn rows(&self) -> Vec<String> {
        self.screen().rows(0, u16::MAX).collect()
    }

    pub(crate) fn has_sent(&self, text: &str) -> bool {
        self.bytes.windows(text.len()).any(|window| window == text.as_bytes())
    }
}

/// How to start. The window is 32×24 unless told, so that its rows are the machine's.
pub(crate) struct Setup {
    pub(crate) size: (u16, u16),
    pub(crate) answers: &'static str,
    /// An environment variable to set.
    pub(crate) variable: Option<&'static str>,
    /// The working folder, which also holds the history.
    pub(crate) folder: Arc<TempDir>,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            size: (32, 24),
            answers: PLAIN,
            variable: None,
            folder: tempfile::tempdir().unwrap().into(),
        }
    }
}

impl Setup {
    pub(crate) fn sized(columns: u16, rows: u16) -> Self {
        Self { size: (columns, rows), ..Self::default() }
    }

    /// Runs a listing.
    pub(crate) fn run(self, listing: &str, options: &[&str]) -> Pty {
        std::fs::write(self.folder.path().join("test.bas"), listing).unwrap();
        self.start(&[&["run", "test.bas"], options].concat())
    }

    /// Starts a machine, with no sound.
    pub(crate) fn start(self, arguments: &[&str]) -> Pty {
        self.call(&[arguments, &["--mute"]].concat())
    }

    pub(crate) fn call(self, arguments: &[&str]) -> Pty {
        let pair = native_pty_system().openpty(size(self.size)).unwrap();
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_zxbasic"));
        command.args(arguments);
        command.cwd(self.folder.path());
        command.env_clear();
        command.env("TERM", "xterm-256color");
        command.env("EDITOR", EDITOR);
        command.env("XDG_STATE_HOME", self.folder.path());
        self.variable.into_iter().for_each(|name| command.env(name, "0"));
        let modes_before = format!("{:?}", pair.master.get_termios());
        let child = pair.slave.spawn_command(command).unwrap();

        let parser = vt100::Parser::new(self.size.1, self.size.0, 0);
        let output = Arc::new((
            Mutex::new(Output { parser, bytes: Vec::new(), closed: false }),
            Condvar::new(),
        ));
        let keys = Arc::new(Mutex::new(pair.master.take_writer().unwrap()));
        let reader = pair.master.try_clone_reader().unwrap();
        let shared = (Arc::clone(&output), Arc::clone(&keys));
        std::thread::spawn(move || emulate(reader, &shared.0, &shared.1, self.answers));
        Pty { child, master: pair.master, keys, output, modes_before, folder: self.folder }
    }
}

fn emulate(
    mut reader: impl Read,
    (output, changed): &(Mutex<Output>, Condvar),
    keys: &Mutex<impl Write>,
    answers: &str,
) {
    let (mut buffer, mut answered) = (vec![0; 1 << 16], false);
    while let Ok(length @ 1..) = reader.read(&mut buffer) {
        let mut output = output.lock().unwrap();
        output.parser.process(&buffer[..length]);
        output.bytes.extend(&buffer[..length]);
        if !answered && output.bytes.windows(3).any(|window| window == ATTRIBUTES_QUERY) {
            answered = keys.lock().unwrap().write_all(answers.as_bytes()).is_ok();
        }
        changed.notify_all();
    }
    output.lock().unwrap().closed = true;
    changed.notify_all();
}

fn size((cols, rows): (u16, u16)) -> PtySize {
    PtySize { rows, cols, pixel_width: 0, pixel_height: 0 }
}

pub(crate) struct Pty {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keys: Arc<Mutex<Box<dyn Write + Send>>>,
    output: Arc<(Mutex<Output>, Condvar)>,
    modes_before: String,
    pub(crate) folder: Arc<TempDir>,
}

impl Pty {
    pub(crate) fn send(&self, keys: &str) -> &Self {
        self.keys.lock().unwrap().write_all(keys.as_bytes()).unwrap();
        self
    }

    pub(crate) fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Waits until `look` finds something.
    #[track_caller]
    pub(crate) fn until<T>(&self, what: &str, mut look: impl FnMut(&Output) -> Option<T>) -> T {
        let mut found = None;
        let (output, changed) = &*self.output;
        let is_waiting = |output: &mut Output| {
            // Half a frame is not something that a person would see.
            if output.closed || output.bytes.ends_with(b"\x1b[?2026l") {
                found = look(output);
            }
            found.is_none() && !output.closed
        };
        let rows = changed
            .wait_timeout_while(output.lock().unwrap(), PATIENCE, is_waiting)
            .unwrap()
            .0
            .rows();
        found.unwrap_or_else(|| panic!("never saw {what}; the screen is:\n{}", rows.join("\n")))
    }

    /// Waits until a row has `text` in it.
    #[track_caller]
    pub(crate) fn expect(&self, text: &str) -> &Self {
        self.until(text, |output| {
            output.rows().iter().any(|row| row.contains(text)).then_some(self)
        })
    }

    /// Waits for text that is no part of a frame.
    #[track_caller]
    pub(crate) fn expect_message(&self, text: &str) -> &Self {
        let (output, changed) = &*self.output;
        let is_waiting = |output: &mut Output| !output.has_sent(text) && !output.closed;
        let waited = changed.wait_timeout_while(output.lock().unwrap(), PATIENCE, is_waiting);
        assert!(waited.unwrap().0.has_sent(text), "never saw {text}");
        self
    }

    pub(crate) fn resize(&self, columns: u16, rows: u16) -> &Self {
        self.output.0.lock().unwrap().parser.screen_mut().set_size(rows, columns);
        self.master.resize(size((columns, rows))).unwrap();
        self
    }

    pub(crate) fn signal(&self, signal: Signal) {
        let id = self.child.process_id().and_then(|id| Pid::from_raw(id as i32));
        kill_process(id.unwrap(), signal).unwrap();
    }

    /// Waits for the end, checks that the terminal is as it was found, and gives the exit status.
    #[track_caller]
    pub(crate) fn finish(&mut self) -> u32 {
        let screen = self.until("the end", |output| output.closed.then(|| output.screen().clone()));
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.bgcolor(), vt100::Color::Default);
        assert_eq!(format!("{:?}", self.master.get_termios()), self.modes_before);
        self.child.wait().unwrap().exit_code()
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            self.signal(Signal::KILL);
            let _ = self.child.wait();
        }
    }
}
