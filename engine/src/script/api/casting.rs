//! What lies between two targets: `world:line_of_sight` and `world:cast`.

use glam::Vec2;

use super::member::Member;
use super::options::OptionTable;
use super::permissions::SENSING_FUEL;
use crate::base::{Table, Value};
use crate::geometry::Segment;
use crate::script::native::Native;
use crate::script::stack::BindingResult;
use crate::world::{Floor, Heights, Hit, Medium, Ray, Target, USUAL_EYE_HEIGHT, World};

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
        let body = if hits_agents { first_body(world, floor, ray, ends[0]) } else { None };
        let first = world.first_hit(floor, ray).into_iter().chain(body).min_by(|a, b| a.along.total_cmp(&b.along));
        let Some(hit) = first else { return native.give(Value::Nil) };
        let key = match hit.what {
            Target::Agent(_) => "agent",
            Target::Door(_) => "door",
            _ => "wall",
        };
        fields.push((key, hit.what.into()));
        along = hit.along;
    }
    fields.push(("position", Value::Vector(world.space().wrapped(ray.line.a + ray.line.vector() * along))));
    native.give(Value::Table(Table::record(fields)))
}

/// The nearest body that a ray enters, other than that of whoever casts it. A shot passes over one that is too short.
fn first_body(world: &World, floor: &Floor, ray: Ray, caster: Target) -> Option<Hit> {
    /// Metres by which a shot may be above a head and still hit it, so that one which is aimed at an eye does.
    const GRAZE: f32 = 1e-3;
    let (way, length) = ray.line.vector().normalize_and_length();
    let mut first: Option<Hit> = None;
    floor.crowd.around(ray.line.middle(), length / 2.0 + world.largest_radius, |other, from_middle| {
        let offset = from_middle + ray.line.vector() / 2.0;
        let ahead = offset.dot(way);
        let half_chord_squared = other.radius * other.radius - offset.reject_from_normalized(way).length_squared();
        if Target::Agent(other.id) == caster || half_chord_squared < 0.0 || ahead <= 0.0 {
            return;
        }
        let along = (ahead - half_chord_squared.sqrt()).max(0.0) / length;
        let is_stopped = match ray.medium {
            Medium::Bodies => other.solid,
            _ => ray.heights.at((ahead / length).min(1.0)) <= world.eye_height_of(other.id) + GRAZE,
        };
        if is_stopped && along <= 1.0 && first.is_none_or(|first| along < first.along) {
            first = Some(Hit { along, what: Target::Agent(other.id) });
        }
    });
    first
}
