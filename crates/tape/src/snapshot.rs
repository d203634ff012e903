//! A Spectrum's memory at one moment, whichever format it came in.

use zxbasic_syntax::variables::END_MARKER;
use zxbasic_syntax::{Dialect, Listing};

use crate::cursor::{Cursor, word_at};
use crate::{Cause, Damage, lines, start};

pub(crate) const RAM_START: usize = 16384;
pub(crate) const RAM_SIZE: usize = 49152;
pub(crate) const BANK_SIZE: usize = 16384;
/// The banks of a 128K that BASIC sees, from the lowest address. Its editor and machine code page
/// others in at the top, but the program stays in these.
pub(crate) const BASIC_BANKS: [u8; 3] = [5, 2, 0];

/// As much as has been read of each of those.
pub(crate) type Banks = [Vec<u8>; 3];

const VARS: usize = 23627;
const PROG: usize = 23635;
const E_LINE: usize = 23641;
const END_OF_SYSTEM_VARIABLES: usize = 23734;

/// The 48K of a Spectrum's RAM that BASIC sees, with a program in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    ram: Vec<u8>,
    /// How much of `ram` came from the file.
    known: usize,
    areas: Areas,
    auto_start: Option<u16>,
    damage: Option<Damage>,
}

/// Offsets in RAM of the program, the variables and the byte that ends them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Areas {
    program: usize,
    variables: usize,
    end: usize,
}

impl Areas {
    fn of(ram: &[u8]) -> Option<Self> {
        let pointer = |variable: usize| {
            let address = usize::from(word_at(ram, variable - RAM_START)?);
            (address >= END_OF_SYSTEM_VARIABLES).then(|| address - RAM_START)
        };
        let (program, variables, end) = (pointer(PROG)?, pointer(VARS)?, pointer(E_LINE)? - 1);
        (program <= variables && variables <= end).then_some(Self { program, variables, end })
    }
}

impl Snapshot {
    /// A snapshot of `ram`, which starts at `offset` in its file and which `damage` may have cut
    /// short.
    pub(crate) fn new(
        mut ram: Vec<u8>,
        offset: usize,
        damage: Option<Damage>,
    ) -> Result<Self, Damage> {
        let Some(areas) = Areas::of(&ram) else {
            return Err(damage.unwrap_or(Damage::at(offset, Cause::NoBasic)));
        };
        let known = ram.len();
        ram.resize(RAM_SIZE, 0);
        Ok(Self { ram, known, areas, auto_start: None, damage })
    }

    /// A snapshot of the first `count` banks, which `read_block` fills from the rest of a file.
    pub(crate) fn of_blocks(
        mut cursor: Cursor,
        count: usize,
        mut read_block: impl FnMut(&mut Cursor, &mut Banks) -> Result<(), Cause>,
    ) -> Result<Self, Damage> {
        let start = cursor.offset();
        let (mut banks, mut damage, mut number) = (Banks::default(), None, 0);
        while !cursor.at_end() && damage.is_none() {
            number += 1;
            let offset = cursor.offset();
            let outcome = read_block(&mut cursor, &mut banks);
            damage = outcome.err().map(|cause| Damage::in_block(number, offset, cause));
        }
        let mut ram = Vec::with_capacity(RAM_SIZE);
        for bank in &banks[..count] {
            ram.extend(bank.iter().take(BANK_SIZE));
            if bank.len() < BANK_SIZE {
                let cause = Cause::MissingMemory(RAM_START + ram.len());
                damage.get_or_insert(Damage::at(cursor.offset(), cause));
                break;
            }
        }
        Self::new(ram, start, damage)
    }

    /// The same, knowing where the processor was.
    pub(crate) fn stopped_at(self, pc: u16) -> Self {
        Self { auto_start: start::line(&self.ram, pc), ..self }
    }

    /// The 48K from address 16384. What a damaged file has lost is zeros.
    pub fn ram(&self) -> &[u8] {
        &self.ram
    }

    /// What is wrong with the file, if it could be read only in part.
    pub fn damage(&self) -> Option<&Damage> {
        self.damage.as_ref()
    }

    /// The program and its variables. Of a program cut short, the whole lines.
    pub fn listing(&self) -> Listing {
        let Areas { program, variables, end } = self.areas;
        if self.known < end {
            let sound = self.ram.get(program..variables.min(self.known)).unwrap_or_default();
            return lines::salvage(Dialect::Spectrum, sound, None);
        }
        let (program, variables) = (&self.ram[program..variables], &self.ram[variables..end]);
        lines::listing(Dialect::Spectrum, program, variables, self.auto_start)
    }

    /// Whether the program and variables end as the ROM ends them, which chance would not do.
    pub(crate) fn is_evident(&self) -> bool {
        self.damage.is_none() && self.ram[self.areas.end] == END_MARKER
    }
}
