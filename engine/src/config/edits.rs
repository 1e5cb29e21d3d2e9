//! Changes to a scenario file that leave its comments, its order and its layout as they are.

use toml_edit::{Array, DocumentMut, InlineTable, Item, Key, Table, TableLike, Value};

use super::document::Node;
use super::group_settings::is_written_inline;

/// One change to a scenario. A path is the keys that lead to a value.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Gives the key at a path a value, which is written as TOML.
    Set(Vec<String>, String),
    /// Takes the key at a path out of this file and, by way of `remove`, out of what the file extends.
    Remove(Vec<String>),
    /// Starts again from this text.
    Text(String),
}

/// The text of a scenario after some edits. `inherited` is the scenario that it extends.
pub fn apply_edits(text: &str, edits: &[Edit], inherited: Option<&Node>) -> Result<String, String> {
    let mut document = parse(text)?;
    for edit in edits {
        match edit {
            Edit::Text(text) => document = parse(text)?,
            Edit::Set(path, value) => set(&mut document, path, value)?,
            Edit::Remove(path) => remove(&mut document, path, inherited)?,
        }
    }
    Ok(document.to_string())
}

fn parse(text: &str) -> Result<DocumentMut, String> {
    text.parse::<DocumentMut>().map_err(|error| error.message().to_owned())
}

/// The table at `path`, which is made if need be.
fn table_at<'a>(table: &'a mut dyn TableLike, path: &[String]) -> Result<&'a mut dyn TableLike, String> {
    let Some((key, rest)) = path.split_first() else { return Ok(table) };
    if !table.contains_key(key) {
        // `[params.a.b]` means the same as `[params."a.b"]`, and whichever is there must be the one that changes.
        if has_as_nested_tables(table, key) {
            let longer_path: Vec<String> = key.split('.').map(String::from).chain(rest.iter().cloned()).collect();
            return table_at(table, &longer_path);
        }
        table.insert(key, new_table(key));
    }
    let inner = table.get_mut(key).and_then(Item::as_table_like_mut);
    table_at(inner.ok_or_else(|| format!("`{key}` is not a table"))?, rest)
}

/// Whether a key with dots in it is there as one table inside another.
fn has_as_nested_tables(table: &dyn TableLike, key: &str) -> bool {
    let Some((first, others)) = key.split_once('.') else { return false };
    let Some(outer) = table.get(first) else { return false };
    others.split('.').try_fold(outer, |item, part| item.get(part)).is_some()
}

/// A group's small tables, such as `sight`, and its ranges are written on one line. Any other table gets a header once
/// it has a key.
fn new_table(key: &str) -> Item {
    if is_written_inline(key) {
        return InlineTable::new().into();
    }
    let mut table = Table::new();
    table.set_implicit(true);
    table.into()
}

fn set(document: &mut DocumentMut, path: &[String], value_text: &str) -> Result<(), String> {
    let mut value: Value =
        value_text.trim().parse().map_err(|_| format!("`{value_text}` is not a TOML value; text needs quotes"))?;
    let (key, parents) = path.split_last().ok_or("an edit needs a key")?;
    let table = table_at(document.as_table_mut(), parents)?;
    let is_in_group = matches!(parents, [section, _] if section == "groups");
    if is_in_group && let Some(rival) = rival_in_group(key) {
        table.remove(rival);
    }
    if let Some(Item::Value(old)) = table.get_mut(key) {
        *value.decor_mut() = old.decor().clone();
        *old = value;
    } else {
        table.insert(key, Item::Value(value));
    }
    Ok(())
}

/// The key that cannot stand beside this one in a group.
fn rival_in_group(key: &str) -> Option<&'static str> {
    match key {
        "at" => Some("spawn"),
        "spawn" => Some("at"),
        _ => None,
    }
}

fn remove(document: &mut DocumentMut, path: &[String], inherited: Option<&Node>) -> Result<(), String> {
    let (key, parents) = path.split_last().ok_or("an edit needs a key")?;
    let removed = table_at(document.as_table_mut(), parents)?.remove(key);
    // The comments above a table may be the file's own heading, or speak of the tables that follow.
    if let Some(Item::Table(table)) = &removed
        && let Some(position) = table.position()
        && text_above(table).contains('#')
    {
        keep_comments(document, position, text_above(table));
    }
    if inherited.is_some_and(|root| root.get_nested(path).is_some()) {
        let quoted_keys: Vec<String> = path.iter().map(|key| Key::new(key).to_string()).collect();
        let list = document.entry("remove").or_insert(Array::new().into());
        list.as_array_mut().ok_or("`remove` is not a list")?.push(quoted_keys.join("."));
    }
    Ok(())
}

/// The comments and blank lines above a table's header.
fn text_above(table: &Table) -> &str {
    table.decor().prefix().and_then(|prefix| prefix.as_str()).unwrap_or_default()
}

/// Puts comments above the first table after `position`, or at the end of the file.
fn keep_comments(document: &mut DocumentMut, position: isize, comments: &str) {
    let later_tables = tables_with_headers(document).into_iter().filter(|table| table.position() > Some(position));
    if let Some(next) = later_tables.min_by_key(|table| table.position()) {
        let prefix = format!("{comments}{}", text_above(next).trim_start());
        next.decor_mut().set_prefix(prefix);
    } else {
        let trailing = format!("{comments}{}", document.trailing().as_str().unwrap_or_default());
        document.set_trailing(trailing);
    }
}

/// The tables at the top, such as `[world]`. For one with no header of its own, such as `walls`, those inside it.
fn tables_with_headers(document: &mut DocumentMut) -> Vec<&mut Table> {
    let mut tables = Vec::new();
    for section in document.iter_mut().filter_map(|(_, item)| item.as_table_mut()) {
        if section.is_implicit() {
            tables.extend(section.iter_mut().filter_map(|(_, item)| item.as_table_mut()));
        } else {
            tables.push(section);
        }
    }
    tables
}
