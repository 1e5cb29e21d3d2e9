//! Follows a run from tick to tick, and poses everything in it that moves.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec2, Vec3, Vec3A};
use zaroff_engine::inspect::{DoorLeaf, Look, Prop};
use zaroff_engine::{AgentId, Image, Rgba, Sim};

use crate::figure::{HAND, MOST_JOINTS, Moment, Performer, Shape};
use crate::scenery::{GLASS, door_height};

/// The radius that an item's mesh is made for.
const ITEM_RADIUS: f32 = 0.3;
/// An item that has gone further than this many metres in a tick, and is not flying, was put there.
const LONGEST_SLIDE: f32 = 0.05;
const LOCKED_DOOR: Rgba = [205, 70, 70, 255];
const SKINS: [Rgba; 5] =
    [[240, 200, 172, 255], [222, 170, 130, 255], [186, 128, 90, 255], [140, 92, 62, 255], [104, 68, 48, 255]];
const HAIRS: [Rgba; 4] = [[42, 32, 28, 255], [96, 62, 38, 255], [28, 26, 30, 255], [176, 132, 70, 255]];

/// What a figure stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Identity {
    /// An agent.
    Agent(AgentId),
    /// What an agent sits on.
    Seat(AgentId),
    /// An item, by its number.
    Item(u32),
    /// A door, by its place in the level.
    Door(usize),
}

/// One posed figure.
#[derive(Clone, Copy)]
pub struct Instance<'a> {
    /// What it stands for.
    pub identity: Identity,
    /// Its skeleton and its mesh.
    pub shape: Shape,
    /// The image that is shown in its place, where that can be done.
    pub image: Option<&'a Arc<Image>>,
    /// From its own space to the world's.
    pub root: Affine3A,
    /// The frame of each joint, in its own space.
    pub bones: &'a [Affine3A],
    /// For [`Tint::Own`](crate::Tint::Own), and the two tints after it.
    pub colors: [Rgba; 3],
    /// The place of its floor among the level's.
    pub floor: usize,
}

struct PropTrack {
    shape: Shape,
    image: Option<Arc<Image>>,
    color: Rgba,
    radius: f32,
    floor: usize,
    before: Vec3,
    now: Vec3,
}

struct DoorTrack {
    before: Vec2,
    now: DoorLeaf,
}

/// It must see every tick for blends and footsteps to flow. After a gap, it starts afresh with every blend finished.
#[derive(Default)]
pub struct Animator {
    tick: Option<u64>,
    /// In the order of their numbers.
    performers: Vec<Performer>,
    images: BTreeMap<AgentId, Arc<Image>>,
    props: BTreeMap<u32, PropTrack>,
    /// By holder: the numbers of the items.
    carried: BTreeMap<AgentId, Vec<u32>>,
    loose: Vec<u32>,
    doors: Vec<DoorTrack>,
}

fn image_of(look: &Look) -> Option<Arc<Image>> {
    if let Look::Image(image) = look { Some(image.clone()) } else { None }
}

impl Animator {
    /// Takes in the run as it is now. Call it after each tick, and after any change between ticks.
    pub fn follow(&mut self, sim: &Sim) {
        let has_ticked = self.tick.is_some_and(|tick| tick + 1 == sim.tick());
        if !has_ticked && self.tick != Some(sim.tick()) {
            *self = Self::default();
        }
        self.tick = Some(sim.tick());
        self.follow_agents(sim, if has_ticked { 1.0 / sim.tick_rate() as f32 } else { 0.0 });
        self.follow_items(sim, has_ticked);
        let earlier = std::mem::take(&mut self.doors);
        for (place, now) in sim.inspector().door_leaves().into_iter().enumerate() {
            let same = earlier.get(place).filter(|track| track.now.hinge == now.hinge && has_ticked);
            self.doors.push(DoorTrack { before: same.map_or(now.leaf, |track| track.now.leaf), now });
        }
    }

    fn follow_agents(&mut self, sim: &Sim, dt: f32) {
        self.images.clear();
        // Those before `kept` have been seen to, and those from `next` on are still as they were.
        let mut kept = 0;
        let mut next = 0;
        for actor in sim.inspector().actors() {
            while self.performers.get(next).is_some_and(|known| known.agent < actor.agent) {
                next += 1;
            }
            match self.performers.get_mut(next).filter(|known| known.agent == actor.agent) {
                Some(known) => known.follow(&actor, dt),
                None => self.performers.insert(next, Performer::new(&actor)),
            }
            if kept != next {
                self.performers.swap(kept, next);
            }
            kept += 1;
            next += 1;
            self.images.extend(image_of(actor.look).map(|image| (actor.agent, image)));
        }
        self.performers.truncate(kept);
    }

    fn follow_items(&mut self, sim: &Sim, has_ticked: bool) {
        let earlier = std::mem::take(&mut self.props);
        self.carried.clear();
        self.loose.clear();
        for Prop { number, look, color, radius, floor, position, holder, is_flying } in sim.inspector().props() {
            let was_at = earlier.get(&number).map(|track| track.now).filter(|_| has_ticked);
            let before = was_at.filter(|before| is_flying || before.distance(position) < LONGEST_SLIDE);
            let track = PropTrack {
                shape: look.map_or(Shape::Item, |look| Shape::of(look).unwrap_or(Shape::Disc)),
                image: look.and_then(image_of),
                color,
                radius,
                floor,
                before: before.unwrap_or(position),
                now: position,
            };
            self.props.insert(number, track);
            holder.map_or(&mut self.loose, |holder| self.carried.entry(holder).or_default()).push(number);
        }
    }

    pub(crate) fn agent_count(&self) -> usize {
        self.performers.len()
    }

    /// Poses every figure. `blend` is from 0 at the tick before to 1 at this one. `is_distant` is given a person's
    /// position and height, and says whether it is not worth posing.
    pub fn pose(&self, blend: f32, is_distant: impl Fn(Vec3, f32) -> bool, mut show: impl FnMut(Instance)) {
        let mut bones = [Affine3A::IDENTITY; MOST_JOINTS];
        for performer in &self.performers {
            let moment = performer.moment(blend);
            let mut shape = performer.shape.unwrap_or(Shape::Disc);
            if shape == Shape::Person && is_distant(moment.position.into(), moment.scale * shape.height()) {
                shape = Shape::Pawn;
            }
            shape.pose(&moment, &mut bones);
            let number = performer.agent.number() as usize;
            let body = Instance {
                identity: Identity::Agent(performer.agent),
                shape,
                image: self.images.get(&performer.agent),
                root: moment.root(),
                bones: &bones[..shape.joints().len()],
                colors: [performer.color, SKINS[number * 3 % SKINS.len()], HAIRS[number % HAIRS.len()]],
                floor: performer.floor,
            };
            show(body);
            if shape == Shape::Person && moment.weights.sit > 0.0 {
                let grown = Affine3A::from_scale(Vec3::splat((3.0 * moment.weights.sit).min(1.0)));
                let identity = Identity::Seat(performer.agent);
                show(Instance {
                    identity,
                    shape: Shape::Stool,
                    root: body.root * grown,
                    bones: &[Affine3A::IDENTITY],
                    ..body
                });
            }
            for (order, &number) in self.carried.get(&performer.agent).into_iter().flatten().enumerate() {
                let track = &self.props[&number];
                track.show(number, grip(&body, order, track.radius), moment.facing, &mut show);
            }
        }
        for &number in &self.loose {
            let track = &self.props[&number];
            track.show(number, track.before.lerp(track.now, blend), Vec3A::X, &mut show);
        }
        for track in &self.doors {
            show(track.instance(blend));
        }
    }
}

/// Where the bottom of a carried item goes. A person fills the right hand first, and anything else carries on top.
fn grip(holder: &Instance, order: usize, radius: f32) -> Vec3 {
    if holder.shape != Shape::Person {
        let top = holder.bones[0].translation.y.max(0.2) + 0.15;
        return holder.root.transform_point3(Vec3::Y * top) + Vec3::Y * 2.0 * radius * order as f32;
    }
    let palm = holder.bones[HAND[1 - order % 2]].transform_point3(Vec3::new(0.0, -0.1, 0.0));
    holder.root.transform_point3(palm) + Vec3::Y * radius * (2.0 * (order / 2) as f32 - 0.6)
}

impl PropTrack {
    fn show(&self, number: u32, position: Vec3, facing: Vec3A, show: &mut impl FnMut(Instance)) {
        let moment =
            Moment { position: position.into(), facing, scale: self.radius / ITEM_RADIUS, ..Moment::default() };
        let mut bones = [Affine3A::IDENTITY; MOST_JOINTS];
        if self.shape == Shape::Person {
            for (bone, joint) in bones.iter_mut().zip(self.shape.joints()) {
                bone.translation = joint.rest.into();
            }
        } else {
            self.shape.pose(&moment, &mut bones);
        }
        show(Instance {
            identity: Identity::Item(number),
            shape: self.shape,
            image: self.image.as_ref(),
            root: moment.root(),
            bones: &bones[..self.shape.joints().len()],
            colors: [self.color, SKINS[0], HAIRS[0]],
            floor: self.floor,
        });
    }
}

impl DoorTrack {
    fn instance(&self, blend: f32) -> Instance<'static> {
        let DoorLeaf { index, hinge, leaf, floor, is_locked, fabric } = self.now;
        let way = self.before.lerp(leaf, blend);
        let size = Vec3::new(1.0, door_height(fabric), leaf.length());
        let color = if fabric.blocks_sight { fabric.color } else { GLASS };
        Instance {
            identity: Identity::Door(index),
            shape: Shape::Door,
            image: None,
            root: Affine3A::from_scale_rotation_translation(size, Quat::from_rotation_y(way.x.atan2(way.y)), hinge),
            bones: &[Affine3A::IDENTITY],
            colors: [if is_locked { LOCKED_DOOR } else { color }; 3],
            floor,
        }
    }
}
