//! A parcel as letters and digits, which are safe in an address and in a page.
//!
//! It is `1.` and then, in URL-safe Base64 with no padding, a zlib stream of six fields, each after
//! its length in four bytes, the low one first: the name, the machine's id, the original's name, its
//! program's number, its bytes, and the text. The text is left out if it is the original's.

use std::io::Read;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use zxbasic_syntax::Dialect;

use super::{Original, Parcel};
use crate::{Input, name};

const VERSION: u32 = 1;
/// An original and a text, each as big as a file may be.
const MOST_UNPACKED: usize = 2 * Input::MOST_BYTES;

/// Why some letters do not give a parcel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadLink {
    /// They are not all that was written.
    #[error("this link is cut short or has been changed")]
    Damaged,
    /// They are in a format that is not known yet.
    #[error("this link was made by a later version of zxbasic")]
    Later,
    /// They unpack to more than any parcel has.
    #[error("too big: this link unpacks past the limit of {} MB", MOST_UNPACKED >> 20)]
    TooBig,
}

impl Parcel {
    /// All of it, as letters, digits, `.`, `-` and `_`.
    pub fn to_link(&self) -> String {
        let original = self.original.as_ref();
        let number = original.map(|it| it.program.to_string()).unwrap_or_default();
        let is_text_known = original
            .and_then(|it| it.open(self.machine).ok())
            .is_some_and(|it| it.text() == self.text);
        let fields = [
            self.name.as_bytes(),
            self.machine.map_or("", Dialect::id).as_bytes(),
            original.map_or("", |it| &it.name).as_bytes(),
            number.as_bytes(),
            original.map_or(&[], |it| &it.bytes),
        ];
        let mut bytes = Vec::new();
        for field in fields.into_iter().chain((!is_text_known).then_some(self.text.as_bytes())) {
            bytes.extend((field.len() as u32).to_le_bytes());
            bytes.extend(field);
        }
        format!("{VERSION}.{}", packed(&bytes))
    }

    /// Reads what [`to_link`](Self::to_link) wrote.
    pub fn from_link(link: &str) -> Result<Self, BadLink> {
        let (version, letters) = link.split_once('.').ok_or(BadLink::Damaged)?;
        match version.parse() {
            Ok(VERSION) => Self::from_fields(&unpacked(letters)?).ok_or(BadLink::Damaged),
            Ok(later) if later > VERSION => Err(BadLink::Later),
            _ => Err(BadLink::Damaged),
        }
    }

    fn from_fields(mut rest: &[u8]) -> Option<Self> {
        let mut field = || {
            let (length, after) = rest.split_first_chunk()?;
            let (field, after) = after.split_at_checked(u32::from_le_bytes(*length) as usize)?;
            rest = after;
            Some(field)
        };
        let text = |field: &[u8]| str::from_utf8(field).ok().map(String::from);
        let (name, id) = (text(field()?)?, text(field()?)?);
        let machine = Dialect::ALL.iter().copied().find(|machine| machine.id() == id);
        let (file, program, bytes) = (text(field()?)?, text(field()?)?, field()?.to_vec());
        let original = program.parse().ok().map(|program| Original {
            name: name::shown(name::file(&file)),
            bytes,
            program,
        });
        let text = match field() {
            Some(field) => text(field)?,
            None => original.as_ref()?.open(machine).ok()?.text(),
        };
        Some(Self { name: name::shown(&name), text, machine, original })
    }
}

pub(super) fn packed(bytes: &[u8]) -> String {
    let mut deflated = Vec::new();
    let read = ZlibEncoder::new(bytes, Compression::best()).read_to_end(&mut deflated);
    read.expect("memory can always be read");
    BASE64_URL_SAFE_NO_PAD.encode(deflated)
}

fn unpacked(letters: &str) -> Result<Vec<u8>, BadLink> {
    let deflated = BASE64_URL_SAFE_NO_PAD.decode(letters).map_err(|_| BadLink::Damaged)?;
    let (mut stream, mut bytes) =
        (ZlibDecoder::new(&deflated[..]).take(MOST_UNPACKED as u64), vec![]);
    match stream.read_to_end(&mut bytes) {
        Ok(MOST_UNPACKED) => Err(BadLink::TooBig),
        Ok(_) => Ok(bytes),
        Err(_) => Err(BadLink::Damaged),
    }
}
