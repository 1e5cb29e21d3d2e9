//! What passes between agents' experience and the outside: files, neighbours, and a roadmap that has changed.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Sim;
use crate::base::{AgentId, Name};
use crate::learning::Experience;
use crate::mind::AgentData;
use crate::pack::{write_lessons, write_roadmap};
use crate::sense::Eye;
use crate::world::{Selector, Target};

impl Sim {
    /// What the agents have learned, pooled by group, as the text of a file for a scenario's `learned`.
    pub fn learned(&self) -> String {
        let mut held = BTreeMap::<&Name, BTreeMap<&Name, Vec<&Experience>>>::new();
        for mind in &self.state.minds {
            for (repertoire, experience) in mind.own.experience.iter().filter(|(_, it)| !it.overall.is_empty()) {
                let (group, mut lessons) =
                    (&self.state.world.group(mind.plan.cast_as).name, self.program.pack.scenario.lessons.iter());
                // Every agent is lent what other groups have learned, in case it ever runs their repertoires.
                if experience.used || lessons.any(|lesson| (&lesson.group, &lesson.repertoire) == (group, repertoire)) {
                    held.entry(group).or_default().entry(repertoire).or_default().push(experience);
                }
            }
        }
        let pool = |(repertoire, all): (_, Vec<&Experience>)| (repertoire, Experience::pooled(all.into_iter()));
        write_lessons(&held.into_iter().map(|(group, all)| (group, all.into_iter().map(pool).collect())).collect())
    }

    /// The roadmap, as the text of a file for a scenario's `roadmap.file`.
    pub fn roadmap(&self) -> String {
        write_roadmap(self.runtime.navigator.roadmap())
    }

    /// Makes one agent, or all of them, forget what they have learned.
    pub(crate) fn forget(&mut self, agent: Option<AgentId>) {
        let minds =
            self.state.minds.iter_mut().enumerate().filter(|(index, _)| agent.is_none_or(|id| id.index() == *index));
        minds.for_each(|(_, mind)| mind.own.experience = Default::default());
    }

    /// Gives an agent what the scenario's `learned` holds: its own group's if that is there, else the first group's.
    pub(crate) fn load_learned(&mut self, agent: AgentId) {
        let (group, own) = (&self.state.world.group_of(agent).name, &mut self.state.mind(agent).own);
        let lessons = self.program.pack.scenario.lessons.iter();
        for lesson in lessons.clone().filter(|lesson| lesson.group == *group).chain(lessons) {
            if own.experience.get(&lesson.repertoire).is_none() {
                *own.experience.entry(&lesson.repertoire) = lesson.experience.clone();
            }
        }
    }

    /// The friends that an agent sees and is seen by, and that share what they know of a repertoire.
    fn confidants(&self, agent: AgentId, repertoire: &Name) -> Vec<AgentId> {
        let body = self.state.world.body(agent);
        // Not `Eye::of`, which is blind once the agent has been removed.
        let group = self.state.world.group_of(agent);
        let eye = Eye::sector(&self.state.world, agent, group.sight_range.min(body.sight_limit), group.fov);
        let mut friends = eye.visible(&Selector::Friend);
        friends.retain(|other| {
            self.state.mind(other).own.experience.get(repertoire).is_some_and(|theirs| theirs.shared)
                && Eye::of(&self.state.world, *other).sees(Target::Point(body.position))
        });
        friends
    }

    fn pass_on(&mut self, from: AgentId, to: AgentId, repertoire: &Name) {
        let theirs = self.state.mind(from).own.experience.get(repertoire).cloned();
        if let Some((theirs, mine)) = theirs.zip(self.state.mind(to).own.experience.get_mut(repertoire))
            && mine.learning
        {
            Arc::make_mut(mine).learn_from(&theirs);
        }
    }

    /// One neighbour at a time keeps the cost flat in a crowd, and news still spreads in a few seconds.
    pub(crate) fn learn_from_neighbor(&mut self, agent: AgentId, repertoire: &Name) {
        let friends = self.confidants(agent, repertoire);
        if !friends.is_empty() {
            let pick = self.state.mind(agent).own.random.whole(0, friends.len() as i64 - 1);
            self.pass_on(friends[pick as usize], agent, repertoire);
        }
    }

    /// An agent that has been removed can tell nobody later, so its last lesson goes to all who saw it go.
    pub(crate) fn share_on_removal(&mut self, agent: AgentId) {
        let shared = self.state.mind(agent).own.experience.iter().filter(|(_, experience)| experience.shared);
        for repertoire in shared.map(|(name, _)| name.clone()).collect::<Vec<_>>() {
            self.confidants(agent, &repertoire).into_iter().for_each(|heir| self.pass_on(agent, heir, &repertoire));
        }
    }

    /// Moves what the scenario's `learned` holds onto the present roadmap.
    pub(crate) fn settle_lessons(&mut self) {
        if !self.program.pack.scenario.lessons.is_empty() {
            let (lessons, successor) = (&mut Arc::make_mut(&mut self.program.pack.scenario).lessons, |node| {
                self.runtime.navigator.successor(node)
            });
            lessons.iter_mut().for_each(|lesson| Experience::relocate(&mut lesson.experience, successor));
        }
    }

    /// Moves whatever is kept by node onto the present roadmap. It changes nothing that is already on it.
    pub(crate) fn settle_on_roadmap(&mut self) {
        self.settle_lessons();
        let successor = |node| self.runtime.navigator.successor(node);
        self.state.world.relocate_deposits(successor);
        for AgentData { visits, experience, .. } in self.state.minds.iter_mut().map(|mind| &mut mind.own) {
            visits.iter_mut().for_each(|visits| visits.relocate(successor));
            experience.values_mut().for_each(|experience| Experience::relocate(experience, successor));
        }
    }
}
