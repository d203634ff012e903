//! An editor's end of a server's standard input and output.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout};

use serde_json::Value;

use crate::sandbox::Sandbox;

pub(crate) struct Peer {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Peer {
    pub(crate) fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        let mut child = sandbox.command(arguments).spawn().unwrap();
        Self { output: BufReader::new(child.stdout.take().unwrap()), child }
    }

    pub(crate) fn send_bytes(&mut self, bytes: &[u8]) {
        self.child.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub(crate) fn send(&mut self, message: impl ToString) {
        let body = message.to_string();
        self.send_bytes(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    /// The next message that is wanted. Any before it are dropped.
    pub(crate) fn receive(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let mut head = String::new();
            (0..2).for_each(|_| _ = self.output.read_line(&mut head).unwrap());
            let length = head.trim().strip_prefix("Content-Length: ").expect("the server has gone");
            let mut body = vec![0; length.parse().unwrap()];
            self.output.read_exact(&mut body).unwrap();
            let message = serde_json::from_slice(&body).unwrap();
            if is_wanted(&message) {
                return message;
            }
        }
    }

    /// Closes its input, and gives its exit status.
    pub(crate) fn finish(mut self) -> i32 {
        drop(self.child.stdin.take());
        std::io::copy(&mut self.output, &mut std::io::sink()).unwrap();
        self.child.wait().unwrap().code().unwrap()
    }
}
