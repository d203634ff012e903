//! The machines that the oracle can be, and the hardware that the later ones add.

use std::sync::Arc;

use zxbasic_rom::{BASIC_ROM_128, EDITOR_ROM_128, ROM};

const BANK: usize = 0x4000;
const CHUNK: usize = 0x2000;
const SOUND_REGISTERS: u8 = 14;

/// Which machine.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Model {
    /// The 48K Spectrum.
    #[default]
    Spectrum48,
    /// The Spectrum 128, in 128 BASIC.
    Spectrum128,
    /// The TS2068, with this image of its home and extension ROMs. It has no tape.
    Ts2068(Arc<[u8]>),
}

/// The ROM that is paged in.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Rom {
    /// The 48K's, or the 128's second, which has its routines in the same places.
    Basic,
    Editor128,
    TimexHome,
    TimexExtension,
}

impl Model {
    pub(crate) fn first_rom(&self) -> (Rom, &[u8]) {
        match self {
            Self::Spectrum48 => (Rom::Basic, &ROM),
            Self::Spectrum128 => (Rom::Editor128, &EDITOR_ROM_128),
            Self::Ts2068(image) => (Rom::TimexHome, &image[..BANK]),
        }
    }

    pub(crate) fn frame_tstates(&self) -> u64 {
        match self {
            Self::Spectrum48 => 69888,
            Self::Spectrum128 => 70908,
            Self::Ts2068(_) => 58688,
        }
    }

    pub(crate) fn own_keywords(&self) -> &'static [(&'static str, u8)] {
        match self {
            Self::Spectrum48 => &[],
            Self::Spectrum128 => &[("SPECTRUM", 163), ("PLAY", 164)],
            Self::Ts2068(_) => &[
                ("DELETE", 12),
                ("ON ERR", 123),
                ("STICK", 124),
                ("SOUND", 125),
                ("FREE", 126),
                ("RESET", 127),
            ],
        }
    }
}

/// A sound chip's registers, and each change to one that makes sound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SoundLog {
    registers: [u8; 16],
    /// Each register and its new value, in order.
    pub changes: Vec<(u8, u8)>,
}

impl Default for SoundLog {
    fn default() -> Self {
        let registers = std::array::from_fn(|register| if register == 7 { 0xFF } else { 0 });
        Self { registers, changes: Vec::new() }
    }
}

impl SoundLog {
    /// Notes a write to a register from 0 to 15.
    pub fn write(&mut self, register: u8, value: u8) {
        let old = std::mem::replace(&mut self.registers[usize::from(register)], value);
        self.changes
            .extend((old != value && register < SOUND_REGISTERS).then_some((register, value)));
    }
}

/// What is behind the ports that a 48K lacks.
#[derive(Clone)]
pub(crate) struct Ports {
    pub(crate) model: Model,
    pub(crate) rom: Rom,
    pub(crate) sound: SoundLog,
    selected: u8,
    /// The 128's paging port, or the TS2068's for its banks.
    paging: u8,
    timex_control: u8,
    /// What is paged out: the 128's banks, or the TS2068's chunks. Empty is all zeros.
    hidden: [Vec<u8>; 8],
}

impl Ports {
    pub(crate) fn new(model: Model) -> Self {
        let (rom, sound, hidden) = (model.first_rom().0, SoundLog::default(), Default::default());
        Self { model, rom, sound, selected: 0, paging: 0, timex_control: 0, hidden }
    }

    /// `usual` is what a 48K would read.
    pub(crate) fn read(&self, port: u16, usual: u8) -> u8 {
        let chip = self.sound.registers[..SOUND_REGISTERS.into()].get(usize::from(self.selected));
        match (&self.model, port as u8) {
            (Model::Spectrum128, _) if port & 0xC002 == 0xC000 => chip.copied().unwrap_or(0xFF),
            (Model::Ts2068(_), 0xF4) => self.paging,
            (Model::Ts2068(_), 0xF6) => chip.copied().unwrap_or(0xFF),
            (Model::Ts2068(_), 0xFF) => self.timex_control,
            (Model::Ts2068(_), low) if low % 2 == 0 => usual & 0x1F,
            _ => usual,
        }
    }

    pub(crate) fn write(&mut self, memory: &mut [u8], port: u16, value: u8) {
        match (&self.model, port & 0xC002, port as u8) {
            (Model::Spectrum128, 0xC000, _) | (Model::Ts2068(_), _, 0xF5) => {
                self.selected = value % 16
            }
            (Model::Spectrum128, 0x8000, _) | (Model::Ts2068(_), _, 0xF6) => {
                self.sound.write(self.selected, value);
            }
            (Model::Spectrum128, 0 | 0x4000, _) if self.paging & 0x20 == 0 => {
                self.page(memory, value)
            }
            (Model::Ts2068(_), _, 0xF4) => self.switch_chunks(memory, value, self.timex_control),
            (Model::Ts2068(_), _, 0xFF) => self.switch_chunks(memory, self.paging, value),
            _ => {}
        }
    }

    /// Banks 2 and 5 are not mirrored at the top, where no test puts them.
    fn page(&mut self, memory: &mut [u8], value: u8) {
        let [old, new] = [self.paging, value].map(|port| usize::from(port & 7));
        if old != new {
            self.hidden[old] = memory[3 * BANK..].to_vec();
            self.hidden[new].resize(BANK, 0);
            memory[3 * BANK..].copy_from_slice(&self.hidden[new]);
        }
        let (rom, image) = match value & 0x10 {
            0 => (Rom::Editor128, &EDITOR_ROM_128),
            _ => (Rom::Basic, &BASIC_ROM_128),
        };
        memory[..BANK].copy_from_slice(image);
        (self.paging, self.rom) = (value, rom);
    }

    /// The extension ROM shows in every chunk that is switched to it, and the dock is empty.
    fn switch_chunks(&mut self, memory: &mut [u8], chunks: u8, control: u8) {
        let Model::Ts2068(image) = &self.model else { return };
        let other = if control & 0x80 == 0 { &[0xFF; CHUNK] } else { &image[BANK..] };
        for (index, (chunk, hidden)) in memory.chunks_mut(CHUNK).zip(&mut self.hidden).enumerate() {
            if self.paging >> index & 1 == 0 {
                *hidden = chunk.to_vec();
            }
            chunk.copy_from_slice(if chunks >> index & 1 == 0 { hidden } else { other });
        }
        (self.paging, self.timex_control) = (chunks, control);
        self.rom = if chunks & 1 == 0 { Rom::TimexHome } else { Rom::TimexExtension };
    }

    /// The 48K from 16384 as BASIC sees it, whichever bank the 128's editor has paged in.
    pub(crate) fn basic_ram(&self, memory: &[u8]) -> Vec<u8> {
        match self.model {
            Model::Spectrum128 if self.paging & 7 != 0 => {
                [&memory[BANK..3 * BANK], &self.hidden[0]].concat()
            }
            _ => memory[BANK..].to_vec(),
        }
    }
}
