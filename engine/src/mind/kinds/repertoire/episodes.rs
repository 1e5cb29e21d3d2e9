//! Choosing the behavior of an episode, and deciding when the episode is over.

use super::settings::{checked_routine, policy_of};
use crate::base::{LeanMap, Name, Table, Value};
use crate::learning::{Situation, draw, prospects};
use crate::mind::activity::{Activity, Episode, EpisodeEnding, Offer, Slot};
use crate::mind::decision::DecisionKind;
use crate::mind::definition::{DefKey, Repertoire};
use crate::mind::outcome::{Outcome, Status};
use crate::mind::routine::Routine;
use crate::mind::thinker::Thinker;
use crate::world::Selector;

/// Chooses one of the behaviors that apply, if any does, and lets it think at once.
pub fn start_episode(thinker: &mut Thinker, activity: &mut Activity, repertoire: &Repertoire) -> Result<(), Outcome> {
    // The routine is looked up again, since `utility` may just have changed a setting.
    let routine = checked_routine(thinker, activity)?;
    let mut candidates: Vec<Activity> =
        routine.behaviors.iter().filter_map(|&def| candidate(thinker, activity, def)).collect();
    if candidates.is_empty() {
        activity.state.repertoire_mut().offer = None;
        return Ok(());
    }
    let situation = present_situation(thinker, activity, repertoire)?;
    let behaviors: Vec<Name> = candidates.iter().map(|candidate| candidate.name.clone()).collect();
    let policy = policy_of(thinker, activity);
    let agent = thinker.agent();
    let experience = agent.experience.get(&activity.name).map(|experience| &**experience);
    let prospects = prospects(&behaviors, &situation, experience, policy);
    let drawn = draw(&prospects, &mut agent.random);
    let chosen = candidates.swap_remove(drawn);
    thinker.record(|| DecisionKind::Chose {
        repertoire: activity.name.clone(),
        behavior: chosen.name.clone(),
        chance: prospects[drawn].chance as f32,
    });

    let state = activity.state.repertoire_mut();
    state.offer = Some(Offer { situation: situation.clone(), behaviors });
    state.episode = Some(Episode {
        behavior: chosen.name.clone(),
        situation,
        started: thinker.now(),
        messages: LeanMap::default(),
        ending: None,
    });
    activity.child = Some(thinker.start_applicable(chosen));
    thinker.think_child(activity);
    take_ending(thinker, activity);
    Ok(())
}

/// One of the repertoire's behaviors, ready to start, if it applies.
fn candidate(thinker: &mut Thinker, activity: &mut Activity, def: DefKey) -> Option<Activity> {
    let definition = thinker.library.get(def);
    let broken = &mut activity.state.repertoire_mut().broken;
    if broken.contains(&definition.name) {
        return None;
    }
    let mut candidate = Activity::new(definition.name.clone(), def, activity.scope, thinker.now(), Table::default());
    match thinker.within(&mut candidate, |thinker, candidate| thinker.holds(candidate, definition.applicable, &[])) {
        Ok(applies) => applies.then_some(candidate),
        Err(_) => {
            broken.push(candidate.name);
            None
        }
    }
}

/// What the repertoire's `situation` returns. If that is nil, or there is none, it is where the agent is and how many
/// others it sees.
fn present_situation(
    thinker: &mut Thinker,
    activity: &mut Activity,
    repertoire: &Repertoire,
) -> Result<Situation, Outcome> {
    let given = match repertoire.situation {
        Some(situation) => thinker.compute(activity, situation, &[]),
        None => Ok(Value::Nil),
    };
    // The visit counts whatever `situation` has returned, and even if it has failed.
    let node = thinker.context.visit();
    let me = thinker.me();
    Ok(match given? {
        Value::Nil => Situation::at(node, thinker.context.eye(me).count(&Selector::Anyone)),
        Value::Text(name) => Situation::named(name),
        other => Situation::named(thinker.context.world().describe(&other)),
    })
}

/// Whether the last choice is too recent for another.
pub fn is_dwelling(thinker: &Thinker, activity: &Activity, routine: &Routine) -> bool {
    let episode = activity.repertoire().and_then(|state| state.episode.as_ref());
    episode.is_some_and(|episode| thinker.seconds_waited(episode.started) < routine.dwell)
}

/// Lets the running behavior think, unless its time is up, it must give way, or it has stopped applying.
pub fn supervise(thinker: &mut Thinker, activity: &mut Activity, routine: &Routine) {
    let dwelling = is_dwelling(thinker, activity, routine);
    let must_give_way = !dwelling && is_urged(thinker, activity, &routine.urgent);
    if let Some(Slot::Running(child)) = &mut activity.child {
        let definition = thinker.library.get(child.def);
        let test = definition.keep.or(definition.applicable);
        match thinker.within_or_conclude(child, |thinker, child| thinker.holds(child, test, &[])) {
            Err(outcome) => activity.child = Some(Slot::Ended(outcome)),
            Ok(true) if thinker.seconds_waited(child.started) >= routine.longest => {
                cut_short(thinker, activity, "timed out");
            }
            Ok(true) if must_give_way => cut_short(thinker, activity, "gave way"),
            Ok(true) => {
                thinker.keep_already_asked = true;
                thinker.think_child(activity);
            }
            // The behavior may apply again in a moment. Until then it must not think, since it counts on its condition.
            Ok(false) if dwelling && thinker.mailbox.messages.is_empty() => {}
            Ok(false) => cut_short(thinker, activity, "stopped applying"),
        }
    }
    take_ending(thinker, activity);
}

/// Whether one of the `urgent` behaviors has come to apply since the running behavior was chosen.
fn is_urged(thinker: &mut Thinker, activity: &mut Activity, urgent: &[DefKey]) -> bool {
    urgent.iter().any(|&def| {
        let name = &thinker.library.get(def).name;
        let offer = activity.state.repertoire_mut().offer.as_ref();
        let was_not_offered = offer.is_some_and(|offer| !offer.behaviors.contains(name));
        was_not_offered && activity.child.is_some() && candidate(thinker, activity, def).is_some()
    })
}

/// Cancels the running behavior. `why` is the `result` that `utility` will see.
fn cut_short(thinker: &mut Thinker, activity: &mut Activity, why: &str) {
    thinker.cancel_child(activity);
    activity.child = Some(Slot::Ended(Outcome::new(Status::Cancelled, Value::text(why))));
}

/// If the behavior has ended, moves its outcome to the episode, where it waits to be scored.
fn take_ending(thinker: &Thinker, activity: &mut Activity) {
    let Some(outcome) = activity.take_child_outcome() else { return };
    let state = activity.state.repertoire_mut();
    if outcome.broken {
        // A mistake in a script says nothing about whether the behavior is a good idea, so it is not scored.
        if let Some(episode) = state.episode.take() {
            state.broken.push(episode.behavior);
        }
    } else if let Some(episode) = &mut state.episode {
        episode.ending = Some(EpisodeEnding { outcome, tick: thinker.now() });
    }
}
