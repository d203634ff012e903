//! Times `zxbasic`, Matrix Brandy and the real ROM, checks their answers, and prints the ratios.
//!
//! `cargo bench -p zxbasic-cli` runs it all. Words after `--` pick programs by name, or the tables
//! `scale` and `start`; `no-rom` leaves out the ROM, which takes the longest.

mod peers;
mod process;
mod scale;

use std::error::Error;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let mut words: Vec<String> =
        std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let with_rom = !words.contains(&"no-rom".into());
    words.retain(|word| word != "no-rom");
    let is_wanted = |name: &str| words.is_empty() || words.iter().any(|word| word == name);
    // This comes first: the system reports only the peak memory of all children so far.
    if is_wanted("start") {
        scale::print_start_table()?;
    }
    if is_wanted("scale") {
        scale::print_scale_table()?;
    }
    peers::print_table(is_wanted, with_rom)
}
