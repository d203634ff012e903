//! Runs the `zxbasic` command under a script, to set beside the ROM.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::{Ending, Outcome, Script, Spectrum};

/// Runs the text listing in `file` on the ROM and on the `zxbasic` command at `binary`. The error
/// describes any difference, and the outcome is the one that they agree on.
pub fn compare(binary: &Path, file: &Path, script: &Script) -> Result<Outcome, Box<dyn Error>> {
    let rom = Spectrum::with_listing(&fs::read_to_string(file)?)?.run(0, script).outcome;
    match rom.difference(&run_zxbasic(binary, file, script, &[])?) {
        Some(difference) => Err(difference.into()),
        None => Ok(rom),
    }
}

/// Runs `zxbasic run FILE` with `options`, in a scratch folder.
pub fn run_zxbasic(
    binary: &Path,
    file: &Path,
    script: &Script,
    options: &[&str],
) -> Result<Outcome, Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let output = Command::new(binary)
        .arg("run")
        .arg(file.canonicalize()?)
        .args(["--json", "--memory=memory"])
        .arg(format!("--keys={}", script.keys.replace('\n', "\\n")))
        .arg(format!("--seed={}", script.seed))
        .args(script.max_statements.map(|limit| format!("--max-statements={limit}")))
        .args(options)
        .current_dir(&folder)
        .stdin(Stdio::null())
        .output()?;
    let Ok(json) = serde_json::from_slice::<serde_json::Value>(&output.stdout) else {
        return Err(
            format!("{}: {}", output.status, String::from_utf8_lossy(&output.stderr)).into()
        );
    };
    let ending = match json["ended"].as_str() {
        Some("report") => Ending::Report,
        Some("input") => Ending::Input,
        Some("keys") => Ending::Keys,
        Some("limit") => Ending::Limit,
        Some("reset") => Ending::Reset,
        _ => return Err(format!("zxbasic ended by {}", json["ended"]).into()),
    };
    Ok(Outcome {
        ending,
        report: json["report"].as_str().map(String::from),
        statements: json["statements"].as_u64().ok_or("no statement count")?,
        ram: fs::read(folder.path().join("memory"))?,
    })
}
