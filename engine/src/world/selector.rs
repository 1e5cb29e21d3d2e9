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

impl World {
    /// A relation or a group by that name. Anything else can only be a tag.
    pub fn selector(&self, name: &str) -> Option<Selector> {
        Selector::relation(name.as_bytes()).or_else(|| self.group_named(name).map(Selector::Group))
    }

    /// Whether `other` is one of those that `selector` means to `asker`. Each is an agent and its group.
    #[inline]
    pub fn selects(&self, selector: &Selector, asker: (AgentId, GroupId), other: (AgentId, GroupId)) -> bool {
        match selector {
            Selector::Anyone => true,
            Selector::OwnGroup => asker.1 == other.1,
            Selector::Group(group) => other.1 == *group,
            Selector::One(agent) => other.0 == *agent,
            Selector::Tag(tag) => self.profile(other.0).has_tag(tag),
            Selector::Prey => self.hunts(asker.1, other),
            Selector::Predator => self.hunts(other.1, asker),
            Selector::Friend => !self.hunts(asker.1, other) && !self.hunts(other.1, asker),
        }
    }

    fn hunts(&self, hunter: GroupId, (agent, group): (AgentId, GroupId)) -> bool {
        let hunter = self.group(hunter);
        hunter.prey_groups.contains(&group) || hunter.prey_tags.iter().any(|tag| self.profile(agent).has_tag(tag))
    }

    /// Every living agent that `selector` means, in order. A relation never includes the `asker`, and means
    /// nobody without one.
    pub fn select<'a>(&'a self, selector: &'a Selector, asker: Option<AgentId>) -> impl Iterator<Item = AgentId> + 'a {
        let member = |agent: AgentId| (agent, self.body(agent).group);
        let relation = selector.is_relation();
        let candidates = self.living().filter(move |&other| !relation || asker.is_some_and(|asker| asker != other));
        candidates.filter(move |&other| self.selects(selector, member(asker.unwrap_or(other)), member(other)))
    }
}
