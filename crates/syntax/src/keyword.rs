//! The one table of keywords: their codes and spellings on each machine, and their help.

use std::sync::LazyLock;

use crate::{ByDialect, Dialect};

/// What `HELP` says of a keyword.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Help {
    /// Its form. Square brackets hold what is optional.
    pub syntax: &'static str,
    /// What it does, in one sentence.
    pub summary: &'static str,
    /// A line that uses it: for the Spectrum, unless only another machine has the keyword.
    pub example: &'static str,
}

struct Entry {
    keyword: Keyword,
    full_spelling: &'static str,
    /// Code and spelling on each machine. Code 0 stands for none.
    forms: ByDialect<(u8, &'static str)>,
    help: Help,
}

macro_rules! keywords {
    ($($variant:ident $spelling:literal $spectrum:literal $zx81:literal $(as $short:literal)?
        $(on 128: $on_128:literal)? $(on 2068: $on_2068:literal)?:
        $syntax:literal, $summary:literal, $example:literal;)*) => {
        /// A word or sign that is stored as one token.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Keyword {
            $(#[doc = concat!("`", $syntax, "`. ", $summary)] $variant,)*
        }

        const TABLE: &[Entry] = &[$(Entry {
            keyword: Keyword::$variant,
            full_spelling: $spelling,
            forms: ByDialect {
                spectrum: ($spectrum, $spelling),
                zx81: ($zx81, [$($short,)? $spelling][0]),
                spectrum128: ([$($on_128,)? $spectrum][0], $spelling),
                ts2068: ([$($on_2068,)? $spectrum][0], $spelling),
            },
            help: Help { syntax: $syntax, summary: $summary, example: $example },
        },)*];
    };
}

// Variant, spelling, code on the Spectrum, code on the ZX81: syntax, summary, example. The 128 and
// the TS2068 have the Spectrum's code, unless the row gives another.
keywords! {
    Rnd "RND" 165 64: "RND", "The next pseudo-random number, from 0 up to but not including 1.", "PRINT 1+INT (RND*6)";
    Inkey "INKEY$" 166 65: "INKEY$", "The key that is down now, or an empty string.", "PAUSE 0: PRINT INKEY$";
    Pi "PI" 167 66: "PI", "The ratio of a circle's circumference to its diameter.", "PRINT 2*PI";
    Fn "FN" 168 0: "FN f(arguments)", "Calls a function that DEF FN defines.", "PRINT FN s(7)";
    Point "POINT" 169 0: "POINT (x,y)", "1 if the pixel has the ink colour, 0 if it has the paper colour.", "PLOT 9,9: PRINT POINT (9,9)";
    Screen "SCREEN$" 170 0: "SCREEN$ (row,column)", "The character shown in a cell; after SAVE or LOAD, the whole picture.", "PRINT AT 0,0;\"A\";SCREEN$ (0,0)";
    Attr "ATTR" 171 0: "ATTR (row,column)", "The colours of a cell, as 128*flash + 64*bright + 8*paper + ink.", "PRINT ATTR (0,0)";
    At "AT" 172 193: "PRINT AT row,column", "Moves the print position to a row (0 to 21) and a column (0 to 31).", "PRINT AT 11,13;\"middle\"";
    Tab "TAB" 173 194: "PRINT TAB column", "Moves on to a column, on the next row if it is already passed.", "PRINT \"name\";TAB 20;\"score\"";
    ValString "VAL$" 174 0: "VAL$ s$", "Works out a string as a string expression.", "PRINT VAL$ \"\"\"a\"\"+\"\"b\"\"\"";
    Code "CODE" 175 196: "CODE s$", "The code of the first character, or 0; after SAVE or LOAD, a block of memory.", "PRINT CODE \"A\"";
    Val "VAL" 176 197: "VAL s$", "Works out a string as a numeric expression.", "PRINT VAL \"6*7\"";
    Len "LEN" 177 198: "LEN s$", "The number of characters in a string.", "PRINT LEN \"Sinclair\"";
    Sin "SIN" 178 199: "SIN x", "The sine of an angle in radians.", "PRINT SIN (PI/6)";
    Cos "COS" 179 200: "COS x", "The cosine of an angle in radians.", "PRINT COS (PI/3)";
    Tan "TAN" 180 201: "TAN x", "The tangent of an angle in radians.", "PRINT TAN (PI/4)";
    Asn "ASN" 181 202: "ASN x", "The arcsine, in radians, of a number from -1 to 1.", "PRINT ASN 1";
    Acs "ACS" 182 203: "ACS x", "The arccosine, in radians, of a number from -1 to 1.", "PRINT ACS 0";
    Atn "ATN" 183 204: "ATN x", "The arctangent, in radians.", "PRINT 4*ATN 1";
    Ln "LN" 184 205: "LN x", "The natural logarithm of a positive number.", "PRINT LN 1000/LN 10";
    Exp "EXP" 185 206: "EXP x", "The number e raised to a power.", "PRINT EXP 1";
    Int "INT" 186 207: "INT x", "Rounds down to a whole number, so INT -2.5 is -3.", "PRINT INT 3.9";
    Sqr "SQR" 187 208: "SQR x", "The square root.", "PRINT SQR 2";
    Sgn "SGN" 188 209: "SGN x", "-1, 0 or 1, as the number is negative, zero or positive.", "PRINT SGN -5";
    Abs "ABS" 189 210: "ABS x", "The number without its sign.", "PRINT ABS -5";
    Peek "PEEK" 190 211: "PEEK address", "The byte at an address in memory.", "PRINT PEEK 23672";
    In "IN" 191 0: "IN port", "The byte read from a port; the even ports give the keyboard.", "PRINT IN 65278";
    Usr "USR" 192 212: "USR address | USR s$", "Calls machine code, or gives the address of a user-defined graphic.", "POKE USR \"a\",255";
    Str "STR$" 193 213: "STR$ x", "A number as the string that PRINT would show.", "PRINT LEN STR$ 1000";
    Chr "CHR$" 194 214: "CHR$ code", "The character with a code from 0 to 255.", "PRINT CHR$ 65";
    Not "NOT" 195 215: "NOT x", "1 if the number is 0, otherwise 0.", "IF NOT 1>2 THEN PRINT \"true\"";
    Bin "BIN" 196 0: "BIN digits", "A number written with up to 16 binary digits.", "PRINT BIN 101010";
    Or "OR" 197 217: "x OR y", "1 if y is not 0, otherwise x.", "IF 1>2 OR 2>1 THEN PRINT \"one holds\"";
    And "AND" 198 218: "x AND y", "x if y is not 0, otherwise 0 or the empty string.", "PRINT \"yes\" AND 2>1";
    LessOrEqual "<=" 199 219: "x<=y", "1 if a number or string is at most the other, otherwise 0.", "PRINT 2<=3";
    GreaterOrEqual ">=" 200 220: "x>=y", "1 if a number or string is at least the other, otherwise 0.", "PRINT \"b\">=\"a\"";
    NotEqual "<>" 201 221: "x<>y", "1 if two numbers or two strings differ, otherwise 0.", "PRINT 2<>3";
    Line "LINE" 202 0: "INPUT LINE s$ | SAVE name$ LINE n", "Reads a string without quotes, or makes a saved program start itself.", "INPUT \"Name? \"; LINE n$";
    Then "THEN" 203 222: "IF condition THEN statements", "Comes between the condition of IF and what depends on it.", "IF 2>1 THEN PRINT \"so it is\"";
    To "TO" 204 223: "FOR v=first TO last | s$(first TO last)", "Gives the limit of a loop, or the ends of a slice of a string.", "PRINT \"Spectrum\"(2 TO 4)";
    Step "STEP" 205 224: "FOR v=first TO last STEP change", "Sets what NEXT adds to the loop's variable; without it, 1.", "FOR i=10 TO 0 STEP -2: PRINT i: NEXT i";
    DefFn "DEF FN" 206 0: "DEF FN f(parameters)=expression", "Defines a function in a numbered line; every name is one letter.", "DEF FN s(x)=x*x";
    Cat "CAT" 207 0: "CAT", "Meant for Microdrives; without them it gives report O.", "CAT";
    Format "FORMAT" 208 0: "FORMAT s$", "Meant for Microdrives; without them it gives report O.", "FORMAT \"m\"";
    Move "MOVE" 209 0: "MOVE from$,to$", "Meant for Microdrives; without them it gives report O.", "MOVE \"a\",\"b\"";
    Erase "ERASE" 210 0: "ERASE s$", "Meant for Microdrives; without them it gives report O.", "ERASE \"a\"";
    Open "OPEN #" 211 0: "OPEN #stream,channel$", "Joins a stream to the screen (s), the keyboard (k) or the printer (p).", "OPEN #4,\"s\": PRINT #4;\"hello\"";
    Close "CLOSE #" 212 0: "CLOSE #stream", "Parts a stream from its channel.", "OPEN #4,\"s\": CLOSE #4";
    Merge "MERGE" 213 0: "MERGE name$", "Adds a saved program's lines and variables to those in memory.", "MERGE \"extras\"";
    Verify "VERIFY" 214 0: "VERIFY name$", "Checks that what was saved is the same as what is in memory.", "VERIFY \"game\"";
    Beep "BEEP" 215 0: "BEEP seconds,pitch", "Sounds a note, its pitch in semitones above middle C.", "BEEP .5,9";
    Circle "CIRCLE" 216 0: "CIRCLE x,y,radius", "Draws a circle.", "CIRCLE 128,88,60";
    Ink "INK" 217 0: "INK colour", "Sets the foreground: 0 black, 1 blue, 2 red, 3 magenta, 4 green, 5 cyan, 6 yellow, 7 white.", "PRINT INK 2;\"red\"";
    Paper "PAPER" 218 0: "PAPER colour", "Sets the background to a colour from 0 to 7; 8 keeps it and 9 contrasts.", "PRINT PAPER 6;\"on yellow\"";
    Flash "FLASH" 219 0: "FLASH 0|1|8", "Makes what is printed next flash, or not.", "PRINT FLASH 1;\"look\"";
    Bright "BRIGHT" 220 0: "BRIGHT 0|1|8", "Makes what is printed next brighter, or not.", "PRINT BRIGHT 1;\"bright\"";
    Inverse "INVERSE" 221 0: "INVERSE 0|1", "Swaps ink and paper in what is printed next, or not.", "PRINT INVERSE 1;\"swapped\"";
    Over "OVER" 222 0: "OVER 0|1", "Makes printing and drawing flip the pixels already there, or not.", "PRINT \"o\";CHR$ 8; OVER 1;\"/\"";
    Out "OUT" 223 0: "OUT port,byte", "Writes a byte to a port; port 254 sets the border.", "OUT 254,2";
    Lprint "LPRINT" 224 225: "LPRINT items", "Like PRINT, on the printer.", "LPRINT \"on paper\"";
    Llist "LLIST" 225 226: "LLIST [line]", "Like LIST, on the printer.", "LLIST 100";
    Stop "STOP" 226 227: "STOP", "Stops the program with report 9; CONTINUE goes on after it.", "IF 2>1 THEN STOP";
    Read "READ" 227 0: "READ variables", "Sets variables to the next items of the program's DATA.", "READ n,n$";
    Data "DATA" 228 0: "DATA expressions", "Holds items for READ; after SAVE or LOAD, names an array.", "DATA 1,\"one\",2,\"two\"";
    Restore "RESTORE" 229 0: "RESTORE [line]", "Makes READ go on from the first DATA at or after a line.", "RESTORE 9000";
    New "NEW" 230 230: "NEW", "Deletes the program and its variables.", "NEW";
    Border "BORDER" 231 0: "BORDER colour", "Sets the border to a colour from 0 to 7.", "BORDER 1";
    Continue "CONTINUE" 232 232 as "CONT": "CONTINUE", "Goes on from where the program last stopped.", "CONTINUE";
    Dim "DIM" 233 233: "DIM a(sizes)", "Makes an array, counted from 1; a string array's last size is the strings' length.", "DIM n$(10,20)";
    Rem "REM" 234 234: "REM anything", "A remark: the rest of the line is ignored.", "REM the main loop";
    For "FOR" 235 235: "FOR v=first TO last [STEP change]", "Starts a loop that NEXT ends; its variable is one letter.", "FOR i=1 TO 5: PRINT i: NEXT i";
    GoTo "GO TO" 236 236 as "GOTO": "GO TO line", "Jumps to a line, or to the first one after it.", "GO TO 10";
    GoSub "GO SUB" 237 237 as "GOSUB": "GO SUB line", "Jumps to a line, and comes back at RETURN.", "GO SUB 1000";
    Input "INPUT" 238 238: "INPUT items", "Asks for the value of each variable, and prints the other items as a prompt.", "INPUT \"How old? \";age";
    Load "LOAD" 239 239: "LOAD name$ [CODE|SCREEN$|DATA a()]", "Loads a program, memory, a picture or an array; \"\" takes the next one.", "LOAD \"game\"";
    List "LIST" 240 240: "LIST [line]", "Shows the program, from a line if one is given.", "LIST 100";
    Let "LET" 241 241: "LET variable=expression", "Gives a variable a value; the word LET cannot be left out.", "LET score=0";
    Pause "PAUSE" 242 242: "PAUSE frames", "Waits for so many fiftieths of a second, or for a key.", "PAUSE 50";
    Next "NEXT" 243 243: "NEXT v", "Steps a loop's variable, and goes round again unless it is past the limit.", "FOR i=1 TO 3: PRINT i: NEXT i";
    Poke "POKE" 244 244: "POKE address,byte", "Writes a byte to memory.", "POKE 22528,16";
    Print "PRINT" 245 245: "PRINT items", "Shows items: ; joins them, a comma moves half a row on and ' starts a new row.", "PRINT \"6*7=\";6*7";
    Plot "PLOT" 246 246: "PLOT x,y", "Inks one pixel, counted from the bottom left.", "PLOT 20,20";
    Run "RUN" 247 247: "RUN [line]", "Clears the variables and starts the program.", "RUN";
    Save "SAVE" 248 248: "SAVE name$ [LINE n|CODE start,length|SCREEN$|DATA a()]", "Saves the program, memory, the picture or an array.", "SAVE \"game\" LINE 10";
    Randomize "RANDOMIZE" 249 249 as "RAND": "RANDOMIZE [seed]", "Sets where RND starts; with 0 or nothing, somewhere unforeseeable.", "RANDOMIZE 1: PRINT RND";
    If "IF" 250 250: "IF condition THEN statements", "Runs the rest of the line only if the condition is not 0.", "IF 2>1 THEN PRINT \"yes\"";
    Cls "CLS" 251 251: "CLS", "Clears the screen.", "CLS";
    Draw "DRAW" 252 0: "DRAW across,up[,angle]", "Draws a line, or an arc through an angle, from the last point plotted.", "PLOT 50,50: DRAW 100,0,PI";
    Clear "CLEAR" 253 253: "CLEAR [address]", "Deletes the variables; an address becomes the top of BASIC's memory.", "CLEAR 59999";
    Return "RETURN" 254 254: "RETURN", "Goes back to the statement after the latest GO SUB.", "RETURN";
    Copy "COPY" 255 255: "COPY", "Sends the screen to the printer.", "COPY";
    Power "**" 0 216: "x**y", "Raises a number that is not negative to a power.", "PRINT 2**10";
    Slow "SLOW" 0 228: "SLOW", "Keeps the picture on while the program runs.", "SLOW";
    Fast "FAST" 0 229: "FAST", "Runs about four times as fast, with the picture off.", "FAST";
    Scroll "SCROLL" 0 231: "SCROLL", "Moves the picture up a row, to make room for one more.", "SCROLL";
    Unplot "UNPLOT" 0 252: "UNPLOT x,y", "Blanks one quarter of a cell, counted from the bottom left.", "UNPLOT 20,20";
    Spectrum "SPECTRUM" 0 0 on 128: 163: "SPECTRUM", "Ends the run, and makes the machine a 48K Spectrum until NEW.", "SPECTRUM";
    Play "PLAY" 0 0 on 128: 164: "PLAY a$[,b$...]", "Plays up to three voices: notes c to B, # and $, & for a rest, lengths 1 to 12, octave O, tempo T and volume V. Those three must be capitals.", "PLAY \"T160O5N3cdefgab5C\"";
    Delete "DELETE" 0 0 on 2068: 12: "DELETE [first],[last]", "Removes a range of lines from the program.", "DELETE 100,200";
    OnErr "ON ERR" 0 0 on 2068: 123: "ON ERR GO TO line|CONTINUE|RESET", "Jumps in place of any report; goes back to the statement that failed; or lets reports come again.", "ON ERR GO TO 9000";
    Sound "SOUND" 0 0 on 2068: 125: "SOUND register,value[;register,value...]", "Writes to the sound chip.", "SOUND 0,252;7,62;8,15";
    Reset "RESET" 0 0 on 2068: 127: "RESET [#stream]", "Resets devices that are attached. There are none, so it does nothing.", "RESET";
    Stick "STICK" 0 0 on 2068: 124: "STICK (part,player)", "A joystick: part 1 adds 1 for up, 2 for down, 4 for left and 8 for right; part 2 is 1 for fire.", "PRINT STICK (1,1)";
    Free "FREE" 0 0 on 2068: 126: "FREE", "How many bytes are left for the program and its variables.", "PRINT FREE";
}

/// For each machine, the keyword that each code stands for.
static BY_CODE: ByDialect<[Option<Keyword>; 256]> = ByDialect {
    spectrum: by_code(Dialect::Spectrum),
    zx81: by_code(Dialect::Zx81),
    spectrum128: by_code(Dialect::Spectrum128),
    ts2068: by_code(Dialect::Ts2068),
};

const fn by_code(dialect: Dialect) -> [Option<Keyword>; 256] {
    let mut keywords = [None; 256];
    let mut row = 0;
    while row < TABLE.len() {
        if let Some(code) = TABLE[row].keyword.code(dialect) {
            keywords[code as usize] = Some(TABLE[row].keyword);
        }
        row += 1;
    }
    keywords
}

/// Every spelling on any machine, packed and in order.
static BY_SPELLING: LazyLock<Vec<(u128, Keyword)>> = LazyLock::new(|| {
    let spellings = TABLE.iter().flat_map(|entry| {
        let all = Dialect::ALL.iter().map(|&dialect| entry.forms[dialect].1);
        let others = all.filter(|&word| word != entry.full_spelling);
        others.chain([entry.full_spelling]).map(|word| (word, entry.keyword))
    });
    let mut index: Vec<_> = (spellings.chain([("RANDOMISE", Keyword::Randomize)]))
        .filter_map(|(word, keyword)| Some((pack(word.as_bytes())?, keyword)))
        .collect();
    index.sort_unstable();
    index.dedup();
    index
});

/// A short word as one number, whatever its case and spaces.
fn pack(word: &[u8]) -> Option<u128> {
    let mut letters = word.iter().filter(|&&letter| letter != b' ');
    letters.try_fold(1, |packed: u128, letter| {
        (packed >> 120 == 0).then(|| packed << 8 | u128::from(letter.to_ascii_uppercase()))
    })
}

impl Keyword {
    /// The machine's keyword that is spelt so on any machine, in any case and with or without
    /// spaces: `goto` and `RAND` are both known.
    pub fn from_spelling(dialect: Dialect, spelling: &str) -> Option<Self> {
        Self::from_ascii(dialect, spelling.as_bytes())
    }

    pub(crate) fn from_ascii(dialect: Dialect, spelling: &[u8]) -> Option<Self> {
        let row = BY_SPELLING.binary_search_by_key(&pack(spelling)?, |&(packed, _)| packed).ok()?;
        Some(BY_SPELLING[row].1).filter(|keyword| keyword.code(dialect).is_some())
    }

    /// Whether a statement can start with it.
    pub fn is_command(self) -> bool {
        self >= Self::DefFn && !matches!(self, Self::Power | Self::Stick | Self::Free)
    }

    /// Whether it gives a value.
    pub fn is_function(self) -> bool {
        self <= Self::Bin && !matches!(self, Self::At | Self::Tab) || self >= Self::Stick
    }

    pub(crate) fn is_colour(self) -> bool {
        (Self::Ink..=Self::Over).contains(&self)
    }

    /// The keyword that a character code stands for.
    pub fn from_code(dialect: Dialect, code: u8) -> Option<Self> {
        BY_CODE[dialect][usize::from(code)]
    }

    /// Its character code, if the machine has it.
    pub const fn code(self, dialect: Dialect) -> Option<u8> {
        match TABLE[self as usize].forms.get(dialect).0 {
            0 => None,
            code => Some(code),
        }
    }

    /// How the machine spells it, in ASCII and with no space on either side.
    pub const fn spelling(self, dialect: Dialect) -> &'static str {
        TABLE[self as usize].forms.get(dialect).1
    }

    /// The spelling that the grammar knows: `GO TO`, even where the machine has `GOTO`.
    pub(crate) const fn full_spelling(self) -> &'static str {
        TABLE[self as usize].full_spelling
    }

    /// Its form, what it does and an example.
    pub fn help(self) -> Help {
        TABLE[self as usize].help
    }

    /// The machine's keywords, in the order of their codes.
    pub fn all(dialect: Dialect) -> impl Iterator<Item = Self> + Clone {
        BY_CODE[dialect].iter().copied().flatten()
    }
}
