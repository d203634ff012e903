//! `pack` and `unpack`.

use zxbasic_oracle::{Script, Spectrum};
use zxbasic_tape::framing::framed;
use zxbasic_tape::{Tape, tap};

use crate::sandbox::Sandbox;

fn with_parts() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game.bas", "10 LET p=PEEK 22560\n20 PRINT AT 0,0;p;\" \";USR 40000;PEEK 65368");
    sandbox.write("title.scr", [[0; 6144].as_slice(), &[7; 768]].concat());
    // LD BC,42: RET
    sandbox.write("music.bin", [1, 42, 0, 0xC9]);
    sandbox
}

fn blocks(sandbox: &Sandbox, file: &str) -> Vec<Vec<u8>> {
    tap::read(&sandbox.read(file)).blocks().iter().map(|it| it.bytes().to_vec()).collect()
}

fn names(sandbox: &Sandbox, file: &str) -> Vec<String> {
    let contents = sandbox.call(&format!("list --contents --json {file}")).json();
    contents.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap().into()).collect()
}

#[test]
fn files_go_on_in_order_with_their_names() {
    let sandbox = with_parts();
    sandbox.write("a@1.bas", "10 LOAD \"title.scr\" SCREEN$");
    sandbox.call("pack -o a.tzx game.bas title.scr music.bin@40000").exits(0);
    assert_eq!(names(&sandbox, "a.tzx"), ["game", "title", "music"]);
    let parts = "a@1.bas title.scr tune=music.bin@0x8000 a@1.bas@50000 a.tzx";
    sandbox.call(&format!("pack -o b.tap --name Hi --auto-start 10 {parts}")).exits(0);
    let expected = ["Hi", "title.scr", "tune", "a@1", "game", "title", "music"];
    assert_eq!(names(&sandbox, "b.tap"), expected);
    sandbox.call("list b.tap").shows("#autostart 10");
}

#[test]
fn the_rom_starts_a_tape_with_a_loader() {
    let sandbox = with_parts();
    let parts = "game.bas music.bin@40000 music.bin@65368 title.scr music.bin@16416";
    sandbox.call(&format!("pack -o a.tap --loader {parts}")).exits(0).tells_nothing();
    sandbox.call("a.tap").exits(0).shows("7 421");
    sandbox.call("pack -o a.tap --loader game.bas music.bin@40000 music.bin@65368 title.scr");
    let mut spectrum = Spectrum::new();
    spectrum.insert_tape(blocks(&sandbox, "a.tap"));
    let outcome = spectrum.command("LOAD \"\"", &Script::default()).unwrap().outcome;
    assert_eq!(outcome.text()[0], "7 421");
    assert_eq!(outcome.report.unwrap(), "0 OK, 20:1");
}

#[test]
fn what_cannot_work_is_refused_with_the_cause() {
    let sandbox = with_parts();
    sandbox.write("short.scr", [1; 100]);
    let old = sandbox.tape("old.tap", "1 STOP");
    for (arguments, cause) in [
        ("-o a.tap music.bin", "music.bin@40000"),
        ("-o a.tap music.bin@65533", "past 65535"),
        ("-o a.tap music.bin@70000", "from 0 to 65535"),
        ("-o a.tap short.scr", "this has 100"),
        ("-o a.tap --loader music.bin@40000 music.bin@40003", "overlaps"),
        ("-o a.tap --loader game.bas music.bin@23900", "no room"),
        ("-o a.tap --name elevenchars game.bas", "at most ten"),
        ("-o a.tap --auto-start 1 title.scr", "no program"),
        ("-o a.bas game.bas", "not a tape"),
        ("-o old.tap game.bas old.tap", "one of its parts"),
    ] {
        sandbox.call(&format!("pack {arguments}")).exits(2).tells(cause);
    }
    assert!(!sandbox.path("a.tap").exists());
    assert_eq!(sandbox.read("old.tap"), old);
}

#[test]
fn an_odd_tape_survives_unpacking() {
    let sandbox = with_parts();
    let saves = r#"1 DIM a(2): LET a(2)=1.5: DIM b$(2,3): LET c$="hi": SAVE "x" DATA a()
        2 SAVE "x" DATA b$(): SAVE "x" DATA c$(): SAVE "x" LINE 2: SAVE "x" SCREEN$"#;
    sandbox.run(saves, "").exits(0);
    let code = |name: &[u8]| framed(0, &[&[3], name, &[1, 0, 0x40, 0x9C, 1, 2]].concat());
    let mut odd = blocks(&sandbox, "x.tap");
    odd[..2].iter_mut().for_each(|block| block.push(0));
    for name in [b"../../evil", b"CON       ", b"con       ", b"\x16\x01\0\xFF %@=\\#"] {
        odd.extend([code(name), framed(255, &[7])]);
    }
    odd.extend([
        framed(9, b"bare"),
        vec![255, 1, 2],
        vec![5],
        code(b"bad sum   "),
        vec![255, 1, 1],
    ]);
    sandbox.write("odd.tap", tap::write(&Tape::of_blocks(odd.clone())).unwrap());

    sandbox.call("unpack odd.tap -o out").exits(0).shows("05-x.png").shows("06-evil.bin");
    assert_eq!(sandbox.read("out/02-x.array"), b"#Var a: NumArray(2) = 0, 1.5\n");
    assert!(sandbox.path("out/04-x.array").exists() && !sandbox.path("out/01-x.1.block").exists());
    sandbox.write("out/06-evil.bin", "edited");
    sandbox.call("unpack odd.tap -o out").exits(0).tells("06-evil.bin.bak");
    let all: Vec<_> = sandbox.files("out").iter().map(|file| format!("out/{file}")).collect();
    for files in ["out".to_owned(), all.join(" ")] {
        sandbox.call(&format!("pack -o new.tap {files}")).exits(0);
        assert_eq!(blocks(&sandbox, "new.tap"), odd);
    }
}

#[test]
fn a_tape_that_will_not_load_its_parts_is_told_of() {
    let sandbox = with_parts();
    sandbox.write("own.bas", "10 CLS\n20 LOAD \"\" SCREEN$");
    sandbox.call("pack -o a.tap game.bas title.scr").exits(0).tells("loads title.scr; --loader");
    sandbox
        .call("pack -o b.tap --loader own.bas title.scr")
        .exits(0)
        .tells("own.bas: line 20 loads");
    sandbox.call("pack -o c.tap own.bas title.scr").exits(0).tells_nothing();
    sandbox.call("pack -o d.tap title.scr music.bin@40000").exits(0).tells_nothing();
    sandbox.call("pack -o e.tap --loader c.tap music.bin@40000").exits(0).tells_nothing();
}

#[test]
fn a_picture_is_not_taken_for_a_screen_in_silence() {
    let sandbox = with_parts();
    sandbox.call("game.bas --max-statements 1 --screenshot title.png");
    sandbox.call("pack -o a.tap game.bas title.png").exits(0).tells("title.png is left out");
    sandbox.call("pack -o b.tap --loader game.bas title.png title.scr").exits(0).tells_nothing();
    std::fs::remove_file(sandbox.path("title.scr")).unwrap();
    sandbox.call("pack -o c.tap game.bas title.png").exits(2).tells("a screen is a .scr");
}
