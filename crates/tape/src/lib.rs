//! The files that Sinclair BASIC programs come in, as bytes in and bytes out.
//!
//! | module | format | |
//! |---|---|---|
//! | [`tap`], [`tzx`] | Spectrum tapes | read and written as a [`Tape`] |
//! | [`wav`], [`csw`], [`pzx`] | the sound of either machine's tapes | read as a [`Tape`]; `.wav` is written |
//! | [`sna`], [`z80`], [`szx`] | 48K and 128K snapshots | read as a [`Snapshot`]; `.z80` is written |
//! | [`dsk`], [`trd`], [`scl`], [`mdr`] | disks and cartridges | read as a [`Disk`] |
//! | [`plus3dos`] | one file from a +3's disk | read and written |
//! | [`zip`], [`gzip`] | archives | read as an [`Archive`] |
//! | [`zx81`] | `.p` and `.81` images | read and written |
//! | [`p81`] | a ZX81's images, with their names | read and written as a [`Tape`] |
//!
//! A reader keeps what is sound in a damaged file, and says where the [`Damage`] is.
//!
//! ```
//! use zxbasic_syntax::{Dialect, Listing, Program};
//! use zxbasic_tape::{Format, Tape, tap};
//!
//! // 10 CLS
//! let program = Program::from_bytes(Dialect::Spectrum, &[0, 10, 2, 0, 0xFB, 13]);
//! let listing = Listing { program, variables: Vec::new(), auto_start: Some(10) };
//! let bytes = tap::write(&Tape::of_program(b"demo", &listing)?)?;
//!
//! assert_eq!(Format::recognise(&bytes), Some(Format::Tap));
//! let tape = tap::read(&bytes);
//! let file = tape.files().next().unwrap();
//! assert_eq!(file.listing().unwrap().auto_start, Some(10));
//! # Ok::<(), zxbasic_tape::TooLong>(())
//! ```

mod archive;
mod block;
pub mod csw;
mod cursor;
mod damage;
mod disk;
pub mod dsk;
mod file;
mod format;
#[doc(hidden)]
pub mod framing;
pub mod gzip;
mod header;
mod limits;
mod lines;
pub mod mdr;
pub mod p81;
pub mod plus3dos;
pub mod pzx;
mod recognition;
mod recorded;
mod reel;
pub mod scl;
pub mod sna;
mod snapshot;
mod sound;
mod splicing;
mod start;
pub mod szx;
pub mod tap;
mod tape;
mod timing;
pub mod trd;
mod trdos;
pub mod tzx;
pub mod wav;
pub mod z80;
pub mod zip;
pub mod zx81;
mod zx81_file;

pub use archive::{Archive, Member};
pub use block::Block;
pub use damage::{Cause, Damage, Time, TooLong};
pub use disk::{Disk, DiskFile};
pub use file::File;
pub use format::Format;
pub use header::{Contents, Header};
pub use snapshot::Snapshot;
pub use tape::Tape;
pub use tzx::Extra;
pub use zx81_file::Zx81File;
