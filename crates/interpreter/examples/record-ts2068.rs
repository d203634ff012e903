//! Follows each program of a `.each` file with comments that say what the TS2068's ROM makes of
//! it, in place of any that it has.
//!
//!     cargo run --example record-ts2068 -- ts2068.rom tests/ts2068/*.each

use std::error::Error;
use std::{env, fs};

use zxbasic_oracle::{Model, Script, Spectrum, ts2068};

fn main() -> Result<(), Box<dyn Error>> {
    let mut paths = env::args().skip(1);
    let rom = paths.next().ok_or("give the ROM's file, and then the listings")?;
    let image = fs::read(&rom).map_err(|error| format!("{rom}: {error}"))?;
    if image.len() != 0x6000 {
        return Err(format!("{rom}: the home and extension ROMs are 24,576 bytes").into());
    }
    let model = Model::Ts2068(image.into());
    for path in paths {
        record(&model, &path).map_err(|error| format!("{path}: {error}"))?;
    }
    Ok(())
}

fn record(model: &Model, path: &str) -> Result<(), Box<dyn Error>> {
    let text = fs::read_to_string(path)?;
    let lines: Vec<_> =
        text.lines().filter(|line| !line.starts_with(ts2068::RECORD_MARK)).collect();
    let is_numbered = |line: &str| line.starts_with(|first: char| first.is_ascii_digit());
    let mut recorded = String::new();
    for group in lines.chunk_by(|a, b| is_numbered(a) && is_numbered(b) && !b.starts_with("10 ")) {
        let listing = group.join("\n") + "\n";
        recorded += &listing;
        if is_numbered(&listing) {
            let mut machine = Spectrum::of(model.clone()).typed(&listing)?;
            let outcome = machine.run(0, &Script::for_listing(&listing)).outcome;
            recorded += &ts2068::record(&outcome, machine.sound());
        }
    }
    Ok(fs::write(path, recorded)?)
}
