//! TOML as a tree in which every value remembers where it was written, through `extends` and `--set`.

use crate::base::{Name, Span, Table, Value};

/// The layer of the scenario file that is being run. What it extends is numbered down from here, and each `--set` up.
pub const TOP_FILE_LAYER: usize = 32;
/// A message shows a list in full only up to this many items.
const LONGEST_LIST_SHOWN: usize = 6;

#[derive(Clone, Debug)]
pub struct Node {
    pub data: Data,
    pub span: Span,
    /// A higher layer overrides a lower: a scenario is above the one that it extends, and `--set` is above both.
    pub layer: usize,
}

#[derive(Clone, Debug)]
pub enum Data {
    Bool(bool),
    Number(f64),
    Text(Name),
    List(Vec<Node>),
    /// Keys and their values, in the order written.
    Table(Vec<(Name, Node)>),
}

impl Node {
    /// A new table that counts as written where this node is.
    pub fn table_here(&self, entries: impl IntoIterator<Item = (Name, Self)>) -> Self {
        Self { data: Data::Table(entries.into_iter().collect()), span: self.span.clone(), layer: self.layer }
    }

    pub fn is_table(&self) -> bool {
        matches!(self.data, Data::Table(_))
    }

    pub fn as_flag(&self) -> Option<bool> {
        if let Data::Bool(flag) = self.data { Some(flag) } else { None }
    }

    pub fn as_number(&self) -> Option<f64> {
        if let Data::Number(number) = self.data { Some(number) } else { None }
    }

    pub fn as_text(&self) -> Option<&Name> {
        if let Data::Text(text) = &self.data { Some(text) } else { None }
    }

    pub fn as_list(&self) -> Option<&[Self]> {
        if let Data::List(items) = &self.data { Some(items) } else { None }
    }

    /// A table's keys and values. Anything else has none.
    pub fn entries(&self) -> &[(Name, Self)] {
        if let Data::Table(entries) = &self.data { entries } else { &[] }
    }

    pub fn keys(&self) -> impl Iterator<Item = &Name> {
        self.entries().iter().map(|(key, _)| key)
    }

    /// A list's items. Anything else has none.
    pub fn items(&self) -> &[Self] {
        self.as_list().unwrap_or_default()
    }

    /// A list's items, or this node alone, for keys that take one value in place of a list.
    pub fn items_or_self(&self) -> &[Self] {
        self.as_list().unwrap_or(std::slice::from_ref(self))
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|(other, _)| other == key).map(|(_, node)| node)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        let Data::Table(entries) = &mut self.data else { return None };
        entries.iter_mut().find(|(other, _)| other == key).map(|(_, node)| node)
    }

    /// The values of the table under `key`, if there is one.
    pub fn tables_in_mut(&mut self, key: &str) -> impl Iterator<Item = &mut Self> {
        let entries = match self.get_mut(key).map(|node| &mut node.data) {
            Some(Data::Table(entries)) => &mut entries[..],
            _ => &mut [],
        };
        entries.iter_mut().map(|(_, node)| node)
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// The value that these keys lead to, each within the one before.
    pub fn get_nested(&self, keys: impl IntoIterator<Item = impl AsRef<str>>) -> Option<&Self> {
        keys.into_iter().try_fold(self, |node, key| node.get(key.as_ref()))
    }

    /// The keys and values of the table under `key`, if there is one.
    pub fn entries_of(&self, key: &str) -> &[(Name, Self)] {
        self.get(key).map(Self::entries).unwrap_or_default()
    }

    /// The items of the list under `key`, if there is one.
    pub fn items_of(&self, key: &str) -> &[Self] {
        self.get(key).map(Self::items).unwrap_or_default()
    }

    /// Takes a key out of a table.
    pub fn take(&mut self, key: &str) -> Option<Self> {
        let Data::Table(entries) = &mut self.data else { return None };
        let index = entries.iter().position(|(other, _)| other == key)?;
        let (_, node) = entries.remove(index);
        Some(node)
    }

    /// Points every span at its file as a whole. This is for text that we made up, whose lines the designer has
    /// never seen.
    pub fn forget_lines(&mut self) {
        self.span.line = 0;
        match &mut self.data {
            Data::List(items) => {
                for item in items {
                    item.forget_lines();
                }
            }
            Data::Table(entries) => {
                for (_, node) in entries {
                    node.forget_lines();
                }
            }
            Data::Bool(_) | Data::Number(_) | Data::Text(_) => {}
        }
    }

    pub fn to_value(&self) -> Value {
        match &self.data {
            Data::Bool(flag) => Value::Bool(*flag),
            Data::Number(number) => Value::Number(*number),
            Data::Text(text) => Value::Text(text.clone()),
            Data::List(items) => Value::Table(Table::list(items.iter().map(Self::to_value))),
            Data::Table(entries) => {
                let fields = entries.iter().map(|(key, node)| (key.as_str(), node.to_value()));
                Value::Table(Table::record(fields))
            }
        }
    }

    /// The value as a message shows it, after "must be a number, not".
    pub fn show(&self) -> String {
        match &self.data {
            Data::Bool(flag) => flag.to_string(),
            Data::Number(number) => number.to_string(),
            Data::Text(text) => format!("{:?}", text.as_str()),
            Data::List(items) if items.len() <= LONGEST_LIST_SHOWN => {
                let shown: Vec<String> = items.iter().map(Self::show).collect();
                format!("[{}]", shown.join(", "))
            }
            Data::List(_) => "a list".into(),
            Data::Table(_) => "a table".into(),
        }
    }
}
