//! Arguments written `find(...)`. The call waits while the `find` activity runs in its slot, then starts with the match.

use super::{Activity, Call, Outcome, Slot, Status, Thinker};
use crate::base::{Name, Table, Value};

/// The key that marks what `find` returns. No Lua name can clash with it.
pub const WANTED: &str = "@find";

impl Call {
    /// The first argument that is still to be found, and its description.
    pub fn unbound(&self) -> Option<(&Name, &Table)> {
        self.args
            .fields()
            .find_map(|(name, value)| Some((name, value.as_table().filter(|table| table.get(WANTED).is_some())?)))
    }
}

impl Thinker<'_> {
    /// Starts the search that `call` must wait for. Its name must already be the full one.
    pub(super) fn start_search(&mut self, call: Call, wanted: &Table) -> Slot {
        let mut args = wanted.clone();
        args.set("what", wanted.get(WANTED).cloned().unwrap_or_default());
        [WANTED, "as"].into_iter().for_each(|key| args.set(key, Value::Nil));
        // Not through the caller's script, where a short name could mean something else.
        let mut slot = self.start_from("", &Call { name: "find".into(), args }, None);
        match &mut slot {
            Slot::Running(search) => search.then = Some(Box::new(call)),
            Slot::Ended(outcome) => return self.after_search(call, outcome.clone()),
        }
        slot
    }

    pub(super) fn after_search(&mut self, mut call: Call, outcome: Outcome) -> Slot {
        let Some((argument, wanted)) =
            call.unbound().filter(|_| outcome.status == Status::Done && !outcome.value.is_nil())
        else {
            return Slot::Ended(Outcome { status: Status::Failed, ..outcome });
        };
        let (argument, finding) = (
            argument.clone(),
            wanted.get("as").and_then(Value::as_text).map(|name| (name.clone(), outcome.value.clone())),
        );
        call.args.set(&argument, outcome.value);
        self.findings.extend(finding.clone().map(|finding| (self.chain.len(), finding)));
        self.start_from("", &call, finding)
    }

    /// Gives an activity the matches that its children's searches have named with `as`.
    pub(super) fn take_findings(&mut self, activity: &mut Activity) {
        let depth = self.chain.len();
        self.findings
            .extract_if(.., |(owner, _)| *owner >= depth)
            .for_each(|(_, (name, value))| activity.data.set(&name, value));
    }
}
