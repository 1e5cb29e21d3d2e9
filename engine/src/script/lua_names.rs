//! A list of every name in the Lua API, for checking the LuaLS definitions and the manual against it.

use std::collections::{BTreeMap, BTreeSet};

use super::api::{self, Access, Class, OptionTable};
use super::{definition_fields, sandbox};

/// The tables that define things. Each is the class of that name with `Spec` after it.
const DEFINITION_TABLES: [&str; 13] = [
    "Behavior",
    "Tree",
    "Choice",
    "Option",
    "Operator",
    "Task",
    "Method",
    "Repertoire",
    "Machine",
    "State",
    "Transition",
    "Drive",
    "Rules",
];

const PARAM_OPTIONS: OptionTable = OptionTable { class: "ParamOptions", keys: definition_fields::PARAM_FIELDS };

/// The names that scripts can use, by their LuaLS class or their library, and under `globals`. A method's name begins
/// with a colon.
pub fn lua_surface() -> BTreeMap<String, BTreeSet<String>> {
    let mut surface = BTreeMap::new();
    for class in Class::ALL {
        let spellings = class.members().map(|member| match member.access {
            Access::Call => format!(":{}", member.name),
            Access::Get | Access::Set => member.name.to_owned(),
        });
        surface.insert(format!("{class:?}"), spellings.collect());
    }
    for table in DEFINITION_TABLES {
        surface.insert(format!("{table}Spec"), owned(definition_fields::fields(&table.to_lowercase())));
    }
    for options in api::globals::option_tables().chain([&PARAM_OPTIONS]) {
        surface.insert(options.class.into(), owned(options.keys.iter().copied()));
    }
    for global in sandbox::global_names() {
        if let Some(names) = sandbox::library_names(global) {
            surface.insert(global.into(), owned(names));
        }
    }
    surface.insert("globals".into(), owned(sandbox::global_names()));
    surface
}

fn owned<'a>(names: impl IntoIterator<Item = &'a str>) -> BTreeSet<String> {
    names.into_iter().map(String::from).collect()
}
