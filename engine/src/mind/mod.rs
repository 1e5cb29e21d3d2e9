//! Activities and the rules: one tree for each agent, with one life cycle. Scripts are reached only through
//! [`Scripts`], so nothing here knows Lua.

mod activity;
mod agent;
mod callbacks;
mod console;
mod context;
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
mod prefetch;
mod quotas;
mod reload;
mod reporting;
mod routine;
mod rules;
mod scripts;
mod sleep;
mod suspensions;
mod thinker;

pub use activity::{
    Activity, ActivityState, CreditedEpisode, Episode, EpisodeEnding, FlockingUnderneath, MachineState, Offer,
    Rejection, RepertoireState, Slot, StateVisit, TaskState,
};
pub use agent::{ActivityTree, AgentData, Mind};
pub use console::evaluate_for_rules;
pub use context::{Actor, Context, DriveOptions, TickContext};
pub use decision::{Cause, DecisionKind, ObserverSettings, Wait};
pub use definition::{
    Call, Callback, DeclaredArgument, DefKey, Definition, Destination, Given, Handler, INLINE_SEPARATOR, Kind, Machine,
    Method, Param, Repertoire, StateDefinition, Steps, Task, Transition, TransitionId, Trigger,
};
pub use error_location::CallStack;
pub use fault::{Fault, FaultSite, Frame};
pub use kinds::WANTED;
pub use library::{InferredRemember, Library, RememberReason, RootCall, SourceLine, Vocabulary, Wanted};
pub use outbox::{AgentDecision, DebugDrawing, DebugItem, Outbox, Print, Request, RootFailure, ScriptTime};
pub use outcome::{Outcome, Status};
pub use quotas::{Allowance, Load, OUTPUT_BYTES, Usage};
pub use reload::Migration;
pub use rules::RulesState;
pub use scripts::{Invocation, Returns, Scripts};
pub use sleep::Sleep;
pub use suspensions::{FailureStreak, Failures, Offender, Suspensions};
pub use thinker::Thinker;
