//! How a disk was formatted: which sectors make each block.

use super::Surface;

/// The unit in which CP/M counts.
pub(super) const RECORD: usize = 128;

pub(super) struct Layout {
    pub(super) first_id: u8,
    pub(super) sidedness: Sidedness,
    pub(super) tracks_on_a_side: usize,
    pub(super) sectors_on_a_track: usize,
    pub(super) sector_size: usize,
    pub(super) reserved_tracks: usize,
    pub(super) block_size: usize,
    pub(super) directory_blocks: usize,
}

#[derive(PartialEq)]
pub(super) enum Sidedness {
    Single,
    Alternate,
    Successive,
}

impl Layout {
    /// The CPC's two formats are known by their sectors' numbers. Others are described in their
    /// first sector, which the +3's own format may leave blank.
    pub(super) fn of(surface: &Surface) -> Self {
        let sectors = surface.tracks.first().map_or(&[][..], |track| &track.sectors);
        let first = sectors.iter().min_by_key(|sector| sector.id);
        let usual = |first_id, reserved_tracks| Self {
            first_id,
            sidedness: Sidedness::Single,
            tracks_on_a_side: 40,
            sectors_on_a_track: 9,
            sector_size: 512,
            reserved_tracks,
            block_size: 1024,
            directory_blocks: 2,
        };
        match first.map(|sector| (sector.id, sector.bytes)) {
            Some((id @ 0x41, _)) => usual(id, 2),
            Some((id @ 0xC1, _)) => usual(id, 0),
            Some((
                first_id,
                &[
                    0..=3,
                    sides,
                    tracks @ 1..=255,
                    sectors @ 1..=29,
                    size @ 0..=3,
                    reserved,
                    block @ 3..=7,
                    directory @ 1..=16,
                    ..,
                ],
            )) => Self {
                first_id,
                sidedness: match sides & 3 {
                    1 => Sidedness::Alternate,
                    2 => Sidedness::Successive,
                    _ => Sidedness::Single,
                },
                tracks_on_a_side: tracks.into(),
                sectors_on_a_track: sectors.into(),
                sector_size: RECORD << size,
                reserved_tracks: reserved.into(),
                block_size: RECORD << block,
                directory_blocks: directory.into(),
            },
            _ => usual(1, 1),
        }
    }

    /// A block's number takes two bytes on a disk that has more than 256.
    pub(super) fn width_of_number(&self) -> usize {
        let sides = if self.sidedness == Sidedness::Single { 1 } else { 2 };
        let tracks = (self.tracks_on_a_side * sides).saturating_sub(self.reserved_tracks);
        let blocks = tracks * self.sectors_on_a_track * self.sector_size / self.block_size;
        if blocks > 256 { 2 } else { 1 }
    }

    pub(super) fn sectors_in_a_block(&self) -> usize {
        self.block_size / self.sector_size
    }
}
