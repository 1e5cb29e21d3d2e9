//! TOML as a tree in which every value remembers where it was written, through `extends` and `--set`.

use std::sync::Arc;

use toml_edit::{Document, Item, Key, TableLike};

use crate::base::{Diagnostic, Name, SourceFile, Span, Table, Value, suggest};

#[derive(Clone, Debug)]
pub struct Node {
    pub data: Data,
    pub span: Span,
    /// Higher for what overrides: a scenario is above the one it extends, and `--set` above both.
    pub layer: usize,
}

#[derive(Clone, Debug)]
pub enum Data {
    Bool(bool),
    Number(f64),
    Text(Name),
    List(Vec<Node>),
    /// In the order written.
    Table(Vec<(Name, Node)>),
}

struct Converter<'a> {
    file: &'a Arc<SourceFile>,
    layer: usize,
    line_ends: Vec<usize>,
}

impl Converter<'_> {
    fn span(&self, span: Option<std::ops::Range<usize>>, otherwise: &Span) -> Span {
        span.map_or_else(
            || otherwise.clone(),
            |span| Span::new(self.file, 1 + self.line_ends.partition_point(|&end| end < span.start) as u32),
        )
    }

    fn table(&self, table: &dyn TableLike, span: Span) -> Node {
        let entry = |(name, item): (&str, &Item)| {
            let span = self.span(table.key(name).and_then(Key::span), &span);
            let node = match item {
                Item::Value(value) => self.value(value, span),
                Item::Table(table) => self.table(table, span),
                Item::ArrayOfTables(tables) => {
                    let items = tables.iter().map(|table| self.table(table, self.span(table.span(), &span))).collect();
                    Node { data: Data::List(items), span, layer: self.layer }
                }
                Item::None => unreachable!("a table's iterator skips empty items"),
            };
            (name.into(), node)
        };
        Node { data: Data::Table(table.iter().map(entry).collect()), span: span.clone(), layer: self.layer }
    }

    fn value(&self, value: &toml_edit::Value, span: Span) -> Node {
        use toml_edit::Value::{Array, Boolean, Datetime, Float, InlineTable, Integer, String};
        let data = match value {
            String(text) => Data::Text(text.value().into()),
            Integer(number) => Data::Number(*number.value() as f64),
            Float(number) => Data::Number(*number.value()),
            Boolean(flag) => Data::Bool(*flag.value()),
            Datetime(when) => Data::Text(when.value().to_string().into()),
            Array(items) => {
                Data::List(items.iter().map(|item| self.value(item, self.span(item.span(), &span))).collect())
            }
            InlineTable(table) => return self.table(table, span),
        };
        Node { data, span, layer: self.layer }
    }
}

impl Node {
    pub fn parse(file: &Arc<SourceFile>, layer: usize) -> Result<Self, Diagnostic> {
        let converter = Converter { file, layer, line_ends: file.text.match_indices('\n').map(|(at, _)| at).collect() };
        let whole = Span::new(file, 0);
        let document = Document::parse(file.text.as_str()).map_err(|error| {
            Diagnostic::at(
                &converter.span(error.span(), &whole),
                format!("this is not valid TOML: {}", error.message().trim()),
            )
        })?;
        Ok(converter.table(document.as_table(), whole))
    }

    /// From `dotted.key=value`.
    pub fn assignment(text: &str, layer: usize) -> Result<Self, Diagnostic> {
        let file = SourceFile::new(format!("--set {text}"), "");
        let (span, converter) = (Span::new(&file, 0), Converter { file: &file, layer, line_ends: Vec::new() });
        let parts = text.split_once('=').and_then(|(key, value)| Some((Key::parse(key).ok()?, value.trim())));
        let Some((keys, value)) = parts else {
            return Err(Diagnostic::at(&span, "expected `dotted.key=value`, such as `groups.guards.speed=2`"));
        };
        let value = match value.parse::<toml_edit::Value>() {
            Ok(value) => value,
            Err(error) if value.starts_with(['[', '{', '"', '\'']) => {
                return Err(Diagnostic::at(&span, format!("this is not a TOML value: {}", error.message().trim())));
            }
            Err(_) => value.into(),
        };
        let nest = |inner: Self, key: &Key| Self {
            data: Data::Table(vec![(key.get().into(), inner)]),
            span: span.clone(),
            layer,
        };
        Ok(keys.iter().rev().fold(converter.value(&value, span.clone()), nest))
    }

    /// Tables merge key by key; anything else is replaced.
    pub fn merge(&mut self, over: Self) {
        match (&mut self.data, over.data) {
            (Data::Table(entries), Data::Table(newer)) => {
                for (key, node) in newer {
                    match entries.iter_mut().find(|(other, _)| *other == key) {
                        Some((_, older)) => older.merge(node),
                        None => entries.push((key, node)),
                    }
                }
            }
            (_, data) => *self = Self { data, ..over },
        }
    }

    /// Fills in the keys that it lacks from `under`, and keeps its own order.
    pub fn underlay(&mut self, under: Self) {
        let (Data::Table(entries), Data::Table(older)) = (&mut self.data, under.data) else { return };
        for (key, node) in older {
            match entries.iter_mut().find(|(other, _)| *other == key) {
                Some((_, newer)) => newer.underlay(node),
                None => entries.push((key, node)),
            }
        }
    }

    /// For text that we made up, whose lines the designer has never seen.
    pub fn forget_lines(&mut self) {
        self.span.line = 0;
        match &mut self.data {
            Data::List(items) => items.iter_mut().for_each(Self::forget_lines),
            Data::Table(entries) => entries.iter_mut().for_each(|(_, node)| node.forget_lines()),
            _ => {}
        }
    }

    /// A table that is written where this is.
    pub fn holding(&self, entries: impl IntoIterator<Item = (Name, Self)>) -> Self {
        Self { data: Data::Table(entries.into_iter().collect()), span: self.span.clone(), layer: self.layer }
    }

    pub fn take(&mut self, key: &str) -> Option<Self> {
        let Data::Table(entries) = &mut self.data else { return None };
        Some(entries.remove(entries.iter().position(|(other, _)| other == key)?).1)
    }

    /// Takes out what the `remove` of `over` lists, before that is merged in.
    pub fn remove_listed(&mut self, over: &Self) -> Result<(), Diagnostic> {
        let Some(list) = over.get("remove") else { return Ok(()) };
        for item in if let Data::List(items) = &list.data { items } else { std::slice::from_ref(list) } {
            let keys = if let Data::Text(text) = &item.data { Key::parse(text).ok() } else { None };
            let refuse = |message: String| Diagnostic::at(&item.span, message);
            let keys = keys.ok_or_else(|| {
                refuse(format!("`remove` lists dotted keys, such as \"walls.shed\", not {}", item.show()))
            })?;
            let mut node = &mut *self;
            for (index, key) in keys.iter().enumerate() {
                let Some(at) = node.entries().iter().position(|(name, _)| name == key.get()) else {
                    let advice =
                        suggest(key.get(), node.entries().iter().map(|(name, _)| name), "take it off the list");
                    return Err(refuse(format!("there is no `{}` to remove in {}; {advice}", key.get(), item.show())));
                };
                let Data::Table(entries) = &mut node.data else { unreachable!("it has entries") };
                if index + 1 == keys.len() {
                    entries.remove(at);
                    break;
                }
                node = &mut entries[at].1;
            }
        }
        Ok(())
    }

    pub fn entries(&self) -> &[(Name, Self)] {
        if let Data::Table(entries) = &self.data { entries } else { &[] }
    }

    pub fn items(&self) -> &[Self] {
        if let Data::List(items) = &self.data { items } else { &[] }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|(other, _)| other == key).map(|(_, node)| node)
    }

    pub fn to_value(&self) -> Value {
        match &self.data {
            Data::Bool(flag) => Value::Bool(*flag),
            Data::Number(number) => Value::Number(*number),
            Data::Text(text) => Value::Text(text.clone()),
            Data::List(items) => Value::Table(Table::list(items.iter().map(Self::to_value))),
            Data::Table(entries) => {
                Value::Table(Table::record(entries.iter().map(|(key, node)| (key.as_str(), node.to_value()))))
            }
        }
    }

    /// For "expected a number, not ...".
    pub fn show(&self) -> String {
        match &self.data {
            Data::Bool(flag) => flag.to_string(),
            Data::Number(number) => number.to_string(),
            Data::Text(text) => format!("{:?}", text.as_str()),
            Data::List(items) if items.len() <= 6 => {
                format!("[{}]", items.iter().map(Self::show).collect::<Vec<_>>().join(", "))
            }
            Data::List(_) => "a list".into(),
            Data::Table(_) => "a table".into(),
        }
    }
}
