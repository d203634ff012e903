//! Constant colours, coordinates and other arguments that the machine refuses.

use std::ops::RangeInclusive;

use zxbasic_syntax::{
    Keyword,
    tree::{Expr, ExprKind, PrintItem, StatementKind},
};

use crate::{
    Finding, Rule,
    analysis::{Code, Flow, Id, pokes, walk},
    machine::Screen,
};

const BYTE: RangeInclusive<i64> = 0..=255;
const WORD: RangeInclusive<i64> = 0..=65535;

struct Checker<'a> {
    code: &'a Code<'a>,
    screen: &'a Screen,
    last_row: i64,
    id: Id,
    findings: &'a mut Vec<Finding>,
}

pub(super) fn find(code: &Code, _: &Flow, findings: &mut Vec<Finding>) {
    let screen = &code.machine().screen;
    let opens_a_stream = code.ids().any(|id| code.command(id) == Some(Keyword::Open));
    let frees_rows = opens_a_stream || pokes(code, screen.lower_rows);
    let last_row = if frees_rows { 23 } else { 21 };
    let mut checker = Checker { code, screen, last_row, id: 0, findings };
    for (id, kind) in code.sound() {
        checker.id = id;
        checker.statement(kind);
        walk::expressions(kind, &mut |expr| {
            if let ExprKind::Function(keyword, arguments) = &expr.kind {
                checker.arguments(*keyword, arguments);
            }
        });
    }
}

impl Checker<'_> {
    fn statement(&mut self, kind: &StatementKind) {
        match kind {
            StatementKind::Command { keyword, arguments } => self.arguments(*keyword, arguments),
            StatementKind::Draw { keyword, colours, arguments } => {
                colours.iter().for_each(|(keyword, colour)| self.colour(*keyword, colour));
                self.arguments(*keyword, arguments);
            }
            StatementKind::Print { keyword, items } => {
                // The printer ignores the row, and another stream may be the printer.
                let mut last_row = match keyword {
                    Keyword::Print => Some(self.last_row),
                    Keyword::Input => Some(22),
                    _ => None,
                };
                walk::print_items(items, &mut |item| match item {
                    PrintItem::Stream(_) => last_row = None,
                    PrintItem::Colour(keyword, colour) => self.colour(*keyword, colour),
                    PrintItem::At(row, column) => {
                        last_row.inspect(|&last| self.coordinate("row", row, last));
                        self.coordinate("column", column, 31);
                    }
                    PrintItem::Tab(column) => {
                        self.argument("TAB's column", column, 0..=self.screen.last_tab);
                    }
                    _ => {}
                });
            }
            _ => {}
        }
    }

    fn arguments(&mut self, keyword: Keyword, arguments: &[Expr]) {
        use Keyword::{Beep, Chr, Circle, Draw, Pause, Peek, Plot, Point, Poke, Randomize, Unplot};
        let Screen { right, top, .. } = *self.screen;
        match (keyword, arguments) {
            (Plot | Unplot | Point | Draw, [x, y, ..]) => {
                self.coordinate("x", x, right);
                self.coordinate("y", y, top);
            }
            (Circle, [x, y, radius]) => {
                self.coordinate("x", x, right);
                self.coordinate("y", y, top);
                self.circle(radius, [(x, right), (y, top)]);
            }
            (Poke, [address, value]) => {
                self.argument("an address", address, WORD);
                self.argument("POKE's value", value, -255..=255);
            }
            (Beep, [seconds, pitch]) => {
                self.argument("BEEP's length", seconds, 0..=10);
                // The ROM rounds the pitch down, so 69.9 will do.
                if self.code.constant(pitch).is_some_and(|it| it.to_f64().floor() != 69.0) {
                    self.argument("BEEP's pitch", pitch, -60..=69);
                }
            }
            (Peek, [address]) => self.argument("an address", address, WORD),
            (Chr, [code]) => self.argument("a character code", code, BYTE),
            (Pause, [frames]) => self.argument("PAUSE's length", frames, WORD),
            (Randomize, [seed]) => self.argument("a seed", seed, WORD),
            (_, [colour]) => self.colour(keyword, colour),
            _ => {}
        }
    }

    fn colour(&mut self, keyword: Keyword, colour: &Expr) {
        let (allowed, in_words): (&[i64], _) = match keyword {
            Keyword::Ink | Keyword::Paper => (&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9], "0 to 9"),
            Keyword::Border => (&[0, 1, 2, 3, 4, 5, 6, 7], "0 to 7"),
            Keyword::Flash | Keyword::Bright => (&[0, 1, 8], "0, 1 or 8"),
            Keyword::Inverse | Keyword::Over => (&[0, 1], "0 or 1"),
            _ => return,
        };
        if let Some(value) = self.code.whole(colour).filter(|value| !allowed.contains(value)) {
            let keyword = self.code.spelling(keyword);
            let report = if BYTE.contains(&value) { "K" } else { "B" };
            let message = format!("there is no {keyword} {value}");
            self.report(Rule::ColourRange, colour, message, report, format!("use {in_words}"));
        }
    }

    /// The machine ignores the sign of a coordinate.
    fn coordinate(&mut self, axis: &str, expr: &Expr, last: i64) {
        if let Some(value) = self.code.whole(expr).filter(|value| value.saturating_abs() > last) {
            let report = if axis == "row" { "5 or B" } else { "B" };
            let message = format!("{axis} {value} is off the screen");
            let help = format!("{axis} goes from 0 to {last}");
            self.report(Rule::CoordinateRange, expr, message, report, help);
        }
    }

    /// What passes the left or the bottom edge is mirrored, so only the other two stop the run.
    fn circle(&mut self, radius: &Expr, centre: [(&Expr, i64); 2]) {
        let size = |expr| self.code.whole(expr).map(i64::saturating_abs);
        let room = centre.into_iter().filter_map(|(at, last)| Some(last - size(at)?)).min();
        // The ROM's circles are not exact, so one that is a pixel too big may still fit.
        if let (Some(size), Some(room @ 0..)) = (size(radius), room)
            && size > room + 1
        {
            let message = format!("a circle of radius {size} goes off the screen from there");
            let help = format!("there is room for a radius of {room}");
            self.report(Rule::CoordinateRange, radius, message, "B", help);
        }
    }

    fn argument(&mut self, what: &str, expr: &Expr, range: RangeInclusive<i64>) {
        if let Some(value) = self.code.whole(expr).filter(|value| !range.contains(value)) {
            let help = format!("use {} to {}", range.start(), range.end());
            self.report(Rule::ArgumentRange, expr, format!("{what} cannot be {value}"), "B", help);
        }
    }

    fn report(&mut self, rule: Rule, expr: &Expr, message: String, report: &str, help: String) {
        let found = self.code.finding(rule, self.id, &expr.span, message);
        self.findings
            .push(found.why(format!("the run stops here with report {report}")).help(help));
    }
}
