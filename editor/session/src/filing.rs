//! Making packs, and making, renaming and deleting their files.

use std::path::Path;

use toml_edit::DocumentMut;

use crate::disk::{cannot_write, write_bytes};
use crate::location::ScenarioLocation;
use crate::record::Tone;
use crate::saving::{MANIFEST, read};
use crate::session::{Session, first_message};
use crate::templates::PackTemplate;

/// Where in its pack a deleted file goes. A folder that is hidden is no part of a pack.
const TRASH: &str = ".zaroff/trash";

/// Checks a path from a pack's folder, for a file that is to be made there.
pub fn check_file_path(path: &str) -> Result<(), String> {
    let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
    let is_plain = |name: &str| {
        !name.is_empty() && name.chars().all(|character| character.is_alphanumeric() || "_- ".contains(character))
    };
    if path == MANIFEST {
        Err("`pack` is the name of the pack's own settings; choose another".into())
    } else if !stem.split('/').all(is_plain) {
        Err("a name can have only letters, digits, dashes and underscores".into())
    } else if !path.starts_with("scripts/") && path.trim_start_matches("tests/").contains('/') {
        Err("a scenario or a test cannot be in a folder of its own; leave out the slash".into())
    } else {
        Ok(())
    }
}

/// What other files call a script or a scenario.
fn name_in_files(path: &str) -> String {
    match path.strip_prefix("scripts/") {
        Some(script) => script.trim_end_matches(".lua").replace('/', "."),
        None => path.trim_end_matches(".toml").to_owned(),
    }
}

fn move_file(from: &Path, to: &Path) -> Result<(), String> {
    let folder = to.parent().expect("it is in a pack's folder");
    std::fs::create_dir_all(folder).and_then(|()| std::fs::rename(from, to)).map_err(|error| cannot_write(to, &error))
}

impl Session {
    /// Does something to the files, and says why if it cannot be done.
    pub(crate) fn file_with(&mut self, action: impl FnOnce(&mut Self) -> Result<(), String>) {
        if let Err(why) = action(self) {
            self.say(Tone::Bad, format!("Not done: {why}"));
        }
        self.generation += 1;
    }

    pub(crate) fn new_pack(&mut self, folder: &Path, template: &PackTemplate) -> Result<(), String> {
        let folder = self.home.join(folder);
        let files = template.files_for(&folder, self.project().editing().builtins());
        for (path, contents) in files.map_err(|problems| first_message(&problems))? {
            write_bytes(&folder.join(path), &contents)?;
        }
        self.open(&ScenarioLocation::OnDisk(folder.clone()), self.seed);
        self.say(Tone::Good, format!("Made a pack in {}", folder.display()));
        Ok(())
    }

    fn check_is_free(&mut self, path: &str) -> Result<(), String> {
        check_file_path(path)?;
        if self.pack_folder()?.join(path).symlink_metadata().is_ok() {
            return Err(format!("there is already a {path}; choose another name"));
        }
        Ok(())
    }

    pub(crate) fn new_file(&mut self, path: &str, text: &str) -> Result<(), String> {
        self.check_is_free(path)?;
        if !path.contains('/') {
            self.write_default_scenario()?;
        }
        self.write_into_pack(path, text)?;
        if path.starts_with("scripts/") {
            self.branch();
        }
        self.say(Tone::Good, format!("Made {path}"));
        self.record().file_to_show = Some(path.into());
        Ok(())
    }

    pub(crate) fn rename_file(&mut self, from: &str, to: &str) -> Result<(), String> {
        self.check_is_free(to)?;
        let editing = self.project().editing();
        let is_open = editing.scenario_path().as_deref() == Some(from);
        let is_default = editing.pack().editing().scenario_path().as_deref() == Some(from);
        let folder = self.pack_folder()?;
        move_file(&folder.join(from), &folder.join(to))?;
        if is_default {
            self.set_default_scenario(to)?;
        }
        if is_open {
            self.live.follow(self.project().sibling(to).editing().with_edits(self.draft.edits.clone()));
        } else {
            self.branch();
        }
        self.say_renamed(&name_in_files(from), &name_in_files(to));
        self.record().file_to_show = Some(to.into());
        Ok(())
    }

    pub(crate) fn delete_file(&mut self, path: &str) -> Result<(), String> {
        let editing = self.project().editing();
        let open = editing.scenario_path();
        if open.as_deref() == Some(path) {
            return Err(format!("{path} is the scenario that is running; open another first"));
        }
        let is_default = editing.pack().editing().scenario_path().as_deref() == Some(path);
        let folder = self.pack_folder()?;
        let numbered = (2..).map(|number| format!("{TRASH}/{path}.{number}"));
        let mut places = std::iter::once(format!("{TRASH}/{path}")).chain(numbered);
        let kept_as = places.find(|place| !folder.join(place).exists()).expect("numbers do not run out");
        move_file(&folder.join(path), &folder.join(&kept_as))?;
        if let Some(open) = open.filter(|_| is_default) {
            self.set_default_scenario(&open)?;
        }
        self.branch();
        self.say(Tone::Good, format!("Deleted {path}. The pack keeps it as {kept_as}"));
        Ok(())
    }

    /// A lone scenario is the pack's default only until there is a second, so the manifest must name it before then.
    pub(crate) fn write_default_scenario(&mut self) -> Result<(), String> {
        match self.project().editing().pack().editing().scenario_path() {
            Some(default) if !self.read_manifest()?.contains_key("default") => self.set_default_scenario(&default),
            _ => Ok(()),
        }
    }

    fn read_manifest(&self) -> Result<DocumentMut, String> {
        let text = read(self.project(), MANIFEST)?.unwrap_or_default();
        text.parse().map_err(|error: toml_edit::TomlError| format!("{MANIFEST} is not valid TOML: {}", error.message()))
    }

    fn set_default_scenario(&mut self, path: &str) -> Result<(), String> {
        let mut manifest = self.read_manifest()?;
        let mut name = toml_edit::Value::from(name_in_files(path));
        if let Some(old) = manifest.get("default").and_then(toml_edit::Item::as_value) {
            *name.decor_mut() = old.decor().clone();
        }
        manifest["default"] = name.into();
        self.write_into_pack(MANIFEST, &manifest.to_string()).map(drop)
    }
}
