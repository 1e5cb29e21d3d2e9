//! A node of a tree, and its children.

use super::machine::condition_text;
use super::part::{DefinitionPart, Parsed};
use crate::base::Code;
use crate::mind::{Given, GoesOnAfter, NodeKind, Rule, Tree, TreeChild, parse_amount};
use crate::script::definition_fields::ACTIVITY_FIELDS;

pub fn parse(kind: NodeKind, table: &DefinitionPart) -> Parsed<Tree> {
    let items = table.items()?;
    let function = kind.function();
    if items.is_empty() {
        let message = format!("`{function}` has no children; list some, as in `{function} {{ \"wander\" }}`");
        return Err(table.error(Code::MissingKey, message));
    }
    let is_function = matches!(kind, NodeKind::Condition | NodeKind::Action);
    let children = match kind {
        _ if kind.is_composite() => &items[..],
        _ if is_function => &[],
        _ => &items[items.len() - 1..],
    };
    let child = |item: &DefinitionPart| Ok(TreeChild { call: item.as_call()?, written: item.written.clone() });
    Ok(Tree {
        kind,
        rule: rule(kind, table, &items)?,
        children: children.iter().map(child).collect::<Parsed<_>>()?,
        given_name: table.get("name").map(|name| name.as_text("a string").cloned()).transpose()?,
        text: condition_text(&items[0].written).filter(|_| is_function),
        has_activity_fields: ACTIVITY_FIELDS.iter().any(|&field| field != "name" && table.get(field).is_some()),
        nodes: Vec::new(),
        shape: Default::default(),
    })
}

fn rule(kind: NodeKind, table: &DefinitionPart, items: &[DefinitionPart]) -> Parsed<Rule> {
    let first = &items[0];
    let amount = |what: &str| first.as_given(Code::BadValue, |value| parse_amount(value, what));
    let in_order = |goes_on_after| Ok(Rule::InOrder { goes_on_after, is_reactive: table.flag("reactive")? });
    let repeat = |goes_on_after| Ok(Rule::Repeat { goes_on_after, times: amount("the number of times")? });
    let function = || first.as_function().map_err(|_| first.is_not("given a `function(self, agent)`"));
    match kind {
        NodeKind::Sequence => in_order(GoesOnAfter::Done),
        NodeKind::Fallback => in_order(GoesOnAfter::Failed),
        NodeKind::Parallel => Ok(Rule::Parallel { need: need(table, items.len())? }),
        NodeKind::Random => Ok(Rule::Random { weights: weights(table, items.len())? }),
        NodeKind::Condition => Ok(Rule::Condition(function()?)),
        NodeKind::Action => Ok(Rule::Action(function()?)),
        NodeKind::Invert => Ok(Rule::Invert),
        NodeKind::Succeed => Ok(Rule::Succeed),
        NodeKind::Retry => repeat(GoesOnAfter::Failed),
        NodeKind::Loop => repeat(GoesOnAfter::Done),
        NodeKind::Timeout => Ok(Rule::Timeout { seconds: amount("the seconds")? }),
        NodeKind::Cooldown => Ok(Rule::Cooldown { seconds: amount("the seconds")? }),
        NodeKind::Call => unreachable!("no function defines a call"),
    }
}

fn need(table: &DefinitionPart, children: usize) -> Parsed<usize> {
    let Some(need) = table.get("need") else { return Ok(children) };
    let number = need.spec.plain().and_then(|value| value.as_number());
    let usable = number.filter(|number| number.fract() == 0.0 && (1.0..=children as f64).contains(number));
    let message =
        || format!("`need` must be a whole number from 1 to {children}, which is how many children there are");
    usable.map(|number| number as usize).ok_or_else(|| need.error(Code::BadValue, message()))
}

fn weights(table: &DefinitionPart, children: usize) -> Parsed<Vec<Given<f64>>> {
    let Some(field) = table.get("weights") else { return Ok(vec![Given::Fixed(1.0); children]) };
    let weights = table.list("weights")?;
    if weights.len() != children {
        let message =
            format!("there are {children} children, so `weights` needs {children} numbers, not {}", weights.len());
        return Err(field.error(Code::BadValue, message));
    }
    weights.iter().map(|weight| weight.as_given(Code::BadValue, |value| parse_amount(value, "a weight"))).collect()
}
