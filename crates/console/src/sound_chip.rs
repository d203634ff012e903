//! The sound of the 128's and the TS2068's chip, a sample at a time.

use std::fmt;

use aym::{AyMode, AymBackend, AymPrecise};

const MIXER: u8 = 7;
const VOLUMES: std::ops::RangeInclusive<usize> = 8..=10;

pub(crate) struct SoundChip {
    chip: AymPrecise,
    registers: [u8; aym::AY_REGISTER_COUNT],
}

impl SoundChip {
    /// As it is at power-on, in a machine whose processor runs at `clock_hz`.
    pub(crate) fn new(clock_hz: u64, sample_rate: u32) -> Self {
        let frequency = clock_hz as usize / 2;
        let mut chip = <AymPrecise as AymBackend>::new(
            aym::SoundChip::AY,
            AyMode::Mono,
            frequency,
            sample_rate as usize,
        );
        chip.enable_dc_filter();
        let mut chip = Self { chip, registers: Default::default() };
        chip.write(MIXER, 0xFF);
        chip
    }

    pub(crate) fn write(&mut self, register: u8, value: u8) {
        if let Some(stored) = self.registers.get_mut(usize::from(register)) {
            *stored = value;
            self.chip.write_register(register, value);
        }
    }

    /// Whether any channel is turned up.
    pub(crate) fn is_sounding(&self) -> bool {
        self.registers[VOLUMES].iter().any(|volume| volume & 0x1F != 0)
    }

    /// One channel at full volume is about half as loud as the speaker.
    pub(crate) fn next_sample(&mut self) -> f64 {
        let sample = self.chip.next_sample();
        sample.left + sample.right
    }
}

impl fmt::Debug for SoundChip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SoundChip").field(&self.registers).finish()
    }
}
