//! Opening, choosing, checking and converting.

use zxbasic_document::{Cause, Conversion, Document, Input, Loss, NoProgram, Options, Target};
use zxbasic_lint::Rule;
use zxbasic_syntax::{Dialect, text};

use crate::{open, written};

fn two_programs() -> Input {
    let tape = |name, text: &str| written(&open("a.bas", text), name);
    let bytes = [tape("dir/one.tap", "10 CLS"), tape("two.TAP", "10 RETURN")].concat();
    Input::new("no extension", bytes).unwrap()
}

fn choosing(program: &str) -> Options {
    let mut options = Options::default();
    options.program = Some(program.to_owned());
    options
}

#[test]
fn a_container_lists_its_programs_and_gives_the_one_chosen() {
    let entries = two_programs().contents().unwrap().entries;
    let listed: Vec<_> = entries.iter().map(|it| (it.program, it.name.as_str())).collect();
    assert_eq!(listed, [(Some(1), "one"), (Some(2), "two")]);
    for choice in ["2", "TWO"] {
        let document = Document::open(two_programs(), &choosing(choice)).unwrap();
        assert_eq!(document.check()[0].rule, Some(Rule::StrayReturn));
    }
    let error = Document::open(two_programs(), &choosing("3")).unwrap_err();
    assert!(matches!(error.cause, Cause::NoProgram(NoProgram::NotAmong { count: 2, .. })));
}

#[test]
fn a_damaged_program_is_salvaged_but_not_opened() {
    let mut bytes = written(&open("a.bas", "10 CLS\n20 STOP"), "a.tap");
    bytes.truncate(bytes.len() - 3);
    let (input, options) = (Input::new("a.tap", bytes).unwrap(), Options::default());
    let error = Document::open(input.clone(), &options).unwrap_err();
    assert!(matches!(error.cause, Cause::DamagedProgram(_)));
    assert_eq!(Document::salvage(input, &options).unwrap().listing().program.lines().len(), 1);
}

#[test]
fn faults_of_the_text_and_of_the_program_come_in_the_order_of_the_file() {
    let found = open("a.bas", "30 PRINT (\n10 CLS\n10 RETURN\n").check();
    let found: Vec<_> =
        found.iter().filter(|it| it.is_error()).map(|it| it.rule.unwrap()).collect();
    assert_eq!(found, [Rule::Syntax, Rule::RepeatedLine, Rule::StrayReturn]);
}

#[test]
fn a_conversion_names_what_it_leaves_out() {
    let convert =
        |name| Conversion::new(two_programs(), &Options::default(), Target::named(name), None);
    let to_text = convert("a.bas").unwrap();
    assert_eq!(to_text.losses(), [Loss::OtherFiles(1)]);
    assert_eq!(to_text.write(|_| true).unwrap(), b"10 CLS\n");
    assert_eq!(convert("a.tap").unwrap().write(|_| true).unwrap(), two_programs().bytes());
    assert_eq!(convert("a.sna").unwrap_err().cause, Cause::UnwritableFormat);
    let error = convert("a.p").unwrap().write(|_| true).unwrap_err();
    assert_eq!(error.cause, Cause::UnsuitableFormat(Dialect::Spectrum));
}

#[test]
fn text_goes_on_a_tape_only_if_its_machine_has_room() {
    let error = open("a.bas", "10 CLS").write(&Target::named("a.tap"), |_| false).unwrap_err();
    assert_eq!(error.to_string(), "a.bas: too big: 6 bytes do not fit the Spectrum's memory");
}

#[test]
fn an_edit_to_a_program_on_tape_keeps_the_other_files() {
    let mut document = Document::open(two_programs(), &Options::default()).unwrap();
    document.store_line(text::tokenise(Dialect::Spectrum, 20, "STOP")).unwrap();
    let again = open("a.tap", written(&document, "a.tap"));
    assert_eq!((again.program_count(), again.listing()), (2, document.listing()));
}

#[test]
fn a_later_spectrum_is_given_the_first_program_in_its_codes() {
    let (zx81, spectrum) = (open("a.b81", "10 FAST"), open("a.bas", "10 BEEP 1,1"));
    let zipped = |name: &str, bytes: Vec<u8>| {
        let (size, mut checksum) = ((bytes.len() as u32).to_le_bytes(), flate2::Crc::new());
        checksum.update(&bytes);
        let sizes = [checksum.sum().to_le_bytes(), size, size, [name.len() as u8, 0, 0, 0]];
        [b"PK\x03\x04", &[0; 10][..], sizes.as_flattened(), name.as_bytes(), &bytes].concat()
    };
    let members =
        [zipped("a.p", written(&zx81, "a.p")), zipped("b.tap", written(&spectrum, "b.tap"))];
    let mut options = Options::default();
    options.machine = Some(Dialect::Spectrum128);
    let document = Document::open(Input::new("a.zip", members.concat()).unwrap(), &options);
    assert_eq!(document.unwrap().name(), "a.zip/b.tap");
}

#[test]
fn another_machine_is_likelier_only_if_this_one_refuses_the_listing() {
    let likelier = |machine, text: &str| {
        let mut options = Options::default();
        options.machine = Some(machine);
        Document::open(Input::new("a.bas", text).unwrap(), &options).unwrap().likelier_dialect()
    };
    assert_eq!(likelier(Dialect::Spectrum, "10 PLAY \"a\""), Some(Dialect::Spectrum128));
    assert_eq!(likelier(Dialect::Spectrum128, "A title\n10 BEEP 1,1"), None);
}
