//! The files that are compiled into the program.

use include_dir::{Dir, File, include_dir};
use zaroff_engine::Builtins;

pub static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");
pub static SCENARIOS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenarios");
pub static TEMPLATE: Dir = include_dir!("$CARGO_MANIFEST_DIR/cli/template");

/// The scenario that plain `zaroff` opens.
pub const DEFAULT: &str = "hide-and-seek";

/// Every file below a folder.
pub fn files(folder: &'static Dir) -> Vec<&'static File<'static>> {
    folder.files().chain(folder.dirs().flat_map(files)).collect()
}

pub fn builtins() -> Builtins {
    let named = |(root, folder): (&'static str, &'static Dir)| {
        files(folder)
            .into_iter()
            .map(move |file| (format!("{root}/{}", file.path().display()).replace('\\', "/"), file.contents()))
    };
    Builtins::new([("scripts", &SCRIPTS), ("scenarios", &SCENARIOS)].into_iter().flat_map(named))
}
