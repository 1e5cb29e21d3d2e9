//! What the rules have done to the level. It is part of the state, and the level in use is derived from it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::fixture::{Fixture, FixtureId};
use crate::base::{FloorId, LinkId, Location, Table};
use crate::geometry::{Segment, Shape};

/// So many additions that have been removed keep their name and position, for handles that are still held.
const MOST_REMEMBERED: usize = 256;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct LevelChanges {
    pub added: BTreeMap<FixtureId, Addition>,
    /// How many there have ever been.
    pub additions: u32,
    /// Of those that the scenario writes.
    pub moved: BTreeMap<FixtureId, Location>,
    /// Of those that the scenario writes.
    pub removed: BTreeSet<FixtureId>,
    /// In place of the fixture's own.
    pub publics: BTreeMap<FixtureId, Table>,
    pub disabled_links: BTreeSet<LinkId>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Addition {
    pub fixture: Fixture,
    /// The tick at which it goes, or went.
    pub until: Option<u64>,
}

/// What the rules or a game can add.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Addable {
    /// A wall.
    Wall,
    /// A place.
    Place,
}

/// Ground that has changed in a way that may spoil a path across it.
#[derive(Clone, Debug)]
pub struct Upheaval {
    pub floor: FloorId,
    pub shape: Shape,
}

impl Upheaval {
    pub fn touches(&self, leg: Segment, radius: f32) -> bool {
        let meets_side =
            || self.shape.contours().iter().any(|it| Segment::around(it).any(|side| leg.within(side, radius)));
        leg.bounds().padded(radius).overlaps(self.shape.bounding_box()) && (meets_side() || self.shape.contains(leg.a))
    }
}

impl LevelChanges {
    pub fn leave_level_alone(&self) -> bool {
        self.added.is_empty() && self.moved.is_empty() && self.removed.is_empty()
    }

    pub(super) fn present_additions(&self) -> impl Iterator<Item = (&FixtureId, &Addition)> {
        self.added.iter().filter(|(_, added)| added.fixture.present)
    }

    pub(super) fn forget_long_gone(&mut self) {
        let absent = self.added.iter().filter(|(_, added)| !added.fixture.present);
        let mut gone: Vec<_> = absent.map(|(&id, added)| (added.until, id)).collect();
        gone.sort_unstable();
        for (_, id) in &gone[..gone.len().saturating_sub(MOST_REMEMBERED)] {
            self.added.remove(id);
            self.publics.remove(id);
        }
    }
}
