//! A machine's states and transitions.

use super::part::{DefinitionPart, Parsed};
use crate::base::outline::Written;
use crate::base::{Code, Name, Value, suggest};
use crate::locomotion::Signal;
use crate::mind::{Destination, Machine, StateDefinition, Transition, TransitionId, Trigger};
use crate::script::definition_fields::{STATE_FIELDS, TRANSITION_FIELDS};

/// The values of `to` that end a machine.
const ENDINGS: [&str; 2] = ["done", "failed"];

pub fn parse(table: &DefinitionPart) -> Parsed<Machine> {
    let mut states = table.named_entries("states")?;
    if let Some(state) = states.iter().find(|state| ENDINGS.contains(&state.name)) {
        let message = format!("`to = \"{}\"` ends a machine, so no state can be called that; rename it", state.name);
        return Err(state.error(Code::BadDefinition, message));
    }
    // A Lua table has no order, and the window shows states in the order in which they are written.
    states.sort_by_key(|state| state.written.span().line);
    let names: Vec<&str> = states.iter().map(|state| state.name).collect();
    let Some(first) = names.first() else {
        return Err(table.error(Code::MissingKey, "a machine needs `states`, with at least one state"));
    };
    let Some(start) = table.get("start") else {
        return Err(table.error(Code::MissingKey, format!("a machine needs `start`, such as `start = \"{first}\"`")));
    };
    Ok(Machine {
        start: start.as_given(Code::UnknownName, |value| start_state(value, &names))?,
        states: states.iter().map(|it| state(it, &names)).collect::<Parsed<_>>()?,
        transitions: transitions(table, None, &names)?,
        alongside: table.calls("alongside")?,
    })
}

fn start_state(value: &Value, states: &[&str]) -> Result<usize, String> {
    let name = value.as_text().ok_or_else(|| format!("expected the name of a state, not {}", value.kind()))?;
    state_index(name, states, &[])
}

/// `other_words` are what else the designer may have meant to write.
fn state_index(name: &str, states: &[&str], other_words: &[&str]) -> Result<usize, String> {
    states.iter().position(|state| *state == name).ok_or_else(|| {
        format!("there is no state `{name}`; {}", suggest(name, states.iter().chain(other_words), "check `states`"))
    })
}

fn state(table: &DefinitionPart, states: &[&str]) -> Parsed<StateDefinition> {
    table.check_fields("state", STATE_FIELDS)?;
    Ok(StateDefinition {
        name: table.name.into(),
        written: table.written.clone(),
        enter: table.function("enter")?,
        update: table.function("update")?,
        exit: table.function("exit")?,
        run: table.run()?,
        alongside: table.calls("alongside")?,
        transitions: transitions(table, Some(table.name), states)?,
    })
}

/// Reads the `transitions` of a state, or with no `state`, of the machine itself.
fn transitions(table: &DefinitionPart, state: Option<&str>, states: &[&str]) -> Parsed<Vec<Transition>> {
    let mut transitions = Vec::new();
    for (index, entry) in table.list("transitions")?.iter().enumerate() {
        transitions.push(transition(entry, TransitionId { state: state.map(Name::from), index }, states)?);
    }
    Ok(transitions)
}

fn transition(table: &DefinitionPart, id: TransitionId, states: &[&str]) -> Parsed<Transition> {
    table.check_fields("transition", TRANSITION_FIELDS)?;
    let Some(to) = table.get("to") else {
        return Err(table.error(Code::MissingKey, "a transition needs `to`: a state, \"done\" or \"failed\""));
    };
    let to = destination(&to, states)?;
    let result = table.get("result");
    if let (Destination::State(_), Some(result)) = (to, &result) {
        return Err(result.error(Code::BadDefinition, "only a transition to \"done\" or \"failed\" has a `result`"));
    }
    Ok(Transition {
        to,
        on: table.get("on").map(|on| event(&on)).transpose()?,
        after: table.get("after").map(|after| after.as_given(Code::BadValue, seconds)).transpose()?,
        every: table.get("every").map(|every| every.as_given(Code::BadValue, interval)).transpose()?,
        when: table.function("when")?,
        action: table.function("action")?,
        result: result.map(|result| result.as_given(Code::BadValue, |value| Ok(value.clone()))).transpose()?,
        id,
        condition: table.get("when").and_then(|when| condition_text(&when.written)),
        written: table.written.clone(),
    })
}

fn destination(to: &DefinitionPart, states: &[&str]) -> Parsed<Destination> {
    match to.as_text("the name of a state")?.as_str() {
        "done" => Ok(Destination::Done),
        "failed" => Ok(Destination::Failed),
        name => state_index(name, states, &ENDINGS)
            .map(Destination::State)
            .map_err(|message| to.error(Code::UnknownName, message)),
    }
}

fn event(on: &DefinitionPart) -> Parsed<Trigger> {
    let name = on.as_text("\"done\", \"failed\" or the name of a message")?;
    match name.as_str() {
        "done" => Ok(Trigger::Done),
        "failed" => Ok(Trigger::Failed),
        _ if !name.starts_with('@') => Ok(Trigger::Message(name.clone())),
        _ => match Signal::NAMES.iter().find(|(word, _)| name == word) {
            Some(&(_, signal)) => Ok(Trigger::Signal(signal)),
            None => {
                let advice = suggest(name, Signal::NAMES.map(|(word, _)| word), "");
                Err(on.error(Code::UnknownName, format!("there is no signal `{name}`; {advice}")))
            }
        },
    }
}

fn seconds(value: &Value) -> Result<f64, String> {
    let seconds = value.as_number().filter(|seconds| *seconds >= 0.0);
    seconds.ok_or_else(|| "`after` must be a number of seconds, 0 or more, or a function".into())
}

fn interval(value: &Value) -> Result<f64, String> {
    let seconds = value.as_number().filter(|seconds| *seconds > 0.0);
    seconds.ok_or_else(|| "`every` must be a number of seconds above 0, or a function".into())
}

/// What a `when` returns, if returning is all that it does. Otherwise the name that it goes by, if it has one.
pub fn condition_text(when: &Written) -> Option<Name> {
    let function = when.function();
    if let Some(result) = function.and_then(|function| function.sole_result.as_ref()) {
        return Some(when.outline().code(result).trim_end_matches([';', ' ']).into());
    }
    function.and_then(|function| function.name.clone()).or_else(|| when.spelling().cloned())
}
