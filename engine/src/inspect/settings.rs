//! Every param and group setting, described for a panel of sliders and fields.

use toml_edit::Key;

use crate::base::{GroupId, Name, Value};
use crate::mind::Definition;
use crate::pack::{GroupSpec, Node};
use crate::sim::Sim;
use crate::world::Gait;

/// The settings of one group, or the params of one definition.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Section {
    pub title: String,
    pub is_group: bool,
    /// Whether it is of the standard library.
    pub standard: bool,
    pub settings: Vec<Setting>,
}

#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Setting {
    pub label: String,
    /// Where it goes in the scenario.
    pub path: Vec<String>,
    pub value: Datum,
    pub help: String,
}

#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub enum Datum {
    /// A slider spans `range`. A value may be typed beyond it, and is then checked like any other.
    Number {
        value: f64,
        range: (f64, f64),
        whole: bool,
    },
    Flag(bool),
    /// Any text if there are no `options`.
    Word {
        value: String,
        options: Vec<String>,
    },
    /// A list or a table, as TOML.
    Toml(String),
}

/// Plain data as TOML. A vector becomes a pair.
pub(super) fn toml_of(value: &Value) -> String {
    match value {
        Value::Number(number) if number.is_finite() => number.to_string(),
        Value::Number(number) => number.to_string().to_lowercase(),
        Value::Bool(flag) => flag.to_string(),
        Value::Text(text) => toml_edit::Value::from(text.as_str()).to_string(),
        Value::Vector(v) => format!("[{}, {}]", v.x, v.y),
        Value::Table(table) => match table.as_list() {
            Some(items) => format!("[{}]", items.map(toml_of).collect::<Vec<_>>().join(", ")),
            None => {
                let fields =
                    table.fields().map(|(key, value)| format!("{} = {}", Key::new(key.as_str()), toml_of(value)));
                format!("{{ {} }}", fields.collect::<Vec<_>>().join(", "))
            }
        },
        Value::Nil | Value::Handle(_) => String::new(),
    }
}

impl Sim {
    /// Each group, then each definition that has params: as they are for one group or, with none, for everyone.
    #[doc(hidden)]
    pub fn settings(&self, group: Option<&str>) -> Vec<Section> {
        let groups =
            self.program.pack.scenario.groups.iter().filter(|spec| !spec.removed).map(|spec| self.group_section(spec));
        let mut definitions: Vec<Section> = (self.program.pack.library.all())
            .filter(|(_, definition)| !definition.params.is_empty())
            .map(|(_, definition)| {
                self.param_section(definition, group.and_then(|name| self.state.world.group_named(name)))
            })
            .collect();
        definitions.sort_by_key(|section| section.standard);
        groups.chain(definitions).collect()
    }

    fn group_section(&self, spec: &GroupSpec) -> Section {
        let (group, placement, library) = (&spec.group, &spec.placement, &self.program.pack.library);
        let written = self.program.pack.scenario.root.get("groups").and_then(|groups| groups.get(&group.name));
        let toml = |key: &str, empty: &str| {
            let value = written
                .and_then(|node| node.get(key))
                .map(Node::to_value)
                .filter(|value| value.as_table().is_none_or(|table| !table.is_empty()));
            Datum::Toml(value.map_or(empty.into(), |value| toml_of(&value)))
        };
        let number = |value: f32, low: f64, high: f64| {
            let value = (f64::from(value) * 1e4).round() / 1e4;
            Datum::Number { value, range: (low, high), whole: false }
        };
        let word = |value: &str, options: Vec<&str>| Datum::Word {
            value: value.into(),
            options: options.into_iter().map(String::from).collect(),
        };
        let mut runs: Vec<&Definition> =
            library.all().map(|(_, def)| def).filter(|def| def.is_activity() && !def.name.contains('#')).collect();
        runs.retain(|def| {
            def.check_args(&spec.root_call.call.as_ref().map(|call| call.args.clone()).unwrap_or_default()).is_ok()
        });
        runs.sort_by_key(|def| def.span.file.standard);
        let places =
            self.program.pack.scenario.places.iter().filter(|place| place.present).map(|place| place.name.as_str());
        let (across, rate) = (f64::from(self.size().length().ceil()), self.tick_rate());
        let rows = [
            (
                "run",
                word(
                    spec.root_call.call.as_ref().map_or("", |call| &call.name),
                    runs.iter().map(|def| def.name.as_str()).collect(),
                ),
                "The activity that each runs. Only those that its args fit are offered",
            ),
            ("args", toml("args", "{}"), "Its arguments, such as { target = \"home\" }"),
            (
                "count",
                Datum::Number { value: placement.count as f64, range: (0.0, 100.0), whole: true },
                "How many there are",
            ),
            ("speed", number(group.speed, 0.0, 10.0), "Top speed, in metres a second"),
            ("sight.range", number(group.sight_range, 0.0, across), "Metres"),
            ("sight.fov_deg", number(group.fov.to_degrees(), 0.0, 360.0), "The whole width of its sight, in degrees"),
            ("hearing.range", number(group.hearing_range.min(across as f32), 0.0, across), "Metres"),
            (
                "gait",
                word(if group.gait == Gait::Steps { "steps" } else { "forces" }, vec!["forces", "steps"]),
                "How it moves",
            ),
            ("radius", number(group.radius, 0.05, 2.0), "Metres"),
            ("solid", Datum::Flag(group.solid), "Whether it is kept from overlapping other bodies"),
            ("min_speed", number(group.min_speed, 0.0, group.speed.into()), "Metres a second"),
            (
                "turn_rate_deg",
                number(group.turn_rate.to_degrees(), 1.0, 1080.0),
                "Degrees a second, in the forces gait",
            ),
            ("think_rate", number(group.think_rate.min(rate) as f32, 0.1, rate), "Thinks a second"),
            ("prey", toml("prey", "[]"), "Groups or tags, such as [\"thieves\"]"),
            ("color", word(&group.look.color.name, Vec::new()), "A CSS name, or #rrggbb"),
            ("tags", toml("tags", "[]"), "Such as [\"armed\"]"),
            ("public", toml("public", "{}"), "Such as { life = 100 }"),
            (
                "spawn",
                word(placement.spawn.as_deref().unwrap_or_default(), places.collect()),
                "The place that they start in",
            ),
            ("at", toml("at", "[]"), "Where each starts, such as [[2, 3], [4, 3]]"),
            (
                "heading_deg",
                number(placement.heading.unwrap_or_default().to_degrees(), -180.0, 180.0),
                "The way that they start out facing",
            ),
            (
                "roadmap",
                word(if group.knows_roadmap { "whole" } else { "explored" }, vec!["whole", "explored"]),
                "How much of the roadmap it knows",
            ),
        ];
        let setting = |(key, value, help): (&str, Datum, &str)| Setting {
            label: key.into(),
            path: ["groups", &group.name].into_iter().chain(key.split('.')).map(String::from).collect(),
            value,
            help: help.into(),
        };
        Section {
            title: group.name.to_string(),
            is_group: true,
            standard: false,
            settings: rows.into_iter().map(setting).collect(),
        }
    }

    fn param_section(&self, definition: &Definition, group: Option<GroupId>) -> Section {
        let (library, group) = (
            &self.program.pack.library,
            group.filter(|_| definition.is_activity() || definition.kind_name() == "drive"),
        );
        let key = library.named(&definition.name).expect("it is of this library");
        let scope: Vec<&str> =
            group.iter().flat_map(|&group| ["groups", &self.state.world.group(group).name]).collect();
        let settings = definition.params.iter().map(|param| {
            let value = library.params(key, group).get(&param.name).unwrap_or(&param.default);
            let line = definition.span.find(&format!("{} =", param.name));
            let comment = line
                .file
                .line(line.line)
                .filter(|text| text.contains(param.name.as_str()))
                .and_then(|text| text.split_once("--"));
            let differs =
                |&other: &GroupId| group.is_none() && library.params(key, Some(other)).get(&param.name) != Some(value);
            let others: Vec<&str> = (0..self.state.world.groups.len())
                .map(GroupId::at)
                .filter(differs)
                .map(|other| self.state.world.group(other).name.as_str())
                .collect();
            let help = [
                comment.map(|(_, comment)| comment.trim().to_owned()),
                Some(format!("The script's default is {}", self.state.world.describe(&param.default))),
                (!others.is_empty()).then(|| format!("Set separately for {}", others.join(", "))),
            ];
            Setting {
                label: param.name.to_string(),
                path: scope
                    .iter()
                    .copied()
                    .chain(["params", &definition.name, &param.name])
                    .map(String::from)
                    .collect(),
                value: datum(definition, &param.name, value),
                help: help.into_iter().flatten().collect::<Vec<_>>().join("\n"),
            }
        });
        Section {
            title: definition.name.to_string(),
            is_group: false,
            standard: definition.span.file.standard,
            settings: settings.collect(),
        }
    }
}

fn datum(definition: &Definition, name: &Name, value: &Value) -> Datum {
    let param = definition.param(name).expect("it is one of its params");
    match value {
        Value::Number(value) if value.is_finite() => {
            // A bound that is missing, or far off, would make a slider too coarse to use.
            let usual = param.default.as_number().filter(|usual| usual.is_finite()).unwrap_or(*value);
            let reach = if usual == 0.0 { 10.0 } else { 4.0 * usual.abs() };
            let near = |bound: f64, otherwise: f64| if bound.abs() <= 25.0 * reach { bound } else { otherwise };
            let range =
                (near(param.min, if usual < 0.0 { -reach } else { param.min.max(0.0) }), near(param.max, reach));
            Datum::Number { value: *value, range, whole: false }
        }
        Value::Bool(flag) => Datum::Flag(*flag),
        Value::Text(text) if name == "selection" && definition.repertoire().is_some() => Datum::Word {
            value: text.to_string(),
            options: ["softmax", "proportional", "greedy"].map(String::from).into(),
        },
        Value::Text(text) => Datum::Word { value: text.to_string(), options: Vec::new() },
        other => Datum::Toml(toml_of(other)),
    }
}
