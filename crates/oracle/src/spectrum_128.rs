//! Typing at the 128, whose editor keeps a line elsewhere and in another form. It is passed by.

use crate::system::{ENTER, ERR_NR};
use crate::{Ending, Model, Run, Script, Spectrum};

// Routines of the editor's ROM.
const USE_NORMAL_RAM: u16 = 0x1F20;
const USE_EDITOR_RAM: u16 = 0x1F45;
const ENTER_LINE: u16 = 0x026B;
/// An address that the ROM never comes to, for a call to return to.
pub(crate) const SPARE: u16 = 0x3FFE;
const CURSOR_DOWN: u8 = 10;

impl Spectrum {
    pub(crate) fn is_128(&self) -> bool {
        matches!(self.board.ports.model, Model::Spectrum128)
    }

    pub(crate) fn choose_128_basic(&mut self) {
        for key in [CURSOR_DOWN, ENTER] {
            self.press(key);
            self.execute();
        }
    }

    pub(crate) fn enter_on_128(&mut self, line: &[u8], script: &Script) -> Run {
        let waiting_at = self.cpu.regs.get_pc();
        self.call(USE_NORMAL_RAM, script);
        self.put_in_edit_line(line);
        let mut run = self.call(ENTER_LINE, script);
        if self.cpu.regs.get_pc() == SPARE {
            if self.board.byte(ERR_NR) != 0xFF {
                run.outcome.ending = Ending::Refused;
            }
            self.call(USE_EDITOR_RAM, script);
            self.cpu.regs.set_pc(waiting_at);
        }
        run
    }

    fn call(&mut self, address: u16, script: &Script) -> Run {
        self.cpu.regs.set_pc(SPARE);
        self.cpu.push_pc_to_stack(&mut self.board);
        self.cpu.regs.set_pc(address);
        self.go_on(script)
    }
}
