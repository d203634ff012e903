//! Cassette recordings, in and out.

use crate::sandbox::Sandbox;

const HEAD: usize = 44;
const RATE: usize = 44100;

fn with_recording(listing: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.tape("game.tap", listing);
    sandbox.call("convert game.tap side.wav").exits(0).tells_nothing();
    sandbox
}

#[test]
fn a_tape_comes_back_from_its_sound_with_the_time_of_each_block() {
    let sandbox = with_recording("10 PRINT 6*7\n");
    sandbox.call("run side.wav").exits(0).prints("42\n");
    sandbox.call("list --contents side.wav").exits(0).shows("at 0:01.0 and 0:07.1");
    let starts = &sandbox.call("list --contents --json side.wav").json()[0]["starts"];
    assert!((starts[0].as_f64().unwrap() - 1.0).abs() < 0.01, "{starts}");
    sandbox.call("convert side.wav back.tap").exits(0).tells("at 0:01.0");
    assert_eq!(sandbox.read("back.tap"), sandbox.read("game.tap"));
}

#[test]
fn a_zx81_program_comes_back_from_sound_or_from_a_p81() {
    let sandbox = Sandbox::new();
    sandbox.write("maze.b81", "10 PRINT 6*7\n");
    sandbox.call("convert maze.b81 maze.wav").exits(0);
    sandbox.call("convert maze.wav copy.p81").exits(0);
    sandbox.call("list --contents copy.p81").exits(0).shows("Program: MAZE");
    sandbox.call("run copy.p81").exits(0).prints("42\n");
}

#[test]
fn a_recording_may_be_bigger_than_any_other_file() {
    let sandbox = with_recording("10 PRINT 6*7\n");
    let file = sandbox.read("side.wav");
    let long = [&file[..HEAD], &vec![128; 601 * RATE], &file[HEAD..]].concat();
    sandbox.write("long.wav", &long);
    sandbox.call("list long.wav").exits(0).prints("10 PRINT 6*7\n").tells("heard 10 of 11 minutes");
    sandbox.run("10 LOAD \"long\"", "").exits(0).shows("Program: game");
}

#[test]
fn the_rest_of_a_cassette_is_kept_when_its_first_program_is_damaged() {
    let sandbox = with_recording(&format!("10 PRINT 1\n20 REM {}\n", "x".repeat(300)));
    let file = sandbox.read("side.wav");
    sandbox.write("worn.wav", [&file[..HEAD + 10 * RATE], &[128; RATE], &file[HEAD..]].concat());
    sandbox.call("list worn.wav").exits(2).prints("10 PRINT 1\n").tells("block 2 at 0:07.1");
    sandbox
        .call("convert worn.wav kept.tap")
        .exits(0)
        .tells("warning: worn.wav: block 2 at 0:07.1");
    assert!(sandbox.read("kept.tap").ends_with(&sandbox.read("game.tap")));
}

#[test]
fn a_recording_that_is_changed_in_place_is_backed_up() {
    let sandbox = with_recording("1 PRINT 1\n");
    let original = sandbox.read("side.wav");
    sandbox.call("renumber side.wav -o side.wav").exits(0).tells("made afresh");
    assert!(sandbox.read("side.wav.bak") == original);
    sandbox.call("list side.wav").exits(0).prints("10 PRINT 1\n");
}

#[test]
fn a_cassette_of_a_tune_says_how_to_get_the_music() {
    let sandbox = Sandbox::new();
    for tune in ["10 IF 1 THEN BEEP 1,0", "10 PLAY \"c\""] {
        sandbox.pipe(tune, "convert - a.wav").exits(0).tells("run --audio");
        assert!(!sandbox.pipe(tune, "convert - a.tap").exits(0).err.contains("--audio"));
        assert!(!sandbox.call("convert a.tap a.wav").exits(0).err.contains("--audio"));
    }
    sandbox.pipe("10 REM BEEP", "convert - b.wav").exits(0).tells_nothing();
}
