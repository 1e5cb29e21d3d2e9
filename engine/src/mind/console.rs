//! Calling a function from outside the tick, as if it were a callback of an agent's root or of the rules.

use super::activity::{Slot, UNUSED_SCOPE};
use super::agent::ActivityTree;
use super::context::{Context, DriveOwner};
use super::definition::{Callback, DefKey};
use super::fault::Fault;
use super::scripts::{Invocation, Returns, Scripts};
use super::thinker::Thinker;
use crate::base::{Table, Value};
use crate::locomotion::Life;

/// The activity, or the rules, whose `self` the function borrows.
struct Lender<'a> {
    def: DefKey,
    data: &'a mut Table,
    started: u64,
}

fn call_with(
    context: &mut Context,
    scripts: &mut dyn Scripts,
    callback: Callback,
    lender: Lender,
) -> Result<[Value; 2], Fault> {
    let Lender { def, data, started } = lender;
    context.def = def;
    let elapsed = context.world().seconds_since(started);
    scripts.call(context, Invocation { callback, def, this: data, elapsed, args: &[], returns: Returns::Values })
}

/// Calls a function with the rules' `self`, which is `data`.
pub fn evaluate_for_rules(
    context: &mut Context,
    scripts: &mut dyn Scripts,
    callback: Callback,
    data: &mut Table,
) -> Result<[Value; 2], Fault> {
    let def = context.tick_context.library.rules.unwrap_or_default();
    call_with(context, scripts, callback, Lender { def, data, started: 0 })
}

impl Thinker<'_> {
    /// Calls a function with the root activity's `self`. A drive that it binds lasts as long as the root does.
    pub fn evaluate_aside(mut self, tree: &mut ActivityTree, callback: Callback) -> Result<[Value; 2], Fault> {
        let mut no_data = Table::default();
        let mut owner = DriveOwner { scope: UNUSED_SCOPE, life: Life::Scope, entering: false };
        let lender = match &mut tree.root {
            Some(Slot::Running(root)) => {
                owner.scope = root.scope;
                Lender { def: root.def, data: &mut root.data, started: root.started }
            }
            _ => Lender { def: DefKey::default(), data: &mut no_data, started: 0 },
        };
        self.context.drive_owner = owner;
        let values = call_with(&mut self.context, self.scripts, callback, lender)?;
        self.sample_drives()?;
        self.publish_profile();
        Ok(values)
    }
}
