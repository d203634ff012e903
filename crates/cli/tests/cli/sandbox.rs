//! Running the binary in a folder of its own.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;

pub(crate) struct Sandbox(TempDir);

/// What a run of the binary left.
#[derive(Debug)]
pub(crate) struct Done {
    pub(crate) status: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The names in one of its folders, in order.
    pub(crate) fn files(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The binary, with `arguments` split at spaces.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_zxbasic"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn call(&self, arguments: &str) -> Done {
        self.pipe("", arguments)
    }

    pub(crate) fn pipe(&self, input: impl AsRef<[u8]>, arguments: &str) -> Done {
        let mut child = self.command(arguments).spawn().unwrap();
        // It may well end without reading.
        let _ = child.stdin.take().unwrap().write_all(input.as_ref());
        let output = child.wait_with_output().unwrap();
        Done {
            status: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    pub(crate) fn run(&self, listing: &str, options: &str) -> Done {
        self.pipe(listing, &format!("run - {options}"))
    }

    /// The tape that `convert` makes of a listing, under this file name.
    pub(crate) fn tape(&self, name: &str, listing: &str) -> Vec<u8> {
        self.pipe(listing, &format!("convert - {name}")).exits(0);
        self.read(name)
    }
}

/// Runs a listing in a new sandbox.
pub(crate) fn run(listing: &str, options: &str) -> Done {
    Sandbox::new().run(listing, options)
}

impl Done {
    #[track_caller]
    pub(crate) fn exits(&self, status: i32) -> &Self {
        assert_eq!(self.status, status, "{self:#?}");
        self
    }

    #[track_caller]
    pub(crate) fn prints(&self, text: &str) -> &Self {
        assert_eq!(self.out, text, "{self:#?}");
        self
    }

    #[track_caller]
    pub(crate) fn shows(&self, part: &str) -> &Self {
        assert!(self.out.contains(part), "no {part:?} in {self:#?}");
        self
    }

    #[track_caller]
    pub(crate) fn tells(&self, part: &str) -> &Self {
        assert!(self.err.contains(part), "no {part:?} in {self:#?}");
        self
    }

    #[track_caller]
    pub(crate) fn tells_nothing(&self) -> &Self {
        assert_eq!(self.err, "", "{self:#?}");
        self
    }

    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap()
    }
}
