//! Help for the keywords that the ZX81 shares with the Spectrum but uses differently.

use crate::{ByDialect, Dialect, Help, Keyword};

/// Keyword, syntax, summary and example. What is empty is as on the Spectrum.
type Change = (Keyword, &'static str, &'static str, &'static str);

const CHANGES: ByDialect<&[Change]> = ByDialect::of_bases(&[], ZX81_CHANGES);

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
    fn every_example_is_a_zx81_line() {
        for keyword in Keyword::all(Dialect::Zx81) {
            let example = keyword.help_on(Dialect::Zx81).example;
            let line = crate::text::tokenise(Dialect::Zx81, 10, example);
            assert!(line.tree().errors.is_empty(), "{example}");
        }
    }
}
