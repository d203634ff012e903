//! Ends each ZX81 listing with comments that say what the real ROM makes of it, in place of any
//! that it has.
//!
//!     cargo run --example record-zx81 -- zx81.rom tests/zx81/*.b81

use std::error::Error;
use std::{env, fs};

use zxbasic_oracle::zx81;

fn main() -> Result<(), Box<dyn Error>> {
    let mut paths = env::args().skip(1);
    let rom = paths.next().ok_or("give the ROM's file, and then the listings")?;
    let rom = fs::read(&rom).map_err(|error| format!("{rom}: {error}"))?;
    for path in paths {
        record(&rom, &path).map_err(|error| format!("{path}: {error}"))?;
    }
    Ok(())
}

fn record(rom: &[u8], path: &str) -> Result<(), Box<dyn Error>> {
    let text = fs::read_to_string(path)?;
    let listing = text.split(zx81::RECORD_START).next().unwrap_or_default().trim_end_matches('\n');
    let outcome = zx81::run(rom, listing, &zx81::script_for(listing))?;
    Ok(fs::write(path, format!("{listing}\n\n{}", zx81::record(&outcome)))?)
}
