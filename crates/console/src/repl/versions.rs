//! The program as it was before each change, for `UNDO`.

use std::collections::VecDeque;

use zxbasic_syntax::Program;

const MOST_UNDONE: usize = 100;
/// Versions are compared this many bytes at a time.
const BLOCK: usize = 128;

/// Only the latest is kept whole, since a hundred copies of a long program would take megabytes.
#[derive(Default)]
pub(super) struct Versions {
    latest: Option<Vec<u8>>,
    /// The oldest first.
    earlier: VecDeque<Difference>,
}

/// A version, as so many bytes from each end of the next one, with others between them.
struct Difference {
    head: usize,
    middle: Vec<u8>,
    tail: usize,
}

impl Difference {
    fn between(version: &[u8], next: &[u8]) -> Self {
        let head = shared(version.chunks(BLOCK), next.chunks(BLOCK));
        let tail = shared(version[head..].rchunks(BLOCK), next[head..].rchunks(BLOCK));
        Self { head, middle: version[head..version.len() - tail].to_vec(), tail }
    }

    fn version_before(&self, next: &[u8]) -> Vec<u8> {
        [&next[..self.head], &self.middle, &next[next.len() - self.tail..]].concat()
    }
}

/// How many bytes are in the blocks that both begin with.
fn shared<'a>(one: impl Iterator<Item = &'a [u8]>, other: impl Iterator<Item = &'a [u8]>) -> usize {
    one.zip(other).take_while(|(one, other)| one == other).map(|(block, _)| block.len()).sum()
}

impl Versions {
    pub(super) fn keep(&mut self, bytes: Vec<u8>) {
        if let Some(latest) = self.latest.as_ref().filter(|latest| **latest != bytes) {
            self.earlier.push_back(Difference::between(latest, &bytes));
            self.earlier.drain(..self.earlier.len().saturating_sub(MOST_UNDONE - 1));
        }
        self.latest = Some(bytes);
    }

    /// Takes the latest that differs from `present`: most commands change nothing.
    pub(super) fn take_before(&mut self, present: &Program) -> Option<Program> {
        let bytes = present.to_bytes();
        let earlier = std::iter::from_fn(|| self.pop()).find(|it| *it != bytes)?;
        Some(Program::from_bytes(present.dialect(), &earlier))
    }

    fn pop(&mut self) -> Option<Vec<u8>> {
        let latest = self.latest.take()?;
        self.latest = self.earlier.pop_back().map(|it| it.version_before(&latest));
        Some(latest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_hundred_versions_come_back_whole() {
        let (mut versions, mut all) = (Versions::default(), vec![vec![7; 1000]]);
        for step in 0..150 {
            let mut bytes = all[step].clone();
            let at = step * 211 % bytes.len();
            match step % 3 {
                0 => bytes.insert(at, 7),
                1 => bytes[at] ^= 0x80,
                _ => drop(bytes.splice(at..=at, [step as u8; BLOCK])),
            }
            versions.keep(bytes.clone());
            versions.keep(bytes.clone());
            all.push(bytes);
        }
        assert!(std::iter::from_fn(|| versions.pop()).eq(all.into_iter().rev().take(MOST_UNDONE)));
    }
}
