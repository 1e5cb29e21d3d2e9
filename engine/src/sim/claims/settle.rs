//! Settling every claim, in the order in which they were made.
//!
//! Settling twice comes to the same as settling once. So it can follow anything that changes a run, and a run that
//! has been loaded or rewound can derive the world's index of claims by settling again.

use std::cell::Cell;

use super::items::settle_items;
use super::partners::{settle_partners, settle_ranks};
use super::places::{settle_places, stand_in_place};
use super::queues::line_up;
use super::round::{Filed, Round};
use crate::base::AgentId;
use crate::locomotion::{Claim, ClaimStatus, Claimed, Grant, Refusal, Stand};
use crate::nav::Navigator;
use crate::sim::budgets::path_fuel;
use crate::sim::program::Program;
use crate::sim::state::State;
use crate::world::{ChoosingWork, ClaimIndex, ClaimedPoint, World};

/// Choosing places may take one part in this many of a tick's budget for paths.
const PART_FOR_CHOOSING: usize = 4;

/// For when any agent's drives may have been replaced.
pub fn settle_all_claims(state: &mut State, program: &Program, navigator: &Navigator) {
    state.world.claims = ClaimIndex::default();
    let everyone = state.world.living().collect();
    settle_claims(state, program, navigator, everyone);
}

/// `claimants` are the agents that have bound a claim since the last settling.
pub fn settle_claims(state: &mut State, program: &Program, navigator: &Navigator, mut claimants: Vec<AgentId>) {
    if claimants.is_empty() && state.world.claims.claimants.is_empty() {
        return;
    }
    claimants.append(&mut std::mem::take(&mut state.world.claims).claimants);
    claimants.sort_unstable();
    claimants.dedup();
    let mut claims = file(state, &claimants);

    let tick = state.tick();
    let choosing_fuel = &Cell::new(state.world.state.path_queue.choosing.fuel_in(tick));
    let most_choosing_fuel = path_fuel(&program.pack.scenario, state.world.state.bodies.len()) / PART_FOR_CHOOSING;
    let round = Round { world: &state.world, navigator, choosing_fuel, most_choosing_fuel };
    settle_places(round, &mut claims);
    settle_items(round, &mut claims);
    settle_partners(round.world, &mut claims);
    settle_ranks(round.world, &mut claims);
    for filed in &mut claims {
        filed.claim.stand = stand_of(round.world, &filed.claim);
    }
    line_up(round.world, &mut claims);
    if choosing_fuel.get() > 0 {
        let fuel = choosing_fuel.get().try_into().unwrap_or(u32::MAX);
        state.world.state.path_queue.choosing = ChoosingWork { tick, fuel };
    }
    for filed in &claims {
        add_to_index(&mut state.world.claims, filed);
    }
    for filed in &mut claims {
        settle_point(&mut state.world, filed);
    }
    state.world.claims.claimants.sort_unstable();
    state.world.claims.claimants.dedup();
    for filed in claims {
        write_back(state, filed);
    }
}

/// The claims of some agents, in the order of their tickets. Those that are new get theirs in the order of the agents.
fn file(state: &State, agents: &[AgentId]) -> Vec<Filed> {
    let mut claims = Vec::with_capacity(agents.len());
    for &agent in agents.iter().filter(|&&agent| state.world.find_body(agent).is_some_and(|body| body.alive)) {
        let motor = &state.mind(agent).data.motor;
        let is_only_claim = motor.claims().count() == 1;
        for (drive, claim) in motor.claims() {
            claims.push(Filed { agent, serial: drive.serial, claim: claim.clone(), is_only_claim });
        }
    }
    let last_ticket = claims.iter().filter_map(|filed| filed.claim.ticket).max().unwrap_or(0);
    // The partner of a claim that has just ended must not take a new claim for that one.
    let partners = claims.iter().filter_map(|filed| match filed.claim.grant() {
        Some(Grant::Partner { ticket, .. }) => Some(ticket),
        _ => None,
    });
    let first_free = partners.fold(last_ticket, u64::max).saturating_add(1);
    for (filed, ticket) in claims.iter_mut().filter(|filed| filed.claim.ticket.is_none()).zip(first_free..) {
        filed.claim.ticket = Some(ticket);
    }
    claims.sort_by_cached_key(|filed| filed.claim.ticket);
    claims
}

/// For one that waits, `line_up` gives the stand.
fn stand_of(world: &World, claim: &Claim) -> Option<Stand> {
    match (claim.grant()?, &claim.what) {
        (Grant::Point, &Claimed::Point(at)) => Some(Stand { at, heading: None, within: None }),
        (grant, _) => stand_in_place(world, grant),
    }
}

/// Grants a point unless another agent has one too near it.
fn settle_point(world: &mut World, filed: &mut Filed) {
    let claim = &mut filed.claim;
    let Claimed::Point(at) = claim.what else { return };
    if claim.grant().is_some() || claim.refusal().is_some() {
        return;
    }
    claim.status = match world.claimant_near(at, filed.agent) {
        None => ClaimStatus::Granted(Grant::Point),
        Some(_) if claim.waits => ClaimStatus::Waiting { place: None, ahead: 0 },
        Some(_) => ClaimStatus::Refused(Refusal::Taken),
    };
    claim.stand = stand_of(world, claim);
    add_to_index(&mut world.claims, filed);
}

fn add_to_index(index: &mut ClaimIndex, Filed { agent, claim, is_only_claim, .. }: &Filed) {
    let add_to = |agents: &mut Vec<AgentId>| {
        if *is_only_claim || !agents.contains(agent) {
            agents.push(*agent);
        }
    };
    index.claimants.push(*agent);
    if let ClaimStatus::Waiting { place: Some(place), .. } = claim.status {
        add_to(index.waiting.entry(place).or_default());
    }
    let Some(grant) = claim.grant() else { return };
    index.points.extend(claim.stand.map(|stand| ClaimedPoint { agent: *agent, at: stand.at }));
    if let Some(place) = grant.place() {
        add_to(index.users.entry(place).or_default());
    }
    if let Grant::Item(item) = grant {
        index.items.insert(item, *agent);
    }
    if let (Claimed::Rank(leader), Some(pace)) = (&claim.what, claim.pace) {
        let least = index.paces.entry(*leader).or_insert(pace);
        *least = least.min(pace);
    }
}

fn write_back(state: &mut State, Filed { agent, serial, mut claim, .. }: Filed) {
    let now = state.tick();
    let mind = state.mind_mut(agent);
    let last_think = mind.tree.last_think;
    let bound = mind.data.motor.claim_mut(serial).expect("it has just been copied from there");
    let has_moved = match (bound.status, claim.status) {
        (ClaimStatus::Granted(before), ClaimStatus::Granted(after)) => before != after || bound.stand != claim.stand,
        (ClaimStatus::Waiting { .. }, ClaimStatus::Waiting { .. }) => bound.stand != claim.stand,
        _ => {
            claim.moved_at = None;
            false
        }
    };
    claim.moved_at = if has_moved { Some(now) } else { claim.moved_at.filter(|&tick| tick >= last_think) };
    *bound = claim;
}
