//! A choice's part in the life cycle.

use super::scoring::{Pick, Settings, pick, score};
use crate::mind::activity::{Activity, ActivityState, Slot};
use crate::mind::choice_definition::{Choice, ChoiceOption};
use crate::mind::decision::DecisionKind;
use crate::mind::definition::Definition;
use crate::mind::outcome::Outcome;
use crate::mind::progress::{ChoiceState, LeftOut};
use crate::mind::reload::dry_run::{DryRun, DryRunPair};
use crate::mind::reload::migration::Migration;
use crate::mind::thinker::Thinker;

/// An option that is beaten within this many seconds had only just begun.
const HASTY_SECONDS: f64 = 1.1;

fn state_of(activity: &mut Activity) -> &mut ChoiceState {
    let ActivityState::Choice(state) = &mut activity.state else { unreachable!("a choice has its state from entry") };
    state
}

fn running_option<'c>(activity: &mut Activity, choice: &'c Choice) -> Option<&'c ChoiceOption> {
    choice.option_named(state_of(activity).running.as_ref()?)
}

/// When an option ends, the next begins in the same think, unless this is the think in which it began.
pub fn think(
    thinker: &mut Thinker,
    activity: &mut Activity,
    definition: &Definition,
    choice: &Choice,
) -> Result<(), Outcome> {
    thinker.update_activity(activity, definition.update)?;
    let settings = Settings::of(thinker, activity)?;
    if state_of(activity).scored_at.is_none_or(|tick| thinker.seconds_waited(tick) >= settings.every) {
        choose(thinker, activity, choice, &settings)?;
    }
    let has_just_begun = state_of(activity).chosen_at == thinker.now();
    if think_option(thinker, activity, choice) && !has_just_begun {
        thinker.mailbox.spend_all();
        choose(thinker, activity, choice, &settings)?;
        think_option(thinker, activity, choice);
    }
    if let Some(scored_at) = state_of(activity).scored_at {
        thinker.sleep.set_timer(scored_at, settings.every, thinker.context.world());
    }
    Ok(())
}

/// Returns whether the option that was running has ended.
fn think_option(thinker: &mut Thinker, activity: &mut Activity, choice: &Choice) -> bool {
    thinker.think_child(activity);
    let Some(outcome) = activity.take_child_outcome() else { return false };
    if let Some(option) = running_option(activity, choice) {
        note_ending(thinker, activity, option, &outcome);
    }
    let state = state_of(activity);
    state.running = None;
    state.scored_at = None;
    true
}

fn note_ending(thinker: &mut Thinker, activity: &Activity, option: &ChoiceOption, outcome: &Outcome) {
    thinker.sleep.wake();
    thinker.record_ending(&activity.name, &option.name, outcome);
    if option.cooldown.is_some() {
        thinker.begin_cooldown(&option.full_name);
    }
}

fn choose(thinker: &mut Thinker, activity: &mut Activity, choice: &Choice, settings: &Settings) -> Result<(), Outcome> {
    thinker.sleep.wake();
    let scores = choice.options.iter().map(|option| score(thinker, activity, option)).collect::<Result<_, _>>()?;
    let state = state_of(activity);
    state.scores = scores;
    state.scored_at = Some(thinker.now());
    while let Some(picked) = pick(state_of(activity), settings, &mut thinker.agent().random) {
        let option = &choice.options[picked.position];
        if state_of(activity).running.as_ref() == Some(&option.name) || begin(thinker, activity, option, &picked)? {
            return Ok(());
        }
        state_of(activity).scores[picked.position].left_out = Some(LeftOut::EndedAtOnce);
    }
    thinker.cancel_child(activity);
    state_of(activity).running = None;
    Ok(())
}

/// Returns whether the option is now running. One that is not applicable leaves the old one undisturbed.
fn begin(
    thinker: &mut Thinker,
    activity: &mut Activity,
    option: &ChoiceOption,
    picked: &Pick,
) -> Result<bool, Outcome> {
    let entries_before = thinker.entries;
    let mut old = activity.child.take();
    let mut rivals: Vec<&mut Slot> = old.iter_mut().collect();
    let started = thinker.in_place_of(&mut rivals, |thinker| thinker.start_given(activity, &option.run));
    activity.child = old.filter(|slot| slot.running().is_some());
    let slot = started?;
    if let Slot::Ended(outcome) = &slot {
        if thinker.entries > entries_before {
            note_ending(thinker, activity, option, outcome);
        }
        if activity.child.is_none() {
            state_of(activity).running = None;
        }
        return Ok(false);
    }
    thinker.cancel_child(activity);
    activity.child = Some(slot);
    let name = activity.name.clone();
    let state = state_of(activity);
    let from = state.running.replace(option.name.clone());
    let is_hasty = thinker.seconds_waited(state.chosen_at) <= HASTY_SECONDS;
    let score = state.scores[picked.position].score;
    state.chosen_at = thinker.now();
    state.head_start = picked.shortfall;
    thinker.record_for_watchdog(|| DecisionKind::Switched {
        choice: name,
        from,
        to: option.name.clone(),
        score,
        is_hasty,
    });
    Ok(true)
}

pub fn dry_run(thinker: &mut Thinker, activity: &mut Activity, definition: &Definition, choice: &Choice) -> DryRun {
    DryRun {
        drives: thinker.dry_run_enter(activity, definition.enter),
        run: running_option(activity, choice).and_then(|option| thinker.dry_run_call(activity, &option.run)),
        ..DryRun::default()
    }
}

pub fn refresh(
    thinker: &mut Thinker,
    activity: &mut Activity,
    choice: &Choice,
    dry_runs: Option<&DryRunPair>,
    migration: &mut Migration,
) -> Result<(), Outcome> {
    if migration.files_may_differ {
        state_of(activity).scored_at = None;
    }
    if let Some(option) = running_option(activity, choice) {
        return thinker.refresh_run(activity, Some(&option.run), dry_runs, migration);
    }
    if let Some(gone) = state_of(activity).running.take() {
        migration.notices.push(format!("option `{gone}` of `{}` is gone, so it chose again", activity.name));
    }
    thinker.cancel_child(activity);
    Ok(())
}
