//! Why a line that was loaded is nonsense: it is for a machine that shares this one's tapes.

use zxbasic_syntax::{Dialect, Line, Program, text};

/// What to tell someone whose run has ended with report C in this line, if another machine takes it.
pub fn machine_hint(program: &Program, line: u16) -> Option<String> {
    let faulty = program.lines().iter().find(|it| it.number() == line)?;
    let text = (!faulty.tree().errors.is_empty()).then(|| faulty.to_string())?;
    let own = program.dialect();
    let mut kin = Dialect::ALL.iter().filter(|it| **it != own && it.base() == own.base());
    // From a tape the keyword is that machine's code, and from a listing it is letters.
    let takes_it = |other: Dialect| {
        Line::new(other, line, faulty.bytes()).tree().errors.is_empty()
            || text::read_line(other, &text).is_ok()
    };
    let other = kin.find(|&&other| takes_it(other))?;
    let (name, id) = (other.name(), other.id());
    Some(format!("line {line} is for the {name}: choose that machine (in a shell, --machine {id})"))
}
