//! A short cut for most of what is printed: letters, digits and spaces, along a row of the upper
//! screen. Only the first of a row can scroll or fail, and none can change the channel.

use std::collections::VecDeque;

use super::colours::{self, Brush};
use super::display::Cursor;
use super::print::{Blend, Blocked, make_room_for};
use super::rom::Rom;
use super::sysvars::*;
use super::timing::HARDWARE;
use super::ula::Ula;
use crate::SCREEN_BYTES;
use crate::ram::{RAM_START, Ram};
use crate::state::State;

/// From a font's address to the end of its last character.
const FONT_SPAN: u16 = 1024;

fn is_plain(code: u8) -> bool {
    matches!(code, b' '..=b'z')
}

/// Whether [`print_along_row`] can print `code`.
#[inline]
pub(super) fn can_print(ram: &Ram, code: u8) -> bool {
    let cursor = Cursor::read(ram, S_POSN);
    is_plain(code)
        && (2..=Cursor::FIRST_COLUMN).contains(&cursor.columns_left)
        && is_usual(ram, cursor, ram.word(DF_CC))
}

/// Does what [`print_code`](super::print::print_code) would with one or more of the first `codes`,
/// and takes them away. If it is blocked, that is just the first.
pub(super) fn print_along_row(
    state: &mut State,
    ula: &Ula,
    codes: &mut VecDeque<u8>,
    deadline: u64,
) -> Result<(), Blocked> {
    let mut cursor = Cursor::read(&state.ram, S_POSN);
    if cursor.columns_left == Cursor::FIRST_COLUMN {
        state.ram.switch(FLAGS, NO_LEADING_SPACE, codes[0] == b' ');
        cursor = make_room_for(state, ula, cursor).inspect_err(|_| _ = codes.pop_front())?;
        cursor.set(&mut state.ram);
    }
    let (text, _) = codes.as_slices();
    let room = usize::from(cursor.columns_left) - 1;
    let mut count = text.iter().take(room).take_while(|&&code| is_plain(code)).count();
    if state.clock.after_work(u64::from(HARDWARE.glyph) * count as u64) > deadline {
        count = 1;
    }
    state.spend(HARDWARE.glyph * count as u32);
    let ram = &mut state.ram;
    let address = ram.word(DF_CC);
    draw(ram, address, &text[..count]);
    ram.switch(FLAGS, NO_LEADING_SPACE, text[count - 1] == b' ');
    Cursor { columns_left: cursor.columns_left - count as u8, ..cursor }.write(ram, S_POSN);
    ram.set_word(DF_CC, address + count as u16);
    codes.drain(..count);
    Ok(())
}

/// Whether the channel, the position and the font are free of a program's tricks.
fn is_usual(ram: &Ram, cursor: Cursor, address: u16) -> bool {
    !ram.has(FLAGS, USING_PRINTER)
        && !ram.has(TV_FLAG, USING_LOWER_SCREEN)
        && ram.word(ram.word(CURCHL)) == Rom::of(ram).print
        // Scrolling must leave the position on the screen.
        && (1..=24).contains(&cursor.line)
        && (1..24).contains(&ram[DF_SZ])
        && matches!(address.to_be_bytes(), [0x40 | 0x48 | 0x50, low] if low % 32 == cursor.column())
        // Shapes that lie in the screen or the system variables would change as they are printed.
        && !(RAM_START - FONT_SPAN + 1..CHANNELS).contains(&ram.word(CHARS))
}

fn draw(ram: &mut Ram, address: u16, text: &[u8]) {
    let (font, blend, brush) = (ram.word(CHARS), Blend::of(ram), Brush::of(ram));
    let shape_of = |ram: &Ram, code: u8| ram.array::<8>(font.wrapping_add(8 * u16::from(code)));
    let first = usize::from(address - RAM_START);
    if text.len() > 2 && text.iter().all(|&code| code == text[0]) {
        // Such are the spaces for a comma or `TAB`.
        for (line, pixels) in shape_of(ram, text[0]).into_iter().enumerate() {
            let run = &mut ram.lowest_mut::<SCREEN_BYTES>()[first + 256 * line..][..text.len()];
            change_run(run, blend.hides_the_old(), |old| blend.over(old, pixels));
        }
    } else {
        for (top, &code) in (first..).zip(text) {
            let shape = shape_of(ram, code);
            let lines = &mut ram.lowest_mut::<SCREEN_BYTES>()[top..][..=7 * 256];
            for (line, pixels) in shape.into_iter().enumerate() {
                let old = if blend.hides_the_old() { 0 } else { lines[256 * line] };
                lines[256 * line] = blend.over(old, pixels);
            }
        }
    }
    let first = usize::from(colours::cell_of(address) - RAM_START);
    let run = &mut ram.lowest_mut::<SCREEN_BYTES>()[first..][..text.len()];
    change_run(run, brush.hides_the_old(), |old| brush.over(old));
}

#[inline(always)]
fn change_run(run: &mut [u8], hides_the_old: bool, change: impl Fn(u8) -> u8) {
    if hides_the_old {
        run.fill(change(0));
    } else {
        run.iter_mut().for_each(|byte| *byte = change(*byte));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::{Config, RngSeed};

    use super::super::print::print_code;
    use super::super::streams;
    use super::*;
    use crate::{Dialect, Keyboard, Machine};

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn the_short_cut_leaves_what_printing_each_code_does(
            text in "( {0,20}|a{0,9}|[ -~]{0,20}|\\x06|\\r){1,8}",
            colours in (any::<u8>(), prop_oneof![Just(0), any::<u8>()], any::<u8>()),
            (line, columns_left) in (prop_oneof![1..4_u8, 0..26_u8], 1..=33_u8),
            (lower_rows, scrolls) in (select(&[2, 2, 2, 0, 1, 23, 24][..]), 1..4_u8),
            font in select(&[0x3C00, 0x3C00, 0x3C01, 0x0100, 0x5B00, 0xFF00][..]),
        ) {
            let (mut slow, ula) = (Machine::new(Dialect::Spectrum, Keyboard::Scripted).0.state, Ula::default());
            streams::select_afresh(&mut slow, streams::SCREEN);
            let pattern = slow.ram.bytes(0, SCREEN_BYTES).to_vec();
            slow.ram.write(RAM_START, &pattern);
            slow.ram.write(ATTR_T, &<[u8; 3]>::from(colours));
            slow.ram.set_word(CHARS, font);
            slow.ram.set(DF_SZ, lower_rows);
            slow.ram.set(SCR_CT, scrolls);
            Cursor { line, columns_left }.set(&mut slow.ram);
            let mut quick = slow.clone();
            let print = |state: &mut State, may_cut: bool| {
                let mut codes = VecDeque::from(text.clone().into_bytes());
                while let Some(&code) = codes.front() {
                    let printed = if may_cut && can_print(&state.ram, code) {
                        print_along_row(state, &ula, &mut codes, u64::MAX)
                    } else {
                        codes.pop_front();
                        print_code(state, &ula, code, &mut codes)
                    };
                    if printed.is_err() {
                        break;
                    }
                }
                (codes, state.clock.now())
            };
            prop_assert_eq!(print(&mut quick, true), print(&mut slow, false));
            prop_assert!(quick.ram.bytes(0, usize::MAX) == slow.ram.bytes(0, usize::MAX));
        }
    }
}
