//! Programs wrapped up for a link or a page.

use zxbasic_document::{BadLink, Document, Input, Options, Parcel};
use zxbasic_syntax::Dialect;

use crate::{open, written};

fn parcel(name: &str, bytes: impl Into<Vec<u8>>) -> Parcel {
    let input = Input::new(name, bytes).unwrap();
    Parcel::new(&input, &Document::open(input.clone(), &Options::default()).unwrap()).unwrap()
}

fn two_programs() -> Vec<u8> {
    let tape = |name, text: &str| written(&open("a.bas", text), name);
    [tape("one.tap", "10 PRINT 1"), tape("two.tap", "10 PRINT 2")].concat()
}

#[test]
fn a_link_of_version_1_opens() {
    let link = "1.eNpjYWBgKCnNS2UG0oZGFgxIgA8kZKAQEOTpF6KgdGixEhcAdXkGTg";
    let (name, text) = ("tune".into(), "10 PRINT \"£\"\n".into());
    let wanted = Parcel { name, text, machine: Some(Dialect::Spectrum128), original: None };
    assert_eq!(Parcel::from_link(link), Ok(wanted));
}

#[test]
fn a_link_gives_back_the_text_and_the_tape() {
    let taped = parcel("both.tap", two_programs());
    let edited = Parcel { text: "# mine\n10 STOP".into(), ..taped.clone() };
    for parcel in [parcel("a.b81", "# a comment\n10 RAND"), taped, edited] {
        assert_eq!(Parcel::from_link(&parcel.to_link()), Ok(parcel));
    }
}

#[test]
fn an_edited_program_keeps_its_place_on_its_tape() {
    let edited = Parcel { text: "10 PRINT 3".into(), ..parcel("both.tap", two_programs()) };
    let (tape, mut options) = (written(&edited.open().unwrap(), "out.tap"), Options::default());
    for (number, line) in [("1", "10 PRINT 3"), ("2", "10 PRINT 2")] {
        options.program = Some(number.into());
        let document = Document::open(Input::new("out.tap", tape.clone()).unwrap(), &options);
        assert!(document.unwrap().text().contains(line));
    }
}

#[test]
fn a_link_that_is_cut_short_or_later_is_refused() {
    let link = parcel("both.tap", two_programs()).to_link();
    for length in 0..link.len() {
        assert_eq!(Parcel::from_link(&link[..length]), Err(BadLink::Damaged), "{length}");
    }
    assert_eq!(Parcel::from_link("2.anything"), Err(BadLink::Later));
}

#[test]
fn a_link_may_not_unpack_without_end() {
    let text = " ".repeat(2 * Input::MOST_BYTES);
    let link = Parcel { text, ..Parcel::default() }.to_link();
    assert_eq!(Parcel::from_link(&link), Err(BadLink::TooBig));
}

#[test]
fn nothing_in_a_program_becomes_markup() {
    let page = parcel("<b>.bas", "10 REM </script>").to_page("<p><!--cargo--></p>", b"engine");
    assert_eq!(page.matches('<').count(), 2, "{page}");
}

#[test]
fn a_name_on_a_tape_is_not_taken_for_a_path() {
    for (name, wanted) in
        [("maze v1.2", "maze v1.2"), ("I/O", "I-O"), ("A.BAS", "A"), (" ", "both")]
    {
        let first = written(&open("a.bas", format!("#program \"{name}\"\n10 CLS")), "a.tap");
        assert_eq!(parcel("both.tap", [first, two_programs()].concat()).name, wanted);
    }
}

#[test]
fn a_link_cannot_give_its_original_a_folder_or_control_codes() {
    let mut parcel = parcel("both.tap", two_programs());
    parcel.original.as_mut().unwrap().name = "../\x1Bboth.tap".into();
    assert_eq!(Parcel::from_link(&parcel.to_link()).unwrap().original.unwrap().name, "?both.tap");
}

#[test]
fn a_name_that_a_tape_cannot_spell_is_taken_from_the_file() {
    let tape = |first| [written(&open("a.bas", "10 CLS"), first), two_programs()].concat();
    assert_eq!(parcel("café ж.bas", "10 CLS").name, "café ж");
    assert_eq!(parcel("café ж.tap", tape("café ж.tap")).name, "café ж");
    assert_eq!(parcel("café ж.tap", tape("maze.tap")).name, "maze");
    assert_eq!(parcel("games.tap", tape("who?.tap")).name, "who?");
}
