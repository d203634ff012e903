//! `zxbasic lsp`, driven as an editor would. In a text, `‸` marks the cursor.

use serde_json::{Value, json};

use crate::peer::Peer;
use crate::sandbox::Sandbox;

struct Editor {
    peer: Peer,
    uri: String,
    text: String,
    cursor: Value,
    _sandbox: Sandbox,
}

impl Editor {
    fn with(text: &str) -> Self {
        Self::named("a.bas", text)
    }

    fn named(name: &str, text: &str) -> Self {
        let sandbox = Sandbox::new();
        let (peer, uri) = (Peer::start(&sandbox, "lsp --stdio"), format!("file:///{name}"));
        let mut editor =
            Self { peer, uri, text: String::new(), cursor: json!(null), _sandbox: sandbox };
        editor.ask("initialize", json!({"capabilities": {}}));
        editor.keep(text);
        let file =
            json!({"uri": editor.uri, "languageId": "zxbasic", "version": 1, "text": editor.text});
        editor
            .peer
            .send(json!({"method": "textDocument/didOpen", "params": {"textDocument": file}}));
        editor
    }

    fn keep(&mut self, text: &str) {
        let before = text.split('‸').next().unwrap();
        let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
        self.cursor = json!({"line": before.matches('\n').count(), "character": column});
        self.text = text.replace('‸', "");
    }

    fn change(&mut self, text: &str) {
        self.keep(text);
        let file = json!({"uri": self.uri, "version": 2});
        let change = json!({"textDocument": file, "contentChanges": [{"text": self.text}]});
        self.peer.send(json!({"method": "textDocument/didChange", "params": change}));
    }

    fn ask(&mut self, method: &str, parameters: Value) -> Value {
        self.peer.send(json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": parameters}));
        self.peer.receive(|message| message["id"] == 1)
    }

    /// Asks about the cursor, with every parameter that any method needs.
    fn try_here(&mut self, method: &str, more: Value) -> Value {
        let mut parameters = json!({
            "textDocument": {"uri": self.uri},
            "position": self.cursor,
            "range": {"start": self.cursor, "end": self.cursor},
            "context": {"diagnostics": [], "includeDeclaration": true, "triggerKind": 1},
            "options": {"tabSize": 2, "insertSpaces": true},
            "newName": "z",
        });
        more.as_object().into_iter().flatten().for_each(|(name, it)| parameters[name] = it.clone());
        self.ask(&format!("textDocument/{method}"), parameters)
    }

    fn here(&mut self, method: &str) -> Value {
        self.try_here(method, json!(null))["result"].take()
    }

    fn diagnostics(&mut self) -> Vec<Value> {
        let message = self.peer.receive(|it| it["method"] == "textDocument/publishDiagnostics");
        list(&message["params"]["diagnostics"])
    }

    fn offset(&self, position: &Value) -> usize {
        let number = |name: &str| position[name].as_u64().unwrap() as usize;
        let start: usize = self.text.split_inclusive('\n').take(number("line")).map(str::len).sum();
        let before: Vec<_> = self.text[start..].encode_utf16().take(number("character")).collect();
        start + String::from_utf16(&before).unwrap().len()
    }

    /// The text with each range replaced by what `new` makes of it.
    fn replaced(&self, items: &Value, new: impl Fn(&Value, &str) -> String) -> String {
        let mut text = self.text.clone();
        for item in list(items).iter().rev() {
            let range = self.offset(&item["range"]["start"])..self.offset(&item["range"]["end"]);
            text.replace_range(range.clone(), &new(item, &self.text[range]));
        }
        text
    }

    fn marked(&self, items: &Value) -> String {
        self.replaced(items, |_, old| format!("[{old}]"))
    }

    fn edited(&self, edit: &Value) -> String {
        let edits = edit.get("changes").map_or(edit, |changes| &changes[&self.uri]);
        self.replaced(edits, |edit, _| edit["newText"].as_str().unwrap().to_owned())
    }
}

fn list(value: &Value) -> Vec<Value> {
    value.as_array().cloned().unwrap_or_default()
}

fn field(items: &Value, name: &str) -> Vec<String> {
    list(items).iter().map(|item| item[name].as_str().unwrap().to_owned()).collect()
}

fn marked(method: &str, text: &str) -> String {
    let mut editor = Editor::with(text);
    let places = editor.here(method);
    editor.marked(&places)
}

#[test]
fn card_tricks_faults_are_shown_and_repaired() {
    let mut editor = Editor::with(include_str!("../../../../programs/cardtrick.bas"));
    for rule in ["key-codes", "missing-next"] {
        let fault = editor.diagnostics().into_iter().find(|it| it["code"] == rule).expect(rule);
        let actions = editor.try_here("codeAction", json!({"range": fault["range"]}));
        let repair =
            list(&actions["result"]).into_iter().find(|it| it["kind"] == "quickfix").unwrap();
        editor.change(&editor.edited(&repair["edit"]));
    }
    assert!(
        editor
            .diagnostics()
            .iter()
            .all(|it| it["code"] != "key-codes" && it["code"] != "missing-next")
    );
}

#[test]
fn positions_count_utf_16() {
    let mut editor = Editor::named("a.b81", "10 REM 🮐\r\n20 PRINT \"▞🮐£\";NOPE\r\n");
    let faults = json!(editor.diagnostics());
    assert_eq!(editor.marked(&faults), "10 REM 🮐\r\n20 PRINT \"▞🮐£\";[NOPE]\r\n");
}

#[test]
fn a_half_typed_line_does_not_change_the_machine() {
    let mut editor = Editor::with("10 PLAY \"c\"\n20 PRINT 1+\n");
    let faults = json!(editor.diagnostics());
    assert_eq!(editor.marked(&faults), "10 PLAY \"c\"\n20 PRINT 1+[]\n");
    let mut editor = Editor::with("10 UNPLOT 1,1\n");
    assert_eq!(editor.diagnostics().len(), 0);
    editor.change("10 UNPLOT 1,1\n20 PRINT (\n");
    assert_eq!(editor.diagnostics().len(), 1);
}

#[test]
fn a_text_that_is_sound_on_another_machine_is_for_that() {
    let mut editor = Editor::with("");
    editor.diagnostics();
    for text in
        ["10 UNPLOT 1,1\n20 SCROLL\n", "10 BORDER 1: CLS\n", "@a: ON ERR GO TO @b\n@b: STOP\n"]
    {
        editor.change(text);
        assert!(editor.diagnostics().iter().all(|it| it["code"] != "syntax"), "{text}");
    }
    assert_ne!(Editor::named("a.b81", "10 BORDER 1\n").diagnostics().len(), 0);
}

#[test]
fn typos_have_quick_fixes() {
    for (text, title, mended) in [
        ("10 REM ▞\r\n20 PR‸NT 1\r\n", "Change `PRNT` to `PRINT`", "10 REM ▞\r\n20 PRINT 1\r\n"),
        (
            "\u{FEFF}10 LET score=1\n20 PRINT sc‸ore+scroe",
            "Change `scroe` to `score`",
            "\u{FEFF}10 LET score=1\n20 PRINT score+score",
        ),
    ] {
        for tail in [String::new(), "\n# a long listing".repeat(1000)] {
            let mut editor = Editor::with(&format!("{text}{tail}"));
            let actions = editor.here("codeAction");
            assert_eq!([&actions[0]["kind"], &actions[0]["title"]], ["quickfix", title]);
            assert_eq!(editor.edited(&actions[0]["edit"]), format!("{mended}{tail}"));
        }
    }
}

#[test]
fn a_name_leads_to_its_definition() {
    for (text, expected) in [
        ("10 GO SUB 2‸5\n30 RETURN", "10 GO SUB 25\n[30] RETURN"),
        ("GO TO @e‸nd\n@end: STOP", "GO TO @end\n@[end]: STOP"),
        ("10 LET a=1: DIM a(2): PRINT a‸(a)", "10 LET a=1: DIM [a](2): PRINT a(a)"),
        ("10 DEF FN f(x)=x‸: LET x=FN f(1)", "10 DEF FN f([x])=x: LET x=FN f(1)"),
        ("10 DEF FN f(x)=x: LET x=FN ‸f(1)", "10 DEF FN [f](x)=x: LET x=FN f(1)"),
        ("10 FORi=1TO2:NEXTi:FORi=1TO2:NEXT‸i", "10 FORi=1TO2:NEXTi:FOR[i]=1TO2:NEXTi"),
        ("10 FORi‸=1TO2:NEXTi:FORi=1TO2:NEXTi", "10 FORi=1TO2:NEXT[i]:FORi=1TO2:NEXTi"),
    ] {
        assert_eq!(marked("definition", text), expected);
    }
}

#[test]
fn references_are_found() {
    assert_eq!(
        marked("references", "1‸0 GO TO 10: RESTORE 5\n20 GO SUB VAL \"10\": PRINT 10"),
        "[10] GO TO [10]: RESTORE [5]\n20 GO SUB [VAL \"10\"]: PRINT 10"
    );
    assert_eq!(
        marked("references", "10 INPUT top‸ score: PRINT \"▞topscore\";TopScore"),
        "10 INPUT [top score]: PRINT \"▞topscore\";[TopScore]"
    );
}

#[test]
fn hover_explains() {
    for (text, expected) in [
        ("10 ci‸rcle 1,2,3", "CIRCLE x,y"),
        ("10 GO TO 1‸5\n20 STOP", "line 20:\n\n    20 STOP"),
        ("10 PRINT \"a\\‸:.b\"", "▙"),
        ("10 PRINT \"\\‸b\"", "graphic B"),
        ("10 LET n=1\n20 PRINT ‸n", "10 LET n=1"),
    ] {
        let hover = Editor::with(text).here("hover");
        assert!(hover["contents"]["value"].as_str().unwrap().contains(expected), "{hover}");
    }
}

#[test]
fn completion_suits_the_place() {
    let offered = |text| field(&Editor::with(text).here("completion"), "label");
    let anywhere = offered("10 LET score=1\n20 PRINT sc‸");
    assert!(anywhere.contains(&"score".into()) && anywhere.contains(&"SCREEN$".into()));
    assert_eq!(offered("10 CLS\n20 GO TO ‸"), ["10", "20"]);
    assert_eq!(offered("@top: CLS\nGO SUB @t‸"), ["@top"]);
    assert_eq!(offered("10 DEF FN d(x)=x\n20 PRINT FN ‸"), ["d"]);
    assert_eq!(offered("10 PRINT \"a‸"), [""; 0]);
    assert_eq!(offered("10 REM a‸"), [""; 0]);
}

#[test]
fn a_later_machines_keywords_are_offered_while_the_machine_is_open() {
    let details = |name, text, word: &str| {
        let all = Editor::named(name, text).here("completion");
        let items = all.as_array().unwrap().iter().filter(|it| it["label"] == word);
        Vec::from_iter(items.map(|it| it["detail"].as_str().unwrap().to_owned()))
    };
    assert_eq!(details("a.bas", "20 PL‸", "PLAY"), ["Spectrum 128 only: PLAY a$[,b$...]"]);
    assert!(details("a.bas", "20 SO‸", "SOUND")[0].starts_with("TS2068 only"));
    assert_eq!(details("a.bas", "20 PL‸", "PLOT").len(), 1);
    assert_eq!(details("a.bas", "10 PLAY a$\n20 PL‸", "PLAY"), ["PLAY a$[,b$...]"]);
    assert_eq!(details("a.bas", "10 PLAY a$\n20 SO‸", "SOUND"), [""; 0]);
    assert_eq!(details("a.b81", "20 PL‸", "PLAY"), [""; 0]);
}

#[test]
fn renaming_changes_all_or_nothing() {
    let renamed = |text, name: &str| {
        let mut editor = Editor::with(text);
        let reply = editor.try_here("rename", json!({"newName": name}));
        reply["error"]["message"]
            .as_str()
            .map_or_else(|| editor.edited(&reply["result"]), String::from)
    };
    assert_eq!(
        renamed("10 LET a‸=1: PRINT A;a$;\"a\"", "lives"),
        "10 LET lives=1: PRINT lives;a$;\"a\""
    );
    assert_eq!(renamed("10 DIM a‸$(2): PRINT a$(1)", "b"), "10 DIM b$(2): PRINT b$(1)");
    assert_eq!(renamed("#autostart @a\n@a: GO TO @‸a", "top"), "#autostart @top\n@top: GO TO @top");
    assert_eq!(
        renamed("10 GO TO 20\n2‸0 GO TO 5\n30 CLS", "25"),
        "10 GO TO 25\n25 GO TO 5\n30 CLS"
    );
    assert!(renamed("10 CLS\n2‸0 CLS\n30 CLS", "30").contains("in order with line 30"));
    assert!(renamed("10 LET a‸=1\n20 PRINT a+", "b").contains("line 20 has `a`"));
    assert!(renamed("10 LET a‸=1: LET b=2", "b").contains("already in use"));
    assert!(renamed("10 FOR i‸=1 TO 2: NEXT i", "index").contains("cannot be"));
    assert!(renamed("10 LET a‸=1: PRINT a", "PI").contains("cannot be"));
}

#[test]
fn lines_are_renumbered_whole_or_in_part() {
    let mut editor = Editor::with("1 GO TO 3\n# kept\n2 CLS\n3 CLS\n9 GO TO 8\n");
    let range = json!({"start": {"line": 2, "character": 0}, "end": {"line": 4, "character": 0}});
    let actions = editor.try_here("codeAction", json!({"range": range}))["result"].take();
    assert_eq!(field(&actions, "title"), ["Renumber lines 2 to 3", "Renumber all lines"]);
    assert_eq!(editor.edited(&actions[0]["edit"]), "1 GO TO 7\n# kept\n2 CLS\n7 CLS\n9 GO TO 8\n");
    assert_eq!(
        editor.edited(&actions[1]["edit"]),
        "10 GO TO 30\n# kept\n20 CLS\n30 CLS\n40 GO TO 40\n"
    );
}

#[test]
fn formatting_respells_only_keywords() {
    let mut editor =
        Editor::with("# print\n10   if a=1then goto 20:print\"to\";int x\n20rem to  do\n");
    let edits = editor.here("formatting");
    assert_eq!(
        editor.edited(&edits),
        "# print\n10   IF a=1 THEN GO TO 20: PRINT \"to\";INT x\n20 REM to  do\n"
    );
}

#[test]
fn the_outline_names_subroutines() {
    let text = "10 DEF FN f()=1: GO SUB 100: GO SUB 210\n100 REM ** draw **\n110 RETURN\n200 REM beep\n210 RETURN";
    let symbols = Editor::with(text).here("documentSymbol");
    assert_eq!(field(&symbols, "name"), ["FN f", "100 draw", "210 beep"]);
    assert_eq!(symbols[1]["range"]["end"]["line"], 2);
}

#[test]
fn tokens_follow_the_reader() {
    let tokens = Editor::with("10 PRINT\"▞\";PI:REM x").here("semanticTokens/full");
    assert_eq!(
        tokens["data"],
        json!([
            0, 0, 2, 7, 0, 0, 3, 5, 0, 0, 0, 5, 3, 5, 0, 0, 4, 2, 1, 0, 0, 3, 3, 0, 0, 0, 4, 1, 6,
            0
        ])
    );
}

#[test]
fn no_half_typed_line_stops_it() {
    let whole = "\u{FEFF}@a: IF FN f(a$(1 TO ),.1e3) THEN GO TO @a: PRINT \"🮐\\{16}\\a\": \\\n REM é\u{2028}5 \0";
    let mut editor = Editor::with("");
    for (end, _) in whole.char_indices() {
        editor.change(&format!(
            "{}‸{}",
            &whole[..end],
            if end % 2 == 0 { &whole[end..] } else { "" }
        ));
        for method in [
            "completion",
            "hover",
            "definition",
            "references",
            "documentHighlight",
            "prepareRename",
            "rename",
            "codeAction",
            "formatting",
            "documentSymbol",
            "semanticTokens/full",
        ] {
            let reply = editor.try_here(method, json!(null));
            assert!(reply.get("result").is_some() || reply["error"]["code"] == -32803, "{reply}");
        }
    }
}

#[test]
fn a_malformed_message_costs_only_itself() {
    let mut editor = Editor::with("10 C‸LS");
    let mut refused = |send: &dyn Fn(&mut Peer)| {
        send(&mut editor.peer);
        editor.peer.receive(|it| it.get("error").is_some())["error"]["code"].take()
    };
    assert_eq!(refused(&|peer| peer.send("{\"id\":")), -32700);
    assert_eq!(
        refused(&|peer| peer.send_bytes(b"junk\r\n\r\nContent-Length: 2\r\n\r\n\xFF\xFEmore")),
        -32700
    );
    assert_eq!(refused(&|peer| peer.send("[1]")), -32600);
    assert_eq!(refused(&|peer| peer.send(json!({"id": 2, "method": "dance"}))), -32601);
    assert_eq!(
        refused(&|peer| peer.send(json!({"id": 2, "method": "textDocument/hover"}))),
        -32602
    );
    editor.peer.send(json!({"method": "textDocument/didChange", "params": 7}));
    let far = json!({"position": {"line": 4_000_000_000_u32, "character": 9}});
    assert_eq!(editor.try_here("hover", far)["result"], json!(null));
    assert!(editor.here("hover").is_object());
    editor.ask("shutdown", json!(null));
    editor.peer.send(json!({"method": "exit"}));
    assert_eq!(editor.peer.finish(), 0);
}

#[test]
fn a_fault_far_along_a_very_long_line_has_its_column() {
    let mut editor = Editor::with(&format!("10 PRINT\t\"{}\";\t1+‸*2", "£".repeat(9000)));
    assert_eq!(editor.diagnostics()[0]["range"]["start"], editor.cursor);
}
