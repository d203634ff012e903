//! Copies the ROM out of `rustzx-core`, so that the repository holds no copy of it.
//!
//! That crate shows its ROM only through an emulator, and an emulator needs a host.

use std::{env, fs, path::PathBuf, time::Duration};

use rustzx_core::host::{
    BufferCursor, FrameBuffer, FrameBufferSource, Host, HostContext, Stopwatch, StubDebugInterface,
    StubIoExtender,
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

fn main() {
    let settings = RustzxSettings {
        machine: ZXMachine::Sinclair48K,
        emulation_mode: EmulationMode::Max,
        tape_fastload_enabled: false,
        kempston_enabled: false,
        mouse_enabled: false,
        load_default_rom: true,
    };
    let emulator = Emulator::<Idle>::new(settings, Idle).expect("the ROM is built in");
    let mut rom: Vec<u8> = (0..0x4000).map(|address| emulator.peek(address)).collect();
    // rustzx's image has the NMI routine's fault mended (JR Z); the 1982 ROM has JR NZ.
    rom[0x006D] = 0x20;

    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(folder.join("48.rom"), rom).expect("OUT_DIR is writable");
    println!("cargo::rerun-if-changed=build.rs");
}
