//! The edits to a scenario's text that an editor's tools come to.

use glam::Vec2;

use super::inspector::Inspector;
use super::picking::Pick;
use super::toml_text::toml_of_table;
use crate::base::{AgentId, Table, Value};
use crate::config::Edit;
use crate::learning::GivenUtility;

/// The largest group whose agents are each given a starting point when one of them is moved.
const MOST_STARTING_POINTS: usize = 200;
/// The steps in a metre to which positions are rounded.
const STARTING_POINT_STEPS: f64 = 100.0;

fn rounded(metres: f64, steps: f64) -> Value {
    Value::Number((metres * steps).round() / steps)
}

fn toml_of_points(points: impl IntoIterator<Item = Vec2>) -> String {
    let pair = |point: Vec2| {
        let coordinates = point.to_array().map(|metres| rounded(metres.into(), STARTING_POINT_STEPS));
        Value::Table(Table::list(coordinates))
    };
    toml_of_table(&Table::list(points.into_iter().map(pair)))
}

fn set_key_of(pick: &Pick, key: &str, toml: String) -> Edit {
    let mut path = pick.path();
    path.push(key.into());
    Edit::Set(path, toml)
}

impl Inspector<'_> {
    /// Whether a wall, door, place or group has had this name in this run.
    pub fn has_used_name(self, name: &str) -> bool {
        let names = self.scenario().slot_names();
        [names.walls, names.doors, names.places, names.groups].concat().iter().any(|other| other == name)
    }

    /// The edit that moves an agent. Its whole group then starts where it now stands; if the group is a crowd, there
    /// is no edit.
    pub fn edit_to_move_agent(self, pick: &Pick, by: Vec2) -> Option<Edit> {
        let moved = pick.agent()?;
        let world = self.world();
        let group = world.group_named(&pick.name)?;
        let agents = self.sim.state.agents_placed_as(group);
        if agents.len() > MOST_STARTING_POINTS {
            return None;
        }
        let mut points = self.scenario().groups[group.index()].placement.at.to_vec();
        points.extend(agents.iter().skip(points.len()).map(|&agent| world.body(agent).position));
        if let Some(position) = agents.iter().position(|&agent| agent == moved) {
            points[position] = (world.body(moved).position + by).clamp(Vec2::ZERO, world.space().size);
        }
        Some(set_key_of(pick, "at", toml_of_points(points)))
    }

    /// The edits that take an agent out of its group's `count` and `at`; `None` if it is the group's last.
    pub fn edits_to_remove_agent(self, pick: &Pick) -> Option<Vec<Edit>> {
        let group = self.world().group_named(&pick.name)?;
        let placement = &self.scenario().groups[group.index()].placement;
        let position = self.sim.state.agents_placed_as(group).iter().position(|&agent| Some(agent) == pick.agent())?;
        if placement.count <= 1 {
            return None;
        }
        let mut edits = vec![set_key_of(pick, "count", (placement.count - 1).to_string())];
        let mut points = placement.at.to_vec();
        if position < points.len() && points.len() > 1 {
            points.remove(position);
            edits.push(set_key_of(pick, "at", toml_of_points(points)));
        }
        Some(edits)
    }

    /// The edit that pins a behavior's utility for an agent's group, or with `None` lets it be learned again.
    pub fn edit_to_pin(self, agent: AgentId, repertoire: &str, behavior: &str, utility: Option<f64>) -> Option<Edit> {
        let world = self.world();
        let group = world.find_body(agent)?.group;
        let key = self.library().named(repertoire)?;
        let mut pinned = self.library().policy(key, Some(group)).pinned_utilities();
        pinned.retain(|given| given.behavior != behavior);
        pinned.extend(utility.map(|utility| GivenUtility { behavior: behavior.into(), utility }));

        let table = Table::record(pinned.iter().map(|given| (given.behavior.as_str(), Value::Number(given.utility))));
        let toml = if table.is_empty() { "{}".into() } else { toml_of_table(&table) };
        let path = ["groups", &world.group(group).name, "params", repertoire, "pinned"];
        Some(Edit::Set(path.map(String::from).into(), toml))
    }
}
