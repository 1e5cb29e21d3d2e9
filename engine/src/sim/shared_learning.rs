//! What passes between agents' experience and the outside: files, neighbours, and a roadmap that has changed.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::program::Program;
use super::state::{ForgottenLearning, State};
use crate::base::{AgentId, Name};
use crate::learning::Experience;
use crate::mind::{Library, Mind};
use crate::nav::Navigator;
use crate::pack::{Scenario, write_lessons};
use crate::sense::Eye;
use crate::world::Selector;

/// What all agents have learned, the removed included, as the text of a file for a scenario's `learned`.
pub fn learned_file(state: &State, scenario: &Scenario, library: &Library) -> String {
    let mut pools = state.forgotten_learning.clone();
    for mind in &state.minds {
        add_to_pools(&mut pools, mind, scenario);
    }
    let mut by_group = BTreeMap::new();
    for (&group, by_repertoire) in &pools {
        let pooled = by_repertoire.iter().filter_map(|(repertoire, pool)| {
            let experience = pool.to_experience().renamed(|behavior| library.name_in_files(behavior));
            Some((library.name_in_files(repertoire)?, experience))
        });
        by_group.insert(&state.world.group(group).name, pooled.collect());
    }
    write_lessons(&by_group, &state.world.level)
}

pub fn add_to_pools(pools: &mut ForgottenLearning, mind: &Mind, scenario: &Scenario) {
    let group = mind.tree.root_group;
    let group_name = &scenario.groups[group.index()].group.name;
    for (repertoire, experience) in mind.data.experience.iter() {
        // Every agent is lent what other groups have learned, in case it ever runs their repertoires. That is not its
        // own.
        let is_from_file_for_its_group =
            || scenario.lessons.iter().any(|lesson| lesson.group == *group_name && lesson.repertoire == *repertoire);
        if !experience.overall.is_empty() && (experience.used || is_from_file_for_its_group()) {
            pools.entry(group).or_default().entry(repertoire.clone()).or_default().add(experience);
        }
    }
}

/// Makes one agent, or all that there have been, forget what they have learned.
pub fn forget(state: &mut State, agent: Option<AgentId>) {
    let minds = match agent {
        Some(agent) => std::slice::from_mut(state.mind_mut(agent)),
        None => {
            state.forgotten_learning.clear();
            &mut state.minds
        }
    };
    for mind in minds {
        mind.data.experience = Default::default();
    }
}

/// Gives an agent what the scenario's `learned` holds: its own group's if that is there, else the first group's.
pub fn load_learned(state: &mut State, scenario: &Scenario, agent: AgentId) {
    let group = &state.world.group_of(agent).name;
    let experience = &mut state.minds[state.world.row(agent)].data.experience;
    let for_its_group = scenario.lessons.iter().filter(|lesson| lesson.group == *group);
    for lesson in for_its_group.chain(&scenario.lessons) {
        if experience.get(&lesson.repertoire).is_none() {
            *experience.entry(&lesson.repertoire) = lesson.experience.clone();
        }
    }
}

/// One neighbour at a time keeps the cost flat in a crowd, and news still spreads in a few seconds.
pub fn learn_from_neighbor(state: &mut State, agent: AgentId, repertoire: &Name) {
    let friends = sharing_friends(state, agent, repertoire);
    if !friends.is_empty() {
        let chosen = state.mind_mut(agent).data.random.whole(0, friends.len() as i64 - 1);
        pass_on(state, friends[chosen as usize], agent, repertoire);
    }
}

/// An agent that has been removed can tell nobody later, so its last lesson goes to all who saw it go.
pub fn share_on_removal(state: &mut State, agent: AgentId) {
    let shared = state.mind(agent).data.experience.iter().filter(|(_, experience)| experience.shared);
    let repertoires: Vec<Name> = shared.map(|(repertoire, _)| repertoire.clone()).collect();
    for repertoire in repertoires {
        for friend in sharing_friends(state, agent, &repertoire) {
            pass_on(state, agent, friend, &repertoire);
        }
    }
}

/// The friends that an agent sees and is seen by, and that share what they know of a repertoire.
fn sharing_friends(state: &State, agent: AgentId, repertoire: &Name) -> Vec<AgentId> {
    let world = &state.world;
    let body = world.body(agent);
    let group = world.group_of(agent);
    // `Eye::of` would be blind once the agent has been removed.
    let eye = Eye::sector(world, agent, group.sight_range.min(body.sight_limit), group.fov);
    let mut friends = eye.visible(&Selector::Friend);
    friends.retain(|&friend| {
        let shares = state.mind(friend).data.experience.get(repertoire).is_some_and(|theirs| theirs.shared);
        shares && Eye::of(world, friend).sees_body(agent)
    });
    friends
}

fn pass_on(state: &mut State, teacher: AgentId, learner: AgentId, repertoire: &Name) {
    if let Some(taught) = state.mind(teacher).data.experience.get(repertoire).cloned()
        && let Some(known) = state.mind_mut(learner).data.experience.get_mut(repertoire)
        && known.learning
    {
        Arc::make_mut(known).learn_from(&taught);
    }
}

/// Moves what the scenario's `learned` holds onto the present roadmap.
pub fn move_lessons_onto_roadmap(program: &mut Program, navigator: &Navigator) {
    if program.pack.scenario.lessons.is_empty() {
        return;
    }
    for lesson in &mut Arc::make_mut(&mut program.pack.scenario).lessons {
        Experience::relocate(&mut lesson.experience, |node| navigator.successor(node));
    }
}

/// Moves whatever is kept by node onto the present roadmap. It changes nothing that is already on it.
pub fn move_onto_roadmap(state: &mut State, program: &mut Program, navigator: &Navigator) {
    move_lessons_onto_roadmap(program, navigator);
    let successor = |node| navigator.successor(node);
    state.world.relocate_deposits(successor);
    for mind in &mut state.minds {
        if let Some(visits) = &mut mind.data.visits {
            visits.relocate(successor);
        }
        for experience in mind.data.experience.values_mut() {
            Experience::relocate(experience, successor);
        }
    }
    for pool in state.forgotten_learning.values_mut().flat_map(BTreeMap::values_mut) {
        pool.relocate(successor);
    }
}
