//! Lines are typed into the real ROM too: both must refuse them, or store the same bytes.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use zxbasic_oracle::{Ending, Script, Spectrum};
use zxbasic_syntax::{Dialect, Keyword, Line, Program, SyntaxErrorKind};

/// What the ROM stores for a line typed as line 10.
fn stored_by_rom(typed: &[u8]) -> Option<Vec<u8>> {
    let mut spectrum = Spectrum::new();
    let run = spectrum.enter(&[b"10", typed].concat(), &Script::default());
    (run.outcome.ending == Ending::Editor).then(|| spectrum.program())
}

fn stored_by_us(line: &Line) -> Option<Vec<u8>> {
    line.tree()
        .errors
        .is_empty()
        .then(|| Program::from_lines(Dialect::Spectrum, [line.clone()]).to_bytes())
}

/// Asserts that the ROM takes or refuses each line, and that we do just the same.
fn check(is_taken: bool, lines: &str) {
    for text in lines.trim().lines().map(str::trim) {
        let roms = stored_by_rom(&zxbasic_oracle::tokenise(text).unwrap());
        assert_eq!(roms.is_some(), is_taken, "the ROM, on {text}");
        assert_eq!(stored_by_us(&crate::line(text)), roms, "{text}");
    }
}

#[test]
fn faults_of_other_converters() {
    check(
        true,
        r#"
        PRINT 7-2
        LET room2=5
        PRINT BIN 00000110
        PRINT 1.5e-2
        DATA 206
        DEF FN d(n)=ABS (n-9): REM gap
        PRINT '"a"''"b"
        PRINT BRIGHT 2>1;"a"
    "#,
    );
    assert_eq!(
        crate::listing("206 DATA 206").program.to_bytes(),
        b"\0\xCE\x0B\0\xE4206\x0E\0\0\xCE\0\0\r"
    );
}

#[test]
fn odd_lines_that_are_taken() {
    check(
        true,
        r#"
        PRINT 1 ;1. 2 5 e - 3 ;.5;1.;1.e2;BIN ;BIN 1 0 1
        LET high  score 2=a\{16}\{2}b+1\{17}\{3}
        \{16}\{2}PRINT "a""b";"";""""
        DEF FN a$ ( x $ , y )=x$(y)
        DEF FN a(x)=x
        DEF FN a()=1: DEF FN b(p,q)=FN a()+p
        ::PRINT ::
        IF 1 THEN
        IF 1 THEN IF 2 THEN REM a: b THEN 1"
        PRINT a$();a$( TO );a$(1,);a$(1,2 TO )(1)();"abc"(2);("a")(1);INKEY$(1);FN a$()(1)
        PRINT SCREEN$ (1,2)(1);INKEY$#0;+"a";--+-1;NOT NOT a;USR 1;USR "a";VAL$ a$
        PRINT ;,';#2;AT 1,2;TAB 3,INK 1'
        INPUT ;
        INPUT (a;"x"),();LINE a$(2);#0;AT 1,1;"x"+b$;1;a(1)'b$
        PLOT INK 1,OVER 1;2,3: DRAW 1,2,3: CIRCLE PAPER 1;1,2,3
        LIST #2: LIST #2;1: LLIST #2,1: LIST 1
        SAVE a$ LINE 1: SAVE a$CODE 1,2: LOAD a$CODE : LOAD a$CODE 1: VERIFY a$SCREEN$ : LOAD a$ DATA b$()
        OPEN #4,"s": CLOSE #4: MOVE a$,b$: FORMAT a$: ERASE a$: CAT
        LET total=formatless
    "#,
    );
}

#[test]
fn lines_that_are_refused() {
    check(
        false,
        r#"
        LET a="x"
        LET a$=1
        PRINT "a"-"b"
        PRINT "a" OR 1
        PRINT 1 AND "a"
        PRINT -"a"
        PRINT LEN 1
        PRINT 1 2
        PRINT 1 e3
        PRINT .;2
        PRINT 1e.5
        PRINT 1e39
        PRINT BIN 11111111111111111
        PRINT BIN 2
        PRINT "a
        PRINT 1)
        PRINT a(1 TO 2)
        PRINT a()
        PRINT a$(1 TO 2,3)
        PRINT a$(1)(2,3)
        PRINT 1 THEN PRINT 2
        IF "a" THEN STOP
        IF 1: STOP
        FOR ab=1 TO 2
        NEXT a$
        DIM a
        DIM a$(1 TO 2)
        INPUT
        INPUT a+1
        INPUT LINE a
        DATA
        DATA 1,
        READ 1
        DEF FN a$()=1
        DEF FN a(xy)=1
        PLOT INK 1 2,3
        SAVE a$CODE 1
        LOAD a$ LINE 1
        MERGE a$CODE
        LOAD a$ DATA b(1)
        CLS 1
    "#,
    );
}

#[test]
fn a_line_holds_127_statements() {
    check(true, &["CLS"; 127].join(":"));
    check(false, &["CLS"; 128].join(":"));
}

/// Each capital stands for one of its choices. `N` is a number, `S` a string and `K` a statement.
fn choices(symbol: char) -> &'static [&'static str] {
    match symbol {
        'K' => &[
            "let a=N",
            "let ab 1=N",
            "let a(N,N)=N",
            "let a$=S",
            "let a$(R)=S",
            "print P",
            "lprint P",
            "input I",
            "if N then K",
            "K:K",
            "for i=N to N",
            "for i=N to N step N",
            "next i",
            "dim a(N)",
            "dim a$(N,N)",
            "read a,b$(R)",
            "data N,S",
            "def fn a(x,y$)=N",
            "def fn b$()=S",
            "go to N",
            "run",
            "run N",
            "poke N,N",
            "ink N",
            "plot N,N",
            "draw over N;N,N,N",
            "circle N,N,N",
            "list #N;N",
            "save S line N",
            "load S code N,N",
            "verify S data a()",
            "merge S",
            "open #N,S",
            "rem N:S",
            "cls",
        ],
        'P' => &["N", "S", "P;P", "P,", "'P", "at N,N", "tab N", "paper N;P", "#N"],
        'I' => &["a", "a$(R)", "line a$", "(P)", "\"x\";I", "I,I", "at N,N;I"],
        'R' => &["N", "N,N", "N to N", "to N", "N to", "N,to", ""],
        'N' => &[
            "1",
            "23",
            ".5",
            "1.5e-2",
            "bin 101",
            "a",
            "b2",
            "pi",
            "rnd",
            "a(N)",
            "(N)",
            "-N",
            "N+N",
            "N*N",
            "N^N",
            "N<=N",
            "S=S",
            "N or N",
            "not N",
            "sin N",
            "len S",
            "usr S",
            "attr (N,N)",
            "fn a(N,S)",
        ],
        'S' => &[
            "\"x\"",
            "\"\"\"\"",
            "a$",
            "inkey$",
            "a$(R)",
            "(S)(N to N)",
            "S+S",
            "S and N",
            "str$ N",
            "val$ S",
            "fn b$()",
            "inkey$#N",
        ],
        _ => &[],
    }
}

fn expand(pattern: &str, picks: &mut dyn Iterator<Item = Index>) -> String {
    let expand_one = |symbol| match choices(symbol) {
        [] => symbol.to_string(),
        choices => format!(
            " {} ",
            expand(picks.next().map_or(choices[0], |pick| *pick.get(choices)), picks)
        ),
    };
    pattern.chars().map(expand_one).collect()
}

/// A sound line, which up to two changes may spoil.
fn typed_line() -> impl Strategy<Value = Vec<u8>> {
    let tokens: Vec<_> = Keyword::all(Dialect::Spectrum)
        .filter_map(|keyword| keyword.code(Dialect::Spectrum))
        .collect();
    let code = prop_oneof![2 => select(&b" \"#$'()+,-.1:;=ae"[..]), 1 => select(tokens)];
    let changes =
        prop::collection::vec((any::<Index>(), any::<bool>(), prop::option::of(code)), 0..3);
    (prop::collection::vec(any::<Index>(), 1..14), any::<bool>(), changes).prop_map(
        |(picks, is_spaced, changes)| {
            let mut typed =
                zxbasic_oracle::tokenise(expand("K", &mut picks.into_iter()).trim()).unwrap();
            typed.retain(|&code| is_spaced || code != b' ');
            for (place, deletes, code) in changes {
                let at = place.index(typed.len() + 1);
                typed.splice(at..(at + usize::from(deletes)).min(typed.len()), code);
            }
            typed
        },
    )
}

/// After some numeric operands the ROM takes `(` for an operator, by whatever is left in a register.
/// `PRINT ab("a"` is stored, and gives report C when run. We refuse all such lines.
fn is_bracket_as_operator(line: &Line) -> bool {
    let kind = line.tree().errors.first().map(|error| error.kind);
    matches!(kind, Some(SyntaxErrorKind::NotSliceable | SyntaxErrorKind::LongName("an array")))
}

#[test]
fn generated_and_mutated_lines() {
    let (mut runner, lines) = (TestRunner::deterministic(), typed_line());
    let mut counts = [0, 0];
    for _ in 0..2000 {
        let typed = lines.new_tree(&mut runner).unwrap().current();
        if typed.first().is_none_or(u8::is_ascii_digit) {
            continue;
        }
        let (line, roms) = (Line::from_typed(Dialect::Spectrum, 10, &typed), stored_by_rom(&typed));
        counts[usize::from(roms.is_some())] += 1;
        if !is_bracket_as_operator(&line) {
            assert_eq!(stored_by_us(&line), roms, "{line}: {:?}", line.tree().errors);
        }
    }
    assert!(counts.iter().all(|&count| count > 500), "refused and taken: {counts:?}");
}

#[test]
fn each_keyword_has_an_example_that_uses_it() {
    for dialect in [Dialect::Spectrum, Dialect::Zx81] {
        for keyword in Keyword::all(dialect).filter(|keyword| {
            dialect == Dialect::Spectrum || keyword.code(Dialect::Spectrum).is_none()
        }) {
            let line = zxbasic_syntax::text::tokenise(dialect, 10, keyword.help().example);
            assert_eq!(line.tree().errors, [], "{line}");
            assert!(line.bytes().contains(&keyword.code(dialect).unwrap()), "{line}");
        }
    }
    check(
        true,
        &Keyword::all(Dialect::Spectrum)
            .map(|keyword| keyword.help().example)
            .collect::<Vec<_>>()
            .join("\n"),
    );
}
