//! Saves of a run: writing one, and carrying on from one.

use std::path::Path;

use zaroff_engine::{Builtins, Code, Diagnostic, Live, Problems, Project, Sim, Start};

use crate::disk::write_bytes;
use crate::record::Tone;
use crate::session::{Session, first_message};

/// Reads the bytes of a save, and checks that they are one.
pub fn read_save(path: &Path) -> Result<Vec<u8>, Problems> {
    let save = std::fs::read(path).map_err(|error| {
        let message = format!("this save cannot be read: {error}");
        Diagnostic::in_file(path.display(), 0, message).with_code(Code::UnreadableFile)
    })?;
    Sim::digest_in_save(&save).map_err(|mut problems| {
        problems.0[0].file = path.display().to_string();
        problems
    })?;
    Ok(save)
}

/// The scenario that a save is of, which a save does not name. It is looked for in the pack that is `open`, in the
/// save's own folder and in the built-in packs. One whose files are unchanged wins over one that merely fits.
pub fn project_for_save(path: &Path, open: Option<&Project>, builtins: &Builtins) -> Result<Project, Problems> {
    let save = read_save(path)?;
    let digest = Sim::digest_in_save(&save)?;
    let folder = Path::new(".").join(path).with_file_name("");
    let packs = (open.map(|project| project.editing().pack()).into_iter())
        .chain(Project::find(&folder.to_string_lossy(), builtins))
        .chain(builtins.packs().into_iter().filter_map(|name| Project::builtin(&name, builtins).ok()));
    let mut first_that_fits = None;
    for project in open.cloned().into_iter().chain(packs.flat_map(|pack| pack.scenarios())) {
        match Sim::load(&project, &save) {
            Ok(sim) if Some(sim.digest()) == digest => return Ok(project),
            Ok(_) => first_that_fits = first_that_fits.or(Some(project)),
            Err(_) => {}
        }
    }
    let message = "this save fits no scenario beside it, and no built-in one; open its scenario, and then the save";
    first_that_fits.ok_or_else(|| Diagnostic::in_file(path.display(), 0, message).with_code(Code::DamagedSave).into())
}

impl Session {
    pub(crate) fn save_run(&mut self, path: &Path) {
        let Some(save) = self.live.sim().map(Sim::save) else { return };
        match write_bytes(&self.home.join(path), &save) {
            Ok(()) => self.say(Tone::Good, format!("Saved {}", path.display())),
            Err(why) => self.say(Tone::Bad, why),
        }
    }

    /// With `in_this_scenario`, no other is looked for.
    pub(crate) fn open_save(&mut self, path: &Path, in_this_scenario: bool) {
        let path = self.home.join(path);
        let open = &self.project().editing().with_edits(Vec::new());
        let start = || {
            let found = || project_for_save(&path, Some(open), open.editing().builtins());
            let project = if in_this_scenario { open.clone() } else { found()? };
            let live = Live::new(project.threads(open.editing().thread_count()), Start::Save(read_save(&path)?))?;
            live.broken().cloned().map_or(Ok(live), Err)
        };
        match start() {
            Ok(live) => {
                self.take_up_scenario(live);
                self.playback.playing = false;
                self.say(Tone::Good, format!("Opened {}. Play carries on from it", path.display()));
            }
            Err(problems) => self.say(Tone::Bad, format!("Not opened: {}", first_message(&problems))),
        }
    }
}
