use super::*;
use crate::pixels::drawing::{BLACK_ON_WHITE, picture_of, write_row};

fn told(events: &[Event]) -> String {
    let mut transcript = Transcript::new();
    events.iter().for_each(|event| transcript.follow(event));
    transcript.end_line();
    transcript.text
}

fn screen(rows: &[&str]) -> Box<Picture> {
    picture_of(rows).into()
}

fn asking(upper: &[&str], lower: &str, cursor: Option<u8>) -> Box<Picture> {
    let mut picture = screen(upper);
    write_row(&mut picture, 23, lower, BLACK_ON_WHITE);
    picture.cursor = cursor.map(|column| (23, column));
    picture
}

#[test]
fn only_changed_rows_are_told_again() {
    let events = [Event::Showing(screen(&["a", "", "b"])), Event::Showing(screen(&["c", "", "b"]))];
    assert_eq!(told(&events), "a\n\nb\nc\n");
}

#[test]
fn a_cleared_screen_starts_afresh() {
    let events = [Event::Clearing(screen(&["a", ""]), 0), Event::Showing(screen(&["a"]))];
    assert_eq!(told(&events), "a\na\n");
}

#[test]
fn scrolling_loses_and_repeats_nothing() {
    let events = [
        Event::Showing(screen(&["1"])),
        Event::Scrolling(screen(&["1", "", "2", "2"])),
        Event::Scrolling(screen(&["", "2", "2"])),
        Event::Scrolling(screen(&["2", "2", "3"])),
        Event::Showing(screen(&["2", "3"])),
    ];
    assert_eq!(told(&events), "1\n\n2\n2\n3\n");
}

#[test]
fn text_that_scrolls_into_an_empty_screen_starts_at_once() {
    let events = [Event::Scrolling(screen(&[])), Event::Showing(screen(&["", "", "a", "", "b"]))];
    assert_eq!(told(&events), "a\n\nb\n");
}

#[test]
fn a_row_that_grows_stays_one_line() {
    let growing = |text| {
        let mut picture = screen(&[text]);
        picture.print_position = (0, 9);
        Event::Showing(picture)
    };
    assert_eq!(told(&["a", "a b", "a bc", "x"].map(growing)), "a bc\nx\n");
}

#[test]
fn a_prompt_and_its_answer_are_one_line() {
    let events = [
        Event::Showing(asking(&["hi"], "Name? \"L\"", Some(7))),
        Event::Showing(asking(&["hi"], "Name? \"xL\"", Some(8))),
        Event::Answered(asking(&["hi"], "Name? \"Al\"", None)),
        Event::Clearing(asking(&["hi"], "Name? \"Al\"", None), 22),
        Event::Answered(asking(&["hi"], "Name? \"Al\"", None)),
    ];
    assert_eq!(told(&events), "hi\nName? \"Al\"\nName? \"Al\"\n");
}
