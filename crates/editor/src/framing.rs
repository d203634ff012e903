//! JSON messages on a stream, each after a `Content-Length` header, as both protocols have them.
//!
//! A message that cannot be read costs only itself.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use serde_json::Value;

/// Room for the biggest file that is read, with every character escaped twice over.
const LONGEST_MESSAGE: u64 = 64 << 20;
const LONGEST_HEADER: u64 = 1024;

/// A message, or why it could not be read.
pub(crate) type Incoming = Result<Value, String>;

/// Reads on a thread of its own, so that a server can see whether more is waiting. The channel
/// closes when the input does.
pub(crate) fn listen(input: impl Read + Send + 'static) -> Receiver<Incoming> {
    let (sender, receiver) = mpsc::sync_channel(16);
    thread::spawn(move || messages(input).try_for_each(|message| sender.send(message)));
    receiver
}

/// Each message, until the input ends or fails.
pub(crate) fn messages(input: impl Read) -> impl Iterator<Item = Incoming> {
    let mut input = BufReader::new(input);
    std::iter::from_fn(move || read(&mut input).ok()?)
}

fn read(input: &mut impl BufRead) -> io::Result<Option<Incoming>> {
    let Some(length) = read_headers(input)? else { return Ok(None) };
    let mut body = input.take(length);
    if length > LONGEST_MESSAGE {
        io::copy(&mut body, &mut io::sink())?;
        return Ok(Some(Err(format!("a message may be at most {} MB", LONGEST_MESSAGE >> 20))));
    }
    let mut bytes = Vec::new();
    body.read_to_end(&mut bytes)?;
    Ok(Some(serde_json::from_slice(&bytes).map_err(|error| format!("this is not JSON: {error}"))))
}

/// Passes over anything until a length and then a blank line. What is left of a message that was
/// longer than it said has no line end, so the header may come in the middle of a line.
fn read_headers(input: &mut impl BufRead) -> io::Result<Option<u64>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.take(LONGEST_HEADER).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        match line.rsplit_once("content-length:") {
            Some((_, number)) => length = number.trim().parse().ok(),
            None if line.trim().is_empty() && length.is_some() => return Ok(length),
            None => {}
        }
    }
}

pub(crate) fn write(output: &mut impl Write, message: &Value) -> io::Result<()> {
    let body = message.to_string();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}
