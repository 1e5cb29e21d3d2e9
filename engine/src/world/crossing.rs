//! Who may use a link, and who is on one.
//!
//! An agent on a link stays at its near end until it is across, and is then put at the far end. So a body is always
//! somewhere that a body can be.

use glam::Vec2;

use super::body::{BodyLanguage, Stance};
use super::group::Group;
use super::link::{Crossing, Link, Passage};
use super::placement::Placer;
use super::state::World;
use crate::base::{AgentId, LinkId, Location};

/// An agent can get on a link from this many of its radii away, or from `LEAST_REACH` metres if that is more.
const REACH_RADII: f32 = 4.0;
const LEAST_REACH: f32 = 1.0;

impl World {
    pub fn link(&self, link: LinkId) -> &Link {
        &self.level.links[link.index()]
    }

    pub fn entry_of(&self, passage: Passage) -> Location {
        let link = self.link(passage.link);
        if passage.is_backward { link.to } else { link.from }
    }

    pub fn exit_of(&self, passage: Passage) -> Location {
        self.entry_of(Passage { is_backward: !passage.is_backward, ..passage })
    }

    pub fn is_enabled(&self, link: LinkId) -> bool {
        self.link(link).present && !self.state.changes.disabled_links.contains(&link)
    }

    /// Whether the agents of a group may take a passage now. With no group, whether all may.
    pub fn is_open_to(&self, passage: Passage, group: Option<&Group>) -> bool {
        let link = self.link(passage.link);
        self.is_enabled(passage.link) && link.admits(group) && !(link.one_way && passage.is_backward)
    }

    /// Every link in both directions, whether or not anyone may take it so.
    pub fn passages(&self) -> impl Iterator<Item = Passage> + use<> {
        (0..self.level.links.len()).map(LinkId::at).flat_map(Passage::both_ways)
    }

    /// Whether an agent is near enough to get on.
    pub fn is_at_entry(&self, agent: AgentId, passage: Passage) -> bool {
        let entry = self.entry_of(passage);
        let body = self.body(agent);
        let reach = (REACH_RADII * self.radius_of(agent)).max(LEAST_REACH);
        entry.floor == body.floor
            && self.space().distance(body.position, entry.position) <= reach
            && self.is_open_between(self.floor(body.floor), body.position, entry.position)
    }

    pub fn crossing_of(&self, agent: AgentId) -> Option<Crossing> {
        self.state.crossings.get(&agent).copied()
    }

    /// Where an agent's next walk starts. One that the clock is taking across a link cannot turn back.
    pub fn origin_of(&self, agent: AgentId) -> Location {
        match self.crossing_of(agent) {
            Some(Crossing { passage, until: Some(_), .. }) => self.exit_of(passage),
            _ => self.body(agent).location(),
        }
    }

    pub fn has_room_on(&self, link: LinkId) -> bool {
        let on_it = self.state.crossings.values().filter(|crossing| crossing.passage.link == link);
        self.link(link).capacity.is_none_or(|capacity| on_it.count() < capacity as usize)
    }

    pub fn get_on(&mut self, agent: AgentId, passage: Passage) {
        let link = self.link(passage.link);
        let since = self.state.tick;
        let seconds = link.seconds.unwrap_or_else(|| link.length / self.speed_of(agent).max(f32::EPSILON));
        let ticks = (f64::from(seconds) * self.tick_rate).round() as u64;
        let until = link.run.is_none().then_some(since.saturating_add(ticks));
        self.state.crossings.insert(agent, Crossing { passage, since, until });
        if until.is_some() {
            let way = self.space().offset(self.entry_of(passage).position, self.exit_of(passage).position);
            let body = self.body_mut(agent);
            body.velocity = Vec2::ZERO;
            body.facing = way.normalize_or(body.facing);
            body.language = BodyLanguage { stance: Stance::Crossing, ..BodyLanguage::default() };
        }
    }

    /// Puts an agent at the far end of its link, or as near to that as there is room.
    pub fn land(&mut self, agent: AgentId) {
        let Some(crossing) = self.crossing_of(agent) else { return };
        let exit = self.exit_of(crossing.passage);
        self.index_for_placing();
        let placer = Placer::new(self, exit.floor, Some(agent));
        let position = placer.near(exit.position, self.radius_of(agent), self.group_of(agent).solid);
        self.put(agent, exit.floor.point(position.unwrap_or(exit.position)));
    }

    /// Takes an agent off its link, if it is on one, and leaves it where it is.
    pub fn get_off(&mut self, agent: AgentId) {
        if self.state.crossings.remove(&agent).is_some_and(|crossing| crossing.until.is_some()) {
            self.body_mut(agent).language = BodyLanguage::default();
        }
    }

    /// Sets an agent down, at rest.
    pub fn put(&mut self, agent: AgentId, at: Location) {
        self.get_off(agent);
        let body = self.body_mut(agent);
        body.position = at.position;
        body.floor = at.floor;
        body.velocity = Vec2::ZERO;
    }
}
