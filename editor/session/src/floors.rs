//! Which floor the window shows. It goes with the selected agent, until the designer chooses another.

use zaroff_engine::{AgentId, Sim};

#[derive(Default)]
pub struct ShownFloor {
    /// `None` for the ground.
    chosen: Option<String>,
    /// The selected agent and its floor, when the last frame was made.
    followed: Option<(AgentId, String)>,
}

impl ShownFloor {
    pub fn choose(&mut self, floor: String) {
        self.chosen = Some(floor);
    }

    /// Goes to the selected agent's floor, if the agent has just been selected or has just got there.
    pub fn follow(&mut self, sim: &Sim, selected: Option<AgentId>) {
        let now = selected.and_then(|agent| Some((agent, sim.inspector().floor_of(agent)?.to_owned())));
        if let Some((_, floor)) = now.as_ref().filter(|_| now != self.followed) {
            self.chosen = Some(floor.clone());
        }
        self.followed = now;
    }

    /// It is the ground if the floor that was chosen is gone.
    pub fn name<'a>(&self, sim: &'a Sim) -> &'a str {
        let chosen = sim.floors().find(|&floor| self.chosen.as_deref() == Some(floor));
        chosen.or_else(|| sim.floors().next()).expect("there is always the ground")
    }

    /// Its name, unless it is the ground, which what is drawn need not say that it is on.
    pub fn name_to_write<'a>(&self, sim: &'a Sim) -> Option<&'a str> {
        Some(self.name(sim)).filter(|&name| sim.floors().next() != Some(name))
    }
}
