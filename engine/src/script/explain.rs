//! Luau's error messages, put in a designer's terms. Luau gives an error only as text, so here that text is read.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::sandbox;
use crate::base::{Name, SourceFile, nearest};
use crate::mind::{Fault, Frame};

const LONGEST_MESSAGE_BYTES: usize = 600;

/// Something that other languages have and Luau has not.
struct ForeignHabit {
    signs: &'static [&'static str],
    advice: &'static str,
}

const FOREIGN_HABITS: [ForeignHabit; 5] = [
    ForeignHabit {
        signs: &["goto ", "::"],
        advice: "there is no `goto`; use an `if`, `continue`, `break` or an early `return`",
    },
    ForeignHabit {
        signs: &["<const>", "<close>"],
        advice: "there are no attributes; write `const` or a plain `local`",
    },
    ForeignHabit { signs: &["&&", "||"], advice: "write `and` and `or`" },
    ForeignHabit {
        signs: &["<<", ">>", " & ", " | ", " ~ "],
        advice: "there are no bit operators; use `bit32.band`, `bit32.bor`, `bit32.lshift` and the like",
    },
    ForeignHabit { signs: &["! ", "!("], advice: "write `not`" },
];

/// A message of the form `script:line: message`, in its parts.
pub struct LocatedMessage<'a> {
    pub script: &'a str,
    pub line: u32,
    pub message: &'a str,
}

pub fn split_position(text: &str) -> Option<LocatedMessage<'_>> {
    let (position, message) = text.split_once(": ")?;
    let (script, line) = position.rsplit_once(':').unwrap_or(("", position));
    Some(LocatedMessage { script, line: line.parse().ok()?, message })
}

/// Moves the position out of a message and adds advice. `fields` are the names that `self` has.
pub fn fault(mut fault: Fault, scripts: &BTreeMap<Name, Arc<SourceFile>>, fields: &[&str]) -> Fault {
    if let Some(located) = split_position(&fault.message).filter(|located| scripts.contains_key(located.script)) {
        start_frames_at(&mut fault.frames, &located);
        fault.message = located.message.to_owned();
    }
    fault.message.truncate(fault.message.floor_char_boundary(LONGEST_MESSAGE_BYTES));
    let line = fault.frames.first().and_then(|frame| scripts.get(&frame.script)?.line(frame.line));
    if let Some(advice) = advice_on(&fault, line.unwrap_or_default(), fields) {
        fault.message = format!("{}; {advice}", fault.message);
    }
    fault
}

/// `error(message, 2)` blames a caller, so the frames below that one are beside the point.
fn start_frames_at(frames: &mut Vec<Frame>, located: &LocatedMessage) {
    match frames.iter().position(|frame| frame.script == located.script && frame.line == located.line) {
        Some(blamed) => drop(frames.drain(..blamed)),
        None => frames.insert(0, Frame { script: located.script.into(), line: located.line, function: None }),
    }
}

fn advice_on(fault: &Fault, line: &str, fields: &[&str]) -> Option<String> {
    if fault.fatal {
        Some("Lua is limited to 512 MB, so the run ends here; look for a table or string that keeps growing".into())
    } else if fault.message.contains("readonly table") {
        Some(read_only_cause(line).into())
    } else if fault.message.contains("stack overflow") {
        Some("look for a function that calls itself without end".into())
    } else if fault.message.contains("call a table value") {
        Some("if this is in a list, look for a missing comma between two of its items".into())
    } else if fault.message.contains("nil") {
        misspelt_library_name(line).or_else(|| misspelt_field(line, fields))
    } else {
        None
    }
}

fn read_only_cause(line: &str) -> &'static str {
    let is_assigned = |rest: &str| rest.split_once('=').is_some_and(|(path, _)| !path.trim().contains(' '));
    if line.split(".public").skip(1).any(is_assigned) {
        "the `public` of a place, a door, a wall or another agent cannot be changed; keep the value in `self` or `agent.memory`"
    } else {
        "a module's tables, params, and the `public` of a place, a door, a wall or another agent cannot be changed; keep the value in `self` or `agent.memory`"
    }
}

/// As in Luau, a name that a library lacks is nil, so the mistake shows only where that is used.
fn misspelt_library_name(line: &str) -> Option<String> {
    let paths = line.split(|letter: char| !letter.is_alphanumeric() && !matches!(letter, '_' | '.'));
    let mut members = paths.flat_map(|path| path.split("..")).filter_map(|path| path.split_once('.'));
    members.find_map(|(library, name)| sandbox::unknown_in_library(library, name))
}

fn misspelt_field(line: &str, fields: &[&str]) -> Option<String> {
    let ends_name = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let used = line.split("self.").skip(1).filter_map(|rest| rest.split(ends_name).next());
    let mut unset = used.filter(|name| !fields.contains(name));
    unset.find_map(|name| Some(format!("`self.{name}` is not set; did you mean `self.{}`?", nearest(name, fields)?)))
}

/// Advice for a syntax error on `line`, where it comes from a habit of Lua 5.4 or another language.
pub fn syntax(line: &str) -> Option<&'static str> {
    let code = line.split("--").next().unwrap_or_default();
    let habit = FOREIGN_HABITS.iter().find(|habit| habit.signs.iter().any(|sign| code.contains(sign)))?;
    Some(habit.advice)
}
