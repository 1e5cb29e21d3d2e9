//! What only the rules can do to agents: spawn, remove, move and restart them.

use glam::Vec2;

use super::member::Member;
use super::permissions::RulesAccess;
use crate::base::{AgentId, GroupId, Random};
use crate::mind::Request;
use crate::script::native::Native;
use crate::script::stack::BindingResult;
use crate::world::{Placer, Target, World};

/// What looking for room to stand costs of a call's budget.
pub const PLACING_FUEL: usize = 100;
const MOST_SPAWNS_IN_A_TICK: usize = 20_000;

pub const WORLD_MEMBERS: &[Member] = &[
    Member::method("spawn", 2, spawn),
    Member::method("remove", 1, remove),
    Member::method("move", 2, move_agent),
    Member::method("restart", 1, restart),
];

/// Where a body of `group` can stand: at or beside the target, somewhere in it if it is a place, or anywhere. An agent
/// that is `moving` is not in its own way, and goes to the middle of a place if that is free.
fn standing_room(
    world: &mut World,
    random: &mut Random,
    group: GroupId,
    target: Option<Target>,
    moving: Option<AgentId>,
) -> Result<Vec2, String> {
    world.index_for_placing();
    let placer = Placer::new(world, moving);
    let group = world.group(group);
    let agent = moving.or_else(|| world.coming_ids().next()).expect("there is room for another agent");
    let radius = world.measures.radius(group, agent);
    let beside = |target: Target| placer.near(world.locate(target, Vec2::ZERO), radius, group.solid);
    let position = match target {
        None => placer.random(None, radius, group.solid, random),
        Some(target @ Target::Place(id)) => {
            let place = &world.level.places[id.index()];
            if moving.is_some() && placer.fits(place.position, radius, group.solid) {
                Some(place.position)
            } else {
                placer.random(Some(&place.shape), radius, group.solid, random).or_else(|| beside(target))
            }
        }
        Some(target) => beside(target),
    };
    position.ok_or_else(|| format!("there is no room left for an agent of `{}`", group.name))
}

fn spawn(native: &mut Native) -> BindingResult {
    let group = native.group(2)?;
    let target = native.optional_target(3)?;
    native.stack.burn(PLACING_FUEL)?;
    let context = native.context()?;
    // The agents that were spawned in this tick have no minds yet.
    if context.me().is_none() && context.world().state.bodies.len() >= context.minds.len() + MOST_SPAWNS_IN_A_TICK {
        // With no fuel left, the script counts as a runaway, and `pcall` cannot carry on.
        native.stack.burn_on_credit(usize::MAX);
        return Err("the rules can spawn 20,000 agents in one tick; does each new one lead to more?".into());
    }
    let RulesAccess { world, random } = native.as_rules()?;
    world.check_room_for_agent()?;
    let position = standing_room(world, random, group, target, None)?;
    let agent = world.add_agent(group, position, Vec2::X);
    native.give_agent(Some(agent))
}

/// Asks for something to be done to an agent's mind, unless it has been removed.
fn request(native: &mut Native, agent: AgentId, request: Request) -> Result<(), String> {
    if native.as_rules()?.world.body(agent).alive {
        native.context()?.outbox.requests.push(request);
    }
    Ok(())
}

fn remove(native: &mut Native) -> BindingResult {
    let agent = native.agent(2)?;
    request(native, agent, Request::Remove(agent))?;
    let world = native.as_rules()?.world;
    world.remove_agent(agent);
    world.body_mut(agent).velocity = Vec2::ZERO;
    Ok(0)
}

fn restart(native: &mut Native) -> BindingResult {
    let agent = native.agent(2)?;
    request(native, agent, Request::Restart(agent))?;
    Ok(0)
}

fn move_agent(native: &mut Native) -> BindingResult {
    let agent = native.agent(2)?;
    let target = native.target(3)?;
    native.stack.burn(PLACING_FUEL)?;
    let RulesAccess { world, random } = native.as_rules()?;
    let position = standing_room(world, random, world.body(agent).group, Some(target), Some(agent))?;
    let body = world.body_mut(agent);
    body.position = position;
    body.velocity = Vec2::ZERO;
    Ok(0)
}
