//! Carrying a repertoire over to an edited definition.

use super::settings::unchecked_routine;
use crate::base::Name;
use crate::mind::activity::Activity;
use crate::mind::definition::Definition;
use crate::mind::outcome::Status;
use crate::mind::reload::dry_run::{CallChange, DryRun};
use crate::mind::reload::migration::{Migration, Misfit};
use crate::mind::thinker::Thinker;

pub fn misfit(edited: &Definition) -> Option<Misfit> {
    edited.repertoire().is_none().then(|| Misfit::became(edited))
}

pub fn dry_run(thinker: &mut Thinker, activity: &mut Activity, definition: &Definition) -> DryRun {
    DryRun { drives: thinker.dry_run_enter(activity, definition.enter), ..DryRun::default() }
}

/// Lets the episode go on. It ends unscored if its behavior has left the list, or could not be carried over.
pub fn refresh(thinker: &mut Thinker, activity: &mut Activity, migration: &mut Migration) {
    for slot in activity.slots_mut().filter(|slot| slot.running().is_some()) {
        thinker.carry_on(slot, CallChange::NONE, migration);
    }
    let library = thinker.library;
    let routine = unchecked_routine(thinker, activity);
    let is_listed = |name: &Name| routine.behaviors.iter().any(|&def| library.get(def).name == *name);
    let behavior_has_ended = activity.child_outcome().is_some();

    let state = activity.state.repertoire_mut();
    if migration.files_may_differ {
        state.broken.clear();
    }
    // Flocking that is taken away here starts again at the next think.
    if let Some(outcome) = state.flocking.as_ref().and_then(|flocking| flocking.slot.outcome())
        && (migration.files_may_differ || outcome.status == Status::Cancelled)
    {
        state.flocking = None;
    }
    if let Some(offer) = &mut state.offer {
        offer.behaviors.retain(is_listed);
    }
    if let Some(episode) = &state.episode
        && (behavior_has_ended || !is_listed(&episode.behavior))
    {
        state.episode = None;
        thinker.cancel_child(activity);
    }
}
