//! The trace, the profile, and the debugger's commands over a pipe.

use crate::sandbox::{Done, Sandbox};

const SUMS: &str = "10 LET t=0: DIM a(2,3)
20 FOR i=1 TO 3: GO SUB 100: NEXT i
30 REM : nothing
40 IF t>5 THEN GO TO 60
50 PRINT \"small\"
60 PRINT t: STOP
100 LET t=t+i: LET a(2,i)=t
110 RETURN
";

fn debug(listing: &str, commands: &str) -> Done {
    Sandbox::new().pipe(format!("{listing}\n{}\n", commands.replace("; ", "\n")), "")
}

fn text(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap()
}

#[test]
fn the_trace_has_a_row_for_each_statement_counted() {
    let sandbox = Sandbox::new();
    let listing = "10 REM a\n20 ::IF 1 THEN GO TO 40\n30 STOP\n40 PRINT 1: GO TO 10";
    sandbox.run(listing, "--trace t --max-statements 6").exits(3);
    let rows =
        "10:1 REM a\n20:3 IF 1 THEN\n20:4 GO TO 40\n40:1 PRINT 1\n40:2 GO TO 10\n10:1 REM a\n";
    assert_eq!(text(&sandbox, "t"), rows);
    sandbox.run("10 IF 1 THEN PRINT 2", "--trace t --machine zx81").exits(0);
    assert_eq!(text(&sandbox, "t"), "10:1 IF 1 THEN\n10:2 PRINT 2\n");
}

#[test]
fn the_profile_adds_up_to_the_run() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(SUMS, "--profile p.json --json").json();
    let profile: serde_json::Value = serde_json::from_str(&text(&sandbox, "p.json")).unwrap();
    let column = |name: &str| {
        let lines = profile["lines"].as_array().unwrap().iter();
        Vec::from_iter(lines.map(|line| line[name].as_f64().unwrap()))
    };
    assert_eq!(column("count").iter().sum::<f64>(), run["statements"].as_f64().unwrap());
    let seconds = column("seconds");
    assert!((seconds.iter().sum::<f64>() - run["seconds"].as_f64().unwrap()).abs() < 0.001);
    assert!(seconds.is_sorted_by(|a, b| a >= b));
    assert_eq!((column("line")[7], column("count")[7]), (50.0, 0.0));
}

#[test]
fn the_annotated_listing_names_the_roms_habits() {
    let sandbox = Sandbox::new();
    let filler = String::from_iter((100..300).map(|line| format!("{line} LET v{line}=0\n")));
    let listing = format!(
        "{filler}400 FOR i=1 TO 50: GO SUB 900: NEXT i: STOP\n500 CLS\n510 CLS\n900 LET y=i^2: RETURN"
    );
    sandbox.run(&listing, "--profile p.txt").exits(0);
    let profile = text(&sandbox, "p.txt");
    for part in [
        "Line 900 is slow to find: 50 searches passed 203 lines each",
        "i is slow to find: 101 uses passed 200 variables each",
        "Line 900 squares by logarithms, 50 times",
        "Never ran: 500-510",
        "  never                 500 CLS",
    ] {
        assert!(profile.contains(part), "no {part:?} in {profile}");
    }
}

#[test]
fn profile_replays_the_last_run() {
    debug(SUMS, "PROFILE").exits(1).tells("RUN the program");
    debug(SUMS, "RUN; PRINT 1; PROFILE").shows("23 statements in").shows("Never ran: 50");
}

#[test]
fn steps_go_into_over_and_out() {
    debug(SUMS, "STEP 3; STEP; WHERE; STEP OUT; STEP; STEP OVER; PRINT t;i").prints(
        "20:2 GO SUB 100\n100:1 LET t=t+i\n100:1 LET t=t+i\nGO SUB at 20:2\nFOR i=1 TO 3 at 20:1\n\
         20:3 NEXT i\n20:2 GO SUB 100\n20:3 NEXT i\n32\n",
    );
}

#[test]
fn a_step_starts_again_if_there_is_nothing_to_continue() {
    for machine in ["spectrum", "128", "ts2068", "zx81"] {
        let step_after = |lines: &str| {
            let input = format!("10 LET A=1\n20 STOP\n{lines}\nSTEP\n");
            Sandbox::new().pipe(input, &format!("--machine {machine}"))
        };
        step_after("RUN").prints("10:1 LET A=1\n");
        step_after("30 CLS\nRUN").prints("30:1 CLS\n");
        step_after("20 LET A=B\nRUN\n20").prints("10:1 LET A=1\n");
    }
}

#[test]
fn a_zx81_is_peeked_above_its_ram_as_a_program_would() {
    let input = "10 PRINT PEEK 49152\nRUN\n? PEEK 49152\n";
    let done = Sandbox::new().pipe(input, "--machine zx81");
    let rows = Vec::from_iter(done.exits(0).out.lines());
    assert_eq!(rows, [rows[0]; 2]);
}

#[test]
fn a_breakpoint_has_a_condition_and_a_variable_can_be_set() {
    debug(SUMS, "BREAK 100:2 IF i=3; RUN; LET t=1; ? a(); CONTINUE").prints(
        "Breakpoint at 100:2 IF i=3\nBreakpoint\n100:2 LET a(2,i)=t\nt = 1\n0, 0, 0, 1, 3, 0\nsmall\n1\n",
    );
    debug(SUMS, "BREAK 40:2; RUN").shows("Breakpoint\n40:2 GO TO 60");
    debug(SUMS, "BREAK 30 IF q; RUN").shows("no value: Variable not found\n30:1 REM");
    debug(SUMS, "BREAK 30; RENUMBER 1,1; BREAK; UNBREAK 3; RUN")
        .shows("at 3:1\nThere are no")
        .shows("6\n");
}

#[test]
fn a_watch_stops_at_a_change() {
    debug(SUMS, "STEP 2; WATCH a; CONTINUE; CONTINUE").shows("100:2 changed a(2,2) from 0 to 3");
    debug("10 CLS: POKE 40000,7: CLS", "WATCH 40000; RUN")
        .shows("changed PEEK 40000 from 0 to 7\n10:3");
}

#[test]
fn it_goes_back_from_a_report() {
    let done =
        debug(SUMS, "RUN; BACK; BACK t; ? t; BACK t; BREAK 20; REWIND; REWIND; BACK 9; BACK i");
    done.prints(
        "6\n60:2 STOP\nThis statement changes t from 3 to 6\n100:1 LET t=t+i\n3\n\
         This statement changes t from 1 to 3\n100:1 LET t=t+i\nBreakpoint at 20:1\n\
         Breakpoint\n20:1 FOR i=1 TO 3\nThe history begins here\n10:1 LET t=0\n\
         The history begins here\n10:1 LET t=0\ni has not changed so far\n10:1 LET t=0\n",
    );
}

#[test]
fn a_replay_takes_no_key_saves_no_file_and_prints_nothing() {
    let sandbox = Sandbox::new();
    let input = "10 RANDOMIZE: INPUT n: LET r=RND: SAVE \"f\": LPRINT n\n20 REM\nBREAK 20\nRUN\n7\n? r\n\
        REWIND\nCONTINUE\n? r\n? n\n";
    let done = sandbox.pipe(input, "--printer paper");
    let rows = Vec::from_iter(done.out.lines().filter(|row| row.starts_with(['.', '0'])));
    assert!(rows.len() == 2 && rows[0] == rows[1] && done.out.ends_with("\n7\n"), "{done:?}");
    assert_eq!((sandbox.files(".").len(), &*text(&sandbox, "paper")), (2, "7\n"));
}

#[test]
fn another_future_can_be_tried() {
    debug("10 INPUT n: PRINT n*2", "RUN; 4; REWIND; FORGET; CONTINUE; 5")
        .shows("8\n")
        .shows("10\n");
}

#[test]
fn going_back_never_undoes_an_edit() {
    for commands in ["RUN; 5 REM new; BACK; EDIT 5", "STEP 4; BACK; 5 REM new; BACK; EDIT 5"] {
        debug(SUMS, commands).tells("no run to look back on").shows("5 REM new");
    }
}

#[test]
fn other_basic_comes_after_a_break_that_continue_takes_up() {
    debug(SUMS, "STEP 4; POKE 40000,1; CONTINUE").shows("6\n").tells("9 STOP statement, 60:2");
    let zx81 = "10 LET A=1\n20 PRINT A+1\nSTEP 1\nPOKE 30000,1\nCONT\n";
    Sandbox::new().pipe(zx81, "--machine zx81").exits(0).prints("20:1 PRINT A+1\n2\n");
}

#[test]
fn the_commands_take_no_names() {
    debug("10 LET back=1: LET watch=2: LET where=back+watch", "RUN; PRINT where; BACK back")
        .shows("3\nThis statement changes back from nothing to 1");
}

#[test]
fn a_bad_command_is_explained() {
    for (command, told) in [
        ("BREAK x", "A breakpoint is a line"),
        ("BREAK 10:9", "has no statement 9"),
        ("BREAK 10 IF a$", "must be a number"),
        ("WATCH 5", "Only addresses"),
        ("STEP; STEP OUT", "no GO SUB"),
        ("STEP; ? 1/0", "Number too big"),
        ("? USR 0", "does not come back"),
    ] {
        debug(SUMS, command).exits(1).tells(told);
    }
}

#[test]
fn run_takes_commands_at_a_breakpoint_and_then_goes_on() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", SUMS);
    let done = sandbox.pipe("? t\n", "run a.bas --break 110");
    done.exits(0).prints("Breakpoint\n110:1 RETURN\n1\n6\n");
    assert_eq!(done.err, "9 STOP statement, 60:2\n");
    assert_eq!(
        sandbox.pipe("STEP\nBACK 3\n", "a.bas --break 110 --json").out,
        sandbox.call("a.bas --json").out
    );
    for line in ["POKE 40000,1\n", "50 REM\n"] {
        let done = sandbox.pipe(line, "a.bas --break 110");
        done.exits(0).prints("Breakpoint\n110:1 RETURN\n6\n").tells("9 STOP statement, 60:2");
    }
    sandbox.call("a.bas --break 115").exits(0).tells("no such line");
    sandbox.call("a.bas --break x").exits(2).tells("--break x");
}

#[test]
fn a_run_that_is_left_at_a_breakpoint_still_gives_its_json() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", SUMS);
    let run = sandbox.pipe("QUIT\n", "run a.bas --break 110 --json").json();
    assert_eq!((&run["ended"], &run["variables"]["t"]), (&"quit".into(), &1.into()));
}

#[test]
fn after_new_nothing_has_run() {
    for machine in ["--machine spectrum", "--machine zx81"] {
        let done = Sandbox::new().pipe("10 REM\nRUN\nNEW\nWHERE\n", machine);
        assert_eq!(done.err, "Nothing has run\n");
    }
}

#[test]
fn an_output_called_dash_gets_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.run("10 STOP", "--trace -").exits(0).tells("a file called -");
    assert_eq!(sandbox.read("-"), b"10:1 STOP\n");
}

#[test]
fn the_debuggers_own_break_is_never_the_status() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", SUMS);
    sandbox.pipe("110\n", "a.bas --break 110").exits(1).tells("Statement lost");
    sandbox.pipe("CLS\nQUIT\n", "a.bas --break 110").exits(0);
    sandbox.pipe("NEW\n", "a.bas --break 110").exits(0);
}

#[test]
fn an_array_is_no_condition() {
    debug(SUMS, "BREAK 60 IF a; RUN").shows("has no value: Variable not found");
    debug("10 DIM a(2): LET a=0\n20 PRINT 1", "BREAK 20 IF a; RUN").shows("IF a\n1\n");
}

#[test]
fn no_statement_is_blamed_for_a_typed_let() {
    for commands in ["RUN; LET t=99", "BREAK 40; RUN; LET t=99", "BREAK 40; RUN; LET t=99; STEP 2"]
    {
        debug(SUMS, &format!("{commands}; BACK t"))
            .shows("This statement changes t from 3 to 6\n100:1 LET t=t+i\n");
    }
    debug(SUMS, "BREAK 100 IF i=3; RUN; LET t=99; STEP 2; BACK t").shows("t from 99 to 102\n100:1");
}

#[test]
fn where_gives_no_report_of_a_program_that_has_since_changed() {
    let sandbox = Sandbox::new();
    sandbox.write("b.bas", "10 CLS");
    let after = |change| sandbox.pipe(format!("10 PRINT q\nRUN\n{change}\nWHERE\n"), "");
    after("LET a=1").shows("2 Variable not found, 10:1");
    for change in ["10 CLS", "10", "RENUMBER 5", "LOAD \"b.bas\"", "20 CLS\nBACK"] {
        after(change).shows("The program has changed since the last run");
    }
    after("20 CLS\nRUN").shows("2 Variable not found, 10:1");
    after("20 DEF FN f(x)=x\nRUN\nPRINT FN f(3)").shows("2 Variable not found, 10:1");
    after("10 PRINT r").shows("The program has changed");
}
