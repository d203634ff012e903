//! The program at the start of a tape, which loads the rest.

use zxbasic_syntax::{Dialect, text};
use zxbasic_tape::{Contents as Kind, Header};

use super::Unfit;
use super::part::Part;
use crate::{Error, name};

const PRINTER_BUFFER: usize = 23296;
const SYSTEM_VARIABLES: usize = 23552;
/// Where a program starts, and the first of the UDGs, on a machine that has just been switched on.
const PROGRAM: usize = 23755;
const GRAPHICS: usize = 65368;
/// For the edit line, two headers, the stacks, and the 80 bytes that the ROM keeps spare.
const WORKING_ROOM: usize = 200;
const NO_LINE: u16 = 0x4000;

/// An output routine that prints nothing, so that the ROM's `Bytes:` and `Program:` do not spoil a
/// picture. The program takes the loader's place before BASIC could undo this, so the routine does
/// that itself, at the last ENTER of the last message.
const MUFFLER: &[&[u8]] = &[
    &[0xD6, 12, 0x3D, 0xC0], // SUB 12: DEC A: RET NZ, since a 13 would end the line
    &[0x21, 0xB0, 0x5C, 0x35, 0xC0], // LD HL,23728: DEC (HL): RET NZ
    &[0x2A, 0x51, 0x5C],     // LD HL,(CURCHL)
    &[0x36, 0xF4, 0x23, 0x36, 0x09], // LD (HL),F4h: INC HL: LD (HL),09h, which is PRINT-OUT
    &[0xC9],                 // RET
];
/// Points the screen's channel at the remark in the first line. Interface 1 moves them both.
const MUFFLE: &str = "LET c=PEEK 23631+256*PEEK 23632+5: LET r=PEEK 23635+256*PEEK 23636+5: \
    POKE c,r-256*INT (r/256): POKE c+1,INT (r/256)";
const ENTERS_IN_A_MESSAGE: usize = 2;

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
    let source = listing(&loaded, lowest.map(|(address, _)| address), program.is_some());
    let source = text::read(source.as_bytes(), Dialect::Spectrum, Some(text::Convention::Zmakebas));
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

fn listing(loaded: &[Part], lowest: Option<usize>, has_program: bool) -> String {
    // RAMTOP is below the UDGs already, and must not go up among them.
    let ramtop = lowest.unwrap_or(GRAPHICS).min(GRAPHICS).saturating_sub(1);
    let mut lines = vec![format!("CLEAR {ramtop}")];
    if loaded.iter().filter_map(Part::memory).any(|memory| memory.start < PRINTER_BUFFER) {
        let escapes = MUFFLER.concat().into_iter().map(|byte| format!("\\{{{byte}}}"));
        lines.insert(0, format!("REM {}", escapes.collect::<String>()));
        let enters = ENTERS_IN_A_MESSAGE * (loaded.len() + usize::from(has_program));
        lines.push(format!("POKE 23728,{}: {MUFFLE}", enters.min(u8::MAX.into())));
    }
    let load = |part: &Part| if part.is_screen() { "LOAD \"\" SCREEN$" } else { "LOAD \"\" CODE" };
    lines.extend(loaded.iter().map(|part| load(part).to_owned()));
    lines.extend(has_program.then(|| "LOAD \"\"".to_owned()));
    let numbered = lines.iter().zip(1..).map(|(line, number)| format!("{number} {line}\n"));
    numbered.chain(["#autostart 1\n".to_owned()]).collect()
}
