//! Saving a pack's files. None is ever written over a change that the designer has not seen.

use std::path::PathBuf;

use zaroff_engine::Project;

use crate::disk::{copy_pack, write_file};
use crate::draft::Draft;
use crate::record::{FileToOpen, Question, Tone};
use crate::session::{Session, first_message};

pub const MANIFEST: &str = "pack.toml";

/// The file that was written, if one was; or why it could not be.
type Saved = Result<Option<PathBuf>, String>;

pub fn read(project: &Project, path: &str) -> Result<Option<String>, String> {
    project.editing().read(path).map_err(|problems| first_message(&problems))
}

/// The scenario's text, with the project's edits made.
fn edited_text(project: &Project) -> Result<String, String> {
    project.editing().draft().map_err(|problems| first_message(&problems))
}

fn is_scenario_name(name: &str) -> bool {
    !name.is_empty() && name != "pack" && !name.starts_with(['.', '#', '~']) && !name.contains(['/', '\\', ':'])
}

impl Session {
    /// Saves something, and says how that went.
    pub(crate) fn save_with(&mut self, save: impl FnOnce(&mut Self) -> Saved) {
        let had_no_folder = self.project().editing().folder().is_none();
        match save(self) {
            Ok(Some(file)) => {
                let shown = file.strip_prefix(&self.home).unwrap_or(&file).display();
                if had_no_folder {
                    self.say(Tone::Good, format!("Copied the pack to a folder, and saved {shown}"));
                } else if self.live.broken().is_none() {
                    self.say(Tone::Good, format!("Saved {shown}"));
                }
            }
            Ok(None) => {}
            Err(why) => self.say(Tone::Bad, format!("Not saved: {why}")),
        }
        self.generation += 1;
    }

    pub(crate) fn save(&mut self, confirmed: bool) -> Saved {
        let path =
            self.project().editing().scenario_path().ok_or("a level by itself has no scenario file; use Save as")?;
        let on_disk = read(self.project(), &path)?;
        if self.draft.edits.is_empty() {
            return Ok(None);
        }
        if !confirmed && on_disk != self.draft.original_text {
            self.record().question = Some(Question::ChangedOnDisk(path));
            return Ok(None);
        }
        self.write_draft(&path, &on_disk.unwrap_or_default())
    }

    pub(crate) fn save_as(&mut self, name: &str) -> Saved {
        let name = name.trim().trim_end_matches(".toml");
        if !is_scenario_name(name) {
            return Err(format!("`{name}` cannot be the name of a scenario; use letters, digits and dashes"));
        }
        let path = format!("{name}.toml");
        let project = self.project().clone();
        if read(&project, &path)?.is_some() {
            return Err(format!("there is already a {path}; choose another name"));
        }
        self.write_default_scenario()?;
        let original_text = edited_text(&project.editing().with_edits(Vec::new()))?;
        self.write_draft(&path, &original_text)
    }

    fn write_draft(&mut self, path: &str, original_text: &str) -> Saved {
        let file = self.write_into_pack(path, &edited_text(self.project())?)?;
        self.draft.saved(original_text);
        self.live.follow(self.project().sibling(path));
        Ok(Some(file))
    }

    /// The text of the open scenario has its unsaved edits in it, so saving that saves those too.
    pub(crate) fn save_source(&mut self, path: &str, expected: &str, text: &str) -> Saved {
        let is_open = self.project().editing().scenario_path().as_deref() == Some(path);
        let has_edits = !self.draft.edits.is_empty();
        // The edits cannot be made to a file that is not valid TOML, so they wait until it has been mended.
        let with_edits = edited_text(self.project()).ok().filter(|_| is_open && has_edits);
        if with_edits.clone().or(read(self.project(), path)?).is_some_and(|shown| shown != expected) {
            return Err(format!("{path} has also changed on disk; choose which to keep, in Source"));
        }
        let file = self.write_into_pack(path, text)?;
        if is_open && (with_edits.is_some() || !has_edits) {
            // Each step back holds the whole file as it was, and would silently take the typing with it.
            self.draft = Draft::default();
            self.live.follow(self.project().editing().with_edits(Vec::new()));
        }
        self.branch();
        Ok(Some(file))
    }

    pub(crate) fn save_learned(&mut self, confirmed: bool) -> Saved {
        let text = self.live.sim().ok_or("nothing has run yet")?.learned();
        let path = format!("{}.learned.toml", self.project().name().rsplit('/').next().unwrap_or_default());
        if !confirmed && read(self.project(), &path)?.is_some() {
            self.record().question = Some(Question::Replace(path));
            return Ok(None);
        }
        let file = self.write_into_pack(&path, &text)?;
        self.set(vec!["learned".into()], serde_json::json!(path).to_string(), None);
        Ok(Some(file))
    }

    pub(crate) fn put_on_disk(&mut self, path: &str, line: u32) {
        match self.file_on_disk(path) {
            Ok(path) => self.record().file_to_open = Some(FileToOpen { path, line }),
            Err(why) => self.say(Tone::Bad, why),
        }
    }

    /// A script that the pack only builds on is first copied into the pack's folder.
    fn file_on_disk(&mut self, path: &str) -> Result<PathBuf, String> {
        let file = self.pack_folder()?.join(path);
        self.generation += 1;
        if !file.exists() {
            write_file(&file, &read(self.project(), path)?.unwrap_or_default())?;
        }
        Ok(file)
    }

    pub(crate) fn write_into_pack(&mut self, path: &str, text: &str) -> Result<PathBuf, String> {
        let file = self.pack_folder()?.join(path);
        write_file(&file, text)?;
        self.changes_on_disk += 1;
        Ok(file)
    }

    /// A pack that is built in, or in an archive, is first copied to a folder.
    pub(crate) fn pack_folder(&mut self) -> Result<PathBuf, String> {
        if let Some(folder) = self.project().editing().folder() {
            return Ok(folder.to_owned());
        }
        let folder = copy_pack(self.project(), &self.home)?;
        self.live.follow(self.project().editing().moved_to(&folder));
        Ok(folder)
    }
}
