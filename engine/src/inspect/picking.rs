//! What can be pointed at in the world, and the edits that move it.

use glam::Vec2;

use super::settings::toml_of;
use crate::base::{AgentId, Table, Value};
use crate::geometry::Shape;
use crate::pack::{Data, Edit, Node};
use crate::sim::Sim;

/// The largest group whose agents are each given a spot when one of them is moved.
const MOST_SPOTS: usize = 200;

/// An agent, or a wall, door or place that the scenario draws.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Pick {
    /// The table that it belongs to, such as `["walls", "shed"]` or `["groups", "guards"]`.
    pub path: [String; 2],
    pub agent: Option<AgentId>,
    pub outlines: Vec<Vec<Vec2>>,
}

fn pair(point: Vec2) -> Value {
    Value::Table(Table::list(point.to_array().map(|part| Value::Number((f64::from(part) * 100.0).round() / 100.0))))
}

/// A shape's numbers, with each point moved. A rectangle's or a circle's first two are its position.
fn shifted(node: &Node, by: Vec2) -> Value {
    let part = |(index, item): (usize, &Node)| match item.data {
        Data::Number(number) if index < 2 => Value::Number(((number + f64::from(by[index])) * 1e4).round() / 1e4),
        Data::List(_) => shifted(item, by),
        _ => item.to_value(),
    };
    Value::Table(Table::list(node.items().iter().enumerate().map(part)))
}

#[doc(hidden)]
impl Sim {
    /// The nearest agent within `slack` metres of a point; else the door, wall or place there.
    pub fn pick_at(&self, point: Vec2, slack: f32) -> Option<Pick> {
        let (world, mut nearest) = (&self.state.world, None::<(f32, AgentId)>);
        world.crowd.around(point, slack + world.widest, |other, offset| {
            let key = (offset.length() - other.radius, other.id);
            nearest = Some(key).filter(|key| key.0 <= slack && nearest.is_none_or(|best| *key < best)).or(nearest);
        });
        if let Some((_, id)) = nearest {
            let group = world.group(self.state.mind(id).plan.cast_as).name.to_string();
            let outlines = Shape::Circle(world.body(id).position, world.group_of(id).radius).contours();
            return Some(Pick { path: ["groups".into(), group], agent: Some(id), outlines });
        }
        let level = &world.level;
        let doors =
            level.doors.iter().map(|door| ("doors", &door.frame, Shape::line(&[door.line.a, door.line.b], 0.1)));
        let walls = level
            .walls
            .iter()
            .filter(|wall| self.written("walls", &wall.name).is_some())
            .map(|wall| ("walls", wall, wall.shape.clone()));
        let places = level.places.iter().map(|place| ("places", place, place.shape.clone()));
        let mut fixtures = doors
            .chain(walls)
            .chain(places)
            .filter(|(section, fixture, _)| self.written(section, &fixture.name).is_some());
        let (section, fixture, shape) =
            fixtures.find(|(_, fixture, shape)| fixture.present && shape.distance_to(point) <= slack / 2.0)?;
        Some(Pick { path: [section.into(), fixture.name.to_string()], agent: None, outlines: shape.contours() })
    }

    fn written(&self, section: &str, name: &str) -> Option<&Node> {
        self.program.pack.scenario.root.get(section)?.get(name)
    }

    /// A name such as `wall_3` that nothing has had in this run.
    pub fn unused_name(&self, noun: &str) -> String {
        let layout = self.program.pack.scenario.layout();
        let taken = [layout.walls, layout.doors, layout.places, layout.groups].concat();
        (1..)
            .map(|number| format!("{noun}_{number}"))
            .find(|name| taken.iter().all(|other| other != name))
            .expect("numbers do not run out")
    }

    /// The edit that moves a thing. An agent's whole group then starts where it now stands, unless it is a crowd.
    pub fn moving(&self, thing: &Pick, by: Vec2) -> Option<Edit> {
        let set = |key: &str, value: Value| Edit::Set([&thing.path[..], &[key.into()]].concat(), toml_of(&value));
        let Some(agent) = thing.agent else {
            let shapes = self.written(&thing.path[0], &thing.path[1])?.entries().iter();
            let (key, node) = shapes
                .filter(|(key, _)| ["rect", "circle", "polygon", "line", "point"].contains(&key.as_str()))
                .max_by_key(|(_, node)| node.layer)?;
            return Some(set(key, shifted(node, by)));
        };
        let group = self.state.world.group_named(&thing.path[1])?;
        let (cast, placement) =
            (self.state.agents_placed_as(group), &self.program.pack.scenario.groups[group.index()].placement);
        let start = |(index, &id): (usize, &AgentId)| match placement.at.get(index) {
            _ if id == agent => (self.state.world.body(id).position + by).clamp(Vec2::ZERO, self.size()),
            Some(&spot) => spot,
            None => self.state.world.body(id).position,
        };
        let spots = cast.iter().enumerate().map(start).chain(placement.at.iter().copied().skip(cast.len()));
        (cast.len() <= MOST_SPOTS).then(|| set("at", Value::Table(Table::list(spots.map(pair)))))
    }

    /// The edits that take an agent out of its group's `count` and `at`; `None` if it is the last.
    pub fn dismissing(&self, thing: &Pick) -> Option<Vec<Edit>> {
        let group = self.state.world.group_named(&thing.path[1])?;
        let (placement, path) = (&self.program.pack.scenario.groups[group.index()].placement, |key: &str| {
            [&thing.path[..], &[key.into()]].concat()
        });
        let index = self
            .state
            .agents_placed_as(group)
            .iter()
            .position(|&id| Some(id) == thing.agent)
            .filter(|_| placement.count > 1)?;
        let mut edits = vec![Edit::Set(path("count"), (placement.count - 1).to_string())];
        if index < placement.at.len() && placement.at.len() > 1 {
            let spots =
                placement.at.iter().enumerate().filter(|(other, _)| *other != index).map(|(_, &spot)| pair(spot));
            edits.push(Edit::Set(path("at"), toml_of(&Value::Table(Table::list(spots)))));
        }
        Some(edits)
    }

    pub fn position_of(&self, agent: AgentId) -> Option<(Vec2, Vec2)> {
        self.state.world.find_body(agent).filter(|body| body.alive).map(|body| (body.position, body.velocity))
    }
}
