//! Typed reading of a TOML table. A bad value is noted and read as absent, so one pass finds every mistake.

use std::cell::RefCell;

use glam::Vec2;

use super::document::{Data, Node};
use crate::base::{Color, Diagnostic, Name, Problems, Severity, Span, Table, suggest};
use crate::world::Attributes;

/// No coordinate or length is larger, in metres. Beyond it an `f32` cannot tell millimetres apart.
pub const FURTHEST: f32 = 16_000.0;

#[derive(Default)]
pub struct Findings(RefCell<Vec<Diagnostic>>);

impl Findings {
    pub fn add(&self, finding: Diagnostic) {
        self.0.borrow_mut().push(finding);
    }

    pub fn error(&self, span: &Span, message: impl Into<String>) {
        self.add(Diagnostic::at(span, message));
    }

    pub fn count(&self) -> usize {
        self.0.borrow().len()
    }

    /// The errors if there are any, else the warnings.
    pub fn into_result(self) -> Result<Vec<Diagnostic>, Problems> {
        let (errors, warnings) =
            self.0.into_inner().into_iter().partition(|finding| finding.severity == Severity::Error);
        Problems::check(errors).map(|()| warnings)
    }
}

#[derive(Clone)]
pub struct Fields<'a> {
    pub node: &'a Node,
    /// How messages speak of this table.
    title: String,
    pub findings: &'a Findings,
}

impl<'a> Fields<'a> {
    pub fn new(node: &'a Node, title: impl Into<String>, findings: &'a Findings) -> Self {
        Self { node, title: title.into(), findings }
    }

    pub fn span(&self, key: &str) -> &'a Span {
        &self.node.get(key).unwrap_or(self.node).span
    }

    /// Whether a key comes from `--set`, and so from the user rather than the pack.
    pub fn is_overridden(&self, key: &str) -> bool {
        self.node.get(key).is_some_and(|node| node.layer > crate::pack::layers::LAYERS)
    }

    pub fn complain(&self, key: &str, message: impl Into<String>) {
        self.findings.error(self.span(key), message);
    }

    /// Complains of every other key.
    pub fn allow(&self, known: &[&str]) {
        self.allow_advising(known, |_| None);
    }

    /// `advice` may end the complaint about a key, in place of a guess at its spelling.
    pub fn allow_advising(&self, known: &[&str], advice: impl Fn(&str) -> Option<String>) {
        for (key, node) in self.node.entries().iter().filter(|(key, _)| !known.contains(&key.as_str())) {
            let ending = advice(key).unwrap_or_else(|| format!("; {}", suggest(key, known, "")));
            self.findings.error(&node.span, format!("{} has no key `{key}`{ending}", self.title));
        }
    }

    /// Reads a key with `convert`, which returns `None` unless the value is as `expected`.
    pub fn read<T>(
        &self,
        key: &str,
        expected: impl FnOnce() -> String,
        convert: impl FnOnce(&'a Node) -> Option<T>,
    ) -> Option<T> {
        let node = self.node.get(key)?;
        let value = convert(node);
        if value.is_none() {
            self.complain(key, format!("`{key}` must be {}, not {}", expected(), node.show()));
        }
        value
    }

    /// Of keys that exclude each other, the one to use: an override's wins, and two in one file are a mistake.
    pub fn one_of<'k>(&self, keys: &[&'k str]) -> Option<&'k str> {
        let given = || keys.iter().filter_map(|&key| Some((key, self.node.get(key)?.layer)));
        let (chosen, top) = given().max_by_key(|&(_, layer)| layer)?;
        if let Some((rival, _)) = given().find(|&(key, layer)| key != chosen && layer == top) {
            self.complain(chosen, format!("{} has both `{rival}` and `{chosen}`; keep one", self.title));
        }
        Some(chosen)
    }

    pub fn table(&self, key: &str) -> Option<Self> {
        let title = if self.title.starts_with('[') {
            format!("{}.{key}]", self.title.trim_end_matches(']'))
        } else {
            format!("[{key}]")
        };
        let example = title.clone();
        self.read(
            key,
            || format!("a table, as in {example}"),
            |node| matches!(node.data, Data::Table(_)).then(|| Self::new(node, title, self.findings)),
        )
    }

    /// The tables inside a table, as in `[walls.crate]`, with their names.
    pub fn named_tables(&self, key: &str) -> Vec<(Name, Self)> {
        let Some(outer) = self.table(key) else { return Vec::new() };
        let inner = |(name, node): &'a (Name, Node)| match node.data {
            // Not through `table`, which would search the names again for each of them.
            Data::Table(_) => Some((name.clone(), Self::new(node, format!("[{key}.{name}]"), self.findings))),
            _ => outer.table(name).map(|table| (name.clone(), table)),
        };
        outer.node.entries().iter().filter_map(inner).collect()
    }

    pub fn number(&self, key: &str, low: f64, high: f64) -> Option<f64> {
        self.read(
            key,
            || format!("a number from {low} to {high}"),
            |node| number(node).filter(|number| (low..=high).contains(number)),
        )
    }

    pub fn float(&self, key: &str, low: f64, high: f32) -> Option<f32> {
        self.number(key, low, high.into()).map(|number| number as f32)
    }

    pub fn whole(&self, key: &str, low: u32, high: u32) -> Option<u32> {
        let fits = |number: &f64| number.fract() == 0.0 && (f64::from(low)..=f64::from(high)).contains(number);
        self.read(
            key,
            || format!("a whole number from {low} to {high}"),
            |node| number(node).filter(fits).map(|number| number as u32),
        )
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        self.read(
            key,
            || "true or false".into(),
            |node| if let Data::Bool(flag) = node.data { Some(flag) } else { None },
        )
    }

    pub fn text(&self, key: &str) -> Option<Name> {
        self.read(key, || "a string in quotes".into(), text)
    }

    /// A list of names, or one by itself.
    pub fn names(&self, key: &str) -> Vec<Name> {
        let convert = |node: &Node| {
            if let Data::List(items) = &node.data {
                items.iter().map(text).collect()
            } else {
                text(node).map(|name| vec![name])
            }
        };
        self.read(key, || "a list of names in quotes".into(), convert).unwrap_or_default()
    }

    /// `N` coordinates, laid out as `form`.
    pub fn coordinates<const N: usize>(&self, key: &str, form: &str) -> Option<[f32; N]> {
        self.read(key, || format!("{form}, in metres up to {FURTHEST}"), coordinates)
    }

    /// At least `fewest` points. Where one will do, it may be written without the outer brackets.
    pub fn points(&self, key: &str, fewest: usize) -> Option<Vec<Vec2>> {
        let point = |node: &Node| coordinates(node).map(Vec2::from);
        let convert = |node: &Node| match (&node.data, point(node)) {
            (_, Some(only)) => Some(vec![only]),
            (Data::List(items), _) => items.iter().map(point).collect(),
            _ => None,
        };
        self.read(
            key,
            || format!("a list of {} or more points, [[x, y], ...]", fewest.max(1)),
            |node| convert(node).filter(|points| points.len() >= fewest),
        )
    }

    /// A table of plain data for scripts.
    pub fn data(&self, key: &str) -> Table {
        self.table(key).and_then(|table| table.node.to_value().as_table().cloned()).unwrap_or_default()
    }

    pub fn look(&self, usual_color: &str) -> Attributes {
        let color = self
            .text("color")
            .and_then(|name| Color::parse(&name).map_err(|message| self.complain("color", message)).ok());
        let mut tags = self.names("tags");
        tags.sort();
        tags.dedup();
        Attributes { color: color.unwrap_or_else(|| Color::named(usual_color)), tags, public: self.data("public") }
    }
}

fn number(node: &Node) -> Option<f64> {
    if let Data::Number(number) = node.data { Some(number) } else { None }
}

fn text(node: &Node) -> Option<Name> {
    if let Data::Text(text) = &node.data { Some(text.clone()) } else { None }
}

fn coordinates<const N: usize>(node: &Node) -> Option<[f32; N]> {
    let Data::List(items) = &node.data else { return None };
    let numbers =
        items.iter().map(|item| number(item).map(|number| number as f32).filter(|number| number.abs() <= FURTHEST));
    numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
}
