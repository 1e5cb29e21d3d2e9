//! Calling a function from outside the tick, as if it were a callback of an agent's root or of the rules.

use super::{ActivityTree, Callback, Context, DefKey, Fault, Invocation, Returns, Scripts, Slot, Thinker};
use crate::base::{Table, Value};
use crate::locomotion::Life;

pub fn evaluate(
    context: &mut Context,
    scripts: &mut dyn Scripts,
    callback: Callback,
    (def, this, started): (DefKey, &mut Table, u64),
) -> Result<[Value; 2], Fault> {
    context.def = def;
    let elapsed = context.world().seconds_since(started);
    scripts.call(context, Invocation { callback, def, this, elapsed, args: &[], returns: Returns::Values })
}

impl Thinker<'_> {
    /// A drive that it binds lasts as long as the root activity does.
    pub fn evaluate_aside(mut self, plan: &mut ActivityTree, callback: Callback) -> Result<[Value; 2], Fault> {
        let mut nothing = Table::default();
        let (scope, this) = match &mut plan.root {
            Some(Slot::Running(root)) => (root.scope, (root.def, &mut root.data, root.started)),
            _ => (0, (DefKey::default(), &mut nothing, 0)),
        };
        (self.context.scope, self.context.life) = (scope, Life::Scope);
        let values = evaluate(&mut self.context, self.scripts, callback, this)?;
        self.sample_drives()?;
        self.publish();
        Ok(values)
    }
}
