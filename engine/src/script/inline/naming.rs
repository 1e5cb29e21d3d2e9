//! Giving each inline definition its name in this run.

use std::collections::BTreeSet;

use super::description::describe;
use super::heap::Heap;
use super::identity::{InlineIdentities, ScriptIdentities};
use super::matching::match_definitions;
use crate::base::{Code, Diagnostic, Name, Problems, plain};
use crate::script::module_state::Declared;
use crate::script::native::Native;

/// Describes the inline definitions that the scripts have made, and names them.
pub fn name_inline_definitions(native: &Native, declared: &[Declared]) -> Result<InlineIdentities, Problems> {
    let modules = &native.registry.modules;
    let earlier = &*modules.compiled.earlier_inline;
    let inline = || declared.iter().filter(|declared| declared.names.is_empty());
    let scripts: BTreeSet<&Name> = inline().map(|declared| &declared.script).collect();

    let mut identities = InlineIdentities::default();
    let mut heap = Heap::default();
    for script in scripts {
        for declared in declared.iter().filter(|declared| declared.script == *script) {
            heap.copy(native, declared.table);
        }
        let module = modules.loaded.get(script).map(|&module| heap.copy(native, module));
        let described = describe(script, module.as_ref(), declared, &heap, &modules.compiled);
        check_given_names(&described, inline().filter(|declared| declared.script == *script))?;
        identities.scripts.insert(script.clone(), described);
    }
    for script in earlier.scripts.keys() {
        identities.scripts.entry(script.clone()).or_default();
    }
    for (script, own) in &mut identities.scripts {
        let none = ScriptIdentities::default();
        give_suffixes(own, earlier.scripts.get(script).unwrap_or(&none), highest_number(earlier, script));
    }
    Ok(identities)
}

fn check_given_names<'a>(
    described: &ScriptIdentities,
    declared: impl Iterator<Item = &'a Declared>,
) -> Result<(), Diagnostic> {
    let mut taken = BTreeSet::new();
    for (identity, declared) in described.definitions.iter().zip(declared) {
        if let Some(name) = identity.given_name.as_ref().filter(|name| !taken.insert(*name)) {
            let message = format!("two definitions of this script are called `{name}`; rename one");
            return Err(Diagnostic::at(Code::AmbiguousName, &declared.written.field("name").span(), message));
        }
    }
    Ok(())
}

/// The highest number that the run has given out in `script`, or in another pack's script of that name.
fn highest_number(earlier: &InlineIdentities, script: &str) -> usize {
    let namesakes = earlier.scripts.iter().filter(|(other, _)| plain(other) == plain(script));
    let numbers = namesakes.flat_map(|(_, own)| own.suffixes()).filter_map(|suffix| suffix.parse::<u32>().ok());
    numbers.max().map_or(0, |number| number as usize)
}

/// A definition keeps the suffix that it had. A new one gets what a fresh run would give it, if that is free.
fn give_suffixes(new: &mut ScriptIdentities, old: &ScriptIdentities, mut highest_number: usize) {
    let matches = match_definitions(old, new);
    for ((definition, matched), number) in new.definitions.iter_mut().zip(&matches).zip(1..) {
        definition.suffix = match (matched, &definition.given_name) {
            (Some(before), _) => old.definitions[*before].suffix.clone(),
            (None, Some(name)) if !is_in_use(old, name) => name.clone(),
            (None, _) => {
                highest_number = usize::max(number, highest_number + 1);
                highest_number.to_string().into()
            }
        };
    }
    let in_use: BTreeSet<&Name> = new.definitions.iter().map(|definition| &definition.suffix).collect();
    new.retired = old.suffixes().filter(|suffix| !in_use.contains(suffix)).cloned().collect();
}

fn is_in_use(identities: &ScriptIdentities, suffix: &Name) -> bool {
    identities.definitions.iter().any(|definition| definition.suffix == *suffix)
}
