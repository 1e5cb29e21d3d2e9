//! A run that follows its files.

use std::path::PathBuf;

use super::simulation::Sim;
use crate::base::Problems;
use crate::files::{FileReader, Watcher};
use crate::pack::{PreparedPack, Project, SlotNames};

/// How a run begins.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Start {
    /// At tick 0, with this seed.
    Seed(u64),
    /// From the bytes of [`Sim::save`].
    Save(Vec<u8>),
}

/// What came of a change to the files.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Update {
    /// The files that were edited, added or deleted.
    pub files: Vec<PathBuf>,
    /// What to tell the designer, or why the old code is still running.
    pub result: Result<Vec<String>, Problems>,
}

/// A [`Sim`] that reloads when its files are edited. If they are broken from the first, it starts once they are mended.
pub struct Live {
    project: Project,
    start: Start,
    sim: Option<Sim>,
    broken: Option<Problems>,
    /// What the last attempt read, whether or not it succeeded.
    reader: FileReader,
    /// `None` while it does not follow its files.
    watcher: Option<Watcher>,
    /// Whether the run copies another, which alone decides when to reload. Its files are then only checked.
    is_replica: bool,
}

impl Live {
    /// It does not fail over files that are wrong; see [`Live::broken`] for whether they loaded.
    pub fn new(project: Project, start: Start) -> Result<Self, Problems> {
        let mut live = Self::idle(project, start.clone(), Some(Watcher::default()));
        live.restart(start);
        Ok(live)
    }

    fn idle(project: Project, start: Start, watcher: Option<Watcher>) -> Self {
        Self { project, start, sim: None, broken: None, reader: FileReader::default(), watcher, is_replica: false }
    }

    /// One that starts no thread, and that reloads by itself only after [`Live::watch`].
    #[cfg(feature = "inspect")]
    pub fn unwatched(project: Project, start: Start) -> Self {
        let mut live = Self::idle(project, start.clone(), None);
        live.restart(start);
        live
    }

    /// Follows the files from now on.
    #[cfg(feature = "inspect")]
    pub fn watch(&mut self) {
        if self.watcher.is_none() {
            self.watcher = Some(Watcher::default());
            self.rewatch();
        }
    }

    /// Whether [`Live::poll`] would look at the files.
    #[cfg(feature = "inspect")]
    pub fn may_have_changed(&self) -> bool {
        self.watcher.as_ref().is_some_and(Watcher::may_have_changed)
    }

    /// For a run that copies another. Whatever would reload it only checks that the `project` loads.
    #[cfg(feature = "inspect")]
    pub fn of_replica(project: Project, sim: Sim) -> Self {
        let idle = Self::idle(project.clone(), Start::Seed(sim.seed()), Some(Watcher::default()));
        let mut live = Self { sim: Some(sim), is_replica: true, ..idle };
        live.follow(project);
        live
    }

    /// What is being run.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// The run, once its files have loaded.
    pub fn sim(&self) -> Option<&Sim> {
        self.sim.as_ref()
    }

    /// The run, once its files have loaded.
    pub fn sim_mut(&mut self) -> Option<&mut Sim> {
        self.sim.as_mut()
    }

    /// Why the files as they are on disk do not load.
    pub fn broken(&self) -> Option<&Problems> {
        self.broken.as_ref()
    }

    /// Begins again from the files on disk. If they are broken, the present run is kept and this returns false.
    pub fn restart(&mut self, start: Start) -> bool {
        self.start = start;
        self.reader = FileReader::default();
        let started = match &self.start {
            Start::Seed(seed) => Sim::start(&self.project, *seed, &mut self.reader),
            Start::Save(save) => Sim::resume(&self.project, save, &mut self.reader),
        };
        self.broken = started.map(|sim| self.sim = Some(sim)).err();
        self.rewatch();
        self.broken.is_none()
    }

    /// Reloads if the files have changed. It is cheap enough to call before every tick.
    pub fn poll(&mut self) -> Option<Update> {
        if !self.watcher.as_ref()?.take_may_have_changed() {
            return None;
        }
        let files: Vec<PathBuf> = self.reader.changes().into_iter().collect();
        let update = (!files.is_empty()).then(|| Update { files, result: self.reload() });
        self.rewatch();
        update
    }

    /// Reloads from another project: the same files with other edits, or a copy of them. If that does not load,
    /// nothing changes.
    #[cfg(feature = "inspect")]
    pub fn switch(&mut self, project: Project) -> Result<Vec<String>, Problems> {
        let old_project = self.set_project(project);
        let old_reader = self.reader.clone();
        let was_broken = self.broken.clone();
        let result = self.reload();
        if result.is_err() {
            self.set_project(old_project);
            self.reader = old_reader;
            self.broken = was_broken;
        }
        self.rewatch();
        result
    }

    /// Follows another project that comes to the same thing, as when its edits have been written to disk, and leaves the run alone.
    #[cfg(feature = "inspect")]
    pub fn follow(&mut self, project: Project) {
        self.set_project(project);
        self.check_files();
        self.rewatch();
    }

    /// Reloads now, as if the files had changed.
    #[cfg(feature = "inspect")]
    pub fn refresh(&mut self) -> Update {
        let update = Update { files: self.reader.changes().into_iter().collect(), result: self.reload() };
        self.rewatch();
        update
    }

    #[cfg(feature = "inspect")]
    fn set_project(&mut self, project: Project) -> Project {
        if let Some(sim) = self.sim.as_mut().filter(|_| !self.is_replica) {
            sim.program.project = project.clone();
        }
        std::mem::replace(&mut self.project, project)
    }

    fn rewatch(&mut self) {
        if let Some(watcher) = &mut self.watcher {
            watcher.watch(self.reader.watched_paths());
        }
    }

    fn check_files(&mut self) {
        self.reader = FileReader::default();
        self.broken = PreparedPack::load(&self.project, &mut self.reader, &SlotNames::default(), None).err();
    }

    fn reload(&mut self) -> Result<Vec<String>, Problems> {
        let Some(sim) = self.sim.as_mut().filter(|_| !self.is_replica) else {
            if self.is_replica {
                self.check_files();
            } else {
                self.restart(self.start.clone());
            }
            return self.broken.clone().map_or(Ok(Vec::new()), Err);
        };
        self.reader = FileReader::default();
        let result = sim.reload_with(&mut self.reader);
        self.broken = result.as_ref().err().cloned();
        result
    }
}
