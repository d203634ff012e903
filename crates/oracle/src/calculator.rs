//! The ROM's calculator, called directly on five-byte numbers.

use rustzx_z80::{FLAG_CARRY, FLAG_ZERO};

use crate::Spectrum;
use crate::system::{CH_ADD, ENTER, FLAGS, RUNNING, SEED, STKBOT, STKEND, WORKSP};

/// A number, as it is in memory.
pub type Bytes = [u8; 5];

const CODE: u16 = 0x8000;
const TEXT: u16 = 0x9000;
const MACHINE_STACK: u16 = 0xF000;
const ERROR_RESTART: u16 = 0x0008;
const SCANNING: u16 = 0x24FB;
const DEC_TO_FP: u16 = 0x2C9B;
const FP_TO_BC: u16 = 0x2DA2;
const STR: u8 = 0x2E;
const RND: u8 = 165;

/// The calculator's operations on numbers, with its own codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the BASIC operator or function of that name")]
pub enum Operation {
    Subtract = 0x03,
    Multiply = 0x04,
    Divide = 0x05,
    Power = 0x06,
    LessOrEqual = 0x09,
    GreaterOrEqual = 0x0A,
    NotEqual = 0x0B,
    Greater = 0x0C,
    Less = 0x0D,
    Equal = 0x0E,
    Add = 0x0F,
    Negate = 0x1B,
    Sin = 0x1F,
    Cos = 0x20,
    Tan = 0x21,
    Asn = 0x22,
    Acs = 0x23,
    Atn = 0x24,
    Ln = 0x25,
    Exp = 0x26,
    Int = 0x27,
    Sqr = 0x28,
    Sgn = 0x29,
    Abs = 0x2A,
    Not = 0x30,
    IsNegative = 0x36,
    IsPositive = 0x37,
    Truncate = 0x3A,
    ToFloat = 0x3D,
}

/// What `STR$` gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Printed {
    /// The characters.
    pub text: Vec<u8>,
    /// What it left under them on the calculator stack.
    pub stray: Option<Bytes>,
}

/// Each call starts afresh. An error is the code of the report, such as `'6'`.
pub struct Calculator {
    spectrum: Spectrum,
    workspace: u16,
}

impl Default for Calculator {
    fn default() -> Self {
        let mut spectrum = Spectrum::new();
        spectrum.cpu.regs.set_iff1(false);
        spectrum.board.set_byte(FLAGS, spectrum.board.byte(FLAGS) | RUNNING);
        Self { workspace: spectrum.board.word(WORKSP), spectrum }
    }
}

impl Calculator {
    /// Applies `operation` to its one or two operands.
    pub fn calculate(&mut self, operation: Operation, operands: &[Bytes]) -> Result<Bytes, char> {
        self.operate(operation as u8, operands)?;
        Ok(self.top())
    }

    /// `STR$`.
    pub fn print(&mut self, number: Bytes) -> Result<Printed, char> {
        self.operate(STR, &[number])?;
        let board = &self.spectrum.board;
        let (bottom, top) = (board.word(STKBOT), board.word(STKEND) - 5);
        let text = board.bytes(board.word(top + 1), board.word(top + 3));
        Ok(Printed { text, stray: (top > bottom).then(|| self.number_at(bottom)) })
    }

    /// The magnitude of the nearest integer and whether it is negative; `None` if it is too big.
    pub fn round(&mut self, number: Bytes) -> Option<(u16, bool)> {
        self.call(FP_TO_BC, &[number]).ok()?;
        let regs = &self.spectrum.cpu.regs;
        let flags = regs.get_flags();
        (flags & FLAG_CARRY == 0).then(|| (regs.get_bc(), flags & FLAG_ZERO == 0))
    }

    /// The literal that `text` begins with, which may be `BIN`, and how far the ROM read.
    pub fn literal(&mut self, text: &[u8]) -> Result<(Bytes, usize), char> {
        self.point_at(text);
        self.call(DEC_TO_FP, &[])?;
        Ok((self.top(), usize::from(self.spectrum.board.word(CH_ADD) - TEXT)))
    }

    /// `RND`: the next seed, and the number.
    pub fn random(&mut self, seed: u16) -> Result<(u16, Bytes), char> {
        self.spectrum.board.set_word(SEED, seed);
        self.point_at(&[RND]);
        self.call(SCANNING, &[])?;
        Ok((self.spectrum.board.word(SEED), self.top()))
    }

    fn point_at(&mut self, text: &[u8]) {
        let Spectrum { cpu, board, .. } = &mut self.spectrum;
        board.set_bytes(TEXT, &[text, &[ENTER; 3]].concat());
        board.set_word(CH_ADD, TEXT);
        cpu.regs.set_acc(board.byte(TEXT));
    }

    fn operate(&mut self, code: u8, operands: &[Bytes]) -> Result<(), char> {
        // LD B,code (the comparisons look there); RST 28; the operation; end-calc; RET
        self.spectrum.board.set_bytes(CODE, &[0x06, code, 0xEF, code, 0x38, 0xC9]);
        self.call(CODE, operands)
    }

    fn call(&mut self, routine: u16, operands: &[Bytes]) -> Result<(), char> {
        let Spectrum { cpu, board, .. } = &mut self.spectrum;
        board.set_word(WORKSP, self.workspace);
        board.set_word(STKBOT, self.workspace);
        board.set_bytes(self.workspace, operands.as_flattened());
        board.set_word(STKEND, self.workspace + 5 * operands.len() as u16);
        board.set_word(MACHINE_STACK, 0);
        cpu.regs.set_sp(MACHINE_STACK);
        cpu.regs.set_pc(routine);
        loop {
            cpu.emulate(board);
            match cpu.regs.get_pc() {
                0 => return Ok(()),
                ERROR_RESTART => {
                    let number = board.byte(board.word(cpu.regs.get_sp())) + 1;
                    return Err(char::from_digit(number.into(), 36)
                        .unwrap_or('?')
                        .to_ascii_uppercase());
                }
                _ => {}
            }
        }
    }

    fn top(&self) -> Bytes {
        self.number_at(self.spectrum.board.word(STKEND) - 5)
    }

    fn number_at(&self, address: u16) -> Bytes {
        std::array::from_fn(|offset| self.spectrum.board.byte(address + offset as u16))
    }
}
