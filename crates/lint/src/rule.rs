//! The kinds of finding, and their names.

use std::{fmt, str::FromStr};

macro_rules! rules {
    ($($rule:ident $name:literal $summary:literal,)*) => {
        /// A kind of finding.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Rule {
            $(#[doc = $summary] $rule,)*
        }

        impl Rule {
            /// Every rule.
            pub const ALL: &[Rule] = &[$(Rule::$rule),*];

            /// What messages and the command line call it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Rule::$rule => $name,)*
                }
            }

            /// What it finds, in a few words.
            pub fn summary(self) -> &'static str {
                match self {
                    $(Rule::$rule => $summary,)*
                }
            }
        }
    };
}

rules! {
    KeyCodes "key-codes" "A key is compared with the ZX81's codes",
    MissingNext "missing-next" "A FOR has no NEXT",
    StrayReturn "stray-return" "A RETURN is reached without a GO SUB",
    Syntax "syntax" "The machine would refuse the line",
    UnsetVariable "unset-variable" "A variable or array is read but never set",
    NextWithoutFor "next-without-for" "No FOR leads to a NEXT",
    FnWithoutDef "fn-without-def" "An FN has no DEF FN",
    FnArguments "fn-arguments" "An FN's arguments do not match its DEF FN",
    ReadWithoutData "read-without-data" "A READ has no DATA to take",
    SubscriptRange "subscript-range" "A subscript does not fit its array",
    ColourRange "colour-range" "A colour does not exist",
    CoordinateRange "coordinate-range" "A position is off the screen",
    ArgumentRange "argument-range" "Some other constant is out of range",
    RepeatedLine "repeated-line" "Two lines have one number",
    StrBug "str-bug" "The ROM's STR$ spoils an expression",
    ScreenBug "screen-bug" "The ROM's SCREEN$ spoils an expression",
    MissingLine "missing-line" "A jump names a line that does not exist",
    Unreachable "unreachable" "Nothing leads to a line",
    ComputedTarget "computed-target" "A line number is worked out as the program runs",
    DiskCommand "disk-command" "A statement needs a disk or a Microdrive",
    MisspeltVariable "misspelt-variable" "A variable is set but never read, and looks like one that is",
    JumpPastEnd "jump-past-end" "A jump past the last line looks like a slip",
    EndlessWait "endless-wait" "A loop waits for IN to give 255, which this keyboard never does",
    PlayString "play-string" "PLAY cannot read a string",
}

impl Rule {
    /// The rules that [`repair`](crate::repair()) can act on.
    pub const REPAIRS: [Rule; 3] = [Rule::KeyCodes, Rule::MissingNext, Rule::StrayReturn];

    /// Whether it finds a harmless habit and not a fault.
    pub fn is_note(self) -> bool {
        matches!(self, Rule::MissingLine | Rule::Unreachable | Rule::ComputedTarget)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// No rule has this name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no rule named {0:?}")]
pub struct UnknownRule(String);

impl FromStr for Rule {
    type Err = UnknownRule;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let rule = Rule::ALL.iter().find(|rule| rule.name() == name);
        rule.copied().ok_or_else(|| UnknownRule(name.to_owned()))
    }
}
