//! Files packed into one, whichever format it came in.

use std::io::{ErrorKind, Read};

use crate::{Cause, Damage};

/// The files in an archive, in its order. Folders and links are not among them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Archive {
    /// Its files.
    pub members: Vec<Member>,
    /// What is wrong with it, apart from what is wrong with each file.
    pub damage: Vec<Damage>,
}

/// One file in an [`Archive`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Member {
    /// Its name, with any folders. It is the archive's own word, so it is no safe path to write to.
    pub name: String,
    /// As much of it as could be unpacked. Nothing, if what came out is known to be wrong.
    pub bytes: Vec<u8>,
    /// Why it is not whole.
    pub damage: Option<Damage>,
}

impl Archive {
    /// The size of the largest member that is unpacked.
    pub const MOST_IN_A_MEMBER: usize = 16 << 20;
}

impl Member {
    /// Unpacks the member at `offset`. All that comes out is taken from `room`, even if it is then
    /// thrown away, so that `room` bounds the time as well as the memory.
    pub(crate) fn unpack(name: String, offset: usize, from: impl Read, room: &mut usize) -> Self {
        let (most, mut bytes) = (Archive::MOST_IN_A_MEMBER.min(*room), Vec::new());
        let outcome = from.take(most as u64 + 1).read_to_end(&mut bytes);
        *room = room.saturating_sub(bytes.len());
        match outcome {
            _ if bytes.len() > most => Self::lost(name, offset, Cause::UnpacksTooBig),
            Ok(_) => {
                bytes.shrink_to_fit();
                Self { name, bytes, damage: None }
            }
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => {
                Self { bytes, ..Self::lost(name, offset, Cause::PackingCutShort) }
            }
            Err(_) => Self::lost(name, offset, Cause::CorruptPacking),
        }
    }

    /// The room that it takes even when empty, without which there could be any number.
    pub(crate) fn overhead(&self) -> usize {
        size_of::<Self>() + self.name.len()
    }

    pub(crate) fn lost(name: String, offset: usize, cause: Cause) -> Self {
        Self { name, bytes: Vec::new(), damage: Some(Damage::at(offset, cause)) }
    }
}
