//! What sets each dialect apart, but for its keywords, which have a table of their own.

use super::{ByDialect, Dialect};

pub(super) const DESCRIPTIONS: &ByDialect<Description> =
    &ByDialect { spectrum: SPECTRUM, zx81: ZX81, spectrum128: SPECTRUM_128, ts2068: TS2068 };

/// The codes of letters, signs and graphics. The escapes that spell them in text go with it.
#[derive(Clone, Copy)]
pub(crate) enum CharacterSet {
    /// ASCII, with colour codes and user-defined graphics.
    Spectrum,
    /// Capitals only, with greys, and an inverse of each character.
    Zx81,
}

/// One dialect. Another that adds to it names what differs, and takes the rest with `..`.
pub(crate) struct Description {
    pub(super) id: &'static str,
    pub(super) name: &'static str,
    pub(super) base: Dialect,

    // Its stored lines.
    pub(super) character_set: CharacterSet,
    pub(super) enter: u8,
    pub(super) number_marker: u8,
    /// The codes up to this one are spaces and control codes, which the ROM steps over.
    pub(crate) last_blank: u8,
    /// Whether a number's marker may stand with no digits before it, as it does in `DEF FN`.
    pub(crate) has_lone_number_markers: bool,

    // Its grammar.
    pub(super) has_statement_separator: bool,
    /// Whether a quote in a string is written twice, and is not a character of its own.
    pub(crate) doubles_quotes: bool,
    pub(crate) has_unary_plus: bool,
    /// Whether `.` is 0 and `1E` is 1.
    pub(crate) allows_missing_digits: bool,
    /// Whether `1 2` is 12.
    pub(crate) allows_spaces_in_whole_numbers: bool,
    /// Whether `INPUT` takes a list as `PRINT` does, and not just one variable.
    pub(crate) input_takes_items: bool,
    pub(crate) clear_takes_address: bool,
    pub(crate) usr_takes_string: bool,
    /// Whether `LINE`, `CODE`, `DATA` or `SCREEN$` may follow the name in `SAVE` and `LOAD`.
    pub(crate) names_tape_content: bool,

    // Its listings.
    /// Whether spaces outside strings and remarks are kept.
    pub(crate) stores_spaces: bool,
    /// Whether a command's word is a keyword even where no statement starts.
    pub(crate) reserves_commands: bool,
    /// The ZX81's tools leave the letters in a string as letters, so `VAL "PI"` names a variable.
    pub(crate) spells_keywords_in_val: bool,
    /// Whether `0x1F` and its like are numbers.
    pub(crate) has_other_bases: bool,

    // Advice on its faults.
    /// The codes that the 128K machines take for `SPECTRUM` and `PLAY`, if they are graphics here.
    pub(crate) tokens_of_128k: &'static [u8],
    /// Whether `Keyword::help` gives its commands' forms.
    pub(crate) has_usual_forms: bool,
}

const SPECTRUM: Description = Description {
    id: "spectrum",
    name: "Spectrum",
    base: Dialect::Spectrum,

    character_set: CharacterSet::Spectrum,
    enter: 13,
    number_marker: 14,
    last_blank: b' ',
    has_lone_number_markers: true,

    has_statement_separator: true,
    doubles_quotes: true,
    has_unary_plus: true,
    allows_missing_digits: false,
    allows_spaces_in_whole_numbers: false,
    input_takes_items: true,
    clear_takes_address: true,
    usr_takes_string: true,
    names_tape_content: true,

    stores_spaces: true,
    reserves_commands: true,
    spells_keywords_in_val: true,
    has_other_bases: true,

    tokens_of_128k: &[163, 164],
    has_usual_forms: true,
};

const SPECTRUM_128: Description =
    Description { id: "128", name: "Spectrum 128", tokens_of_128k: &[], ..SPECTRUM };

const TS2068: Description = Description { id: "ts2068", name: "TS2068", ..SPECTRUM };

const ZX81: Description = Description {
    id: "zx81",
    name: "ZX81",
    base: Dialect::Zx81,

    character_set: CharacterSet::Zx81,
    enter: 118,
    number_marker: 126,
    last_blank: 0,
    has_lone_number_markers: false,

    has_statement_separator: false,
    doubles_quotes: false,
    has_unary_plus: false,
    allows_missing_digits: true,
    allows_spaces_in_whole_numbers: true,
    input_takes_items: false,
    clear_takes_address: false,
    usr_takes_string: false,
    names_tape_content: false,

    stores_spaces: false,
    reserves_commands: false,
    spells_keywords_in_val: false,
    has_other_bases: false,

    tokens_of_128k: &[],
    has_usual_forms: false,
};

impl CharacterSet {
    pub(crate) const fn has_colour_codes(self) -> bool {
        matches!(self, Self::Spectrum)
    }

    pub(crate) const fn has_inverse_letters(self) -> bool {
        matches!(self, Self::Zx81)
    }
}
