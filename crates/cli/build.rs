//! Embeds every listing in `programs`, so that an installed copy can play them by name, and the web
//! page's player if that has been built.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("programs.rs"), programs()?)?;
    fs::write(out.join("player.rs"), player()?)
}

fn player() -> io::Result<String> {
    println!("cargo::rerun-if-changed=page");
    let [template, engine] = ["page/player.html", "page/zxbasic.wasm"].map(std::path::absolute);
    let (template, engine) = (template?, engine?);
    Ok(match template.exists() && engine.exists() {
        true => format!("Some((include_str!({template:?}), include_bytes!({engine:?})))"),
        false => "None".into(),
    })
}

fn programs() -> io::Result<String> {
    // `programs` links to the workspace's folder, which a package then holds a copy of. Git on
    // Windows may check the link out as a plain file.
    let folder = if Path::new("programs").is_dir() { "programs" } else { "../../programs" };
    println!("cargo::rerun-if-changed={folder}");

    let mut listings = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if let Some(name) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".bas")) {
            listings.push((name.to_owned(), fs::read_to_string(&path)?));
        }
    }
    listings.sort();
    Ok(format!("&{listings:?}"))
}
