//! What the page is given after each of the machine's turns.

use serde::Serialize;
use serde_bytes::ByteBuf;
use tsify::Tsify;
use zxbasic_console::parts::bitmap::{Bitmap, PALETTE};
use zxbasic_console::{SAMPLE_RATE, screen_text};
use zxbasic_interpreter::Picture;

use super::sheet::Revision;
use super::status::Status;
use crate::folder::TapeFile;

/// What has changed in a turn.
#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Update {
    /// Milliseconds until the next turn, unless there is input.
    pub(super) wait: f64,
    pub(super) frame: Option<Frame>,
    /// Whether whatever is sounding should stop, before any new sound.
    pub(super) is_hushed: bool,
    pub(super) sound: Option<Sound>,
    pub(super) notices: Vec<String>,
    pub(super) status: Option<Status>,
    /// What `SAVE` has written.
    pub(super) saved: Vec<TapeFile>,
    pub(super) revision: Option<Revision>,
    /// The rows that have breakpoints, if a typed line has changed them.
    pub(super) breakpoints: Option<Vec<usize>>,
    /// Whether `EDIT ALL` was typed.
    pub(super) wants_editor: bool,
}

/// The screen in its border.
#[derive(Serialize, Tsify)]
pub struct Frame {
    width: usize,
    /// Red, green, blue and alpha.
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    pixels: ByteBuf,
    text: String,
}

/// Samples to play after those before them.
#[derive(Serialize, Tsify)]
pub struct Sound {
    rate: u32,
    /// A 32-bit float each.
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    samples: ByteBuf,
}

impl Frame {
    pub(super) fn of(picture: &Picture) -> Self {
        let Bitmap { width, pixels, .. } = Bitmap::of(picture);
        let opaque = PALETTE.map(|[red, green, blue]| [red, green, blue, u8::MAX]);
        let pixels = Vec::from_iter(pixels.iter().map(|&colour| opaque[usize::from(colour)]));
        Self {
            width,
            pixels: pixels.into_flattened().into(),
            text: screen_text(picture).join("\n"),
        }
    }
}

impl Update {
    pub(super) fn add_sound(&mut self, samples: &[i16]) {
        let sound = self.sound.get_or_insert(Sound { rate: SAMPLE_RATE, samples: ByteBuf::new() });
        sound
            .samples
            .extend(samples.iter().flat_map(|&it| (f32::from(it) / 32768.0).to_le_bytes()));
    }
}
