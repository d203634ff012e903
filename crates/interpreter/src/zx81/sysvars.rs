//! The addresses of the system variables, by their names in the manual.

pub(super) const ERR_NR: u16 = 16384;
pub(super) const FLAGS: u16 = 16385;
pub(super) const ERR_SP: u16 = 16386;
pub(super) const RAMTOP: u16 = 16388;
pub(super) const PPC: u16 = 16391;
/// The first byte that `SAVE` saves.
pub(super) const VERSN: u16 = 16393;
pub(super) const E_PPC: u16 = 16394;
pub(super) const D_FILE: u16 = 16396;
pub(super) const DF_CC: u16 = 16398;
pub(super) const VARS: u16 = 16400;
pub(super) const DEST: u16 = 16402;
pub(super) const E_LINE: u16 = 16404;
pub(super) const CH_ADD: u16 = 16406;
pub(super) const X_PTR: u16 = 16408;
pub(super) const STKBOT: u16 = 16410;
pub(super) const STKEND: u16 = 16412;
pub(super) const MEM: u16 = 16415;
pub(super) const DF_SZ: u16 = 16418;
pub(super) const S_TOP: u16 = 16419;
pub(super) const LAST_K: u16 = 16421;
pub(super) const DEBOUNCE: u16 = 16423;
pub(super) const MARGIN: u16 = 16424;
pub(super) const NXTLIN: u16 = 16425;
pub(super) const OLDPPC: u16 = 16427;
pub(super) const STRLEN: u16 = 16430;
pub(super) const T_ADDR: u16 = 16432;
pub(super) const SEED: u16 = 16434;
pub(super) const FRAMES: u16 = 16436;
pub(super) const COORDS: u16 = 16438;
pub(super) const PR_CC: u16 = 16440;
pub(super) const S_POSN: u16 = 16441;
pub(super) const CDFLAG: u16 = 16443;
pub(super) const PRBUFF: u16 = 16444;
pub(super) const MEMBOT: u16 = 16477;
pub(super) const PROGRAM: u16 = 16509;

// Bits of FLAGS.
pub(super) const NO_LEADING_SPACE: u8 = 0x01;
pub(super) const USING_PRINTER: u8 = 0x02;
pub(super) const RUNNING: u8 = 0x80;

// Bits of CDFLAG.
pub(super) const NEW_KEY: u8 = 0x01;
pub(super) const WANTS_SLOW: u8 = 0x40;
pub(super) const IS_SLOW: u8 = 0x80;

/// The bit of PR_CC that says that the printer's buffer is empty.
pub(super) const BUFFER_EMPTY: u8 = 0x80;
