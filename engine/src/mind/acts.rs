//! The `act`s that an agent is waiting on a game for. `scripts/act.lua` is the other half.

use super::activity::{Activity, Slot};
use super::agent::ActivityTree;
use crate::base::{Table, Value};

/// The field of an act's `self`. It is false until the game has answered.
const ANSWER: &str = "@answer";

fn is_waiting_act(activity: &Activity) -> bool {
    activity.name == "act" && matches!(activity.data.get(ANSWER), Some(Value::Bool(false)))
}

/// Visits each act below a slot that the game has yet to end. An act's number is its `scope`.
pub fn for_each_act<'a>(slot: &'a Slot, visit: &mut impl FnMut(&'a Activity)) {
    let Slot::Running(activity) = slot else { return };
    if is_waiting_act(activity) {
        visit(activity);
    }
    for inner in activity.slots() {
        for_each_act(inner, visit);
    }
}

fn find_act(slot: &mut Slot, number: u32) -> Option<&mut Activity> {
    let Slot::Running(activity) = slot else { return None };
    if activity.scope == number {
        return is_waiting_act(activity).then_some(activity);
    }
    activity.slots_mut().find_map(|inner| find_act(inner, number))
}

/// Leaves the game's answer for the act to find at its next think.
pub fn end_act(tree: &mut ActivityTree, number: u32, failed: bool, result: Value) -> Result<(), String> {
    let act = tree.root.as_mut().and_then(|root| find_act(root, number));
    let act =
        act.ok_or_else(|| format!("this agent is not in act {number}, which may have been ended or cancelled"))?;
    act.data.set(ANSWER, Value::Table(Table::record([("failed", Value::Bool(failed)), ("result", result)])));
    tree.sleep.wake();
    Ok(())
}
