//! What a `launch` asks for, as `zxbasic run` would be told it.

use std::path::{Path, PathBuf};

use serde_json::Value;

/// A program to debug.
#[derive(Clone, Debug)]
pub struct Launch {
    /// Its file.
    pub program: PathBuf,
    /// Options of `zxbasic run`.
    pub options: Vec<String>,
    pub(super) keys: Option<String>,
    pub(super) stops_on_entry: bool,
}

impl Launch {
    pub(super) fn of(arguments: &Value, is_in_terminal: bool) -> Result<Self, String> {
        let text = |name: &str| match &arguments[name] {
            Value::Null => Ok(None),
            Value::String(text) => Ok(Some(text.clone())),
            Value::Number(number) => Ok(Some(number.to_string())),
            _ => Err(format!("`{name}` must be a string or a number")),
        };
        // Standard input is the editor's.
        let program =
            text("program")?.filter(|it| it != "-").ok_or("`program` must name a file")?;
        let program = Path::new(&text("cwd")?.unwrap_or_default()).join(program);
        let mut options = words(&arguments["args"]).ok_or("`args` must be a list of strings")?;
        for name in ["machine", "seed"] {
            options.extend(text(name)?.map(|value| format!("--{name}={value}")));
        }
        options.extend(match &arguments["fixBugs"] {
            Value::Null | Value::Bool(false) => None,
            Value::Bool(true) => Some("--fix-bugs".to_owned()),
            Value::String(rules) => Some(format!("--fix-bugs={rules}")),
            rules => {
                let rules = words(rules).ok_or("`fixBugs` must be true, or a list of rules")?;
                (!rules.is_empty()).then(|| format!("--fix-bugs={}", rules.join(",")))
            }
        });
        let folder = program.parent().filter(|folder| folder.is_dir());
        if let Some(folder) =
            folder.filter(|_| !options.iter().any(|it| it.starts_with("--tape-dir")))
        {
            options.push(format!("--tape-dir={}", folder.display()));
        }
        options.extend((!is_in_terminal).then(|| "--headless".to_owned()));
        let stops_on_entry = arguments["stopOnEntry"] == true && arguments["noDebug"] != true;
        Ok(Self { program, options, keys: text("keys")?, stops_on_entry })
    }
}

fn words(list: &Value) -> Option<Vec<String>> {
    serde_json::from_value::<Option<_>>(list.clone()).ok().map(Option::unwrap_or_default)
}
