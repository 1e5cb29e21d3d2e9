//! `[groups.*]`.

use glam::Vec2;

use crate::base::{Name, Span, suggest};
use crate::config::document::{Data, Node};
use crate::config::fields::{FURTHEST, Fields};
use crate::mind::{Call, RootCall};
use crate::world::{Gait, Group, MOST_AGENTS, Remember};

pub const KEYS: &[&str] = &[
    "extends",
    "count",
    "spawn",
    "at",
    "heading_deg",
    "run",
    "args",
    "gait",
    "radius",
    "solid",
    "speed",
    "min_speed",
    "turn_rate_deg",
    "sight",
    "hearing",
    "prey",
    "think_rate",
    "roadmap",
    "params",
    "color",
    "tags",
    "public",
];
const PALETTE: [&str; 8] =
    ["dodgerblue", "tomato", "gold", "mediumorchid", "turquoise", "hotpink", "yellowgreen", "darkorange"];

#[derive(Clone, Debug)]
pub struct GroupSpec {
    /// Its prey is filled in once every group has a number.
    pub group: Group,
    pub prey: (Vec<Name>, Span),
    pub placement: Placement,
    pub root_call: RootCall,
    /// `None` leaves it to be inferred from the scripts.
    pub remember: Option<Remember>,
    pub params: Option<Node>,
    pub span: Span,
    /// Gone from the file, and kept only for the agents that are still in it.
    pub removed: bool,
}

/// How a group's agents are put into the world.
#[derive(Clone, Debug, PartialEq)]
pub struct Placement {
    pub count: usize,
    pub at: Vec<Vec2>,
    pub spawn: Option<Name>,
    /// Radians.
    pub heading: Option<f32>,
}

impl GroupSpec {
    /// `index` picks its colour if it names none. `spots` are what the selectors of its `at` chose in the map.
    pub fn parse(name: Name, index: usize, fields: &Fields, spots: Option<Vec<Vec2>>) -> Self {
        fields.allow(KEYS);
        if name == "walls" || name == "doors" {
            fields.findings.error(
                &fields.node.span,
                format!("`{name}` already means something as a selector; give this group another name"),
            );
        }
        let (sight, hearing) = (fields.table("sight"), fields.table("hearing"));
        sight.iter().for_each(|sight| sight.allow(&["range", "fov_deg"]));
        hearing.iter().for_each(|hearing| hearing.allow(&["range"]));
        let range = |sense: &Option<Fields>| sense.as_ref()?.float("range", 0.0, 1e6);
        let (speed, min_speed) =
            (fields.float("speed", 0.0, 1000.0).unwrap_or(1.4), fields.float("min_speed", 0.0, 1000.0).unwrap_or(0.0));
        if min_speed > speed {
            fields.complain(
                "min_speed",
                format!("`min_speed` is {min_speed}, above the top `speed` of {speed}; lower it or raise `speed`"),
            );
        }
        let group = Group {
            name,
            look: fields.look(PALETTE[index % PALETTE.len()]),
            gait: gait(fields),
            radius: fields.float("radius", 0.01, 100.0).unwrap_or(0.25),
            solid: fields.flag("solid").unwrap_or(true),
            speed,
            min_speed,
            turn_rate: fields.float("turn_rate_deg", 1.0, 1e6).unwrap_or(360.0).to_radians(),
            sight_range: range(&sight).unwrap_or(10.0),
            fov: sight.as_ref().and_then(|sight| sight.float("fov_deg", 0.0, 360.0)).unwrap_or(360.0).to_radians(),
            hearing_range: range(&hearing).unwrap_or(2.0 * FURTHEST),
            prey_groups: Vec::new(),
            prey_tags: Vec::new(),
            knows_roadmap: knows_roadmap(fields),
            think_rate: fields.number("think_rate", 0.001, 1000.0).unwrap_or(f64::INFINITY),
        };
        let args = fields.data("args");
        Self {
            group,
            prey: (fields.names("prey"), fields.span("prey").clone()),
            placement: placement(fields, spots),
            root_call: RootCall {
                call: fields.text("run").map(|name| Call { name, args }),
                span: fields.span("run").clone(),
                args: fields.span("args").clone(),
            },
            params: fields.table("params").map(|params| params.node.clone()),
            span: fields.node.span.clone(),
            remember: None,
            removed: false,
        }
    }
}

fn gait(fields: &Fields) -> Gait {
    match fields.text("gait").as_deref() {
        Some("steps") => return Gait::Steps,
        None | Some("forces") => {}
        Some(other) => {
            fields.complain("gait", format!("there is no gait `{other}`; {}", suggest(other, ["steps", "forces"], "")))
        }
    }
    Gait::Forces
}

fn knows_roadmap(fields: &Fields) -> bool {
    let word = fields.text("roadmap").unwrap_or("whole".into());
    if word != "whole" && word != "explored" {
        fields.complain("roadmap", format!("a group's `roadmap` is \"whole\" or \"explored\", not \"{word}\""));
    }
    word != "explored"
}

/// Whether a group's `at` is selectors, rather than points.
pub fn selects_spots(group: &Fields) -> bool {
    let is_text = |node: &Node| matches!(node.data, Data::Text(_));
    group.one_of(&["at", "spawn"]) == Some("at")
        && group.node.get("at").is_some_and(|at| is_text(at.items().first().unwrap_or(at)))
}

fn placement(fields: &Fields, spots: Option<Vec<Vec2>>) -> Placement {
    let (at, spawn) = match fields.one_of(&["at", "spawn"]) {
        Some("at") if selects_spots(fields) => {
            if spots.is_none() {
                fields.complain(
                    "at",
                    "`at` is points, [[x, y], ...], or selectors for a Tiled or LDtk `map`; for a place, write `spawn`",
                );
            }
            (spots, None)
        }
        Some("at") => (fields.points("at", 0), None),
        _ => (None, fields.text("spawn")),
    };
    let count =
        fields.whole("count", 0, MOST_AGENTS as u32).map_or(at.as_ref().map_or(1, Vec::len), |count| count as usize);
    Placement {
        count,
        at: at.unwrap_or_default(),
        spawn,
        heading: fields.float("heading_deg", -360.0, 360.0).map(f32::to_radians),
    }
}
