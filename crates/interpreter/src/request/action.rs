//! What can be asked of a model.

use zxbasic_syntax::Keyword;
use zxbasic_syntax::tree::Type;

use crate::variables::Letter;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// A command or function.
    Keyword(Keyword),
    /// What `PRINT`, `INPUT`, `PLOT`, `INK`, `LIST` and the like do before their first expression.
    /// A model that jumps by line is also told before `GO SUB` and `RETURN` use its stack.
    Begin(Keyword),
    /// What `INPUT` does after its last item.
    EndInput,
    /// `INK` and the like, inside another statement.
    TemporaryColour(Keyword),
    Print(Type),
    Comma,
    NewLine,
    /// `#n`.
    Stream,
    /// `USR` of a string.
    GraphicAddress,
    /// Gives the text typed at `INPUT`: an expression of this type, or any text for `LINE`.
    ReadAnswer(Option<Type>),
    /// Checks the name of a tape command, before its other arguments are worked out.
    CheckName(Keyword),
    Tape(Keyword, Content),
    /// The same commands, with `!`.
    RamDisc(Keyword, Content),
    /// `ON ERR`, with the keyword that follows it.
    OnError(Keyword),
}

/// What a tape command moves. Its name is the first argument, and its numbers follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Program,
    ProgramWithLine,
    Code,
    Screen,
    Array(Type, Letter),
}
