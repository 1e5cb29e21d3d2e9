//! From the text of a TOML file, or of a `--set`, to a tree of nodes.

use std::ops::Range;
use std::sync::Arc;

use toml_edit::{Document, Item, Key, TableLike, Value as Toml};

use super::document::{Data, Node};
use crate::base::{Code, Diagnostic, SourceFile, Span};

impl Node {
    pub fn parse(file: &Arc<SourceFile>, layer: usize) -> Result<Self, Diagnostic> {
        let converter = NodeConverter::new(file, layer);
        let whole_file = Span::new(file, 0);
        let document = Document::parse(file.text.as_str()).map_err(|error| {
            let span = converter.span(error.span(), &whole_file);
            Diagnostic::at(Code::Syntax, &span, format!("this is not valid TOML: {}", error.message().trim()))
        })?;
        Ok(converter.table(document.as_table(), whole_file))
    }

    /// Reads `dotted.key=value` as nested tables. A value that is not TOML is taken for a bare word.
    pub fn parse_assignment(text: &str, layer: usize) -> Result<Self, Diagnostic> {
        let file = SourceFile::new(format!("--set {text}"), "");
        let span = Span::new(&file, 0);
        let malformed =
            || Diagnostic::at(Code::Syntax, &span, "expected `dotted.key=value`, such as `groups.guards.speed=2`");
        let (dotted_key, value_text) = text.split_once('=').ok_or_else(malformed)?;
        let keys = Key::parse(dotted_key).map_err(|_| malformed())?;
        let value_text = value_text.trim();
        let value = match value_text.parse::<Toml>() {
            Ok(value) => value,
            Err(error) if value_text.starts_with(['[', '{', '"', '\'']) => {
                let message = format!("this is not a TOML value: {}", error.message().trim());
                return Err(Diagnostic::at(Code::Syntax, &span, message));
            }
            Err(_) => value_text.into(),
        };
        let mut node = NodeConverter::new(&file, layer).value(&value, span.clone());
        for key in keys.iter().rev() {
            node = Self { data: Data::Table(vec![(key.get().into(), node)]), span: span.clone(), layer };
        }
        Ok(node)
    }
}

/// Turns what `toml_edit` has parsed from one file into nodes.
struct NodeConverter<'a> {
    file: &'a Arc<SourceFile>,
    layer: usize,
    /// The byte offset of each newline.
    line_ends: Vec<usize>,
}

impl<'a> NodeConverter<'a> {
    fn new(file: &'a Arc<SourceFile>, layer: usize) -> Self {
        let line_ends = file.text.match_indices('\n').map(|(offset, _)| offset).collect();
        Self { file, layer, line_ends }
    }

    /// The line that a range of bytes starts on.
    fn span(&self, bytes: Option<Range<usize>>, otherwise: &Span) -> Span {
        let Some(bytes) = bytes else { return otherwise.clone() };
        let lines_before = self.line_ends.partition_point(|&end| end < bytes.start);
        Span::new(self.file, lines_before as u32 + 1)
    }

    fn table(&self, table: &dyn TableLike, span: Span) -> Node {
        let entries = table.iter().map(|(key, item)| {
            let key_span = self.span(table.key(key).and_then(Key::span), &span);
            (key.into(), self.item(item, key_span))
        });
        Node { data: Data::Table(entries.collect()), span, layer: self.layer }
    }

    fn item(&self, item: &Item, span: Span) -> Node {
        match item {
            Item::Value(value) => self.value(value, span),
            Item::Table(table) => self.table(table, span),
            Item::ArrayOfTables(tables) => {
                let items = tables.iter().map(|table| self.table(table, self.span(table.span(), &span)));
                Node { data: Data::List(items.collect()), span, layer: self.layer }
            }
            Item::None => unreachable!("a table's iterator skips empty items"),
        }
    }

    fn value(&self, value: &Toml, span: Span) -> Node {
        let data = match value {
            Toml::String(text) => Data::Text(text.value().into()),
            Toml::Integer(number) => Data::Number(*number.value() as f64),
            Toml::Float(number) => Data::Number(*number.value()),
            Toml::Boolean(flag) => Data::Bool(*flag.value()),
            Toml::Datetime(when) => Data::Text(when.value().to_string().into()),
            Toml::Array(items) => {
                Data::List(items.iter().map(|item| self.value(item, self.span(item.span(), &span))).collect())
            }
            Toml::InlineTable(table) => return self.table(table, span),
        };
        Node { data, span, layer: self.layer }
    }
}
