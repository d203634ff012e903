//! A scratch copy of the sources, in which one cost at a time is raised.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::{Fallible, MEASURE};

const TIMING: &str = "crates/interpreter/src/spectrum/timing.rs";

/// A line of that file such as `statement: 1500,`.
pub(crate) struct Cost {
    pub(crate) name: String,
    pub(crate) tstates: u32,
    line: usize,
}

pub(crate) struct Copy<'a> {
    folder: TempDir,
    paths: &'a [String],
    timing: String,
    costs: Vec<Cost>,
}

impl<'a> Copy<'a> {
    /// One that measures the samples in these files.
    pub(crate) fn new(paths: &'a [String]) -> Fallible<Self> {
        let (root, folder) = (root(), tempfile::tempdir()?);
        for part in ["Cargo.toml", "Cargo.lock", "crates"] {
            copy_all(&root.join(part), &folder.path().join(part))?;
        }
        let timing = fs::read_to_string(root.join(TIMING))?;
        let costs = timing.lines().enumerate().filter_map(|(line, text)| {
            let (name, tstates) = text.trim().strip_suffix(',')?.split_once(": ")?;
            Some(Cost { name: name.into(), tstates: tstates.replace('_', "").parse().ok()?, line })
        });
        Ok(Self { folder, paths, costs: costs.collect(), timing })
    }

    pub(crate) fn costs(&self) -> &[Cost] {
        &self.costs
    }

    /// Each sample's T-states, with this cost raised by one.
    pub(crate) fn clocks(&self, raised: Option<&Cost>) -> Fallible<Vec<f64>> {
        let mut lines: Vec<String> = self.timing.lines().map(String::from).collect();
        if let Some(Cost { name, tstates, line }) = raised {
            lines[*line] = format!("{name}: {},", tstates + 1);
        }
        fs::write(self.folder.path().join(TIMING), lines.join("\n"))?;
        let output = Command::new(env!("CARGO"))
            .args(["run", "--quiet", "--package=zxbasic-interpreter", "--example=fit-costs"])
            .arg("--manifest-path")
            .arg(self.folder.path().join("Cargo.toml"))
            .arg("--target-dir")
            .arg(root().join("target/fit-costs"))
            .args(["--", MEASURE])
            .args(self.paths)
            .stderr(Stdio::inherit())
            .output()?;
        if !output.status.success() {
            return Err("the copy could not be built and run".into());
        }
        Ok(str::from_utf8(&output.stdout)?.lines().map(str::parse).collect::<Result<_, _>>()?)
    }
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn copy_all(from: &Path, to: &Path) -> io::Result<()> {
    if !from.is_dir() {
        return fs::copy(from, to).map(drop);
    }
    fs::create_dir(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        let name = entry?.file_name();
        copy_all(&from.join(&name), &to.join(&name))
    })
}
