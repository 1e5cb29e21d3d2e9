//! Changing the run between two ticks.

use zaroff_engine::inspect::Input;
use zaroff_engine::{AgentId, Entry, Problems};

use crate::lock::lock;
use crate::record::{MarkerKind, Tone, speaker};
use crate::series::SeriesKind;
use crate::session::{Session, first_message};

impl Session {
    /// Applies an input, and says so if it is refused.
    pub(crate) fn apply(&mut self, input: &Input) {
        if self.game.is_some() {
            return self.send_input(input);
        }
        let Some(sim) = self.live.sim_mut() else { return };
        if let Err(problems) = sim.apply(input) {
            self.say(Tone::Warning, first_message(&problems));
        }
        self.commit();
    }

    /// Enters in the history what has just been done to the run. In the past, that leaves the old future behind.
    /// Returns whether anything had been done.
    pub(crate) fn commit(&mut self) -> bool {
        let Some((sim, history)) = self.live.sim_mut().zip(self.history.as_mut()) else { return false };
        let last_tick = history.last_tick();
        if !history.catch_up(sim) {
            return false;
        }
        if sim.tick() < last_tick {
            lock(&self.record).branch(sim.tick(), last_tick);
            self.trails.branch(sim.tick());
        }
        self.playback.seeking = None;
        self.record_output();
        self.deselect_if_forgotten();
        true
    }

    /// The plots of utilities start again along with the agents.
    pub(crate) fn forget_learned(&mut self) {
        self.apply(&Input::Forget { agent: None });
        self.record().series.remove_all(SeriesKind::Utility);
        self.say(
            Tone::Good,
            "Everyone has forgotten what they learned. To take that back, step back a tick and Branch here",
        );
    }

    /// A line of Lua that only asks something leaves the history as it is.
    pub(crate) fn evaluate(&mut self, code: String) {
        let agent = self.selected;
        if self.game.is_some() {
            return self.evaluate_in_game(agent, code);
        }
        let Some(sim) = self.live.sim_mut() else { return };
        let echo = format!("{}> {code}", speaker(agent));
        let result = sim.apply(&Input::RunLua { agent, code });
        let entries = sim.take_log();
        if self.commit() {
            self.add_marker(MarkerKind::Change, agent, echo.clone());
        }
        self.show_in_console(echo, entries, result.map(|reply| reply.shown));
    }

    /// A line that was typed, what it printed, and what it came to.
    pub(crate) fn show_in_console(&self, echo: String, entries: Vec<Entry>, result: Result<String, Problems>) {
        let mut record = self.record();
        record.add_console_line(Tone::Faint, echo);
        for entry in entries {
            match entry {
                Entry::Printed { text, .. } => record.add_console_line(Tone::Plain, text),
                Entry::Problem(problem) => record.add_console_line(Tone::Warning, problem.message),
                _ => {}
            }
        }
        match result {
            Ok(shown) => record.add_console_line(Tone::Plain, shown),
            Err(problems) => record.add_console_line(Tone::Bad, first_message(&problems)),
        }
    }

    /// Gives an agent a lane on the timeline, or takes it away.
    pub(crate) fn toggle_lane(&mut self, agent: AgentId) {
        if !self.watched.remove(&agent) {
            self.watched.insert(agent);
        }
    }

    /// The selected agent, if the designer is steering it.
    pub(crate) fn piloted(&self) -> Option<AgentId> {
        self.selected.filter(|&agent| self.inspector().is_some_and(|inspector| inspector.is_piloted(agent)))
    }

    /// An agent that was being steered is handed back to its drives, unless that would start a branch.
    pub(crate) fn select(&mut self, agent: Option<AgentId>) {
        if let Some(previous) = self.piloted()
            && agent != Some(previous)
            && !self.is_in_the_past()
        {
            self.apply(&Input::Pilot { agent: previous, way: None });
        }
        self.selected = agent;
    }

    /// The window can show nothing of a forgotten agent, so the console and the breaks must not go on meaning it.
    pub(crate) fn deselect_if_forgotten(&mut self) {
        if let Some(sim) = self.live.sim() {
            self.selected.take_if(|agent| sim.inspector().has_forgotten(*agent));
        }
    }
}
