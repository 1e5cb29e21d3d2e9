//! The last act of the old code: ending what has no place under the new, and making dry runs of the rest.

use std::collections::BTreeSet;

use super::migration::{Migration, OldRootCall};
use crate::base::Name;
use crate::mind::activity::Slot;
use crate::mind::agent::ActivityTree;
use crate::mind::definition::DefKey;
use crate::mind::kinds::dispatch;
use crate::mind::library::Library;
use crate::mind::thinker::Thinker;

/// The code that is about to take over.
struct NewCode<'a> {
    library: &'a Library,
    /// The scripts that the edit cannot reach.
    unaffected: &'a BTreeSet<Name>,
}

impl Thinker<'_> {
    /// Makes a tree ready for the library that comes `next`. The scripts that are `unaffected` need no dry runs.
    pub fn hand_over(mut self, tree: &mut ActivityTree, next: &Library, unaffected: &BTreeSet<Name>) -> Migration {
        let mut migration = Migration {
            old_root_call: OldRootCall::Known(self.own_root_call()),
            files_may_differ: true,
            ..Migration::default()
        };
        if let Some(root) = &mut tree.root {
            self.hand_over_slot(root, &NewCode { library: next, unaffected }, &mut migration);
        }
        self.publish_profile();
        migration
    }

    fn hand_over_slot(&mut self, slot: &mut Slot, new_code: &NewCode, migration: &mut Migration) {
        let Slot::Running(activity) = slot else { return };
        let new_def = match dispatch::successor(activity, new_code.library) {
            Ok(new_def) => new_def,
            Err(misfit) => {
                let displaced = migration.displace(&activity.name, misfit);
                self.cancel(slot);
                *slot = displaced;
                return;
            }
        };
        let needs_dry_run = self.edit_may_reach(activity.def, new_def, new_code);
        self.within(activity, |thinker, activity| {
            if needs_dry_run {
                let dry_run = dispatch::dry_run(thinker, activity, thinker.library.get(activity.def));
                migration.dry_runs.insert(activity.scope, dry_run);
                dispatch::follow_edit(activity, thinker.library.get(activity.def), new_code.library.get(new_def));
            }
            for slot in activity.slots_mut() {
                thinker.hand_over_slot(slot, new_code, migration);
            }
        });
    }

    /// Whether a definition's code, or this agent's params for it, may be different under the new code.
    fn edit_may_reach(&self, old_def: DefKey, new_def: DefKey, new_code: &NewCode) -> bool {
        let old = self.library.get(old_def);
        let new = new_code.library.get(new_def);
        let both_standard = old.span.file.standard && new.span.file.standard;
        let same_script = old.script == new.script && new_code.unaffected.contains(&new.script);
        // A task that looks ahead runs the code of its steps as well, which may be in any script.
        let looks_ahead = new.task().is_some_and(|task| task.lookahead);
        let same_code = both_standard || (same_script && !looks_ahead);
        let group = self.context.group();
        !same_code || self.library.params(old_def, group) != new_code.library.params(new_def, group)
    }
}
