//! What follows `--`.

use std::path::PathBuf;

use crate::Result;

const TABLES: [&str; 4] = ["real", "waits", "start", "scale"];

#[derive(Default)]
pub(crate) struct Options {
    /// Another `zxbasic`, to time beside this one.
    pub(crate) other: Option<PathBuf>,
    pub(crate) real_programs: Option<PathBuf>,
    pub(crate) with_rom: bool,
    /// Programs and tables. None stands for all.
    picked: Vec<String>,
}

impl Options {
    pub(crate) fn parse(words: Vec<String>) -> Result<Self> {
        let (mut options, mut words) = (Self::default(), words.into_iter());
        while let Some(word) = words.next() {
            match word.as_str() {
                "--against" => options.other = Some(path(words.next())?),
                "--real" => options.real_programs = Some(path(words.next())?),
                "rom" | "no-rom" => options.with_rom = word == "rom",
                name if TABLES.contains(&name) || crate::program_names()?.contains(&word) => {
                    options.picked.push(word);
                }
                _ => return Err(format!("{word} is no program, table or option").into()),
            }
        }
        Ok(options)
    }

    pub(crate) fn wants(&self, name: &str) -> bool {
        self.picked.is_empty() || self.picked.iter().any(|word| word == name)
    }

    pub(crate) fn programs(&self) -> Result<Vec<String>> {
        Ok(crate::program_names()?.into_iter().filter(|name| self.wants(name)).collect())
    }

    /// This build, and then any other.
    pub(crate) fn builds(&self) -> Vec<PathBuf> {
        [crate::process::ZXBASIC.into()].into_iter().chain(self.other.clone()).collect()
    }
}

/// Cargo runs a benchmark in its crate's folder, so a path is taken from the shell's.
fn path(word: Option<String>) -> Result<PathBuf> {
    let word = word.ok_or("--against and --real each take a path")?;
    let path = PathBuf::from(std::env::var_os("PWD").unwrap_or_default()).join(&word);
    path.canonicalize().map_err(|error| format!("{word}: {error}").into())
}
