//! Runs the chip beside `rustzx-z80`, the core on which the oracle runs the real ROMs.

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use rustzx_z80::{RegName16, Z80Bus};

use super::{Pins, Z80};

/// Values at which flags change.
const EDGES: [u8; 10] = [0x00, 0x01, 0x0F, 0x10, 0x7F, 0x80, 0x81, 0x99, 0xFE, 0xFF];

/// Memory that keeps a list of its writes, and ports that note when they are used.
#[derive(Clone, Debug, Default, PartialEq)]
struct Bench {
    unwritten: u8,
    writes: Vec<(u16, u8)>,
    ports: Vec<(u64, u16, Option<u8>)>,
    tstates: u64,
    is_interrupting: bool,
}

impl Pins for Bench {
    fn read(&self, address: u16) -> u8 {
        let written = self.writes.iter().rfind(|write| write.0 == address);
        written.map_or((address % 251) as u8 ^ self.unwritten, |write| write.1)
    }

    fn write(&mut self, address: u16, byte: u8) {
        self.writes.push((address, byte));
    }

    fn read_port(&mut self, port: u16) -> u8 {
        self.ports.push((self.tstates, port, None));
        Pins::read(self, port)
    }

    fn write_port(&mut self, port: u16, value: u8) {
        self.ports.push((self.tstates, port, Some(value)));
    }

    fn spend(&mut self, tstates: u8) {
        self.tstates += u64::from(tstates);
    }

    fn goes_on_at(&self, _: u16) -> bool {
        false
    }

    fn end_burst(&mut self) {}
}

impl Z80Bus for Bench {
    fn read_internal(&mut self, address: u16) -> u8 {
        Pins::read(self, address)
    }

    fn write_internal(&mut self, address: u16, byte: u8) {
        Pins::write(self, address, byte);
    }

    fn wait_mreq(&mut self, _: u16, tstates: usize) {
        self.wait_internal(tstates);
    }

    fn wait_no_mreq(&mut self, _: u16, tstates: usize) {
        self.wait_internal(tstates);
    }

    fn wait_internal(&mut self, tstates: usize) {
        self.tstates += tstates as u64;
    }

    fn read_io(&mut self, port: u16) -> u8 {
        self.spend(4);
        self.read_port(port)
    }

    fn write_io(&mut self, port: u16, value: u8) {
        self.spend(4);
        self.write_port(port, value);
    }

    fn read_interrupt(&mut self) -> u8 {
        0xFF
    }

    fn int_active(&self) -> bool {
        self.is_interrupting
    }

    fn nmi_active(&self) -> bool {
        false
    }

    fn reti(&mut self) {}

    fn halt(&mut self, _: bool) {}

    fn pc_callback(&mut self, _: u16) {}
}

fn byte(random: &mut TestRng) -> u8 {
    let [choice, byte, ..] = random.next_u32().to_le_bytes();
    if choice < 100 { EDGES[usize::from(byte) % EDGES.len()] } else { byte }
}

/// Two chips with the same random registers.
fn twins(random: &mut TestRng) -> (Z80, rustzx_z80::Z80) {
    use RegName16::*;
    let (mut ours, mut theirs) = (Z80::default(), rustzx_z80::Z80::default());
    let mut word =
        |name| theirs.regs.set_reg_16(name, u16::from_le_bytes([byte(random), byte(random)]));
    ours.set_af(word(AF));
    [ours.bc, ours.de, ours.hl, ours.ix, ours.iy, ours.sp, ours.pc, ours.wz] =
        [BC, DE, HL, IX, IY, SP, PC, MemPtr].map(word);
    ours.i = theirs.regs.set_i(byte(random));
    ours.set_r(theirs.regs.set_r(byte(random)));
    ours.iff1 = theirs.regs.set_iff1(random.next_u32() & 1 == 0);
    ours.iff2 = theirs.regs.set_iff2(random.next_u32() & 1 == 0);
    ours.interrupt_mode = byte(random) % 3;
    theirs.set_im(ours.interrupt_mode);
    (ours, theirs)
}

fn assert_same(mut ours: Z80, theirs: &mut rustzx_z80::Z80, code: &[u8]) {
    use RegName16::*;
    let (mode, is_halted, regs) = (u8::from(theirs.get_im()), theirs.is_halted(), &mut theirs.regs);
    assert_eq!(
        (ours.i, ours.r(), ours.iff1, ours.iff2, ours.interrupt_mode, ours.is_halted),
        (regs.get_i(), regs.get_r(), regs.get_iff1(), regs.get_iff2(), mode, is_halted),
        "{code:02X?}"
    );
    for _bank in 0..2 {
        assert_eq!(
            [ours.af(), ours.bc, ours.de, ours.hl, ours.ix, ours.iy, ours.sp, ours.pc, ours.wz],
            [AF, BC, DE, HL, IX, IY, SP, PC, MemPtr].map(|name| regs.get_reg_16(name)),
            "{code:02X?}"
        );
        ours.exx();
        ours.set_af(ours.other_af);
        regs.exx();
        regs.swap_af_alt();
    }
}

/// Three more follow each: at times an interrupt, or `SCF`, which shows whether it set the flags.
fn compare_every_instruction(rounds: usize) {
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let prefixes: [&[u8]; 8] = [
        &[],
        &[0xCB],
        &[0xED],
        &[0xDD],
        &[0xFD],
        &[0xDD, 0xCB, 5],
        &[0xFD, 0xCB, 200],
        &[0xBF, 0xDD],
    ];
    for (prefix, opcode) in prefixes.iter().flat_map(|it| (0..=255).map(move |code| (it, code))) {
        for _ in 0..rounds {
            let (mut ours, mut theirs) = twins(&mut random);
            let code = [prefix, &[opcode, byte(&mut random), byte(&mut random)][..]].concat();
            let writes = (0..).zip(&code).map(|(at, &byte)| (ours.pc.wrapping_add(at), byte));
            let mut bench = Bench {
                unwritten: byte(&mut random),
                writes: writes.collect(),
                ..Bench::default()
            };
            for step in 0..4 {
                if step > 0 && random.next_u32().is_multiple_of(3) {
                    bench.writes.push((ours.pc, 0x37));
                }
                let is_interrupting = step > 0 && random.next_u32().is_multiple_of(4);
                bench.is_interrupting = is_interrupting;
                let mut their_bench = bench.clone();
                ours.run_burst(&mut bench, is_interrupting);
                theirs.emulate(&mut their_bench);
                assert_eq!(bench, their_bench, "{code:02X?}");
                assert_same(ours, &mut theirs, &code);
            }
        }
    }
}

#[test]
fn every_instruction_does_what_the_oracles_core_does() {
    compare_every_instruction(20);
}

#[test]
#[ignore = "slow"]
fn every_instruction_does_so_from_many_more_states() {
    compare_every_instruction(10_000);
}
