//! Measures `fix --typos`: damages sound listings in seeded ways, and counts what comes back.
//!
//!     cargo run --release -p zxbasic-document --example measure-typos -- [--show] LISTING...

mod damage;

use std::collections::BTreeMap;
use std::error::Error;

use zxbasic_document::{Document, Input, Options};
use zxbasic_syntax::{Line, text};

const SEED: u64 = 1982;
const SLIPS_PER_LISTING: usize = 12;

#[derive(Default)]
struct Tally {
    all: usize,
    right: usize,
    wrong: usize,
}

struct Trial {
    tallies: BTreeMap<String, Tally>,
    shows_failures: bool,
}

fn open(name: &str, bytes: &[u8], options: &Options) -> Option<Document> {
    Document::open(Input::new(name, bytes).ok()?, options).ok()
}

fn is_sound(document: &Document) -> bool {
    document.source().is_some_and(text::Source::is_sound)
}

fn mended(mut document: Document, options: &Options) -> Document {
    document.mend_typos(options, |_| None);
    document
}

/// A line as it is listed, in which only the case of a name may differ from the original's.
fn gist(line: &Line) -> String {
    let listed = line.to_string();
    let parts = listed.split('"').enumerate();
    parts
        .map(|(at, it)| if at % 2 == 0 { it.to_lowercase() } else { format!("\"{it}\"") })
        .collect()
}

impl Trial {
    fn count(&mut self, what: &str, is_right: bool, is_wrong: bool) {
        let tally = self.tallies.entry(what.to_owned()).or_default();
        tally.all += 1;
        tally.right += usize::from(is_right);
        tally.wrong += usize::from(is_wrong);
    }

    fn show(&self, what: &str, lines: &[&str]) {
        if self.shows_failures {
            println!("{what}\n    {}", lines.join("\n    "));
        }
    }

    fn wraps(&mut self, name: &str, listed: &str, original: &Document, options: &Options) {
        for (way, wrap) in damage::WRAPS {
            let wrapped: String = listed.lines().map(|line| wrap(line).join("\n") + "\n").collect();
            if wrapped.lines().count() == listed.lines().count() {
                continue;
            }
            let result = open(name, wrapped.as_bytes(), options).map(|it| mended(it, options));
            let lines = result.as_ref().map_or(&[][..], |it| it.listing().program.lines());
            let wanted = original.listing().program.lines();
            let is_same = lines == wanted && result.as_ref().is_some_and(is_sound);
            self.count(&format!("listings {way}"), is_same, !is_same);
            let words =
                |line: &Line| line.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
            let is_alike = lines.iter().map(words).eq(wanted.iter().map(words));
            self.count(&format!("listings {way}, but for runs of spaces"), is_alike, !is_alike);
            let is_wrapped = |line: &&Line| wrap(&line.to_string()).len() > 1;
            for line in wanted.iter().filter(is_wrapped) {
                let back = lines.iter().find(|it| it.number() == line.number());
                self.count(&format!("lines {way}"), back == Some(line), back != Some(line));
                if back != Some(line) {
                    let back = back.map(Line::to_string).unwrap_or_default();
                    self.show(&format!("{way}: {name}"), &[&line.to_string(), &back]);
                }
            }
        }
    }

    fn slips(&mut self, name: &str, listed: &str, original: &Document, options: &Options) {
        let mut random = fastrand::Rng::with_seed(SEED + listed.len() as u64);
        let rows: Vec<_> = listed.lines().collect();
        let mut made = 0;
        for _ in 0..20 * SLIPS_PER_LISTING {
            let index = random.usize(..rows.len());
            let Some((kind, row)) = damage::slip(rows[index], &mut random) else { continue };
            let mut text = rows.clone();
            text[index] = &row;
            let faulty = open(name, text.join("\n").as_bytes(), options);
            let Some(faulty) = faulty.filter(|it| !is_sound(it)) else { continue };
            let result = mended(faulty, options);
            let lines =
                |it: &Document| Vec::from_iter(it.listing().program.lines().iter().map(gist));
            let is_right = is_sound(&result) && lines(&result) == lines(original);
            let after = result.text();
            let after = after.lines().nth(index).unwrap_or_default();
            let is_wrong = !is_right && after != row;
            self.count("slips", is_right, is_wrong);
            self.count(&format!("slips: {kind}"), is_right, is_wrong);
            if !is_right {
                let outcome = if is_wrong { "wrong" } else { "left" };
                self.show(&format!("{outcome}: {kind}: {name}"), &[rows[index], &row, after]);
            }
            made += 1;
            if made == SLIPS_PER_LISTING {
                break;
            }
        }
    }

    fn listing(&mut self, name: &str, bytes: &[u8]) -> Option<()> {
        let mut options = Options::default();
        let document = open(name, bytes, &options).filter(is_sound)?;
        let program = document.listing().program.clone();
        let is_kept = mended(document, &options).file().bytes() == bytes;
        self.count("sound listings, unchanged", is_kept, !is_kept);
        if !is_kept {
            self.show("changed", &[name]);
        }
        // As a magazine would print it: numbered, and without comments or variables.
        let listed: String = program.lines().iter().map(|line| format!("{line}\n")).collect();
        options.machine = Some(program.dialect());
        let original = open(name, listed.as_bytes(), &options)?;
        let is_plain = original.source()?.diagnostics().is_empty() && !listed.is_empty();
        if is_plain && mended(open(name, listed.as_bytes(), &options)?, &options).text() == listed {
            self.wraps(name, &listed, &original, &options);
            self.slips(name, &listed, &original, &options);
        }
        Some(())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let (flags, files): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|it| it == "--show");
    let mut trial = Trial { tallies: BTreeMap::new(), shows_failures: !flags.is_empty() };
    for file in files {
        trial.listing(&file, &std::fs::read(&file)?);
    }
    for (what, Tally { all, right, wrong }) in trial.tallies {
        let share = |count| 100.0 * count as f64 / all as f64;
        println!("{what:64} {all:6} {:6.1}% right {:6.1}% wrong", share(right), share(wrong));
    }
    Ok(())
}
