//! The files in `format-1` were written by the first release, and `calls.jsonl` there has what it
//! answered. Neither may be changed.

use std::fs;

use serde_json::Value;

use crate::sandbox::Sandbox;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/format-1");

/// Whether `new` has all that `old` has. Fields may have been added.
fn keeps(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), _) => old.iter().all(|(field, old)| keeps(old, &new[field])),
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| keeps(old, new))
        }
        _ => old == new,
    }
}

#[test]
fn the_first_releases_files_and_flags_give_what_they_did() {
    let sandbox = Sandbox::new();
    for file in fs::read_dir(FOLDER).unwrap().map(Result::unwrap) {
        sandbox.write(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap());
    }
    for row in String::from_utf8(sandbox.read("calls.jsonl")).unwrap().lines() {
        let old: Value = serde_json::from_str(row).unwrap();
        let done = sandbox.call(old["call"].as_str().unwrap());
        let out = if old["out"].is_string() { done.out.clone().into() } else { done.json() };
        assert!(old["status"] == done.status && keeps(&old["out"], &out), "{row}\n{done:#?}");
    }
}
