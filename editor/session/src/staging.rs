//! The figures of the 3D view, which follow the run only while a window asks for them; and animations of them.

use std::path::Path;
use std::sync::Arc;

use zaroff_engine::{Figure, Sim, View};
use zaroff_stage::{Animation, Scene, Stage, StageView};

use crate::disk::write_bytes;
use crate::record::Tone;
use crate::session::Session;

#[derive(Default)]
pub struct Staging {
    stage: Option<Stage>,
    /// The session's version when the stage last saw the run.
    version: Option<u64>,
}

impl Staging {
    pub fn follow(&mut self, sim: &Sim, version: u64) {
        if let Some(stage) = &mut self.stage
            && self.version.replace(version) != Some(version)
        {
            stage.animator.follow(sim);
        }
    }

    pub fn scene(
        &mut self,
        sim: &Sim,
        view: &View,
        asked: Option<StageView>,
        trails: &[Figure],
        version: u64,
    ) -> Option<Arc<Scene>> {
        let Some(asked) = asked else {
            *self = Self::default();
            return None;
        };
        self.stage.get_or_insert_default();
        self.follow(sim, version);
        self.stage.as_mut().map(|stage| Arc::new(stage.scene(sim, view, asked, trails)))
    }
}

impl Session {
    /// It goes through the history, and comes back to where it was.
    pub(crate) fn save_animation(&mut self, path: &Path, from: u64, to: u64) {
        let Some((sim, history)) = self.live.sim_mut().zip(self.history.as_mut()) else { return };
        let present = sim.tick();
        let mut animation = Animation::default();
        history.seek(sim, from);
        animation.record(sim);
        while sim.tick() < to.min(history.last_tick()) && animation.shortfall().is_none() {
            history.step(sim);
            animation.record(sim);
        }
        history.seek(sim, present);
        self.discard_output();

        let shortfall = animation.shortfall();
        match (write_bytes(&self.home.join(path), &animation.into_glb()), shortfall) {
            (Ok(()), None) => self.say(Tone::Good, format!("Saved {}", path.display())),
            (Ok(()), Some(shortfall)) => self.say(Tone::Warning, format!("Saved {}, but {shortfall}", path.display())),
            (Err(why), _) => self.say(Tone::Bad, why),
        }
    }

    pub(crate) fn save_picture(&self, path: &Path, contents: &[u8]) {
        match write_bytes(&self.home.join(path), contents) {
            Ok(()) => self.say(Tone::Good, format!("Saved {}", path.display())),
            Err(why) => self.say(Tone::Bad, why),
        }
    }
}
