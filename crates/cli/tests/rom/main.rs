//! Runs everything under `tests/`, and generated programs, on zxbasic and on the real ROM, and
//! fails where they differ. `docs/testing.md` describes the kinds of file.

mod debugged;
mod generated;
mod grammar;
mod side_by_side;
mod tunes;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use libtest_mimic::{Arguments, Failed, Trial};
use zxbasic_interpreter::Dialect;
use zxbasic_oracle::{Script, timed_loops, zx81};

use side_by_side::SideBySide;

fn main() -> std::process::ExitCode {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests");
    let mut trials = generated::trials();
    trials.extend(tunes::trials());
    let mut all_text = String::new();
    for path in files_under(&root) {
        let name = path.strip_prefix(&root).expect("it is under there").display().to_string();
        let read = || fs::read_to_string(&path).expect("a case is text");
        trials.extend(debugger_trials(&path, &name));
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("bas") => {
                all_text += &read();
                trials.push(Trial::test(name, move || run_with_the_command(&path)));
            }
            Some("each") => trials.extend(programs(&read()).into_iter().map(|(line, listing)| {
                all_text += &listing;
                let run = match path.parent().and_then(Path::file_name) {
                    Some(folder) if folder == "128" => {
                        |it: &str| side_by_side::run_on_128(it).map(drop)
                    }
                    Some(folder) if folder == "ts2068" => side_by_side::run_as_recorded,
                    _ => side_by_side::run,
                };
                Trial::test(format!("{name}:{line}"), move || {
                    run(&listing).map_err(|fault| format!("{listing}\n{fault}").into())
                })
            })),
            Some("typed") => {
                let text = read();
                trials.push(Trial::test(name, move || type_each_line(&text)));
            }
            Some("timed") if path.ends_with("zx81.timed") => {
                trials.extend(zx81::timed_loops(&read()).map(|timed| {
                    let name = format!("{name}: {}", timed.statements);
                    Trial::test(name, move || Ok(side_by_side::time_as_recorded(&timed)?))
                }));
            }
            Some("timed") => trials.extend(timed_loops(&read()).map(|timed| {
                let name = format!("{name}: {}", timed.statements);
                Trial::test(name, move || Ok(side_by_side::time(&timed)?))
            })),
            // The `cli` tests hold these to what was recorded from the ROM.
            Some("b81") if path.parent() == Some(&root.join("zx81")) => {}
            _ => trials.push(Trial::test(name, || Err("no test runs this kind of file".into()))),
        }
    }
    trials.push(Trial::test("every keyword has a case", move || uses_every_keyword(&all_text)));
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

/// Each listing in a file, to be run with and without the debugger.
fn debugger_trials(path: &Path, name: &str) -> Vec<Trial> {
    let text = fs::read_to_string(path).unwrap_or_default();
    let listings = match path.extension().and_then(|extension| extension.to_str()) {
        Some("bas" | "b81") => vec![(1, text)],
        Some("each") => programs(&text),
        _ => return Vec::new(),
    };
    let dialect = match path.parent().and_then(Path::file_name).and_then(|it| it.to_str()) {
        Some("zx81") => Dialect::Zx81,
        Some("128") => Dialect::Spectrum128,
        Some("ts2068") => Dialect::Ts2068,
        _ => Dialect::Spectrum,
    };
    let trial = |(line, listing): (usize, String)| {
        Trial::test(format!("debugged {name}:{line}"), move || debugged::check(&listing, dialect))
    };
    listings.into_iter().map(trial).collect()
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else { return vec![path.into()] };
    let mut files: Vec<_> =
        entries.flatten().flat_map(|entry| files_under(&entry.path())).collect();
    files.sort();
    files
}

fn run_with_the_command(path: &Path) -> Result<(), Failed> {
    let script = Script::for_listing(&fs::read_to_string(path)?);
    zxbasic_oracle::compare(Path::new(env!("CARGO_BIN_EXE_zxbasic")), path, &script)?;
    Ok(())
}

/// The listings in a `.each` file, and the line of the file at which each begins.
fn programs(text: &str) -> Vec<(usize, String)> {
    let mut programs: Vec<(usize, String)> = Vec::new();
    let mut keys = String::new();
    for (index, line) in text.lines().enumerate() {
        if line.starts_with("# keys: ") {
            keys = format!("{line}\n");
        } else if line.starts_with("10 ") {
            programs.push((index + 1, format!("{keys}{line}\n")));
        } else if let Some((_, listing)) = programs.last_mut() {
            *listing += &format!("{line}\n");
        }
    }
    programs
}

fn type_each_line(text: &str) -> Result<(), Failed> {
    let mut machines = SideBySide::new();
    let mut script = Script::for_listing("");
    for (index, line) in text.lines().enumerate() {
        if line.starts_with("# keys: ") {
            script = Script::for_listing(line);
        } else if !line.starts_with('#') {
            let typed = machines.type_line(line, &script);
            typed.map_err(|fault| format!("line {}: {line}\n{fault}", index + 1))?;
        }
    }
    Ok(())
}

fn uses_every_keyword(text: &str) -> Result<(), Failed> {
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    let used: HashSet<u8> = lines.flat_map(zxbasic_oracle::tokenise).flatten().collect();
    match (165..=255).find(|token| !used.contains(token)) {
        Some(token) => Err(format!("no case uses token {token}").into()),
        None => Ok(()),
    }
}
