//! Listings that were wrapped, scanned or typed in, and what mending them gives.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zxbasic_document::{Document, Options, Proofreading};
use zxbasic_syntax::Dialect;
use zxbasic_syntax::text::{Position, TypoKind};

use crate::open;

const GAME: &str = r##"10 REM A well, and how to get out of it in 20 moves or fewer
20 LET depth=INT (RND*100)+1: LET moves=0: DIM t(20)
30 PRINT AT 2,0;"You are in a well. Your keys:    1 LOAD a rope 2 STOP and rest";#1;"Go!"
40 IF depth>1234 AND moves<1000 OR depth=20000 THEN GO TO 100: REM 50 PRINT is next
50 INPUT "How far will you climb? ";far: LET moves=moves+1: LET t(moves)=far
60 DATA 100,200,300,400,500,600,700,800,900,1000,1100,1200,1300,1400,1500
100 IF INKEY$="" THEN RANDOMIZE : GO SUB 110: RESTORE 60: GO TO 100
110 RETURN
"##;

fn mended(name: &str, text: impl Into<Vec<u8>>) -> (Document, Proofreading) {
    let mut document = open(name, text);
    let account = document.mend_typos(&Options::default(), |_| None);
    (document, account)
}

fn cut(text: &str, width: usize, indent: &str, row: fn(&str) -> &str) -> String {
    let rows = text.lines().flat_map(|line| {
        let (first, rest) = line.split_at(width.min(line.len()));
        let rest = rest.as_bytes().chunks(width - indent.len());
        let rest = rest.map(|it| indent.to_owned() + str::from_utf8(it).unwrap());
        [first.to_owned()].into_iter().chain(rest)
    });
    rows.map(|it| format!("{}\n", row(&it))).collect()
}

/// Each listing has `«old→new»` where it is mended, and ` | ` between its lines.
#[track_caller]
fn assert_mended(name: &str, listings: &[&str]) {
    let side = |listing: &str, side: usize| {
        let pieces = listing.split(['«', '»']);
        let text: String = pieces.map(|it| it.split('→').nth(side).unwrap_or(it)).collect();
        text.replace(" | ", "\n")
    };
    let results = listings.iter().map(|it| (it, mended(name, side(it, 0)).0.text()));
    let wrong: Vec<_> = results.filter(|(listing, text)| *text != side(listing, 1)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn lines_cut_at_any_width_come_back() {
    for width in (24..=64).step_by(4) {
        for indent in ["", "     "] {
            for row in [|it| it, str::trim_end] as [fn(&str) -> &str; 2] {
                let wrapped = cut(GAME, width, indent, row);
                assert_eq!(mended("a.bas", &*wrapped).0.text(), GAME, "{wrapped}");
            }
        }
    }
}

#[test]
fn lines_broken_at_words_come_back() {
    let game = GAME.replace(":    1", ": 1");
    for (width, indent) in [(30, ""), (36, "  "), (44, "    "), (60, "")] {
        let mut wrapped = String::new();
        for line in game.lines() {
            let mut used = 0;
            for word in line.split(' ') {
                let is_full = used + 1 + word.len() > width;
                let gap = if used == 0 {
                    ""
                } else if is_full {
                    &format!("\n{indent}")
                } else {
                    " "
                };
                used = if is_full { indent.len() } else { used + gap.len() } + word.len();
                wrapped.extend([gap, word]);
            }
            wrapped.push('\n');
        }
        let (document, account) = mended("a.bas", &*wrapped);
        assert_eq!(document.text(), game, "{wrapped}");
        assert!(account.mended.iter().any(|it| it.kind == TypoKind::WrapAtSpaces));
    }
}

#[test]
fn a_short_remark_swallows_no_label_or_code() {
    let (wrapped, whole) =
        ("10 PRINT \"A line that is too lon\ng\"\n", "10 PRINT \"A line that is too long\"\n");
    for remark in ["15 REM start", "# start"] {
        for row in ["@top:", "PRlNT 1", "2\" PRINT 1"] {
            let rest = format!("{remark}\n{row}\n30 STOP\n");
            let text = mended("a.bas", format!("{wrapped}{rest}")).0.text();
            assert!(text.starts_with(&format!("{whole}{remark}\n")), "{text}");
        }
    }
}

#[test]
fn the_cursor_is_dropped_and_the_encoding_kept() {
    let (document, _) =
        mended("a.bas", *b"  10>PRINT \"That will be \xA35, tha\r\nnk you\"\r\n  20 ST0P\r\n");
    assert_eq!(
        document.file().bytes(),
        b"  10 PRINT \"That will be \xA35, thank you\"\r\n  20 STOP\r\n"
    );
}

#[test]
fn slips_are_mended() {
    assert_mended(
        "a.bas",
        &[
            "«1O→10» REM a | «l10→110» FOR i=1 TO 2 | 120 NEXT «1→i»",
            "10 IF «INKEYS→INKEY$»=\"\" THEN «G0 T0→GO TO» «1O→10»",
            "10 INPUT b$ | 20 IF «bS→b$»=\"y\" THEN «8EEP→BEEP» 1,2",
            "10 PRINT AT 1«;→,»2«:→;»\"a\"",
            "10 INPUT x | 20 PLOT x«¥→*»8,x«¥→*»4",
            "10 «GO_TO→GO TO» 20 | 20 «DEF_FN→DEF FN» a(x)=x",
            "10 PRINT \"a_b«→\"»: STOP",
            "10 «bS→LET b$»=\"y\"",
            "10 «PRNT→PRINT» 1: «pritn→print» 2: «PAUSSE→PAUSE» 0",
            "10 LET a=1 | 20 PRINT \"Score: «→\"»;a: STOP",
            "10 PRINT «→\"»Hello, world\"",
            "10 DIM a(5«→)»: LET a«→(»1)=2",
            "10 «REN→REM» 1O PRlNT is not for mending",
            "10 «PR1NT→PRINT» \"G0 T0 5\"",
            "10 LET a=1: «→LET »b=2: IF a=b «→THEN »STOP",
            "10 «PLAV→PLAY» \"c\" | 20 PLAY \"d\"",
            "10 «0N→ON» ERR GO TO 20 | 20 SOUND 7,«S6→56»",
        ],
    );
    assert_mended("a.b81", &["10 «SCR0LL→SCROLL» | 20 PRINT 2**«1O→10» | 30 «G0TO→GOTO» 10"]);
}

#[test]
fn names_that_are_never_set_are_mended() {
    assert_mended(
        "a.bas",
        &[
            "10 LET x1=5 | 20 PRINT «xl→x1»;«xl→x1»",
            "10 LET score=5 | 20 PRINT «scroe→score»",
            "10 FOR I=1 TO 3 | 20 NEXT «l→I»",
            "10 PRINT AT «l0→10»,«O→0»;«RMD→RND»",
            "10 LET k$=\"\" | 20 PRINT «kS→k$»",
        ],
    );
}

#[test]
fn what_is_sound_or_meant_is_left() {
    assert_mended(
        "a.bas",
        &[
            GAME,
            "My game | 10 PRINT \"the longest line of them all\" | RUN",
            "20 PRINT \"the longest line of them all\" | 10 CLS | 10",
            "10 REM the longest line of them all, by far | PRINT 1 | 20 CLS",
            "10 LET a=1: LET my=2 | 20 IF a!=1 THEN PRINT my_a",
            "10 GO SUB DRAW_BOARD | 20 GO TO PRINT_ALL_ROWS | 30 GO SUB MY_PLOT",
            "10 GO SUB DRAW_X | 20 GO SUB DRAW_2 | 30 GO SUB PLOT_3D",
            "10 G0 SUB DRAW_BOARD | 20 PRNT my_score",
            "10 FOR i=1 TO 3 | 20 NEXT j",
            "10 LET l=1: FOR I=1 TO 3 | 20 NEXT l",
            "10 LET xcount=1 | 20 PRINT count",
            "10 LET score1=1 | 20 PRINT score2;s",
            "10 IF 1 THEN PRINT 1 ELSE PRINT 2 | 20 PRINT 1 XOR 2 | 30 WHILE a=1",
            "10 LET d=1 | 20 END | 30 WEND | 40 DO | 50 HELLO | 60 LOCATE 1,2",
        ],
    );
}

#[test]
fn a_tie_is_shown_and_left_unless_it_is_settled() {
    let text = "10 LET ball=1: LET bell=2\n20 PRINT bxll\n";
    let (document, account) = mended("a.bas", text);
    assert_eq!(document.text(), text);
    assert_eq!(account.left[0].suggestions.len(), 2);

    let mut document = open("a.bas", text);
    document.mend_typos(&Options::default(), |it| {
        it.suggestions.iter().position(|it| it.new == "bell")
    });
    assert!(document.text().ends_with("PRINT bell\n"));
}

#[test]
fn a_listing_that_is_sound_nowhere_gets_the_likeliest_machine() {
    let (document, _) = mended("scan.txt", "10 SCROLL\n20 PRlNT 2**3\n");
    assert_eq!(
        (document.dialect(), &*document.text()),
        (Dialect::Zx81, "10 SCROLL\n20 PRINT 2**3\n")
    );
}

#[test]
fn a_sign_is_quoted_with_whole_words() {
    let (_, account) = mended("a.bas", "10 PRINT \"hello\n");
    assert_eq!(account.mended[0].suggestions[0].quoted().1, "`PRINT \"hello\"`");
}

#[test]
fn a_misspelt_next_comes_with_an_edit() {
    let found = open("a.bas", "10 FOR I=1 TO 3\n20 NEXT l\n").check();
    assert!(found[1].is_certain_typo());
    assert!(found[1].help.as_ref().unwrap().starts_with("did you mean `I`?"));
}

#[test]
fn advice_about_let_does_not_hide_another_slip() {
    let help = |text: &str| open("a.bas", text).check().remove(0).help.unwrap();
    assert_eq!(help("10 bS=\"y\""), "did you mean `LET b$`?");
    assert!(help("10 b=1").starts_with("an assignment starts with LET"));
}

#[test]
fn a_fault_comes_with_an_edit() {
    let found = open("a.bas", "10 CLS\n20 PRINT \"£\";INKEYS;: 8EEP 1,2\n").check();
    let edit = &found.last().unwrap().typo.as_ref().unwrap().suggestions[0];
    let at = |column| Position { line: 2, column };
    assert_eq!((edit.start, edit.end, &*edit.new), (at(23), at(27), "BEEP"));
    assert_eq!(found[0].help.as_deref().unwrap().split('?').next(), Some("did you mean `INKEY$`"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_damage_is_survived(
        changes in prop::collection::vec((0..GAME.len(), "[\"\\\\{}():;#>@%£“… \n0OlS$]{0,2}"), 1..12),
        name in "a\\.(bas|b81)",
    ) {
        let mut text = GAME.to_owned();
        for (at, new) in changes {
            text.replace_range(text.floor_char_boundary(at)..text.ceil_char_boundary(at + 1), &new);
        }
        open(&name, &*text).check();
        let (document, account) = mended(&name, &*text);
        prop_assert_eq!(document.text() == text, account.mended.is_empty());
    }
}

#[test]
fn one_very_wide_row_does_not_pad_out_all_the_others() {
    let text = format!("10 PRINT \"{}\n{}", "a".repeat(50_000), "b\n".repeat(5_000));
    let typos = open("a.bas", text).source().unwrap().wraps();
    assert!(typos.iter().all(|it| it.suggestions[0].new.len() < 2 << 20));
}

#[test]
fn the_faults_of_a_long_wrapped_line_do_not_all_get_a_copy() {
    let row = format!("{}\n", "a".repeat(32));
    let text = format!("10 PRINT \"{}\n{}\"", "a".repeat(22), row.repeat(1500));
    let found = open("a.bas", text).check();
    let copies = found.iter().filter(|it| it.typo.is_some()).count();
    assert!((1..found.len() / 2).contains(&copies), "{copies} of {}", found.len());
}

#[test]
fn names_that_take_too_long_to_respell_are_left() {
    let text = format!("10 LET x1=1\n20 PRINT {}\n30 PRINT xl\n", "l".repeat(1000));
    assert_eq!(mended("a.bas", &*text).0.text(), text);
}

#[test]
fn a_wide_character_may_come_before_the_first_statement() {
    assert_mended("a.bas", &["10\u{A0}«PRlNT→PRINT» 1", "10\u{FEFF}«PRlNT→PRINT» 1"]);
}

#[test]
fn spaces_that_were_added_to_every_row_stay_out_of_its_line() {
    let rows = cut(GAME, 32, "", |row| row);
    let paddings: [fn(&str) -> String; 3] =
        [|row| format!("{row} \n"), |row| format!("{row}  \n"), |row| format!("{row:40}\n")];
    for padded in paddings {
        let text = mended("a.bas", rows.lines().map(padded).collect::<String>()).0.text();
        assert_eq!(Vec::from_iter(text.lines().map(str::trim_end)), Vec::from_iter(GAME.lines()));
    }
}

#[test]
fn a_scanners_curly_quotes() {
    assert_mended(
        "a.bas",
        &["10 DATA \"hot\",\"warm«”→\"»,\"cold”", "10 LET v=1: PRINT \"Speed \"«“→»;v;\" \""],
    );
}

#[test]
fn a_listing_with_no_numbers_is_told_of_by_the_lines_of_its_file() {
    let (_, account) = mended("a.bas", "LET score=1\n\nPRINT scroe\nPRlNT score\n");
    let rows = [
        "line 3 of the file: `scroe` is now `score`",
        "line 4 of the file: `PRlNT` is now `PRINT`",
    ];
    assert_eq!(account.rows(), rows);
}
