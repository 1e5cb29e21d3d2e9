//! How solid bodies get past one another: they step aside early, and at close quarters one gives way.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::collision::{Contact, PERSONAL_SPACE};
use super::{Intent, Mover};
use crate::base::AgentId;
use crate::geometry::Segment;
use crate::world::{Target, World};

/// Seconds ahead that it looks for a collision.
const FORESIGHT: f32 = 1.8;
/// Right of way lost each time it is passed on to the next body in the way.
const RELAY_LOSS: f32 = 0.05;

/// The direction of `offset`, bent so as to pass those on a collision course. Head-on, both keep right.
pub(super) fn sidestep(mover: &Mover, offset: Vec2, stops_there: bool, target: Target) -> Vec2 {
    let Mover { world, body, group, speed, .. } = *mover;
    let way = offset.normalize_or_zero();
    if !group.solid {
        return way;
    }
    let reach = (speed * FORESIGHT).clamp(1.0, 4.0) / 2.0 + group.radius;
    let centre = way * (reach - group.radius);
    let mut swerve = 0.0;
    world.crowd.around(world.space().wrapped(body.position + centre), reach + world.widest, |other, from_centre| {
        let (to_other, closing) = (from_centre + centre, way * speed - other.velocity);
        let beyond_goal = stops_there && to_other.dot(way) > offset.length();
        let ignored = !other.solid || other.id == mover.id || target == Target::Agent(other.id);
        let seconds = to_other.dot(closing) / closing.length_squared();
        if ignored || beyond_goal || to_other.dot(way) <= 0.0 || !(0.0..FORESIGHT).contains(&seconds) {
            return;
        }
        let (miss, needed) = (to_other - closing * seconds, group.radius + other.radius + PERSONAL_SPACE);
        if miss.length() < needed {
            let away = if way.perp_dot(miss) > 0.02 { -1.0 } else { 1.0 };
            swerve += away * (1.0 - seconds / FORESIGHT) * (1.0 - miss.length() / needed) * 2.0;
        }
    });
    let bent = (way + way.perp() * f32::clamp(swerve, -1.0, 1.0)).normalize_or_zero();
    // There is no passing on the side where a wall is.
    let probe = Segment::new(body.position, body.position + bent * (group.radius + 0.4));
    if swerve == 0.0 || world.level.is_clear(probe) { bent } else { way }
}

/// Whether it is shoulder to shoulder with another agent that is also trying to move.
pub(super) fn is_queueing(world: &World, agent: AgentId) -> bool {
    let (radius, mut queueing) = (world.group_of(agent).radius + 3.0 * PERSONAL_SPACE, false);
    world.crowd.around(world.body(agent).position, radius + world.widest, |other, offset| {
        queueing |= other.id != agent
            && other.solid
            && offset.length() < radius + other.radius
            && world.body(other.id).urge > 0.0;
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
}

pub(super) struct Manners {
    pub velocity: Vec2,
    pub wish: Vec2,
    pub urge: f32,
}

impl Patience {
    /// The claim lapses only after a spell of free movement, so whoever wins a doorway keeps it until through.
    pub fn observe(&mut self, wish: Vec2, velocity: Vec2, dt: f32) {
        let held = velocity.dot(wish) < 0.5 * wish.length_squared();
        self.free = if held { 0.0 } else { (self.free + dt).min(10.0) };
        self.waited = if self.free > 1.5 { 0.0 } else { self.waited + dt };
    }

    /// Gives way to the neighbour with the best claim to this spot, and passes that claim on to those behind.
    pub fn negotiate(&self, mover: &Mover, intent: &Intent, contacts: &[Contact]) -> Manners {
        let way = intent.wish.normalize_or_zero();
        // A fraction from the id settles ties.
        let rank = (mover.id.0.wrapping_mul(40_503) % 1024) as f32 / 1024.0 * RELAY_LOSS * 0.9;
        let mut urge = if way == Vec2::ZERO { 0.0 } else { 1.0 + self.waited + rank };
        let mut manners = Manners { velocity: intent.velocity, wish: intent.wish, urge };
        let mut winner: Option<(&Contact, Vec2, f32)> = None;
        for contact in contacts.iter().filter(|contact| contact.gap < PERSONAL_SPACE) {
            let other = mover.world.body(contact.id);
            let their_way = other.wish.normalize_or_zero();
            if their_way.dot(contact.toward) > -0.1 {
                continue;
            }
            if way.dot(their_way) > 0.0 {
                // Going the same way: whoever is in front goes first, and carries the other's claim forward.
                let lead = (way + their_way).dot(contact.toward);
                if lead < 0.0 || (lead == 0.0 && mover.id < contact.id) {
                    urge = urge.max(other.urge - RELAY_LOSS);
                } else if way.dot(contact.toward) > 0.0 {
                    let back = contact.toward * (1.0 - contact.gap / PERSONAL_SPACE);
                    manners.velocity = manners.velocity * 0.5 - back * 0.3 * mover.speed;
                }
            } else if winner.is_none_or(|(_, _, best)| other.urge > best) {
                winner = Some((contact, other.wish, other.urge));
            }
        }
        manners.urge = urge;
        if let Some((contact, theirs, claim)) = winner.filter(|&(_, _, claim)| claim > urge) {
            let aside = theirs.perp().normalize() * if theirs.perp_dot(contact.toward) > 0.0 { -1.0 } else { 1.0 };
            let retreat = (aside * 0.8 - contact.toward).normalize() * theirs.length().min(mover.speed);
            manners = Manners { velocity: retreat, wish: retreat, urge: claim - RELAY_LOSS };
        }
        manners
    }
}
