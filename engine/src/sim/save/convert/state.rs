//! The whole state.

use std::sync::Arc;

use super::saved::{Damage, Saved};
use crate::base::{AgentId, GroupId};
use crate::learning::{Estimate, PoolKey, PooledEstimate};
use crate::mind::{Mind, RulesState, Suspensions};
use crate::pack::{LoadedPack, SlotNames};
use crate::script::inline::identity::InlineIdentities;
use crate::sense::Sightings;
use crate::sim::save::schema::format_2 as schema;
use crate::sim::save::schema::ground::Crossing;
use crate::sim::save::schema::items::{Item, ItemState};
use crate::sim::save::schema::path_queue::SearchGoal;
use crate::sim::save::schema::world::World;
use crate::sim::state::{ForgottenLearning, State};
use crate::world::{Roster, WorldState};

/// What a save held, before it is joined to a pack.
pub struct Restored {
    pub seed: u64,
    pub tick_rate: f64,
    pub slot_names: SlotNames,
    pub world: WorldState,
    pub minds: Vec<Mind>,
    pub sightings: Vec<Sightings>,
    pub rules: RulesState,
    pub suspensions: Suspensions,
    pub forgotten_learning: ForgottenLearning,
    pub digest: Option<u64>,
    pub overrides: Vec<String>,
    pub inline_identities: Arc<InlineIdentities>,
}

pub fn save_state(state: &State, pack: &LoadedPack, overrides: &[String]) -> schema::Save {
    // Taken apart in full, so that a new field cannot be left out of saves unnoticed.
    let State { seed, world, minds, sightings, rules, suspensions, forgotten_learning } = state;
    let WorldState {
        tick,
        roster,
        recently_removed,
        bodies,
        profiles,
        doors,
        deposits: traces,
        changes,
        crossings,
        items,
        public,
        path_queue,
    } = &world.state;
    schema::Save {
        seed: *seed,
        tick_rate: world.tick_rate,
        layout: pack.scenario.slot_names().save(),
        world: World {
            tick: *tick,
            bodies: bodies.save(),
            profiles: profiles.save(),
            doors: doors.save(),
            traces: traces.save(),
            changes: changes.save(),
            crossings: crossings.save(),
            items: items.save(),
            public: public.save(),
            path_queue: path_queue.save(),
        },
        agents: roster.ids().iter().map(AgentId::save).collect(),
        spawned: roster.spawned(),
        recently_removed: recently_removed.save(),
        minds: minds.save(),
        sightings: sightings.save(),
        referee: rules.save(),
        strikes: suspensions.save(),
        forgotten_learning: forgotten_learning.save(),
        digest: Some(pack.digest),
        overrides: overrides.to_vec(),
        inline_definitions: InlineIdentities::save(&pack.compiled.inline_identities()),
    }
}

impl Restored {
    pub fn new(saved: schema::Save) -> Result<Self, Damage> {
        check_agents(&saved)?;
        let world = WorldState {
            tick: saved.world.tick,
            roster: Roster::new(Saved::restore(saved.agents)?, saved.spawned),
            recently_removed: Saved::restore(saved.recently_removed)?,
            bodies: Saved::restore(saved.world.bodies)?,
            profiles: Saved::restore(saved.world.profiles)?,
            doors: Saved::restore(saved.world.doors)?,
            deposits: Saved::restore(saved.world.traces)?,
            changes: Saved::restore(saved.world.changes)?,
            crossings: Saved::restore(saved.world.crossings)?,
            items: Saved::restore(saved.world.items)?,
            public: Saved::restore(saved.world.public)?,
            path_queue: Saved::restore(saved.world.path_queue)?,
        };
        Ok(Self {
            seed: saved.seed,
            tick_rate: saved.tick_rate,
            slot_names: Saved::restore(saved.layout)?,
            world,
            minds: Saved::restore(saved.minds)?,
            sightings: Saved::restore(saved.sightings)?,
            rules: Saved::restore(saved.referee)?,
            suspensions: Saved::restore(saved.strikes)?,
            forgotten_learning: Saved::restore(saved.forgotten_learning)?,
            digest: saved.digest,
            overrides: saved.overrides,
            inline_identities: Arc::new(Saved::restore(saved.inline_definitions)?),
        })
    }
}

fn check_agents(saved: &schema::Save) -> Result<(), Damage> {
    let agents = &saved.agents;
    let lengths = [saved.world.bodies.len(), saved.world.profiles.len(), saved.minds.len(), saved.sightings.len()];
    if lengths.iter().any(|&length| length != agents.len()) {
        return Err(Damage("some of its agents lack a part"));
    }
    let is_in_order = agents.is_sorted_by(|a, b| a < b) && agents.last().is_none_or(|&last| last < saved.spawned);
    if !is_in_order || saved.recently_removed.iter().any(|agent| agents.binary_search(agent).is_err()) {
        return Err(Damage("its agents are misnumbered"));
    }
    let of_bodies = saved.world.bodies.iter().map(|body| body.group);
    let of_profiles = saved.world.profiles.iter().map(|profile| profile.group);
    let of_pools = saved.forgotten_learning.iter().map(|pool| pool.group);
    let of_roots = saved.minds.iter().map(|mind| mind.plan.cast_as);
    if of_bodies
        .chain(of_profiles)
        .chain(of_roots)
        .chain(of_pools)
        .any(|group| group as usize >= saved.layout.groups.len())
    {
        return Err(Damage("an agent is in no group"));
    }
    if saved.world.bodies.iter().any(|body| body.floor as usize >= saved.layout.floors.len().max(1)) {
        return Err(Damage("an agent is on no floor"));
    }
    let is_stray = |crossing: &Crossing| {
        agents.binary_search(&crossing.agent).is_err() || crossing.passage.link as usize >= saved.layout.links.len()
    };
    if saved.world.crossings.iter().any(is_stray) {
        return Err(Damage("an agent is on no link"));
    }
    let is_astray = |item: &Item| {
        let is_held_by_nobody =
            matches!(item.state, ItemState::Carried(holder) if agents.binary_search(&holder).is_err());
        is_held_by_nobody || item.at.floor as usize >= saved.layout.floors.len().max(1)
    };
    if saved.world.items.all.iter().any(is_astray) {
        return Err(Damage("an item is nowhere"));
    }
    let queue = &saved.world.path_queue;
    let of_requests = queue.requests.iter().filter_map(|request| Some(&request.leg.as_ref()?.goal));
    let is_of_nothing = |goal: &SearchGoal| {
        goal.floor as usize >= saved.layout.floors.len().max(1)
            || goal.costs_of.is_some_and(|group| group as usize >= saved.layout.groups.len())
    };
    if of_requests.chain(queue.searches.iter().map(|search| &search.goal)).any(is_of_nothing) {
        return Err(Damage("a search for a path is on no floor, or for no group"));
    }
    Ok(())
}

impl Saved for ForgottenLearning {
    type Schema = Vec<schema::Pool>;

    fn save(&self) -> Self::Schema {
        let save_estimate = |(key, pooled): (&PoolKey, &PooledEstimate)| schema::PooledEstimate {
            situation: key.situation.save(),
            behavior: key.behavior.clone(),
            total_samples: pooled.total_samples,
            samples: pooled.estimate.samples,
            mean: pooled.estimate.mean,
            square: pooled.estimate.square,
        };
        let mut pools = Vec::new();
        for (group, by_repertoire) in self {
            for (repertoire, pool) in by_repertoire {
                let estimates = pool.estimates.iter().map(save_estimate).collect();
                pools.push(schema::Pool { group: group.save(), repertoire: repertoire.clone(), estimates });
            }
        }
        pools
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        let mut pools = Self::new();
        for saved in saved {
            let pool = pools.entry(GroupId::restore(saved.group)?).or_default().entry(saved.repertoire).or_default();
            for row in saved.estimates {
                let key = PoolKey { situation: Saved::restore(row.situation)?, behavior: row.behavior };
                let estimate = Estimate { samples: row.samples, mean: row.mean, square: row.square };
                pool.estimates.insert(key, PooledEstimate { total_samples: row.total_samples, estimate });
            }
        }
        Ok(pools)
    }
}
