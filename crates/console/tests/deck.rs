//! The tape deck, on files in memory.

use zxbasic_console::{Deck, MemoryStorage, Storage, Tape, load};
use zxbasic_document::{Cause, Document, Input, Options, Target};
use zxbasic_interpreter::{Dialect, Keyboard, Machine, Stop};
use zxbasic_syntax::text;

/// A machine with a deck plugged in.
struct Rig {
    machine: Machine,
    deck: Deck<MemoryStorage>,
}

impl Rig {
    fn new(dialect: Dialect, files: &[(&str, &str)]) -> Self {
        let mut storage = MemoryStorage::default();
        for (name, text) in files {
            storage.write(name, text.as_bytes()).unwrap();
        }
        let deck = Deck::new(dialect, storage).with_built_in(&[("demo", "10 REM built in")]);
        Self { machine: Machine::new(dialect, Keyboard::Scripted), deck }
    }

    /// Runs a command, and gives what the deck had to say.
    fn obey(&mut self, command: &str) -> Vec<String> {
        self.machine.command(&text::tokenise(self.machine.dialect(), 0, command));
        loop {
            match self.machine.run(1_000_000) {
                Stop::BlockWanted(wanted) => match self.deck.next_block(&wanted) {
                    Some(block) => self.machine.play_block(Some(&block.bytes), block.any_name),
                    None => self.machine.play_block(None, false),
                },
                Stop::Save(saved) => self.machine.finish_save(self.deck.save(&saved)),
                Stop::Budget => drop(self.machine.take_events()),
                Stop::Ended(_) => return self.deck.take_messages(),
                other => panic!("{other:?}"),
            }
        }
    }

    fn program(&self) -> String {
        self.machine.listing().program.lines().iter().map(ToString::to_string).collect()
    }
}

fn open(name: &str, bytes: impl Into<Vec<u8>>) -> Document {
    Document::open(Input::new(name, bytes).unwrap(), &Options::default()).unwrap()
}

#[test]
fn each_machine_saves_in_its_own_form_and_loads_that_back() {
    for (dialect, file) in [(Dialect::Spectrum, "B.tap"), (Dialect::Zx81, "B.p")] {
        let mut rig = Rig::new(dialect, &[("a.bas", "10 CLS"), ("c.bas", "10 STOP")]);
        rig.obey("LOAD \"A\"");
        assert_eq!(rig.obey("SAVE \"B\""), [format!("saved {file}")]);
        for again in ["LOAD \"B\"", "LOAD \"\""] {
            rig.obey("LOAD \"C\"");
            assert_eq!(rig.program(), "10 STOP");
            rig.obey(again);
            assert_eq!(rig.program(), "10 CLS");
        }
    }
}

#[test]
fn a_file_wins_over_a_built_in_program() {
    for (files, program) in [(&[][..], "10 REM built in"), (&[("demo.bas", "10 CLS")], "10 CLS")] {
        let mut rig = Rig::new(Dialect::Spectrum, files);
        rig.obey("LOAD \"demo\"");
        assert_eq!(rig.program(), program);
    }
}

#[test]
fn what_is_missing_is_named() {
    let mut rig = Rig::new(Dialect::Spectrum, &[("z.bas", ""), ("a.bas", ""), ("notes", "")]);
    assert_eq!(rig.obey("LOAD \"x\""), ["there is no x.tap in memory"]);
    let advice = "no tape is left to play; give the name of a file in memory, such as \"a.bas\"";
    assert_eq!(rig.obey("LOAD \"\""), [advice]);
}

#[test]
fn a_name_can_only_mean_a_plain_file() {
    let mut rig = Rig::new(Dialect::Spectrum, &[]);
    assert_eq!(rig.obey("SAVE \"../a\""), ["saved %2E.%2Fa.tap"]);
}

#[test]
fn the_file_as_it_was_found_stays_in_its_backup() {
    let mut rig = Rig::new(Dialect::Spectrum, &[("a.bas", "10 CLS"), ("b.bas", "Dear Sir")]);
    for (value, backup) in [(1, "a.bas.bak"), (2, "a.bas.2.bak"), (3, "a.bas.2.bak")] {
        rig.machine.store_line(text::tokenise(Dialect::Spectrum, value, "STOP")).unwrap();
        assert_eq!(rig.obey("SAVE \"a.bas\""), [format!("saved a.bas; the old one is {backup}")]);
    }
    assert_eq!(rig.deck.storage().read("a.bas.bak").unwrap(), b"10 CLS");
    assert!(rig.obey("SAVE \"b.bas\"")[0].starts_with("not saved: b.bas"));
    assert_eq!(rig.deck.storage().read("b.bas").unwrap(), b"Dear Sir");
}

#[test]
fn a_runaway_loop_cannot_fill_the_storage() {
    let mut rig = Rig::new(Dialect::Spectrum, &[]);
    let told = rig.obey("FOR i=1 TO 2000: SAVE STR$ i CODE 0,1: NEXT i");
    assert_eq!(told.last().unwrap(), "not saved: one run may write at most 1000 files");
    assert_eq!(rig.deck.storage().files().len(), 1000);
}

#[test]
fn the_rest_of_the_opened_tape_plays_first() {
    let tape = |text: &str| open("a.bas", text).write(&Target::named("a.tap"), |_| true).unwrap();
    let document = open("a.tap", [tape("10 CLS").bytes, tape("20 STOP").bytes].concat());
    let mut rig = Rig::new(Dialect::Spectrum, &[("a.bas", "30 NEW")]);
    load(&mut rig.machine, &document).unwrap();
    rig.deck.insert(&document);
    assert_eq!(rig.program(), "10 CLS");
    for program in ["20 STOP", "30 NEW"] {
        rig.obey("LOAD \"a\"");
        assert_eq!(rig.program(), program);
    }
}

#[test]
fn a_program_too_big_for_its_machine_is_not_loaded() {
    let document = open("big.bas", format!("10 REM {}", "x".repeat(50_000)));
    let error = load(&mut Machine::new(Dialect::Spectrum, Keyboard::Scripted), &document);
    assert!(matches!(error.unwrap_err().cause, Cause::NoRoom { size: 50_006, .. }));
}

#[test]
fn a_zx81_saves_a_tape_by_that_name_but_not_over_other_files() {
    let mut rig = Rig::new(Dialect::Zx81, &[("a.bas", "10 CLS"), ("c.bas", "10 STOP")]);
    rig.obey("LOAD \"A\"");
    assert_eq!(rig.obey("SAVE \"B.TZX\""), ["saved B.TZX"]);
    let mut tape = rig.deck.storage().read("B.TZX").unwrap();
    assert!(tape.starts_with(b"ZXTape!"));
    rig.obey("LOAD \"C\"");
    rig.obey("LOAD \"B.TZX\"");
    assert_eq!(rig.program(), "10 CLS");

    tape.extend_from_within(10..);
    let mut storage = MemoryStorage::default();
    storage.write("B.TZX", &tape).unwrap();
    rig.deck = Deck::new(Dialect::Zx81, storage);
    assert!(rig.obey("SAVE \"B.TZX\"")[0].ends_with("holds other files"));
}
