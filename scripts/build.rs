//! Lists the Lua files of this folder for `lib.rs` to compile in.
//!
//! It prints no `rerun-if-changed`, so Cargo runs it again when any file of the package is edited, added or deleted.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let mut paths = Vec::new();
    find_scripts("", &mut paths)?;
    paths.sort();
    let mut list = String::from("&[\n");
    for path in paths {
        let contents = format!("include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))");
        list += &format!("    LuaFile {{ path: {path:?}, contents: {contents} }},\n");
    }
    list += "]\n";
    let output = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(output.join("files.rs"), list)
}

/// `folder` is empty, or ends in a slash. Cargo runs a build script in its package's folder.
fn find_scripts(folder: &str, paths: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(Path::new(".").join(folder))? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let path = format!("{folder}{name}");
        // An editor's lock file may end in `.lua`, and a build of this package by itself leaves `target` here.
        if name.starts_with('.') || path == "target" {
            continue;
        }
        if Path::new(&path).is_dir() {
            find_scripts(&format!("{path}/"), paths)?;
        } else if name.ends_with(".lua") {
            paths.push(path);
        }
    }
    Ok(())
}
