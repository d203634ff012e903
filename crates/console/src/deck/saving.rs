//! From the blocks that a machine saves to the bytes of a file.

use zxbasic_document::{Document, Input, Options, Target};
use zxbasic_interpreter::Saved;
use zxbasic_syntax::{Dialect, Listing, text};
use zxbasic_tape::{Format, Header, Tape, zx81};

use super::medium::{Form, Medium};
use super::names::Name;
use super::{Deck, Trouble, recording};
use crate::Storage;

impl<S: Storage> Deck<S> {
    /// Writes a file, and gives what to tell the user.
    pub(super) fn store(&mut self, saved: &Saved) -> Result<String, Trouble> {
        let name = Name::new(self.dialect, &saved.name)?;
        if let Some((file, backup)) = self.store_raw(&name, saved)? {
            return Ok(self.note_saved(file, None, backup));
        }
        let file = name.file();
        let old = self.storage().has(&file).then(|| self.folder.read(&file)).transpose()?;
        if old.as_ref().is_some_and(|old| !may_be_replaced(old)) {
            return Err(format!("{file}: the file that has this name is no tape or listing").into());
        }
        let (bytes, remark) = self.encode(&file, saved, old.as_ref())?;
        let is_at_risk = old.is_some_and(|old| !is_kept_whole(&old, &bytes));
        let backup = self.folder.write(&file, &bytes, is_at_risk)?;

        if let Some(header) = saved.blocks.first().and_then(|block| Header::parse(block)) {
            self.series.add(&file, header);
            self.recorded.insert(header.to_block());
        }
        Ok(self.note_saved(file, remark, backup))
    }

    /// Remembers a file that was written, and gives what to tell the user.
    fn note_saved(
        &mut self,
        file: String,
        remark: Option<String>,
        backup: Option<String>,
    ) -> String {
        // What is left of a file from the folder may now be out of date.
        self.playing.clear();
        let mut message = format!("saved {file}");
        message.extend((!self.storage().is_lasting()).then_some(" in memory only"));
        message.extend(remark.map(|remark| format!(" {remark}")));
        message.extend(backup.map(|backup| format!("; the old one is {backup}")));
        self.saved.retain(|earlier| *earlier != file);
        self.saved.push(file);
        message
    }

    /// The bytes to write to `file` in the place of `old`, and what they lack.
    fn encode(
        &self,
        file: &str,
        saved: &Saved,
        old: Option<&Input>,
    ) -> Result<(Vec<u8>, Option<String>), Trouble> {
        let (target, form) = (Target::named(file), Medium::of(self.dialect).form);
        if target.is_text() {
            let no_program = || format!("{file}: only a program can be saved as text");
            let mut listing = listing(saved, form).ok_or_else(no_program)?;
            // A tape's blocks do not say which machine's keywords they hold.
            listing.program = listing.program.in_dialect(self.dialect);
            return Ok(self.manuscripts.write(&listing, old, saved.is_typed));
        }
        let tape = old.and_then(Input::tape).unwrap_or_default();
        if form == Form::Image {
            return Ok((image_file(saved, &target, file, &tape)?, None));
        }
        let is_recent = |header: &Header| self.recorded.contains(&header.to_block());
        let tape = recording::with_file(&tape, &saved.blocks, is_recent);
        // The old file may have been in a richer format than its name says.
        let remark = (!target.losses(&tape).is_empty()).then(|| "with its files alone".to_owned());
        Ok((target.encode_tape(&tape)?, remark))
    }
}

/// A ZX81's memory, as it is or on a tape of its own, which takes the place of the `old` one.
fn image_file(saved: &Saved, target: &Target, file: &str, old: &Tape) -> Result<Vec<u8>, Trouble> {
    let image = saved.blocks.concat();
    if !file.to_ascii_lowercase().ends_with(".tzx") {
        return Ok(image);
    }
    if !old.blocks().is_empty() || old.zx81_files().len() > 1 {
        return Err(format!("{file}: the tape that has this name holds other files").into());
    }
    let document = Document::open(Input::new("image.p", image)?, &Options::default())?;
    Ok(document.write(target, |_| true)?.bytes)
}

/// Whether a file is unchanged, or is a tape that has only been added to.
fn is_kept_whole(old: &Input, new: &[u8]) -> bool {
    old.bytes() == new || old.tape().is_some() && new.starts_with(old.bytes())
}

fn listing(saved: &Saved, form: Form) -> Option<Listing> {
    match form {
        Form::Image => Some(zx81::read(saved.blocks.first()?).ok()?.listing()),
        Form::Blocks => Tape::of_blocks(saved.blocks.clone()).files().next()?.listing(),
    }
}

/// Whether a file is a tape or a listing, going by what is in it.
fn may_be_replaced(old: &Input) -> bool {
    match Format::recognise(old.bytes()) {
        Some(format) => matches!(format, Format::Tap | Format::Tzx | Format::Zx81),
        None => {
            old.bytes().is_empty() || Dialect::ALL.iter().any(|&it| is_listing(old.bytes(), it))
        }
    }
}

fn is_listing(bytes: &[u8], dialect: Dialect) -> bool {
    text::read(bytes, dialect, None).is_ok_and(|source| source.is_mostly_sound())
}
