//! The names in a variables area.

use zxbasic_syntax::{
    Dialect,
    variables::{self, Kind},
};

use super::SlotKind;

/// The variables that were saved with a program, but for those that are damaged.
pub(super) fn names(dialect: Dialect, area: &[u8]) -> Vec<(SlotKind, String)> {
    let mut names = Vec::new();
    for variable in variables::split(dialect, area).filter_map(|(_, variable)| variable) {
        let name = String::from_utf8_lossy(&variable.name).to_ascii_lowercase();
        let kinds: &[SlotKind] = match variable.kind {
            Kind::Number => &[SlotKind::Number],
            Kind::Loop => &[SlotKind::Number, SlotKind::Loop],
            Kind::String | Kind::CharacterArray => &[SlotKind::String],
            Kind::NumberArray => &[SlotKind::Array],
        };
        names.extend(kinds.iter().map(|&kind| (kind, name.clone())));
    }
    names
}
