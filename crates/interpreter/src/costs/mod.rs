//! The time that a model's ROM takes over each part of a statement.

mod reading;
mod table;

use zxbasic_syntax::Keyword;
use zxbasic_syntax::tree::Operator;

#[cfg(feature = "fitting")]
pub(crate) use table::Named;
pub(crate) use table::{Tariff, costs};

costs! {
    /// In T-states, each for one path through the ROM. One that takes an expression includes setting
    /// about it. What depends on the state of the screen, the keyboard or the tape is the model's
    /// own affair.
    pub(crate) struct Costs {
        /// Beginning any statement, which is all that `REM` takes, and passing an empty one.
        statement,
        empty_statement,
        /// Moving on to the next line.
        line,
        /// Each space that is stepped over, and each pair of brackets.
        blank,
        bracket,

        /// A jump, and each line that its search passes.
        jump,
        line_passed,
        /// Looking for a statement within its line.
        resume,
        /// Each line of a search that reads the text.
        line_scanned,
        /// What either passes.
        statement_passed,
        byte_passed,

        /// Finding a variable with a long name, and each letter of that after the first.
        long_name,
        letter,
        /// Each variable that lies before it, and each letter of theirs after the first.
        variable_passed,
        letter_passed,
        /// Each letter of another long name that is compared with it.
        letter_tried,
        /// Finding a parameter of `DEF FN`, and each that lies before it.
        parameter,
        parameter_passed,
        /// Finding the first variable, and stacking its value.
        fetch_number,
        fetch_string,
        /// Setting about an array of numbers or of strings, and each subscript.
        element,
        row,
        subscript,
        /// Slicing a string, and each number in the brackets.
        slice,
        slice_bound,

        /// A number or a string in the text, and each of its characters.
        literal,
        literal_digit,
        string,
        string_character,

        add,
        subtract,
        multiply,
        divide,
        power,
        equal,
        not_equal,
        less,
        less_or_equal,
        greater,
        greater_or_equal,
        and,
        or,
        join,
        /// What strings or floats cost over and above small integers.
        compare_strings,
        float_compare,
        float_add,
        float_multiply,
        float_int,
        float_round,
        /// Making a float of a small integer, to go with another float.
        restack,
        /// What `INT` takes more below zero.
        negative_int,

        negate,
        not,
        abs,
        sgn,
        int,
        sin,
        cos,
        tan,
        asn,
        atn,
        ln,
        exp,
        sqr,
        pi,
        rnd,
        len,
        chr,
        str,
        peek,
        usr,
        graphic_address,
        inkey,
        /// `POINT`, `ATTR` and `SCREEN$`.
        screen_function,
        /// `FN`, and each argument.
        call,
        call_argument,
        /// `VAL`, each number in its text with the parts of that, and each other character.
        val,
        number_read,
        digit_read,
        decimal_read,
        exponent_read,
        character_read,

        /// `LET`, and what it takes more for a whole string or a part of one.
        assign,
        store_string,
        store_slice,
        /// Making room for a variable, and each byte that is copied or moved.
        make_room,
        byte_moved,
        branch,
        for_loop,
        next,
        go_to,
        go_sub,
        go_back,
        dim,
        dim_bound,
        /// `READ`, and each of its variables.
        read,
        datum,
        /// Coming upon `DATA` or `DEF FN`.
        pass_by,
        restore,
        poke,
        randomize,
        /// `INK` and its like, as a statement.
        colour,
        border,
        plot,
        draw,
        /// Any other command.
        command,

        /// `PRINT` and `INPUT`, and their items.
        print,
        input,
        input_variable,
        print_value,
        separator,
        at,
        tab,
        colour_item,
        stream,
    }
}

impl Costs {
    pub(crate) fn operator(&self, operator: Operator) -> u32 {
        match operator {
            Operator::Add => self.add,
            Operator::Subtract => self.subtract,
            Operator::Multiply => self.multiply,
            Operator::Divide => self.divide,
            Operator::Power => self.power,
            Operator::Equal => self.equal,
            Operator::NotEqual => self.not_equal,
            Operator::Less => self.less,
            Operator::LessOrEqual => self.less_or_equal,
            Operator::Greater => self.greater,
            Operator::GreaterOrEqual => self.greater_or_equal,
            Operator::And => self.and,
            Operator::Or => self.or,
        }
    }

    /// A function or a command, apart from its arguments.
    pub(crate) fn keyword(&self, keyword: Keyword) -> u32 {
        use Keyword::*;
        match keyword {
            Not => self.not,
            Abs => self.abs,
            Sgn => self.sgn,
            Int => self.int,
            Sin => self.sin,
            Cos => self.cos,
            Tan => self.tan,
            Asn | Acs => self.asn,
            Atn => self.atn,
            Ln => self.ln,
            Exp => self.exp,
            Sqr => self.sqr,
            Pi => self.pi,
            Rnd => self.rnd,
            Len | Code => self.len,
            Chr => self.chr,
            Str => self.str,
            Peek | In => self.peek,
            Usr => self.usr,
            Inkey => self.inkey,
            Point | Attr | Screen => self.screen_function,
            // They are paid for by their text, as is an answer to `INPUT`.
            Val | ValString => 0,

            GoTo => self.go_to,
            GoSub => self.go_sub,
            Return => self.go_back,
            Restore => self.restore,
            Poke | Out => self.poke,
            Randomize => self.randomize,
            Ink | Paper | Flash | Bright | Inverse | Over => self.colour,
            Border => self.border,
            Plot | Unplot => self.plot,
            Draw | Circle => self.draw,
            Print | Lprint => self.print,
            Input => self.input,
            _ => self.command,
        }
    }

    /// The statement `GO TO line`, up to its jump.
    pub(crate) fn go_to_literal(&self, line: u16) -> u32 {
        let literal = self.literal + self.literal_digit * (line.max(1).ilog10() + 1);
        self.statement + self.go_to + literal
    }
}
