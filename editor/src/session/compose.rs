//! Drawing, moving and deleting what is in the world.

use zaroff_engine::inspect::{Edit, Input};
use zaroff_engine::{AgentId, Vec2};

use super::draft::Change;
use super::{Session, Tone};

/// What a drag across the world can make.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drawn {
    Wall,
    Block,
    Door,
    Place,
}

fn numbers(point: Vec2) -> String {
    point.to_array().map(|part| ((f64::from(part) * 100.0).round() / 100.0).to_string()).join(", ")
}

fn path(keys: &[&str]) -> Vec<String> {
    keys.iter().map(|&key| key.into()).collect()
}

impl Session {
    pub fn draw(&mut self, drawn: Drawn, from: Vec2, to: Vec2) {
        let line = ("line", format!("[[{}], [{}]]", numbers(from), numbers(to)));
        let rect = ("rect", format!("[{}, {}]", numbers(from.min(to)), numbers((to - from).abs())));
        let (noun, (key, value)) = match drawn {
            Drawn::Wall => ("wall", line),
            Drawn::Block => ("wall", rect),
            Drawn::Door => ("door", line),
            Drawn::Place => ("place", rect),
        };
        let Some(name) = self.live.sim().map(|sim| sim.unused_name(noun)) else { return };
        let edits = vec![Edit::Set(path(&[&format!("{noun}s"), &name, key]), value)];
        self.change(Change { title: format!("adding {name}"), edits, acts: Default::default() }, None);
    }

    /// Adds a group of one, and selects it.
    pub fn add_group(&mut self, at: Vec2) {
        let Some(name) = self.live.sim().map(|sim| sim.unused_name("group")) else { return };
        let edits = vec![Edit::Set(path(&["groups", &name, "at"]), format!("[[{}]]", numbers(at)))];
        let settle = vec![Input::ApplyGroupKey { group: name.clone(), key: "count".into() }];
        if self.change(Change { title: format!("adding {name}"), edits, acts: [settle.clone(), settle] }, None) {
            self.select(self.live.sim().and_then(|sim| Some(sim.poses().find(|pose| pose.group == name)?.id)));
            self.say(Tone::Good, format!("Added {name}. In Tweak, choose what it runs and how many there are"));
        }
    }

    /// Takes hold of what is within some metres of a point.
    pub fn grab(&mut self, near: Option<(Vec2, f32)>) {
        self.held = near.and_then(|(point, slack)| self.live.sim()?.pick_at(point, slack));
    }

    /// Lets go of what was grabbed, `by` from where it was.
    pub fn release(&mut self, by: Vec2) {
        let Some((thing, sim)) = self.held.take().zip(self.live.sim()) else { return };
        let (mut acts, mut by): ([Vec<Input>; 2], _) = (Default::default(), by);
        if let Some((agent, (now, _))) = thing.agent.and_then(|agent| Some((agent, sim.position_of(agent)?))) {
            // It may have walked on since it was grabbed.
            let outline = &thing.outlines[0];
            let to = outline.iter().sum::<Vec2>() / outline.len() as f32 + by;
            (acts, by) = ([vec![Input::Move { agent, to }], vec![Input::Move { agent, to: now }]], to - now);
        }
        let change = Change {
            title: format!("moving {}", thing.path[1]),
            edits: sim.moving(&thing, by).into_iter().collect(),
            acts,
        };
        self.change(change, None);
    }

    /// Deletes a wall, a door or a place; or an agent, and with the last of a group, the group.
    pub fn erase(&mut self, point: Vec2, slack: f32) {
        let Some((thing, sim)) = self.live.sim().and_then(|sim| Some((sim.pick_at(point, slack)?, sim))) else {
            return;
        };
        let name = thing.path[1].clone();
        let mut change = Change {
            title: format!("deleting {name}"),
            edits: vec![Edit::Remove(thing.path.to_vec())],
            acts: Default::default(),
        };
        if let Some(agent) = thing.agent {
            let settle = Input::ApplyGroupKey { group: name.clone(), key: "count".into() };
            change.acts = [vec![Input::Remove { agent }], vec![settle.clone()]];
            match sim.dismissing(&thing) {
                Some(edits) => (change.title, change.edits) = (format!("deleting one of {name}"), edits),
                None => change.acts[0] = vec![settle],
            }
        }
        if !self.change(change, None) {
            let status = self.record().status.take().map(|(_, text)| text).unwrap_or_default();
            let why = status.trim_start_matches("Not changed: ").split(';').next().unwrap_or_default();
            self.say(Tone::Bad, format!("Not deleted, since a group or a script still uses {name}. Without it, {why}"));
        }
    }

    /// Pins a behavior's utility for an agent's group, or with `None` lets it be learned again.
    pub fn pin(&mut self, agent: AgentId, repertoire: &str, behavior: &str, utility: Option<f64>) {
        let edits =
            self.live.sim().and_then(|sim| sim.pinning(agent, repertoire, behavior, utility)).into_iter().collect();
        let title = format!("{} {behavior}", if utility.is_some() { "pinning" } else { "unpinning" });
        self.change(Change { title, edits, acts: Default::default() }, None);
    }
}
