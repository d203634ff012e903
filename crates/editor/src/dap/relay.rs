//! Having the editor start the second process, and carrying messages to and from it.
//!
//! They meet on a port of the loopback address. Any local user could connect to that, so the second
//! process must first give a secret, which reaches it through its environment and a private file.
//! Its arguments would not do, since anyone can read those.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::Path;
use std::sync::mpsc::{Receiver, Sender};
use std::thread;
use std::time::Duration;

use rand::{TryRngCore, rngs::OsRng};
use serde_json::{Value, json};

use super::Arrival;
use super::session::Session;
use crate::framing::{self, Incoming};

/// The variable that gives the second process the port and the secret.
pub const TICKET: &str = "ZXBASIC_DAP_TICKET";
/// A terminal's shell can be slow to start.
const PATIENCE: Duration = Duration::from_secs(60);
const TIME_TO_GIVE_SECRET: Duration = Duration::from_secs(2);

pub(super) enum News {
    Joined(TcpStream),
    Message(Value),
    Gone,
}

pub(super) fn run(
    mut session: Session,
    launch: Incoming,
    command: Vec<String>,
    (sender, arrivals): (Sender<Arrival>, Receiver<Arrival>),
) {
    let launch = launch.unwrap_or_default();
    let invited = invite(&mut session, command, sender).map_err(|error| error.to_string());
    match invited.and_then(|_ticket_file| wait_for_terminal(&mut session, &arrivals)) {
        Ok(mut stream) => {
            let mut early = std::mem::take(&mut session.early);
            early.retain(Value::is_object);
            early.iter_mut().for_each(|request| request["isAnswered"] = true.into());
            // If it has gone already, that is the next arrival.
            _ = early.iter().chain([&launch]).try_for_each(|it| framing::write(&mut stream, it));
            carry(&mut session, Some(stream), &arrivals);
        }
        Err(why) => {
            session.wire.respond(
                &launch,
                Err(format!("The program could not be run in a terminal: {why}")),
            );
            carry(&mut session, None, &arrivals);
        }
    }
}

/// Gives the ticket's file, which is wanted until the second process has joined.
fn invite(
    session: &mut Session,
    mut command: Vec<String>,
    sender: Sender<Arrival>,
) -> io::Result<Option<Box<dyn AsRef<Path>>>> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let mut secret = [0; 16];
    OsRng.try_fill_bytes(&mut secret).map_err(io::Error::other)?;
    let secret = format!("{:032x}", u128::from_le_bytes(secret));
    let ticket = format!("{}-{secret}", listener.local_addr()?.port());
    let file = session.host.ticket_file(&ticket);
    command.extend(file.as_deref().map(|file| file.as_ref().to_string_lossy().into_owned()));
    let folder = std::env::current_dir()?;
    let arguments = json!({"kind": "integrated", "title": "zxbasic", "cwd": folder.to_string_lossy(), "args": command, "env": {TICKET: ticket}});
    session
        .wire
        .send(json!({"type": "request", "command": "runInTerminal", "arguments": arguments}));
    thread::spawn(move || {
        let stream =
            listener.incoming().flatten().find(|it| gives(it, &secret).unwrap_or(false))?;
        let joined = News::Joined(stream.try_clone().ok()?);
        let messages =
            framing::messages(stream).flatten().filter(Value::is_object).map(News::Message);
        let mut news = [joined].into_iter().chain(messages).chain([News::Gone]);
        news.try_for_each(|news| sender.send(Arrival::Terminal(news))).ok()
    });
    Ok(file)
}

fn gives(mut stream: &TcpStream, secret: &str) -> io::Result<bool> {
    let mut given = vec![0; secret.len()];
    stream.set_read_timeout(Some(TIME_TO_GIVE_SECRET))?;
    stream.read_exact(&mut given)?;
    stream.set_read_timeout(None)?;
    stream.set_nodelay(true)?;
    Ok(given == secret.as_bytes())
}

/// The second process's side of that.
pub(super) fn connect(ticket: &str) -> io::Result<TcpStream> {
    let parts =
        ticket.split_once('-').and_then(|(port, secret)| Some((port.parse().ok()?, secret)));
    let (port, secret) = parts.ok_or(io::ErrorKind::InvalidInput)?;
    let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
    stream.set_nodelay(true)?;
    stream.write_all(secret.as_bytes()).map(|()| stream)
}

/// Meanwhile, the editor is answered from here.
fn wait_for_terminal(
    session: &mut Session,
    arrivals: &Receiver<Arrival>,
) -> Result<TcpStream, String> {
    while !session.is_over() {
        match arrivals.recv_timeout(PATIENCE).or(Err("it did not start"))? {
            Arrival::Terminal(News::Joined(stream)) => return Ok(stream),
            Arrival::FromEditor(Ok(reply))
                if reply["type"] == "response" && reply["success"] == false =>
            {
                return Err(reply["message"].as_str().unwrap_or("the editor refused").to_owned());
            }
            Arrival::FromEditor(message) => session.take(Duration::ZERO, message),
            _ => session.wire.is_broken = true,
        }
    }
    Err("the editor has gone".to_owned())
}

/// With no second process, the editor is answered from here until it disconnects.
fn carry(session: &mut Session, mut terminal: Option<TcpStream>, arrivals: &Receiver<Arrival>) {
    let mut has_terminated = false;
    while !session.is_over() {
        match (arrivals.recv(), &mut terminal) {
            // The second process may be gone before it answers this one.
            (Ok(Arrival::FromEditor(Ok(message))), Some(stream))
                if message["command"] != "disconnect" =>
            {
                _ = framing::write(stream, &message);
            }
            (Ok(Arrival::FromEditor(message)), _) => session.take(Duration::ZERO, message),
            (Ok(Arrival::Terminal(News::Message(message))), _) => {
                has_terminated |= message["event"] == "terminated";
                session.wire.send(message);
            }
            (Ok(Arrival::Terminal(_)), _) => {
                if terminal.take().is_some() && !has_terminated {
                    session.wire.event("terminated", json!({}));
                }
            }
            (Ok(Arrival::EditorHasGone) | Err(_), _) => return,
        }
    }
}
