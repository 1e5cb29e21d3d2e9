//! Activities and the rules: one tree for each agent, with one life cycle. Scripts are reached only through
//! [`Scripts`], so nothing here knows Lua.

mod activity;
mod acts;
mod agent;
mod call;
mod callbacks;
mod choice_definition;
mod console;
mod context;
mod cooldowns;
mod decision;
mod definition;
mod error_location;
mod fault;
mod kinds;
mod library;
mod life_cycle;
mod mailbox;
mod outbox;
mod outcome;
mod path_asking;
mod path_usage;
mod prefetch;
mod progress;
mod quotas;
mod reload;
mod reporting;
mod routine;
mod rules;
mod scripts;
mod sleep;
mod suspensions;
mod thinker;
mod tree_definition;
mod tree_layout;

pub use activity::{
    Activity, ActivityState, CreditedEpisode, Episode, EpisodeEnding, FlockingUnderneath, MachineState, Offer,
    Rejection, RepertoireState, Slot, StateVisit, TaskState, TreeState,
};
pub use acts::{end_act, for_each_act};
pub use agent::{ActivityTree, AgentData, Mind};
pub use call::parse_amount;
pub use choice_definition::{Choice, ChoiceOption, Factor, choice_settings, parse_score};
pub use console::evaluate_for_rules;
pub use context::{Actor, Context, DriveOptions, TickContext};
pub use cooldowns::Cooldowns;
pub use decision::{Cause, DecisionKind, ObserverSettings, Wait};
pub use definition::{
    Call, Callback, DeclaredArgument, DefKey, Definition, Destination, Given, Handler, INLINE_SEPARATOR, Kind, Machine,
    Method, Param, Repertoire, StateDefinition, Steps, Task, Transition, TransitionId, Trigger,
};
pub use error_location::CallStack;
pub use fault::{Fault, FaultSite, Frame};
pub use kinds::WANTED;
pub use library::{InferredRemember, Library, RememberReason, RootCall, SourceLine, Vocabulary, Wanted, Wayfinding};
pub use outbox::{AgentDecision, DebugDrawing, DebugItem, HudItem, Outbox, Print, Request, RootFailure, ScriptTime};
pub use outcome::{Outcome, Status};
pub use path_asking::MustWait;
pub use path_usage::{PathAsk, PathService};
pub use progress::{ChoiceState, LeftOut, NodeState, NodeStatus, OptionScore};
pub use quotas::{Allowance, Load, OUTPUT_BYTES, Usage};
pub use reload::Migration;
pub use rules::RulesState;
pub use scripts::{Invocation, Returns, Scripts};
pub use sleep::Sleep;
pub use suspensions::{FailureStreak, Failures, Offender, Suspensions};
pub use thinker::Thinker;
pub use tree_definition::{GoesOnAfter, NodeKind, NodeShape, Rule, Tree, TreeChild};
