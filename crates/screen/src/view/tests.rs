use base64::prelude::{BASE64_STANDARD, Engine};
use vt100::Color;
use zxbasic_console::parts::bitmap::{Area, Bitmap};
use zxbasic_console::parts::drawing::{BRIGHT, FLASH, picture_of, set_cell, write_row};
use zxbasic_console::parts::reading::shape_at;

use super::arrangement::Scale;
use super::*;

const HINT: &str =
    "Line 2020 waits for ZX81 key codes, which no Spectrum key gives. Try --fix-bugs";

fn window(columns: usize, rows: usize) -> Window {
    Window { columns, rows, cell: (9, 18) }
}

fn shown(picture: &Picture, margin: &Margin, depth: Depth, window: Window) -> vt100::Screen {
    let mut terminal = vt100::Parser::new(window.rows as u16, window.columns as u16, 0);
    terminal.process(&View::new(depth, None, window).update(picture, margin).unwrap());
    terminal.screen().clone()
}

#[test]
fn every_window_holds_its_arrangement() {
    for (columns, rows) in (1..300).flat_map(|columns| (1..110).map(move |rows| (columns, rows))) {
        for pixels in [false, true] {
            let Arrangement { frame, margin, .. } =
                Arrangement::fit(window(columns, rows), pixels, true, 3);
            assert!(
                [frame, margin].iter().all(|area| area.right() <= columns && area.bottom() <= rows)
            );
            assert!(
                margin == Area::default()
                    || margin.left >= frame.right()
                    || margin.top >= frame.bottom()
            );
            assert!(pixels || frame.width >= columns.min(32) && frame.height >= rows.min(24));
        }
    }
}

#[test]
fn the_picture_grows_with_the_window() {
    let scale =
        |columns, rows, pixels| Arrangement::fit(window(columns, rows), pixels, true, 2).scale;
    assert_eq!(scale(32, 24, false), Scale::Text { across: 1, down: 1 });
    assert_eq!(scale(80, 24, false), Scale::Text { across: 2, down: 1 });
    assert_eq!(scale(150, 50, false), Scale::Text { across: 4, down: 2 });
    assert_eq!(scale(80, 24, true), Scale::Pixels(2));
    assert_eq!(scale(150, 50, true), Scale::Pixels(4));
}

#[test]
fn words_stay_whole_until_there_is_a_drawing() {
    let mut picture = picture_of(&["HELLO ▛▜"]);
    let text = |picture: &Picture| {
        shown(picture, &Margin::default(), Depth::True, window(80, 24)).contents()
    };
    assert!(text(&picture).contains("HELLO ▛▜"));
    zxbasic_console::parts::drawing::set_cell(&mut picture, 5, 5, 1, 56);
    assert!(text(&picture).contains("H E L L O"));
}

#[test]
fn the_hint_is_whole_at_80_by_24() {
    let margin = Margin { hint: Some(HINT.into()), keys: &[("Esc", "BREAK")], ..Margin::default() };
    let screen = shown(&picture_of(&["HELLO"]), &margin, Depth::True, window(80, 24));
    assert!(screen.contents().trim_start().starts_with("HELLO"));
    let side = screen.rows(48, 24).collect::<Vec<_>>().join(" ");
    let side = side.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(side.ends_with(&format!("real speed Esc BREAK {HINT}")), "{side}");
}

#[test]
fn a_message_cannot_command_the_terminal() {
    let margin = Margin { notice: Some("a\x1b]0;b\x07\u{9b}c".into()), ..Margin::default() };
    assert!(
        shown(&picture_of(&[]), &margin, Depth::True, window(80, 40))
            .contents()
            .contains("a?]0;b??c")
    );
}

#[test]
fn a_short_window_gives_up_blank_rows() {
    let mut picture = picture_of(&["top"]);
    write_row(&mut picture, 23, "bottom", 56);
    let rows: Vec<_> =
        shown(&picture, &Margin::default(), Depth::True, window(32, 20)).rows(0, 32).collect();
    assert_eq!((rows[0].trim(), rows[19].trim()), ("top", "bottom"));
}

#[test]
fn colours_fall_back() {
    let mut picture = picture_of(&[]);
    write_row(&mut picture, 0, "A", BRIGHT | 1 << 3 | 6);
    for (depth, ink, paper) in [
        (Depth::True, Color::Rgb(255, 255, 0), Color::Rgb(0, 0, 255)),
        (Depth::Indexed, Color::Idx(226), Color::Idx(21)),
        (Depth::Sixteen, Color::Idx(11), Color::Idx(12)),
        (Depth::None, Color::Default, Color::Default),
    ] {
        let screen = shown(&picture, &Margin::default(), depth, window(32, 24));
        let cell = screen.cell(0, 0).unwrap();
        assert_eq!((cell.contents(), cell.fgcolor(), cell.bgcolor()), ("A", ink, paper));
        assert_eq!(cell.inverse(), depth == Depth::None);
    }
}

#[test]
fn the_environment_gives_the_depth() {
    let depth = |term: &str, colorterm: &str, no_color: &str| {
        Depth::of(term, colorterm == "truecolor", !no_color.is_empty())
    };
    assert_eq!(depth("xterm", "truecolor", ""), Depth::True);
    assert_eq!(depth("xterm", "truecolor", "1"), Depth::None);
    if cfg!(unix) {
        assert_eq!(depth("tmux-256color", "", ""), Depth::Indexed);
        assert_eq!(depth("linux", "", ""), Depth::Sixteen);
    }
}

#[test]
fn only_changes_are_sent() {
    let mut view = View::new(Depth::Sixteen, None, window(32, 24));
    let mut update = |picture: &Picture| {
        String::from_utf8(view.update(picture, &Margin::default()).unwrap()).unwrap()
    };
    let mut picture = picture_of(&["AB"]);
    update(&picture);
    picture.flash_swapped = true;
    assert_eq!(update(&picture), "");
    let shape = shape_at(&picture, 0, 1);
    set_cell(&mut picture, 0, 1, shape, FLASH | 56);
    assert_eq!(update(&picture), "\x1b[?2026h\x1b[1;2H\x1b[0;37;40mB\x1b[0m\x1b[?2026l");
}

/// The images in kitty's commands, each with the row and column, from 0, where it was put.
fn kitty_images(bytes: &[u8]) -> Vec<(usize, usize, Bitmap)> {
    let text = String::from_utf8_lossy(bytes);
    let images = text.split("\x1b[").filter(|part| part.contains("a=T")).map(|part| {
        let (place, commands) = part.split_once('H').unwrap();
        let (row, column) = place.split_once(';').unwrap();
        let data: String = commands
            .split("\x1b\\")
            .filter_map(|command| Some(command.split_once(';')?.1))
            .collect();
        let file = std::io::Cursor::new(BASE64_STANDARD.decode(data).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut pixels).unwrap();
        let bitmap = Bitmap { width: info.width as usize, height: info.height as usize, pixels };
        (row.parse::<usize>().unwrap() - 1, column.parse::<usize>().unwrap() - 1, bitmap)
    });
    images.collect()
}

#[test]
fn kitty_tiles_add_up_to_the_exact_picture() {
    let mut view = View::new(Depth::True, Some(Protocol::Kitty), window(80, 24));
    let mut picture = picture_of(&["▛ every pixel, twice over ▞▞▞▞▞▜"; 24]);
    picture.border = 2;
    let mut terminal = vec![[0; 720]; 432];
    for (row, column, tile) in kitty_images(&view.update(&picture, &Margin::default()).unwrap()) {
        for y in 0..tile.height {
            terminal[row * 18 + y][column * 9..][..tile.width].copy_from_slice(tile.line(y));
        }
    }
    let bitmap = Bitmap::of(&picture);
    for (x, y) in (0..640).flat_map(|x| (0..396).map(move |y| (x, y))) {
        assert_eq!(terminal[y][x + 40], bitmap.line(21 + y / 2)[x / 2], "{x},{y}");
    }

    set_cell(&mut picture, 1, 6, 0, 56);
    assert_eq!(kitty_images(&view.update(&picture, &Margin::default()).unwrap()).len(), 1);
}
