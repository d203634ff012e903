//! Names the statements that put a sample's clock out.

use std::collections::BTreeMap;

use zxbasic_interpreter::debug::Upcoming;
use zxbasic_syntax::{Keyword, characters};

use crate::Timed;
use crate::sample::{Group, Sample};

const STATEMENTS_SHOWN: usize = 4;

pub(crate) fn explain(Timed { sample, rom }: &Timed, share: f64) {
    println!("{share:.3} of {:8.2} s  {}", rom.seconds, sample.name);
    if sample.group == Group::Loops {
        return;
    }
    let (mut ours, mut latest) = (BTreeMap::<_, f64>::new(), None);
    sample.run_watched(Some(&mut |next: Upcoming, hertz| {
        if let Some(Upcoming { place, clock, .. }) = latest.replace(next) {
            let seconds = (next.clock - clock) as f64 / hertz as f64;
            *ours.entry((place.line, place.statement)).or_default() += seconds;
        }
    }));
    let errors = rom.profile.iter().filter_map(|(at, rom)| Some((*at, ours.get(at)? - rom, rom)));
    let mut errors = Vec::from_iter(errors);
    errors.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
    for (at @ (line, statement), error, seconds) in errors.into_iter().take(STATEMENTS_SHOWN) {
        let (of_run, of_itself) = (100.0 * error / rom.seconds, 100.0 * error / seconds);
        let text = text_of(sample, at).unwrap_or_default();
        println!("    {of_run:+5.1}% from {of_itself:+4.0}% in {line}:{statement} {text:.100}");
    }
}

fn text_of(sample: &Sample, (number, statement): (u16, u8)) -> Option<String> {
    let program = &sample.listing.program;
    let line = program.lines().iter().find(|line| line.number() == number)?;
    let span = line.tree().statements.get(usize::from(statement).checked_sub(1)?)?.span.clone();
    let (dialect, mut bytes, mut text) =
        (program.dialect(), line.bytes()[span].iter(), String::new());
    while let Some(&byte) = bytes.next() {
        match Keyword::from_code(dialect, byte) {
            _ if byte == dialect.number_marker() => _ = bytes.nth(4),
            Some(keyword) => text += &format!(" {} ", keyword.spelling(dialect)),
            None => text.extend(characters::to_char(dialect, byte)),
        }
    }
    Some(text)
}
