//! The ROM routines that machine code may call and that need the host: tape, keys and the
//! routines that wipe the screen.

use zxbasic_syntax::characters::ENTER;
use zxbasic_tape::Header;
use zxbasic_tape::framing::{HEADER_FLAG, framed, unframed};

use crate::model::TapeAnswer;
use crate::ram::RAM_START;
use crate::report::Fault;
use crate::request::Interruption;
use crate::spectrum::rom::{Landmark, Rom};
use crate::spectrum::sysvars::{FLAGS, FRAMES, NEW_KEY};
use crate::spectrum::{Spectrum, display, keyboard};
use crate::state::State;
use crate::{BlockWanted, Ending, Event, Saved, Stop};

const CARRY: u8 = 1;

/// What one trap leaves for another.
#[derive(Clone, Default)]
pub(in crate::spectrum) struct Traps {
    /// Whether the interrupt routine is reading the keyboard.
    pub(super) is_scanning: bool,
    /// Whether the last instruction that was watched was the ROM's.
    pub(super) is_in_rom: bool,
    /// What DEFADD goes back to, if the routine was called from a `DEF FN`.
    pub(super) outer_defadd: Option<u16>,
    /// Who has called the ROM's wait for a key.
    key_wanted_by: Option<u16>,
    /// A header that machine code has saved, waiting for its data.
    saved_header: Option<Vec<u8>>,
}

impl Traps {
    pub(super) fn begin_call(&mut self) {
        (self.is_scanning, self.is_in_rom, self.key_wanted_by) = (false, false, None);
    }
}

impl Spectrum {
    /// Called before the instruction at a landmark. After a [`Stop`] it is called again.
    pub(super) fn trap(
        &mut self,
        state: &mut State,
        landmark: Landmark,
    ) -> Result<(), Interruption> {
        let (traps, registers) = (&mut self.traps, &mut self.processor.z80);
        match landmark {
            Landmark::ScanInInterrupt | Landmark::AfterScanInInterrupt => {
                traps.is_scanning = landmark == Landmark::ScanInInterrupt
            }
            Landmark::ClearWholeScreen => {
                display::announce(state, &self.ula, |picture| Event::Clearing(picture, 0))
            }
            Landmark::ScrollWholeScreen => display::announce_scroll(state, &self.ula),
            Landmark::SaveBytes => self.save_bytes(state)?,
            Landmark::LoadBytes => self.load_block(state)?,
            Landmark::WaitForKey => traps.key_wanted_by = Some(state.ram.word(registers.sp)),
            Landmark::TestForKey => {
                let key = match traps.key_wanted_by {
                    Some(caller)
                        if state.keys.is_scripted()
                            && Rom::of(&state.ram).after_prompts.contains(&caller) =>
                    {
                        Some(ENTER)
                    }
                    Some(_) => state.keys.next(Ending::Keys)?,
                    None => None,
                };
                if let Some(key) = key {
                    traps.key_wanted_by = None;
                    keyboard::set_last_key(state, key);
                    state.ram.switch(FLAGS, NEW_KEY, true);
                }
            }
            Landmark::Pause if state.keys.is_scripted() => {
                let frames = registers.bc;
                if frames == 0
                    && let Some(key) = state.keys.hold_next(state.count.statements())?
                {
                    keyboard::set_last_key(state, key);
                }
                state.clock.pass(u64::from(frames) * state.clock.rate.frame);
                let count = u32::from_le_bytes(state.ram.array(FRAMES)).wrapping_add(frames.into());
                state.ram.write(FRAMES, &count.to_le_bytes()[..3]);
                state.ram.switch(FLAGS, NEW_KEY, false);
                self.leave_routine(state);
            }
            _ => {}
        }
        Ok(())
    }

    /// The flag is in A, the start in IX and the length in DE.
    fn save_bytes(&mut self, state: &mut State) -> Result<(), Interruption> {
        let registers = &self.processor.z80;
        let data = state.ram.bytes(registers.ix, registers.de.into());
        let block = framed(registers.a, data);
        match self.tape_answer.take() {
            None if block[0] == HEADER_FLAG => self.traps.saved_header = Some(block),
            None => {
                let header = self.traps.saved_header.take();
                let name = header.as_deref().and_then(Header::name_in);
                let name = name.map_or(&b"bytes"[..], |name| name.trim_ascii_end()).to_vec();
                return Err(Stop::Save(Saved {
                    name,
                    blocks: header.into_iter().chain([block]).collect(),
                    is_typed: false,
                })
                .into());
            }
            Some(TapeAnswer::Written) => {}
            Some(_) => return Err(Fault::INVALID_FILE_NAME.into()),
        }
        // The ROM counts down through the parity byte.
        let registers = &mut self.processor.z80;
        registers.ix = registers.ix.wrapping_add(registers.de).wrapping_add(1);
        registers.de = u16::MAX;
        self.leave_routine(state);
        Ok(())
    }

    /// The same registers, with the carry flag set to load and not verify. It says whether all
    /// went well, and IX and DE how far it got.
    fn load_block(&mut self, state: &mut State) -> Result<(), Interruption> {
        let registers = &mut self.processor.z80;
        let (flag, start) = (registers.a, registers.ix);
        let block = match self.tape_answer.take() {
            Some(TapeAnswer::Block { bytes, .. }) => bytes,
            Some(_) => return Err(Fault::TAPE_LOADING_ERROR.into()),
            None => {
                let wanted = BlockWanted::new(Vec::new(), false, flag == HEADER_FLAG);
                return Err(Stop::BlockWanted(wanted).into());
            }
        };
        let (data, mut is_sound) = unframed(&block, flag, registers.de);
        let is_loading = registers.flags() & CARRY != 0;
        let is_taken = |&(offset, &byte): &(usize, &u8)| {
            is_loading || state.ram[start.wrapping_add(offset as u16)] == byte
        };
        let taken = data.iter().enumerate().take_while(is_taken).count();
        is_sound &= taken == data.len();
        registers.ix = start.wrapping_add(taken as u16);
        registers.de -= taken as u16;
        if is_loading {
            state.ram.write(start, data);
            self.processor.note_write();
        }
        self.processor.z80.set_flags(if is_sound { CARRY } else { 0 });
        self.leave_routine(state);
        Ok(())
    }

    /// Returns from a routine that has been stood in for, by way of any `RET` in the ROM.
    fn leave_routine(&mut self, state: &State) {
        const RET: u8 = 0xC9;
        let registers = &mut self.processor.z80;
        registers.iff1 = true;
        registers.iff2 = true;
        registers.pc = (0..RAM_START).find(|&address| state.ram[address] == RET).unwrap_or(0);
    }
}
