//! What a file holds besides its program is kept, or named in a warning.

use zxbasic_tape::tap;

use crate::sandbox::Sandbox;

/// A program at turbo speed, between a title, a tone, a pause and a message.
fn turbo(listing: &str) -> Vec<u8> {
    let tape = tap::read(&Sandbox::new().tape("a.tap", listing));
    let timings = [2000_u16, 600, 600, 500, 1000, 3000].map(u16::to_le_bytes).concat();
    let blocks = tape.blocks().iter().flat_map(|block| {
        let length = block.bytes().len() as u8;
        [&[0x11], &timings[..], &[8, 0xE8, 3, length, 0, 0], block.bytes()].concat()
    });
    let before = b"ZXTape!\x1A\x01\x0D\x32\x05\0\x01\0\x02Hi\x12\x78\x08\x10\0";
    [before, &Vec::from_iter(blocks)[..], b"\x20\xF4\x01\x30\x03end"].concat()
}

#[test]
fn from_tzx_to_tzx_only_the_program_changes() {
    let sandbox = Sandbox::new();
    sandbox.write("a.tzx", turbo("1 GO TO 1"));
    for (call, listing) in [
        ("convert a.tzx b.tzx", "1 GO TO 1"),
        ("convert a.tzx b.tzx --program 1 --auto-start 1", "#autostart 1\n1 GO TO 1"),
        ("renumber a.tzx --start 100 -o b.tzx", "100 GO TO 100"),
    ] {
        assert!(!sandbox.call(call).exits(0).err.contains("warning"));
        assert_eq!(sandbox.read("b.tzx"), turbo(listing), "{call}");
    }
}

#[test]
fn what_a_result_lacks_is_named() {
    for call in [
        "convert a.tzx b.tap",
        "renumber a.tzx -o b.tap",
        "pack -o b.tzx a.tzx",
        "unpack a.tzx -o b",
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("a.tzx", turbo("1 STOP"));
        let done = sandbox.call(call);
        done.exits(0).tells("2 title").tells("1 tone").tells("1 pause").tells("2 turbo timings");
    }
}

#[test]
fn save_keeps_the_other_blocks_of_a_damaged_tape() {
    let sandbox = Sandbox::new();
    let header = &sandbox.tape("cut.tzx", "1 STOP")[10..34];
    let damaged = |listing| [&turbo(listing), header, b"\x30\x09cut"].concat();
    sandbox.write("a.tzx", damaged("1 STOP"));
    sandbox.pipe("1 CLS\nSAVE \"a.tzx\"\n", "").exits(0);
    assert!(sandbox.read("a.tzx").ends_with(&damaged("1 CLS")[turbo("1 CLS").len() - 8..]));
    sandbox.call("list a.tzx").prints("1 CLS\n").tells("truncated");
}
