//! Copies the ROMs out of `rustzx-core`, so that the repository holds no copy of them.
//!
//! That crate shows a ROM only through an emulator, and an emulator needs a host.

use std::{env, fs, path::PathBuf, time::Duration};

use rustzx_core::host::{
    BufferCursor, FrameBuffer, FrameBufferSource, Host, HostContext, Snapshot, Stopwatch,
    StubDebugInterface, StubIoExtender,
};
use rustzx_core::zx::machine::ZXMachine;
use rustzx_core::zx::video::colors::{ZXBrightness, ZXColor};
use rustzx_core::{EmulationMode, Emulator, RustzxSettings};

/// A host with no display and no clock: the emulator is never run.
struct Idle;

impl Host for Idle {
    type Context = Self;
    type TapeAsset = BufferCursor<Vec<u8>>;
    type FrameBuffer = Self;
    type EmulationStopwatch = Self;
    type IoExtender = StubIoExtender;
    type DebugInterface = StubDebugInterface;
}

impl HostContext<Self> for Idle {
    fn frame_buffer_context(&self) {}
}

impl FrameBuffer for Idle {
    type Context = ();

    fn new(_: usize, _: usize, _: FrameBufferSource, (): ()) -> Self {
        Self
    }

    fn set_color(&mut self, _: usize, _: usize, _: ZXColor, _: ZXBrightness) {}
}

impl Stopwatch for Idle {
    fn new() -> Self {
        Self
    }

    fn measure(&self) -> Duration {
        Duration::ZERO
    }
}

fn emulator(machine: ZXMachine) -> Emulator<Idle> {
    let settings = RustzxSettings {
        machine,
        emulation_mode: EmulationMode::Max,
        tape_fastload_enabled: false,
        kempston_enabled: false,
        mouse_enabled: false,
        load_default_rom: true,
    };
    Emulator::new(settings, Idle).expect("the ROM is built in")
}

fn rom_in(emulator: &Emulator<Idle>) -> Vec<u8> {
    (0..0x4000).map(|address| emulator.peek(address)).collect()
}

/// A 128K `.sna` of nothing but the paging that selects the second ROM.
fn second_rom_snapshot() -> Vec<u8> {
    let mut snapshot = vec![0; 131_103];
    snapshot[49_181] = 0x10;
    snapshot
}

fn main() {
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let write = |name, rom| fs::write(folder.join(name), rom).expect("OUT_DIR is writable");

    let mut rom = rom_in(&emulator(ZXMachine::Sinclair48K));
    // rustzx's image has the NMI routine's fault mended (JR Z); the 1982 ROM has JR NZ.
    rom[0x006D] = 0x20;
    write("48.rom", rom);

    let mut spectrum_128 = emulator(ZXMachine::Sinclair128K);
    write("128-0.rom", rom_in(&spectrum_128));
    let snapshot = Snapshot::Sna(BufferCursor::new(second_rom_snapshot()));
    spectrum_128.load_snapshot(snapshot).expect("the snapshot is whole");
    write("128-1.rom", rom_in(&spectrum_128));
    println!("cargo::rerun-if-changed=build.rs");
}
