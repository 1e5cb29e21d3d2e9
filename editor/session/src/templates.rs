//! What a new pack, and a new file of one, starts as.

use std::ffi::OsString;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::json;
use zaroff_engine::inspect::Editing;
use zaroff_engine::{Builtins, Code, Diagnostic, Problems, Project};

/// The path in the pack, and the contents, of each file to write.
pub type PackFiles = Vec<(String, Vec<u8>)>;

const GARDEN: [(&str, &str); 4] = [
    ("garden.toml", include_str!("../templates/garden/garden.toml")),
    ("scripts/dog.lua", include_str!("../templates/garden/scripts/dog.lua")),
    ("scripts/game.lua", include_str!("../templates/garden/scripts/game.lua")),
    ("tests/barks.toml", include_str!("../templates/garden/tests/barks.toml")),
];
const SCENARIO: &str = include_str!("../templates/scenario.toml");
const TEST: &str = include_str!("../templates/test.toml");

/// What a new script can start as.
#[derive(Debug, PartialEq)]
pub struct ScriptTemplate {
    /// The kind of definition that it returns.
    pub kind: &'static str,
    /// What that kind is good for.
    pub purpose: &'static str,
    /// Its Lua.
    pub text: &'static str,
}

/// One for each kind of activity, and the rules.
pub const SCRIPT_TEMPLATES: [ScriptTemplate; 8] = [
    ScriptTemplate {
        kind: "machine",
        purpose: "States, and the transitions between them",
        text: include_str!("../templates/scripts/machine.lua"),
    },
    ScriptTemplate {
        kind: "behavior",
        purpose: "A function that is called at every think",
        text: include_str!("../templates/scripts/behavior.lua"),
    },
    ScriptTemplate { kind: "tree", purpose: "A behavior tree", text: include_str!("../templates/scripts/tree.lua") },
    ScriptTemplate {
        kind: "choice",
        purpose: "Options, of which the one with the best score runs",
        text: include_str!("../templates/scripts/choice.lua"),
    },
    ScriptTemplate {
        kind: "task",
        purpose: "A goal, and the steps that may reach it",
        text: include_str!("../templates/scripts/task.lua"),
    },
    ScriptTemplate {
        kind: "operator",
        purpose: "One step of a plan, with its effect",
        text: include_str!("../templates/scripts/operator.lua"),
    },
    ScriptTemplate {
        kind: "repertoire",
        purpose: "Behaviors that the agent learns to choose among",
        text: include_str!("../templates/scripts/repertoire.lua"),
    },
    ScriptTemplate {
        kind: "rules",
        purpose: "The referee, which keeps the score and the metrics",
        text: include_str!("../templates/scripts/rules.lua"),
    },
];

/// The text of a new scenario. It is an empty field, unless it extends another.
pub fn new_scenario(extends: Option<&str>) -> String {
    extends.map_or(SCENARIO.into(), |other| format!("# Say here how it differs.\nextends = {}\n", json!(other)))
}

/// The text of a new test of a scenario.
pub fn new_test(scenario: &str) -> String {
    // A string in JSON is also one in TOML.
    TEST.replace("\"SCENARIO\"", &json!(scenario).to_string())
}

/// What a new pack starts as.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PackTemplate {
    /// One scenario, with nothing in it.
    Empty,
    /// The tutorial's dog and cats.
    Garden,
    /// A copy of the built-in pack of this name.
    CopyOf(String),
}

impl PackTemplate {
    /// The files to write into a folder. It is an error if that holds anything which is in their way.
    pub fn files_for(&self, folder: &Path, builtins: &Builtins) -> Result<PackFiles, Problems> {
        let files = match self {
            Self::Empty => fresh_pack(folder, "main", &[("main.toml", SCENARIO)], builtins),
            Self::Garden => fresh_pack(folder, "garden", &GARDEN, builtins),
            Self::CopyOf(pack) => copy_of_builtin(pack, builtins)?,
        };
        if let Some(entry) = entry_in_the_way(folder, &files) {
            let entry = entry.display();
            let message =
                format!("this folder already holds `{entry}`, so nothing was written; name a new or empty folder");
            return Err(Diagnostic::in_file(folder.display(), 0, message).with_code(Code::UnreadableFile).into());
        }
        Ok(files)
    }
}

fn fresh_pack(folder: &Path, default: &str, texts: &[(&str, &str)], builtins: &Builtins) -> PackFiles {
    let absolute_folder = std::path::absolute(folder).unwrap_or_default();
    let name = absolute_folder.file_name().map_or("pack".into(), |name| name.to_string_lossy());
    let manifest = format!("format = 1\nname = {}\nversion = \"0.1.0\"\ndefault = \"{default}\"\n", json!(name));
    let mut files = Editing::completion_files(builtins);
    files.push(("pack.toml".into(), manifest.into()));
    files.extend(texts.iter().map(|&(path, text)| (path.into(), text.into())));
    files
}

fn copy_of_builtin(pack: &str, builtins: &Builtins) -> Result<PackFiles, Problems> {
    let known = builtins.packs();
    if !known.iter().any(|name| name == pack) {
        let message = format!("there is no built-in pack `{pack}`; expected one of: {}", known.join(", "));
        return Err(Diagnostic::error(message).with_code(Code::UnknownName).into());
    }
    Ok(Project::builtin(pack, builtins)?.editing().copy())
}

/// The folder may already hold hidden files, such as `.git`, unless the pack would overwrite them.
fn entry_in_the_way(folder: &Path, files: &PackFiles) -> Option<OsString> {
    let mut names = folder.read_dir().ok()?.flatten().map(|entry| entry.file_name());
    names.find(|name| {
        let is_hidden = name.to_string_lossy().starts_with('.');
        !is_hidden || files.iter().any(|(path, _)| Path::new(path).starts_with(name))
    })
}
