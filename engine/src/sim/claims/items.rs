//! Giving out items.

use std::collections::BTreeMap;

use super::choosing::Candidate;
use super::round::{Filed, Round};
use crate::base::{AgentId, ItemId};
use crate::locomotion::{ClaimStatus, Claimed, Grant, Refusal};
use crate::world::{Target, World};

/// The items that a claim is for. It is empty for any other kind of claim.
pub fn items_wanted(world: &World, what: &Claimed) -> Vec<ItemId> {
    match what {
        Claimed::Item(item) if world.exists(Target::Item(*item)) => vec![*item],
        Claimed::AnyItem(word) => world.items_called(word).map(|(item, _)| item).collect(),
        _ => Vec::new(),
    }
}

/// A claim keeps its item while that lies where it can be taken, or the agent itself carries it.
pub fn settle_items(round: Round, claims: &mut [Filed]) {
    let world = round.world;
    let mut claimants = BTreeMap::<ItemId, AgentId>::new();
    for filed in claims.iter_mut() {
        let Some(Grant::Item(item)) = filed.claim.grant() else { continue };
        if world.item(item).is_lying() || world.item(item).holder() == Some(filed.agent) {
            claimants.insert(item, filed.agent);
        } else {
            filed.claim.status = ClaimStatus::Asking;
        }
    }
    for filed in claims.iter_mut().filter(|filed| filed.claim.grant().is_none() && filed.claim.refusal().is_none()) {
        if let Claimed::Item(_) | Claimed::AnyItem(_) = filed.claim.what {
            filed.claim.status = ask(round, filed, &claimants);
            if let Some(Grant::Item(item)) = filed.claim.grant() {
                claimants.insert(item, filed.agent);
            }
        }
    }
}

fn ask(round: Round, filed: &mut Filed, claimants: &BTreeMap<ItemId, AgentId>) -> ClaimStatus {
    let world = round.world;
    let is_free = |item: ItemId| {
        world.item(item).is_lying() && claimants.get(&item).is_none_or(|&claimant| claimant == filed.agent)
    };
    let granted = |item: ItemId| ClaimStatus::Granted(Grant::Item(item));
    if let Claimed::Item(item) = filed.claim.what {
        if !world.exists(Target::Item(item)) {
            return ClaimStatus::Refused(Refusal::Gone);
        } else if is_free(item) || world.item(item).holder() == Some(filed.agent) {
            return granted(item);
        }
    } else {
        let free = items_wanted(world, &filed.claim.what).into_iter().filter(|&item| is_free(item));
        let candidates = free
            .map(|item| Candidate { target: Target::Item(item), at: world.item(item).at })
            .filter(|candidate| !filed.claim.unreachable.contains(&candidate.target))
            .collect();
        if let Some(Candidate { target: Target::Item(item), .. }) = round.nearest_on_foot(filed, candidates) {
            return granted(item);
        }
    }
    if filed.claim.waits {
        ClaimStatus::Waiting { place: None, ahead: 0 }
    } else {
        ClaimStatus::Refused(if filed.claim.unreachable.is_empty() { Refusal::Nothing } else { Refusal::NoPath })
    }
}
