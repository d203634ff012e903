//! The time that a model's ROM takes over each part of a statement.

use zxbasic_syntax::tree::Type;

/// In T-states. What the screen, the keyboard and the tape take is the model's own affair.
pub(crate) struct Costs {
    /// Beginning any command.
    pub(crate) statement: u32,
    /// Moving on to the next line.
    pub(crate) line: u32,
    /// A jump, and each line and byte that its search passes.
    pub(crate) jump: u32,
    pub(crate) line_passed: u32,
    pub(crate) byte_passed: u32,
    /// Setting about a whole expression.
    pub(crate) expression: u32,
    pub(crate) literal: u32,
    /// Each byte of a statement, and the more for each in a string.
    pub(crate) character: u32,
    pub(crate) string_character: u32,
    /// Finding a variable, and each variable that lies before it.
    pub(crate) variable: u32,
    pub(crate) variable_passed: u32,
    pub(crate) subscript: u32,
    pub(crate) slice: u32,
    pub(crate) assign: u32,
    pub(crate) assign_string: u32,
    pub(crate) len: u32,
    /// Handing any operator or function to the calculator.
    pub(crate) operator: u32,
    pub(crate) compare: u32,
    pub(crate) compare_strings: u32,
    pub(crate) add: u32,
    pub(crate) multiply: u32,
    pub(crate) divide: u32,
    /// What a float costs over and above small integers.
    pub(crate) float_add: u32,
    pub(crate) float_multiply: u32,
    pub(crate) int: u32,
    /// Rounding a number to a byte or a word.
    pub(crate) round: u32,
    pub(crate) sin: u32,
    pub(crate) atn: u32,
    pub(crate) ln: u32,
    pub(crate) exp: u32,
    pub(crate) rnd: u32,
    pub(crate) branch: u32,
    pub(crate) for_loop: u32,
    pub(crate) next: u32,
    pub(crate) go_sub: u32,
    /// Making room for a string, and each byte that is copied or moved.
    pub(crate) make_room: u32,
    pub(crate) byte_moved: u32,
    pub(crate) call: u32,
    pub(crate) read: u32,
    /// `VAL`, and each character that it reads before and after a decimal point.
    pub(crate) val: u32,
    pub(crate) digit_read: u32,
    pub(crate) decimal_read: u32,
}

impl Costs {
    pub(crate) fn comparison(&self, ty: Type) -> u32 {
        if ty == Type::Number { self.compare } else { self.compare_strings }
    }

    /// A jump that passes whole lines and then the first bytes of its own.
    pub(crate) fn search(&self, lines: usize, bytes: usize) -> u32 {
        self.jump + self.line_passed * lines as u32 + self.byte_passed * bytes as u32
    }

    /// A search for a keyword, which reads every byte on its way.
    pub(crate) fn scan(&self, lines: usize, bytes: u16) -> u32 {
        self.line_passed * lines as u32 + self.byte_passed * u32::from(bytes)
    }

    /// `VAL` of `text`, apart from working it out.
    pub(crate) fn reading(&self, text: &[u8]) -> u32 {
        let decimals = text.iter().skip_while(|&&byte| byte != b'.').skip(1);
        let decimals = decimals.take_while(|byte| byte.is_ascii_digit()).count() as u32;
        self.val + self.digit_read * text.len() as u32 + self.decimal_read * decimals
    }
}
