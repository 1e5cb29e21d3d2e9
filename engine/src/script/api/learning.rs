//! Reading and resetting what an agent has learned.

use super::Access::Call;
use super::Member;
use crate::base::{Name, Table, Value};
use crate::mind::Request;
use crate::script::stack::{Native, Type};

pub const MEMBERS: &[Member] = &[("learned", Call, learned), ("forget", Call, forget)];

/// The full name of the repertoire that argument 2 names, if there is one.
fn repertoire(native: &mut Native) -> Result<Option<Name>, String> {
    let name = (native.stack.type_of(2) != Type::Nil).then(|| native.name(2, "a repertoire")).transpose()?;
    let context = native.context()?;
    let (library, script) = (context.stage.library, context.script());
    let key = name.map(|name| library.resolve(&name, script, ("a repertoire", |def| def.repertoire().is_some())));
    Ok(key.transpose()?.map(|key| library.get(key).name.clone()))
}

fn learned(native: &mut Native) -> Result<usize, String> {
    let (agent, wanted) = (super::sensors::perceiver(native)?, repertoire(native)?);
    let all = native.context()?.own_of(agent).into_iter().flat_map(|own| own.experience.iter());
    let mut table = Table::default();
    for (_, experience) in all.filter(|(name, _)| wanted.as_ref().is_none_or(|wanted| wanted == name)) {
        for (behavior, estimate) in experience.overall.iter() {
            let row = [("utility", estimate.mean), ("samples", estimate.samples.into())];
            table.set(behavior, Value::Table(Table::record(row.map(|(key, number)| (key, Value::Number(number))))));
        }
    }
    native.give(Value::Table(table))
}

fn forget(native: &mut Native) -> Result<usize, String> {
    let (agent, wanted) = (super::agent::changeable(native)?, repertoire(native)?);
    native.stack.burn(100)?;
    native.context()?.outbox.requests.push(Request::Forget(agent, wanted));
    Ok(0)
}
