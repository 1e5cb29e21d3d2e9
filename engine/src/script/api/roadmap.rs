//! The roadmap: its nodes, what is left on them, and each agent's own record of them.

use std::collections::BTreeSet;

use super::member::Member;
use crate::base::{AgentId, Handle, NodeId, Value};
use crate::learning::LARGEST_UTILITY;
use crate::mind::{Actor, Context};
use crate::script::native::Native;
use crate::script::stack::{BindingResult, Type};
use crate::world::{Command, DepositSite};

/// What finding a node, or writing to one, costs of a call's budget.
const NODE_FUEL: usize = 20;
/// What `mark` and `weigh` add if they are given no amount.
const DEFAULT_AMOUNT: f64 = 1.0;

pub const AGENT_MEMBERS: &[Member] = &[
    Member::method("node", 0, current_node),
    Member::method("nodes", 1, known_nodes),
    Member::method("visits", 1, visits),
    Member::method("mark", 3, |native| {
        native.own_agent()?;
        mark(native)
    }),
    Member::method("weigh", 3, |native| {
        native.own_agent()?;
        weigh(native)
    }),
];

pub const WORLD_MEMBERS: &[Member] = &[
    Member::method("node", 1, nearest_node),
    Member::method("nodes", 0, all_nodes),
    Member::method("mark", 3, |native| {
        native.as_rules()?;
        mark(native)
    }),
    Member::method("weigh", 3, |native| {
        native.as_rules()?;
        weigh(native)
    }),
];

pub const NODE_MEMBERS: &[Member] = &[
    Member::getter("position", position),
    Member::getter("floor", floor),
    Member::getter("neighbors", neighbors),
    Member::method("marks", 1, marks),
    Member::method("weight", 1, weight),
];

fn give_node(native: &Native, node: NodeId) -> BindingResult {
    native.give(Value::Handle(Handle::Node(node)))
}

/// An argument as a node. Any other target stands for the node nearest to it.
fn node_argument(native: &mut Native, at: i32) -> Result<NodeId, String> {
    if let Some(Handle::Node(node)) = native.stack.handle_at(at) {
        return Ok(native.context()?.tick_context.navigator.successor(node));
    }
    native.stack.burn(NODE_FUEL)?;
    let target = native.target(at)?;
    let context = native.context()?;
    let world = context.world();
    let from = context.me().map(|me| world.body(me).position).unwrap_or_default();
    Ok(context.tick_context.navigator.node_at(world.location_of(target, from)))
}

/// The edge between the argument `at` and the next.
fn edge_arguments(native: &mut Native, at: i32) -> Result<DepositSite, String> {
    let from = node_argument(native, at)?;
    let to = node_argument(native, at + 1)?;
    if native.context()?.tick_context.navigator.roadmap().neighbors(from).contains(&to) {
        return Ok(DepositSite::Edge(from, to));
    }
    Err(format!("no edge joins node {from} to node {to}; pick one of `node.neighbors`"))
}

fn position(native: &mut Native) -> BindingResult {
    let Some(Handle::Node(node)) = native.stack.handle_at(1) else { unreachable!("only nodes have this member") };
    native.give(Value::Vector(node.position()))
}

fn floor(native: &mut Native) -> BindingResult {
    let Some(Handle::Node(node)) = native.stack.handle_at(1) else { unreachable!("only nodes have this member") };
    let name = native.world()?.floor_value(node.floor());
    native.give(name)
}

fn neighbors(native: &mut Native) -> BindingResult {
    let node = node_argument(native, 1)?;
    let roadmap = native.context()?.tick_context.navigator.roadmap();
    native.give_list(roadmap.neighbors(node).into_iter().map(Handle::Node))
}

fn nearest_node(native: &mut Native) -> BindingResult {
    let node = node_argument(native, 2)?;
    give_node(native, node)
}

fn all_nodes(native: &mut Native) -> BindingResult {
    let roadmap = native.context()?.tick_context.navigator.roadmap();
    native.give_list(roadmap.nodes().map(Handle::Node))
}

/// The rules reach the whole of the shared map; an agent, the node that it is at, those next to that, and any in range.
fn is_in_reach(context: &Context, site: &DepositSite) -> bool {
    let Some(me) = context.me() else { return true };
    let (DepositSite::Mark(node, _) | DepositSite::Edge(node, _)) = site;
    let world = context.world();
    let navigator = context.tick_context.navigator;
    let from = world.body(me).location();
    let reach = navigator.plan.reach.unwrap_or(world.group_of(me).sight_range);
    if node.floor() == from.floor && world.space().distance(from.position, node.position()) <= reach {
        return true;
    }
    let here = navigator.node_at(from);
    here == *node || navigator.roadmap().neighbors(here).contains(node)
}

fn give_deposit(native: &mut Native, site: &DepositSite) -> BindingResult {
    let context = native.context()?;
    let amount = if is_in_reach(context, site) { context.world().deposit_at(site) } else { 0.0 };
    native.give(Value::Number(amount))
}

fn marks(native: &mut Native) -> BindingResult {
    let node = node_argument(native, 1)?;
    let key = native.name(2, "a mark")?;
    give_deposit(native, &DepositSite::Mark(node, key))
}

fn weight(native: &mut Native) -> BindingResult {
    let edge = edge_arguments(native, 1)?;
    give_deposit(native, &edge)
}

/// Adds the amount that is argument 4. Gives whether it could and, if not, why.
fn deposit(native: &mut Native, site: DepositSite) -> BindingResult {
    let amount = if native.stack.is_nil(4) { DEFAULT_AMOUNT } else { native.number(4, "the amount")? };
    if amount.is_nan() || amount.abs() > LARGEST_UTILITY {
        return Err(format!("{amount} is not a usable amount; look for a division by zero"));
    }
    native.stack.burn(NODE_FUEL)?;
    let context = native.context()?;
    if !is_in_reach(context, &site) {
        return native.give_refusal("out of reach");
    }
    match &mut context.actor {
        Actor::Rules { world, .. } => world.deposit(site, amount),
        _ => context.outbox.commands.push(Command::Deposit(site, amount)),
    }
    native.give_success()
}

fn mark(native: &mut Native) -> BindingResult {
    if native.stack.type_of(3) != Type::Text {
        return Err("`mark` takes a node and then a key, as in `agent:mark(agent:node(), \"scent\", 1)`".into());
    }
    let node = node_argument(native, 2)?;
    let key = native.name(3, "a mark")?;
    deposit(native, DepositSite::Mark(node, key))
}

fn weigh(native: &mut Native) -> BindingResult {
    let edge = edge_arguments(native, 2)?;
    deposit(native, edge)
}

fn current_node(native: &mut Native) -> BindingResult {
    let agent = native.agent(1)?;
    let context = native.context()?;
    let node = if context.me() == Some(agent) { context.visit() } else { node_argument(native, 1)? };
    give_node(native, node)
}

/// The agent whose own roadmap is asked for. If it is the one thinking, it counts its visits from now on.
fn travelling_agent(native: &mut Native) -> Result<AgentId, String> {
    let agent = native.perceiving_agent()?;
    let context = native.context()?;
    if context.agent_data().is_some_and(|own| own.visits.is_none()) {
        context.visit();
    }
    Ok(agent)
}

fn visits(native: &mut Native) -> BindingResult {
    let agent = travelling_agent(native)?;
    let node = node_argument(native, 2)?;
    let visits = native.context()?.agent_data_of(agent).and_then(|own| own.visits.as_ref());
    let count = visits.map_or(0, |visits| visits.count(node));
    native.give(Value::Number(count.into()))
}

fn known_nodes(native: &mut Native) -> BindingResult {
    let agent = travelling_agent(native)?;
    let within = native.amount(2, "within")?;
    let context = native.context()?;
    let world = context.world();
    let roadmap = context.tick_context.navigator.roadmap();
    let here = world.body(agent).location();
    let mut nodes = roadmap.around(here, within.unwrap_or(f32::MAX));
    for floor in world.level.floor_ids().filter(|&floor| floor != here.floor && within.is_none()) {
        nodes.extend(roadmap.around(floor.point(here.position), f32::MAX));
    }
    let scanned = nodes.len();
    if !world.group_of(agent).knows_roadmap {
        let visits = context.agent_data_of(agent).and_then(|own| own.visits.as_ref());
        let visited = visits.into_iter().flat_map(|visits| visits.nodes());
        let known: BTreeSet<NodeId> =
            visited.flat_map(|node| roadmap.neighbors(node).into_iter().chain([node])).collect();
        nodes.retain(|node| known.contains(node));
    }
    native.stack.burn(scanned)?;
    native.give_list(nodes.into_iter().map(Handle::Node))
}
