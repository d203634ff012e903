//! The three listings in `programs/`, played through the `zxbasic` command and on the ROM.

mod card_trick;
mod magic_numbers;
mod number_juggle;

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use zxbasic_oracle::{Script, Spectrum, run_zxbasic};

const BINARY: &str = env!("CARGO_BIN_EXE_zxbasic");

fn path_of(program: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../programs/{program}.bas"))
}

fn zxbasic(command: &str, program: &str, options: &[&str]) -> Output {
    let mut zxbasic = Command::new(BINARY);
    zxbasic.arg(command).arg(path_of(program)).args(options).stdin(Stdio::null());
    zxbasic.output().unwrap()
}

/// How a scripted game ended.
#[derive(Debug)]
struct Game {
    status: i32,
    ended: String,
    report: String,
    rows: Vec<String>,
    told: String,
}

impl Game {
    fn play(program: &str, seed: u16, keys: &str, options: &[&str]) -> Self {
        let (seed, keys) =
            (format!("--seed={seed}"), format!("--keys={}", keys.replace('\n', "\\n")));
        let output = zxbasic("run", program, &[&["--json", &seed, &keys], options].concat());
        let told = String::from_utf8(output.stderr).unwrap();
        let json: Value = serde_json::from_slice(&output.stdout).expect(&told);
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        Self {
            status: output.status.code().unwrap(),
            ended: text(&json["ended"]),
            report: text(&json["report"]),
            rows: json["text"].as_array().unwrap().iter().map(text).collect(),
            told,
        }
    }

    /// What stands in some cells of a row, without spaces around it.
    fn at(&self, row: usize, column: usize, width: usize) -> String {
        self.rows[row].chars().skip(column).take(width).collect::<String>().trim().to_owned()
    }

    fn shows(&self, text: &str) -> bool {
        self.rows.iter().any(|row| row.contains(text))
    }
}

/// The listing ends as it does on the ROM, both verbatim and with `--fix-bugs`.
fn assert_agrees_with_the_rom(program: &str, keys: &str) {
    let script = Script { keys: keys.to_owned(), seed: 1983, ..Script::default() };
    let verbatim = std::fs::read(path_of(program)).unwrap();
    let repaired = zxbasic("fix", program, &["-o", "-"]).stdout;
    for (listing, options) in [(verbatim, &[][..]), (repaired, &["--fix-bugs"])] {
        let rom =
            Spectrum::with_listing(str::from_utf8(&listing).unwrap()).unwrap().run(0, &script);
        let ours = run_zxbasic(Path::new(BINARY), &path_of(program), &script, options).unwrap();
        assert_eq!(rom.outcome.difference(&ours), None, "{options:?}");
    }
}

/// What `zxbasic check` reports, as `rule@line`.
fn faults(program: &str, options: &[&str]) -> Vec<String> {
    let output = zxbasic("check", program, &[&["--json"], options].concat());
    let findings: Vec<Value> = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(i32::from(!findings.is_empty())));
    findings.iter().map(|it| format!("{}@{}", it["rule"].as_str().unwrap(), it["line"])).collect()
}
