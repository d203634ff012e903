//! All that a `.tzx` file holds, and changing its data with the rest left as it is.

mod directions;
mod generalised;
pub(crate) mod part;
mod playing;

use std::ops::Range;

pub(crate) use directions::playing_order;
use directions::redirect;
pub(crate) use part::Part;

use crate::Block;
use crate::limits::MOST_BYTES;

pub(crate) const SIGNATURE: &[u8] = b"ZXTape!\x1A";
pub(crate) const VERSION: [u8; 2] = [1, 20];

/// A tape as it is played: its data with their timings, and everything between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reel {
    pub(crate) version: [u8; 2],
    pub(crate) parts: Vec<Part>,
    /// The end of a damaged file, which could not be told apart.
    pub(crate) tail: Vec<u8>,
}

impl Reel {
    pub(crate) fn new(parts: Vec<Part>) -> Self {
        Self { version: VERSION, parts, tail: Vec::new() }
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [SIGNATURE, &self.version].concat();
        bytes.extend(self.parts.iter().flat_map(|part| &part.bytes).chain(&self.tail));
        bytes
    }

    /// The parts that are played, in that order.
    pub(crate) fn played(&self) -> impl Iterator<Item = &Part> {
        playing_order(&self.parts).0.into_iter().map(|index| &self.parts[index])
    }

    /// The same sound, with no jumps or loops, as far as it is read.
    pub(crate) fn unrolled(&self) -> Self {
        let mut size = 0;
        let read = self.played().take_while(|part| {
            size += part.bytes.len();
            size < MOST_BYTES
        });
        let parts = read.filter(|part| !part.is_direction()).cloned().collect();
        Self { parts, tail: self.tail.clone(), ..*self }
    }

    /// A copy with `new` for some of `blocks`, which are those that were found on it.
    pub(crate) fn spliced(&self, blocks: &[Block], old: Range<usize>, new: &[Block]) -> Self {
        // What each block turns into, and what goes before it.
        let added = new.get(old.len()..).unwrap_or_default();
        let fate = |index: usize| match index.checked_sub(old.start) {
            Some(nth) if index < old.end => new.get(nth),
            _ => Some(&blocks[index]),
        };
        let mut slots: Vec<Vec<Part>> = self.parts.iter().map(|part| vec![part.clone()]).collect();
        let mut first = 0;
        for together in blocks.chunk_by(|one, next| one.parts == next.parts) {
            let (indexes, parts) = (first..first + together.len(), together[0].parts.clone());
            first = indexes.end;
            let is_added_to = !added.is_empty() && indexes.contains(&old.end);
            let is_kept = |index| fate(index).map(Block::bytes) == Some(blocks[index].bytes());
            if !is_added_to && indexes.clone().all(is_kept) {
                continue;
            }
            let (last, leader) = self.parts[parts.clone()].split_last().expect("it is on the reel");
            // Blocks that were found in sound are saved afresh, in its place.
            let others = leader.iter().filter(|part| last.is_sound() && !part.is_sound());
            let mut made: Vec<Part> = others.filter(|part| !part.is_direction()).cloned().collect();
            for index in indexes {
                if index == old.end {
                    made.extend(added.iter().map(Part::of_block));
                }
                let Some(block) = fate(index) else { continue };
                if last.is_sound() {
                    made.push(Part::of_block(block));
                    continue;
                }
                made.extend_from_slice(leader);
                made.push(if is_kept(index) {
                    last.clone()
                } else {
                    last.with_data(block.bytes())
                });
            }
            slots[parts.clone()].fill(Vec::new());
            slots[parts.start] = made;
        }
        let at_end = added.iter().filter(|_| old.end == blocks.len());
        slots.push(at_end.map(Part::of_block).collect());
        self.refilled(slots)
    }

    /// A copy with any number of parts for each of its own, and for its end.
    fn refilled(&self, mut slots: Vec<Vec<Part>>) -> Self {
        let starts =
            slots.iter().scan(0, |next, slot| Some(std::mem::replace(next, *next + slot.len())));
        let moved: Vec<usize> = starts.collect();
        for (index, slot) in slots.iter_mut().enumerate() {
            slot.iter_mut().for_each(|part| redirect(part, index, &moved));
        }
        Self { parts: slots.concat(), tail: self.tail.clone(), ..*self }
    }
}
