//! The agents and items at one tick, with what it takes to pose them. World (x, y) is (x, z) here, and y is up.

use glam::{Vec2, Vec3};

use super::inspector::Inspector;
use crate::base::{AgentId, DoorId, ItemId, Location, Rgba};
use crate::locomotion::{Aim, DriveKind, Feet, Motor, Posture};
use crate::sense::Eye;
use crate::world::{Crossing, ItemState, Look, Target, World};

/// Metres beyond its radius from which an agent can have a hand on a door.
const ARM_REACH: f32 = 1.1;
/// The share of a door's width from its hinge to its handle, and the handle's height in metres.
const HANDLE_SHARE: f32 = 0.85;
const HANDLE_HEIGHT: f32 = 1.05;
/// The height of a face, as a share of the body's.
const FACE_SHARE: f32 = 0.92;

/// One living agent.
#[derive(Clone, Debug)]
pub struct Actor<'a> {
    /// Which agent.
    pub agent: AgentId,
    /// What it is drawn as.
    pub look: &'a Look,
    /// Its colour.
    pub color: Rgba,
    /// The place of its floor among [`Inspector::storeys`].
    pub floor: usize,
    /// The point of the floor beneath it. On a link, it is as far across as its time.
    pub position: Vec3,
    /// A unit vector.
    pub facing: Vec2,
    /// Metres a second.
    pub velocity: Vec3,
    /// In metres.
    pub radius: f32,
    /// In metres, when it stands.
    pub height: f32,
    /// Whether it crouches.
    pub is_crouching: bool,
    /// Whether it is on a link that is too steep to walk.
    pub is_climbing: bool,
    /// Whether `agent:pose` asks for each of [`Posture::ALL`].
    pub postures: [bool; Posture::ALL.len()],
    /// The left and the right. `None` unless it walks in the steps gait.
    pub feet: Option<[ActorFoot; 2]>,
    /// The point that it watches.
    pub gaze: Option<Vec3>,
    /// The handle of a door that it is moving.
    pub handle: Option<Vec3>,
    /// How many items it carries.
    pub carried: usize,
}

/// A foot, as the steps gait has placed it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ActorFoot {
    /// The point of the floor beneath its ankle.
    pub position: Vec3,
    /// A unit vector.
    pub facing: Vec2,
    /// How much of its step is over, from 0 to 1. It is 0 while the foot is planted.
    pub swing: f32,
}

/// One item.
#[derive(Clone, Debug)]
pub struct Prop<'a> {
    /// A number that is the item's for as long as it lasts.
    pub number: u32,
    /// `None` for the plain shape of an item.
    pub look: Option<&'a Look>,
    /// Its colour.
    pub color: Rgba,
    /// In metres.
    pub radius: f32,
    /// The point that it rests on, or is flying through.
    pub position: Vec3,
    /// The place of its floor among [`Inspector::storeys`].
    pub floor: usize,
    /// Whether it has been launched, and has not landed.
    pub is_flying: bool,
    /// Who carries it.
    pub holder: Option<AgentId>,
}

pub(super) fn in_space(world: &World, Location { position, floor }: Location) -> Vec3 {
    Vec3::new(position.x, world.level.floors[floor.index()].elevation, position.y)
}

impl<'a> Inspector<'a> {
    /// In the order of their numbers.
    pub fn actors(self) -> impl Iterator<Item = Actor<'a>> {
        let world = self.world();
        let hands = hands_on_doors(world);
        world.living().map(move |agent| {
            let handle = hands.iter().find(|hand| hand.agent == agent).map(|hand| hand.handle);
            Actor { handle, ..actor(world, agent, &self.sim.state.mind(agent).data.motor) }
        })
    }

    /// In the order of their numbers.
    pub fn props(self) -> impl Iterator<Item = Prop<'a>> {
        let world = self.world();
        world.state.items.present().map(|(id, _)| prop(world, id))
    }

    /// Whether one agent can see another now.
    pub fn can_see(self, watcher: AgentId, other: AgentId) -> bool {
        self.sees(watcher, Target::Agent(other))
    }

    /// Whether an agent can see the item that has this [`Prop::number`] now.
    pub fn can_see_item(self, watcher: AgentId, number: u32) -> bool {
        self.sees(watcher, Target::Item(ItemId(number.wrapping_sub(1))))
    }

    fn sees(self, watcher: AgentId, target: Target) -> bool {
        let world = self.world();
        world.exists(Target::Agent(watcher)) && world.exists(target) && Eye::of(world, watcher).sees(target)
    }
}

fn actor<'a>(world: &'a World, agent: AgentId, motor: &Motor) -> Actor<'a> {
    let body = world.body(agent);
    let position = in_space(world, body.location());
    let mut postures = [false; Posture::ALL.len()];
    for posture in motor.postures() {
        postures[posture as usize] = true;
    }
    let mut actor = Actor {
        agent,
        look: &world.group(body.group).look,
        color: world.profile(agent).color(&world.groups).rgba,
        floor: body.floor.index(),
        position,
        facing: body.facing,
        velocity: Vec3::new(body.velocity.x, 0.0, body.velocity.y),
        radius: world.radius_of(agent),
        height: world.height_of(agent),
        is_crouching: body.crouching,
        is_climbing: false,
        postures,
        feet: motor.feet.as_deref().map(|feet| placed_feet(world, feet, position)),
        gaze: gaze(world, agent, motor),
        handle: None,
        carried: world.state.items.carried_by(agent).len(),
    };
    if let Some(Crossing { passage, since, until: Some(until) }) = world.crossing_of(agent) {
        let exit = world.exit_of(passage);
        let across = world.space().offset(body.position, exit.position);
        let way = Vec3::new(across.x, in_space(world, exit).y - position.y, across.y);
        let ticks = (until - since).max(1) as f32;
        actor.position += way * ((world.state.tick - since) as f32 / ticks).min(1.0);
        actor.velocity = way / (ticks * world.dt());
        actor.is_climbing = is_steep(way);
        // A ladder is faced on the way down too.
        let ahead = if actor.is_climbing && way.y < 0.0 { -across } else { across };
        actor.facing = ahead.normalize_or(body.facing);
        actor.feet = None;
    }
    actor
}

/// Whether a link is a ladder rather than stairs.
pub(super) fn is_steep(way: Vec3) -> bool {
    way.y.abs() > Vec2::new(way.x, way.z).length()
}

fn placed_feet(world: &World, feet: &Feet, body: Vec3) -> [ActorFoot; 2] {
    let swing = feet.step.map_or(0.0, |step| 1.0 - step.moves_left as f32 / step.moves as f32);
    std::array::from_fn(|side| {
        let foot = feet.feet[side];
        let near = world.space().near(Vec2::new(body.x, body.z), foot.position);
        let swing = if side == feet.swinging as usize { swing } else { 0.0 };
        ActorFoot { position: Vec3::new(near.x, body.y, near.y), facing: foot.facing, swing }
    })
}

/// What it faces comes first, then what it watches and can see, and then an agent that it makes for.
fn gaze(world: &World, agent: AgentId, motor: &Motor) -> Option<Vec3> {
    let kinds = || motor.drives.iter().map(|drive| &drive.kind);
    let faced = kinds().find_map(|kind| match kind {
        DriveKind::Face { aim: Aim::Target(target), .. } => Some(*target),
        _ => None,
    });
    let watched = || {
        kinds().find_map(|kind| match kind {
            DriveKind::Watch(subject) => subject.seen_with(&Eye::of(world, agent)),
            _ => None,
        })
    };
    let pursued = || {
        kinds().find_map(|kind| match kind {
            DriveKind::Seek(seek) if matches!(seek.target, Target::Agent(_)) => Some(seek.target),
            _ => None,
        })
    };
    let target = faced.or_else(watched).or_else(pursued).filter(|&target| world.exists(target))?;
    let from = world.body(agent).position;
    let at = world.location_of(target, from);
    let height = match target {
        Target::Agent(other) => FACE_SHARE * world.eye_height_of(other),
        Target::Item(_) => 0.0,
        _ => FACE_SHARE * world.eye_height_of(agent),
    };
    Some(in_space(world, Location { position: world.space().near(from, at.position), ..at }) + Vec3::Y * height)
}

struct HandOnDoor {
    agent: AgentId,
    handle: Vec3,
}

/// For each door that is swinging, the nearest agent that faces it and could touch it.
fn hands_on_doors(world: &World) -> Vec<HandOnDoor> {
    let hand_on = |door: DoorId| {
        let (written, state) = (&world.level.doors[door.index()], &world.state.doors[door.index()]);
        if state.angle == state.goal || state.is_open() && state.goal != 0.0 {
            return None;
        }
        let leaf = state.leaf(written.line);
        let at = Location { position: leaf.a + leaf.vector() * HANDLE_SHARE, floor: written.frame.floor };
        let offset = |agent: AgentId| world.space().offset(world.body(agent).position, written.frame.position);
        let can_touch = |&agent: &AgentId| {
            let body = world.body(agent);
            let reach = world.radius_of(agent) + ARM_REACH + written.length() / 2.0;
            body.floor == at.floor && offset(agent).length() < reach && offset(agent).dot(body.facing) > 0.0
        };
        let agent =
            world.living().filter(can_touch).min_by(|&a, &b| offset(a).length().total_cmp(&offset(b).length()))?;
        Some(HandOnDoor { agent, handle: in_space(world, at) + Vec3::Y * HANDLE_HEIGHT })
    };
    (0..world.level.doors.len()).map(DoorId::at).filter_map(hand_on).collect()
}

fn prop(world: &World, id: ItemId) -> Prop<'_> {
    let kind = world.kind_of(id);
    let mut prop = Prop {
        number: id.0 + 1,
        floor: world.location_of_item(id).floor.index(),
        is_flying: matches!(world.item(id).state, ItemState::Flying(_)),
        look: kind.look.as_ref(),
        color: kind.attributes.color.rgba,
        radius: kind.radius,
        position: in_space(world, world.location_of_item(id)),
        holder: None,
    };
    match &world.item(id).state {
        &ItemState::Carried(holder) => prop.holder = Some(holder),
        ItemState::Flying(flight) => prop.position.y += flight.height_at(flight.flown),
        ItemState::Lying | ItemState::Removed => {}
    }
    prop
}
