//! Calls that are nearly right, and what each is told.

use crate::sandbox::Sandbox;

fn with_game() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game.bas", "10 PRINT 1");
    sandbox
}

#[test]
fn a_call_in_another_commands_form_is_given_its_own() {
    let sandbox = with_game();
    for (call, advice) in [
        ("lst game.bas", "'list'"),
        ("convrt game.bas game.tap", "'convert'"),
        ("chek --notes game.bas", "'check'"),
        ("game.bas other.bas", "give one FILE to run"),
        ("game.bas 2", "`--program 2`"),
        ("run game.bas 2", "`--program 2`"),
        ("list game.bas 2", "`--program 2`"),
        ("convert game.bas -o game.tap", "`zxbasic convert IN OUT`"),
        ("fix --typos game.bas new.bas", "`-o new.bas`"),
        ("renumber game.bas new.bas", "`-o new.bas`"),
        ("unpack game.bas parts", "`-o parts`"),
        ("pack game.tap game.bas", "put -o before"),
        ("check --typos game.bas", "an option of `zxbasic fix`"),
        ("--contents game.bas", "an option of `zxbasic list`"),
        ("convert game.bas a.tap --fix-bugs", "an option of `zxbasic run`, `zxbasic repl`"),
    ] {
        sandbox.call(call).exits(2).tells(advice);
    }
    assert_eq!(sandbox.files(""), ["game.bas"]);
}

#[test]
fn a_second_program_is_not_offered_as_the_place_to_write() {
    let sandbox = with_game();
    sandbox.write("other.bas", "10 PRINT 2");
    for command in ["fix", "renumber", "unpack"] {
        let done = sandbox.call(&format!("{command} game.bas other.bas"));
        assert!(!done.exits(2).tells("'other.bas'").err.contains("-o other.bas"));
    }
}

#[test]
fn a_machine_may_be_called_by_its_memory() {
    let sandbox = with_game();
    sandbox.call("game.bas --machine 48K").exits(0).prints("1\n");
    sandbox.run("10 PLAY \"c\"", "--machine 48").exits(2);
    sandbox.run("10 PLAY \"c\"", "--machine 128k").exits(0).tells_nothing();
}

#[test]
fn a_file_that_is_not_there_has_its_namesakes_offered() {
    let sandbox = with_game();
    std::fs::create_dir(sandbox.path("parts")).unwrap();
    sandbox.write("parts/a.tzx", "");
    for name in ["game", "GAME.BAS", "game.tap"] {
        sandbox.call(name).exits(2).tells("did you mean `game.bas`?");
    }
    sandbox.call("list parts/a.tap").exits(2).tells("did you mean `parts/a.tzx`?");
    sandbox.call("run parts").exits(2).tells("name a file in it");
    sandbox.call("unpack game.bas -o game.bas").exits(2).tells("-o names a folder");
}

#[test]
fn an_output_whose_name_belies_it_gets_a_warning() {
    let sandbox = with_game();
    sandbox.call("game.bas --audio a.mp3").exits(0).tells("writes a.mp3 as a WAV file\n");
    sandbox.call("game.bas --record a.wav").exits(0).tells("as a GIF file; did you mean --audio?");
    sandbox.call("game.bas --audio b.WAV --record b.gif").exits(0).tells_nothing();
    sandbox.run("10 BEEP .1,0", "--audio a.psg").exits(0).tells("the .psg is silent");
    sandbox.run("10 PLAY \"c\"", "--audio b.psg --machine 128").exits(0).tells_nothing();
    sandbox.call("convert game.bas a.png").exits(2).tells("--screenshot a.png");
}
