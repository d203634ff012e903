//! What a run leaves behind, and where two runs differ.

use std::fmt::Write;

use zxbasic_rom::ROM;

use crate::system::{BORDCR, E_LINE, RAM, VARS};
use crate::typist::QUADRANTS;

const ATTRIBUTES: usize = 6144;
const FONT: usize = 0x3C00;

/// Why a run stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// With a report.
    Report,
    /// `INPUT` wanted a key, and none was left.
    Input,
    /// `PAUSE 0` or a polling loop did.
    Keys,
    /// At the statement limit.
    Limit,
    /// `NEW`, or a jump to address 0.
    Reset,
    /// `LOAD` wanted a block, and none was left.
    Tape,
    /// At the time limit.
    Timeout,
    /// Back in the editor without a report: a line was stored or deleted.
    Editor,
    /// The line failed the syntax check.
    Refused,
}

/// The end of a run, on the ROM or on zxbasic.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// Why it stopped.
    pub ending: Ending,
    /// Such as `7 RETURN without GOSUB, 260:1`.
    pub report: Option<String>,
    /// Commands begun in program lines.
    pub statements: u64,
    /// The 48K from address 16384.
    pub ram: Vec<u8>,
}

impl Outcome {
    /// The byte at `address`, which must be in RAM.
    pub fn peek(&self, address: u16) -> u8 {
        self.ram[usize::from(address - RAM)]
    }

    /// The variables area, without its end marker.
    pub fn variables(&self) -> &[u8] {
        let offset = |pointer| {
            let address = u16::from_le_bytes([self.peek(pointer), self.peek(pointer + 1)]);
            usize::from(address.saturating_sub(RAM))
        };
        self.ram.get(offset(VARS)..offset(E_LINE).saturating_sub(1)).unwrap_or_default()
    }

    /// The 24 rows, without trailing spaces. Inverse video reads as plain, and any other shape as ▒.
    pub fn text(&self) -> Vec<String> {
        (0..24).map(|row| self.row_text(row)).collect()
    }

    /// Describes how zxbasic's outcome differs from this one, the ROM's; `None` if they agree.
    ///
    /// They must agree in ending, report, statement count, border, screen and variables. After a
    /// report or inside `INPUT` only the upper 22 rows count, and after a reset no memory does.
    pub fn difference(&self, ours: &Self) -> Option<String> {
        let mut text = String::new();
        let mut check = |what: &str, rom: String, ours: String| {
            if rom != ours {
                _ = writeln!(text, "{what}\n      ROM: {rom}\n  zxbasic: {ours}");
            }
        };
        check("ending", self.summary(), ours.summary());
        if self.ending != Ending::Reset {
            check("BORDCR", self.peek(BORDCR).to_string(), ours.peek(BORDCR).to_string());

            let rows = if matches!(self.ending, Ending::Report | Ending::Input) { 22 } else { 24 };
            let first_differences = (0..rows).filter_map(|row| {
                let column = (0..32).find(|&at| self.cell(row, at) != ours.cell(row, at))?;
                Some((row, column))
            });
            for (row, column) in first_differences.take(3) {
                let show = |outcome: &Self| {
                    let (pixels, attribute) = outcome.cell(row, column);
                    format!("|{:32}| {pixels:02X?} attribute {attribute}", outcome.row_text(row))
                };
                check(&format!("screen, from AT {row},{column}"), show(self), show(ours));
            }

            let pairs = self.variables().iter().zip(ours.variables());
            let from = pairs.take_while(|(rom, ours)| rom == ours).count().saturating_sub(8);
            let show = |all: &[u8]| {
                format!("{:02X?} of {}", &all[from..all.len().min(from + 24)], all.len())
            };
            check(
                &format!("variables, from byte {from}"),
                show(self.variables()),
                show(ours.variables()),
            );
        }
        (!text.is_empty()).then_some(text)
    }

    pub(crate) fn summary(&self) -> String {
        let report = self.report.as_deref().unwrap_or("no report");
        format!("{:?} ({report}) after {} statements", self.ending, self.statements)
    }

    fn cell(&self, row: usize, column: usize) -> ([u8; 8], u8) {
        let top = row / 8 * 2048 + row % 8 * 32 + column;
        let pixels = std::array::from_fn(|line| self.ram[top + 256 * line]);
        (pixels, self.ram[ATTRIBUTES + row * 32 + column])
    }

    fn row_text(&self, row: usize) -> String {
        let text: String = (0..32).map(|column| glyph(self.cell(row, column).0)).collect();
        text.trim_end().into()
    }
}

fn glyph(pixels: [u8; 8]) -> char {
    let block = QUADRANTS.chars().zip(0_usize..).find(|&(_, quadrants)| {
        pixels == std::array::from_fn(|line| [0, 0x0F, 0xF0, 0xFF][quadrants >> (line / 4 * 2) & 3])
    });
    let letter = (33..128_u8).find(|&code| {
        let shape = &ROM[FONT + usize::from(code) * 8..][..8];
        shape == pixels || shape == pixels.map(|byte| !byte)
    });
    match (block, letter) {
        (Some((block, _)), _) => block,
        (_, Some(94)) => '↑',
        (_, Some(96)) => '£',
        (_, Some(127)) => '©',
        (_, Some(code)) => code.into(),
        _ => '▒',
    }
}
