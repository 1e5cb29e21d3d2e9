//! One agent, described for a person.

use super::settings::toml_of;
use crate::base::{AgentId, Name, Table, Value};
use crate::learning::Situation;
use crate::locomotion::{Aim, Avoided, Drive, DriveKind, Life, Subject};
use crate::mind::{
    Activity, Basis, Call, Cause, Destination, Given, Library, Machine, Policy, Prospect, Slot, WANTED, prospects,
    settings,
};
use crate::pack::Edit;
use crate::sense::Eye;
use crate::sim::Sim;
use crate::world::{Selector, Target};

/// Agents that a report tells of seeing or not.
const NEAREST: usize = 5;

/// A name and its value, as text.
pub type Row = (String, String);

/// Everything about one agent at one moment.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct AgentReport {
    /// Its group and number.
    pub title: String,
    /// The group that it is in.
    pub group: String,
    /// Its position, speed and the like.
    pub body: Vec<Row>,
    /// Its root activity; `None` before its first think and after its removal.
    pub activity: Option<ActivityReport>,
    /// The drives that it keeps for life.
    pub lasting_drives: Vec<String>,
    /// The nearest other agents, each with its distance and the reasons why it is not seen, if there are any.
    pub sight: Vec<(AgentId, String, Vec<String>)>,
    /// `agent.memory`.
    pub memory: Vec<Row>,
    /// `agent.public`.
    pub public: Vec<Row>,
    /// What it has passed to `debug.watch`.
    pub watches: Vec<Row>,
}

/// One node of an agent's tree.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct ActivityReport {
    /// The activity's name or, once it has ended, how it ended.
    pub name: String,
    /// Its name alone.
    pub definition: String,
    /// `machine`, `task` and so on.
    pub kind: &'static str,
    /// Whether it has ended.
    pub ended: bool,
    /// Whether it is of the standard library.
    pub standard: bool,
    /// Seconds since it started.
    pub elapsed: f64,
    pub graph: Option<Graph>,
    /// A task's steps: each one's name, and its arguments.
    pub steps: Vec<Row>,
    /// The step in hand.
    pub step: usize,
    /// Whether a repertoire is learning.
    pub learning: bool,
    /// The methods that a task has passed over, and why.
    pub rejected: Vec<Row>,
    /// The situation in which a repertoire last chose.
    pub situation: Option<String>,
    /// A repertoire's behaviors.
    pub choices: Vec<Choice>,
    /// Its `self`, params included.
    pub data: Vec<Row>,
    /// The drives that it has bound.
    pub drives: Vec<String>,
    /// What it runs, then what runs alongside.
    pub children: Vec<ActivityReport>,
}

/// A machine.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Graph {
    /// In the order written.
    pub states: Vec<String>,
    /// From a state, or from any; to a state; and on what. Those that end the machine are left out.
    pub edges: Vec<(Option<usize>, usize, String)>,
    pub start: usize,
    /// The state that it is in, and for how many seconds it has been.
    pub live: usize,
    pub seconds: f64,
}

/// One behavior of a repertoire, as it would be weighed if the last choice were made again.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Choice {
    /// Its name.
    pub behavior: String,
    /// What it is expected to earn.
    pub utility: f64,
    /// Where that figure comes from, in a few words.
    pub basis: &'static str,
    /// The episodes behind it.
    pub samples: u32,
    /// From 0 to 1; `None` if it did not apply.
    pub chance: Option<f64>,
    /// Whether it is the one that is running.
    pub running: bool,
}

impl Sim {
    /// Describes an agent of this run, living or removed.
    #[doc(hidden)]
    pub fn inspect(&self, agent: AgentId) -> Option<AgentReport> {
        let (world, mind) = (&self.state.world, self.state.find_mind(agent)?);
        let (body, profile) = (world.body(agent), world.profile(agent));
        let rows = [
            ("position", format!("{:.2}, {:.2}", body.position.x, body.position.y)),
            ("speed", if body.alive { format!("{:.2} m/s", body.velocity.length()) } else { "removed".into() }),
            ("heading", format!("{:.0}°", crate::geometry::heading_of(body.facing).to_degrees())),
            ("tags", profile.tags.join(", ")),
        ];
        let watches = self.observer.watches.get(&Some(agent)).into_iter().flatten();
        Some(AgentReport {
            title: world.describe(&Target::Agent(agent).into()),
            group: world.group_of(agent).name.to_string(),
            body: rows
                .into_iter()
                .filter(|(_, value)| !value.is_empty())
                .map(|(name, value)| (name.into(), value))
                .collect(),
            activity: mind.plan.root.as_ref().map(|root| self.report_slot(root, agent)),
            lasting_drives: mind
                .own
                .motor
                .drives
                .iter()
                .filter(|drive| drive.life == Life::Lasting)
                .map(|drive| self.report_drive(drive))
                .collect(),
            sight: if body.alive { self.report_sight(agent) } else { Vec::new() },
            memory: self.rows(&mind.own.memory),
            public: self.rows(&profile.public),
            watches: watches.map(|(name, value)| (name.to_string(), world.describe(value))).collect(),
        })
    }

    /// The numbers that an agent, or the rules, have passed to `debug.watch`; then the utilities that it has learned.
    #[doc(hidden)]
    pub fn readings(&self, agent: Option<AgentId>) -> [Vec<(&str, f64)>; 2] {
        let number =
            |value: &Value| if let Value::Bool(flag) = value { Some(f64::from(*flag)) } else { value.as_number() };
        let watches = self.observer.watches.get(&agent).into_iter().flatten();
        let mind = agent.and_then(|agent| self.state.find_mind(agent));
        let learned = mind.into_iter().flat_map(|mind| mind.own.experience.values());
        [
            watches.filter_map(|(name, value)| Some((name.as_str(), number(value)?))).collect(),
            learned
                .flat_map(|experience| experience.overall.iter())
                .map(|(name, estimate)| (name.as_str(), estimate.mean))
                .collect(),
        ]
    }

    /// The rules' `self`, and what they have passed to `debug.watch`.
    #[doc(hidden)]
    pub fn inspect_rules(&self) -> Vec<Row> {
        let watches = self
            .observer
            .watches
            .get(&None)
            .into_iter()
            .flatten()
            .map(|(name, value)| (name.to_string(), self.state.world.describe(value)));
        self.rows(&self.state.rules.data).into_iter().chain(watches).collect()
    }

    fn report_sight(&self, agent: AgentId) -> Vec<(AgentId, String, Vec<String>)> {
        let (world, eye, mut near) = (&self.state.world, Eye::of(&self.state.world, agent), Vec::new());
        world.crowd.around(eye.position, world.space().size.length(), |other, offset| {
            near.extend((other.id != agent).then(|| (offset.length(), other.id)));
        });
        if near.len() > NEAREST {
            near.select_nth_unstable_by(NEAREST, |a, b| a.0.total_cmp(&b.0));
            near.truncate(NEAREST);
        }
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        let row = |(distance, other): (f32, AgentId)| {
            (
                other,
                format!("{}, {distance:.1} m", world.describe(&Target::Agent(other).into())),
                eye.obstacles_to(world.body(other).position),
            )
        };
        near.into_iter().map(row).collect()
    }

    fn rows(&self, table: &Table) -> Vec<Row> {
        let key = |key: &Value| {
            key.as_text().map_or_else(|| format!("[{}]", self.state.world.describe(key)), Name::to_string)
        };
        table.entries().iter().map(|(name, value)| (key(name), self.state.world.describe(value))).collect()
    }

    fn report_slot(&self, slot: &Slot, agent: AgentId) -> ActivityReport {
        match slot {
            Slot::Running(activity) => self.report_activity(activity, agent),
            Slot::Ended(outcome) => {
                let result = if outcome.value.is_nil() {
                    String::new()
                } else {
                    format!(": {}", self.state.world.describe(&outcome.value))
                };
                ActivityReport {
                    name: format!("{}{result}", outcome.status.word()),
                    ended: true,
                    ..ActivityReport::default()
                }
            }
        }
    }

    fn report_activity(&self, activity: &Activity, agent: AgentId) -> ActivityReport {
        let (definition, visit) = (self.program.pack.library.get(activity.def), activity.machine());
        let (agenda, mut data) = (activity.task(), activity.data.clone());
        for (name, value) in
            self.program.pack.library.params(activity.def, Some(self.state.world.body(agent).group)).fields()
        {
            // Listed whole, a repertoire's settings would bury everything else.
            let usual = || {
                settings().any(|(setting, usual, ..)| setting == name && (usual == *value || setting == "behaviors"))
            };
            if data.get(name).is_none() && !(activity.repertoire().is_some() && usual()) {
                data.set(name, value.clone());
            }
        }
        let drives = self.state.mind(agent).own.motor.drives.iter();
        ActivityReport {
            name: match (activity.waiting_call(), agenda.and_then(|agenda| agenda.method.as_ref())) {
                (Some(call), _) => format!("{}, for {}", activity.name, call.name),
                (_, Some(method)) => format!("{}: {method}", activity.name),
                _ => activity.name.to_string(),
            },
            steps: agenda
                .into_iter()
                .flat_map(|agenda| &agenda.steps)
                .map(|step| self.report_step(step.as_ref()))
                .collect(),
            step: agenda.map_or(0, |agenda| agenda.next),
            rejected: agenda
                .into_iter()
                .flat_map(|agenda| &agenda.rejected)
                .map(|rejection| (rejection.method.to_string(), rejection.why.clone()))
                .collect(),
            ended: false,
            definition: activity.name.to_string(),
            kind: definition.kind_name(),
            standard: definition.span.file.standard,
            learning: definition.repertoire().is_some() && self.policy_of(activity, agent).flag("learn"),
            elapsed: self.state.world.seconds_since(activity.started),
            graph: definition.machine().zip(visit).map(|(machine, visit)| {
                graph(machine, visit.index, self.state.world.seconds_since(visit.entered), &self.program.pack.library)
            }),
            situation: activity
                .repertoire()
                .and_then(|it| it.offer.as_ref())
                .map(|(situation, _)| situation.to_string()),
            choices: self.report_choices(activity, agent),
            data: self.rows(&data),
            drives: drives
                .filter(|drive| drive.life != Life::Lasting && activity.scopes().contains(&drive.scope))
                .map(|drive| self.report_drive(drive))
                .collect(),
            children: activity.slots().map(|slot| self.report_slot(slot, agent)).collect(),
        }
    }

    fn report_step(&self, step: Option<&Call>) -> Row {
        let Some(call) = step else { return ("(decided when its turn comes)".into(), String::new()) };
        let argument = |(name, value): (&Name, &Value)| match value.as_table().and_then(|table| table.get(WANTED)) {
            Some(what) => format!("{name} = find({})", self.state.world.describe(what)),
            None => format!("{name} = {}", self.state.world.describe(value)),
        };
        (call.name.to_string(), call.args.fields().map(argument).collect::<Vec<_>>().join(", "))
    }

    /// The edit that pins a behavior's utility for an agent's group, or with `None` lets it be learned again.
    #[doc(hidden)]
    pub fn pinning(&self, agent: AgentId, repertoire: &str, behavior: &str, utility: Option<f64>) -> Option<Edit> {
        let (library, group) = (&self.program.pack.library, self.state.world.find_body(agent)?.group);
        let params = library.params(library.named(repertoire)?, Some(group));
        let mut pinned = Policy { data: params, params }.utilities("pinned");
        pinned.retain(|(name, _)| name != behavior);
        pinned.extend(utility.map(|utility| (behavior.into(), utility)));
        let table = Table::record(pinned.iter().map(|(name, utility)| (name.as_str(), Value::Number(*utility))));
        let path = ["groups", &self.state.world.group(group).name, "params", repertoire, "pinned"].map(String::from);
        Some(Edit::Set(path.into(), if table.is_empty() { "{}".into() } else { toml_of(&Value::Table(table)) }))
    }

    fn policy_of<'a>(&'a self, activity: &'a Activity, agent: AgentId) -> Policy<'a> {
        Policy {
            data: &activity.data,
            params: self.program.pack.library.params(activity.def, Some(self.state.world.body(agent).group)),
        }
    }

    fn report_choices(&self, activity: &Activity, agent: AgentId) -> Vec<Choice> {
        let Some(choosing) = activity.repertoire() else { return Vec::new() };
        let policy = self.policy_of(activity, agent);
        let experience = self.state.mind(agent).own.experience.get(&activity.name).map(|it| &**it);
        let (situation, offered) = choosing.offer.clone().unwrap_or((Situation::named(""), Vec::new()));
        let weighed = prospects(&offered, &situation, experience, policy);
        let choice = |name: Name| {
            let applied = offered.iter().position(|other| *other == name).map(|at| weighed[at].clone());
            let chance = applied.as_ref().map(|prospect| prospect.chance);
            let samples = experience.and_then(|it| it.overall.get(&name)).map_or(0, |overall| overall.samples);
            let Prospect { utility, basis, .. } =
                applied.unwrap_or_else(|| Prospect::of(&name, &situation, experience, policy));
            let basis = match basis {
                _ if choosing.broken.contains(&name) => "left out after a script error",
                Basis::Pinned => "pinned",
                Basis::Preset => "preset",
                Basis::Here => "learned in this situation",
                Basis::Elsewhere => "learned in other situations",
                Basis::Untried => "still on trial",
            };
            let running = activity.child().and_then(Slot::running).is_some_and(|child| child.name == name);
            Choice { behavior: name.into(), utility, basis, samples, chance, running }
        };
        policy
            .behaviors(&self.program.pack.library, self.program.pack.library.get(activity.def))
            .into_iter()
            .map(choice)
            .collect()
    }

    pub(crate) fn report_drive(&self, drive: &Drive) -> String {
        let target = |target: Target| self.state.world.describe(&target.into());
        let selector = |selector: &Selector| match selector {
            Selector::Group(group) => self.state.world.group(*group).name.to_string(),
            Selector::Tag(tag) => tag.to_string(),
            Selector::One(agent) => target(Target::Agent(*agent)),
            other => Selector::RELATIONS
                .iter()
                .find(|(_, relation)| relation == other)
                .map_or("anyone", |(word, _)| word)
                .into(),
        };
        let subject = |subject: &Subject| match subject {
            Subject::Target(one) => target(*one),
            Subject::Agents(many) => selector(many),
        };
        let text = match &drive.kind {
            DriveKind::Seek(seek) if seek.ahead().is_empty() => format!("attract to {}", target(seek.target)),
            DriveKind::Seek(seek) => format!("follow a path to {}", target(seek.target)),
            DriveKind::Avoid { what: Avoided::Walls, .. } => "avoid walls".into(),
            DriveKind::Avoid { what: Avoided::Doors, .. } => "avoid doors".into(),
            DriveKind::Avoid { what: Avoided::Subject(what), .. } => format!("avoid {}", subject(what)),
            DriveKind::AvoidSight(of) => format!("avoid the sight of {}", selector(of)),
            DriveKind::Flock(flock) => format!("flock with {}", selector(&flock.with)),
            DriveKind::Steer(vector) => format!("steer along {}", target(Target::Point(*vector))),
            DriveKind::Face { aim: Aim::Target(aim), .. } => format!("face {}", target(*aim)),
            DriveKind::Face { aim: Aim::Heading(heading), .. } => format!("face {:.0}°", heading.to_degrees()),
            DriveKind::Limit { speed, sight_range } => {
                let limits =
                    [("speed", speed), ("sight", sight_range)].into_iter().filter(|(_, limit)| **limit < f32::MAX);
                format!(
                    "limit {}",
                    limits.map(|(name, limit)| format!("{name} to {limit:.2}")).collect::<Vec<_>>().join(" and ")
                )
            }
            DriveKind::Watch(what) => format!("watch {}", subject(what)),
            DriveKind::Custom { name, subject: what, .. } => format!("{name} on {}", subject(what)),
        };
        if drive.weight == 1.0 { text } else { format!("{text}, weight {}", drive.weight) }
    }
}

fn graph(machine: &Machine, live: usize, seconds: f64, library: &Library) -> Graph {
    let own = machine
        .states
        .iter()
        .enumerate()
        .flat_map(|(from, state)| state.transitions.iter().map(move |it| (Some(from), it)));
    let edges = own.chain(machine.transitions.iter().map(|it| (None, it))).filter_map(|(from, transition)| {
        match transition.to {
            Destination::State(to) => Some((from, to, Cause::of(transition, Value::Nil, library).to_string())),
            _ => None,
        }
    });
    let start = if let Given::Fixed(start) = machine.start { start } else { 0 };
    Graph {
        states: machine.states.iter().map(|state| state.name.to_string()).collect(),
        edges: edges.collect(),
        start,
        live,
        seconds,
    }
}
