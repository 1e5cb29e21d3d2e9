//! Carrying what agents have learned from each run into the next.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::TempDir;
use zaroff_engine::{Code, Diagnostic, Problems, Project, Sim};
use zaroff_trials::Workers;

use crate::output::{Output, cannot_write};

/// How far training has got. It is written to a file after each run, so that it can resume.
pub struct Course {
    file: PathBuf,
    /// All that decides how it goes.
    stamp: String,
    /// Those whose learning is kept; empty for all.
    groups: Vec<String>,
    /// The runs that are done.
    pub done: usize,
    /// The text of a file of learned utilities, as it is now.
    pub learned: String,
    /// The same, at each milestone that has been passed.
    pub milestones: Vec<String>,
    /// A scenario can be given what was learned only in a file.
    folder: TempDir,
}

pub enum Lesson {
    Learned,
    Interrupted,
    Failed(Diagnostic),
}

impl Course {
    /// Takes up what is in the file, if that has the same stamp.
    pub fn open(file: PathBuf, stamp: String, groups: &[String]) -> Result<Self, Diagnostic> {
        let kept: Value =
            std::fs::read(&file).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default();
        let kept = if kept["of"] == stamp { kept } else { Value::Null };
        Ok(Self {
            done: kept["done"].as_u64().unwrap_or(0) as usize,
            learned: kept["learned"].as_str().unwrap_or_default().to_owned(),
            milestones: serde_json::from_value(kept["milestones"].clone()).unwrap_or_default(),
            folder: TempDir::new().map_err(|error| cannot_write(&std::env::temp_dir(), error))?,
            file,
            stamp,
            groups: groups.to_vec(),
        })
    }

    /// The scenario, with agents who have learned this. `name` must differ from that of any other which is still in use.
    pub fn taught(&self, project: &Project, name: &str, learned: &str) -> Result<Project, Diagnostic> {
        let path = self.folder.path().join(name).with_extension("toml");
        std::fs::write(&path, learned).map_err(|error| cannot_write(&path, error))?;
        Ok(project.clone().set(format!("learned={}", json!(path.display().to_string()))))
    }

    /// Does the next run.
    pub fn teach(
        &mut self,
        project: &Project,
        seed: u64,
        is_milestone: bool,
        workers: &Workers,
    ) -> Result<Lesson, Problems> {
        let project = if self.done == 0 { project.clone() } else { self.taught(project, "latest", &self.learned)? };
        let mut sim = Sim::new(&project, seed)?;
        if !workers.play(&mut sim, None) {
            return Ok(Lesson::Interrupted);
        }
        sim.end_episodes();
        if let Some(error) = sim.errors().into_iter().next() {
            return Ok(Lesson::Failed(error));
        }
        self.learned = self.of_chosen_groups(sim.learned());
        self.done += 1;
        if is_milestone {
            self.milestones.push(self.learned.clone());
        }
        let kept =
            json!({ "of": self.stamp, "done": self.done, "learned": self.learned, "milestones": self.milestones });
        Output::create(&self.file)?.finish_with(kept.to_string().as_bytes())?;
        Ok(Lesson::Learned)
    }

    fn of_chosen_groups(&self, learned: String) -> String {
        let mut document: toml_edit::DocumentMut = learned.parse().expect("the engine has written it");
        if let Some(groups) = document.get_mut("groups").and_then(|groups| groups.as_table_mut()) {
            groups.retain(|name, _| self.groups.is_empty() || self.groups.iter().any(|chosen| chosen == name));
        }
        document.to_string()
    }

    /// There is then nothing to resume.
    pub fn close(&self) {
        // If it stays, the same command only skips its training.
        let _ = std::fs::remove_file(&self.file);
    }

    pub fn check_something_was_learned(&self, target: &str) -> Result<(), Diagnostic> {
        if self.learned.lines().any(|line| line.starts_with("[groups.")) {
            return Ok(());
        }
        let (origin, who) = if self.groups.is_empty() { (target, "here") } else { ("--groups", "by these groups") };
        let message =
            format!("nothing has been learned {who}; only agents that run a repertoire learn, from its `utility`");
        Err(Diagnostic::in_file(origin, 0, message).with_code(Code::BadValue))
    }

    pub fn file(&self) -> &Path {
        &self.file
    }
}
