//! Items: things that lie about, are carried or fly. They block nothing.

use std::collections::{BTreeMap, VecDeque};
use std::sync::LazyLock;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::fixture::Attributes;
use super::look::Look;
use crate::base::{AgentId, FloorId, ItemId, Location, Name, Table};

/// Items that can be in the world at once.
pub const MOST_ITEMS: usize = 100_000;
/// So many removed items keep their kind, position and `public`, for handles that are still held.
const MOST_REMEMBERED: usize = 256;

pub const ITEM_COLOR: &str = "khaki";
/// In metres.
pub const ITEM_RADIUS: f32 = 0.1;

/// What the items of one `[items.NAME]` share.
#[derive(Clone, Debug, PartialEq)]
pub struct ItemKind {
    pub name: Name,
    pub attributes: Attributes,
    /// In metres.
    pub radius: f32,
    pub look: Option<Look>,
}

impl ItemKind {
    /// Whether it has this name or tag.
    pub fn is_called(&self, word: &str) -> bool {
        self.name == word || self.attributes.tags.iter().any(|tag| tag == word)
    }

    /// What stands in for a kind that a reload has taken away.
    pub(super) fn unknown() -> &'static Self {
        static UNKNOWN: LazyLock<ItemKind> = LazyLock::new(|| ItemKind {
            name: Name::default(),
            look: None,
            attributes: Attributes::plain(ITEM_COLOR),
            radius: ITEM_RADIUS,
        });
        &UNKNOWN
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Item {
    pub kind: Name,
    /// It is out of date while the item is carried. `World::location_of_item` is always right.
    pub at: Location,
    pub state: ItemState,
    pub public: Table,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ItemState {
    Lying,
    Carried(AgentId),
    Flying(Flight),
    Removed,
}

/// A straight line on the map, and a parabola from the side.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Flight {
    pub thrower: AgentId,
    pub from: Vec2,
    /// On a torus, it may lie beyond a seam.
    pub to: Vec2,
    /// Metres above the floor.
    pub from_height: f32,
    pub to_height: f32,
    /// Metres by which its middle rises above the straight line.
    pub arc: f32,
    /// Metres a second, over the ground.
    pub speed: f32,
    /// Metres, over the ground.
    pub flown: f32,
}

impl Flight {
    pub fn length(&self) -> f32 {
        self.from.distance(self.to)
    }

    fn share_at(&self, metres: f32) -> f32 {
        (metres / self.length().max(f32::EPSILON)).clamp(0.0, 1.0)
    }

    pub fn point_at(&self, metres: f32) -> Vec2 {
        self.from.lerp(self.to, self.share_at(metres))
    }

    pub fn height_at(&self, metres: f32) -> f32 {
        let share = self.share_at(metres);
        self.from_height + (self.to_height - self.from_height) * share + 4.0 * self.arc * share * (1.0 - share)
    }
}

impl Item {
    pub fn holder(&self) -> Option<AgentId> {
        if let ItemState::Carried(agent) = self.state { Some(agent) } else { None }
    }

    pub fn is_lying(&self) -> bool {
        matches!(self.state, ItemState::Lying)
    }

    pub fn is_removed(&self) -> bool {
        matches!(self.state, ItemState::Removed)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Items {
    /// With those that were removed lately.
    pub all: BTreeMap<ItemId, Item>,
    /// How many there have ever been.
    pub spawned: u32,
    /// What each agent carries, in the order in which it took them. No list is empty.
    pub carried: BTreeMap<AgentId, Vec<ItemId>>,
    /// Oldest first.
    pub removed: VecDeque<ItemId>,
}

impl Items {
    /// An item that was removed long ago has been forgotten, and one removed item stands for all of those.
    pub fn get(&self, id: ItemId) -> &Item {
        static FORGOTTEN: Item = Item {
            kind: Name::new_static("gone"),
            at: Location { position: Vec2::ZERO, floor: FloorId::GROUND },
            state: ItemState::Removed,
            public: Table::EMPTY,
        };
        self.all.get(&id).unwrap_or(&FORGOTTEN)
    }

    /// In order.
    pub fn present(&self) -> impl Iterator<Item = (ItemId, &Item)> {
        self.all.iter().filter(|(_, item)| !item.is_removed()).map(|(&id, item)| (id, item))
    }

    pub fn carried_by(&self, agent: AgentId) -> &[ItemId] {
        self.carried.get(&agent).map_or(&[], Vec::as_slice)
    }

    pub fn is_full(&self) -> bool {
        self.all.len() - self.removed.len() >= MOST_ITEMS || self.spawned == u32::MAX
    }

    pub fn add(&mut self, kind: &ItemKind, at: Location) -> ItemId {
        let id = ItemId(self.spawned);
        self.spawned += 1;
        let public = kind.attributes.public.clone();
        self.all.insert(id, Item { kind: kind.name.clone(), at, state: ItemState::Lying, public });
        id
    }

    /// An item that has been removed stays so.
    pub fn put(&mut self, id: ItemId, at: Location, state: ItemState) {
        let Some(item) = self.all.get_mut(&id).filter(|item| !item.is_removed()) else { return };
        if let Some(holder) = item.holder()
            && let Some(carried) = self.carried.get_mut(&holder)
        {
            carried.retain(|&other| other != id);
            if carried.is_empty() {
                self.carried.remove(&holder);
            }
        }
        match state {
            ItemState::Carried(holder) => self.carried.entry(holder).or_default().push(id),
            ItemState::Removed => self.removed.push_back(id),
            ItemState::Lying | ItemState::Flying(_) => {}
        }
        item.at = at;
        item.state = state;
        if self.removed.len() > MOST_REMEMBERED
            && let Some(oldest) = self.removed.pop_front()
        {
            self.all.remove(&oldest);
        }
    }
}
