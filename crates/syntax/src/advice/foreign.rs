//! The words of other BASICs, and what to write in their place.

use crate::{Dialect, Keyword};

const NEXT_BASIC: &str = "belongs to the Spectrum Next's BASIC, and this is 48K BASIC";

/// Words, and what follows one of them in a sentence.
const WORDS: &[(&str, &str)] = &[
    (
        "PLAY SPECTRUM",
        "belongs to the Spectrum 128: choose that machine (in a shell, --machine 128)",
    ),
    ("LAYER SPRITE PALETTE TILE BANK REG DRIVER DPOKE DPEEK REMOUNT", NEXT_BASIC),
    (
        "PROC DEFPROC ENDPROC LOCAL",
        "is for procedures, which NextBASIC has and Sinclair BASIC lacks: use GO SUB and RETURN",
    ),
    (
        "SUB FUNCTION DECLARE ASM AS CONST CAST",
        "belongs to compilers such as Boriel's ZX Basic, not to Sinclair BASIC",
    ),
    ("END", "is not Sinclair BASIC: use STOP, or let the program run off its last line"),
    ("ELSE ELSEIF", "is not Sinclair BASIC: put the other case on the next line, with its own IF"),
    ("ENDIF", "is not Sinclair BASIC: an IF ends with its line"),
    (
        "WHILE WEND REPEAT UNTIL DO LOOP",
        "is not Sinclair BASIC: loop with IF and GO TO, or with FOR and NEXT",
    ),
    ("ON", "is not Sinclair BASIC, but a jump can be worked out, as in GO TO 100*n"),
    ("MID$", "is not Sinclair BASIC: slice the string, as in a$(2 TO 4)"),
    ("LEFT$", "is not Sinclair BASIC: slice the string, as in a$( TO 3)"),
    ("RIGHT$", "is not Sinclair BASIC: slice the string, as in a$(LEN a$-2 TO )"),
    ("INSTR", "is not Sinclair BASIC: compare slices in a loop"),
    ("ASC", "is CODE in Sinclair BASIC"),
    ("SQRT", "is SQR in Sinclair BASIC"),
    ("LOG", "is LN in Sinclair BASIC"),
    ("ASIN ARCSIN", "is ASN in Sinclair BASIC"),
    ("ACOS ARCCOS", "is ACS in Sinclair BASIC"),
    ("ATAN ARCTAN", "is ATN in Sinclair BASIC"),
    ("MOD", "is not Sinclair BASIC: a remainder is a-b*INT (a/b)"),
    ("DIV", "is not Sinclair BASIC: use INT (a/b)"),
    (
        "XOR",
        "is not Sinclair BASIC: to test that just one of two conditions holds, compare them with <>",
    ),
    ("HOME", "is CLS in Sinclair BASIC"),
    ("LOCATE HTAB VTAB", "is not Sinclair BASIC: use PRINT AT row,column"),
    ("COLOR COLOUR", "is not Sinclair BASIC: use INK and PAPER"),
    ("GET GET$", "is not Sinclair BASIC: INKEY$ gives the key that is down"),
    ("SLEEP WAIT", "is not Sinclair BASIC: PAUSE 50 waits for a second"),
    (
        "SOUND",
        "belongs to the TS2068: use BEEP seconds,pitch, or choose that machine (in a shell, --machine ts2068)",
    ),
    ("PSET", "is PLOT in Sinclair BASIC"),
    ("SWAP", "is not Sinclair BASIC: use a third variable"),
];

/// What to say of a word in capitals, if it is another BASIC's.
pub(super) fn advice(dialect: Dialect, word: &str) -> Option<String> {
    let has_keyword = |&dialect: &Dialect| Keyword::from_spelling(dialect, word).is_some();
    if has_keyword(&dialect) {
        return None;
    }
    match WORDS.iter().find(|(words, _)| words.split(' ').any(|known| known == word)) {
        Some((_, advice)) => Some(format!("{word} {advice}")),
        None => {
            let other = Dialect::ALL.iter().copied().find(has_keyword)?;
            let (id, other) = (other.id(), other.name());
            Some(format!(
                "{word} is a keyword of the {other}: choose that machine (in a shell, --machine {id})"
            ))
        }
    }
}

/// What to say of a listing that is evidently all in another language.
pub(crate) fn other_language(text: &str) -> Option<&'static str> {
    const BORIEL: &str =
        "this looks like a program for Boriel's ZX Basic compiler, which is not Sinclair BASIC";
    const NEXT: &str = "this looks like a program for the Spectrum Next, and this is 48K BASIC";
    const BORIEL_TYPES: [&str; 9] =
        ["BYTE", "UBYTE", "INTEGER", "UINTEGER", "LONG", "ULONG", "FIXED", "FLOAT", "STRING"];
    text.lines().find_map(|line| {
        let code = line[..line.floor_char_boundary(1024)].split('"').next()?.to_ascii_uppercase();
        let words = code
            .trim_start_matches(|c: char| c.is_ascii_digit() || c.is_whitespace())
            .split([' ', '\t', '(', ')', ',']);
        let words: Vec<_> = words.filter(|word| !word.is_empty()).take(16).collect();
        match words.as_slice() {
            ["#INCLUDE" | "#DEFINE" | "#PRAGMA", ..] | ["END", "SUB" | "FUNCTION" | "ASM"] => {
                Some(BORIEL)
            }
            ["DIM", ..]
                if words
                    .windows(2)
                    .any(|pair| pair[0] == "AS" && BORIEL_TYPES.contains(&pair[1])) =>
            {
                Some(BORIEL)
            }
            ["DEFPROC" | "LAYER" | "SPRITE", _, ..] | ["RUN", "AT", ..] => Some(NEXT),
            _ => None,
        }
    })
}
