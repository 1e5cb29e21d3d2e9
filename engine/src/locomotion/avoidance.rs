//! How solid bodies get past one another: they step aside early and, where walls leave no way round, take turns.

use glam::{Vec2, Vec4};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::collision::{self, Contact, Nearby};
use super::{Intent, Mover};
use crate::base::AgentId;
use crate::geometry::Segment;
use crate::world::{BodyLanguage, Target, World};

/// Seconds ahead that it looks for a collision.
const FORESIGHT: f32 = 1.8;
/// Right of way lost each time it is passed on to the next body in the way.
const RELAY_LOSS: f32 = 0.05;
/// Seconds of free movement after which a claim to go first lapses.
const CLAIM_LAPSES: f32 = 2.0;
/// The gap that it likes to leave when passing, in metres.
pub(super) const PERSONAL_SPACE: f32 = 0.15;
/// The gap that it keeps in a queue.
const QUEUE_SPACE: f32 = 0.1;
/// The cosine of the widest angle between two ways that are not opposed.
const SAME_WAY: f32 = -0.3;
/// How hard it bears right against oncoming traffic, for each part of its own way. It is scaled by what the gait sheds
/// in a tick, so that it comes to the same in either gait and at any tick rate.
const KEEP_RIGHT: f32 = 2.4;
/// How many bodies back from a wall a crowd that is held up takes turns.
const QUEUE_DEPTH: u8 = 30;
/// Seconds at a standstill in the open after which it is boxed in, and how many bodies around it then take turns.
const BOXED_IN: f32 = 2.0;
const BOX_DEPTH: u8 = 6;
/// Seconds in which it would close up on the one in front.
pub(super) const HEADWAY: f32 = 0.2;

/// The direction of `offset`, bent so as to pass those on a collision course. Head-on, both keep right.
pub(super) fn sidestep(mover: &Mover, offset: Vec2, stops_there: bool, target: Target) -> Vec2 {
    let Mover { world, body, group, speed, .. } = *mover;
    let way = offset.normalize_or_zero();
    if !group.solid {
        return way;
    }
    let reach = (speed * FORESIGHT).clamp(1.0, 4.0) / 2.0 + group.radius;
    let centre = way * (reach - group.radius);
    let (mut swerve, own, widest) = (0.0, way * speed, group.radius + world.widest + PERSONAL_SPACE);
    let furthest = Vec4::splat(if stops_there { offset.length() } else { f32::MAX });
    world.crowd.quads(
        body.position + centre,
        reach + world.widest,
        #[inline(always)]
        |quad| {
            let ((x, y), velocity) = ((quad.x + centre.x, quad.y + centre.y), quad.velocity);
            let (closing, ahead) = ((own.x - velocity.0, own.y - velocity.1), x * way.x + y * way.y);
            let (pace, gain) = (closing.0 * closing.0 + closing.1 * closing.1, x * closing.0 + y * closing.1);
            let aside = x * closing.1 - y * closing.0;
            let on_the_way = quad.in_range & ahead.cmpgt(Vec4::ZERO) & ahead.cmple(furthest);
            let on_course =
                gain.cmpge(Vec4::ZERO) & gain.cmplt(pace * FORESIGHT) & (aside * aside).cmplt(pace * (widest * widest));
            quad.each(on_the_way & on_course, |other, from_centre| {
                let (to_other, closing) = (from_centre + centre, own - other.velocity);
                let seconds = to_other.dot(closing) / closing.length_squared();
                let (miss, needed) = (to_other - closing * seconds, group.radius + other.radius + PERSONAL_SPACE);
                if other.solid && other.id != mover.id && target != Target::Agent(other.id) {
                    let away = if way.perp_dot(miss) > 0.02 { -2.0 } else { 2.0 };
                    swerve += away * (1.0 - seconds / FORESIGHT) * (1.0 - miss.length() / needed).max(0.0);
                }
            });
        },
    );
    if swerve == 0.0 {
        return way;
    }
    let bent = (way + way.perp() * f32::clamp(swerve, -1.0, 1.0)).normalize_or_zero();
    // There is no passing on the side where a wall is.
    let probe = Segment::new(body.position, body.position + bent * (group.radius + 0.4));
    if world.level.is_clear(probe) { bent } else { way }
}

/// Whether it is shoulder to shoulder with another agent that is also trying to move.
pub(super) fn is_queueing(world: &World, agent: AgentId) -> bool {
    let (radius, mut queueing) = (world.group_of(agent).radius + 3.0 * PERSONAL_SPACE, false);
    world.crowd.around(world.body(agent).position, radius + world.widest, |other, offset| {
        queueing |= other.id != agent
            && other.solid
            && offset.length() < radius + other.radius
            && world.body(other.id).signals.claim > 0.0
            && world.group(other.group).speed > 0.0;
    });
    queueing
}

/// How long an agent has been held up, which is its claim to go first.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Patience {
    /// Seconds since it was first held up; zero if it is not.
    waited: f32,
    /// Seconds that it has been moving freely.
    free: f32,
    /// Rises while it gets nowhere, and falls while it does.
    #[serde(default)]
    stalled: f32,
}

/// How an agent moves once it has allowed for its neighbours, and what it tells them.
pub(super) struct Yielding {
    pub velocity: Vec2,
    pub signals: BodyLanguage,
}

impl Patience {
    /// The claim lapses only after a spell of free movement, so whoever wins a doorway keeps it until through.
    pub fn observe(&mut self, wish: Vec2, velocity: Vec2, dt: f32) {
        let held = velocity.dot(wish) < 0.5 * wish.length_squared();
        let stalled = velocity.dot(wish) < 0.1 * wish.length_squared();
        self.stalled = (self.stalled + if stalled { dt } else { -dt }).clamp(0.0, 2.0 * BOXED_IN);
        self.free = if held { 0.0 } else { (self.free + dt).min(2.0 * CLAIM_LAPSES) };
        self.waited = if self.free > CLAIM_LAPSES { 0.0 } else { self.waited + dt };
    }

    /// In the open there is nearly always a way round, and waiting for one another would only start a jam.
    #[inline]
    pub fn negotiate(&self, mover: &Mover, intent: &Intent, nearby: &Nearby, quarry: Option<AgentId>) -> Yielding {
        let (way, contacts) = (intent.wish.normalize_or_zero(), &nearby.contacts[..]);
        // A fraction from the id settles ties.
        let rank = (mover.id.0.wrapping_mul(40_503) % 1024) as f32 / 1024.0;
        let claim = if way == Vec2::ZERO { 0.0 } else { 1.0 + self.waited + rank };
        let passed_on = || contacts.iter().map(|it| mover.world.body(it.id).signals.hemmed).max().unwrap_or(0);
        let hemmed = match nearby.by_wall {
            true => QUEUE_DEPTH,
            false if self.waited == 0.0 && way != Vec2::ZERO => 0,
            false => passed_on().saturating_sub(1).max(if self.stalled > BOXED_IN { BOX_DEPTH } else { 0 }),
        };
        let signals = BodyLanguage { wish: intent.wish, way, claim, quarry, hemmed };
        if hemmed > 0 {
            self.take_turns(mover, intent, contacts, signals, rank)
        } else if way == Vec2::ZERO {
            let aside = contacts.iter().map(|contact| make_way(mover, contact)).sum::<Vec2>() * mover.speed;
            Yielding { velocity: (intent.velocity + aside * intent.response).clamp_length_max(mover.speed), signals }
        } else {
            Yielding { velocity: intent.velocity, signals }
        }
    }

    /// Of any two bodies that meet, one keeps its distance and the other carries on. That distance is the slack
    /// which lets a crowd back out of a wedge.
    fn take_turns(
        &self,
        mover: &Mover,
        intent: &Intent,
        contacts: &[Contact],
        mut signals: BodyLanguage,
        rank: f32,
    ) -> Yielding {
        let BodyLanguage { way, quarry, .. } = signals;
        let (mut betters, mut opposed) = (SmallVec::<[(&Contact, bool); 8]>::new(), false);
        // Nobody keeps its distance from the one it is after, or makes way for the one that is after it.
        for contact in contacts.iter().filter(|contact| Some(contact.id) != quarry) {
            let other = &mover.world.body(contact.id).signals;
            let close = contact.gap < 2.0 * PERSONAL_SPACE;
            if other.way == Vec2::ZERO || other.quarry == Some(mover.id) {
                continue;
            } else if way == Vec2::ZERO {
                // A bystander is swept along with whoever has the best claim to its spot, and speaks for them.
                if close && other.way.dot(contact.toward) < 0.1 && other.claim > mover.body.signals.claim {
                    betters.push((contact, true));
                    if other.claim - RELAY_LOSS > signals.claim {
                        (signals.way, signals.claim) = (other.way, other.claim - RELAY_LOSS);
                    }
                }
            } else if way.dot(other.way) > SAME_WAY {
                // Bound the same way, they share their claim, and the one in front goes first.
                signals.claim = if close { signals.claim.max(other.claim - RELAY_LOSS) } else { signals.claim };
                if ((way + other.way).dot(contact.toward), mover.id) > (0.0, contact.id) {
                    betters.push((contact, false));
                }
            } else {
                opposed |= way.dot(contact.toward) > 0.3;
                if (other.claim, contact.id) > (mover.body.signals.claim, mover.id) {
                    betters.push((contact, true));
                }
            }
        }

        // Keeping right against oncoming traffic makes lanes, and fidgeting shakes a jam loose.
        let lean = if opposed { KEEP_RIGHT * intent.response } else { 0.0 }
            + if contacts.is_empty() { 0.0 } else { self.fidget(mover, rank) };
        let lean = if intent.bound_somewhere { lean } else { 0.0 };
        let mut velocity = intent.velocity + way.perp() * intent.wish.length() * lean;
        // The nearest is allowed for last, so that it has the last word.
        betters.sort_by(|a, b| b.0.gap.total_cmp(&a.0.gap));
        for (contact, steps_aside) in betters {
            let space = if way == Vec2::ZERO { 1.2 * PERSONAL_SPACE } else { QUEUE_SPACE };
            velocity = keep_distance(mover, velocity, contact, space, steps_aside);
        }
        let velocity = velocity.clamp_length_max(mover.speed);
        if velocity != intent.velocity {
            signals.wish = velocity;
        }
        Yielding { velocity, signals }
    }

    /// A sideways share of its speed, which changes every so often while it is held up.
    fn fidget(&self, mover: &Mover, rank: f32) -> f32 {
        if self.free > 0.0 || self.waited < 1.0 {
            return 0.0;
        }
        let beat = (mover.world.time() / 0.7 + f64::from(rank)) as u32;
        let noise = beat.wrapping_add(mover.id.0.wrapping_mul(7919)).wrapping_mul(2_654_435_761) >> 16;
        (noise as f32 / 32768.0 - 1.0) * 0.2
    }
}

/// The share of its speed at which a bystander in the open steps out of a neighbour's way.
fn make_way(mover: &Mover, contact: &Contact) -> Vec2 {
    let BodyLanguage { way, quarry, .. } = mover.world.body(contact.id).signals;
    if way.dot(contact.toward) >= 0.0 || quarry == Some(mover.id) {
        return Vec2::ZERO;
    }
    way.perp() * -way.perp_dot(contact.toward).signum() * (1.0 - contact.gap / (2.0 * PERSONAL_SPACE)).clamp(0.0, 1.0)
}

/// Slows, or backs off, so as to leave `space` metres to a neighbour.
fn keep_distance(mover: &Mover, velocity: Vec2, contact: &Contact, space: f32, steps_aside: bool) -> Vec2 {
    let (other, toward) = (mover.world.body(contact.id), contact.toward);
    let seconds = if contact.gap > space { HEADWAY } else { 0.1 };
    let allowed = (contact.gap - space) / mover.dt.max(seconds) + 0.8 * other.velocity.dot(toward);
    let excess = velocity.dot(toward) - allowed;
    if excess <= 0.0 {
        return velocity;
    }
    // To their left, which face to face is its own right, unless it is already well over to the other side.
    let side = other.signals.way.perp() * if other.signals.way.perp_dot(toward) > -0.3 { -1.0 } else { 1.0 };
    let yielding = velocity - toward * excess + if steps_aside { side * excess * 0.7 } else { Vec2::ZERO };
    if allowed < 0.0 {
        let along_walls = |velocity: Vec2| collision::along_walls(mover, velocity * 0.05) / 0.05;
        let (slide, aside) = (along_walls(-toward), along_walls(yielding.clamp_length_max(mover.speed)));
        // With a wall at its back, or one that would turn its sidestep against them, it backs along the wall instead.
        if slide.length() < 0.7 || (steps_aside && aside.dot(toward) > 0.3 * allowed) {
            let ahead_of_them = toward.perp() * toward.perp().dot(other.signals.way).signum();
            return if slide.length() > 1e-3 { slide.normalize() } else { ahead_of_them } * -allowed;
        } else if steps_aside {
            return aside;
        }
    }
    yielding
}
