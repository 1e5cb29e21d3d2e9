//! Ways of naming a set of agents.

use serde::{Deserialize, Serialize};

use super::World;
use crate::base::{AgentId, GroupId, Name};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Selector {
    Anyone,
    Prey,
    Predator,
    Friend,
    OwnGroup,
    Group(GroupId),
    Tag(Name),
    One(AgentId),
}

impl Selector {
    /// The selectors that depend on who asks.
    pub const RELATIONS: [(&str, Self); 4] =
        [("prey", Self::Prey), ("predator", Self::Predator), ("friend", Self::Friend), ("own_group", Self::OwnGroup)];

    #[inline]
    pub fn relation(name: &[u8]) -> Option<Self> {
        const { &Self::RELATIONS }
            .iter()
            .find(|(word, _)| word.as_bytes() == name)
            .map(|(_, relation)| relation.clone())
    }

    /// Whether it means everyone, or one whole group.
    #[inline]
    pub fn is_by_group(&self) -> bool {
        matches!(self, Self::Anyone | Self::OwnGroup | Self::Group(_))
    }

    pub fn is_relation(&self) -> bool {
        Self::RELATIONS.iter().any(|(_, relation)| relation == self)
    }
}

/// An agent with its group, which a search of the crowd has at hand without reading the body.
#[derive(Clone, Copy)]
pub struct GroupMember {
    pub id: AgentId,
    pub group: GroupId,
}

impl World {
    pub fn member(&self, id: AgentId) -> GroupMember {
        GroupMember { id, group: self.body(id).group }
    }

    /// A relation or a group by that name. Anything else can only be a tag.
    pub fn selector(&self, name: &str) -> Option<Selector> {
        Selector::relation(name.as_bytes()).or_else(|| self.group_named(name).map(Selector::Group))
    }

    /// Whether `other` is one of those that `selector` means to `asker`.
    #[inline]
    pub fn selects(&self, selector: &Selector, asker: GroupMember, other: GroupMember) -> bool {
        match selector {
            Selector::Anyone => true,
            Selector::OwnGroup => asker.group == other.group,
            Selector::Group(group) => other.group == *group,
            Selector::One(agent) => other.id == *agent,
            Selector::Tag(tag) => self.profile(other.id).has_tag(tag),
            Selector::Prey => self.hunts(asker.group, other),
            Selector::Predator => self.hunts(other.group, asker),
            Selector::Friend => !self.hunts(asker.group, other) && !self.hunts(other.group, asker),
        }
    }

    fn hunts(&self, hunter: GroupId, other: GroupMember) -> bool {
        let hunter = self.group(hunter);
        hunter.prey_groups.contains(&other.group)
            || hunter.prey_tags.iter().any(|tag| self.profile(other.id).has_tag(tag))
    }

    /// Every living agent that `selector` means, in order. A relation never includes the `asker`, and means
    /// nobody without one.
    pub fn select<'a>(&'a self, selector: &'a Selector, asker: Option<AgentId>) -> impl Iterator<Item = AgentId> + 'a {
        let relation = selector.is_relation();
        let candidates = self.living().filter(move |&other| !relation || asker.is_some_and(|asker| asker != other));
        candidates.filter(move |&other| self.selects(selector, self.member(asker.unwrap_or(other)), self.member(other)))
    }
}
