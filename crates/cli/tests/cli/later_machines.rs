//! The 128 and the TS2068, beyond what `tests/128` and `tests/ts2068` compare with their ROMs.

use crate::sandbox::{Sandbox, run};

#[test]
fn a_program_finds_its_own_machine() {
    run("10 PLAY \"c\": PRINT 1", "").exits(0).prints("1\n").tells("--machine 128");
    run("10 ON ERR GO TO 20: STOP\n20 PRINT 2", "").prints("2\n").tells("--machine ts2068");
    let names = "10 LET play=1: LET free=2: LET sound=3: PRINT play+free+sound";
    run(names, "").exits(0).prints("6\n").tells_nothing();
    run("10 PLAY \"c\"", "--machine spectrum").exits(2).tells("--machine 128");
}

#[test]
fn their_keywords_go_to_a_tape_and_back() {
    let sandbox = Sandbox::new();
    for (listing, machine) in [
        ("10 PLAY \"c\",a$: SAVE !\"a\"CODE 1,2: CAT !: SPECTRUM\n", "128"),
        ("10 ON ERR RESET : SOUND 1,FREE;2,STICK (1,1): DELETE ,5: PRINT \"{~\"\n", "ts2068"),
    ] {
        sandbox.write("a.bas", listing);
        sandbox.call("convert a.bas a.tap").exits(0);
        sandbox.call("list a.tap").exits(0).shows(listing).tells(machine);
    }
}

#[test]
fn a_tune_is_exported_write_by_write() {
    let sandbox = Sandbox::new();
    sandbox.run("10 SOUND 8,15;8,15: PAUSE 3: SOUND 0,9", "--audio a.psg").exits(0);
    let psg = sandbox.read("a.psg");
    assert_eq!(psg[..16], *b"PSG\x1A\0\0\0\0\0\0\0\0\0\0\0\0");
    let first = psg.iter().position(|&byte| byte == 8).unwrap();
    // The statements themselves take part of a frame.
    let frames = psg[first + 4..].iter().take_while(|&&byte| byte == 0xFF).count();
    assert!((3..=4).contains(&frames), "{frames}");
    assert_eq!(psg[first..][..4], [8, 15, 8, 15]);
    assert_eq!(psg[first + 4 + frames..][..2], [0, 9]);
}

#[test]
fn a_note_has_the_pitch_that_its_registers_give() {
    let sandbox = Sandbox::new();
    sandbox.run("10 PLAY \"O5N9a\"", "--audio a.wav").exits(0);
    let wav = sandbox.read("a.wav");
    let samples: Vec<_> =
        wav.chunks(2).map(|pair| i16::from_le_bytes([pair[0], pair[1]])).collect();
    let second = &samples[22_050..][..44_100];
    // 1,773,450 Hz over 16 times a period of 252.
    let cycles = second.windows(2).filter(|pair| pair[0] >= 0 && pair[1] < 0).count();
    assert!((439..=440).contains(&cycles), "{cycles}");
}

#[test]
fn an_endless_tune_ends_at_the_limit() {
    for tune in ["T60N9c)", ")"] {
        let done = run(&format!("10 PLAY \"{tune}\""), "--max-statements 5 --json");
        assert_eq!(done.exits(3).json()["ended"], "limit");
    }
}

#[test]
fn printing_on_the_128_leaves_its_paging_alone() {
    let listing = "10 CLEAR 40000: POKE 23388,17: LPRINT \"hello\": COPY: PRINT PEEK 23388";
    let sandbox = Sandbox::new();
    sandbox.run(listing, "--machine 128 --printer paper.txt").prints("17\n");
    assert!(sandbox.read("paper.txt").starts_with(b"hello\n"));
}

#[test]
fn other_screens_are_shown() {
    let sandbox = Sandbox::new();
    let shown = |listing: &str, machine: &str, file: &str| {
        sandbox.run(listing, &format!("--machine {machine} --screenshot {file}"));
        sandbox.read(file)
    };
    let second = "10 CLEAR 40000: POKE 23388,23: POKE 49152,77: POKE 23388,24";
    assert_eq!(shown(second, "128", "a.scr")[0], 77);
    assert_eq!(shown("10 POKE 30000,77: OUT 255,1", "ts2068", "a.scr")[30000 - 24576], 77);
    let striped = |colour| format!("10 POKE 30000,{colour}: OUT 255,2");
    assert_ne!(shown(&striped(8), "ts2068", "a.png"), shown(&striped(16), "ts2068", "a.png"));
}

#[test]
fn the_ts2068_reads_the_joystick_and_names_the_rom_that_it_lacks() {
    let listing = "10 LET s=STICK (2,1): IF s=0 THEN GO TO 10\n20 PRINT s;STICK (2,2)";
    run(listing, "--joystick=m --keys m").exits(0).prints("10\n");
    run("10 PRINT USR 4660", "--machine ts2068").exits(1).tells("4660").tells("--rom");
}

#[test]
fn renumber_follows_their_line_numbers() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", "1 ON ERR GO TO 7: DELETE 2,6\n3 REM\n5 REM\n7 REM\n");
    sandbox.call("renumber a.bas -o b.bas").exits(0);
    assert!(sandbox.read("b.bas").starts_with(b"10 ON ERR GO TO 40: DELETE 20,30\n"));
}

#[test]
fn check_reads_the_strings_that_are_played() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.bas",
        "10 LET a$=\"O9c\": LET b$=\"O\": LET b$=b$+\"9\"\n20 PLAY a$,b$,\"ch\",\"c)\"\n",
    );
    let json = sandbox.call("check --json a.bas").exits(1).json().to_string();
    assert_eq!(json.matches("play-string").count(), 2, "{json}");
}

#[test]
fn an_endless_tune_with_a_long_remark_is_soon_checked() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", format!("10 PLAY \"!{}!)\"", "x".repeat(30_000)));
    sandbox.call("check a.bas").exits(0);
}

#[test]
fn help_is_for_the_machine_in_use() {
    let help = |machine| Sandbox::new().pipe("HELP CAT\nHELP PLAY\n", machine);
    help("repl --machine 128").shows("files on the RAM disc").shows("three voices");
    help("repl").shows("Microdrives").tells("PLAY is a keyword of the Spectrum 128");
}

#[test]
fn their_keywords_are_spelt_out_in_a_saved_listing() {
    for (line, machine) in [("10 PLAY \"c\"\n", "128"), ("10 SOUND 1,FREE\n", "ts2068")] {
        let sandbox = Sandbox::new();
        sandbox.pipe(format!("{line}SAVE \"new.bas\"\n"), &format!("--machine {machine}")).exits(0);
        assert_eq!(sandbox.read("new.bas"), line.as_bytes());

        let kept = format!("# a comment\n{line}");
        sandbox.write("old.bas", &kept);
        sandbox.pipe("20 STOP\nSAVE \"old.bas\"\n", "repl old.bas").exits(0);
        assert_eq!(String::from_utf8(sandbox.read("old.bas")).unwrap(), kept + "20 STOP\n");
    }
}

#[test]
fn a_program_that_is_loaded_on_the_wrong_machine_names_its_own() {
    for (line, machine) in [("10 PLAY \"c\"", "128"), ("10 ON ERR GO TO 10", "ts2068")] {
        let sandbox = Sandbox::new();
        sandbox.write("a.bas", line);
        sandbox.tape("a.tap", line);
        let advice = format!("choose that machine (in a shell, --machine {machine})\n");
        sandbox.pipe("LOAD \"a.bas\"\n", "").exits(0).tells("a.bas:1: ").tells(&advice);
        for file in ["a.bas", "a.tap"] {
            let done = sandbox.pipe(format!("LOAD \"{file}\"\nRUN\n"), "");
            done.exits(1).tells("line 10 is for the").tells(&advice);
        }
    }
    assert!(!run("10 PRINT )", "--lenient").exits(1).err.contains("--machine"));
}

#[test]
fn a_zx81_knows_a_spectrums_command_with_its_argument() {
    for typed in ["BEEP 1,2", "BORDER N", "10 INK 2"] {
        Sandbox::new().pipe(typed, "--machine zx81").exits(1).tells("--machine spectrum");
    }
}
