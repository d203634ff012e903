//! The signs of other computers' BASICs, stored or as text.

use std::collections::HashSet;

use zxbasic_syntax::text;

/// Words that no Sinclair machine has. Many BASICs descend from Microsoft's, so it comes last.
const WORDS: [(&str, &str); 6] = [
    ("BBC BASIC", "VDU ENDPROC GCOL COLOUR ENVELOPE HIMEM OSCLI ADVAL"),
    ("Commodore BASIC", "SYS TI$ 53280 53281 54296 54272 56320 CLR"),
    ("Applesoft BASIC", "HOME HTAB VTAB HGR HPLOT HCOLOR HLIN VLIN"),
    ("Atari BASIC", "GRAPHICS SETCOLOR DRAWTO POSITION STICK STRIG"),
    ("Amstrad CPC BASIC", "PEN SYMBOL DRAWR MOVER ORIGIN"),
    (
        "Microsoft BASIC, such as GW-BASIC or QBasic",
        "LEFT$ RIGHT$ MID$ STRING$ SPACE$ INSTR ASC ELSE END WHILE WEND LOCATE COLOR PSET DEFINT \
         TIMER USING",
    ),
];
/// One such word is a slip that a Spectrum's owner might make.
const FEWEST_WORDS: usize = 2;

/// The BASIC that a listing with errors seems to be written in, if not Sinclair's.
pub(crate) fn of_faulty_lines(source: &text::Source) -> Option<&'static str> {
    let faults = source.diagnostics().iter();
    let faults = faults.filter(|fault| fault.severity != text::Severity::Warning);
    let lines: HashSet<_> = faults.map(|fault| fault.place.source.as_str()).collect();
    let words: HashSet<_> = lines.into_iter().flat_map(words_of).collect();
    let count = |known: &str| known.split(' ').filter(|&word| words.contains(word)).count();
    WORDS.iter().find(|(_, known)| count(known) >= FEWEST_WORDS).map(|&(basic, _)| basic)
}

/// The words of a line in capitals, but for those in strings and remarks.
fn words_of(line: &str) -> Vec<String> {
    let code = line.split('"').step_by(2).flat_map(|code| {
        code.split(|character: char| !character.is_ascii_alphanumeric() && character != '$')
    });
    code.map(str::to_ascii_uppercase).take_while(|word| word != "REM").collect()
}

/// The BASIC whose stored form a binary file has.
pub(super) fn stored(bytes: &[u8], extension: &str) -> Option<&'static str> {
    let word = |at: usize| Some(usize::from(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?)));
    // A ZX80 saves from address 16384 up to E_LINE, and ends its variables as the later machines do.
    let is_zx80 = || {
        let (variables, end) = (word(8)?.checked_sub(16424)?, word(10)?.checked_sub(16385)?);
        Some(variables + 40 == end || variables + 40 < end && bytes.len() < end + 256)
            .filter(|_| bytes.get(end) == Some(&0x80))
    };
    // Microsoft's lines each start with the address of the next, and end with a zero.
    let is_linked = || Some(*bytes.get(word(2)?.checked_sub(word(0)?)? + 1)? == 0);
    let has_amsdos_header = || {
        let sum = bytes.get(..67)?.iter().map(|&byte| usize::from(byte)).sum();
        Some(sum > 0 && word(67)? == sum && bytes[18] <= 1)
    };
    Some(match bytes {
        _ if is_zx80() == Some(true) => "the ZX80's BASIC",
        [0x01, 0x04 | 0x08 | 0x10 | 0x12 | 0x1C, ..] if is_linked() == Some(true) => {
            "Commodore BASIC"
        }
        [0x0D, _, _, _, .., 0x0D, 0xFF] => "BBC BASIC",
        _ if has_amsdos_header() == Some(true) => "Amstrad CPC BASIC",
        [0xFF, .., 0, 0, 0] | [0xFF, .., 0, 0, 0x1A] => "GW-BASIC or MSX BASIC",
        [0xFF | 0xFE, ..] if extension == "bas" => "GW-BASIC or MSX BASIC",
        [0xFC, 0, 1, ..] => "QuickBASIC",
        [0, 0, _, 1, ..] if extension == "bas" => "Atari BASIC",
        [0x7F, b'E', b'L', b'F', ..] => return None,
        _ if matches!(extension, "o" | "80") => "the ZX80's BASIC",
        _ => return None,
    })
}
