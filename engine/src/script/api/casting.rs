//! What lies between two targets: `world:line_of_sight` and `world:cast`.

use glam::Vec2;

use super::member::Member;
use super::options::OptionTable;
use super::permissions::SENSING_FUEL;
use crate::base::{Table, Value};
use crate::geometry::Segment;
use crate::script::native::Native;
use crate::script::stack::BindingResult;
use crate::world::{Floor, Heights, Medium, Target, USUAL_EYE_HEIGHT, World};

pub const OPTIONS: OptionTable = OptionTable { class: "CastOptions", keys: &["blocks", "agents"] };

pub const WORLD_MEMBERS: &[Member] =
    &[Member::method("line_of_sight", 2, line_of_sight), Member::method("cast", 3, cast).with_options(2, &OPTIONS)];

/// An agent's eye height. A point is level with the agent at the other end, if there is one.
fn heights_between(world: &World, ends: [Target; 2]) -> Heights {
    let [from, to] =
        ends.map(|end| if let Target::Agent(agent) = end { Some(world.eye_height_of(agent)) } else { None });
    Heights { from: from.or(to).unwrap_or(USUAL_EYE_HEIGHT), to: to.or(from).unwrap_or(USUAL_EYE_HEIGHT) }
}

/// Where a wall or a door is depends on where it is seen from, so each end is located from the other.
fn line_between(world: &World, [first, second]: [Target; 2]) -> Segment {
    let from = world.locate(first, world.locate(second, Vec2::ZERO));
    Segment::new(from, world.locate(second, from))
}

/// `None` if they are on different floors.
fn shared_floor(world: &World, ends: [Target; 2]) -> Option<&Floor> {
    let [first, second] = ends.map(|end| world.floor_of_target(end));
    (first == second).then(|| world.floor(first))
}

fn line_of_sight(native: &mut Native) -> BindingResult {
    let ends = native.pair_of_targets()?;
    let world = native.world()?;
    let line = line_between(world, ends);
    let is_clear = shared_floor(world, ends)
        .is_some_and(|floor| world.line_of_sight(floor, line.a, line.b, || heights_between(world, ends)));
    native.give(Value::Bool(is_clear))
}

/// Between floors, it is stopped where it starts, by nothing that has a handle.
fn cast(native: &mut Native) -> BindingResult {
    let ends = native.pair_of_targets()?;
    let options = native.options(4, OPTIONS.keys)?;
    let medium = match options.get("blocks") {
        Value::Nil => Medium::Shots,
        Value::Text(word) => Medium::named(word)?,
        other => {
            return Err(format!("`blocks` is \"shots\", \"sight\", \"bodies\" or \"sound\", not {}", other.kind()));
        }
    };
    let hits_agents = options.flag("agents")?.unwrap_or(matches!(medium, Medium::Shots | Medium::Bodies));
    native.stack.burn(SENSING_FUEL)?;
    let world = native.context()?.indexed();
    let line = line_between(world, ends);
    let ray = world.ray(line.a, line.b, heights_between(world, ends), medium);
    let mut fields = vec![world.floor_field(world.floor_of_target(ends[0]))];
    let mut along = 0.0;
    if let Some(floor) = shared_floor(world, ends) {
        let first = if hits_agents { world.first_obstacle(floor, ray, ends[0]) } else { world.first_hit(floor, ray) };
        let Some(hit) = first else { return native.give(Value::Nil) };
        fields.push((hit.what.noun(), hit.what.into()));
        along = hit.along;
    }
    fields.push(("position", Value::Vector(world.space().wrapped(ray.line.a + ray.line.vector() * along))));
    native.give(Value::Table(Table::record(fields)))
}
