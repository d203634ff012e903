//! What the rules need to know of the machine that runs each dialect.

use std::ops::RangeInclusive;

use zxbasic_syntax::ByDialect;

pub(crate) const MACHINES: &ByDialect<Machine> = &ByDialect {
    spectrum: SPECTRUM,
    zx81: ZX81,
    spectrum128: SPECTRUM,
    ts2068: Machine { program: 26710, leaves_stray_values: false, ..SPECTRUM },
};

pub(crate) struct Machine {
    /// The address of the first line.
    pub(crate) program: i64,
    /// The system variables that point at the program, its variables and its stack.
    pub(crate) pointers: &'static [RangeInclusive<i64>],
    /// Those that say which line is to run next.
    pub(crate) next_line: RangeInclusive<i64>,
    /// The one that points at the parameters of a `DEF FN`.
    pub(crate) defadd: Option<i64>,
    pub(crate) screen: Screen,
    /// Whether a `FOR` that makes no pass can skip to a `NEXT` that follows `THEN`.
    pub(crate) finds_next_after_then: bool,
    pub(crate) run_keeps_go_sub_stack: bool,
    /// Whether `STR$` and `SCREEN$` can leave a stray value on the calculator stack.
    pub(crate) leaves_stray_values: bool,
    /// Whether a program that was brought over from the ZX81 finds other codes for its keys.
    pub(crate) has_ascii_key_codes: bool,
}

/// The size of a machine's screen.
pub(crate) struct Screen {
    pub(crate) right: i64,
    pub(crate) top: i64,
    /// The greatest column that `TAB` takes.
    pub(crate) last_tab: i64,
    /// The system variable that a program changes to print below row 21.
    pub(crate) lower_rows: i64,
}

const SPECTRUM: Machine = Machine {
    program: 23755,
    pointers: &[23613..=23614, 23627..=23642],
    next_line: 23618..=23620,
    defadd: Some(23563),
    screen: Screen { right: 255, top: 175, last_tab: 65535, lower_rows: 23659 },
    finds_next_after_then: true,
    run_keeps_go_sub_stack: false,
    leaves_stray_values: true,
    has_ascii_key_codes: true,
};

const ZX81: Machine = Machine {
    program: 16509,
    pointers: &[16386..=16387, 16400..=16403, 16425..=16426],
    next_line: 16425..=16426,
    defadd: None,
    screen: Screen { right: 63, top: 43, last_tab: 255, lower_rows: 16418 },
    finds_next_after_then: false,
    run_keeps_go_sub_stack: true,
    leaves_stray_values: false,
    has_ascii_key_codes: false,
};
