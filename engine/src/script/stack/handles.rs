//! Handles, as light userdata. They cost no allocation, compare by value, and as keys they iterate in the same order
//! in every process.

use mlua::ffi;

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
        // SAFETY: the position is readable.
        unsafe { ffi::lua_lightuserdatatag(self.state, self.readable(at)) }
    }

    /// The bits of a light userdata with this tag, or else 0.
    #[inline(always)]
    fn bits(self, at: i32, tag: i32) -> usize {
        // SAFETY: the position is readable.
        unsafe { ffi::lua_tolightuserdatatagged(self.state, self.readable(at), tag) }.addr()
    }

    #[inline]
    pub fn agent_at(self, at: i32) -> Option<AgentId> {
        let bits = self.bits(at, tag::AGENT);
        // Only the first agent needs a second call, to be told from what is not an agent.
        (bits != 0 || self.tag(at) == tag::AGENT).then_some(AgentId(low_half(bits)))
    }

    /// `world` is a light userdata too, but has no `Handle`.
    #[inline]
    pub fn handle_at(self, at: i32) -> Option<Handle> {
        let tag = self.tag(at);
        let bits = self.bits(at, tag);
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
        match handle {
            Handle::Agent(agent) => self.push_tagged::<{ tag::AGENT }>(agent.0 as usize),
            Handle::Wall(wall) => self.push_tagged::<{ tag::WALL }>(wall.index()),
            Handle::Door(door) => self.push_tagged::<{ tag::DOOR }>(door.index()),
            Handle::Place(place) => self.push_tagged::<{ tag::PLACE }>(place.index()),
            Handle::Link(link) => self.push_tagged::<{ tag::LINK }>(link.index()),
            Handle::Item(item) => self.push_tagged::<{ tag::ITEM }>(item.index()),
            Handle::Drive(owner, serial) => self.push_tagged::<{ tag::DRIVE }>(join_halves(owner.0, serial)),
            Handle::Node(NodeId(x, y)) => self.push_tagged::<{ tag::NODE }>(join_halves(x as u32, y as u32)),
        }
    }

    pub fn push_world(self) {
        self.push_tagged::<{ tag::WORLD }>(0);
    }

    #[inline(always)]
    fn push_tagged<const TAG: i32>(self, bits: usize) {
        const { assert!(0 < TAG && TAG < ffi::LUA_LUTAG_LIMIT) };
        // SAFETY: the tag is within the limit, Luau makes room, and nothing takes the bits for a pointer.
        unsafe { ffi::lua_pushlightuserdatatagged(self.state, std::ptr::without_provenance_mut(bits), TAG) }
    }
}
