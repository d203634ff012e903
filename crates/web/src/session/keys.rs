//! A browser's names for keys.

use zxbasic_console::Key;

pub(super) fn named(name: &str) -> Option<Key> {
    let mut signs = name.chars();
    Some(match (name, [signs.next(), signs.next(), signs.next()]) {
        (_, [Some(sign), None, _]) => Key::Sign(sign),
        (_, [Some('^'), Some(letter), None]) => Key::Control(letter),
        ("Enter", _) => Key::Enter,
        ("Escape", _) => Key::Escape,
        ("Backspace", _) => Key::Backspace,
        ("Delete", _) => Key::Delete,
        ("ArrowLeft", _) => Key::Left,
        ("ArrowRight", _) => Key::Right,
        ("ArrowUp", _) => Key::Up,
        ("ArrowDown", _) => Key::Down,
        ("Home", _) => Key::Home,
        ("End", _) => Key::End,
        ("PageUp", _) => Key::PageUp,
        ("PageDown", _) => Key::PageDown,
        _ => Key::Function(name.strip_prefix('F')?.parse().ok()?),
    })
}
