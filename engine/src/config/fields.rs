//! Typed reading of a TOML table. A bad value is noted and read as absent, so one pass finds every mistake.

use glam::Vec2;

use super::document::{Node, TOP_FILE_LAYER};
use super::findings::Findings;
use crate::base::{Code, Color, Diagnostic, Name, Span, Table, nearest};
use crate::files::NamedBy;
use crate::world::Attributes;
use crate::world::limits::{A_COST, FURTHEST, is_cost};

/// The plain values that stand at the top of a scenario. Written at its end, one lands in whichever table is last.
pub const SCENARIO_SETTINGS: [&str; 5] = ["rules", "duration", "tick_rate", "path_budget", "think_budget"];

/// A table that is being read, and where its mistakes go.
#[derive(Clone)]
pub struct Fields<'a> {
    pub node: &'a Node,
    /// How messages speak of this table: "a scenario", or "[walls.shed]".
    title: String,
    pub findings: &'a Findings,
}

/// One table of several whose names the designer chooses, such as `[walls.shed]`.
#[derive(Clone)]
pub struct NamedTable<'a> {
    pub name: Name,
    pub fields: Fields<'a>,
}

impl<'a> Fields<'a> {
    pub fn new(node: &'a Node, title: impl Into<String>, findings: &'a Findings) -> Self {
        Self { node, title: title.into(), findings }
    }

    pub fn has(&self, key: &str) -> bool {
        self.node.has(key)
    }

    /// Where a key is written or, if it is absent, where the table is.
    pub fn span(&self, key: &str) -> &'a Span {
        &self.node.get(key).unwrap_or(self.node).span
    }

    /// Who has named the file under a key. A value that comes from `--set` is the user's rather than the pack's.
    pub fn named_by(&self, key: &str) -> NamedBy {
        let is_overridden = self.node.get(key).is_some_and(|node| node.layer > TOP_FILE_LAYER);
        if is_overridden { NamedBy::User } else { NamedBy::Pack }
    }

    /// Notes that the value of a key is bad.
    pub fn complain(&self, key: &str, message: impl Into<String>) {
        self.complain_as(Code::BadValue, key, message);
    }

    /// Notes a mistake of any kind, at the line of a key.
    pub fn complain_as(&self, code: Code, key: &str, message: impl Into<String>) {
        self.findings.add_error(code, self.span(key), message);
    }

    /// Notes a mistake, at the line where the table begins.
    pub fn complain_of_table(&self, code: Code, message: impl Into<String>) {
        self.findings.add_error(code, &self.node.span, message);
    }

    /// The value, or `None` once its problem has been noted.
    pub fn or_note<T>(&self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|problem| self.findings.add(problem)).ok()
    }

    /// Complains of every key but these.
    pub fn allow(&self, known: &[&str]) {
        let advice = "; it is a key of the whole scenario, so write it in the scenario's file, above the first [table]";
        self.allow_advising(known, |key| SCENARIO_SETTINGS.contains(&key).then(|| advice.into()));
    }

    /// Complains of every key but these. `advice` may give the end of the complaint, in place of a guess at the spelling.
    pub fn allow_advising(&self, known: &[&str], advice: impl Fn(&str) -> Option<String>) {
        for (key, node) in self.node.entries() {
            if !known.contains(&key.as_str()) {
                let ending = advice(key).unwrap_or_else(|| spelling_advice(key, known));
                let message = format!("{} has no key `{key}`{ending}", self.title);
                self.findings.add_error(Code::UnknownKey, &node.span, message);
            }
        }
    }

    /// Reads a key with `convert`, which returns `None` unless the value is as `expected` describes it.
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

    /// Of keys that exclude each other, the one to use. The key in the highest layer wins, and two in that layer are
    /// a mistake.
    pub fn one_of<'k>(&self, keys: &[&'k str]) -> Option<&'k str> {
        let layer_of = |key: &str| self.node.get(key).map(|node| node.layer);
        let chosen = keys.iter().copied().filter(|key| self.has(key)).max_by_key(|key| layer_of(key))?;
        if let Some(rival) = keys.iter().find(|&&key| key != chosen && layer_of(key) == layer_of(chosen)) {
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
        let node = self.read(key, || format!("a table, as in {title}"), |node| node.is_table().then_some(node))?;
        Some(Self::new(node, title, self.findings))
    }

    /// The tables inside the table under `key`, as `[walls.shed]` is inside `walls`.
    pub fn named_tables(&self, key: &str) -> Vec<NamedTable<'a>> {
        let Some(outer) = self.table(key) else { return Vec::new() };
        let mut tables = Vec::new();
        for (name, node) in outer.node.entries() {
            if node.is_table() {
                // `table` is not used here, since it would search all the names again for each of them.
                let fields = Self::new(node, format!("[{key}.{name}]"), self.findings);
                tables.push(NamedTable { name: name.clone(), fields });
            } else {
                // Asking for it as a table makes the complaint.
                outer.table(name);
            }
        }
        tables
    }

    pub fn number(&self, key: &str, low: f64, high: f64) -> Option<f64> {
        let convert = |node: &Node| node.as_number().filter(|number| (low..=high).contains(number));
        let expected = || {
            let in_text = self.node.get(key).and_then(|node| node.as_text()?.parse::<f64>().ok());
            let advice = in_text.map(|number| format!(", written as {number} without quotes")).unwrap_or_default();
            format!("a number from {low} to {high}{advice}")
        };
        self.read(key, expected, convert)
    }

    /// A number, as an `f32`. `low` is an `f64` so that a bound such as 0.01 admits exactly what is written as 0.01.
    pub fn float(&self, key: &str, low: f64, high: f32) -> Option<f32> {
        self.number(key, low, high.into()).map(|number| number as f32)
    }

    /// A cost of ground, which may be `inf`.
    pub fn cost(&self, key: &str) -> Option<f32> {
        self.read(key, || A_COST.into(), |node| node.as_number().filter(|&number| is_cost(number)))
            .map(|cost| cost as f32)
    }

    pub fn whole(&self, key: &str, low: u32, high: u32) -> Option<u32> {
        let fits = |number: &f64| number.fract() == 0.0 && (f64::from(low)..=f64::from(high)).contains(number);
        let convert = |node: &Node| node.as_number().filter(fits).map(|number| number as u32);
        self.read(key, || format!("a whole number from {low} to {high}"), convert)
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        self.read(key, || "true or false".into(), Node::as_flag)
    }

    pub fn text(&self, key: &str) -> Option<Name> {
        self.read(key, || "a string in quotes".into(), Node::as_text).cloned()
    }

    /// A list of names, or one name by itself.
    pub fn names(&self, key: &str) -> Vec<Name> {
        let convert = |node: &Node| node.items_or_self().iter().map(|item| item.as_text().cloned()).collect();
        self.read(key, || "a list of names in quotes".into(), convert).unwrap_or_default()
    }

    /// A list of `N` coordinates. `form` shows in a message what they are, as "[x, y, radius]".
    pub fn coordinates<const N: usize>(&self, key: &str, form: &str) -> Option<[f32; N]> {
        self.read(key, || format!("{form}, in metres up to {FURTHEST}"), as_coordinates)
    }

    /// At least `fewest` points. Where one will do, it may be written without the outer brackets.
    pub fn points(&self, key: &str, fewest: usize) -> Option<Vec<Vec2>> {
        let convert = |node: &Node| as_points(node).filter(|points| points.len() >= fewest);
        self.read(key, || format!("a list of {} or more points, [[x, y], ...]", fewest.max(1)), convert)
    }

    /// A table of plain data for scripts. It is empty if the key is absent.
    pub fn data(&self, key: &str) -> Table {
        self.table(key).and_then(|table| table.node.to_value().as_table().cloned()).unwrap_or_default()
    }

    /// `color`, `tags` and `public`, which walls, doors, places and groups all take.
    pub fn attributes(&self, default_color: &str) -> Attributes {
        let color = self.color().unwrap_or_else(|| Color::named(default_color));
        let mut tags = self.names("tags");
        tags.sort();
        tags.dedup();
        Attributes { color, tags, public: self.data("public") }
    }

    fn color(&self) -> Option<Color> {
        let name = self.text("color")?;
        Color::parse(&name).map_err(|message| self.complain("color", message)).ok()
    }
}

/// Ends the complaint about an unknown key. The known keys are listed however many they are, since nothing else would
/// help.
fn spelling_advice(key: &str, known: &[&str]) -> String {
    if let Some(meant) = nearest(key, known) {
        return format!("; did you mean `{meant}`?");
    }
    let mut sorted = known.to_vec();
    sorted.sort_unstable();
    format!("; expected one of: {}", sorted.join(", "))
}

fn as_coordinates<const N: usize>(node: &Node) -> Option<[f32; N]> {
    let coordinate = |item: &Node| item.as_number().map(|number| number as f32).filter(|it| it.abs() <= FURTHEST);
    let coordinates: Vec<f32> = node.as_list()?.iter().map(coordinate).collect::<Option<_>>()?;
    coordinates.try_into().ok()
}

fn as_points(node: &Node) -> Option<Vec<Vec2>> {
    let as_point = |node: &Node| as_coordinates(node).map(Vec2::from);
    match as_point(node) {
        Some(only) => Some(vec![only]),
        None => node.as_list()?.iter().map(as_point).collect(),
    }
}
