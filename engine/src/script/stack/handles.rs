//! Handles, as light userdata. They cost no allocation, compare by value, and as keys they iterate in the same order
//! in every process.

use mlua::ffi;

use super::layout::{self, Slot};
use super::positions::Stack;
use crate::base::{AgentId, DoorId, Handle, ItemId, LinkId, NodeId, PlaceId, WallId};

/// What sort of thing a light userdata stands for. Luau allows tags below `LUA_LUTAG_LIMIT`, which is 128.
pub mod tag {
    pub const AGENT: i32 = 1;
    pub const WALL: i32 = 2;
    pub const DOOR: i32 = 3;
    pub const PLACE: i32 = 4;
    pub const DRIVE: i32 = 5;
    pub const WORLD: i32 = 6;
    pub const NODE: i32 = 7;
    pub const LINK: i32 = 8;
    pub const ITEM: i32 = 9;
}

#[inline(always)]
fn join_halves(high: u32, low: u32) -> usize {
    (u64::from(high) << 32 | u64::from(low)) as usize
}

#[inline(always)]
fn high_half(bits: usize) -> u32 {
    (bits as u64 >> 32) as u32
}

#[inline(always)]
fn low_half(bits: usize) -> u32 {
    bits as u32
}

impl Stack<'_> {
    /// The tag of a light userdata. For any other value it is none of those in [`tag`].
    #[inline]
    pub fn tag(self, at: i32) -> i32 {
        let slot = self.slot(at);
        if slot.kind == ffi::LUA_TLIGHTUSERDATA { slot.extra } else { -1 }
    }

    #[inline]
    pub fn agent_at(self, at: i32) -> Option<AgentId> {
        (self.tag(at) == tag::AGENT).then(|| AgentId(self.slot(at).bits as u32))
    }

    /// `world` is a light userdata too, but has no `Handle`.
    #[inline]
    pub fn handle_at(self, at: i32) -> Option<Handle> {
        let tag = self.tag(at);
        let bits = self.slot(at).bits as usize;
        Some(match tag {
            tag::AGENT => Handle::Agent(AgentId(low_half(bits))),
            tag::WALL => Handle::Wall(WallId::at(bits)),
            tag::DOOR => Handle::Door(DoorId::at(bits)),
            tag::PLACE => Handle::Place(PlaceId::at(bits)),
            tag::DRIVE => Handle::Drive(AgentId(high_half(bits)), low_half(bits)),
            tag::NODE => Handle::Node(NodeId(high_half(bits) as i32, low_half(bits) as i32)),
            tag::LINK => Handle::Link(LinkId::at(bits)),
            tag::ITEM => Handle::Item(ItemId::at(bits)),
            _ => return None,
        })
    }

    #[inline(always)]
    pub fn push_handle(self, handle: Handle) {
        // SAFETY: a light userdata is not collected.
        unsafe { layout::push(self.state, slot_of(handle)) }
    }

    pub fn push_world(self) {
        // SAFETY: a light userdata is not collected.
        unsafe { layout::push(self.state, Slot::light_userdata(0, tag::WORLD)) }
    }

    #[inline]
    pub fn push_handle_list(self, handles: impl ExactSizeIterator<Item = Handle> + Send) {
        self.push_table(handles.len(), 0);
        // SAFETY: the new table is on top, and a light userdata is not collected.
        unsafe { layout::fill_list(self.state, handles.map(slot_of)) }
    }
}

#[inline(always)]
fn slot_of(handle: Handle) -> Slot {
    match handle {
        Handle::Agent(agent) => Slot::light_userdata(agent.0 as usize, tag::AGENT),
        Handle::Wall(wall) => Slot::light_userdata(wall.index(), tag::WALL),
        Handle::Door(door) => Slot::light_userdata(door.index(), tag::DOOR),
        Handle::Place(place) => Slot::light_userdata(place.index(), tag::PLACE),
        Handle::Link(link) => Slot::light_userdata(link.index(), tag::LINK),
        Handle::Item(item) => Slot::light_userdata(item.index(), tag::ITEM),
        Handle::Drive(owner, serial) => Slot::light_userdata(join_halves(owner.0, serial), tag::DRIVE),
        Handle::Node(NodeId(x, y)) => Slot::light_userdata(join_halves(x as u32, y as u32), tag::NODE),
    }
}
