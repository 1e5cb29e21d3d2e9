//! Finding items, and taking, giving and dropping them.

use glam::Vec2;

use super::item::{Item, ItemKind, ItemState};
use super::placement::Placer;
use super::state::World;
use crate::base::{AgentId, FloorId, ItemId, Location};

/// The least metres from one point that is tried for an item to the next.
const SMALLEST_STEP: f32 = 0.05;

impl World {
    pub fn item(&self, item: ItemId) -> &Item {
        self.state.items.get(item)
    }

    pub fn item_kind_named(&self, name: &str) -> Option<&ItemKind> {
        self.item_kinds.iter().find(|kind| kind.name == name)
    }

    pub fn kind_of(&self, item: ItemId) -> &ItemKind {
        self.item_kind_named(&self.item(item).kind).unwrap_or_else(|| ItemKind::unknown())
    }

    /// Whether any kind of item has this name or tag.
    pub fn names_items(&self, word: &str) -> bool {
        self.item_kinds.iter().any(|kind| kind.is_called(word))
    }

    /// The items of a kind or with a tag, in order.
    pub fn items_called<'a>(&'a self, word: &str) -> impl Iterator<Item = (ItemId, &'a Item)> + use<'a> {
        let kinds: Vec<&ItemKind> = self.item_kinds.iter().filter(|kind| kind.is_called(word)).collect();
        self.state.items.present().filter(move |(_, item)| kinds.iter().any(|kind| kind.name == item.kind))
    }

    #[inline(never)]
    pub fn location_of_item(&self, item: ItemId) -> Location {
        let item = self.item(item);
        item.holder().map_or(item.at, |holder| self.body(holder).location())
    }

    /// Whether an item lies where an agent could pick it up, as far as others' claims go.
    pub fn is_free_for(&self, item: ItemId, agent: AgentId) -> bool {
        self.item(item).is_lying() && self.claims.items.get(&item).is_none_or(|&claimant| claimant == agent)
    }

    pub(super) fn hand_item(&mut self, item: ItemId, from: Option<AgentId>, to: AgentId) {
        let is_to_be_had = from.map_or_else(|| self.is_free_for(item, to), |_| self.item(item).holder() == from);
        if is_to_be_had && self.body(to).alive {
            self.state.items.put(item, self.body(to).location(), ItemState::Carried(to));
        }
    }

    /// Sets a carried item down at a point, or else just in front of its holder. It never ends up beyond a wall.
    pub(super) fn drop_item(&mut self, item: ItemId, holder: AgentId, at: Option<Vec2>) {
        if self.item(item).holder() != Some(holder) {
            return;
        }
        let body = self.body(holder);
        let in_front = body.position + body.facing * (self.radius_of(holder) + self.kind_of(item).radius);
        let is_open = |point: &Vec2| self.is_open_between(self.floor(body.floor), body.position, *point);
        let wanted = at.into_iter().chain([in_front]).find(is_open).unwrap_or(body.position);
        self.lay_item(item, body.floor, body.position, self.space().near(body.position, wanted));
    }

    /// Lays an item at `wanted` or, if there is no room there, as little as it can back toward `from`.
    pub(super) fn lay_item(&mut self, item: ItemId, floor: FloorId, from: Vec2, wanted: Vec2) {
        let radius = self.kind_of(item).radius;
        let (way, length) = (from - wanted).normalize_and_length();
        let step = (radius / 2.0).max(SMALLEST_STEP);
        let mut points = (0..=(length / step) as u32).map(|n| self.space().wrapped(wanted + way * step * n as f32));
        let position = points.find(|&point| self.floor(floor).level.has_room(point, radius));
        self.state.items.put(item, floor.point(position.unwrap_or(from)), ItemState::Lying);
    }

    /// Lays an item at the nearest point that is clear of walls.
    pub fn move_item(&mut self, item: ItemId, to: Location) {
        let free = Placer::new(self, to.floor, None).near(to.position, self.kind_of(item).radius, false);
        let position = free.unwrap_or_else(|| to.position.clamp(Vec2::ZERO, self.space().size));
        self.state.items.put(item, to.floor.point(position), ItemState::Lying);
    }

    pub fn remove_item(&mut self, item: ItemId) {
        self.state.items.put(item, self.location_of_item(item), ItemState::Removed);
    }

    /// Moves items out of any wall that has appeared on top of them, and down from any floor that is gone.
    pub fn move_items_out_of_walls(&mut self) {
        let mut moves = Vec::new();
        for (id, item) in self.state.items.present().filter(|(_, item)| item.holder().is_none()) {
            let Location { position, floor } = item.at;
            let is_buried = || self.floor(floor).level.is_solid(position) || !self.space().contains(position);
            if !self.level.floors[floor.index()].present {
                moves.push((id, FloorId::GROUND.point(position)));
            } else if item.is_lying() && is_buried() {
                moves.push((id, item.at));
            }
        }
        for (item, to) in moves {
            self.move_item(item, to);
        }
    }

    /// Takes an agent's body out of the world, and leaves what it carried. It keeps its row, so that its handles stay
    /// readable.
    pub fn remove_agent(&mut self, agent: AgentId) {
        if self.body(agent).alive {
            self.get_off(agent);
            for item in self.state.items.carried_by(agent).to_vec() {
                self.move_item(item, self.body(agent).location());
            }
            self.mark_removed(agent);
        }
    }
}
