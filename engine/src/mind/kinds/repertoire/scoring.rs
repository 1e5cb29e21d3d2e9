//! What an episode was worth, and learning from that.

use std::sync::Arc;

use super::settings::policy_of;
use crate::base::{Table, Value};
use crate::learning::{Estimate, LARGEST_UTILITY, PRESET_SAMPLES};
use crate::mind::activity::{Activity, CreditedEpisode, Episode, EpisodeEnding};
use crate::mind::decision::DecisionKind;
use crate::mind::definition::{Callback, Repertoire};
use crate::mind::fault::Fault;
use crate::mind::outcome::{Outcome, Status};
use crate::mind::thinker::Thinker;

/// The number of earlier episodes that get a share of a utility.
const CREDITED_EPISODES: usize = 4;

/// Takes away the repertoire's episode. If that has ended, it asks what the episode was worth and learns from it.
pub fn score_episode(thinker: &mut Thinker, activity: &mut Activity, repertoire: &Repertoire) -> Result<(), Outcome> {
    let Some(mut episode) = activity.state.repertoire_mut().episode.take() else { return Ok(()) };
    let Some(ending) = episode.ending.take() else { return Ok(()) };
    let utility = match repertoire.utility {
        Some(callback) => {
            let summary = summary_for_script(&episode, ending, thinker.context.world().tick_rate);
            ask_utility(thinker, activity, callback, summary)?
        }
        None => default_utility(ending.outcome.status),
    };
    thinker.record(|| DecisionKind::Scored {
        repertoire: activity.name.clone(),
        behavior: episode.behavior.clone(),
        utility,
    });
    if policy_of(thinker, activity).learns() {
        credit(thinker, activity, episode, utility);
    }
    Ok(())
}

/// What an episode is worth to a repertoire that has no `utility`.
fn default_utility(status: Status) -> f64 {
    match status {
        Status::Done => 1.0,
        Status::Failed => -1.0,
        Status::Cancelled | Status::Error => 0.0,
    }
}

/// The `episode` table that `utility` is called with.
fn summary_for_script(episode: &Episode, ending: EpisodeEnding, tick_rate: f64) -> Value {
    let counts = episode.messages.iter().map(|(name, count)| (name.as_str(), Value::Number(f64::from(*count))));
    let ticks = ending.tick.saturating_sub(episode.started);
    Value::Table(Table::record([
        ("behavior", Value::Text(episode.behavior.clone())),
        ("outcome", Value::text(ending.outcome.status.word())),
        ("result", ending.outcome.value),
        ("seconds", Value::Number(ticks as f64 / tick_rate)),
        ("messages", Value::Table(Table::record(counts))),
    ]))
}

fn ask_utility(
    thinker: &mut Thinker,
    activity: &mut Activity,
    callback: Callback,
    summary: Value,
) -> Result<f64, Outcome> {
    match thinker.compute(activity, callback, &[summary])? {
        Value::Nil => Ok(0.0),
        Value::Number(utility) if utility.abs() <= LARGEST_UTILITY => Ok(utility),
        other => {
            let shown = thinker.context.world().describe(&other);
            let message = format!("`utility` returned {shown}; it must return a finite number, or nil for 0");
            Err(thinker.report(&Fault::bad_return(message), Some(callback)))
        }
    }
}

/// Gives an episode all of its utility, and those before it a dwindling share. Without that share, searching would earn
/// nothing from the catch that it leads to.
fn credit(thinker: &mut Thinker, activity: &mut Activity, episode: Episode, utility: f64) {
    let Episode { behavior, situation, .. } = episode;
    let policy = policy_of(thinker, activity);
    let carry = policy.number("carry");
    let window = policy.number("window") as u32;
    let preset = policy.preset(&behavior);
    let now = thinker.now();
    let experience = Arc::make_mut(thinker.agent().experience.entry(&activity.name));
    let trail = &mut activity.state.repertoire_mut().trail;

    let mut share = utility;
    for earlier in trail.iter_mut() {
        share *= carry;
        let earned = earlier.earned + share;
        experience
            .revise(&earlier.situation, &earlier.behavior, |estimate| estimate.revise(earlier.earned, earned, window));
        earlier.earned = earned;
    }
    experience.meet(&situation, &behavior, now, |estimate| {
        if estimate.samples == 0
            && let Some(preset) = preset
        {
            *estimate = Estimate::new(PRESET_SAMPLES, preset, 0.0);
        }
        estimate.add(utility, window);
    });
    trail.truncate(CREDITED_EPISODES - 1);
    trail.insert(0, CreditedEpisode { situation, behavior, earned: utility });
}
