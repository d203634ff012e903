//! The system variables, under the names that the manual gives them.

pub(super) const PRINTER_BUFFER: u16 = 23296;
pub(super) const KSTATE: u16 = 23552;
pub(super) const LAST_K: u16 = 23560;
pub(super) const REPDEL: u16 = 23561;
pub(super) const DEFADD: u16 = 23563;
pub(super) const TVDATA: u16 = 23566;
/// The first entry is for stream -3.
pub(super) const STRMS: u16 = 23568;
pub(super) const CHARS: u16 = 23606;
pub(super) const RASP: u16 = 23608;
pub(super) const PIP: u16 = 23609;
pub(super) const ERR_NR: u16 = 23610;
pub(super) const FLAGS: u16 = 23611;
pub(super) const TV_FLAG: u16 = 23612;
pub(super) const ERR_SP: u16 = 23613;
pub(super) const NEWPPC: u16 = 23618;
pub(super) const NSPPC: u16 = 23620;
pub(super) const PPC: u16 = 23621;
pub(super) const SUBPPC: u16 = 23623;
pub(super) const BORDCR: u16 = 23624;
pub(super) const E_PPC: u16 = 23625;
pub(super) const VARS: u16 = 23627;
pub(super) const DEST: u16 = 23629;
pub(super) const CHANS: u16 = 23631;
pub(super) const CURCHL: u16 = 23633;
pub(super) const PROG: u16 = 23635;
pub(super) const NXTLIN: u16 = 23637;
pub(super) const DATADD: u16 = 23639;
pub(super) const E_LINE: u16 = 23641;
pub(super) const K_CUR: u16 = 23643;
pub(super) const CH_ADD: u16 = 23645;
pub(super) const X_PTR: u16 = 23647;
pub(super) const WORKSP: u16 = 23649;
pub(super) const STKBOT: u16 = 23651;
pub(super) const STKEND: u16 = 23653;
pub(super) const BREG: u16 = 23655;
pub(super) const MEM: u16 = 23656;
pub(super) const FLAGS2: u16 = 23658;
pub(super) const DF_SZ: u16 = 23659;
pub(super) const S_TOP: u16 = 23660;
pub(super) const OLDPPC: u16 = 23662;
pub(super) const OSPPC: u16 = 23664;
pub(super) const STRLEN: u16 = 23666;
pub(super) const T_ADDR: u16 = 23668;
pub(super) const SEED: u16 = 23670;
pub(super) const FRAMES: u16 = 23672;
pub(super) const UDG: u16 = 23675;
pub(super) const COORDS: u16 = 23677;
pub(super) const P_POSN: u16 = 23679;
pub(super) const PR_CC: u16 = 23680;
pub(super) const ECHO_E: u16 = 23682;
pub(super) const DF_CC: u16 = 23684;
pub(super) const DF_CCL: u16 = 23686;
pub(super) const S_POSN: u16 = 23688;
pub(super) const S_POSNL: u16 = 23690;
pub(super) const SCR_CT: u16 = 23692;
pub(super) const ATTR_P: u16 = 23693;
pub(super) const ATTR_T: u16 = 23695;
pub(super) const MASK_T: u16 = 23696;
pub(super) const P_FLAG: u16 = 23697;
pub(super) const MEMBOT: u16 = 23698;
pub(super) const RAMTOP: u16 = 23730;
pub(super) const P_RAMT: u16 = 23732;
/// The channels follow the last system variable.
pub(super) const CHANNELS: u16 = 23734;

// Bits of FLAGS.
pub(super) const NO_LEADING_SPACE: u8 = 0x01;
pub(super) const USING_PRINTER: u8 = 0x02;
pub(super) const NEW_KEY: u8 = 0x20;
pub(super) const RUNNING: u8 = 0x80;

// Bits of TV_FLAG.
pub(super) const USING_LOWER_SCREEN: u8 = 0x01;
pub(super) const CLEAR_LOWER_AT_KEY: u8 = 0x20;

// Bits of FLAGS2.
pub(super) const CLEAR_AT_COMMAND: u8 = 0x01;
pub(super) const PRINTER_BUFFER_USED: u8 = 0x02;
pub(super) const CAPS_LOCK: u8 = 0x08;
pub(super) const USING_CHANNEL_K: u8 = 0x10;

// The temporary bits of P_FLAG. Each has its permanent twin one place higher.
pub(super) const OVER: u8 = 0x01;
pub(super) const INVERSE: u8 = 0x04;
pub(super) const INK_9: u8 = 0x10;
pub(super) const PAPER_9: u8 = 0x40;
pub(super) const TEMPORARY_BITS: u8 = OVER | INVERSE | INK_9 | PAPER_9;
