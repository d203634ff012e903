//! Screens and code as bare bytes, in the files that other tools make of them.

use std::collections::VecDeque;

use zxbasic_document::{Entry, Input};
use zxbasic_interpreter::{BlockWanted, Saved};
use zxbasic_tape::framing::{DATA_FLAG, framed, unframed};
use zxbasic_tape::{Contents, Format, Header};

use super::names::Name;
use super::{Deck, Trouble};
use crate::{Block, Storage};

const SCREEN_ADDRESS: u16 = 16384;

impl<S: Storage> Deck<S> {
    /// The raw file that a command means, if it is there. A tape of the same name is meant instead
    /// where only that could tell the address.
    pub(super) fn find_raw(&self, name: &Name, wanted: &BlockWanted) -> Option<String> {
        address_in(wanted.described?)?;
        let file = self.folder.find(&[name.raw_file()?])?;
        let has_tape = || self.folder.find(&name.candidates()).is_some();
        (self.address_for(&file, wanted).is_some() || !has_tape()).then_some(file)
    }

    /// Whether a file has only bytes. One from a +3's disk has a header of its own.
    pub(super) fn is_raw(&self, input: &Input) -> bool {
        self.raw_addresses.contains_key(input.name())
            || is_raw_name(input.name()) && input.format() != Some(Format::Plus3Dos)
    }

    pub(super) fn play_raw(
        &self,
        input: &Input,
        wanted: &BlockWanted,
    ) -> Result<VecDeque<Block>, Trouble> {
        let address = self.address_for(input.name(), wanted);
        let blocks = blocks(input.name(), input.bytes(), address, wanted)?.into_iter();
        Ok(blocks.map(|bytes| Block { bytes, any_name: true }).collect())
    }

    /// Writes a raw file, if that is what is being saved. Gives its name and that of any backup.
    pub(super) fn store_raw(
        &mut self,
        name: &Name,
        saved: &Saved,
    ) -> Result<Option<(String, Option<String>)>, Trouble> {
        let [header, data] = &saved.blocks[..] else { return Ok(None) };
        let (Some(file), Some(header)) = (name.raw_file(), Header::parse(header)) else {
            return Ok(None);
        };
        let Some(address) = address_in(header) else { return Ok(None) };
        let (bytes, _) = unframed(data, DATA_FLAG, header.length);
        let old = self.storage().has(&file).then(|| self.folder.read(&file)).transpose()?;
        let backup =
            self.folder.write(&file, bytes, old.is_some_and(|old| old.bytes() != bytes))?;
        self.raw_addresses.insert(file.clone(), address);
        Ok(Some((file, backup)))
    }

    /// The command's own address, or the one that this run saved the file from, or the screen's.
    fn address_for(&self, file: &str, wanted: &BlockWanted) -> Option<u16> {
        let of_screen = || has_extension(file, "scr").then_some(SCREEN_ADDRESS);
        given_address(wanted).or_else(|| self.raw_addresses.get(file).copied()).or_else(of_screen)
    }
}

/// The blocks for a file in an archive or on a disk that has only bytes, if the command is for code.
pub(super) fn of_entry(
    entry: &Entry,
    wanted: &BlockWanted,
) -> Option<Result<Vec<Vec<u8>>, Trouble>> {
    wanted
        .described
        .and_then(address_in)
        .filter(|_| entry.kind.is_none() && entry.flag.is_none())?;
    Some(match &entry.damage {
        Some(damage) => Err(damage.to_string().into()),
        None => blocks(&entry.name, entry.bytes(), given_address(wanted), wanted),
    })
}

/// The blocks that a file would have on a tape.
fn blocks(
    file: &str,
    bytes: &[u8],
    address: Option<u16>,
    wanted: &BlockWanted,
) -> Result<Vec<Vec<u8>>, Trouble> {
    let size = bytes.len();
    let address = address.ok_or_else(|| {
        format!("{file} does not say where it loads: give an address, as in CODE 40000")
    })?;
    let asked = wanted.described.filter(|it| it.length > 0 && address_in(*it).is_some());
    let room = asked.map_or((u16::MAX - address).saturating_add(1), |it| it.length);
    let length = u16::try_from(size).ok().filter(|&length| length <= room);
    let length = length.ok_or_else(|| {
        format!("{file} has {size} bytes, and there is room for {room} at {address}")
    })?;
    let name = if wanted.name.is_empty() { file.as_bytes() } else { &wanted.name };
    let header = Header::new(name, length, Contents::Bytes { address });
    Ok(vec![header.to_block(), framed(DATA_FLAG, bytes)])
}

fn given_address(wanted: &BlockWanted) -> Option<u16> {
    wanted.described.and_then(address_in).filter(|&address| address > 0)
}

pub(super) fn is_raw_name(file: &str) -> bool {
    has_extension(file, "scr") || has_extension(file, "bin")
}

fn has_extension(file: &str, extension: &str) -> bool {
    file.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(extension))
}

fn address_in(header: Header) -> Option<u16> {
    if let Contents::Bytes { address } = header.contents { Some(address) } else { None }
}
