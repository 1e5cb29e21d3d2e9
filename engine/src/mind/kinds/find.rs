//! Arguments written `find(...)`. The call waits while the `find` activity runs in its slot, then starts with the match.
//!
//! The `find` activity is defined by a script, so it thinks and stops as whatever kind that makes it. All that sets it
//! apart is its `waiting_call`.

use crate::base::{Name, Table, Value};
use crate::mind::activity::{Activity, Slot};
use crate::mind::definition::Call;
use crate::mind::outcome::{Outcome, Status};
use crate::mind::thinker::{NamedMatch, PendingMatch, Thinker};

/// The key that sets apart the table which `find` returns. No Lua name can clash with it.
pub const WANTED: &str = "@find";

/// An argument that is still to be found.
pub struct UnboundArgument<'a> {
    pub name: &'a Name,
    /// What `find` returned, which describes what is wanted.
    pub wanted: &'a Table,
}

/// The first argument of a call that is still to be found.
pub fn unbound_argument(call: &Call) -> Option<UnboundArgument<'_>> {
    call.args.fields().find_map(|(name, value)| {
        let wanted = value.as_table().filter(|table| table.get(WANTED).is_some())?;
        Some(UnboundArgument { name, wanted })
    })
}

/// Starts the search that `call` must wait for. The call's name must already be the full one.
pub fn enter(thinker: &mut Thinker, call: Call, wanted: &Table) -> Slot {
    let mut args = wanted.clone();
    args.set("what", wanted.get(WANTED).cloned().unwrap_or_default());
    args.set(WANTED, Value::Nil);
    args.set("as", Value::Nil);
    match thinker.start_by_full_name(&Call { name: "find".into(), args }, None) {
        Slot::Running(mut search) => {
            search.waiting_call = Some(Box::new(call));
            Slot::Running(search)
        }
        Slot::Ended(outcome) => start_waiting_call(thinker, call, outcome),
    }
}

/// Starts a call whose search has ended with `outcome`, or fails in its place if nothing was found.
pub fn start_waiting_call(thinker: &mut Thinker, mut call: Call, outcome: Outcome) -> Slot {
    let has_found = outcome.status == Status::Done && !outcome.value.is_nil();
    let Some(argument) = unbound_argument(&call).filter(|_| has_found) else {
        return Slot::Ended(Outcome { status: Status::Failed, ..outcome });
    };
    let name_of_match = argument.wanted.get("as").and_then(Value::as_text);
    let found = name_of_match.map(|name| NamedMatch { name: name.clone(), value: outcome.value.clone() });
    let argument = argument.name.clone();
    call.args.set(&argument, outcome.value);
    if let Some(found) = &found {
        thinker.pending_matches.push(PendingMatch { depth: thinker.chain.len(), found: found.clone() });
    }
    thinker.start_by_full_name(&call, found)
}

/// Gives the activity that is thinking the matches that its children's searches have named with `as`.
pub fn take_matches(thinker: &mut Thinker, activity: &mut Activity) {
    let depth = thinker.chain.len();
    for PendingMatch { found, .. } in thinker.pending_matches.extract_if(.., |pending| pending.depth >= depth) {
        activity.data.set(&found.name, found.value);
    }
}
