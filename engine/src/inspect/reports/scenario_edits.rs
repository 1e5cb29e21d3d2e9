//! The edits to a scenario's text that an editor's tools come to.

use glam::Vec2;

use super::inspector::Inspector;
use super::picking::Pick;
use super::toml_text::{toml_of, toml_of_table};
use crate::base::{AgentId, Table, Value};
use crate::config::{Data, Edit, Node};
use crate::learning::GivenUtility;
use crate::world::limits::SHAPE_KEYS;

/// The largest group whose agents are each given a starting point when one of them is moved.
const MOST_STARTING_POINTS: usize = 200;
/// The steps in a metre to which positions are rounded.
const STARTING_POINT_STEPS: f64 = 100.0;
const SHAPE_STEPS: f64 = 1e4;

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

/// A shape's numbers, with each point moved. The first two numbers of a rectangle or a circle are its position.
fn moved_shape(shape: &Node, by: Vec2) -> Value {
    let moved = |(position, item): (usize, &Node)| match item.data {
        Data::Number(coordinate) if position < 2 => rounded(coordinate + f64::from(by[position]), SHAPE_STEPS),
        Data::List(_) => moved_shape(item, by),
        _ => item.to_value(),
    };
    Value::Table(Table::list(shape.items().iter().enumerate().map(moved)))
}

fn set_key_of(pick: &Pick, key: &str, toml: String) -> Edit {
    let mut path = pick.path();
    path.push(key.into());
    Edit::Set(path, toml)
}

impl Inspector<'_> {
    /// A name such as `wall_3` that nothing has had in this run.
    pub fn unused_name(self, noun: &str) -> String {
        let names = self.scenario().slot_names();
        let taken = [names.walls, names.doors, names.places, names.groups].concat();
        let mut candidates = (1..).map(|number| format!("{noun}_{number}"));
        candidates.find(|name| taken.iter().all(|other| other != name)).expect("numbers do not run out")
    }

    /// The edit that moves something. An agent's whole group then starts where it now stands; if the group is a
    /// crowd, there is no edit.
    pub fn edit_to_move(self, pick: &Pick, by: Vec2) -> Option<Edit> {
        match pick.agent() {
            Some(agent) => self.edit_to_move_agent(pick, agent, by),
            None => self.edit_to_move_fixture(pick, by),
        }
    }

    fn edit_to_move_fixture(self, pick: &Pick, by: Vec2) -> Option<Edit> {
        let entries = self.written_table(pick.kind, &pick.name)?.entries();
        let shapes = entries.iter().filter(|(key, _)| SHAPE_KEYS.contains(&key.as_str()));
        // Where scenarios that extend each other give different shapes, the last one counts.
        let (key, shape) = shapes.max_by_key(|(_, shape)| shape.layer)?;
        Some(set_key_of(pick, key, toml_of(&moved_shape(shape, by))))
    }

    fn edit_to_move_agent(self, pick: &Pick, moved: AgentId, by: Vec2) -> Option<Edit> {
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
