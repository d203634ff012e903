//! The Spectrum's colours on terminals that have more or fewer.

use std::io::{self, Write};

use zxbasic_console::parts::bitmap::{Colour, PALETTE};

/// How many colours a terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depth {
    /// The user has set `NO_COLOR`.
    None,
    Sixteen,
    Indexed,
    True,
}

impl Depth {
    /// Judges by the environment.
    pub(crate) fn detect(term: &str) -> Self {
        Self::of(term, anstyle_query::truecolor(), anstyle_query::no_color())
    }

    pub(super) fn of(term: &str, claims_true_colour: bool, is_refused: bool) -> Self {
        if is_refused {
            Self::None
        } else if claims_true_colour || term.ends_with("-direct") || cfg!(windows) {
            Self::True
        } else if ["256", "kitty", "ghostty", "alacritty", "foot"]
            .iter()
            .any(|name| term.contains(name))
        {
            Self::Indexed
        } else {
            Self::Sixteen
        }
    }
}

/// How a terminal cell is coloured. No colour means the terminal's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Style {
    pub(super) ink: Option<Colour>,
    pub(super) paper: Option<Colour>,
    pub(super) bold: bool,
    pub(super) reverse: bool,
}

impl Style {
    pub(super) fn coloured(ink: Colour, paper: Colour) -> Self {
        Self { ink: Some(ink), paper: Some(paper), ..Self::default() }
    }

    /// Written by hand because crossterm names even the first 16 colours in the 256-colour way.
    pub(super) fn write(self, depth: Depth, out: &mut impl Write) -> io::Result<()> {
        out.write_all(b"\x1b[0")?;
        for (wanted, code) in [(self.bold, ";1"), (self.reverse, ";7")] {
            if wanted {
                out.write_all(code.as_bytes())?;
            }
        }
        for (colour, base) in [(self.ink, 30), (self.paper, 40)] {
            let Some(colour) = colour else { continue };
            let [red, green, blue] = PALETTE[usize::from(colour)];
            match depth {
                Depth::None => {}
                Depth::Sixteen => {
                    let hue = (red & 1) | (green & 1) << 1 | (blue & 1) << 2;
                    // Bright black is black on a Spectrum, but grey on a terminal.
                    write!(out, ";{}", base + hue + if colour > 8 { 60 } else { 0 })?;
                }
                Depth::Indexed => {
                    // The colour cube's two highest levels are exactly the palette's.
                    let step = |level: u8| level.saturating_sub(55) / 40;
                    write!(
                        out,
                        ";{};5;{}",
                        base + 8,
                        16 + 36 * step(red) + 6 * step(green) + step(blue)
                    )?;
                }
                Depth::True => write!(out, ";{};2;{red};{green};{blue}", base + 8)?,
            }
        }
        out.write_all(b"m")
    }
}
