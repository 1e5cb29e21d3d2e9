//! Binding drives. Distances are in metres, and angles in radians.

use std::f32::consts::TAU;

use glam::Vec2;

use super::arguments::finite;
use super::member::Member;
use super::options::{OptionTable, Options};
use crate::base::{Handle, Table, Value};
use crate::locomotion::{Aim, Avoided, DriveKind, Flock, Onward, Posture, Seek, SeekRequest, Subject};
use crate::mind::DriveOptions;
use crate::script::native::Native;
use crate::script::stack::BindingResult;
use crate::world::{Passage, Selector, World};

const DEFAULT_WEIGHT: f32 = 1.0;

/// Short enough that the two sides of a one-metre doorway do not turn an agent back.
const DEFAULT_WALL_RANGE: f32 = 0.5;
const DEFAULT_AVOID_RANGE: f32 = 2.0;
const SHORTEST_AVOID_RANGE: f32 = 0.01;
/// A full turn, with room for one that was rounded up. Anything wider was meant in degrees.
const WIDEST_FOV: f32 = TAU + 0.01;

const DEFAULT_SPACING: f32 = 1.0;
const DEFAULT_SEPARATION: f32 = 1.0;
const DEFAULT_ALIGNMENT: f32 = 1.0;
const DEFAULT_COHESION: f32 = 0.5;

/// How far off its aim an agent may be, and still count as facing it.
const DEFAULT_FACING_TOLERANCE: f32 = 0.02;
const LEAST_FACING_TOLERANCE: f32 = 0.011;

pub const COMMON: OptionTable = OptionTable { class: "DriveOptions", keys: &["weight", "priority", "lasting"] };
const ATTRACT: OptionTable =
    OptionTable { class: "AttractOptions", keys: &["weight", "priority", "lasting", "within", "brake"] };
const FOLLOW: OptionTable =
    OptionTable { class: "FollowOptions", keys: &["weight", "priority", "lasting", "within", "target"] };
const AVOID: OptionTable =
    OptionTable { class: "AvoidOptions", keys: &["weight", "priority", "lasting", "range", "fov"] };
const FLOCK: OptionTable = OptionTable {
    class: "FlockOptions",
    keys: &[
        "weight",
        "priority",
        "lasting",
        "with",
        "range",
        "spacing",
        "linear",
        "separation",
        "alignment",
        "cohesion",
    ],
};
const FACE: OptionTable = OptionTable { class: "FaceOptions", keys: &["weight", "priority", "lasting", "within"] };
const LIMIT: OptionTable = OptionTable { class: "LimitOptions", keys: &["speed", "sight_range", "lasting"] };

pub const OPTION_TABLES: &[OptionTable] = &[COMMON, ATTRACT, FOLLOW, AVOID, FLOCK, FACE, LIMIT];

pub const AGENT_MEMBERS: &[Member] = &[
    Member::method("attract", 2, attract).with_options(1, &ATTRACT),
    Member::method("follow", 2, follow).with_options(1, &FOLLOW),
    Member::method("avoid", 2, avoid).with_options(1, &AVOID),
    Member::method("avoid_sight", 2, avoid_sight).with_options(1, &COMMON),
    Member::method("steer", 2, steer).with_options(1, &COMMON),
    Member::method("watch", 2, watch).with_options(1, &COMMON),
    Member::method("flock", 2, flock).with_options(0, &FLOCK),
    Member::method("face", 2, face).with_options(1, &FACE),
    Member::method("limit", 2, limit).with_options(0, &LIMIT),
    Member::method("hold", 2, hold).with_options(0, &COMMON),
    Member::method("crouch", 2, crouch).with_options(0, &COMMON),
    Member::method("pose", 2, pose).with_options(1, &COMMON),
    Member::method("bind", 3, bind_custom),
];

pub const DRIVE_MEMBERS: &[Member] = &[Member::method("stop", 0, stop)];

/// Binds a drive to the agent that is thinking, and gives its handle.
pub(super) fn bind(native: &mut Native, kind: DriveKind, options: &Options) -> BindingResult {
    native.own_agent()?;
    let weight = options.number("weight")?.unwrap_or(DEFAULT_WEIGHT);
    let priority = options.number("priority")?.unwrap_or(0.0);
    let lasting = options.flag("lasting")?.unwrap_or(false);
    let handle = native.context()?.bind(kind, DriveOptions { weight, priority, lasting })?;
    native.give(Value::Handle(handle))
}

fn bind_with_common_options(native: &mut Native, kind: DriveKind) -> BindingResult {
    let options = native.options(3, COMMON.keys)?;
    bind(native, kind, &options)
}

/// The options of a drive that takes nothing else. A second table is read too, as every other drive has one.
fn only_options(native: &Native, known: &OptionTable) -> Result<Options, String> {
    let mut options = native.options(2, known.keys)?;
    for (key, value) in native.options(3, known.keys)?.0.fields() {
        options.0.set(key, value.clone());
    }
    Ok(options)
}

fn attract(native: &mut Native) -> BindingResult {
    let agent = native.agent(1)?;
    let target = native.target(2)?;
    let options = native.options(3, ATTRACT.keys)?;
    let world = native.world()?;
    let within = options.amount("within")?;
    let brake = options.flag("brake")?.unwrap_or(true);
    let seek = Seek::start(world, agent, SeekRequest { target, path: &[], within, brake, onward: None });
    bind(native, DriveKind::Seek(seek), &options)
}

/// The part of a path that is walked next.
struct FirstWalk {
    corners: Vec<Vec2>,
    /// The link that it leads to, if it does not lead to the end of the path.
    passage: Option<Passage>,
}

/// `None` unless the path begins with usable vectors, and those are all of it or lead to a link.
fn first_walk(world: &World, path: &[&Value]) -> Option<FirstWalk> {
    let mut corners = Vec::new();
    for item in path {
        if let Value::Vector(point) = item {
            corners.push(finite(*point).ok()?);
            continue;
        }
        let step = item.as_table()?;
        let &Value::Handle(Handle::Link(link)) = step.get("link")? else { return None };
        let leads_to_step = |passage: &Passage| {
            let exit = world.exit_of(*passage);
            step.get("position") == Some(&Value::Vector(exit.position))
                && step.get("floor") == Some(&world.floor_value(exit.floor))
        };
        let passage = Passage::both_ways(link).into_iter().find(leads_to_step)?;
        return Some(FirstWalk { corners, passage: Some(passage) });
    }
    Some(FirstWalk { corners, passage: None })
}

fn follow(native: &mut Native) -> BindingResult {
    let agent = native.agent(1)?;
    let path = native.value(2, "the path")?;
    let options = native.options(3, FOLLOW.keys)?;
    let items: Vec<&Value> = path.as_table().and_then(Table::as_list).into_iter().flatten().collect();
    let Some(walk) = first_walk(native.world()?, &items).filter(|walk| !walk.corners.is_empty()) else {
        return Err(
            "`follow` needs a list of vectors, as from `agent:path_to`, which gives nil when there is no way".into()
        );
    };
    let floor = native.world()?.origin_of(agent).floor;
    let target = match (options.get("target"), items[items.len() - 1]) {
        (Value::Nil, &Value::Vector(end)) => floor.point(end).into(),
        (Value::Nil, end) | (end, _) => native.target_of(end)?,
    };
    let world = native.world()?;
    let mut request =
        SeekRequest { target, path: &walk.corners, within: options.amount("within")?, brake: true, onward: None };
    if let Some(passage) = walk.passage {
        let planned_for = world.location_of(target, world.exit_of(passage).position);
        let onward = Some(Onward { passage, target, planned_for });
        request = SeekRequest { target: world.entry_of(passage).into(), within: None, onward, ..request };
    }
    let seek = Seek::start(world, agent, request);
    bind(native, DriveKind::Seek(seek), &options)
}

fn avoid(native: &mut Native) -> BindingResult {
    let agent = native.agent(1)?;
    let given = native.value(2, "the selector")?;
    let options = native.options(3, AVOID.keys)?;
    let what = match &given {
        Value::Nil => Avoided::Subject(Subject::Agents(Selector::Anyone)),
        Value::Text(name) if name == "walls" => Avoided::Walls,
        Value::Text(name) if name == "doors" => Avoided::Doors,
        other => Avoided::Subject(native.subject_of(other, &["walls", "doors"])?),
    };
    let default_range = match what {
        Avoided::Walls | Avoided::Doors => DEFAULT_WALL_RANGE,
        Avoided::Subject(Subject::Agents(Selector::Predator)) => native.world()?.group_of(agent).sight_range,
        Avoided::Subject(_) => DEFAULT_AVOID_RANGE,
    };
    let range = options.amount("range")?.unwrap_or(default_range).max(SHORTEST_AVOID_RANGE);
    let fov = options.amount("fov")?.unwrap_or(TAU);
    if fov > WIDEST_FOV {
        return Err(format!("`fov` is in radians, so {fov} is more than a full turn; write `math.rad({fov})`"));
    }
    bind(native, DriveKind::Avoid { what, range, fov }, &options)
}

fn avoid_sight(native: &mut Native) -> BindingResult {
    let selector = native.selector(2)?;
    bind_with_common_options(native, DriveKind::AvoidSight(selector))
}

fn steer(native: &mut Native) -> BindingResult {
    let vector = finite(native.vector(2)?)?;
    bind_with_common_options(native, DriveKind::Steer(vector))
}

fn watch(native: &mut Native) -> BindingResult {
    let subject = native.subject(2)?;
    bind_with_common_options(native, DriveKind::Watch(subject))
}

fn flock(native: &mut Native) -> BindingResult {
    let agent = native.agent(1)?;
    let options = only_options(native, &FLOCK)?;
    let with = match options.get("with") {
        Value::Nil => Selector::OwnGroup,
        selector => native.selector_of(selector)?,
    };
    let flock = Flock {
        with,
        range: options.amount("range")?.unwrap_or(native.world()?.group_of(agent).sight_range),
        spacing: options.amount("spacing")?.unwrap_or(DEFAULT_SPACING),
        linear: options.flag("linear")?.unwrap_or(false),
        separation: options.number("separation")?.unwrap_or(DEFAULT_SEPARATION),
        alignment: options.number("alignment")?.unwrap_or(DEFAULT_ALIGNMENT),
        cohesion: options.number("cohesion")?.unwrap_or(DEFAULT_COHESION),
    };
    bind(native, DriveKind::Flock(flock), &options)
}

fn face(native: &mut Native) -> BindingResult {
    let options = native.options(3, FACE.keys)?;
    let aim = match native.stack.number(2) {
        Some(heading) if (heading as f32).is_finite() => Aim::Heading(heading as f32),
        Some(heading) => return Err(format!("{heading} is not a heading")),
        None => Aim::Target(native.target(2)?),
    };
    let within = options.amount("within")?.unwrap_or(DEFAULT_FACING_TOLERANCE).max(LEAST_FACING_TOLERANCE);
    bind(native, DriveKind::Face { aim, within }, &options)
}

fn limit(native: &mut Native) -> BindingResult {
    let options = only_options(native, &LIMIT)?;
    let speed = options.amount("speed")?.unwrap_or(f32::MAX);
    let sight_range = options.amount("sight_range")?.unwrap_or(f32::MAX);
    bind(native, DriveKind::Limit { speed, sight_range }, &options)
}

fn hold(native: &mut Native) -> BindingResult {
    let options = only_options(native, &COMMON)?;
    bind(native, DriveKind::Hold, &options)
}

fn crouch(native: &mut Native) -> BindingResult {
    let options = only_options(native, &COMMON)?;
    bind(native, DriveKind::Crouch, &options)
}

fn pose(native: &mut Native) -> BindingResult {
    let posture = Posture::named(&native.name(2, "a pose")?)?;
    bind_with_common_options(native, DriveKind::Pose(posture))
}

/// Binds a `drive {}` that a script has defined. Its params are options too.
fn bind_custom(native: &mut Native) -> BindingResult {
    let Value::Text(name) = native.value(2, "the drive")? else {
        return Err(format!("`bind` needs a drive or the name of one, not {}", native.kind(2)));
    };
    let context = native.context()?;
    let library = context.tick_context.library;
    let definition = library.get(library.drive(&name, context.script())?);
    let param_names = definition.params.iter().map(|param| param.name.as_str());
    let known: Vec<&str> = COMMON.keys.iter().copied().chain(param_names).collect();
    let subject = native.subject(3)?;
    let mut options = native.options(4, &known)?;
    let given_params = options.0.fields().filter(|(key, _)| definition.param(key).is_some());
    let params = Table::record(given_params.map(|(key, value)| (key.as_str(), value.clone())));
    // A drive may have a param of this name, which then takes the place of the option.
    if definition.param("priority").is_some() {
        options.0.set("priority", Value::Nil);
    }
    bind(native, DriveKind::Custom { name: definition.name.clone(), subject, params, table: None }, &options)
}

fn stop(native: &mut Native) -> BindingResult {
    let handle = native.stack.handle_at(1);
    let context = native.context()?;
    if let Some(Handle::Drive(owner, serial)) = handle
        && context.me() == Some(owner)
        && let Some(own) = context.agent_data()
    {
        own.motor.drives.retain(|drive| drive.serial != serial);
        return Ok(0);
    }
    Err("a drive can be stopped only by the agent that bound it".into())
}
