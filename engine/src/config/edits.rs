//! Changes to a scenario file that leave its comments, its order and its layout as they are.

use serde::{Deserialize, Serialize};
use toml_edit::{Array, DocumentMut, InlineTable, Item, Key, Table, TableLike, Value};

use super::comments::with_lost_comments;
use super::document::Node;
use super::group_settings::is_written_inline;
use crate::world::limits::SHAPE_KEYS;

/// One change to a scenario. A path is the keys that lead to a value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    /// Gives the key at a path a value, which is written as TOML.
    Set(Vec<String>, String),
    /// Takes the key at a path out of this file and, by way of `remove`, out of what the file extends.
    Remove(Vec<String>),
    /// Gives the key at a path another name, in its place. It does nothing if this file does not have the key.
    Rename(Vec<String>, String),
    /// Starts again from this text.
    Text(String),
}

/// The text of a scenario after some edits. `inherited` is the scenario that it extends.
pub fn apply_edits(text: &str, edits: &[Edit], inherited: Option<&Node>) -> Result<String, String> {
    let mut document = parse(text)?;
    for edit in edits {
        match edit {
            Edit::Text(text) => document = parse(text)?,
            Edit::Rename(path, name) => rename(&mut document, path, name)?,
            Edit::Set(path, value) => keeping_comments(&mut document, |document| set(document, path, value))?,
            // The comments within a table speak of its keys, and go with those.
            Edit::Remove(path) if has_header(&document, path) => remove(&mut document, path, inherited)?,
            Edit::Remove(path) => keeping_comments(&mut document, |document| remove(document, path, inherited))?,
        }
    }
    Ok(document.to_string())
}

fn parse(text: &str) -> Result<DocumentMut, String> {
    text.parse::<DocumentMut>().map_err(|error| error.message().to_owned())
}

/// Makes a change, and puts back any comments that it took with it.
fn keeping_comments(
    document: &mut DocumentMut,
    change: impl FnOnce(&mut DocumentMut) -> Result<(), String>,
) -> Result<(), String> {
    let before = document.to_string();
    change(document)?;
    if let Some(mended) = with_lost_comments(&before, &document.to_string()) {
        *document = parse(&mended)?;
    }
    Ok(())
}

fn has_header(document: &DocumentMut, path: &[String]) -> bool {
    let item = path.iter().try_fold(document.as_item(), |item, key| item.get(key));
    item.and_then(Item::as_table).is_some_and(|table| !table.is_dotted())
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
    let heading = if parents.is_empty() { take_heading(document) } else { String::new() };
    let table = table_at(document.as_table_mut(), parents)?;
    let rivals = rival_keys(parents);
    if rivals.contains(&key.as_str())
        && let Some(rival) = rivals.iter().find(|rival| table.contains_key(rival))
    {
        rename_key(table, rival, key);
    }
    if let Some(Item::Value(old)) = table.get_mut(key) {
        copy_layout(old, &mut value);
        *old = value;
    } else {
        table.insert(key, Item::Value(value));
        if let Some(mut key) = table.key_mut(key).filter(|_| !heading.is_empty()) {
            key.leaf_decor_mut().set_prefix(heading);
        }
    }
    Ok(())
}

/// If the file has no key above its first table, takes the comment that it opens with from there, for a first key to go
/// below. A comment with no blank line after it is about the table, and stays.
fn take_heading(document: &mut DocumentMut) -> String {
    if !document.get_values().is_empty() {
        return String::new();
    }
    let Some(first) = tables_with_headers(document).into_iter().min_by_key(|table| table.position()) else {
        return String::new();
    };
    let above = text_above(first).to_owned();
    let (heading, rest) = above.split_at(above.find("\n\n").map_or(0, |at| at + 1));
    first.decor_mut().set_prefix(if heading.is_empty() { format!("\n{rest}") } else { rest.to_owned() });
    heading.to_owned()
}

/// The keys of which the table at a path can have only one.
pub fn rival_keys(path: &[String]) -> &'static [&'static str] {
    let [section, _] = path else { return &[] };
    match section.as_str() {
        "groups" | "items" => &["at", "spawn"],
        "walls" | "places" | "floors" => &SHAPE_KEYS,
        _ => &[],
    }
}

/// Gives a value the spaces and comments of the one that it replaces. In a list of the same length, each item gets its own.
fn copy_layout(old: &Value, new: &mut Value) {
    *new.decor_mut() = old.decor().clone();
    if let (Value::Array(old), Value::Array(new)) = (old, new)
        && old.len() == new.len()
    {
        new.set_trailing(old.trailing().clone());
        new.set_trailing_comma(old.trailing_comma());
        for (old, new) in old.iter().zip(new.iter_mut()) {
            copy_layout(old, new);
        }
    }
}

fn rename(document: &mut DocumentMut, path: &[String], name: &str) -> Result<(), String> {
    let (key, parents) = path.split_last().ok_or("an edit needs a key")?;
    rename_key(table_at(document.as_table_mut(), parents)?, key, name);
    Ok(())
}

/// A table cannot rename a key in its place, so all of them are put in again.
fn rename_key(table: &mut dyn TableLike, old: &str, new: &str) {
    let with_its_key = |(name, item): (&str, &Item)| Some((table.key(name)?.clone(), item.clone()));
    let entries: Vec<(Key, Item)> = table.iter().filter_map(with_its_key).collect();
    table.clear();
    for (mut key, item) in entries {
        if key.get() == old {
            key = Key::new(new).with_leaf_decor(key.leaf_decor().clone()).with_dotted_decor(key.dotted_decor().clone());
        }
        table.entry_format(&key).or_insert(item);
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
        let list = list.as_array_mut().ok_or("`remove` is not a list")?;
        let dotted = quoted_keys.join(".");
        // What is already removed cannot be removed again, whole or in part.
        let is_within = |inner: &str, outer: &str| inner == outer || inner.starts_with(&format!("{outer}."));
        if !list.iter().filter_map(Value::as_str).any(|listed| is_within(&dotted, listed)) {
            list.push(dotted);
        }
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
