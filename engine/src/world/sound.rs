//! Who hears a sound. It goes straight, through any wall that does not block it, and along links.

use std::collections::BTreeMap;

use glam::Vec2;

use super::barrier::Medium;
use super::command::Message;
use super::floor::Floor;
use super::link::Passage;
use super::rays::Heights;
use super::state::World;
use crate::base::{AgentId, Location, Table, Value};

/// A point that a sound spreads from: its source, or the far end of a link.
#[derive(Clone, Copy)]
struct Opening {
    at: Location,
    /// Metres from the source.
    distance: f32,
}

impl World {
    /// A sound fades evenly to nothing at its range.
    pub(super) fn spread_sound(
        &self,
        source: Location,
        range: f32,
        message: &Message,
        mut deliver: impl FnMut(Option<AgentId>, Message),
    ) {
        let mut data = message.data.as_table().cloned().unwrap_or_else(Table::default);
        if data.get("data").is_none() {
            data.set("data", message.data.clone());
        }
        data.set("position", Value::Vector(source.position));
        if self.level.has_floors() {
            data.set("floor", self.floor_value(source.floor));
        }
        let mut tell = |hearer: AgentId, distance: f32| {
            if Some(hearer) != message.sender && distance <= self.group_of(hearer).hearing_range {
                data.set("loudness", Value::Number((1.0 - distance / range).into()));
                deliver(Some(hearer), Message { data: Value::Table(data.clone()), ..message.clone() });
            }
        };
        match self.openings(source, range)[..] {
            [only] => self.each_in_earshot(only, range, tell),
            ref openings => {
                let mut distances = BTreeMap::<AgentId, f32>::new();
                for &opening in openings {
                    self.each_in_earshot(opening, range, |hearer, distance| {
                        distances.entry(hearer).and_modify(|least| *least = least.min(distance)).or_insert(distance);
                    });
                }
                distances.into_iter().for_each(|(hearer, distance)| tell(hearer, distance));
            }
        }
    }

    fn each_in_earshot(&self, opening: Opening, range: f32, mut visit: impl FnMut(AgentId, f32)) {
        let floor = self.floor(opening.at.floor);
        floor.crowd.around(opening.at.position, range - opening.distance, |other, offset| {
            if self.carries(floor, opening.at.position, other.position) {
                visit(other.id, opening.distance + offset.length());
            }
        });
    }

    fn carries(&self, floor: &Floor, from: Vec2, to: Vec2) -> bool {
        floor.level.screens.is_none()
            || self.first_hit(floor, self.ray(from, to, Heights::level(0.0), Medium::Sound)).is_none()
    }

    /// The source, and the far end of each link that the sound gets through, nearest first.
    fn openings(&self, source: Location, range: f32) -> Vec<Opening> {
        let mut openings = vec![Opening { at: source, distance: 0.0 }];
        let mut unreached: Vec<Passage> = self.passages().filter(|passage| self.is_enabled(passage.link)).collect();
        let mut distances = vec![f32::INFINITY; unreached.len()];
        loop {
            let Opening { at, distance } = openings[openings.len() - 1];
            for (&passage, least) in unreached.iter().zip(&mut distances) {
                let entry = self.entry_of(passage);
                let through =
                    distance + self.space().distance(at.position, entry.position) + self.link(passage.link).length;
                let is_shorter = entry.floor == at.floor && through < least.min(range);
                if is_shorter && self.carries(self.floor(at.floor), at.position, entry.position) {
                    *least = through;
                }
            }
            let nearest = (0..distances.len()).min_by(|&a, &b| distances[a].total_cmp(&distances[b]));
            let Some(index) = nearest.filter(|&index| distances[index].is_finite()) else { return openings };
            openings.push(Opening { at: self.exit_of(unreached.remove(index)), distance: distances.remove(index) });
        }
    }
}
