//! Finding agents that each wait for what another of them holds.

use std::collections::BTreeMap;

use super::items::items_wanted;
use super::places::places_wanted;
use crate::base::AgentId;
use crate::locomotion::{Claim, Claimed};
use crate::sim::state::State;
use crate::world::{Target, World};

/// An agent that waits, with one of the things that would do for it and who has that.
#[derive(Clone, Copy)]
pub struct Blocked {
    pub agent: AgentId,
    /// That of the claim's drive.
    pub scope: u32,
    pub wanted: Target,
    pub holder: AgentId,
}

/// A circle of agents, each of whom waits for the next, and none of whom anyone outside it could release.
pub fn find_deadlock(state: &State) -> Vec<Blocked> {
    let world = &state.world;
    let waiting_claim = |agent: AgentId| state.mind(agent).data.motor.claims().find(|(_, claim)| claim.is_waiting());
    let mut waits = BTreeMap::<AgentId, Vec<Blocked>>::new();
    for &agent in &world.claims.claimants {
        let Some((drive, claim)) = waiting_claim(agent) else { continue };
        let mut holders = holders(world, agent, claim);
        holders.retain(|(_, holder)| *holder != agent);
        // Most of a long queue is ruled out here, at the first holder.
        if holders.iter().all(|&(_, holder)| world.knows(holder) && waiting_claim(holder).is_some()) {
            let blocked = |(wanted, holder)| Blocked { agent, scope: drive.scope, wanted, holder };
            waits.insert(agent, holders.into_iter().map(blocked).collect());
        }
    }
    loop {
        let has_hope = |ways: &Vec<Blocked>| ways.is_empty() || ways.iter().any(|way| !waits.contains_key(&way.holder));
        let hopeful: Vec<AgentId> = waits.iter().filter(|(_, ways)| has_hope(ways)).map(|(&agent, _)| agent).collect();
        if hopeful.is_empty() {
            break;
        }
        for agent in hopeful {
            waits.remove(&agent);
        }
    }
    let mut chain: Vec<Blocked> = Vec::new();
    let mut next = waits.keys().next().copied();
    while let Some(agent) = next {
        if let Some(start) = chain.iter().position(|link| link.agent == agent) {
            return chain.split_off(start);
        }
        chain.push(waits[&agent][0]);
        next = Some(waits[&agent][0].holder);
    }
    chain
}

/// Everything that would do for a claim, each with an agent that has it.
fn holders(world: &World, agent: AgentId, claim: &Claim) -> Vec<(Target, AgentId)> {
    let mut holders = Vec::new();
    for place in places_wanted(world, &claim.what) {
        holders.extend(world.claims.users_of(place).iter().map(|&user| (Target::Place(place), user)));
    }
    for item in items_wanted(world, &claim.what) {
        let holder = world.item(item).holder().or_else(|| world.claims.items.get(&item).copied());
        holders.extend(holder.map(|holder| (Target::Item(item), holder)));
    }
    if let Claimed::Point(at) = claim.what {
        holders.extend(world.claimant_near(at, agent).map(|holder| (at.into(), holder)));
    }
    holders
}
