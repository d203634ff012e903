//! Help for the keywords that another machine shares with the 48K Spectrum but uses differently.

use crate::{ByDialect, Dialect, Help, Keyword};

/// Keyword, syntax, summary and example. What is empty is as on the Spectrum.
type Change = (Keyword, &'static str, &'static str, &'static str);

const CHANGES: ByDialect<&[Change]> = ByDialect {
    spectrum: &[],
    zx81: ZX81_CHANGES,
    spectrum128: SPECTRUM_128_CHANGES,
    ts2068: TS2068_CHANGES,
};

#[rustfmt::skip]
const SPECTRUM_128_CHANGES: &[Change] = {
    use Keyword::*;
    &[
        (Cat, "CAT !", "Lists the files on the RAM disc.", "CAT !"),
        (Erase, "ERASE !name$", "Removes a file from the RAM disc.", "ERASE !\"map\""),
        (Format, "FORMAT \"p\";rate", "Sets the serial printer's rate; here it does nothing.", "FORMAT \"p\";1200"),
        (Move, "", "Does nothing.", ""),
        (Save, "SAVE [!]name$ [LINE n|CODE start,length|SCREEN$|DATA a()]", "Saves the program, memory, the picture or an array; with !, to the RAM disc.", ""),
        (Load, "LOAD [!]name$ [CODE [start[,length]]|SCREEN$|DATA a()]", "Loads a program, memory, the picture or an array; with !, from the RAM disc.", ""),
        (Merge, "MERGE [!]name$", "Adds a saved program's lines and variables; with !, from the RAM disc.", ""),
    ]
};

#[rustfmt::skip]
const TS2068_CHANGES: &[Change] = {
    use Keyword::*;
    const NO_DEVICE: &str = "Meant for devices; without them it gives report J.";
    &[
        (Cat, "CAT device$,...", NO_DEVICE, "CAT \"a\",1"),
        (Erase, "ERASE device$,...", NO_DEVICE, "ERASE \"a\",1"),
        (Format, "FORMAT device$,...", NO_DEVICE, "FORMAT \"a\",1"),
        (Move, "MOVE device$,...", NO_DEVICE, "MOVE \"a\",1"),
        (Pause, "", "Waits for n sixtieths of a second or for a key; 0 waits only for a key.", "PAUSE 60"),
    ]
};

#[rustfmt::skip]
const ZX81_CHANGES: &[Change] = {
    use Keyword::*;
    &[
        (Inkey, "", "", "IF INKEY$=\"\" THEN GOTO 10"),
        (Code, "", "The code of the first character, or 0. The codes are not ASCII.", ""),
        (Chr, "", "", "PRINT CHR$ 38"),
        (Peek, "", "", "PRINT PEEK 16389"),
        (Usr, "USR address", "Runs machine code, and gives BC.", "RAND USR 16514"),
        (Then, "IF condition THEN statement", "", ""),
        (Step, "", "", "FOR I=10 TO 0 STEP -2"),
        (Stop, "", "Stops the program with report 9; CONT goes on after it.", ""),
        (Continue, "CONT", "", "CONT"),
        (For, "", "", "FOR I=1 TO 5"),
        (Next, "", "", "NEXT I"),
        (GoTo, "GOTO line", "", "GOTO 10"),
        (GoSub, "GOSUB line", "", "GOSUB 1000"),
        (Return, "", "Goes back to the line after the last GOSUB.", "RETURN"),
        (Input, "INPUT variable", "Asks for a value, with no prompt. It needs a numbered line.", "INPUT AGE"),
        (Load, "LOAD name$", "Loads a program with its variables and its screen.", ""),
        (Save, "SAVE name$", "Saves the program with its variables and its screen.", "SAVE \"GAME\""),
        (Pause, "", "Waits for so many fiftieths of a second, or for a key; from 32768, only for a key.", ""),
        (Poke, "", "", "POKE 16418,0"),
        (Print, "PRINT items", "Shows items parted by ; or , and gives report 5 when the screen is full.", "PRINT \"PI IS \";PI"),
        (Plot, "", "Inks one of 64 by 44 blocks, counted from the bottom left.", ""),
        (Run, "", "Deletes the variables and starts the program, from a line if one is given.", "RUN"),
        (Randomize, "RAND [seed]", "", "RAND 1"),
        (If, "IF condition THEN statement", "Runs the statement if the condition is not 0.", "IF A>9 THEN GOTO 100"),
        (Cls, "", "", "CLS"),
        (Clear, "CLEAR", "Deletes the variables.", "CLEAR"),
    ]
};

impl Keyword {
    /// Its [`help`](Self::help), as it applies to one machine.
    pub fn help_on(self, dialect: Dialect) -> Help {
        let help = self.help();
        let change = CHANGES[dialect].iter().find(|change| change.0 == self);
        let or = |changed: &'static str, usual| if changed.is_empty() { usual } else { changed };
        change.map_or(help, |&(_, syntax, summary, example)| Help {
            syntax: or(syntax, help.syntax),
            summary: or(summary, help.summary),
            example: or(example, help.example),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_is_a_line_for_its_machine() {
        for &dialect in Dialect::ALL {
            for example in Keyword::all(dialect).map(|keyword| keyword.help_on(dialect).example) {
                let line = crate::text::tokenise(dialect, 10, example);
                assert!(line.tree().errors.is_empty(), "{example}");
            }
        }
    }
}
