//! The reports of one agent, and of the rules.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::activities::ActivityReport;
use super::delay::DelayReport;
use super::inspector::Inspector;
use super::queries::QueryReport;
use super::sight::SightReport;
use crate::base::{AgentId, Handle, Name, Rgba, Value};
use crate::geometry::heading_of;
use crate::inspect::drives::DriveReport;
use crate::inspect::snapshot::{behavior_colors, telling_part};
use crate::inspect::values::{AgentName, FieldReport, ValueReport};
use crate::locomotion::Life;

/// Everything about one agent at one moment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AgentReport {
    /// Which agent.
    pub name: AgentName,
    /// The group that it is in.
    pub group: String,
    /// False once it has been removed.
    pub alive: bool,
    /// In metres.
    pub position: Vec2,
    /// In metres a second.
    pub velocity: Vec2,
    /// Radians from +x toward +y.
    pub heading: f32,
    /// Its own `speed`, `radius` and `height`, for each of those that its group gives as a range.
    pub measures: Vec<NamedNumber>,
    /// Why it is not getting on, if it is not.
    pub delay: Option<DelayReport>,
    /// Its tags, sorted.
    pub tags: Vec<String>,
    /// Its root activity; `None` before its first think and after its removal.
    pub activity: Option<ActivityReport>,
    /// The drives that it keeps for life.
    pub lasting_drives: Vec<DriveReport>,
    /// Whether it sees each of the few agents nearest to it, the nearest first.
    pub sight: Vec<SightReport>,
    /// `agent.carrying`.
    pub carrying: Vec<ValueReport>,
    /// Those of the last think in which it made any.
    pub queries: Vec<QueryReport>,
    /// `agent.memory`.
    pub memory: Vec<FieldReport>,
    /// `agent.public`.
    pub public: Vec<FieldReport>,
    /// What it has passed to `debug.watch`.
    pub watches: Vec<FieldReport>,
    /// The colour that stands for each behavior of its repertoires, wherever that is shown.
    pub behavior_colors: BTreeMap<String, Rgba>,
}

/// What the rules hold at one moment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RulesReport {
    /// Their `self`.
    pub data: Vec<FieldReport>,
    /// What they have passed to `debug.watch`.
    pub watches: Vec<FieldReport>,
}

/// Where a living agent is, and how it is moving.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BodyMotion {
    /// In metres.
    pub position: Vec2,
    /// In metres a second.
    pub velocity: Vec2,
}

/// The numbers of an agent, or of the rules, that are worth plotting.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Readings {
    /// What has been passed to `debug.watch`, with booleans as 0 and 1.
    pub watches: Vec<NamedNumber>,
    /// What each behavior has earned, over all situations.
    pub utilities: Vec<NamedNumber>,
}

/// One of some [`Readings`], or of an agent's measures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NamedNumber {
    /// Of the watch, the behavior or the setting.
    pub name: String,
    /// What it reads now.
    pub value: f64,
}

impl<'a> Inspector<'a> {
    /// Describes an agent, living or removed. `None` if it has not been spawned yet, or has been forgotten.
    pub fn agent(self, agent: AgentId) -> Option<AgentReport> {
        let world = self.world();
        let body = world.find_body(agent)?;
        let profile = world.profile(agent);
        let mind = self.sim.state.mind(agent);
        let lasting_drives = mind.data.motor.drives.iter().filter(|drive| drive.life == Life::Lasting);
        let has_think_budget = self.sim.program.pack.scenario.think_budget.is_finite();
        let carried = world.state.items.carried_by(agent).iter();
        Some(AgentReport {
            name: AgentName::of(world, agent),
            group: world.group_of(agent).name.to_string(),
            alive: body.alive,
            position: body.position,
            velocity: body.velocity,
            heading: heading_of(body.facing),
            measures: self.measures(agent),
            delay: if body.alive { DelayReport::of(world, agent, mind, has_think_budget) } else { None },
            tags: profile.tags.iter().map(Name::to_string).collect(),
            activity: mind.tree.root.as_ref().map(|root| self.activity(root, agent)),
            lasting_drives: lasting_drives
                .map(|drive| DriveReport::of(world, agent, &mind.data.motor, drive))
                .collect(),
            sight: if body.alive { self.sight(agent) } else { Vec::new() },
            carrying: carried.map(|&item| ValueReport::of_handle(world, Handle::Item(item))).collect(),
            queries: self.queries(agent),
            memory: FieldReport::all_of(world, &mind.data.memory),
            public: FieldReport::all_of(world, &profile.public),
            watches: self.watch_reports(Some(agent)),
            behavior_colors: behavior_colors(self.sim, agent),
        })
    }

    /// What a designer knows an agent as.
    pub fn name_of(self, agent: AgentId) -> AgentName {
        AgentName::of(self.world(), agent)
    }

    /// The `activity` of an agent's report, by itself.
    pub fn root_activity(self, agent: AgentId) -> Option<ActivityReport> {
        Some(self.activity(self.sim.state.find_mind(agent)?.tree.root.as_ref()?, agent))
    }

    /// Like [`Sim::activity`](crate::Sim::activity), but it says so if the agent idles because its root went wrong.
    pub fn shown_activity(self, agent: AgentId) -> String {
        self.sim.program.shown_activity(&self.sim.state, agent)
    }

    /// What an agent is doing, in one name: the state of its root, or else what that runs.
    pub fn headline(self, agent: AgentId) -> String {
        telling_part(&self.shown_activity(agent)).into()
    }

    /// Describes the rules.
    pub fn rules(self) -> RulesReport {
        let data = FieldReport::all_of(self.world(), &self.sim.state.rules.data);
        RulesReport { data, watches: self.watch_reports(None) }
    }

    /// `None` unless the agent is in the world now.
    pub fn motion_of(self, agent: AgentId) -> Option<BodyMotion> {
        let body = self.world().find_body(agent).filter(|body| body.alive)?;
        Some(BodyMotion { position: body.position, velocity: body.velocity })
    }

    /// Whether an agent was removed, and the run has kept no record of it.
    pub fn has_forgotten(self, agent: AgentId) -> bool {
        agent.number() <= self.world().state.roster.spawned() && !self.world().knows(agent)
    }

    /// Whether an agent is being steered in place of its drives.
    pub fn is_piloted(self, agent: AgentId) -> bool {
        self.sim.state.find_mind(agent).is_some_and(|mind| mind.data.motor.pilot.is_some())
    }

    /// The numbers of an agent or, with `None`, of the rules.
    pub fn readings(self, agent: Option<AgentId>) -> Readings {
        let mut readings = Readings::default();
        for (name, value) in self.watches(agent) {
            let value = match value {
                Value::Number(number) => *number,
                Value::Bool(flag) => f64::from(*flag),
                _ => continue,
            };
            readings.watches.push(NamedNumber { name: name.to_string(), value });
        }
        if let Some(mind) = agent.and_then(|agent| self.sim.state.find_mind(agent)) {
            for (behavior, estimate) in mind.data.experience.values().flat_map(|experience| experience.overall.iter()) {
                readings.utilities.push(NamedNumber { name: behavior.as_str().into(), value: estimate.mean });
            }
        }
        readings
    }

    fn measures(self, agent: AgentId) -> Vec<NamedNumber> {
        let world = self.world();
        let group = world.group_of(agent);
        let mut measures = Vec::new();
        let mut add = |name: &str, value: f32| measures.push(NamedNumber { name: name.into(), value: value.into() });
        if group.minimums.speed < group.speed {
            add("speed", world.speed_of(agent));
        }
        if group.minimums.radius < group.radius {
            add("radius", world.radius_of(agent));
        }
        if group.minimums.height < group.height {
            add("height", world.height_of(agent));
        }
        measures
    }

    fn watches(self, agent: Option<AgentId>) -> impl Iterator<Item = (&'a Name, &'a Value)> {
        self.sim.observer.watches.get(&agent).into_iter().flatten()
    }

    fn watch_reports(self, agent: Option<AgentId>) -> Vec<FieldReport> {
        let report = |(name, value): (&Name, &Value)| FieldReport {
            key: ValueReport::Text(name.to_string()),
            value: ValueReport::of(self.world(), value),
        };
        self.watches(agent).map(report).collect()
    }
}
