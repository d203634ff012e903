//! The program at the start of a tape, which loads the rest.

use std::ops::Range;

use zxbasic_syntax::{Dialect, text};
use zxbasic_tape::{Contents as Kind, Header};

use super::Unfit;
use super::part::Part;
use crate::contents::SCREEN;
use crate::{Error, name};

const PRINTER_BUFFER: usize = 23296;
const SYSTEM_VARIABLES: usize = 23552;
/// Where a program starts, and the first of the UDGs, on a machine that has just been switched on.
const PROGRAM: usize = 23755;
const GRAPHICS: usize = 65368;
/// For the edit line, two headers, the stacks, and the 80 bytes that the ROM keeps spare.
const WORKING_ROOM: usize = 200;
const NO_LINE: u16 = 0x4000;

/// Points the screen's channel at a `RET` in the ROM, so that `Bytes:` is not printed.
const SILENCE: &str = "LET c=PEEK 23631+256*PEEK 23632+5: LET p=PEEK c: POKE c,111";
const SPEAK: &str = "POKE c,p";

/// The parts in the order in which they load, after a loader that has the first program's name.
pub(super) fn with_loader(parts: Vec<Part>, tape_name: &str) -> Result<Vec<Part>, Error> {
    let (mut loaded, mut rest): (Vec<_>, Vec<_>) =
        parts.into_iter().partition(|part| part.memory().is_some() && !part.has_owner);
    loaded.sort_by_key(|part| !part.is_screen());
    overlap(loaded.iter()).map_or(Ok(()), Err)?;
    let first = rest.iter().position(|it| it.header().as_ref().is_some_and(Header::is_program));
    let program = first.and_then(|index| {
        rest[..=index].rotate_right(1);
        start_by_itself(&mut rest[0])
    });

    let in_basic_memory = loaded.iter().filter_map(|part| Some((part.memory()?, &part.file)));
    let in_basic_memory = in_basic_memory.filter(|(memory, _)| memory.end > SYSTEM_VARIABLES);
    let lowest = in_basic_memory.map(|(memory, file)| (memory.start, file)).min();
    let source = listing(&loaded, lowest.map(|(address, _)| address), program.is_some())?;
    let source = text::read(source.as_bytes(), Dialect::Spectrum, None);
    let source = source.map_err(|error| Error::new(tape_name, error))?;

    let longest = program.map_or(0, |it| it.length.into()).max(source.listing().program.size());
    let needed = PROGRAM + longest + WORKING_ROOM;
    if let Some((address, file)) = lowest.filter(|&(address, _)| address < needed.min(GRAPHICS)) {
        return Err(Error::new(file, Unfit::NoRoomBelow { address, lowest: needed }));
    }
    let name = program.map_or_else(|| name::on_tape(tape_name), |it| it.name().to_vec());
    let loader = Part::of_program(tape_name, &name, source.listing())?;
    Ok([loader].into_iter().chain(loaded).chain(rest).collect())
}

/// The first two pieces of code that share an address. Code may well be put over a picture.
pub(super) fn overlap<'a>(parts: impl Iterator<Item = &'a Part>) -> Option<Error> {
    let code = parts.filter(|part| !part.is_screen());
    let mut code: Vec<_> = code.filter_map(|part| Some((part.memory()?, &part.file))).collect();
    code.sort_by_key(|(memory, _)| memory.start);
    let pair = code.windows(2).find(|pair| pair[1].0.start < pair[0].0.end)?;
    let (other, address) = (pair[0].1.clone(), pair[1].0.start);
    Some(Error::new(pair[1].1, Unfit::Overlap { other, address }))
}

/// A program with no auto-start line starts at its first.
fn start_by_itself(program: &mut Part) -> Option<Header> {
    if !matches!(program.header()?.contents, Kind::Program { auto_start: Some(..NO_LINE), .. }) {
        let number = program.blocks.get(1).and_then(|data| data.get(1..)?.first_chunk());
        let first = number.map(|bytes| u16::from_be_bytes(*bytes)).filter(|&it| it < NO_LINE);
        program.set_word(0, first.unwrap_or(0));
    }
    program.header()
}

fn listing(loaded: &[Part], lowest: Option<usize>, has_program: bool) -> Result<String, Error> {
    let on_screen = |part: &&Part| part.memory().is_some_and(|it| it.start < PRINTER_BUFFER);
    let is_silent = loaded.iter().any(|part| on_screen(&part));
    // RAMTOP is below the UDGs already, and must not go up among them.
    let ramtop = lowest.unwrap_or(GRAPHICS).min(GRAPHICS).saturating_sub(1);
    let mut lines = vec![format!("CLEAR {ramtop}")];
    lines.extend(is_silent.then(|| SILENCE.to_owned()));
    let load = |part: &Part| if part.is_screen() { "LOAD \"\" SCREEN$" } else { "LOAD \"\" CODE" };
    lines.extend(loaded.iter().map(|part| load(part).to_owned()));
    lines.extend(is_silent.then(|| SPEAK.to_owned()));
    if has_program {
        // The program needs its channel back, so its own name is printed, one row further down.
        let code: Vec<_> = loaded.iter().filter(on_screen).filter(|it| !it.is_screen()).collect();
        let is_free = |&row: &usize| {
            !code.iter().filter_map(|part| part.memory()).any(|memory| touches_row(&memory, row))
        };
        match (1..=20).find(is_free) {
            Some(1) => {}
            Some(row) => lines.push(format!("PRINT AT {},0;", row - 1)),
            None => return Err(Error::new(&code[0].file, Unfit::FillsScreen)),
        }
        lines.push("LOAD \"\"".to_owned());
    }
    let numbered = lines.iter().zip(1..).map(|(line, number)| format!("{number} {line}\n"));
    Ok(numbered.chain(["#autostart 1\n".to_owned()]).collect())
}

/// Whether memory has any of the pixels or attributes of a row of the screen.
fn touches_row(memory: &Range<usize>, row: usize) -> bool {
    let pixels = (0..8).map(|line| row / 8 * 2048 + line * 256 + row % 8 * 32);
    let mut starts = pixels.chain([6144 + row * 32]).map(|offset| usize::from(SCREEN.0) + offset);
    starts.any(|start| start < memory.end && memory.start < start + 32)
}
