//! Nothing that a user wrote or saved is destroyed without a backup or a refusal.

use crate::sandbox::{Sandbox, run};

const THREE_ARRAYS: &str = "10 DIM a(1): DIM b(1): DIM c(1): LET a(1)=11: LET b(1)=22: LET c(1)=33
20 SAVE \"game\" DATA a(): SAVE \"game\" DATA b(): SAVE \"game\" DATA c()\n";
const NOTES: &str = "# my notes\n#autostart @start\n@start:   PRINT \"a\"\n\n# again\nSTOP\n";

fn load(letters: &str) -> String {
    let loads = letters.chars().map(|it| format!("LOAD \"game\" DATA {it}(): "));
    let values = letters.chars().map(|it| format!("{it}(1);\" \";"));
    format!("90 {}CLS: PRINT {}", String::from_iter(loads), String::from_iter(values))
}

fn kinds(sandbox: &Sandbox, tape: &str) -> Vec<String> {
    let table = sandbox.call(&format!("list --contents {tape}")).out;
    table.lines().skip(1).map(|row| row.rsplit("  ").next().unwrap().to_owned()).collect()
}

#[test]
fn arrays_under_one_name_load_as_from_a_tape() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{THREE_ARRAYS}{}", load("abc")), "").exits(0).shows("11 22 33");
    sandbox.run(&load("xyz"), "").exits(0).shows("11 22 33");
    sandbox.run(&load("ba"), "").exits(0).shows("22 11");
    let one_more = "10 DIM b(1): LET b(1)=5: SAVE \"game\" DATA b(): VERIFY \"game\" DATA b()\n";
    sandbox.run(&format!("{one_more}{}", load("abc")), "").exits(0).shows("11 5 33");
}

#[test]
fn a_score_saved_again_and_again_loads_its_latest() {
    let sandbox = Sandbox::new();
    let scores = "30 FOR i=1 TO 5: LET c(1)=i: SAVE \"game\" DATA c(): NEXT i\n";
    sandbox.run(&format!("{THREE_ARRAYS}{scores}{}", load("c")), "").exits(0).shows("\n5\n");
    assert_eq!(kinds(&sandbox, "game.tap"), ["DATA a()", "DATA b()", "DATA c()"]);
    for (address, score) in [(40000, 7), (50000, 8)] {
        sandbox.run(&format!("10 POKE {address},{score}: SAVE \"hi\" CODE {address},1"), "");
    }
    sandbox.run("10 LOAD \"hi\" CODE: PRINT 'PEEK 50000", "").exits(0).shows("\n8\n");
}

#[test]
fn a_program_its_screen_and_its_code_share_a_tape_in_order() {
    let sandbox = Sandbox::new();
    let saver = "10 SAVE \"gm\" LINE 10: SAVE \"gm\" SCREEN$: SAVE \"gm\" CODE 65368,168\n\
        20 VERIFY \"gm\" CODE 65368";
    for _ in 0..2 {
        sandbox.run(saver, "").exits(0);
        assert_eq!(kinds(&sandbox, "gm.tap"), ["LINE 10", "SCREEN$", "CODE 65368"]);
    }
}

#[test]
fn save_leaves_a_tapes_other_files() {
    let sandbox = Sandbox::new();
    let programs = [sandbox.tape("all.tap", "10 REM 1"), sandbox.tape("two.tap", "10 REM 2")];
    sandbox.write("all.tap", programs.concat());
    sandbox.pipe("10 REM new\nSAVE \"all\"\n", "").exits(0);
    assert!(sandbox.read("all.tap").ends_with(&programs[1]));
    sandbox.call("list all.tap").prints("10 REM new\n");
}

#[test]
fn save_changes_only_the_edited_lines_of_a_listing() {
    let sandbox = Sandbox::new();
    sandbox.write("n.bas", NOTES);
    let save = |typed: &str| sandbox.pipe(typed, "repl n.bas");
    save("LET x=1\nSAVE \"n.bas\"\nSAVE \"copy.bas\"\n").tells("without the variables");
    assert_eq!([sandbox.read("n.bas"), sandbox.read("copy.bas")], [NOTES.as_bytes(); 2]);
    assert_eq!(sandbox.files("."), ["copy.bas", "n.bas"]);
    let last = sandbox.call("list n.bas").out.lines().last().unwrap().replace("STOP", "CLS");
    save(&format!("{last}\nSAVE \"n.bas\"\n")).exits(0);
    assert_eq!(sandbox.read("n.bas"), NOTES.replace("STOP", "CLS").as_bytes());
}

#[test]
fn a_program_that_saves_itself_as_text_keeps_its_variables_and_comments() {
    let sandbox = Sandbox::new();
    sandbox.write("s.bas", "# kept\n10 LET n=7: SAVE \"s.bas\"\n");
    sandbox.call("s.bas").exits(0);
    assert!(sandbox.read("s.bas").starts_with(b"# kept\n10 LET n=7"));
    sandbox.pipe("PRINT n\n", "repl s.bas").prints("7\n");
}

#[test]
fn a_file_in_the_way_of_any_command_is_backed_up() {
    for call in ["convert n.bas n.bas", "renumber n.bas -o n.bas", "fix cardtrick -o n.bas"]
        .into_iter()
        .chain(["cardtrick --printer n.bas", "cardtrick --memory n.bas"])
    {
        let sandbox = Sandbox::new();
        sandbox.write("n.bas", NOTES);
        sandbox.call(call);
        let files = sandbox.files(".");
        assert!(files.iter().any(|file| sandbox.read(file) == NOTES.as_bytes()), "{call}");
    }
    let sandbox = Sandbox::new();
    let all = [sandbox.tape("1.tap", "10 REM 1"), sandbox.tape("2.tap", "10 REM 2")].concat();
    sandbox.write("all.tap", &all);
    sandbox.call("convert all.tap all.tap --program 2").exits(0).tells("all.tap.bak");
    assert_eq!(sandbox.read("all.tap.bak"), all);
}

#[test]
fn a_change_in_place_that_loses_anything_makes_a_backup() {
    let sandbox = Sandbox::new();
    sandbox.write("misnamed.tap", "# mine\n1 CLS\n");
    sandbox.tape("state.z80", "1 CLS");
    for file in ["misnamed.tap", "state.z80"] {
        let old = sandbox.read(file);
        sandbox.call(&format!("renumber {file} -o {file}")).exits(0);
        assert_eq!(sandbox.read(&format!("{file}.bak")), old);
    }
}

#[test]
fn a_zx81s_screen_and_printer_buffer_outlast_a_change_to_its_lines() {
    let sandbox = Sandbox::new();
    let listing =
        "1 PRINT \"HI\"\n2 POKE 16450,77\n3 SAVE \"A\"\n4 PRINT PEEK 16450\n5 GOTO 6\n6 REM";
    sandbox.run(listing, "--machine zx81").exits(0);
    let old = sandbox.read("A.p");
    sandbox.call("renumber A.p --start 1000 -o A.p").exits(0);
    let new = sandbox.read("A.p");
    assert!(new.len() > old.len() && new.ends_with(&old[old.len() - 794..]));
    sandbox.call("A.p").exits(0).shows("77");
}

#[test]
fn a_version_that_was_restored_is_not_the_next_to_make_way() {
    let sandbox = Sandbox::new();
    let mut versions = Vec::new();
    for run in 0..5 {
        sandbox.run(&format!("10 SAVE \"p\": REM {run}"), "").exits(0);
        versions.push(sandbox.read("p.tap"));
    }
    sandbox.write("p.tap", &versions[1]);
    sandbox.run("10 FOR i=1 TO 2: SAVE \"p\": NEXT i", "").exits(0);
    assert!(sandbox.files(".").iter().any(|file| sandbox.read(file) == versions[1]));
}

#[test]
fn an_output_may_be_neither_the_program_nor_another_output() {
    let sandbox = Sandbox::new();
    sandbox.write("me.bas", NOTES);
    std::fs::hard_link(sandbox.path("me.bas"), sandbox.path("me.png")).unwrap();
    for option in ["--printer", "--memory", "--audio", "--record", "--screenshot"] {
        sandbox.call(&format!("me.bas {option} ./me.png")).exits(2).tells("destroy the program");
    }
    sandbox.call("me.bas --printer x --memory ./x").exits(2).tells("two outputs");
    assert_eq!((sandbox.read("me.bas"), sandbox.files(".").len()), (NOTES.into(), 2));
}

#[test]
fn thirty_runs_leave_the_first_version_and_the_last_few() {
    let sandbox = Sandbox::new();
    let first = sandbox.tape("p.tap", "10 REM first");
    let mut last = Vec::new();
    for run in 0..30 {
        last = sandbox.read("p.tap");
        sandbox.run(&format!("10 SAVE \"p\": REM {run}"), "").exits(0);
    }
    let files: Vec<_> = sandbox.files(".").iter().map(|file| sandbox.read(file)).collect();
    assert!(files.len() == 5 && files.contains(&first) && files.contains(&last));
}

#[test]
fn no_save_writes_nothing_and_loads_what_it_saved() {
    let sandbox = Sandbox::new();
    let old = sandbox.tape("game.tap", "10 PRINT \"old\"");
    let listing = format!("{THREE_ARRAYS}{}: MERGE \"game\"", load("abc"));
    sandbox.run(&listing, "--no-save").exits(0).shows("11 22 33").tells("in memory only");
    assert_eq!((sandbox.files("."), sandbox.read("game.tap")), (vec!["game.tap".into()], old));
}

#[test]
fn a_limit_bounds_the_time_in_one_statement() {
    let function = |(index, name): (usize, char)| {
        let next = char::from(name as u8 + 1);
        format!("{} DEF FN {name}(x)=FN {next}(x)+FN {next}(x)+FN {next}(x)\n", index + 1)
    };
    let functions = String::from_iter(('a'..='y').enumerate().map(function));
    let listing = format!("{functions}30 DEF FN z(x)=1\n40 PRINT FN a(1)");
    run(&listing, "--max-statements 100").exits(3).tells("line 40 by --max-statements");
    Sandbox::new().pipe("FOR i=1 TO 2 STEP 0: NEXT i\n", "--max-statements 9").exits(3);
    run("10 FOR i=1 TO 9: PAUSE 65535: NEXT i", "--max-statements 100").exits(0);
}

#[test]
fn a_known_difference_is_told_once() {
    let done = run("10 FOR i=1 TO 3\n20 POKE 23613,0: NEXT i", "");
    done.exits(0).tells("line 20: unlike the real machine, ERR SP");
    assert_eq!(done.err.lines().count(), 1);
    run("10 PRINT PEEK 100", "--machine zx81").tells("ROM gives 0");
    run("10 POKE 23692,255: PRINT PEEK 23672>-1: RANDOMIZE USR 3435", "").tells_nothing();
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, Permissions};
    use std::io::{BufRead, BufReader, Write};
    use std::os::unix::fs::{PermissionsExt, symlink};

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    #[test]
    fn a_file_and_its_backup_keep_its_mode() {
        let sandbox = Sandbox::new();
        sandbox.write("p.bas", "10 REM old\n");
        fs::set_permissions(sandbox.path("p.bas"), Permissions::from_mode(0o600)).unwrap();
        sandbox.run("10 SAVE \"p.bas\"", "").exits(0);
        sandbox.call("convert cardtrick p.bas").exits(0);
        let mode = |file: String| fs::metadata(sandbox.path(&file)).unwrap().permissions().mode();
        assert_eq!(Vec::from_iter(sandbox.files(".").into_iter().map(mode)), [0o100600; 3]);
    }

    #[test]
    fn links_stay_links() {
        let sandbox = Sandbox::new();
        sandbox.write("p.bas", "1 REM\n");
        fs::hard_link(sandbox.path("p.bas"), sandbox.path("hard.bas")).unwrap();
        symlink("p.bas", sandbox.path("soft.bas")).unwrap();
        symlink("new.bas", sandbox.path("loose.bas")).unwrap();
        sandbox.call("renumber soft.bas -o soft.bas").exits(0);
        sandbox.call("convert p.bas loose.bas").exits(0);
        assert_eq!([sandbox.read("hard.bas"), sandbox.read("new.bas")], [b"10 REM\n"; 2]);
        assert!(sandbox.path("soft.bas").is_symlink() && sandbox.files(".").len() == 5);
    }

    #[test]
    fn any_signal_leaves_whole_files_whatever_the_run_is_doing() {
        let outputs = "--record s.gif --audio s.wav --screenshot s.png --printer s.txt";
        let begin = "LPRINT \"x\": BEEP .1,1: PRINT \"ready\"";
        for (signal, typed) in [
            (Signal::TERM, format!("10 {begin}: PAUSE 200\n20 GO TO 20\nRUN\n")),
            (Signal::HUP, format!("{begin}: PAUSE 0\n")),
            (Signal::INT, format!("{begin}\n")),
        ] {
            let sandbox = Sandbox::new();
            let mut child = sandbox.command(&format!("repl {outputs}")).spawn().unwrap();
            let mut input = child.stdin.take().unwrap();
            input.write_all(typed.as_bytes()).unwrap();
            let mut output = BufReader::new(child.stdout.take().unwrap());
            output.read_line(&mut String::new()).unwrap();
            kill_process(Pid::from_child(&child), signal).unwrap();
            assert_eq!(child.wait().unwrap().code(), Some(128 + signal.as_raw()));
            assert!(sandbox.read("s.gif").ends_with(b";") && sandbox.read("s.wav").len() > 8000);
            assert!(sandbox.read("s.png").starts_with(b"\x89PNG"));
            assert_eq!(sandbox.read("s.txt"), b"x\n");
        }
    }
}
