//! The debugger's commands, as they are typed. Like the REPL's others, they are plain words.

use zxbasic_interpreter::debug::Place;
use zxbasic_interpreter::{CLOCK_HZ, Ending, Value};
use zxbasic_syntax::tree::{PrintItem, StatementKind};
use zxbasic_syntax::{Keyword, Line, characters, text};

use super::extra::{self, NOTHING_MAY_FOLLOW};
use super::workspace::{Response, Workspace};
use crate::debugger::{Breakpoint, Cause, Motion, Probe, wording};

pub(super) const WORDS: [&str; 10] = [
    "BACK", "BREAK", "FORGET", "PROFILE", "REWIND", "STEP", "UNBREAK", "UNWATCH", "WATCH", "WHERE",
];

type Answer = Result<Response, String>;

impl Workspace {
    /// `None` if `typed` is not one of these commands.
    pub(super) fn debug(&mut self, typed: &str) -> Option<Answer> {
        if let Some(expression) = typed.trim().strip_prefix('?') {
            return Some(self.ask(expression));
        }
        let (word, rest) = extra::first_word(typed);
        Some(match (&*word, rest) {
            (_, rest) if rest.starts_with('=') => return None,
            ("BREAK" | "WATCH", "") => Ok(Response::Say(self.alarms())),
            ("BREAK", _) => self.set_breakpoint(rest).map(|(done, doubt)| {
                Response::Say(done + &doubt.map_or(String::new(), |it| format!(", but {it}")))
            }),
            ("UNBREAK", _) => self.remove_breakpoints(rest),
            ("WATCH", _) => self.watch(rest),
            ("UNWATCH", _) => self.unwatch(rest),
            ("STEP", _) => self.step(rest),
            ("BACK", _) => self.back(rest),
            ("REWIND", "") => self.go(Motion::Rewind),
            ("PROFILE", "") => {
                self.go(Motion::Survey).map_err(|_| "RUN the program, and then PROFILE it".into())
            }
            ("FORGET", "") => self.forget(),
            ("WHERE", "") => self.whereabouts(),
            ("REWIND" | "PROFILE" | "FORGET" | "WHERE", _) => Err(NOTHING_MAY_FOLLOW.into()),
            _ => return None,
        })
    }

    /// While a run is being looked at, `PRINT`, `LET`, `LIST` and `CONTINUE` leave it undisturbed.
    /// `None` if the line is for the machine itself.
    pub(super) fn look(&mut self, line: &Line) -> Option<Answer> {
        let kinds = Vec::from_iter(line.tree().statements.iter().map(|it| &it.kind));
        match kinds[..] {
            _ if is_continue(line) && self.is_paused() => Some(self.go(Motion::Continue)),
            [StatementKind::List { keyword: Keyword::List, stream: None, from }] => {
                let from = from.as_ref().map(|it| self.machine.evaluate(it)).transpose();
                Some(from.map(|from| Response::Aside(self.listing_from(from))))
            }
            _ if kinds.iter().all(|kind| is_harmless(kind)) => {
                let answers: Result<Vec<_>, _> =
                    kinds.iter().map(|it| self.print_or_let(it)).collect();
                Some(answers.map(|answers| Response::Say(answers.join("\n"))))
            }
            _ => None,
        }
    }

    /// A line for the debugger alone. `None` for any other, which is not obeyed.
    pub(crate) fn consult(&mut self, typed: &str) -> Option<Result<Option<String>, String>> {
        let answer = match text::read_line(self.machine.dialect(), typed) {
            _ if typed.eq_ignore_ascii_case("VARS") => Ok(self.enter(typed)),
            Ok(text::Entry::Command(line)) if is_continue(&line) && !self.is_paused() => {
                self.command(&line);
                self.go(Motion::Continue)
            }
            Ok(text::Entry::Command(line)) => self.look(&line)?,
            _ => self.debug(typed)?,
        };
        Some(answer.map(|response| match response {
            Response::Say(text) | Response::Aside(text) => Some(text),
            _ => None,
        }))
    }

    /// Whether `typed` is about a paused run, and has no need of the program's latest lines.
    pub(crate) fn is_about_pause(&self, typed: &str) -> bool {
        let (typed, (word, _)) = (typed.trim(), extra::first_word(typed));
        let is_print_or_let = || {
            matches!(text::read_line(self.machine.dialect(), typed), Ok(text::Entry::Command(line))
                if line.tree().statements.iter().all(|it| is_harmless(&it.kind)))
        };
        let is_command = typed.starts_with('?') || word == "VARS" || WORDS.contains(&&*word);
        self.is_paused() && (typed.is_empty() || is_command || is_print_or_let())
    }

    /// Whether a run has begun and not ended. It is asked only between commands.
    pub(super) fn is_paused(&self) -> bool {
        !self.machine.has_ended()
    }

    /// What to say now that the debugger has brought the machine to rest.
    pub(super) fn news(&self) -> Response {
        match self.debugger.cause() {
            Some(Cause::Surveyed(profile)) => Response::Aside(profile.summary(&self.machine)),
            _ => {
                let rows = self.cause().into_iter().chain([wording::here(&self.machine)]);
                Response::Say(Vec::from_iter(rows).join("\n"))
            }
        }
    }

    /// Why the machine is at rest, unless that goes without saying.
    pub(super) fn cause(&self) -> Option<String> {
        wording::cause(self.machine.dialect(), self.debugger.cause()?)
    }

    /// Takes `20`, `20:3` or either with `IF` and a condition, and says what it did and any doubt.
    pub(crate) fn set_breakpoint(
        &mut self,
        typed: &str,
    ) -> Result<(String, Option<&'static str>), String> {
        const USAGE: &str = "A breakpoint is a line, as in 20, 20:3 or 20 IF x>5";
        let (place, rest) = typed.split_at(typed.find(char::is_alphabetic).unwrap_or(typed.len()));
        let (number, statement) = line_and_statement(place).ok_or(USAGE)?;
        let condition = match rest.split_at_checked(2) {
            Some((word, rest)) if word.eq_ignore_ascii_case("IF") => {
                Some(Probe::condition(self.machine.dialect(), rest)?)
            }
            _ if rest.is_empty() => None,
            _ => return Err(USAGE.into()),
        };
        let program = self.program();
        let line = program.lines().iter().find(|line| line.number() == number);
        let first = statement.unwrap_or(1);
        let place = Place {
            line: number,
            statement: line.map_or(Ok(first), |line| counted_from(line, first))?,
        };
        let breakpoint = Breakpoint { place, condition };
        // The program may yet load another, which has the line.
        let answer = (describe(&breakpoint), line.is_none().then_some("there is no such line yet"));
        self.debugger.alarms.set_breakpoint(breakpoint);
        Ok(answer)
    }

    fn remove_breakpoints(&mut self, rest: &str) -> Answer {
        let chosen = line_and_statement(rest);
        if chosen.is_none() && !rest.is_empty() {
            return Err("UNBREAK takes a line, or nothing for all".into());
        }
        let is_chosen = |place: Place| {
            chosen.is_none_or(|(line, it)| {
                line == place.line && it.is_none_or(|it| it == place.statement)
            })
        };
        match self.debugger.alarms.take_breakpoints(is_chosen).len() {
            0 if chosen.is_some() => Err(format!("There is no breakpoint at {rest}")),
            _ => Ok(Response::Say(self.alarms())),
        }
    }

    fn watch(&mut self, rest: &str) -> Answer {
        let mut probe = Probe::for_watching(self.machine.dialect(), rest)?;
        let reading = wording::reading(self.machine.dialect(), &probe.read(&self.machine));
        let answer = format!("Watching {probe}, which is {reading}");
        self.debugger.alarms.watch(probe);
        Ok(Response::Say(answer))
    }

    fn unwatch(&mut self, rest: &str) -> Answer {
        let chosen = (!rest.is_empty())
            .then(|| Probe::for_watching(self.machine.dialect(), rest))
            .transpose()?;
        match self
            .debugger
            .alarms
            .unwatch(|it| chosen.as_ref().is_none_or(|chosen| it.is_named_as(chosen)))
        {
            0 if chosen.is_some() => Err(format!("{rest} is not being watched")),
            _ => Ok(Response::Say(self.alarms())),
        }
    }

    fn alarms(&self) -> String {
        let alarms = &self.debugger.alarms;
        let watches = alarms.watches().map(|probe| format!("Watching {probe}"));
        match alarms.is_empty() {
            true => "There are no breakpoints or watches".into(),
            false => {
                Vec::from_iter(alarms.breakpoints().iter().map(describe).chain(watches)).join("\n")
            }
        }
    }

    fn step(&mut self, rest: &str) -> Answer {
        let mut motion = match (&*rest.to_ascii_uppercase(), rest.parse()) {
            ("" | "IN" | "INTO", _) => Motion::Into(1),
            ("OVER", _) => Motion::Over,
            ("OUT", _) => Motion::Out,
            ("BACK", _) => return self.back(""),
            (_, Ok(count @ 1..)) => Motion::Into(count),
            _ => return Err("STEP takes OVER, OUT or a number of statements".into()),
        };
        if !self.is_paused() {
            if self.program().lines().is_empty() {
                return Err("There is no program".into());
            }
            self.command(&text::tokenise(self.machine.dialect(), 0, self.word_to_go_on()));
            // It first stops before a statement, so that a count is of statements run.
            motion = Motion::Into(rest.parse().map_or(1, |count: u64| count.saturating_add(1)));
        }
        self.go(motion)
    }

    /// `CONTINUE` after a report that left something undone, otherwise `RUN`.
    pub(super) fn word_to_go_on(&self) -> &'static str {
        let is_undone =
            matches!(self.debugger.ending(), Some(Ending::Report(it)) if it.code() != '0');
        let goes_on = self.is_paused() || is_undone && self.can_continue();
        if goes_on { Keyword::Continue } else { Keyword::Run }.spelling(self.machine.dialect())
    }

    /// Whether `CONTINUE` would come to a statement. After a last `STOP`, or an edit, it may not.
    fn can_continue(&self) -> bool {
        let (mut trial, dialect) = (self.machine.clone(), self.machine.dialect());
        trial.command(&text::tokenise(dialect, 0, Keyword::Continue.spelling(dialect)));
        trial.halt_from(Some(0));
        trial.run(CLOCK_HZ);
        trial.upcoming().is_some()
    }

    fn back(&mut self, rest: &str) -> Answer {
        let motion = match rest.parse() {
            _ if rest.is_empty() => Motion::Back(1),
            Ok(0) => return Err("BACK takes a number of statements from 1, or a variable".into()),
            Ok(count) => Motion::Back(count),
            Err(_) => Motion::BackToChange(Probe::for_watching(self.machine.dialect(), rest)?),
        };
        self.go(motion)
    }

    fn go(&mut self, motion: Motion) -> Answer {
        self.debugger.go(&mut self.machine, motion)?;
        Ok(Response::Go)
    }

    fn forget(&mut self) -> Answer {
        if !self.debugger.is_in_the_past() {
            return Err("Nothing has happened after this".into());
        }
        self.debugger.forget_future(&mut self.machine);
        Ok(Response::Say("The run goes on afresh from here".into()))
    }

    fn whereabouts(&self) -> Answer {
        if self.debugger.ending().is_none() && !self.is_paused() {
            return Err("Nothing has run".into());
        }
        let here = match self.debugger.ending() {
            _ if self.debugger.is_ending_outdated(&self.machine) => {
                "The program has changed since the last run".into()
            }
            Some(Ending::Report(report)) if !self.is_paused() => report.to_string(),
            _ => wording::here(&self.machine),
        };
        Ok(Response::Aside([vec![here], wording::stack(&self.machine)].concat().join("\n")))
    }

    fn ask(&mut self, expression: &str) -> Answer {
        let dialect = self.machine.dialect();
        let value = Probe::new(dialect, expression)?.read(&self.machine)?;
        Ok(Response::Say(wording::value(dialect, &value)))
    }

    fn listing_from(&self, from: Option<Value>) -> String {
        let from = if let Some(Value::Number(from)) = from { from.to_f64() } else { 0.0 };
        let program = self.program();
        let lines = program.lines().iter().skip_while(|line| f64::from(line.number()) < from);
        Vec::from_iter(lines.map(Line::to_string)).join("\n")
    }

    fn print_or_let(&mut self, kind: &StatementKind) -> Result<String, String> {
        let dialect = self.machine.dialect();
        match kind {
            StatementKind::Let { target, value } => {
                self.debugger.assign(&mut self.machine, target, value)?;
                let (name, is_array) = crate::debugger::handle_of(target);
                let value = self.machine.variable(&name, is_array);
                Ok(value.map_or(String::new(), |it| wording::variable(dialect, &name, &it)))
            }
            StatementKind::Print { items, .. } => {
                let text = |item: &PrintItem| match item {
                    PrintItem::Value(it) => self.machine.evaluate(it).map(|value| match value {
                        Value::String(codes) => characters::to_text(dialect, &codes),
                        value => wording::value(dialect, &value),
                    }),
                    PrintItem::Comma => Ok(" ".into()),
                    PrintItem::Apostrophe => Ok("\n".into()),
                    _ => Ok(String::new()),
                };
                items.iter().map(text).collect()
            }
            _ => Ok(String::new()),
        }
    }
}

fn is_continue(line: &Line) -> bool {
    matches!(&line.tree().statements[..], [only]
        if matches!(only.kind, StatementKind::Command { keyword: Keyword::Continue, .. }))
}

/// Whether it is `LET`, or a `PRINT` of values alone.
fn is_harmless(kind: &StatementKind) -> bool {
    use PrintItem::{Apostrophe, Comma, Semicolon, Value};
    match kind {
        StatementKind::Print { keyword: Keyword::Print, items } => {
            items.iter().all(|item| matches!(item, Value(_) | Semicolon | Comma | Apostrophe))
        }
        kind => matches!(kind, StatementKind::Let { .. }),
    }
}

fn line_and_statement(text: &str) -> Option<(u16, Option<u8>)> {
    let (line, statement) =
        text.split_once(':').map_or((text, None), |(line, it)| (line, Some(it)));
    let statement = statement.map(|it| it.trim().parse()).transpose().ok()?;
    Some((line.trim().parse().ok()?, statement)).filter(|_| statement != Some(0))
}

/// The first statement from number `first` on that is not empty, since an empty one never begins.
fn counted_from(line: &Line, first: u8) -> Result<u8, String> {
    let mut statements = line.tree().statements.iter().zip(1..=u8::MAX);
    let found = statements.find(|&(it, number)| number >= first && it.kind != StatementKind::Empty);
    found
        .map(|(_, number)| number)
        .ok_or(format!("Line {} has no statement {first}", line.number()))
}

fn describe(Breakpoint { place, condition }: &Breakpoint) -> String {
    let condition = condition.as_ref().map_or(String::new(), |it| format!(" IF {it}"));
    format!("Breakpoint at {place}{condition}")
}
