//! What a scenario says.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::DVec2;

use super::files::Files;
use super::learned::{Lesson, read_lessons};
use super::level_cache::Ground;
use super::packs::Packs;
use super::project::Project;
use super::roadmap::RoadmapSpec;
use super::{GroupSpec, Reader, TestSpec, layers};
use crate::base::{Diagnostic, Name, Problems, Span, suggest};
use crate::config::document::Node;
use crate::config::fields::{Fields, Findings};
use crate::geometry::Space;
use crate::world::{Door, Fixture, MOST_AGENTS};

const MOST_GROUPS: usize = 1000;
pub const WORLD_KEYS: &[&str] = &["size", "wrap", "map", "cell", "level", "solid", "doors", "places"];
pub const KEYS: &[&str] = &[
    "extends",
    "remove",
    "rules",
    "duration",
    "tick_rate",
    "world",
    "walls",
    "doors",
    "places",
    "groups",
    "params",
    "roadmap",
    "learned",
    "test",
];

#[derive(Clone, Debug)]
pub struct Scenario {
    pub rules: Option<(Name, Span)>,
    /// Seconds.
    pub duration: f64,
    pub tick_rate: f64,
    pub space: Space,
    /// The pixel of its map that is at (0, 0).
    pub origin: DVec2,
    /// The names of the doors, and of the places, that its map draws.
    pub drawn: [(&'static str, Vec<Name>); 2],
    pub walls: Vec<Fixture>,
    pub doors: Vec<Door>,
    pub places: Vec<Fixture>,
    /// Those three as they were read, before any reload put them into its slots.
    ground: Arc<Ground>,
    pub groups: Vec<GroupSpec>,
    pub params: Option<Node>,
    /// Everything as it was written, after merging.
    pub root: Node,
    pub roadmap: RoadmapSpec,
    pub lessons: Vec<Lesson>,
    pub test: TestSpec,
    pub warnings: Vec<Diagnostic>,
}

impl Scenario {
    pub fn load(
        project: &Project,
        packs: &Packs,
        reader: &mut Reader,
        running: Option<&Self>,
    ) -> Result<Self, Problems> {
        let root = layers::resolve(project, packs, reader)?;
        let findings = Findings::default();
        let files = &mut Files { packs, reader, opened: Vec::new() };
        let scenario = Self::read(&Fields::new(&root, "a scenario", &findings), files, running);
        findings.into_result().map(|warnings| Self { warnings, ..scenario })
    }

    fn read(fields: &Fields, files: &mut Files, running: Option<&Self>) -> Self {
        fields.allow_advising(KEYS, |key| {
            super::groups::KEYS.contains(&key).then(|| format!(", but a group has; write `groups.NAME.{key}`"))
        });
        let mut groups = fields.named_tables("groups");
        if let Some((_, surplus)) = groups.drain(MOST_GROUPS.min(groups.len())..).next() {
            let message = format!(
                "a scenario can have {MOST_GROUPS} groups; give agents that are alike one group, with a `count`"
            );
            fields.findings.error(&surplus.node.span, message);
        }
        let ground = Ground::read(fields, &groups, files, running.map(|running| &running.ground));
        let Ground { ref chart, space, is_known, ref drawn, .. } = *ground;
        let group = |(index, (name, group)): (usize, &(Name, Fields))| {
            GroupSpec::parse(name.clone(), index, group, chart.spots.get(name).cloned().or((!is_known).then(Vec::new)))
        };
        let scenario = Self {
            rules: fields.text("rules").map(|name| (name, fields.span("rules").clone())),
            duration: fields.number("duration", 0.0, 1e9).unwrap_or(60.0),
            tick_rate: fields.number("tick_rate", 0.1, 1000.0).unwrap_or(20.0),
            space,
            origin: chart.origin,
            drawn: drawn.clone(),
            walls: chart.walls.clone(),
            doors: chart.doors.clone(),
            places: chart.places.clone(),
            ground: ground.clone(),
            groups: groups.iter().enumerate().map(group).collect(),
            params: fields.table("params").map(|params| params.node.clone()),
            roadmap: RoadmapSpec::parse(fields, space, files),
            lessons: read_lessons(fields, files),
            test: TestSpec::parse(fields),
            root: fields.node.clone(),
            warnings: Vec::new(),
        };
        let written = if is_known { fields.named_tables("places") } else { Vec::new() };
        let places: BTreeSet<Name> =
            written.into_iter().map(|(name, _)| name).chain(scenario.drawn[1].1.iter().cloned()).collect();
        let mut total = 0;
        for ((_, group), spec) in groups.iter().zip(&scenario.groups) {
            if let Some(name) = spec.placement.spawn.as_ref().filter(|name| is_known && !places.contains(*name)) {
                group.complain(
                    "spawn",
                    match name.contains(':') {
                        true => {
                            format!("`spawn` is the name of a place; for things in the map, write `at = \"{name}\"`")
                        }
                        false => format!(
                            "there is no place `{name}`; {}",
                            suggest(name, &places, &format!("add [places.{name}]"))
                        ),
                    },
                );
            }
            if let Some(point) = spec.placement.at.iter().find(|&&point| !space.contains(point)) {
                group.complain(
                    "at",
                    format!(
                        "[{}, {}] is outside the world, which runs from [0, 0] to [{}, {}]",
                        point.x, point.y, space.size.x, space.size.y
                    ),
                );
            }
            total += spec.placement.count;
            if total > MOST_AGENTS {
                group.complain("count", "the groups add up to more than 1,000,000 agents; lower a `count`");
            }
        }
        scenario
    }
}
