//! A grammar of BASIC that mostly runs without a report, for making random programs.

use fastrand::Rng;

/// Beyond this depth only the first choice of a rule is taken, which must lead to an end.
const DEEPEST: usize = 5;

/// The choices for `rule`, separated by `|`. `{name}` stands for another rule.
fn choices(rule: &str) -> &'static str {
    match rule {
        "expressions" => {
            "LET {variable}={number}|PRINT {number};\" \";|LET {variable}={number}: PRINT {string}|\
             IF {condition} THEN PRINT {number}|READ {variable}"
        }
        "slices" => {
            "LET {text}={string}+\"pad\"|LET {text}{slice}={string}|PRINT ({string}+u$){slice};\"/\";|\
             LET t$({index},{range})={string}|LET b$=b$+{string}+{text}{slice}|PRINT {text}( TO 3){slice}"
        }
        "printing" => {
            "PRINT {items}|PRINT {items}{separator}|PRINT {items}{separator}{items}|{colour}|\
             PRINT #0;{item};|LPRINT {items}|FOR k=1 TO 9: PRINT {item}: NEXT k|BORDER {0-7}"
        }
        "loops" => {
            "FOR {counter}={small} TO {small}: {body}: NEXT {counter}|\
             FOR i={small} TO {small} STEP {step}: {body}: NEXT i|\
             FOR i={index} TO {0-7}: FOR j=i TO {small} STEP {step}: {body}: NEXT j: NEXT i|\
             FOR j=1 TO {index}: IF {condition} THEN {body}: NEXT j|{body}: {body}"
        }
        "drawing" => {
            "PLOT {inks}{x},{y}|PLOT {x},{y}: DRAW {inks}{offset},{offset}|DRAW {small},{small}|\
             PLOT {x},{y}: DRAW {inks}{offset},{offset},{small}/3|CIRCLE {inks}{x},{y},{offset}/2|\
             {colour}|LET a=POINT ({x},{y})+ATTR ({0-21},{0-31})"
        }
        "anything" => {
            "{expressions}|{slices}|{printing}|{loops}|{drawing}|POKE 22528+{x},{y}|RESTORE|\
             INPUT ({items});{variable}|INPUT LINE {text}|DIM v({index}+3)|RANDOMIZE {x}|CLS|PAUSE 0"
        }
        "body" => {
            "PRINT i;j;|LET total=total+i*j|LET v({index})={number}|LET a={number}|GO SUB 9010|\
             GO SUB 9000+10*{1-2}|LET b$=b$+STR$ i|PRINT {item};"
        }
        "counter" => "i|i|i|i|i|i|j",
        "step" => "1|-1|2|.5|-.7|1.1|a|b",

        "number" => {
            "{atom}|{atom}|{number}{operator}{number}|{number}{operator}{number}|({number})|-{number}|\
             ({number}){operator}({number})|{number}/{step}|{function} ({number})|{function} {atom}|\
             SQR ABS ({number})|ABS {atom}^{small}|LN (1+ABS {atom})|({condition})|LEN ({plain})|\
             CODE ({plain})|VAL STR$ ({number})|FN f({number},{number})|FN h({plain})|\
             ({number} AND {condition})|({number} OR {condition})"
        }
        "atom" => "{literal}|{literal}|{variable}|{variable}|{small}|RND|PI|i|FN g()|PEEK {x}",
        "literal" => {
            "{0-7}|{0-31}|.5|.1|0.{0-31}|{x}.{y}|255|256|32768|65535|65536|1e{0-7}|3e-{0-7}|BIN 101"
        }
        "variable" => "a|b|total|v({index})|m({1-2},{index})",
        "operator" => "+|-|*",
        "function" => "INT|INT|ABS|SGN|ABS|SIN|COS|ATN",
        "condition" => {
            "{atom}{relation}{atom}|{number}{relation}{number}|({plain}){relation}({plain})|\
             NOT {number}|{condition} AND {condition}|{condition} OR {condition}|{atom}"
        }
        "relation" => "=|<>|<|>|<=|>=",

        "string" => {
            "{text}|{text}|\"hello\"|\"\"|\"a\"\"b\"|{string}+{text}|{text}+({string})|(STR$ ({number}))|\
             (CHR$ (32+{x}))|a$({index} TO )|({string} AND ({condition}))|FN s$({string},{number})|\
             (VAL$ \"a$+b$\")|(SCREEN$ (0,{0-7}))|({string}+\"pad\"){slice}|(INKEY$)"
        }
        // Within a number, STR$ and SCREEN$ must not displace a string: see docs/differences.md.
        "plain" => "{text}|\"abc\"|\"\"|{plain}+{plain}|a$({1-2} TO )|(CHR$ {x})|(INKEY$)",
        "text" => "a$|a$|b$|u$|t$({index})",
        "slice" => "({range})",
        "range" => "{1-2}|{index} TO {index}|{index} TO | TO {1-2}| TO |{0-7} TO 0|{1-2} TO 2",
        "index" => "{1-2}|{1-2}|3|1.5|2.4|1+(({condition}) AND 0)|1+INT (RND*3)",

        "items" => "{item}|{item}{separator}{items}|{item}{separator}{items}",
        "item" => {
            "{atom}|{string}|{number}|AT {0-21},{0-31}|TAB {x}|{colour}|\"a row that is nearly full up\"|\
             \"x\"+CHR$ 8|CHR$ 6|CHR$ 9|CHR$ 13|CHR$ (16+{0-1})+CHR$ {0-7}|CHR$ (128+{y})|\"\\a\\:.\""
        }
        "separator" => ";|;|;|,|'",
        "colour" => {
            "INK {0-9}|PAPER {0-9}|BRIGHT {0-1}|FLASH {0-1}|OVER {0-1}|INVERSE {0-1}|BRIGHT 8|FLASH 8"
        }
        "inks" => "||{colour};|{colour};{colour};",

        "x" => "{30-220}",
        "y" => "{30-127}",
        "offset" => "{0-31}|-{0-31}|{0-21}.{0-9}|-{0-21}.5",
        "small" => "{0-7}|{0-7}|-{0-7}|{0-7}.5|-.{0-9}",
        _ => panic!("there is no rule {rule}"),
    }
}

/// Some text that fits `rule`, which may also be a range of integers such as `0-7`.
pub(crate) fn expand(rule: &str, rng: &mut Rng, depth: usize) -> String {
    if let Some((low, high)) = rule.split_once('-') {
        let bound = |text: &str| text.parse::<u32>().expect("a range is two integers");
        return rng.u32(bound(low)..=bound(high)).to_string();
    }
    let choices: Vec<_> = choices(rule).split('|').collect();
    let mut rest = choices[if depth < DEEPEST { rng.usize(..choices.len()) } else { 0 }];
    let mut text = String::new();
    while let Some((before, after)) = rest.split_once('{') {
        let (inner, after) = after.split_once('}').expect("braces are matched");
        text += before;
        text += &expand(inner, rng, depth + 1);
        rest = after;
    }
    text + rest
}
