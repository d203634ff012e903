use super::*;
use crate::pixels::drawing::picture_of;
use crate::pixels::reading::screen_text;

fn editor() -> Editor {
    let words = ["PRINT", "PAUSE", "PAPER", "GO TO", "GO SUB", "TO", "TAB", "STR$"];
    Editor::new(words.map(String::from).into(), vec!["LET a=1".into(), "RUN".into()])
}

/// Types `text`, in which arrows stand for their keys. Returns the lines entered.
fn type_in(editor: &mut Editor, text: &str) -> Vec<String> {
    let mut entries = Vec::new();
    for sign in text.chars() {
        entries.extend(editor.press(match sign {
            '←' => Key::Left,
            '↑' => Key::Up,
            '↓' => Key::Down,
            '⇐' => Key::WordLeft,
            '⇒' => Key::WordRight,
            sign => Key::from_sign(sign),
        }));
        entries.extend(std::iter::from_fn(|| editor.next_pasted()));
    }
    entries
        .into_iter()
        .map(|entry| if let Entry::Line(text) = entry { text } else { format!("{entry:?}") })
        .collect()
}

fn bottom_rows(editor: &Editor, count: usize) -> Vec<String> {
    screen_text(&editor.drawn_over(&picture_of(&[]))).split_off(24 - count)
}

#[test]
fn keys_edit_the_line() {
    for (keys, line) in [
        ("ac←b", "abc"),
        ("abc\x7f\x01\x04", "b"),
        ("LET a$=b$⇐⇐x⇒y", "LET xa$y=b$"),
        ("one two\x17\x01\x19 ", "two one "),
        ("one two⇐\x0b", "one "),
        ("one\x15two\x1bthree", "three"),
        ("↑↑↑", "LET a=1"),
        ("draft↑↑↓↓", "draft"),
        ("let\x12", "LET a=1"),
        ("\"\x07138!*au\x07a\"", "\"▝▀ ▙█ⒶⓊa\""),
        ("10pr\t", "10PRINT "),
        ("p\ta\t", "PA"),
        ("go\tt\t", "GO TO "),
        ("gos\t", "GO SUB "),
        ("FOR i=s to\t", "FOR i=s TO "),
        ("PRINT \"pr\t", "PRINT \"pr"),
        ("\txyz\t", "xyz"),
    ] {
        assert_eq!(type_in(&mut editor(), &format!("{keys}\r")), [line], "{keys:?}");
    }
}

#[test]
fn control_d_leaves_only_an_empty_line() {
    assert_eq!(type_in(&mut editor(), "a\x04\x7f\x04"), ["Leave"]);
}

#[test]
fn the_choices_are_shown() {
    let mut editor = editor();
    type_in(&mut editor, "pa\t");
    assert_eq!(bottom_rows(&editor, 2), ["PAUSE  PAPER", "PAL"]);
}

#[test]
fn a_fault_is_marked_until_the_text_changes() {
    let mut editor = editor();
    editor.refuse("PRINT 1+*2", 8, "A value is missing");
    type_in(&mut editor, "←");
    assert_eq!(bottom_rows(&editor, 2), ["A value is missing", "PRINT 1+?*L2"]);
    type_in(&mut editor, "\x7f");
    assert_eq!(bottom_rows(&editor, 2), ["A value is missing", "PRINT 1+L2"]);
}

#[test]
fn a_paste_waits_for_a_refused_line() {
    let mut editor = editor();
    editor.paste("10 PRNT\n\n20\tSTOP\n30 RE");
    assert_eq!(editor.next_pasted(), Some(Entry::Line("10 PRNT".into())));
    editor.refuse("10 PRNT", 3, "No such keyword");
    assert_eq!(editor.next_pasted(), None);
    assert_eq!(type_in(&mut editor, "←←I\rM\r"), ["10 PRINT", "20 STOP", "30 REM"]);
}

#[test]
fn a_long_line_pushes_the_upper_screen_up() {
    let mut editor = editor();
    let rows: Vec<String> = (0..22).map(|row| row.to_string()).collect();
    let backdrop = picture_of(&Vec::from_iter(rows.iter().map(String::as_str)));
    editor.offer(&"x".repeat(100));
    let text = screen_text(&editor.drawn_over(&backdrop));
    assert_eq!([&text[0], &text[19], &text[23]], ["2", "21", "xxxxL"]);
    editor.refuse(&"x".repeat(5000), 9999, &"why ".repeat(500));
    assert!(bottom_rows(&editor, 1)[0].ends_with("x?L"));
}
