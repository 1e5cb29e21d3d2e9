//! Saving. A file appears whole or not at all, and is never written over a change that the designer has not seen.

use std::io::Write;
use std::path::{Path, PathBuf};

use zaroff_engine::Project;

use super::{Question, Session, Tone};

/// Keeps the line endings, the byte order mark and the permissions of the file that is there, and follows a link.
fn write(path: &Path, text: &str) -> Result<(), String> {
    let attempt = || {
        let path = path.canonicalize().unwrap_or(path.to_owned());
        let (folder, old) = (
            Path::new(".").join(path.parent().unwrap_or(Path::new(""))),
            std::fs::read_to_string(&path).unwrap_or_default(),
        );
        std::fs::create_dir_all(&folder)?;
        let mut draft =
            tempfile::Builder::new().prefix(".zaroff-").make_in(&folder, |path| std::fs::File::create_new(path))?;
        let text = if old.contains("\r\n") { text.replace('\n', "\r\n") } else { text.to_owned() };
        write!(draft, "{}{text}", if old.starts_with('\u{feff}') { "\u{feff}" } else { "" })?;
        draft.as_file().sync_all()?;
        path.metadata().map_or(Ok(()), |old| draft.as_file().set_permissions(old.permissions()))?;
        draft.persist(&path).map(drop).map_err(std::io::Error::from)
    };
    attempt().map_err(|error| format!("{} cannot be written: {error}", path.display()))
}

fn read(project: &Project, path: &str) -> Result<Option<String>, String> {
    project.read(path).map_err(|problems| problems.0[0].message.clone())
}

impl Session {
    /// Says how some saving went.
    fn saving(&mut self, work: impl FnOnce(&mut Self) -> Result<Option<PathBuf>, String>) {
        let was_builtin = self.live.project().folder().is_none();
        let saved = work(self).map(|path| path.map(|path| path.strip_prefix(&self.home).unwrap_or(&path).to_owned()));
        match saved {
            Ok(Some(path)) if was_builtin => {
                self.say(Tone::Good, format!("Copied the pack to a folder, and saved {}", path.display()))
            }
            Ok(Some(path)) if self.live.broken().is_none() => self.say(Tone::Good, format!("Saved {}", path.display())),
            Ok(_) => {}
            Err(why) => self.say(Tone::Bad, format!("Not saved: {why}")),
        }
        self.generation += 1;
    }

    /// The pack's folder. One that is built in, or in an archive, is first copied to one.
    fn folder(&mut self) -> Result<PathBuf, String> {
        let project = self.live.project();
        if let Some(folder) = project.folder() {
            return Ok(folder.to_owned());
        }
        let name = project.name();
        let pack = name.split('/').next().unwrap_or_default();
        let names = (1..).map(|number| if number == 1 { pack.to_owned() } else { format!("{pack}-{number}") });
        let folder = names
            .map(|name| self.home.join(name))
            .find(|folder| folder.symlink_metadata().is_err())
            .expect("numbers do not run out");
        let copy = || {
            let draft = tempfile::Builder::new().prefix(".zaroff-").tempdir_in(Path::new(".").join(&self.home))?;
            for (file, bytes) in
                project.copy().into_iter().map(|(path, bytes)| (draft.path().join("pack").join(path), bytes))
            {
                std::fs::create_dir_all(file.parent().unwrap_or(&file)).and_then(|()| std::fs::write(&file, bytes))?;
            }
            std::fs::rename(draft.path().join("pack"), &folder)
        };
        copy().map_err(|error| format!("{} cannot be written: {error}", folder.display()))?;
        self.live.follow(project.moved_to(&folder));
        Ok(folder)
    }

    /// Writes the edits into the scenario's file. If that has changed since they began, it asks, unless `anyway`.
    pub fn save(&mut self, anyway: bool) {
        self.saving(|session| {
            let project = session.live.project().clone();
            let path = project.scenario_path().ok_or("a level by itself has no scenario file; use Save as")?;
            let on_disk = read(&project, &path)?;
            if session.draft.edits.is_empty() {
                return Ok(None);
            } else if !anyway && on_disk != session.draft.base {
                session.record().question = Some(Question::ChangedOnDisk(path));
                return Ok(None);
            }
            session.write_draft(&path, &on_disk.unwrap_or_default())
        });
    }

    /// Writes the scenario, with its edits, as a new one of the same pack, and carries on in that.
    pub fn save_as(&mut self, name: &str) {
        self.saving(|session| {
            let name = name.trim().trim_end_matches(".toml");
            if name.is_empty() || name.starts_with(['.', '#', '~']) || name.contains(['/', '\\', ':']) || name == "pack"
            {
                return Err(format!("`{name}` cannot be the name of a scenario; use letters, digits and dashes"));
            }
            let (path, project) = (format!("{name}.toml"), session.live.project().clone());
            if read(&project, &path)?.is_some() {
                return Err(format!("there is already a {path}; choose another name"));
            }
            // A lone scenario is the pack's default only until there is a second.
            if let Some(first) = project.pack().scenario_path().filter(|_| {
                read(&project, "pack.toml").is_ok_and(|manifest| manifest.is_none_or(|text| !text.contains("default")))
            }) {
                let manifest = read(&project, "pack.toml")?.unwrap_or_default();
                write(
                    &session.folder()?.join("pack.toml"),
                    &format!("default = {}\n{manifest}", serde_json::json!(first.trim_end_matches(".toml"))),
                )?;
            }
            let original = project.with_edits(Vec::new()).draft().map_err(|problems| problems.0[0].message.clone())?;
            session.write_draft(&path, &original)
        });
    }

    fn write_draft(&mut self, path: &str, original: &str) -> Result<Option<PathBuf>, String> {
        let text = self.live.project().draft().map_err(|problems| problems.0[0].message.clone())?;
        let file = self.folder()?.join(path);
        write(&file, &text)?;
        self.draft.saved(original);
        self.live.follow(self.live.project().sibling(path));
        Ok(Some(file))
    }

    /// Writes a script or a scenario from the source panel, unless it no longer holds `expected`.
    pub fn save_source(&mut self, path: &str, expected: &str, text: &str) {
        self.saving(|session| {
            if read(session.live.project(), path)?.is_some_and(|on_disk| on_disk != expected) {
                return Err(format!("{path} has also changed on disk; choose which to keep, in Source"));
            }
            let file = session.folder()?.join(path);
            write(&file, text)?;
            session.branch();
            Ok(Some(file))
        });
    }

    /// Writes what has been learned beside the scenario, and has the scenario start from it.
    pub fn save_learned(&mut self, replace: bool) {
        self.saving(|session| {
            let (project, text) = (session.live.project(), session.live.sim().ok_or("nothing has run yet")?.learned());
            let path = format!("{}.learned.toml", project.name().rsplit('/').next().unwrap_or_default());
            if !replace && read(project, &path)?.is_some() {
                session.record().question = Some(Question::Replace(path));
                return Ok(None);
            }
            let file = session.folder()?.join(&path);
            write(&file, &text)?;
            session.set(vec!["learned".into()], serde_json::json!(path).to_string(), None);
            Ok(Some(file))
        });
    }

    /// A file on disk that another editor can open. One that is built in is first copied into the pack's folder.
    pub fn file_on_disk(&mut self, path: &str) -> Result<PathBuf, String> {
        let file = self.folder()?.join(path);
        self.generation += 1;
        if !file.exists() {
            write(&file, &read(self.live.project(), path)?.unwrap_or_default())?;
        }
        Ok(file)
    }
}
