//! `zxbasic dap`, driven as an editor would.

use serde_json::{Value, json};

use crate::peer::Peer;
use crate::sandbox::Sandbox;

const PROGRAM: &str = "# squares
10 DIM a(2,3): DIM n$(2,2): LET t=0

20 FOR i=1 TO 3: GO SUB 100: NEXT i
30 INPUT k: PRINT t+k
40 STOP
100 LET a(2,i)=i*i
110 LET t=t+i: RETURN
";

struct Editor {
    peer: Peer,
    sandbox: Sandbox,
}

impl Editor {
    fn new(listing: &str) -> Self {
        Self::described_as(listing, json!({}))
    }

    fn described_as(listing: &str, client: Value) -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("a.bas", listing);
        let mut editor = Self { peer: Peer::start(&sandbox, "dap"), sandbox };
        assert_eq!(editor.ask("initialize", client)["supportsStepBack"], true);
        editor.event("initialized");
        editor
    }

    fn launched(listing: &str, mut arguments: Value) -> Self {
        let mut editor = Self::new(listing);
        arguments["program"] = json!(editor.sandbox.path("a.bas"));
        editor.ask("launch", arguments);
        editor
    }

    fn try_to(&mut self, command: &str, arguments: Value) -> Value {
        self.peer
            .send(json!({"seq": 7, "type": "request", "command": command, "arguments": arguments}));
        self.peer.receive(|it| it["type"] == "response" && it["request_seq"] == 7)
    }

    fn ask(&mut self, command: &str, arguments: Value) -> Value {
        let mut response = self.try_to(command, arguments);
        assert_eq!(response["success"], true, "{response}");
        response["body"].take()
    }

    fn event(&mut self, name: &str) -> Value {
        self.peer.receive(|it| it["event"] == name)["body"].take()
    }

    fn break_at(&mut self, breakpoints: Value) -> Value {
        let source = json!({"path": self.sandbox.path("a.bas")});
        self.ask("setBreakpoints", json!({"source": source, "breakpoints": breakpoints}))["breakpoints"].take()
    }

    /// Why the run next stops, and each frame's line and column.
    fn go(&mut self, command: &str) -> String {
        self.ask(command, json!({"threadId": 1}));
        self.stop()
    }

    fn stop(&mut self) -> String {
        let reason = self.event("stopped")["reason"].take();
        let frames = self.ask("stackTrace", json!({"threadId": 1}))["stackFrames"].take();
        let places =
            frames.as_array().unwrap().iter().map(|it| format!(" {}:{}", it["line"], it["column"]));
        reason.as_str().unwrap().to_owned() + &String::from_iter(places)
    }

    fn value(&mut self, expression: &str) -> Value {
        self.ask("evaluate", json!({"expression": expression, "context": "repl"}))["result"].take()
    }

    fn child(&mut self, reference: &Value, name: &str) -> Value {
        let all =
            self.ask("variables", json!({"variablesReference": reference}))["variables"].take();
        all.as_array().unwrap().iter().find(|it| it["name"] == name).expect(name).clone()
    }
}

#[test]
fn a_run_stops_and_steps_both_ways_by_the_files_lines() {
    let mut editor = Editor::launched(PROGRAM, json!({"keys": "4\n", "stopOnEntry": true}));
    let set = editor.break_at(
        json!([{"line": 7, "condition": "i=2"}, {"line": 99}, {"line": 2, "condition": "("}]),
    );
    assert_eq!(
        [&set[0]["verified"], &set[1]["verified"], &set[2]["verified"]],
        [true, false, false]
    );
    assert_eq!(editor.go("configurationDone"), "entry 2:4");
    assert_eq!(editor.go("continue"), "breakpoint 7:5 4:18");
    assert_eq!(editor.value("t*10"), "10");
    assert_eq!(editor.go("stepOut"), "step 4:30");
    assert_eq!(editor.go("stepBack"), "step 8:16 4:18");
    assert_eq!(editor.go("reverseContinue"), "breakpoint 7:5 4:18");
    assert_eq!(editor.go("next"), "step 8:5 4:18");
    assert_eq!(editor.value("LET t=100"), "100");
    editor.ask("continue", json!({}));
    assert!(
        editor
            .peer
            .receive(|it| it["body"]["output"].as_str().is_some_and(|it| it.contains("109")))
            .is_object()
    );
    assert_eq!(editor.event("exited")["exitCode"], 0);
    editor.event("terminated");
    editor.ask("disconnect", json!({}));
    assert_eq!(editor.peer.finish(), 0);
}

#[test]
fn breakpoints_may_come_before_the_launch() {
    let mut editor = Editor::new(PROGRAM);
    assert_eq!(editor.break_at(json!([{"line": 3}, {"line": 5, "column": 14}]))[0]["line"], 4);
    editor.ask("launch", json!({"program": "a.bas", "keys": "1\\n", "seed": 3}));
    assert_eq!(editor.go("configurationDone"), "breakpoint 4:4");
    assert_eq!(editor.go("continue"), "breakpoint 5:13");
}

#[test]
fn arrays_open_and_their_elements_are_set_and_watched() {
    let mut editor = Editor::launched(PROGRAM, json!({"keys": ""}));
    editor.break_at(json!([{"line": 4}]));
    editor.go("configurationDone");
    let watched = editor.ask("dataBreakpointInfo", json!({"name": "a(2,3)"}))["dataId"].take();
    editor.ask("setDataBreakpoints", json!({"breakpoints": [{"dataId": watched}]}));
    assert_eq!(editor.go("continue"), "data breakpoint 8:5 4:18");
    let scope =
        editor.ask("scopes", json!({"frameId": 1}))["scopes"][0]["variablesReference"].take();
    let array = editor.child(&scope, "a()")["variablesReference"].take();
    let row = editor.child(&array, "a(2)");
    assert_eq!(row["value"], "1, 4, 9");
    assert_eq!(editor.child(&row["variablesReference"], "a(2,2)")["value"], "4");
    let strings = editor.child(&scope, "n$")["variablesReference"].take();
    let set = editor.ask(
        "setVariable",
        json!({"variablesReference": strings, "name": "n$(2)", "value": "\"xyz\""}),
    );
    assert_eq!(set["value"], "\"xy\"");
    assert_eq!(editor.child(&strings, "n$(2)")["value"], "\"xy\"");
}

#[test]
fn a_report_stops_the_run_before_it_ends_the_session() {
    let mut editor = Editor::launched("10 LET d=0\n20 PRINT 1/d\n", json!({"keys": ""}));
    assert_eq!(editor.go("configurationDone"), "exception 2:4");
    assert_eq!(editor.value("d"), "0");
    assert_eq!(editor.ask("exceptionInfo", json!({}))["description"], "6 Number too big, 20:1");
    editor.ask("continue", json!({}));
    assert_eq!(editor.event("exited")["exitCode"], 1);
}

#[test]
fn the_debug_console_goes_back() {
    let listing = "10 LET d=0\n20 LET back up=5\n30 CLS\n40 PRINT 1/d\n";
    let mut editor = Editor::launched(listing, json!({"keys": ""}));
    assert_eq!(editor.go("configurationDone"), "exception 4:4");
    assert_eq!(editor.value("back up"), "5");
    let hover = json!({"expression": "BACK", "context": "hover"});
    assert_eq!(editor.try_to("evaluate", hover)["success"], false);
    for (typed, stop) in
        [("back 2", "step 3:4"), ("BACK d", "data breakpoint 1:4"), ("REWIND", "entry 1:4")]
    {
        editor.ask("evaluate", json!({"expression": typed}));
        editor.event("continued");
        assert_eq!(editor.stop(), stop);
        assert_eq!(editor.go("continue"), "exception 4:4");
    }
}

#[test]
fn the_debug_console_takes_the_debuggers_commands() {
    let mut editor = Editor::launched(PROGRAM, json!({"keys": "4\n", "stopOnEntry": true}));
    editor.go("configurationDone");
    editor.value("STEP 3");
    assert_eq!(editor.stop(), "step 4:4");
    assert_eq!(editor.value("watch t"), "Watching t, which is 0");
    editor.value("CONTINUE");
    assert_eq!(editor.stop(), "data breakpoint 8:16 4:18");
    assert_eq!(editor.value("WHERE"), "110:2 RETURN\nGO SUB at 20:2\nFOR i=1 TO 3 at 20:1");
    assert_eq!(editor.value("PRINT t,i+1"), "1 2");
    assert!(editor.value("VARS").as_str().unwrap().contains("t = 1"));
    for refused in ["BACK 0", "RUN", "10 CLS", "QUIT", "PRINT t,q"] {
        assert_eq!(editor.try_to("evaluate", json!({"expression": refused}))["success"], false);
    }
    editor.value("PROFILE");
    assert!(editor.event("output")["output"].as_str().unwrap().contains("seconds"));
    assert_eq!(editor.stop(), "step 8:16 4:18");
}

#[test]
fn a_typed_let_is_done_once() {
    let mut editor = Editor::launched("10 DIM a(3): LET i=1: PRINT 1/0\n", json!({"keys": ""}));
    editor.go("configurationDone");
    assert_eq!(editor.value("LET a(1+(i=1))=a(2)+1"), "1");
    assert_eq!(editor.value("a(2)"), "1");
}

#[test]
fn a_run_that_is_taken_up_from_its_fault_stops_at_the_next() {
    for typed in ["CONTINUE", "STEP 9"] {
        let listing = "10 LET d=0\n20 PRINT 1/d\n30 PRINT q\n";
        let mut editor = Editor::launched(listing, json!({"keys": ""}));
        assert_eq!(editor.go("configurationDone"), "exception 2:4");
        editor.value("LET d=1");
        editor.value(typed);
        assert_eq!(editor.stop(), "exception 3:4");
    }
}

#[test]
fn a_terminal_that_comes_too_late_is_told_so() {
    Sandbox::new().call("dap --in-terminal gone").exits(2).tells("no debug adapter is waiting");
}

#[test]
fn a_move_that_goes_nowhere_does_not_hold_a_run_at_its_fault() {
    let mut editor = Editor::launched("10 PRINT 1/0\n", json!({"keys": ""}));
    editor.go("configurationDone");
    editor.value("BACK x");
    assert_eq!(editor.stop(), "step 1:4");
    assert_eq!(editor.go("continue"), "exception 1:4");
    editor.ask("continue", json!({}));
    assert_eq!(editor.event("exited")["exitCode"], 1);
}

#[test]
fn nothing_stops_a_run_without_debugging() {
    let mut editor = Editor::launched(PROGRAM, json!({"keys": "4\n", "noDebug": true}));
    editor.break_at(json!([{"line": 4}]));
    editor.try_to("setDataBreakpoints", json!({"breakpoints": [{"dataId": "t"}]}));
    editor.ask("configurationDone", json!({}));
    let end = editor.peer.receive(|it| it["event"] == "stopped" || it["event"] == "exited");
    assert_eq!(end["event"], "exited");
}

#[test]
fn an_endless_run_can_be_paused_and_ended() {
    let mut editor = Editor::launched("10 GO TO 10\n", json!({"keys": "", "machine": "zx81"}));
    assert_eq!(editor.event("thread")["reason"], "started");
    editor.ask("configurationDone", json!({}));
    assert_eq!(editor.go("pause"), "pause 1:4");
    editor.ask("continue", json!({}));
    editor.ask("terminate", json!({}));
    editor.event("terminated");
    editor.ask("disconnect", json!({}));
}

#[test]
fn repairs_and_tapes_keep_their_lines() {
    let mut editor =
        Editor::launched("10 PRINT 1\n\n20 RETURN\n", json!({"keys": "", "fixBugs": true}));
    editor.break_at(json!([{"line": 3}]));
    assert_eq!(editor.go("configurationDone"), "breakpoint 3:4");

    let mut editor = Editor::new("");
    editor.sandbox.tape("b.tap", "10 CLS\n");
    editor.ask("launch", json!({"program": "b.tap", "keys": "", "stopOnEntry": true}));
    assert_eq!(editor.go("configurationDone"), "entry 1:4");
    assert_eq!(editor.ask("source", json!({"sourceReference": 1}))["content"], "10 CLS\n");
}

#[test]
fn a_malformed_request_costs_only_itself() {
    let mut editor = Editor::new("10 PRINT (\n");
    for junk in ["{\"seq\":", "[]", "7", "{\"command\":5}"] {
        editor.peer.send(junk);
        assert_eq!(editor.peer.receive(|it| it["type"] == "response")["success"], false);
    }
    for (command, arguments, why) in [
        ("next", json!(null), "launched"),
        ("launch", json!({}), "`program`"),
        ("launch", json!({"program": "none.bas"}), "none.bas"),
        ("launch", json!({"program": "a.bas", "machine": "vic20"}), "vic20"),
        ("launch", json!({"program": "a.bas"}), "line 1: expected a value"),
    ] {
        let response = editor.try_to(command, arguments);
        assert!(response["message"].as_str().unwrap().contains(why), "{response}");
        assert_eq!(response["body"]["error"]["format"], response["message"]);
    }
    editor.ask("launch", json!({"program": "a.bas", "args": ["--lenient"]}));
    assert_eq!(editor.go("configurationDone"), "exception 1:4");
    for command in ["variables", "evaluate", "setVariable", "dance"] {
        assert_eq!(editor.try_to(command, json!({"variablesReference": 99}))["success"], false);
    }
    assert_eq!(editor.peer.finish(), 0);
}

#[test]
fn column_0_is_the_start_of_its_line_and_a_run_that_is_over_cannot_be_paused() {
    let long = format!("10 DATA {}0: CLS\n20 CLS\n", "1234567,".repeat(1100));
    let mut editor = Editor::launched(&long, json!({"keys": ""}));
    let column = long.find("CLS").unwrap() + 1;
    let set = editor.break_at(json!([{"line": 1, "column": 0}, {"line": 1, "column": column}]));
    assert_eq!([&set[0]["line"], &set[0]["column"], &set[1]["column"]], [1, 4, column]);
    editor.break_at(json!([]));
    editor.ask("configurationDone", json!({}));
    editor.event("terminated");
    assert_eq!(editor.try_to("pause", json!({}))["message"], "The run is over");
}

#[cfg(unix)]
mod in_a_terminal;
