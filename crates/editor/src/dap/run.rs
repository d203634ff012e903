//! The requests that are about a program which has been launched.

use std::collections::VecDeque;
use std::time::Duration;

use serde_json::{Value, json};
use zxbasic_console::Console;
use zxbasic_console::debug::{self, Motion, Probe};
use zxbasic_interpreter::{Ending, Report};

use super::breakpoints::{self, Counting};
use super::sheet::Sheet;
use super::variables::{self, ALL_VARIABLES, Tree};
use crate::places;

/// A program that never returns has thousands.
const MOST_FRAMES: usize = 200;
const OVER: &str = "The run is over";

/// A response's body, or why the request failed.
pub(super) type Answer = Result<Value, String>;

pub(super) struct Run {
    pub(super) console: Console,
    pub(super) sheet: Sheet,
    pub(super) keys: VecDeque<u8>,
    pub(super) tree: Tree,
    pub(super) is_debugged: bool,
    /// Whether the editor takes it to be running.
    pub(super) is_moving: bool,
    /// Whether it was running at the last step.
    pub(super) was_busy: bool,
    /// Whether it is only going as far as its first statement.
    pub(super) is_entering: bool,
    /// Whether it was told to go on from its end.
    pub(super) is_leaving: bool,
    pub(super) is_pausing: bool,
    pub(super) has_shown_fault: bool,
    /// Whether the editor has been told that it is over.
    pub(super) has_terminated: bool,
}

impl Run {
    /// Whether the editor has yet to be stopped at a report that is a fault.
    pub(super) fn is_at_fault(&self, report: &Report) -> bool {
        self.is_debugged && !self.has_shown_fault && !matches!(report.code(), '0' | '9')
    }

    pub(super) fn answer(
        &mut self,
        now: Duration,
        command: &str,
        arguments: &Value,
        counting: Counting,
    ) -> Answer {
        let text = |name: &str| arguments[name].as_str().ok_or(format!("`{name}` is missing"));
        let (debugger, machine) = self.console.debugging();
        match command {
            "setBreakpoints" => {
                let is_own = self.is_debugged && self.sheet.is_described_by(&arguments["source"]);
                let sheet = is_own
                    .then_some(&self.sheet)
                    .ok_or("This is not the program that is being debugged".to_owned());
                Ok(breakpoints::set(&mut debugger.alarms, sheet, counting, arguments))
            }
            "setDataBreakpoints" if !self.is_debugged => {
                Err("The program is not being debugged".to_owned())
            }
            "setDataBreakpoints" => {
                Ok(breakpoints::watch(&mut debugger.alarms, machine.dialect(), arguments))
            }
            "dataBreakpointInfo" => {
                Ok(match Probe::for_watching(machine.dialect(), text("name")?) {
                    Ok(probe) => {
                        json!({"dataId": text("name")?, "description": probe.to_string(), "accessTypes": ["write"], "canPersist": true})
                    }
                    Err(why) => json!({"dataId": null, "description": why}),
                })
            }
            "continue" => self.go(now, Motion::Continue),
            "next" => self.go(now, Motion::Over),
            "stepIn" => self.go(now, Motion::Into(1)),
            "stepOut" if machine.depth() == 0 => self.go(now, Motion::Continue),
            "stepOut" => self.go(now, Motion::Out),
            "stepBack" => self.go(now, Motion::Back(1)),
            "reverseContinue" => self.go(now, Motion::Rewind),
            "pause" if self.has_terminated => Err(OVER.to_owned()),
            "pause" => {
                if self.was_busy {
                    debugger.pause(machine);
                }
                // On a terminal, the last screen of a run that is over can be paused at too.
                (self.is_pausing, self.was_busy) = (self.is_moving, self.is_moving);
                Ok(json!({}))
            }
            "stackTrace" => Ok(self.frames(arguments, counting)),
            "source" => Ok(json!({"content": self.sheet.text()})),
            "scopes" => Ok(
                json!({"scopes": [{"name": "Variables", "variablesReference": ALL_VARIABLES, "expensive": false}]}),
            ),
            "variables" => self.tree.list(machine, arguments),
            "exceptionInfo" => match debugger.ending().filter(|_| machine.has_ended()) {
                Some(Ending::Report(report)) => Ok(
                    json!({"exceptionId": format!("Report {}", report.code()), "description": report.to_string(), "breakMode": "always"}),
                ),
                _ => Err("The run has given no report".to_owned()),
            },
            // An editor that names no context has only a place to type.
            "evaluate" if arguments["context"].as_str().is_none_or(|it| it == "repl") => {
                self.obey(now, text("expression")?.trim())
            }
            "evaluate" => self.tree.evaluate(machine, "result", text("expression")?),
            "setVariable" => self.assign("value", &format!("{}={}", text("name")?, text("value")?)),
            "setExpression" => {
                self.assign("value", &format!("{}={}", text("expression")?, text("value")?))
            }
            _ => Err(format!("`{command}` is not supported")),
        }
    }

    fn require_rest(&self) -> Result<(), &'static str> {
        match self.is_moving {
            true => Err(if self.has_terminated { OVER } else { "The program is running" }),
            false => Ok(()),
        }
    }

    fn go(&mut self, now: Duration, motion: Motion) -> Answer {
        self.require_rest()?;
        // Going on from the end only comes to rest there again, and so ends the session.
        let is_back = matches!(motion, Motion::Back(_) | Motion::Rewind);
        self.is_leaving = !is_back && self.console.machine().has_ended();
        if !self.is_leaving {
            self.console.go(now, motion)?;
        }
        (self.is_moving, self.was_busy) = (true, true);
        Ok(json!({"allThreadsContinued": true}))
    }

    /// One value is given as the editor can open it, so a variable that is named as a command comes
    /// first. Any other line is for the console's debugger.
    fn obey(&mut self, now: Duration, typed: &str) -> Answer {
        let (word, rest) = typed.split_once(' ').unwrap_or((typed, ""));
        let word = word.to_ascii_uppercase();
        let assigned = (word == "LET").then(|| variables::assign(&mut self.console, rest.trim()));
        let machine = self.console.machine();
        let value = match (assigned, &*word) {
            // Whatever comes of showing it, it must not be done again.
            (Some(Ok(target)), _) => return self.tree.evaluate(machine, "result", target),
            (Some(Err(why)), _) => Err(why),
            (_, "PRINT") => self.tree.evaluate(machine, "result", rest),
            _ => self.tree.evaluate(machine, "result", typed.strip_prefix('?').unwrap_or(typed)),
        };
        value.or_else(|no_value| {
            self.require_rest()?;
            let answer = self.console.consult(now, typed).ok_or(no_value)??;
            (self.is_moving, self.was_busy) = (self.console.is_busy(), self.console.is_busy());
            // A typed move takes up a run that has failed, which may then fail again.
            self.has_shown_fault &= !self.is_moving;
            Ok(json!({"result": answer, "variablesReference": 0}))
        })
    }

    fn assign(&mut self, field: &str, text: &str) -> Answer {
        let target = variables::assign(&mut self.console, text)?;
        self.tree.evaluate(self.console.machine(), field, target)
    }

    /// The statement being run, and each `GO SUB` that has yet to return.
    fn frames(&self, arguments: &Value, counting: Counting) -> Value {
        let machine = self.console.machine();
        let number =
            |name: &str| arguments[name].as_u64().filter(|&it| it > 0).map(|it| it as usize);
        let stack = [debug::place(machine)].into_iter().chain(machine.callers()).take(MOST_FRAMES);
        let page = stack
            .enumerate()
            .skip(number("startFrame").unwrap_or(0))
            .take(number("levels").unwrap_or(usize::MAX));
        let frames = page.map(|(index, place)| {
            let (mut frame, name) = match places::locate(self.sheet.source(), place) {
                Some((line, column, text)) => {
                    let mut frame = counting.fields(line, column);
                    frame["source"] = self.sheet.describe();
                    (frame, format!("{place} {text}"))
                }
                None => (json!({"line": 0, "column": 0}), place.to_string()),
            };
            (frame["id"], frame["name"]) = ((index + 1).into(), name.into());
            frame
        });
        json!({"stackFrames": Vec::from_iter(frames), "totalFrames": (machine.depth() + 1).min(MOST_FRAMES)})
    }
}
