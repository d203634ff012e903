//! What a host relies on: budgets, limits, live keys and BREAK.

use zxbasic_interpreter::{CLOCK_HZ, Dialect, Ending, Event, Keyboard, Machine, Stop, Value, Wait};
use zxbasic_syntax::text;

const BUSY: &str = r#"10 DEF FN f(x)=x*x+VAL "x/3": DIM a(9): LET s$=""
20 FOR i=1 TO 300: REM a statement with no code
30 READ k: IF k=3 THEN RESTORE
40 GO SUB 100+k: IF i>200 THEN GO TO 60
50 PRINT i;" ";FN f(i),
60 NEXT i: STOP
70 DATA 1,1+1,3
101 LET a(1)=a(1)+RND: RETURN
102 LET s$=s$+"x": RETURN
103 LET late=i: RETURN"#;

fn started(listing: &str, keyboard: Keyboard) -> Machine {
    let source = text::read(listing.as_bytes(), Dialect::Spectrum, None).unwrap();
    let mut machine = Machine::new(Dialect::Spectrum, keyboard);
    machine.load(source.listing()).unwrap();
    machine.start(0);
    machine
}

fn finish(machine: &mut Machine, budget: u64) -> Ending {
    loop {
        match machine.run(budget) {
            Stop::Ended(ending) => return ending,
            Stop::Budget => drop(machine.take_events()),
            stop => panic!("{stop:?}"),
        }
    }
}

fn report(machine: &mut Machine) -> String {
    match finish(machine, CLOCK_HZ) {
        Ending::Report(report) => report.to_string(),
        ending => panic!("{ending:?}"),
    }
}

fn command(machine: &mut Machine, typed: &str) {
    machine.command(&text::tokenise(Dialect::Spectrum, 0, typed));
}

fn until_idle(machine: &mut Machine) -> Wait {
    loop {
        match machine.run(CLOCK_HZ / 50) {
            Stop::Idle(wait) => return wait,
            stop => assert_eq!(stop, Stop::Budget),
        }
    }
}

fn press(machine: &mut Machine, keys: &[u8]) {
    for &key in keys {
        machine.key_down(key);
        machine.key_up(key);
    }
}

fn value(machine: &Machine, name: &str) -> String {
    match machine.variables().into_iter().find(|(it, _)| it == name).unwrap().1 {
        Value::Number(value) | Value::Loop { value, .. } => value.to_string(),
        Value::String(text) => String::from_utf8(text).unwrap(),
        array => panic!("{array:?}"),
    }
}

#[test]
fn the_size_of_the_budget_changes_nothing() {
    let run = |budget| {
        let mut machine = started(BUSY, Keyboard::Scripted);
        (finish(&mut machine, budget), machine.statements(), machine.clock(), machine.memory())
    };
    let whole = run(u64::MAX);
    for budget in [1, 70_000, 5_000_000] {
        assert!(run(budget) == whole, "with a budget of {budget}");
    }
}

#[test]
fn the_budget_does_not_cut_a_zx81s_halt_short() {
    let listing =
        b"10 FOR A=30000 TO 30009\n20 POKE A,118\n30 NEXT A\n40 POKE A,201\n50 RAND USR 30000";
    let clock = |budget| {
        let mut machine = Machine::new(Dialect::Zx81, Keyboard::Scripted);
        machine.load(text::read(listing, Dialect::Zx81, None).unwrap().listing()).unwrap();
        machine.start(0);
        assert!(matches!(finish(&mut machine, budget), Ending::Report(it) if it.code() == '0'));
        machine.clock()
    };
    assert_eq!(clock(1), clock(u64::MAX));
}

#[test]
fn a_limit_is_exact_however_fast_it_is_reached() {
    for limit in (1..2400).step_by(37) {
        let run = |budget| {
            let mut machine = started(BUSY, Keyboard::Scripted);
            machine.set_statement_limit(Some(limit));
            assert_eq!(finish(&mut machine, budget), Ending::Limit);
            assert_eq!(machine.statements(), limit);
            (machine.variables(), machine.picture().bytes)
        };
        assert!(run(u64::MAX) == run(1), "with a limit of {limit}");
    }
}

#[test]
fn continue_after_break_loses_and_repeats_nothing() {
    let listing = "10 LET t=0: FOR i=1 TO 500: LET t=t+i*2-i: IF i<0 THEN GO TO 10\n20 NEXT i";
    let mut machine = started(listing, Keyboard::Live);
    let mut breaks = 0;
    while machine.run(CLOCK_HZ / 7) == Stop::Budget {
        machine.break_in();
        let Stop::Ended(Ending::Report(report)) = machine.run(1) else { panic!() };
        if report.is_break() {
            assert_eq!(report.code(), 'L');
            breaks += 1;
            command(&mut machine, "CONTINUE");
        }
    }
    assert!(breaks > 10);
    assert_eq!(value(&machine, "t"), "125250");
}

#[test]
fn break_stops_an_endless_direct_command() {
    let mut machine = started("10 REM", Keyboard::Live);
    command(&mut machine, "FOR i=0 TO 1 STEP 0: NEXT i");
    assert_eq!(machine.run(CLOCK_HZ), Stop::Budget);
    machine.break_in();
    assert!(report(&mut machine).starts_with("L BREAK into program, 0:"));
}

#[test]
fn print_stops_in_the_middle_for_scroll_and_goes_on() {
    let listing = "10 DIM a$(1000): PRINT a$;: LET row=24-PEEK 23689: LET column=33-PEEK 23688";
    let mut machine = started(listing, Keyboard::Live);
    assert_eq!(until_idle(&mut machine), Wait::Key);
    press(&mut machine, b"y");
    assert_eq!(report(&mut machine), "0 OK, 10:4");
    assert_eq!((value(&machine, "row"), value(&machine, "column")), ("21".into(), "8".into()));

    machine.start(0);
    until_idle(&mut machine);
    press(&mut machine, b"n");
    assert_eq!(report(&mut machine), "D BREAK - CONT repeats, 10:2");
}

#[test]
fn live_input_takes_typing_ahead_and_spelt_keywords() {
    let mut machine = started("10 BEEP 1,0: INPUT n,a$", Keyboard::Live);
    assert_eq!(until_idle(&mut machine), Wait::Time);
    press(&mut machine, b"sqr 16\rhix\x0c\r");
    while !matches!(machine.run(CLOCK_HZ), Stop::Ended(_)) {}
    assert_eq!((value(&machine, "n"), value(&machine, "a$")), ("4".into(), "hi".into()));
}

#[test]
fn stop_or_break_at_input_gives_report_h_and_continue_asks_again() {
    let mut machine = started("10 PRINT: INPUT n", Keyboard::Live);
    until_idle(&mut machine);
    press(&mut machine, b"stop\r");
    assert_eq!(report(&mut machine), "H STOP in INPUT, 10:2");
    command(&mut machine, "CONTINUE");
    assert_eq!(until_idle(&mut machine), Wait::Input);
    machine.break_in();
    assert_eq!(report(&mut machine), "H STOP in INPUT, 10:2");
}

#[test]
fn a_line_that_does_not_fit_is_refused_and_the_program_is_kept() {
    let mut machine = started("10 DIM a$(41000)", Keyboard::Scripted);
    assert_eq!(report(&mut machine), "0 OK, 10:1");
    let line = text::tokenise(Dialect::Spectrum, 20, &format!("REM {}", "x".repeat(1000)));
    assert!(machine.store_line(line).is_err());
    assert_eq!(machine.listing().program.lines().len(), 1);
}

#[test]
fn a_key_that_inkey_has_seen_is_not_typed_into_input() {
    let mut machine = started("10 IF INKEY$=\"\" THEN GO TO 10\n20 INPUT a$", Keyboard::Live);
    machine.key_down(b'q');
    assert!(machine.key_unread());
    assert_eq!(until_idle(&mut machine), Wait::Input);
    assert!(!machine.key_unread());
    press(&mut machine, b"a\r");
    report(&mut machine);
    assert_eq!(value(&machine, "a$"), "a");
}

#[test]
fn events_do_not_pile_up_within_one_print() {
    let mut machine = started("10 DIM a$(20000): PRINT a$", Keyboard::Scripted);
    machine.watch_screen(true);
    let mut scrolls = 0;
    loop {
        let stop = machine.run(u64::MAX);
        let events = machine.take_events();
        assert!(events.len() < 32);
        scrolls += events.iter().filter(|event| matches!(event, Event::Scrolling(_))).count();
        if stop != Stop::Budget {
            break;
        }
    }
    assert_eq!(scrolls, 20000 / 32 - 22);
}

#[test]
fn endless_new_text_for_val_does_not_exhaust_the_code() {
    let listing = r#"10 LET t=0: FOR i=1 TO 25000: LET t=t+VAL ("i-"+STR$ i+"+1"): NEXT i"#;
    let mut machine = started(listing, Keyboard::Scripted);
    assert_eq!(report(&mut machine), "0 OK, 10:4");
    assert_eq!(value(&machine, "t"), "25000");
}

#[test]
fn the_graphics_are_read_from_where_udg_points() {
    let mut machine = started("10 POKE 23675,64: POKE 23676,156: POKE 40167,9", Keyboard::Scripted);
    assert_eq!(report(&mut machine), "0 OK, 10:3");
    assert_eq!(machine.graphics(), [&[0; 167][..], &[9]].concat());
    assert_eq!(Machine::new(Dialect::Zx81, Keyboard::Scripted).graphics(), []);
}

#[test]
fn the_arrows_and_a_fire_key_are_a_joystick() {
    let mut machine = started("10 LET s=IN 31: LET k=CODE INKEY$: GO TO 10", Keyboard::Live);
    machine.attach_joystick(b'm');
    let mut after = |change: fn(&mut Machine, u8), key| {
        change(&mut machine, key);
        machine.run(CLOCK_HZ / 10);
        assert!(!machine.key_unread());
        let number = |(_, value): &(_, Value)| match value {
            Value::Number(number) => number.to_string(),
            _ => panic!("{value:?}"),
        };
        machine.variables().iter().map(number).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(after(Machine::key_down, 9), "1 0");
    assert_eq!(after(Machine::key_down, 11), "9 0");
    assert_eq!(after(Machine::key_down, b'M'), "25 77");
    assert_eq!(after(Machine::key_up, 9), "24 77");
}
