//! The one place that chooses among the kinds of activity. No match here has a wildcard, so when a kind is added the
//! compiler lists all that it must do.
//!
//! What an activity does is chosen by its definition's `Kind`. What it holds is chosen by its `ActivityState`, since
//! that must be known while there is no definition at hand, or only an edited one.

use super::{behavior, choice, machine, repertoire, task, tree};
use crate::base::{Name, prefetch};
use crate::mind::activity::{Activity, ActivityState, Slot, SlotLists, SlotListsMut};
use crate::mind::definition::{DefKey, Definition, Kind};
use crate::mind::library::Library;
use crate::mind::outcome::{Outcome, Status};
use crate::mind::reload::dry_run::{DryRun, DryRunPair};
use crate::mind::reload::migration::{Migration, Misfit};
use crate::mind::thinker::Thinker;

fn not_an_activity() -> ! {
    unreachable!("a drive or the rules cannot be started")
}

pub fn enter(thinker: &mut Thinker, activity: &mut Activity, definition: &Definition) -> Result<(), Outcome> {
    match &definition.kind {
        Kind::Behavior { run } => behavior::enter(thinker, activity, run.as_ref()),
        Kind::Operator { run, .. } => behavior::enter_operator(thinker, activity, definition, run.as_ref()),
        Kind::Machine(machine) => machine::enter(thinker, activity, machine),
        Kind::Tree(tree) => {
            tree::enter(activity, tree);
            Ok(())
        }
        Kind::Choice(_) => {
            activity.state = ActivityState::Choice(Box::default());
            Ok(())
        }
        // These choose what to run at their first think.
        Kind::Task(_) | Kind::Repertoire(_) => Ok(()),
        Kind::Drive { .. } | Kind::Rules { .. } => not_an_activity(),
    }
}

#[inline]
pub fn think(thinker: &mut Thinker, activity: &mut Activity, definition: &Definition) -> Result<(), Outcome> {
    match &definition.kind {
        Kind::Behavior { .. } | Kind::Operator { .. } => behavior::think(thinker, activity, definition),
        Kind::Machine(machine) => machine::think(thinker, activity, definition, machine),
        Kind::Task(task) => task::think(thinker, activity, definition, task),
        Kind::Repertoire(repertoire) => repertoire::think(thinker, activity, definition, repertoire),
        Kind::Tree(tree) => tree::think(thinker, activity, definition, tree),
        Kind::Choice(choice) => choice::think(thinker, activity, definition, choice),
        Kind::Drive { .. } | Kind::Rules { .. } => not_an_activity(),
    }
}

/// Does what follows from an activity being done, before it is stopped.
pub fn succeed(thinker: &mut Thinker, activity: &mut Activity, definition: &Definition) -> Result<(), Outcome> {
    match &definition.kind {
        Kind::Operator { effect, .. } => behavior::take_effect(thinker, activity, *effect),
        Kind::Behavior { .. }
        | Kind::Machine(_)
        | Kind::Task(_)
        | Kind::Repertoire(_)
        | Kind::Tree(_)
        | Kind::Choice(_) => Ok(()),
        Kind::Drive { .. } | Kind::Rules { .. } => not_an_activity(),
    }
}

pub fn stop(thinker: &mut Thinker, activity: &mut Activity, definition: &Definition, reason: Status) {
    match &definition.kind {
        Kind::Behavior { .. } | Kind::Operator { .. } | Kind::Task(_) | Kind::Choice(_) => {}
        Kind::Tree(_) => tree::stop(thinker, activity),
        Kind::Machine(machine) => machine::stop(thinker, activity, machine, reason),
        Kind::Repertoire(repertoire) => repertoire::stop(thinker, activity, repertoire),
        Kind::Drive { .. } | Kind::Rules { .. } => not_an_activity(),
    }
}

/// The definition in `library` that an activity goes on under, or why it cannot go on.
pub fn successor(activity: &Activity, library: &Library) -> Result<DefKey, Misfit> {
    let def = library.named(&activity.name).filter(|&def| library.get(def).is_activity()).ok_or(Misfit::Gone)?;
    match misfit(activity, library.get(def)) {
        Some(misfit) => Err(misfit),
        None => Ok(def),
    }
}

fn misfit(activity: &Activity, edited: &Definition) -> Option<Misfit> {
    match &activity.state {
        ActivityState::Stateless => match edited.kind {
            Kind::Behavior { .. } | Kind::Operator { .. } => None,
            // These would take a behavior's `run` for a child that they had chosen themselves.
            Kind::Task(_) | Kind::Repertoire(_) => activity.child.is_some().then(|| Misfit::became(edited)),
            Kind::Machine(_) | Kind::Tree(_) | Kind::Choice(_) => Some(Misfit::became(edited)),
            Kind::Drive { .. } | Kind::Rules { .. } => not_an_activity(),
        },
        ActivityState::Machine(state) => machine::misfit(state, edited),
        ActivityState::Task(_) => task::misfit(edited),
        ActivityState::Repertoire(_) => repertoire::misfit(edited),
        ActivityState::Tree(_) => edited.tree().is_none().then(|| Misfit::became(edited)),
        ActivityState::Choice(_) => edited.choice().is_none().then(|| Misfit::became(edited)),
    }
}

/// Updates what an activity's state knows by a name that an edit can shift, while both definitions are at hand.
pub fn follow_edit(activity: &mut Activity, old: &Definition, edited: &Definition) {
    match &mut activity.state {
        ActivityState::Task(state) => task::follow_method(state, old, edited),
        ActivityState::Stateless
        | ActivityState::Machine(_)
        | ActivityState::Repertoire(_)
        | ActivityState::Tree(_)
        | ActivityState::Choice(_) => {}
    }
}

/// Finds again, by name, whatever an activity's state knows by its position in a definition that it fits.
pub fn link(activity: &mut Activity, definition: &Definition) {
    match &mut activity.state {
        ActivityState::Machine(state) => machine::link(state, definition),
        ActivityState::Tree(state) => tree::link(state, definition),
        ActivityState::Stateless | ActivityState::Task(_) | ActivityState::Repertoire(_) | ActivityState::Choice(_) => {
        }
    }
}

pub fn dry_run(thinker: &mut Thinker, activity: &mut Activity, definition: &Definition) -> DryRun {
    let dry_run = match &definition.kind {
        Kind::Behavior { run } | Kind::Operator { run, .. } => {
            behavior::dry_run(thinker, activity, definition, run.as_ref())
        }
        Kind::Machine(machine) => machine::dry_run(thinker, activity, definition, machine),
        Kind::Task(task) => task::dry_run(thinker, activity, definition, task),
        Kind::Repertoire(_) => repertoire::dry_run(thinker, activity, definition),
        Kind::Tree(tree) => tree::dry_run(thinker, activity, definition, tree),
        Kind::Choice(choice) => choice::dry_run(thinker, activity, definition, choice),
        Kind::Drive { .. } | Kind::Rules { .. } => not_an_activity(),
    };
    DryRun { problems: std::mem::take(&mut thinker.dry_run_problems), ..dry_run }
}

/// Brings an activity into line with its edited definition. There are no `dry_runs` if the edit cannot reach it.
pub fn refresh(
    thinker: &mut Thinker,
    activity: &mut Activity,
    definition: &Definition,
    dry_runs: Option<&DryRunPair>,
    migration: &mut Migration,
) -> Result<(), Outcome> {
    match &definition.kind {
        Kind::Behavior { run } | Kind::Operator { run, .. } => {
            behavior::refresh(thinker, activity, run.as_ref(), dry_runs, migration)?;
        }
        Kind::Machine(machine) => machine::refresh(thinker, activity, machine, dry_runs, migration)?,
        Kind::Task(task) => task::refresh(thinker, activity, task, dry_runs, migration),
        Kind::Repertoire(_) => repertoire::refresh(thinker, activity, migration),
        Kind::Tree(_) => tree::refresh(thinker, activity, dry_runs, migration),
        Kind::Choice(choice) => choice::refresh(thinker, activity, choice, dry_runs, migration)?,
        Kind::Drive { .. } | Kind::Rules { .. } => not_an_activity(),
    }
    Ok(())
}

impl ActivityState {
    fn slots(&self) -> SlotLists<'_> {
        match self {
            Self::Stateless | Self::Task(_) | Self::Choice(_) => SlotLists::default(),
            Self::Tree(state) => [&state.leaves, &[]],
            Self::Machine(state) => machine::slots(state),
            Self::Repertoire(state) => repertoire::slots(state),
        }
    }

    fn slots_mut(&mut self) -> SlotListsMut<'_> {
        match self {
            Self::Stateless | Self::Task(_) | Self::Choice(_) => SlotListsMut::default(),
            Self::Tree(state) => [&mut state.leaves, &mut []],
            Self::Machine(state) => machine::slots_mut(state),
            Self::Repertoire(state) => repertoire::slots_mut(state),
        }
    }

    fn path_part(&self) -> Option<&Name> {
        match self {
            Self::Stateless | Self::Repertoire(_) => None,
            Self::Machine(state) => machine::path_part(state),
            Self::Task(state) => task::path_part(state),
            Self::Tree(state) => tree::path_part(state),
            Self::Choice(state) => state.running.as_ref(),
        }
    }

    /// Asks for the state to be fetched from memory, if it is of a kind that very many agents run.
    #[inline]
    pub(in crate::mind) fn prefetch(&self) {
        match self {
            Self::Stateless | Self::Task(_) => {}
            Self::Machine(state) => prefetch(&**state),
            Self::Repertoire(state) => prefetch(&**state),
            Self::Tree(state) => prefetch(&**state),
            Self::Choice(state) => prefetch(&**state),
        }
    }
}

impl Activity {
    /// All that the activity runs: its child first, and then what runs alongside.
    pub fn slots(&self) -> impl Iterator<Item = &Slot> {
        self.child.iter().chain(self.state.slots().into_iter().flatten())
    }

    pub(in crate::mind) fn slots_mut(&mut self) -> impl Iterator<Item = &mut Slot> {
        self.child.iter_mut().chain(self.state.slots_mut().into_iter().flatten())
    }

    /// The line of activities from this one down, as `guard:pursue/chase:run`.
    pub fn path(&self) -> String {
        let describe = |activity: &Self| match activity.state.path_part() {
            Some(part) => format!("{}:{part}", activity.name),
            None => activity.name.to_string(),
        };
        self.line_of_children().map(describe).collect::<Vec<_>>().join("/")
    }
}
