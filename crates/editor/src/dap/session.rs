//! One editor's requests from first to last, and the news that it is sent.

use std::io::Write;
use std::time::Duration;

use serde_json::{Value, json};
use zxbasic_console::debug::{self, Alarms, Cause, Motion};
use zxbasic_console::{Input, Next, Output, Step, parts};
use zxbasic_interpreter::Ending;

use super::breakpoints::{self, Counting};
use super::run::{Answer, Run};
use super::sheet::Sheet;
use super::variables::Tree;
use super::wire::Wire;
use super::{Host, Launch};
use crate::framing::Incoming;

const THREAD: u64 = 1;

pub(super) struct Session {
    pub(super) wire: Wire,
    pub(super) host: Box<dyn Host>,
    pub(super) is_in_terminal: bool,
    /// What the editor said of itself.
    client: Value,
    /// The requests that came before there was a run, which is then given them.
    pub(super) early: Vec<Value>,
    is_configured: bool,
    has_disconnected: bool,
    run: Option<Run>,
}

fn capabilities() -> Value {
    json!({
        "supportsConfigurationDoneRequest": true,
        "supportsConditionalBreakpoints": true,
        "supportsDataBreakpoints": true,
        "supportsStepBack": true,
        "supportsEvaluateForHovers": true,
        "supportsExceptionInfoRequest": true,
        "supportsSetVariable": true,
        "supportsSetExpression": true,
    })
}

impl Session {
    pub(super) fn new(output: Box<dyn Write>, host: Box<dyn Host>) -> Self {
        Self {
            wire: Wire::new(output),
            host,
            is_in_terminal: false,
            client: Value::Null,
            early: Vec::new(),
            is_configured: false,
            has_disconnected: false,
            run: None,
        }
    }

    pub(super) fn is_over(&self) -> bool {
        self.has_disconnected || self.wire.is_broken
    }

    pub(super) fn is_ready(&self) -> bool {
        self.is_configured && self.run.is_some()
    }

    /// The command to run in a terminal, if `message` launches a program that is to have one.
    pub(super) fn wants_terminal(&self, message: &Incoming) -> Option<Vec<String>> {
        let launch =
            message.as_ref().ok().filter(|it| it["command"] == "launch" && self.run.is_none())?;
        // A file that cannot be opened is refused here, with no terminal left behind.
        let launch = Launch::of(&launch["arguments"], true).ok().filter(|it| it.keys.is_none())?;
        self.host.open(&launch.program, &launch.options).ok()?;
        self.host
            .command_for_terminal()
            .filter(|_| self.client["supportsRunInTerminalRequest"] == true)
    }

    fn say(&mut self, category: &str, text: &str) {
        self.wire.event("output", json!({"category": category, "output": text}));
    }

    pub(super) fn next_key(&mut self) -> Input {
        self.run
            .as_mut()
            .and_then(|run| run.keys.pop_front())
            .map_or(Input::EndOfKeys, Input::ScriptKey)
    }

    pub(super) fn take(&mut self, now: Duration, message: Incoming) {
        let request = match message {
            Ok(message) if message["type"] == "response" => return,
            Ok(request) => request,
            Err(cause) => return self.wire.respond(&Value::Null, Err(cause)),
        };
        let command = request["command"].as_str().unwrap_or_default();
        let was_at_rest = self.run.as_ref().is_some_and(|run| !run.is_moving);
        let answer = self.answer(now, command, &request["arguments"]);
        let is_launch = command == "launch" && answer.is_ok();
        // The second process is given again what the first has answered.
        if request["isAnswered"] != true {
            self.wire.respond(&request, answer);
            if command == "initialize" {
                self.wire.event("initialized", json!({}));
            }
        }
        if is_launch {
            // Without this, Helix has no thread to go on with from the first stop.
            self.wire.event("thread", json!({"reason": "started", "threadId": THREAD}));
        } else if command == "terminate" {
            self.give_up();
        } else if was_at_rest && self.run.as_ref().is_some_and(|run| run.is_moving) {
            // No editor knows that a typed line is a move, and Helix follows a step only after this.
            self.wire.event("continued", json!({"threadId": THREAD}));
        }
        if self.run.is_none() && command != "launch" {
            self.early.push(request);
        }
    }

    fn answer(&mut self, now: Duration, command: &str, arguments: &Value) -> Answer {
        let counting = Counting::of(&self.client);
        match (command, &mut self.run) {
            ("initialize", _) => {
                self.client = arguments.clone();
                return Ok(capabilities());
            }
            ("threads", _) => return Ok(json!({"threads": [{"id": THREAD, "name": "BASIC"}]})),
            ("setExceptionBreakpoints" | "terminate", _) => {}
            ("configurationDone", _) => self.is_configured = true,
            ("disconnect", _) => self.has_disconnected = true,
            ("launch", None) => self.launch(now, arguments)?,
            // These are checked now, and set at the launch.
            ("setBreakpoints", None) => {
                let path = arguments["source"]["path"].as_str().unwrap_or_default().as_ref();
                let sheet =
                    self.host.open(path, &[]).and_then(|document| Sheet::new(path, document));
                let sheet = sheet.as_ref().map_err(String::clone);
                return Ok(breakpoints::set(&mut Alarms::default(), sheet, counting, arguments));
            }
            ("setDataBreakpoints", None) => {
                return Ok(breakpoints::watch(
                    &mut Alarms::default(),
                    Default::default(),
                    arguments,
                ));
            }
            (_, Some(run)) => return run.answer(now, command, arguments, counting),
            (_, None) => return Err(format!("`{command}` needs a program to have been launched")),
        }
        Ok(json!({}))
    }

    fn launch(&mut self, now: Duration, arguments: &Value) -> Result<(), String> {
        let launch = Launch::of(arguments, self.is_in_terminal)?;
        let sheet = Sheet::new(&launch.program, self.host.open(&launch.program, &launch.options)?)?;
        let mut console = self.host.start(&launch)?;
        let keys =
            parts::keys::for_machine(launch.keys.as_deref().unwrap_or_default(), console.machine());
        let keys = keys.map_err(|error| error.to_string())?.into();
        console.withhold_news();
        console.debugging().0.keep_history();
        if launch.stops_on_entry {
            console.go(now, Motion::Into(1))?;
        }
        self.run = Some(Run {
            console,
            sheet,
            keys,
            tree: Tree::default(),
            is_debugged: arguments["noDebug"] != true,
            is_moving: true,
            was_busy: true,
            is_leaving: false,
            is_pausing: false,
            has_shown_fault: false,
            has_terminated: false,
            is_entering: launch.stops_on_entry,
        });
        for request in std::mem::take(&mut self.early) {
            if let Some(command @ ("setBreakpoints" | "setDataBreakpoints")) =
                request["command"].as_str()
            {
                _ = self.answer(now, command, &request["arguments"]);
            }
        }
        Ok(())
    }

    /// Steps the console, once the editor is ready, and tells the editor if it has stopped or started.
    pub(super) fn step(&mut self, now: Duration, inputs: Vec<Input>) -> Option<Step> {
        let run = self.run.as_mut().filter(|_| self.is_configured)?;
        let mut step = run.console.step(now, inputs);
        let is_busy = run.console.is_busy();
        let has_come_to_rest = std::mem::replace(&mut run.was_busy, is_busy) && !is_busy;
        if is_busy && !std::mem::replace(&mut run.is_moving, true) {
            self.wire.event("continued", json!({"threadId": THREAD}));
        }
        // What the program has printed comes before the news that it has stopped.
        if !self.is_in_terminal {
            for output in std::mem::take(&mut step.outputs) {
                match output {
                    Output::Text(text) => self.say("stdout", &text),
                    Output::Message(text) => self.say("stderr", &(text + "\n")),
                    _ => {}
                }
            }
        }
        match &step.next {
            Next::Failed(error) => {
                self.say("stderr", &format!("{error}\n"));
                self.terminate(2);
            }
            Next::Done(_) if self.is_in_terminal => self.terminate(0),
            _ if has_come_to_rest => self.come_to_rest(),
            _ => {}
        }
        Some(step)
    }

    /// A fault stops the run with its state intact. After any other ending, a terminal keeps the
    /// last screen until its user leaves.
    fn come_to_rest(&mut self) {
        let Some(run) = &mut self.run else { return };
        let (debugger, machine) = (run.console.debugger(), run.console.machine());
        let is_leaving = std::mem::take(&mut run.is_leaving);
        let cause = debugger.cause().filter(|it| !is_leaving && !matches!(it, Cause::End(_)));
        if let Some(Cause::Surveyed(profile)) = cause {
            self.wire.event("output", json!({"output": profile.summary(machine) + "\n"}));
        }
        let (reason, text) = match (cause, debugger.ending().filter(|_| machine.has_ended())) {
            (Some(cause), _) => {
                let reason = if run.is_entering { "entry" } else { reason_for(cause) };
                (reason, debug::cause(machine.dialect(), cause))
            }
            (None, _) if std::mem::take(&mut run.is_pausing) => ("pause", None),
            (None, Some(Ending::Report(report))) if run.is_at_fault(report) => {
                ("exception", Some(report.to_string()))
            }
            (None, ending) => {
                let (status, lines) =
                    ending.map(|it| self.host.verdict(machine, it)).unwrap_or_default();
                lines.iter().for_each(|line| self.say("stderr", &format!("{line}\n")));
                if !self.is_in_terminal || status == 1 {
                    self.terminate(status);
                }
                return;
            }
        };
        (run.is_moving, run.is_entering, run.is_pausing, run.tree) =
            (false, false, false, Tree::default());
        run.has_shown_fault = reason == "exception";
        let stopped = json!({"reason": reason, "threadId": THREAD, "allThreadsStopped": true, "text": text, "description": text});
        self.wire.event("stopped", stopped);
    }

    /// The second process leaves its terminal. The first stays for the editor's `disconnect`.
    fn give_up(&mut self) {
        self.terminate(0);
        match self.is_in_terminal {
            true => self.has_disconnected = true,
            false => self.run = None,
        }
    }

    fn terminate(&mut self, status: u8) {
        if self.run.as_mut().is_some_and(|run| std::mem::replace(&mut run.has_terminated, true)) {
            return;
        }
        self.wire.event("exited", json!({"exitCode": status}));
        self.wire.event("terminated", json!({}));
    }
}

fn reason_for(cause: &Cause) -> &'static str {
    match cause {
        Cause::Asked => "pause",
        Cause::Breakpoint | Cause::Doubt(_) => "breakpoint",
        Cause::Changed(..) | Cause::WillChange(_) => "data breakpoint",
        Cause::Beginning => "entry",
        _ => "step",
    }
}
