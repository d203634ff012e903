//! The second process, which the adapter has the editor start in its terminal.

use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use portable_pty::{Child, CommandBuilder, PtySize, native_pty_system};

use super::*;

struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    keys: Box<dyn Write + Send>,
    screens: mpsc::Receiver<String>,
}

impl Terminal {
    fn running(command: CommandBuilder) -> Self {
        let size = PtySize { rows: 24, cols: 32, ..PtySize::default() };
        let pair = native_pty_system().openpty(size).unwrap();
        let mut output = pair.master.try_clone_reader().unwrap();
        let (sender, screens) = mpsc::channel();
        thread::spawn(move || {
            let (mut parser, mut bytes) = (vt100::Parser::new(24, 32, 0), [0; 4096]);
            while let Ok(length @ 1..) = output.read(&mut bytes) {
                parser.process(&bytes[..length]);
                _ = sender.send(parser.screen().contents());
            }
        });
        let child = pair.slave.spawn_command(command).unwrap();
        Self { child, keys: pair.master.take_writer().unwrap(), screens }
    }

    fn answer(&mut self, text: &str, keys: &str) {
        while !self.screens.recv_timeout(Duration::from_secs(60)).expect(text).contains(text) {}
        self.keys.write_all(keys.as_bytes()).unwrap();
    }
}

/// An editor that has launched a program, and the adapter's request for a terminal.
fn asked() -> (Editor, Value) {
    let listing = "10 INPUT \"Number?\";k\n20 PRINT \"Twice is \";2*k\n";
    let mut editor = Editor::described_as(listing, json!({"supportsRunInTerminalRequest": true}));
    let arguments = json!({"program": editor.sandbox.path("a.bas"), "args": ["--mute"]});
    editor.peer.send(json!({"seq": 1, "command": "launch", "arguments": arguments}));
    let request = editor.peer.receive(|it| it["command"] == "runInTerminal");
    (editor, request["arguments"].clone())
}

fn words(request: &Value) -> Vec<&str> {
    request["args"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect()
}

fn command(words: &[&str]) -> CommandBuilder {
    let mut command = CommandBuilder::from_argv(words.iter().map(Into::into).collect());
    command.env_clear();
    command.env("TERM", "xterm-256color");
    command
}

#[test]
fn keys_reach_the_program_though_the_editor_passes_on_only_the_arguments() {
    let (mut editor, request) = asked();
    let ticket = PathBuf::from(words(&request).last().unwrap());
    assert_eq!(fs::metadata(&ticket).unwrap().permissions().mode() & 0o777, 0o600);
    editor.break_at(json!([{"line": 2}]));
    editor.ask("configurationDone", json!({}));
    let mut terminal = Terminal::running(command(&words(&request)));
    assert_eq!(editor.peer.receive(|it| it["command"] == "launch")["success"], true);
    assert!(!ticket.exists());

    terminal.answer("Number?", "21\r");
    assert_eq!(editor.stop(), "breakpoint 2:4");
    assert_eq!(editor.value("k"), "21");
    editor.ask("continue", json!({}));
    terminal.answer("Twice is 42", "");
    editor.ask("terminate", json!({}));
    editor.event("terminated");
    assert!(terminal.child.wait().unwrap().success());
    editor.ask("disconnect", json!({}));
    assert_eq!(editor.peer.finish(), 0);
}

#[test]
fn the_environment_will_do_and_a_terminal_that_closes_ends_the_session() {
    let (mut editor, request) = asked();
    let mut command = command(words(&request).split_last().unwrap().1);
    for (name, value) in request["env"].as_object().unwrap() {
        command.env(name, value.as_str().unwrap());
    }
    editor.ask("configurationDone", json!({}));
    let mut terminal = Terminal::running(command);
    terminal.answer("Number?", "");
    terminal.child.kill().unwrap();
    editor.event("terminated");
    assert_eq!(editor.peer.finish(), 0);
}

#[test]
fn a_terminal_that_is_refused_fails_the_launch() {
    let (mut editor, _) = asked();
    editor.peer.send(json!({"type": "response", "success": false, "message": "no shell"}));
    let response = editor.peer.receive(|it| it["command"] == "launch");
    assert_eq!(response["message"], "The program could not be run in a terminal: no shell");
    assert_eq!(editor.peer.finish(), 0);
}
