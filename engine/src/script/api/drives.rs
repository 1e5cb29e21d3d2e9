//! Binding drives.

use std::f32::consts::TAU;

use super::Access::Call;
use super::Member;
use super::arguments::{Options, finite};
use crate::base::{Handle, Table, Value};
use crate::locomotion::{Aim, Avoided, DriveKind, Flock, Seek, Subject};
use crate::script::stack::Native;
use crate::world::{Selector, Target};

const PLAIN: &[&str] = &["weight", "lasting"];
const ATTRACT: &[&str] = &["weight", "lasting", "within", "brake"];
const FOLLOW: &[&str] = &["weight", "lasting", "within", "target"];
const AVOID: &[&str] = &["weight", "lasting", "range", "fov"];
const FLOCK: &[&str] =
    &["weight", "lasting", "with", "range", "spacing", "linear", "separation", "alignment", "cohesion"];
const FACE: &[&str] = &["weight", "lasting", "within"];
const LIMIT: &[&str] = &["speed", "sight_range", "lasting"];
pub const OPTIONS: &[(&str, &[&str])] = &[
    ("DriveOptions", PLAIN),
    ("AttractOptions", ATTRACT),
    ("FollowOptions", FOLLOW),
    ("AvoidOptions", AVOID),
    ("FlockOptions", FLOCK),
    ("FaceOptions", FACE),
    ("LimitOptions", LIMIT),
];

pub const MEMBERS: &[Member] = &[
    ("attract", Call, attract),
    ("follow", Call, follow),
    ("avoid", Call, avoid),
    ("avoid_sight", Call, |native| plain(native, |native| native.selector(2).map(DriveKind::AvoidSight))),
    ("steer", Call, |native| plain(native, |native| finite(native.vector(2)?).map(DriveKind::Steer))),
    ("watch", Call, |native| plain(native, |native| native.subject(2).map(DriveKind::Watch))),
    ("flock", Call, flock),
    ("face", Call, face),
    ("limit", Call, limit),
    ("bind", Call, custom),
];

pub const HANDLE: &[Member] = &[("stop", Call, stop)];

fn bind(native: &mut Native, kind: DriveKind, options: &Options) -> Result<usize, String> {
    native.own_agent()?;
    let (weight, lasting) = (options.number("weight")?.unwrap_or(1.0), options.flag("lasting")?.unwrap_or(false));
    let handle = native.context()?.bind(kind, weight, lasting)?;
    native.give(Value::Handle(handle))
}

fn plain(native: &mut Native, kind: impl FnOnce(&mut Native) -> Result<DriveKind, String>) -> Result<usize, String> {
    let (kind, options) = (kind(native)?, native.options(3, PLAIN)?);
    bind(native, kind, &options)
}

/// The options of a drive that takes nothing else. A second table is read too, as every other drive has one.
fn only_options(native: &Native, known: &[&str]) -> Result<Options, String> {
    let mut options = native.options(2, known)?;
    native.options(3, known)?.0.fields().for_each(|(key, value)| options.0.set(key, value.clone()));
    Ok(options)
}

fn attract(native: &mut Native) -> Result<usize, String> {
    let (agent, target, options) = (native.agent(1)?, native.target(2)?, native.options(3, ATTRACT)?);
    let seek = Seek::new(
        native.world()?,
        agent,
        target,
        &[],
        options.amount("within")?,
        options.flag("brake")?.unwrap_or(true),
    );
    bind(native, DriveKind::Seek(seek), &options)
}

fn follow(native: &mut Native) -> Result<usize, String> {
    let (agent, path, options) = (native.agent(1)?, native.value(2, "the path")?, native.options(3, FOLLOW)?);
    let point = |value: &Value| if let Value::Vector(point) = value { finite(*point).ok() } else { None };
    let points =
        path.as_table().and_then(Table::as_list).and_then(|items| items.map(point).collect::<Option<Vec<_>>>());
    let Some(points) = points.filter(|points| !points.is_empty()) else {
        return Err(
            "`follow` needs a list of vectors, as from `agent:path_to`, which gives nil when there is no way".into()
        );
    };
    let target = match options.get("target") {
        Value::Nil => Target::Point(points[points.len() - 1]),
        target => native.target_of(target)?,
    };
    let seek = Seek::new(native.world()?, agent, target, &points, options.amount("within")?, true);
    bind(native, DriveKind::Seek(seek), &options)
}

fn avoid(native: &mut Native) -> Result<usize, String> {
    let (agent, what, options) = (native.agent(1)?, native.value(2, "the selector")?, native.options(3, AVOID)?);
    let what = match what.as_text().map(|name| name.as_str()) {
        Some("walls") => Avoided::Walls,
        Some("doors") => Avoided::Doors,
        _ if what.is_nil() => Avoided::Subject(Subject::Agents(Selector::Anyone)),
        _ => Avoided::Subject(native.subject_of(&what, &["walls", "doors"])?),
    };
    let usual_range = match what {
        // Short enough that the two sides of a one-metre doorway do not turn an agent back.
        Avoided::Walls | Avoided::Doors => 0.5,
        Avoided::Subject(Subject::Agents(Selector::Predator)) => native.world()?.group_of(agent).sight_range,
        Avoided::Subject(_) => 2.0,
    };
    let (range, fov) =
        (options.amount("range")?.unwrap_or(usual_range).max(0.01), options.amount("fov")?.unwrap_or(TAU));
    if fov > TAU + 0.01 {
        return Err(format!("`fov` is in radians, so {fov} is more than a full turn; write `math.rad({fov})`"));
    }
    bind(native, DriveKind::Avoid { what, range, fov }, &options)
}

fn flock(native: &mut Native) -> Result<usize, String> {
    let (agent, options) = (native.agent(1)?, only_options(native, FLOCK)?);
    let with =
        if options.get("with").is_nil() { Selector::OwnGroup } else { native.selector_of(options.get("with"))? };
    let flock = Flock {
        with,
        range: options.amount("range")?.unwrap_or(native.world()?.group_of(agent).sight_range),
        spacing: options.amount("spacing")?.unwrap_or(1.0),
        linear: options.flag("linear")?.unwrap_or(false),
        separation: options.number("separation")?.unwrap_or(1.0),
        alignment: options.number("alignment")?.unwrap_or(1.0),
        cohesion: options.number("cohesion")?.unwrap_or(0.5),
    };
    bind(native, DriveKind::Flock(flock), &options)
}

fn face(native: &mut Native) -> Result<usize, String> {
    let options = native.options(3, FACE)?;
    let aim = match native.stack.number(2) {
        Some(heading) if (heading as f32).is_finite() => Aim::Heading(heading as f32),
        Some(heading) => return Err(format!("{heading} is not a heading")),
        None => Aim::Target(native.target(2)?),
    };
    bind(native, DriveKind::Face { aim, within: options.amount("within")?.unwrap_or(0.02).max(0.011) }, &options)
}

fn limit(native: &mut Native) -> Result<usize, String> {
    let options = only_options(native, LIMIT)?;
    let (speed, sight_range) =
        (options.amount("speed")?.unwrap_or(f32::MAX), options.amount("sight_range")?.unwrap_or(f32::MAX));
    bind(native, DriveKind::Limit { speed, sight_range }, &options)
}

fn custom(native: &mut Native) -> Result<usize, String> {
    let Value::Text(name) = native.value(2, "the drive")? else {
        return Err(format!("`bind` needs a drive or the name of one, not {}", native.kind(2)));
    };
    let context = native.context()?;
    let library = context.stage.library;
    let key = library.drive(&name, context.script())?;
    let definition = library.get(key);
    let known: Vec<&str> =
        PLAIN.iter().copied().chain(definition.params.iter().map(|param| param.name.as_str())).collect();
    let (subject, options) = (native.subject(3)?, native.options(4, &known)?);
    let params = Table::record(
        options
            .0
            .fields()
            .filter(|(key, _)| definition.param(key).is_some())
            .map(|(key, value)| (key.as_str(), value.clone())),
    );
    bind(native, DriveKind::Custom { name: definition.name.clone(), subject, params, table: None }, &options)
}

fn stop(native: &mut Native) -> Result<usize, String> {
    let (handle, context) = (native.stack.handle_at(1), native.context()?);
    match (handle, context.me(), context.own()) {
        (Some(Handle::Drive(owner, serial)), Some(me), Some(own)) if owner == me => {
            own.motor.drives.retain(|drive| drive.serial != serial)
        }
        _ => return Err("a drive can be stopped only by the agent that bound it".into()),
    }
    Ok(0)
}
