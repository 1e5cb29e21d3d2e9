//! The fields that definitions of every kind share.

use super::part::{DefinitionPart, Parsed};
use super::{choice, machine, params, task, tree};
use crate::base::outline::Written;
use crate::base::{Code, Name};
use crate::learning::repertoire_settings;
use crate::mind::{DeclaredArgument, Definition, Handler, Kind, Repertoire, choice_settings};
use crate::script::definition_fields::DefinitionKind;
use crate::script::spec::Spec;

/// What is known of a definition before its table is read.
pub struct Heading {
    pub kind: DefinitionKind,
    pub name: Name,
    pub name_in_files: Name,
    pub script: Name,
    pub written: Written,
}

pub fn parse(heading: Heading, spec: &Spec) -> Parsed<Definition> {
    let Heading { kind, name, name_in_files, script, written } = heading;
    let table = DefinitionPart { spec, name: kind.name(), written: written.clone() };
    match kind {
        DefinitionKind::Tree(_) => table.check_named_fields(kind.name(), &kind.fields())?,
        _ => table.check_fields(kind.name(), &kind.fields())?,
    }
    if let Some(name) = table.get("name") {
        check_name(&name)?;
    }
    let mut params = params::declared(&table)?;
    match kind {
        DefinitionKind::Repertoire => params::add_settings(&table, repertoire_settings(), &mut params)?,
        DefinitionKind::Choice => params::add_settings(&table, choice_settings(), &mut params)?,
        _ => {}
    }
    Ok(Definition {
        name: name.clone(),
        name_in_files,
        script,
        span: written.span(),
        written,
        params,
        args: declared_arguments(&table)?,
        calls: table
            .list("calls")?
            .iter()
            .map(|item| Ok(item.as_text("a list of names")?.clone()))
            .collect::<Parsed<_>>()?,
        applicable: table.function("applicable")?,
        keep: table.function("keep")?,
        enter: table.function(if kind == DefinitionKind::Rules { "start" } else { "enter" })?,
        update: table.function("update")?,
        exit: table.function("exit")?,
        on: table.named_entries("on")?.iter().map(handler).collect::<Parsed<_>>()?,
        kind: own_fields(kind, &name, &table)?,
    })
}

/// The name becomes part of an activity's path, in which digits alone and most punctuation have other meanings.
fn check_name(name: &DefinitionPart) -> Parsed<()> {
    let text = name.as_text("a string")?;
    let is_allowed = |letter: char| letter.is_alphanumeric() || ['_', '-', ' '].contains(&letter);
    if text.starts_with(char::is_alphabetic) && text.chars().all(is_allowed) {
        return Ok(());
    }
    let message = "`name` must start with a letter, and hold only letters, digits, spaces, `_` and `-`";
    Err(name.error(Code::BadValue, message))
}

/// Reads the fields that only this kind of definition has.
fn own_fields(kind: DefinitionKind, name: &Name, table: &DefinitionPart) -> Parsed<Kind> {
    Ok(match kind {
        DefinitionKind::Behavior => Kind::Behavior { run: table.run()? },
        DefinitionKind::Operator => Kind::Operator { run: table.run()?, effect: table.function("effect")? },
        DefinitionKind::Machine => Kind::Machine(machine::parse(table)?),
        DefinitionKind::Task => Kind::Task(task::parse(table)?),
        DefinitionKind::Repertoire => Kind::Repertoire(Repertoire {
            utility: table.function("utility")?,
            situation: table.function("situation")?,
        }),
        DefinitionKind::Choice => Kind::Choice(choice::parse(name, table)?),
        DefinitionKind::Tree(kind) => Kind::Tree(tree::parse(kind, table)?),
        DefinitionKind::Drive => {
            let missing = || table.error(Code::MissingKey, "a drive needs `stress = function(self, distance, angle)`");
            Kind::Drive { stress: table.function("stress")?.ok_or_else(missing)? }
        }
        DefinitionKind::Rules => {
            Kind::Rules { finished: table.function("finished")?, metrics: table.function("metrics")? }
        }
    })
}

fn declared_arguments(table: &DefinitionPart) -> Parsed<Option<Vec<DeclaredArgument>>> {
    if table.get("args").is_none() {
        return Ok(None);
    }
    let mut arguments = Vec::new();
    for item in table.list("args")? {
        let name = item.as_text("a list of names")?;
        arguments.push(DeclaredArgument { name: name.trim_end_matches('?').into(), required: !name.ends_with('?') });
    }
    Ok(Some(arguments))
}

fn handler(entry: &DefinitionPart) -> Parsed<Handler> {
    let name = entry.name;
    if name.starts_with('@') {
        let message = format!("`{name}` is a signal, which only a transition's `on` can wait for");
        return Err(entry.error(Code::BadDefinition, message));
    }
    Ok(Handler { message: name.into(), callback: entry.as_function()? })
}
