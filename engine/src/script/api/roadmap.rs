//! The roadmap: its nodes, what is left on them, and each agent's own record of them.

use std::collections::BTreeSet;

use super::Access::{Call, Get};
use super::Member;
use crate::base::{AgentId, Handle, NodeId, Value};
use crate::mind::{Actor, Context, LARGEST_UTILITY};
use crate::script::stack::{Native, Type};
use crate::world::{Command, DepositSite};

/// What finding a node, or writing to one, costs of a call's budget.
const NODE_FUEL: usize = 20;

pub const AGENT: &[Member] = &[
    ("node", Call, node),
    ("nodes", Call, known_nodes),
    ("visits", Call, visits),
    ("mark", Call, |native| native.own_agent().and_then(|_| mark(native))),
    ("weigh", Call, |native| native.own_agent().and_then(|_| weigh(native))),
];

pub const WORLD: &[Member] = &[
    ("node", Call, |native| node_at(native, 2).and_then(|node| give_node(native, node))),
    ("nodes", Call, |native| {
        let roadmap = native.context()?.stage.navigator.roadmap();
        native.give_list(roadmap.nodes().map(Handle::Node))
    }),
    ("mark", Call, |native| super::world::rules(native).map(drop).and_then(|()| mark(native))),
    ("weigh", Call, |native| super::world::rules(native).map(drop).and_then(|()| weigh(native))),
];

pub const NODE: &[Member] = &[
    ("position", Get, |native| {
        let Some(Handle::Node(node)) = native.stack.handle_at(1) else { unreachable!("only nodes have this member") };
        native.give(Value::Vector(node.position()))
    }),
    ("neighbors", Get, |native| {
        let (node, roadmap) = (node_at(native, 1)?, native.context()?.stage.navigator.roadmap());
        native.give_list(roadmap.neighbors(node).into_iter().map(Handle::Node))
    }),
    ("marks", Call, |native| {
        let (node, key) = (node_at(native, 1)?, native.name(2, "a mark")?);
        read(native, &DepositSite::Mark(node, key))
    }),
    ("weight", Call, |native| edge(native, 1).and_then(|site| read(native, &site))),
];

fn give_node(native: &Native, node: NodeId) -> Result<usize, String> {
    native.give(Value::Handle(Handle::Node(node)))
}

/// An argument as a node. Any other target stands for the node nearest to it.
fn node_at(native: &mut Native, at: i32) -> Result<NodeId, String> {
    if let Some(Handle::Node(node)) = native.stack.handle_at(at) {
        return Ok(native.context()?.stage.navigator.successor(node));
    }
    native.stack.burn(NODE_FUEL)?;
    let (target, context) = (native.target(at)?, native.context()?);
    let from = context.me().map(|me| context.world().body(me).position).unwrap_or_default();
    Ok(context.stage.navigator.node_at(context.world().locate(target, from)))
}

/// The edge between the argument `at` and the next.
fn edge(native: &mut Native, at: i32) -> Result<DepositSite, String> {
    let (from, to) = (node_at(native, at)?, node_at(native, at + 1)?);
    if native.context()?.stage.navigator.roadmap().neighbors(from).contains(&to) {
        return Ok(DepositSite::Edge(from, to));
    }
    Err(format!("no edge joins node {from} to node {to}; pick one of `node.neighbors`"))
}

/// The rules reach the whole of the shared map; an agent, the node that it is at, those next to that, and any in range.
fn is_in_reach(context: &Context, site: &DepositSite) -> bool {
    let (DepositSite::Mark(node, _) | DepositSite::Edge(node, _)) = site;
    let (world, navigator) = (context.world(), context.stage.navigator);
    context.me().is_none_or(|me| {
        let (from, reach) = (world.body(me).position, navigator.plan.reach.unwrap_or(world.group_of(me).sight_range));
        world.space().distance(from, node.position()) <= reach || {
            let here = navigator.node_at(from);
            here == *node || navigator.roadmap().neighbors(here).contains(node)
        }
    })
}

fn read(native: &mut Native, site: &DepositSite) -> Result<usize, String> {
    let context = native.context()?;
    let amount = if is_in_reach(context, site) { context.world().deposit_at(site) } else { 0.0 };
    native.give(Value::Number(amount))
}

/// Adds the amount that is argument 4. Returns whether it could and, if not, why.
fn write(native: &mut Native, site: DepositSite) -> Result<usize, String> {
    let amount = if native.stack.type_of(4) == Type::Nil { 1.0 } else { native.number(4, "the amount")? };
    if amount.is_nan() || amount.abs() > LARGEST_UTILITY {
        return Err(format!("{amount} is not a usable amount; look for a division by zero"));
    }
    native.stack.burn(NODE_FUEL)?;
    let context = native.context()?;
    let in_reach = is_in_reach(context, &site);
    match &mut context.actor {
        Actor::Rules { world, .. } => world.deposit(site, amount),
        _ => context.outbox.commands.extend(in_reach.then_some(Command::Deposit(site, amount))),
    }
    native.stack.push_bool(in_reach);
    native.give(if in_reach { Value::Nil } else { Value::text("out of reach") }).map(|_| 2)
}

fn mark(native: &mut Native) -> Result<usize, String> {
    if native.stack.type_of(3) != Type::Text {
        return Err("`mark` takes a node and then a key, as in `agent:mark(agent:node(), \"scent\", 1)`".into());
    }
    let site = DepositSite::Mark(node_at(native, 2)?, native.name(3, "a mark")?);
    write(native, site)
}

fn weigh(native: &mut Native) -> Result<usize, String> {
    edge(native, 2).and_then(|site| write(native, site))
}

fn node(native: &mut Native) -> Result<usize, String> {
    let agent = native.agent(1)?;
    let node = if native.context()?.me() == Some(agent) { native.context()?.visit() } else { node_at(native, 1)? };
    give_node(native, node)
}

/// The agent whose own roadmap is asked for, which is brought up to date if it is the one thinking.
fn traveller(native: &mut Native) -> Result<AgentId, String> {
    let agent = super::sensors::perceiver(native)?;
    let context = native.context()?;
    if context.me().is_some() && context.own().is_some_and(|own| own.visits.is_none()) {
        context.visit();
    }
    Ok(agent)
}

fn visits(native: &mut Native) -> Result<usize, String> {
    let (agent, node) = (traveller(native)?, node_at(native, 2)?);
    let visits = native.context()?.own_of(agent).and_then(|own| own.visits.as_ref()).map(|visits| visits.count(node));
    native.give(Value::Number(visits.unwrap_or(0).into()))
}

fn known_nodes(native: &mut Native) -> Result<usize, String> {
    let agent = traveller(native)?;
    let within = native.amount(2, "within")?;
    let context = native.context()?;
    let (world, roadmap) = (context.world(), context.stage.navigator.roadmap());
    let mut nodes = roadmap.around(world.body(agent).position, within.unwrap_or(f32::MAX));
    let scanned = nodes.len();
    if !world.group_of(agent).knows_roadmap {
        let visited = context.own_of(agent).and_then(|own| own.visits.as_ref()).into_iter().flat_map(|it| it.nodes());
        let known: BTreeSet<NodeId> =
            visited.flat_map(|node| roadmap.neighbors(node).into_iter().chain([node])).collect();
        nodes.retain(|node| known.contains(node));
    }
    native.stack.burn(scanned)?;
    native.give_list(nodes.into_iter().map(Handle::Node))
}
