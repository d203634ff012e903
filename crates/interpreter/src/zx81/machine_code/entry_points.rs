//! Stands in for the ROM's routines that machine code commonly calls, when no ROM is fitted. Each
//! leaves in the registers what its callers rely on.

use zxbasic_number::{Number, zx81};

use super::{NUMBER_BYTES, follow_pointers};
use crate::keys::Key;
use crate::report::Fault;
use crate::request::Interruption;
use crate::state::State;
use crate::zx81::display::{self, Cursor};
use crate::zx81::language::ZERO;
use crate::zx81::power::TOP_OF_16K;
use crate::zx81::rom::*;
use crate::zx81::sysvars::*;
use crate::zx81::{Zx81, keyboard, memory_map, print, timing};
use crate::{Ending, Stop};

const CARRY: u8 = 0x01;
const IS_ZERO: u8 = 0x40;
/// `PLOT` and `UNPLOT` are one routine, which inks if T ADDR's low byte is short of this.
const UNPLOT_ENTRY: u8 = 0x9E;
/// The system variables that move with what they point at.
const POINTERS: [u16; 6] = [DEST, E_LINE, CH_ADD, X_PTR, STKBOT, STKEND];

type Served<T = ()> = Result<T, Interruption>;

impl Zx81 {
    /// Does what the routine at `address` would, and leaves the Z80 about to return.
    pub(super) fn stand_in(&mut self, state: &mut State, address: u16) -> Served {
        match self.serve(state, address) {
            // A report unwinds to ERR SP, where the routine may have put an address of its own.
            Err(Interruption::Fault(fault)) => {
                state.ram.set(ERR_NR, fault.0.wrapping_sub(1));
                state.ram.set_word(STKEND, state.ram.word(STKBOT));
                self.processor.z80.sp = state.ram.word(ERR_SP);
                self.obey_speed(state);
            }
            served => served?,
        }
        self.processor.z80.pc = A_RETURN;
        Ok(())
    }

    fn serve(&mut self, state: &mut State, address: u16) -> Served {
        let registers = &mut self.processor.z80;
        let (a, bc, hl) = (registers.a, registers.bc, registers.hl);
        let [c, b] = bc.to_le_bytes();
        match address {
            ERROR => {
                let caller = state.ram.word(memory_map::decoded(registers.sp));
                return Err(Fault(state.ram[caller].wrapping_add(1)).into());
            }
            ERROR_IN_L => return Err(Fault((hl as u8).wrapping_add(1)).into()),
            FAST => self.set_slow(state, false),
            SLOW => self.set_slow(state, true),
            PAUSE => {
                self.set_display(state, false);
                self.show_frames(state, bc)?;
                state.ram.set(FRAMES + 1, 0xFF);
                self.obey_speed(state);
                keyboard::debounce(state);
            }
            SCAN_KEYBOARD => {
                state.spend(timing::HARDWARE.key_scan);
                registers.hl = keyboard::scan(state);
                registers.bc = 0xFEFE;
            }
            DECODE_KEY => match keyboard::decode(bc) {
                Some((key, is_shifted)) => {
                    let entry = key_entry(key, is_shifted);
                    registers.hl = entry;
                    registers.de = entry - key_entry(Key::SHIFT, false);
                    registers.set_af(registers.de << 8 | u16::from(IS_ZERO | CARRY));
                }
                None => registers.set_flags(0),
            },
            TEST_BREAK => {
                let is_up = keyboard::read_port(state, 0x7FFE) & CARRY;
                registers.set_af(0xFF00 | u16::from(is_up));
                keyboard::debounce(state);
            }
            DEBOUNCE_KEY => keyboard::debounce(state),
            STACK_A | STACK_BC => {
                let (top, word) =
                    (state.ram.word(STKEND), if address == STACK_A { a.into() } else { bc });
                state.ram.write(top, &Number::from(word).to_float().to_bytes());
                state.ram.set_word(STKEND, top.wrapping_add(NUMBER_BYTES));
                registers.iy = ERR_NR;
                registers.hl = top;
                registers.de = top.wrapping_add(NUMBER_BYTES);
            }
            UNSTACK_BC => {
                registers.bc = zx81::to_u16(unstack(state))?;
                registers.a = registers.bc as u8;
            }
            FIND_LINE => {
                let (line, before) = find_line(state, hl);
                let is_there = state.ram.word(line).swap_bytes() == hl;
                registers.bc = hl;
                registers.de = before;
                registers.hl = line;
                registers.set_flags(if is_there { IS_ZERO } else { 0 });
            }
            _ => return self.serve_on_screen(state, address, a, (b, c)),
        }
        Ok(())
    }

    /// These may change the size of the display file, and what lies above it then has to move.
    fn serve_on_screen(&mut self, state: &mut State, address: u16, a: u8, bc: (u8, u8)) -> Served {
        if !follow_pointers(state) {
            return Err(needs_rom(address));
        }
        let old_end = display::end(state);
        let above = state.ram.area(old_end..state.ram.word(STKEND).min(TOP_OF_16K)).to_vec();
        let served = self.draw(state, address, a, bc);
        let growth = display::end(state).wrapping_sub(old_end);
        if growth != 0 {
            state.ram.write(display::end(state), &above);
            for pointer in POINTERS {
                if state.ram.word(pointer) >= old_end {
                    state.ram.set_word(pointer, state.ram.word(pointer).wrapping_add(growth));
                }
            }
        }
        served
    }

    fn draw(&mut self, state: &mut State, address: u16, a: u8, (b, c): (u8, u8)) -> Served {
        let registers = &mut self.processor.z80;
        let (bc, de) = (registers.bc, registers.de);
        match address {
            PRINT | PRINT_CODE | PRINT_CHARACTER | PRINT_PLAINLY => print::character(state, a)?,
            PRINT_DIGIT => print::character(state, ZERO.wrapping_add(a))?,
            PRINT_KEYWORD => print::spelt(state, a)?,
            PRINT_STRING => {
                let text = state.ram.bytes(memory_map::decoded(de), bc.into()).to_vec();
                print::string(state, &text)?;
                registers.bc = u16::MAX;
                registers.de = de.wrapping_add(bc);
            }
            PRINT_BC => print::line_number(state, bc)?,
            PRINT_NUMBER => {
                let number = unstack(state);
                let digits = print::digits_of(state, number);
                print::string(state, &digits)?;
            }
            PLOT => {
                let inks = state.ram[T_ADDR].wrapping_sub(UNPLOT_ENTRY) >= 0x80;
                print::plot(state, c.into(), b.into(), inks)?;
            }
            SCROLL => display::scroll(state)?,
            _ => {
                match address {
                    PUT_ON_SCREEN => display::enter(state, a)?,
                    PRINT_AT => print::at(state, b.into(), c.into())?,
                    SET_POSITION => Cursor { line: b, columns_left: c }.set(state)?,
                    CLS => display::clear_screen(state),
                    CLEAR_ROWS => display::clear_rows(state, b),
                    _ => return Err(needs_rom(address)),
                }
                // Routines use these to find a cell.
                registers.hl = state.ram.word(DF_CC);
            }
        }
        Ok(())
    }
}

fn needs_rom(address: u16) -> Interruption {
    Stop::Ended(Ending::NeedsRom(address)).into()
}

fn unstack(state: &mut State) -> Number {
    let top = state.ram.word(STKEND).wrapping_sub(NUMBER_BYTES);
    state.ram.set_word(STKEND, top);
    Number::from_bytes(state.ram.array(top))
}

/// The addresses of the first line numbered `number` or more, and of the line before it.
fn find_line(state: &mut State, number: u16) -> (u16, u16) {
    state.program.reindex(&state.ram);
    let (line, passed) = state.program.find(number);
    state.spend(timing::LANGUAGE.search(passed, &[]));
    (line, state.program.line_holding(line - 1).unwrap_or(line))
}
