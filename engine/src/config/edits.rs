//! Changes to a scenario file that leave its comments, its order and its layout as they are.

use toml_edit::{DocumentMut, InlineTable, Item, Key, Table, TableLike, Value};

use super::document::Node;

/// Tables that are written on one line.
const INLINE: [&str; 2] = ["sight", "hearing"];
/// Keys that cannot stand in one table.
const RIVALS: [[&str; 2]; 2] = [["at", "spawn"], ["spawn", "at"]];

/// One change to a scenario. A path is the keys that lead to a value.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// The value is TOML.
    Set(Vec<String>, String),
    /// Takes it out of this file and, by way of `remove`, out of what the file extends.
    Remove(Vec<String>),
    /// Starts again from this text.
    Text(String),
}

/// `inherited` is the scenario that this one extends.
pub fn apply(text: &str, edits: &[Edit], inherited: Option<&Node>) -> Result<String, String> {
    let parse = |text: &str| text.parse::<DocumentMut>().map_err(|error| error.message().to_owned());
    let mut document = parse(text)?;
    for edit in edits {
        match edit {
            Edit::Text(text) => document = parse(text)?,
            Edit::Set(path, value) => {
                let value =
                    value.trim().parse().map_err(|_| format!("`{value}` is not a TOML value; text needs quotes"))?;
                set(document.as_table_mut(), path, value)?;
            }
            Edit::Remove(path) => remove(&mut document, path, inherited)?,
        }
    }
    Ok(document.to_string())
}

/// The table at `path`, made if need be.
fn descend<'a>(table: &'a mut dyn TableLike, path: &[String]) -> Result<&'a mut dyn TableLike, String> {
    let Some((key, rest)) = path.split_first() else { return Ok(table) };
    // `[params.a.b]` means the same as `[params."a.b"]`, and whichever is there must be the one that changes.
    if let Some((first, others)) = key.split_once('.').filter(|_| !table.contains_key(key))
        && table.get(first).and_then(|inner| others.split('.').try_fold(inner, |item, part| item.get(part))).is_some()
    {
        return descend(table, &[&key.split('.').map(String::from).collect::<Vec<_>>(), rest].concat());
    }
    if !table.contains_key(key) {
        let mut header = Table::new();
        header.set_implicit(true);
        table.insert(key, if INLINE.contains(&key.as_str()) { InlineTable::new().into() } else { header.into() });
    }
    let inner = table.get_mut(key).and_then(Item::as_table_like_mut);
    descend(inner.ok_or_else(|| format!("`{key}` is not a table"))?, rest)
}

fn set(root: &mut Table, path: &[String], mut value: Value) -> Result<(), String> {
    let (key, parents) = path.split_last().ok_or("an edit needs a key")?;
    let table = descend(root, parents)?;
    if parents.len() == 2 && parents[0] == "groups" {
        RIVALS.iter().filter(|[own, _]| own == key).for_each(|[_, rival]| drop(table.remove(rival)));
    }
    match table.get_mut(key) {
        Some(Item::Value(old)) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        _ => drop(table.insert(key, Item::Value(value))),
    }
    Ok(())
}

fn remove(document: &mut DocumentMut, path: &[String], inherited: Option<&Node>) -> Result<(), String> {
    let (key, parents) = path.split_last().ok_or("an edit needs a key")?;
    let removed = descend(document.as_table_mut(), parents)?.remove(key);
    // The comments above a table may be the file's own heading, or speak of those that follow.
    let comments = removed
        .as_ref()
        .and_then(Item::as_table)
        .and_then(|table| Some((table.position()?, table.decor().prefix()?.as_str()?)));
    if let Some((position, comments)) = comments.filter(|(_, comments)| comments.contains('#')) {
        hand_on(document, position, comments);
    }
    if inherited.and_then(|root| path.iter().try_fold(root, |node, key| node.get(key))).is_some() {
        let dotted: Vec<String> = path.iter().map(|key| Key::new(key).to_string()).collect();
        let list = document.entry("remove").or_insert(toml_edit::Array::new().into());
        list.as_array_mut().ok_or("`remove` is not a list")?.push(dotted.join("."));
    }
    Ok(())
}

/// Puts comments above the first table after `position`, or at the end.
fn hand_on(document: &mut DocumentMut, position: isize, comments: &str) {
    let sections = document.iter_mut().filter_map(|(_, item)| item.as_table_mut());
    let tables = sections.flat_map(|section| match section.is_implicit() {
        true => section.iter_mut().filter_map(|(_, item)| item.as_table_mut()).collect(),
        false => vec![section],
    });
    match tables.filter(|table| table.position() > Some(position)).min_by_key(|table| table.position()) {
        Some(next) => {
            let own =
                next.decor().prefix().and_then(|prefix| prefix.as_str()).unwrap_or_default().trim_start().to_owned();
            next.decor_mut().set_prefix(format!("{comments}{own}"));
        }
        None => document.set_trailing(format!("{comments}{}", document.trailing().as_str().unwrap_or_default())),
    }
}
