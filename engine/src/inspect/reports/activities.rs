//! The report of an agent's tree of activities. What is special to each kind is in a file of its own.

use serde::{Deserialize, Serialize};

use super::inspector::Inspector;
use super::machines::MachineReport;
use super::repertoires::{RepertoireReport, is_usual_setting};
use super::tasks::TaskReport;
use super::trees::{NodeReport, OptionReport};
use crate::base::{AgentId, Table};
use crate::inspect::drives::DriveReport;
use crate::inspect::values::{FieldReport, ValueReport};
use crate::locomotion::Life;
use crate::mind::{Activity, ActivityState, Kind, Slot, Status, choice_settings};

/// One node of an agent's tree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ActivityReport {
    /// It is running.
    Running(Box<RunningActivity>),
    /// It has ended, and nothing has taken its place.
    Ended {
        /// How it ended.
        status: EndStatus,
        /// Its result, or why it failed.
        value: ValueReport,
    },
}

/// How an activity ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EndStatus {
    /// It succeeded.
    Done,
    /// It gave up.
    Failed,
    /// Its parent stopped it.
    Cancelled,
    /// Its script raised an error.
    Error,
}

/// An activity that is running.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunningActivity {
    /// The name of its definition.
    pub definition: String,
    /// Whether that is of the standard library.
    pub standard: bool,
    /// Its kind, with the progress that is special to that.
    pub kind: ActivityKindReport,
    /// The activity that waits for it, if it is the search for an argument written `find(...)`.
    pub stands_in_for: Option<String>,
    /// Seconds since it started.
    pub elapsed: f64,
    /// What its `self` holds of its own: its arguments, and whatever it has stored.
    pub data: Vec<FieldReport>,
    /// The rest of its `self`, which does not change as it runs.
    pub params: Vec<FieldReport>,
    /// The drives that it has bound.
    pub drives: Vec<DriveReport>,
    /// What it runs, then what runs alongside.
    pub children: Vec<ActivityReport>,
}

/// The kind of an activity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ActivityKindReport {
    /// A `behavior`.
    Behavior,
    /// An `operator`.
    Operator,
    /// A `machine`.
    Machine(MachineReport),
    /// A `task`.
    Task(TaskReport),
    /// A `repertoire`.
    Repertoire(RepertoireReport),
    /// A behavior tree.
    Tree(Vec<NodeReport>),
    /// A `choice`.
    Choice(Vec<OptionReport>),
}

impl ActivityReport {
    /// Those that are running, from this one down.
    pub fn all_running(&self) -> Vec<&RunningActivity> {
        let Some(activity) = self.running() else { return Vec::new() };
        std::iter::once(activity).chain(activity.children.iter().flat_map(Self::all_running)).collect()
    }

    /// The activity, unless it has ended.
    pub fn running(&self) -> Option<&RunningActivity> {
        if let Self::Running(activity) = self { Some(activity) } else { None }
    }
}

impl RunningActivity {
    /// The name of the state that it is in, if it is a machine.
    pub fn state(&self) -> Option<&str> {
        if let ActivityKindReport::Machine(machine) = &self.kind {
            Some(&machine.states[machine.current])
        } else {
            None
        }
    }

    /// Its progress, if it is a task.
    pub fn task(&self) -> Option<&TaskReport> {
        if let ActivityKindReport::Task(task) = &self.kind { Some(task) } else { None }
    }

    /// Its choices, if it is a repertoire.
    pub fn repertoire(&self) -> Option<&RepertoireReport> {
        if let ActivityKindReport::Repertoire(repertoire) = &self.kind { Some(repertoire) } else { None }
    }
}

impl Inspector<'_> {
    pub(super) fn activity(self, slot: &Slot, agent: AgentId) -> ActivityReport {
        match slot {
            Slot::Running(activity) => ActivityReport::Running(Box::new(self.running_activity(activity, agent))),
            Slot::Ended(outcome) => {
                let status = match outcome.status {
                    Status::Done => EndStatus::Done,
                    Status::Failed => EndStatus::Failed,
                    Status::Cancelled => EndStatus::Cancelled,
                    Status::Error => EndStatus::Error,
                };
                ActivityReport::Ended { status, value: ValueReport::of(self.world(), &outcome.value) }
            }
        }
    }

    fn running_activity(self, activity: &Activity, agent: AgentId) -> RunningActivity {
        let world = self.world();
        let motor = &self.sim.state.mind(agent).data.motor;
        let drives = motor.drives.iter();
        let own_drives = drives.filter(|drive| drive.life != Life::Lasting && activity.owns_scope(drive.scope));
        RunningActivity {
            definition: activity.name.to_string(),
            standard: self.library().get(activity.def).span.file.standard,
            kind: self.activity_kind(activity, agent),
            stands_in_for: activity.waiting_call().map(|call| call.name.to_string()),
            elapsed: world.seconds_since(activity.started),
            data: FieldReport::all_of(world, &activity.data),
            params: FieldReport::all_of(world, &self.params_in_force(activity, agent)),
            drives: own_drives.map(|drive| DriveReport::of(world, agent, motor, drive)).collect(),
            children: activity.slots().map(|slot| self.activity(slot, agent)).collect(),
        }
    }

    fn activity_kind(self, activity: &Activity, agent: AgentId) -> ActivityKindReport {
        match &self.library().get(activity.def).kind {
            Kind::Behavior { .. } => ActivityKindReport::Behavior,
            Kind::Operator { .. } => ActivityKindReport::Operator,
            Kind::Machine(machine) => ActivityKindReport::Machine(self.machine(machine, activity)),
            Kind::Task(_) => ActivityKindReport::Task(self.task(activity)),
            Kind::Repertoire(_) => ActivityKindReport::Repertoire(self.repertoire(activity, agent)),
            Kind::Tree(tree) => ActivityKindReport::Tree(self.tree(tree, activity)),
            Kind::Choice(choice) => ActivityKindReport::Choice(self.choice(choice, activity, agent)),
            Kind::Drive { .. } | Kind::Rules { .. } => {
                unreachable!("a drive or the rules cannot be run as an activity")
            }
        }
    }

    fn params_in_force(self, activity: &Activity, agent: AgentId) -> Table {
        let mut in_force = Table::default();
        let params = self.library().params(activity.def, Some(self.world().body(agent).group));
        for (name, value) in params.fields() {
            // Listed whole, a repertoire's settings would bury everything else.
            let is_left_out = match activity.state {
                ActivityState::Repertoire(_) => is_usual_setting(name, value),
                ActivityState::Choice(_) => choice_settings().iter().any(|it| *name == it.name && *value == it.default),
                _ => false,
            };
            if activity.data.get(name).is_none() && !is_left_out {
                in_force.set(name, value.clone());
            }
        }
        in_force
    }
}
