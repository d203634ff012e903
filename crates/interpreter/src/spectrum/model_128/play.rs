//! `PLAY`: takes the strings in turn as the ROM does, so that the chip gets its writes in its order.

use std::collections::VecDeque;

use zxbasic_syntax::play::{Command, MOST_VOICES, Note, Voice};

use crate::report::Fault;
use crate::request::{Outcome, Performed, Request};
use crate::spectrum::sound_chip::*;
use crate::spectrum::{Spectrum, Task, display};
use crate::state::State;
use crate::{Event, Stop, Wait};

/// The strings after these play only through MIDI.
const CHIP_CHANNELS: u8 = 3;
const ALL_FINISHED: u8 = 0xFF;
const TONE_ONLY: u8 = 0xF8;
/// A volume with this bit follows the envelope.
const ENVELOPE: u8 = 0x10;
/// What `W0` to `W7` write to the chip.
const SHAPES: [u8; 8] = [0x00, 0x04, 0x0B, 0x0D, 0x08, 0x0C, 0x0E, 0x0A];
/// The ROM's table of periods, from the lowest note that the chip can play.
const PERIODS: usize = 0x1096;
const LOWEST_NOTE: u8 = 21;
/// Where in its workspace the ROM keeps the shape. It never clears that, so a `W` lasts from one
/// `PLAY` to the next unless the workspace has moved.
const SHAPE_OFFSET: u16 = 0x29;

// The ROM's time for each part, in T-states, besides the ticks themselves.
const SETTING_UP: u64 = 2500;
const COMMAND_TIME: u64 = 1150;
/// For each character of a remark, which is longer than any other command.
const CHARACTER_TIME: u64 = 375;
const LONGEST_COMMAND: usize = 6;
const TEMPO_TIME: u64 = 32_600;
const COUNT_TIME: u64 = 840;
const NOTE_TIME: u64 = 1600;
const ROUND_TIME: u64 = 5070;

/// A tune that is being played.
#[derive(Clone)]
pub(in crate::spectrum) struct Player {
    channels: Vec<Channel>,
    /// A bit for each channel that has finished or was never there.
    finished: u8,
    /// A bit for each channel that has a new note, and waits for its volume.
    due: u8,
    tempo: u8,
    shape_address: u16,
    /// The ticks from the last change of note to the next.
    shortest: u16,
    steps: VecDeque<Step>,
    /// When the next step is to be taken.
    until: u64,
}

#[derive(Clone)]
struct Channel {
    voice: Voice,
    volume: u8,
    /// What is left of this note, then the lengths of the rest of its triplet.
    lengths: VecDeque<u16>,
}

#[derive(Clone, Copy)]
enum Step {
    /// Obeys one of a channel's commands, and comes again until a note is due.
    Read(u8),
    FirstNotes,
    /// Lets the notes sound, until one tick before the shortest is over.
    Hold,
    Count(u8),
    NextNote(u8),
    /// The tick of silence between two notes.
    Gap,
    Sound,
}

impl Player {
    fn playing(&self) -> impl Iterator<Item = u8> + use<> {
        channels_in(!self.finished)
    }

    /// The ROM works out a count for its delay loop, which takes 26 T-states a turn.
    fn tick(&self) -> u64 {
        26 * (341_064 / u64::from(self.tempo) - 100) + 130
    }

    /// Takes one step, and says how long that takes.
    fn take(&mut self, state: &mut State, chip: &mut SoundChip, step: Step) -> Result<u64, Fault> {
        match step {
            Step::Read(number) => return self.read(state, chip, number),
            Step::FirstNotes => {
                self.find_shortest();
                for number in self.playing() {
                    // With no note to play, the ROM plays the bits of `finished` as one.
                    let missing = Some(self.finished | 1 << number).filter(|&bits| bits != 0x80);
                    if self.tune(state, chip, number, missing)? {
                        self.set_volume(state, chip, number, None);
                    }
                }
                self.steps.push_back(Step::Hold);
            }
            Step::Hold if self.finished == ALL_FINISHED => {}
            Step::Hold => {
                self.steps.extend(self.playing().map(Step::Count).chain([Step::Gap]));
                return Ok(self.tick() * (u64::from(self.shortest.wrapping_sub(2)) + 1));
            }
            Step::Count(number) => {
                self.count(state, chip, number);
                return Ok(COUNT_TIME);
            }
            Step::NextNote(number) if self.finished >> number & 1 == 0 => {
                self.due |= u8::from(self.tune(state, chip, number, None)?) << number;
                return Ok(NOTE_TIME);
            }
            Step::NextNote(_) => {}
            Step::Gap => {
                self.steps.push_back(Step::Sound);
                return Ok(self.tick() + ROUND_TIME);
            }
            Step::Sound => {
                for number in channels_in(std::mem::take(&mut self.due)) {
                    self.set_volume(state, chip, number, None);
                }
                self.find_shortest();
                self.steps.push_back(Step::Hold);
            }
        }
        Ok(0)
    }

    fn find_shortest(&mut self) {
        let left = self.playing().filter_map(|it| self.channels[usize::from(it)].lengths.front());
        self.shortest = left.copied().min().unwrap_or(u16::MAX);
    }

    fn read(&mut self, state: &mut State, chip: &mut SoundChip, number: u8) -> Result<u64, Fault> {
        let channel = &mut self.channels[usize::from(number)];
        let start = channel.voice.offset();
        let command = channel.voice.command()?;
        let passed = channel.voice.offset().saturating_sub(start + LONGEST_COMMAND);
        let mut time = COMMAND_TIME + CHARACTER_TIME * passed as u64;
        match command {
            Command::End => {
                self.finished |= 1 << number;
                return Ok(time);
            }
            Command::Notes(lengths) => {
                channel.lengths = lengths.into();
                return Ok(time);
            }
            Command::Halt => self.finished = ALL_FINISHED,
            Command::Tempo(tempo) if number == 0 => (self.tempo, time) = (tempo, time + TEMPO_TIME),
            Command::Tempo(_) | Command::Nothing => {}
            Command::Mixer(channels) => chip.set(state, MIXER, !channels),
            Command::Volume(volume) => {
                channel.volume = volume;
                // In a fourth string, this is a register of the envelope's.
                chip.set(state, VOLUME + number, volume);
            }
            Command::UseEnvelope => channel.volume = ENVELOPE | 0x0F,
            Command::EnvelopeShape(shape) => {
                state.ram.set(self.shape_address, SHAPES[usize::from(shape)]);
            }
            Command::EnvelopePeriod(period) => chip.set_period(state, ENVELOPE_PERIOD, period),
        }
        self.steps.push_front(Step::Read(number));
        Ok(time)
    }

    /// Takes the time that has passed off a channel's note, and ends the note if that is all.
    fn count(&mut self, state: &mut State, chip: &mut SoundChip, number: u8) {
        let lengths = &mut self.channels[usize::from(number)].lengths;
        let left = lengths.pop_front().map_or(0, |left| left.wrapping_sub(self.shortest));
        if left != 0 {
            return lengths.push_front(left);
        }
        self.steps.push_front(Step::NextNote(number));
        if lengths.is_empty() {
            self.steps.push_front(Step::Read(number));
        }
        self.set_volume(state, chip, number, Some(0));
    }

    /// Reads a channel's next note and sets its pitch. Says whether there is one to hear.
    fn tune(
        &mut self,
        state: &mut State,
        chip: &mut SoundChip,
        number: u8,
        if_missing: Option<u8>,
    ) -> Result<bool, Fault> {
        let channel = &mut self.channels[usize::from(number)];
        let semitones = match channel.voice.note()? {
            Note::Above(semitones) => Some(semitones),
            Note::Rest => None,
            Note::Missing => {
                self.finished |= 1 << number;
                if_missing
            }
        };
        let Some(semitones) = semitones else { return Ok(false) };
        let pitch = channel.voice.pitch(semitones)?;
        if number == 0 {
            chip.set(state, NOISE, (127 - pitch) / 4);
        }
        if number < CHIP_CHANNELS {
            let entry = PERIODS + 2 * usize::from(pitch.saturating_sub(LOWEST_NOTE));
            let table = &zxbasic_rom::EDITOR_ROM_128;
            chip.set_period(
                state,
                2 * number,
                u16::from_le_bytes([table[entry], table[entry + 1]]),
            );
            if channel.volume & ENVELOPE != 0 {
                chip.set(state, ENVELOPE_SHAPE, state.ram[self.shape_address]);
            }
        }
        Ok(true)
    }

    /// To the channel's own volume, unless another is given.
    fn set_volume(&self, state: &mut State, chip: &mut SoundChip, number: u8, volume: Option<u8>) {
        if number < CHIP_CHANNELS {
            let volume = volume.unwrap_or(self.channels[usize::from(number)].volume);
            chip.set(state, VOLUME + number, volume);
        }
    }
}

fn channels_in(bits: u8) -> impl Iterator<Item = u8> {
    (0..MOST_VOICES as u8).filter(move |number| bits >> number & 1 != 0)
}

/// How every `PLAY` ends, be it with a report.
pub(in crate::spectrum) fn silence(state: &mut State, chip: &mut SoundChip) {
    chip.set(state, MIXER, ALL_OFF);
    (0..CHIP_CHANNELS).for_each(|number| chip.set(state, VOLUME + number, 0));
}

impl Spectrum {
    pub(super) fn begin_play(
        &mut self,
        state: &mut State,
        request: &Request,
        deadline: u64,
    ) -> Performed {
        let count = request.argument_count();
        let voices = (0..count).map(|number| Voice::new(request.string(state, number)));
        let player = Player {
            channels: voices
                .map(|voice| Channel { voice, volume: 15, lengths: [].into() })
                .collect(),
            finished: (u16::from(ALL_FINISHED) << count) as u8,
            due: 0,
            tempo: 120,
            shape_address: self.memory_map(state).stack_end.saturating_add(SHAPE_OFFSET),
            shortest: 0,
            steps: (0..count as u8).map(Step::Read).chain([Step::FirstNotes]).collect(),
            until: state.clock.now() + SETTING_UP * (1 + count as u64),
        };
        display::announce(state, &self.ula, Event::Showing);
        self.ula.chip.set(state, MIXER, TONE_ONLY);
        self.ula.chip.set_period(state, ENVELOPE_PERIOD, u16::MAX);
        self.play(state, player.into(), deadline)
    }

    pub(in crate::spectrum) fn play(
        &mut self,
        state: &mut State,
        mut player: Box<Player>,
        deadline: u64,
    ) -> Performed {
        let start = state.clock.now();
        let stop = loop {
            if !state.keys.is_scripted() && player.until > deadline {
                break Ok(Some(state.clock.idle(Wait::Time, deadline)));
            }
            state.clock.set(player.until.max(state.clock.now()));
            let Some(step) = player.steps.pop_front() else { break Ok(None) };
            match player.take(state, &mut self.ula.chip, step) {
                Ok(time) => player.until = state.clock.now() + time,
                Err(fault) => break Err(fault),
            }
            if state.clock.now() >= deadline || state.events.has_batch() {
                break Ok(Some(Stop::Budget));
            }
        };
        self.put_off_interrupts(state, state.clock.now() - start);
        if let Ok(Some(stop)) = stop {
            self.task = Some(Task::Playing(player));
            return Err(stop.into());
        }
        silence(state, &mut self.ula.chip);
        Ok(stop.map(|_| Outcome::Done)?)
    }
}
