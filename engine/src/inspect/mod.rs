//! What an editor is built on: reports of a run, its history, and inputs to it. It needs the feature `inspect`.
//!
//! **None of this is promised.** Unlike the rest of this crate, it may change in any release, and so may the methods
//! of [`Sim`](crate::Sim), [`Live`](crate::Live) and [`Project`](crate::Project) that come with the feature.
//!
//! [`Sim::inspector`](crate::Sim::inspector) is the way in. Its reports are plain data that can be serialised. They
//! hold names, numbers and enums, and whoever shows them makes the sentences.

// `Sim::figures` is promised and is drawn from a snapshot, so these four are there without the feature too.
pub(crate) mod claims;
pub(crate) mod drives;
pub(crate) mod snapshot;
pub(crate) mod values;

#[cfg(feature = "inspect")]
mod history;
#[cfg(feature = "inspect")]
mod reports;

#[cfg(feature = "inspect")]
pub use self::{
    claims::ClaimReport,
    drives::{DriveKindReport, DriveReport, SubjectReport},
    history::History,
    reports::activities::{ActivityKindReport, ActivityReport, EndStatus, RunningActivity},
    reports::actors::{Actor, ActorFoot, Prop},
    reports::agents::{AgentReport, BodyMotion, NamedNumber, Readings, RulesReport},
    reports::decisions::{DecisionDetail, DecisionReport, DecisionTopic, MessageReport},
    reports::delay::{DelayReport, MannerOfGivingWay},
    reports::hosting::{HostedBody, PathCorner, Shown, WaitingAct},
    reports::inspector::{Inspector, InspectorMut},
    reports::level_identity::LevelIdentity,
    reports::machines::{CauseReport, ConditionReport, MachineReport, TransitionReport, WaitReport},
    reports::picking::{Pick, PickKind},
    reports::policies::{Earnings, PolicyReport, PolicyRow},
    reports::queries::{PointReport, QueryReport},
    reports::repertoires::{ChoiceReport, RepertoireReport, SituationReport, UtilityBasis},
    reports::resolved::{ResolvedScenario, ResolvedScript, ResolvedTable, ResolvedValue},
    reports::scenery::{Ascent, Built, DoorLeaf, Fabric, Footprint, Storey},
    reports::settings::{SectionKind, Setting, SettingHelp, SettingValue, SettingsSection},
    reports::sight::SightReport,
    reports::tasks::{RejectedMethod, StepArgument, StepReport, TaskReport},
    reports::timings::{PhaseTiming, ScriptTiming, Timings, WaitTiming, WorstTickTiming},
    reports::trees::{FactorReport, NodeReport, OptionReport},
    reports::written::TomlValue,
    snapshot::Scoreboard,
    values::{AgentName, FieldReport, ValueReport},
};
#[cfg(feature = "inspect")]
pub use crate::{
    config::{Edit, SCENARIO_SETTINGS, group_settings_reference},
    locomotion::Posture,
    mind::{InferredRemember, LeftOut, NodeStatus, RememberReason, SourceLine},
    pack::{EditableFile, Editing, Sources},
    script::{HostCall, HostFunction, lua_surface},
    sense::{NotSeen, PointVerdict},
    sim::{BodyReport, Decision, Event, Input, Reply, SourceQuery},
    world::{Addable, Look},
};
