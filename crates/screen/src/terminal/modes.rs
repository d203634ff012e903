//! Takes the terminal over, and gives it back on every way out.

use std::io::{self, Write};
use std::sync::{Mutex, Once, PoisonError};

use crossterm::cursor::{Hide, Show};
use crossterm::event::{
    DisableBracketedPaste, DisableFocusChange, EnableBracketedPaste, EnableFocusChange,
    KeyboardEnhancementFlags as Flags, PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags,
};
use crossterm::style::ResetColor;
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{execute, queue};

use crate::view::DELETE_IMAGES;

/// What has to be undone. It is global because the panic hook needs it.
static TAKEN: Mutex<Option<Extras>> = Mutex::new(None);

#[derive(Clone, Copy, Default)]
struct Extras {
    key_releases: bool,
    kitty_images: bool,
}

/// While this lives, the terminal is raw and shows the alternate screen.
pub(super) struct Modes {
    kitty_images: bool,
}

impl Modes {
    pub(super) fn enter() -> io::Result<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let tell = std::panic::take_hook();
            // First, or the message would be lost with the alternate screen.
            std::panic::set_hook(Box::new(move |panic| {
                restore();
                tell(panic);
            }));
        });
        let modes = Self { kitty_images: false };
        modes.take()?;
        Ok(modes)
    }

    /// Takes the terminal over, at first or after [`give_back`](Self::give_back).
    pub(super) fn take(&self) -> io::Result<()> {
        terminal::enable_raw_mode()?;
        record(|extras| *extras = Extras { kitty_images: self.kitty_images, key_releases: false });
        execute!(io::stdout(), EnterAlternateScreen, Hide, DisableLineWrap)?;
        // The old Windows console has no such mode, and pasting works without it.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(())
    }

    pub(super) fn give_back(&self) {
        restore();
    }

    /// Notes that there will be images to delete.
    pub(super) fn expect_kitty_images(&mut self) {
        self.kitty_images = true;
        record(|extras| extras.kitty_images = true);
    }

    /// Turns the kitty keyboard protocol on or off. It has to send every key as an escape code, or
    /// many terminals report the release of Enter as a second press. That loses what dead keys and
    /// input methods type, so it is on only while a program runs.
    pub(super) fn report_releases(&self, wanted: bool) -> io::Result<()> {
        record(|extras| extras.key_releases = wanted);
        let flags = Flags::DISAMBIGUATE_ESCAPE_CODES
            | Flags::REPORT_EVENT_TYPES
            | Flags::REPORT_ALTERNATE_KEYS
            | Flags::REPORT_ALL_KEYS_AS_ESCAPE_CODES;
        match wanted {
            true => execute!(io::stdout(), PushKeyboardEnhancementFlags(flags), EnableFocusChange),
            false => execute!(io::stdout(), DisableFocusChange, PopKeyboardEnhancementFlags),
        }
    }
}

impl Drop for Modes {
    fn drop(&mut self) {
        restore();
    }
}

fn record(change: impl FnOnce(&mut Extras)) {
    change(TAKEN.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert_default());
}

/// Errors are ignored: the terminal may be gone, and each step is worth trying without the others.
fn restore() {
    let Some(extras) = TAKEN.lock().unwrap_or_else(PoisonError::into_inner).take() else { return };
    let mut out = io::stdout();
    if extras.kitty_images {
        let _ = out.write_all(DELETE_IMAGES.as_bytes());
    }
    if extras.key_releases {
        let _ = queue!(out, DisableFocusChange, PopKeyboardEnhancementFlags);
    }
    let _ = queue!(out, DisableBracketedPaste);
    let _ = execute!(out, ResetColor, EnableLineWrap, LeaveAlternateScreen, Show);
    let _ = terminal::disable_raw_mode();
}
