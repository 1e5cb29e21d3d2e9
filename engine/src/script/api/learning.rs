//! Reading and resetting what an agent has learned.

use super::member::Member;
use crate::base::{Name, Table, Value};
use crate::mind::{Request, Wanted};
use crate::script::native::Native;
use crate::script::stack::BindingResult;

/// What forgetting costs of a call's budget.
const FORGET_FUEL: usize = 100;

pub const AGENT_MEMBERS: &[Member] = &[Member::method("learned", 1, learned), Member::method("forget", 1, forget)];

/// The full name of the repertoire that argument 2 names; `None` if it was left out.
fn repertoire_argument(native: &mut Native) -> Result<Option<Name>, String> {
    let name = native.optional_name(2, "a repertoire")?;
    let context = native.context()?;
    let Some(name) = name else { return Ok(None) };
    let library = context.tick_context.library;
    let key = library.resolve(&name, context.script(), Wanted::REPERTOIRE)?;
    Ok(Some(library.get(key).name.clone()))
}

fn learned(native: &mut Native) -> BindingResult {
    let agent = native.perceiving_agent()?;
    let wanted = repertoire_argument(native)?;
    let all = native.context()?.agent_data_of(agent).into_iter().flat_map(|own| own.experience.iter());
    let mut by_behavior = Table::default();
    for (repertoire, experience) in all {
        if wanted.as_ref().is_some_and(|wanted| wanted != repertoire) {
            continue;
        }
        for (behavior, estimate) in experience.overall.iter() {
            let utility = Value::Number(estimate.mean);
            let samples = Value::Number(estimate.samples.into());
            by_behavior.set(behavior, Value::Table(Table::record([("utility", utility), ("samples", samples)])));
        }
    }
    native.give(Value::Table(by_behavior))
}

fn forget(native: &mut Native) -> BindingResult {
    let agent = native.changeable_agent()?;
    let repertoire = repertoire_argument(native)?;
    native.stack.burn(FORGET_FUEL)?;
    native.context()?.outbox.requests.push(Request::Forget(agent, repertoire));
    Ok(0)
}
