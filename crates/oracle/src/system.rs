//! Addresses of the system variables.

pub(crate) const RAM: u16 = 16384;
pub(crate) const LAST_K: u16 = 23560;
pub(crate) const ERR_NR: u16 = 23610;
pub(crate) const FLAGS: u16 = 23611;
pub(crate) const PPC: u16 = 23621;
pub(crate) const SUBPPC: u16 = 23623;
pub(crate) const BORDCR: u16 = 23624;
pub(crate) const VARS: u16 = 23627;
pub(crate) const PROG: u16 = 23635;
pub(crate) const E_LINE: u16 = 23641;
pub(crate) const K_CUR: u16 = 23643;
pub(crate) const CH_ADD: u16 = 23645;
pub(crate) const WORKSP: u16 = 23649;
pub(crate) const STKBOT: u16 = 23651;
pub(crate) const STKEND: u16 = 23653;
pub(crate) const FLAGS2: u16 = 23658;
pub(crate) const FLAGX: u16 = 23665;
pub(crate) const SEED: u16 = 23670;
pub(crate) const FRAMES: u16 = 23672;

/// In FLAGS: a key has been pressed and not yet read.
pub(crate) const NEW_KEY: u8 = 0x20;
/// In FLAGS: running, not checking syntax.
pub(crate) const RUNNING: u8 = 0x80;
/// In FLAGS2.
pub(crate) const CAPS_LOCK: u8 = 0x08;
/// In FLAGX: the editor is serving `INPUT`.
pub(crate) const IN_INPUT: u8 = 0x20;

pub(crate) const ENTER: u8 = 13;
