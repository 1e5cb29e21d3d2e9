//! Claims on other agents: pairing those who ask for each other, and ranking a leader's followers.

use std::collections::{BTreeMap, BTreeSet};

use super::choosing::crow_distance;
use super::round::Filed;
use crate::base::AgentId;
use crate::locomotion::{ClaimStatus, Claimed, Grant, Refusal};
use crate::world::{Selector, World};

/// Each who asks, in turn, gets the nearest who asks for it too. An agent has one partner at a time.
pub fn settle_partners(world: &World, claims: &mut [Filed]) {
    let tickets: BTreeSet<(AgentId, u64)> = claims
        .iter()
        .filter(|filed| matches!(filed.claim.grant(), Some(Grant::Partner { .. })))
        .filter_map(|filed| Some((filed.agent, filed.claim.ticket?)))
        .collect();
    let mut paired = BTreeSet::new();
    let mut asking = Vec::new();
    for (index, filed) in claims.iter_mut().enumerate() {
        match (&filed.claim.what, filed.claim.status) {
            (_, ClaimStatus::Refused(_)) => {}
            (_, ClaimStatus::Granted(Grant::Partner { agent, ticket })) if tickets.contains(&(agent, ticket)) => {
                paired.insert(filed.agent);
            }
            (_, ClaimStatus::Granted(Grant::Partner { .. })) => {
                filed.claim.status = ClaimStatus::Refused(Refusal::Left)
            }
            (Claimed::Partner(Selector::One(other)), _) if !world.body(*other).alive => {
                filed.claim.status = ClaimStatus::Refused(Refusal::Gone);
            }
            (Claimed::Partner(_), _) => asking.push(index),
            _ => {}
        }
    }
    for (turn, &index) in asking.iter().enumerate() {
        let agent = claims[index].agent;
        let suits = |other: &usize| {
            let other = &claims[*other];
            !paired.contains(&other.agent) && wants(world, &claims[index], other.agent) && wants(world, other, agent)
        };
        let distance = |other: &usize| crow_distance(world, agent, world.body(claims[*other].agent).location());
        let later = asking[turn + 1..].iter().copied().filter(|_| !paired.contains(&agent));
        if let Some(other) = later.filter(suits).min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            for [one, partner] in [[index, other], [other, index]] {
                let ticket = claims[partner].claim.ticket.expect("every claim has been given a ticket");
                claims[one].claim.status =
                    ClaimStatus::Granted(Grant::Partner { agent: claims[partner].agent, ticket });
                paired.insert(claims[one].agent);
            }
        } else if claims[index].claim.grant().is_none() {
            let claim = &mut claims[index].claim;
            let waiting = ClaimStatus::Waiting { place: None, ahead: 0 };
            claim.status = if claim.waits { waiting } else { ClaimStatus::Refused(Refusal::Nothing) };
        }
    }
}

fn wants(world: &World, filed: &Filed, other: AgentId) -> bool {
    let Claimed::Partner(selector) = &filed.claim.what else { return false };
    other != filed.agent && world.selects(selector, world.member(filed.agent), world.member(other))
}

/// Followers are ranked in the order in which they asked, so those behind move up when one leaves.
pub fn settle_ranks(world: &World, claims: &mut [Filed]) {
    // By leader, the rank of each follower.
    let mut ranks = BTreeMap::<AgentId, BTreeMap<AgentId, u32>>::new();
    for filed in claims.iter() {
        if let Claimed::Rank(leader) = filed.claim.what {
            let ranks = ranks.entry(leader).or_default();
            let next = ranks.len() as u32 + 1;
            ranks.entry(filed.agent).or_insert(next);
        }
    }
    for Filed { agent, claim, .. } in claims {
        let Claimed::Rank(leader) = claim.what else { continue };
        let ranks = &ranks[&leader];
        let grant = Grant::Rank { rank: ranks[agent], count: ranks.len() as u32 };
        claim.status =
            if world.body(leader).alive { ClaimStatus::Granted(grant) } else { ClaimStatus::Refused(Refusal::Gone) };
    }
}
