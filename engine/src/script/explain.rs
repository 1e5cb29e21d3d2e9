//! Luau's error messages, put in a designer's terms.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::{Name, SourceFile, nearest};
use crate::mind::{Fault, Frame};

const LONGEST_MESSAGE: usize = 600;

/// Moves the position out of a message and adds advice. `fields` are the names that `self` has.
pub fn fault(mut fault: Fault, scripts: &BTreeMap<Name, Arc<SourceFile>>, fields: &[&str]) -> Fault {
    if let Some((script, line, rest)) =
        split_position(&fault.message).filter(|(script, ..)| scripts.contains_key(*script))
    {
        // `error(message, 2)` blames a caller, so the frames below that one are beside the point.
        match fault.frames.iter().position(|frame| frame.script == script && frame.line == line) {
            Some(blamed) => drop(fault.frames.drain(..blamed)),
            None => fault.frames.insert(0, Frame { script: script.into(), line, function: None }),
        }
        fault.message = rest.to_owned();
    }
    fault.message.truncate(fault.message.floor_char_boundary(LONGEST_MESSAGE));
    let line = fault.frames.first().and_then(|frame| scripts.get(&frame.script)?.line(frame.line)).unwrap_or_default();
    let message = &fault.message;
    let advice = if fault.fatal {
        Some("Lua is limited to 512 MB, so the run ends here; look for a table or string that keeps growing".to_owned())
    } else if message.contains("readonly table") {
        Some("a module's tables, params and other agents' `public` cannot be changed; keep the value in `self` or `agent.memory`".into())
    } else if message.contains("stack overflow") {
        Some("look for a function that calls itself without end".into())
    } else if message.contains("nil") {
        misspelt_field(line, fields)
    } else {
        None
    };
    if let Some(advice) = advice {
        fault.message = format!("{message}; {advice}");
    }
    fault
}

/// `script:line: rest`.
pub fn split_position(message: &str) -> Option<(&str, u32, &str)> {
    let (position, rest) = message.split_once(": ")?;
    let (script, line) = position.rsplit_once(':').unwrap_or(("", position));
    Some((script, line.parse().ok()?, rest))
}

fn misspelt_field(line: &str, fields: &[&str]) -> Option<String> {
    let names =
        line.split("self.").skip(1).filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next());
    let mut unset = names.filter(|name| !fields.contains(name));
    unset.find_map(|name| Some(format!("`self.{name}` is not set; did you mean `self.{}`?", nearest(name, fields)?)))
}

/// Advice for a syntax error on `line`, where it comes from a habit of Lua 5.4 or another language.
pub fn syntax(line: &str) -> Option<&'static str> {
    let code = line.split("--").next().unwrap_or_default();
    let habits: [(&[&str], &str); 5] = [
        (&["goto ", "::"], "there is no `goto`; use an `if`, `break` or an early `return`"),
        (&["<const>", "<close>"], "there are no attributes; write a plain `local`"),
        (&["&&", "||"], "write `and` and `or`"),
        (
            &["<<", ">>", " & ", " | ", " ~ "],
            "there are no bit operators; use `bit32.band`, `bit32.bor`, `bit32.lshift` and the like",
        ),
        (&["! ", "!("], "write `not`"),
    ];
    habits.iter().find(|(signs, _)| signs.iter().any(|sign| code.contains(sign))).map(|(_, advice)| *advice)
}
