//! Streams, and the channels K, S and P that they lead to.

use zxbasic_number::Number;

use super::colours;
use super::rom::Rom;
use super::sysvars::*;
use super::timing::HARDWARE;
use crate::ram::Ram;
use crate::report::Fault;
use crate::state::State;

/// The ROM's own streams, which a program cannot redirect.
pub(super) const KEYBOARD: i8 = -3;
pub(super) const SCREEN: i8 = -2;

/// What streams -3 to 3 lead to at power-on: one more than the channel's offset from CHANS.
pub(super) const FIRST_STREAMS: [u16; 7] = [K, S, 11, K, K, S, P];
const K: u16 = 1;
const S: u16 = 6;
const P: u16 = 16;

pub(super) fn entry(stream: i8) -> u16 {
    STRMS.wrapping_add_signed(2 * (i16::from(stream) + 3))
}

fn numbered(stream: Number) -> Result<i8, Fault> {
    match stream.to_u8()? {
        stream @ ..16 => Ok(stream as i8),
        _ => Err(Fault::INVALID_STREAM),
    }
}

/// The address of the record of the channel that `stream` is open to.
fn channel_of(ram: &Ram, stream: i8) -> Option<u16> {
    Some(ram.word(CHANS).wrapping_add(ram.word(entry(stream)).checked_sub(1)?))
}

fn letter_of(ram: &Ram, channel: u16) -> u8 {
    ram[channel.wrapping_add(4)]
}

pub(super) fn select(state: &mut State, stream: i8) -> Result<(), Fault> {
    let channel = channel_of(&state.ram, stream).ok_or(Fault::INVALID_STREAM)?;
    state.ram.set_word(CURCHL, channel);
    reselect(state);
    Ok(())
}

pub(super) fn require_open(ram: &Ram, stream: Number) -> Result<(), Fault> {
    channel_of(ram, numbered(stream)?).map(drop).ok_or(Fault::INVALID_STREAM)
}

/// `#n`.
pub(super) fn select_numbered(state: &mut State, stream: Number) -> Result<(), Fault> {
    select(state, numbered(stream)?)
}

/// Selects one of the ROM's streams, and undoes any change to its channel's routines.
pub(super) fn select_afresh(state: &mut State, stream: i8) {
    if select(state, stream).is_ok() {
        let channel = state.ram.word(CURCHL);
        state.ram.set_word(channel, Rom::of(&state.ram).print);
        if stream == KEYBOARD {
            state.ram.set_word(channel.wrapping_add(2), Rom::of(&state.ram).key_input);
        }
    }
}

/// Sets the flags for the current channel.
pub(super) fn reselect(state: &mut State) {
    state.spend(HARDWARE.open_channel);
    let ram = &mut state.ram;
    let letter = letter_of(ram, ram.word(CURCHL));
    ram.switch(FLAGS2, USING_CHANNEL_K, letter == b'K');
    match letter {
        b'K' | b'S' => {
            ram.switch(TV_FLAG, USING_LOWER_SCREEN, letter == b'K');
            ram.switch(FLAGS, USING_PRINTER | if letter == b'K' { NEW_KEY } else { 0 }, false);
            colours::reset_temporary(ram);
        }
        b'P' => ram.switch(FLAGS, USING_PRINTER, true),
        _ => {}
    }
}

/// Gives report J unless the current channel reads the keyboard.
pub(super) fn require_keyboard(ram: &Ram) -> Result<(), Fault> {
    let routine = ram.word(ram.word(CURCHL).wrapping_add(2));
    if routine == Rom::of(ram).key_input { Ok(()) } else { Err(Fault::INVALID_DEVICE) }
}

/// `INKEY$#n`. It never has a key, since selecting channel K forgets any that was pressed.
pub(super) fn poll(state: &mut State, stream: Number) -> Result<(), Fault> {
    let before = state.ram.word(CURCHL);
    select(state, numbered(stream).or(Err(Fault::INTEGER_OUT_OF_RANGE))?)?;
    require_keyboard(&state.ram)?;
    state.ram.set_word(CURCHL, before);
    reselect(state);
    Ok(())
}

pub(super) fn open(state: &mut State, stream: Number, name: Vec<u8>) -> Result<(), Fault> {
    let (stream, ram) = (numbered(stream)?, &mut state.ram);
    if channel_of(ram, stream).is_some_and(|channel| !b"KSP".contains(&letter_of(ram, channel))) {
        return Err(Fault::INVALID_STREAM);
    }
    let channel = match name[..] {
        [b'k' | b'K'] => K,
        [b's' | b'S'] => S,
        [b'p' | b'P'] => P,
        _ => return Err(Fault::INVALID_FILE_NAME),
    };
    ram.set_word(entry(stream), channel);
    Ok(())
}

/// Streams 0 to 3 go back to their first channels. Closing one that is not open crashes the real
/// machine, and here gives the report that it often does.
pub(super) fn close(state: &mut State, stream: Number, must_be_open: bool) -> Result<(), Fault> {
    let stream = numbered(stream)?;
    if must_be_open && channel_of(&state.ram, stream).is_none() {
        state.note_difference("CLOSE of a stream that is not open gives a report, and no crash");
        return Err(Fault::INVALID_STREAM);
    }
    let first = FIRST_STREAMS.get(stream as usize + 3).copied();
    state.ram.set_word(entry(stream), first.unwrap_or(0));
    Ok(())
}
