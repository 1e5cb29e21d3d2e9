//! A repertoire's part in the life cycle.

use std::num::NonZeroU64;
use std::slice;
use std::sync::Arc;

use super::episodes::{is_dwelling, start_episode, supervise};
use super::scoring::score_episode;
use super::settings::checked_routine;
use crate::base::Value;
use crate::mind::activity::{Activity, EpisodeEnding, FlockingUnderneath, RepertoireState, SlotLists, SlotListsMut};
use crate::mind::definition::{Call, Definition, Repertoire};
use crate::mind::outbox::Request;
use crate::mind::outcome::{Outcome, Status};
use crate::mind::routine::Routine;
use crate::mind::thinker::Thinker;
use crate::world::Command;

/// The seconds between one agent's looks at what its neighbours know.
const SECONDS_BETWEEN_SHARING: f64 = 1.0;

/// Lets the running behavior think. If there is none, it scores the last episode and starts the next.
pub fn think(
    thinker: &mut Thinker,
    activity: &mut Activity,
    definition: &Definition,
    repertoire: &Repertoire,
) -> Result<(), Outcome> {
    thinker.update_activity(activity, definition.update)?;
    thinker.sleep.wake();
    let routine = checked_routine(thinker, activity)?;
    count_messages(thinker, activity);
    flock(thinker, activity.state.repertoire_mut(), routine.flock.as_ref());
    share(thinker, activity, &routine);

    let commands_before = thinker.context.outbox.commands.len();
    let had_changed_profile = thinker.agent().profile.is_some();
    supervise(thinker, activity, &routine);
    if activity.child.is_some() || is_dwelling(thinker, activity, &routine) {
        return Ok(());
    }
    // Replies to what the behavior did come at the next think, and must not be taken for replies to the next behavior.
    let new_commands = &thinker.context.outbox.commands[commands_before..];
    let has_acted = new_commands.iter().any(|command| !matches!(command, Command::Deposit(..)));
    if has_acted || thinker.agent().profile.is_some() != had_changed_profile {
        return Ok(());
    }
    // A mistake in `utility` has been reported. It costs that lesson, and need not stop the agent.
    let _ = score_episode(thinker, activity, repertoire);
    start_episode(thinker, activity, repertoire)
}

/// Stops the flocking, and scores the episode that is cut short.
pub fn stop(thinker: &mut Thinker, activity: &mut Activity, repertoire: &Repertoire) {
    if let Some(flocking) = &mut activity.state.repertoire_mut().flocking {
        thinker.cancel(&mut flocking.slot);
    }
    if !thinker.mailbox.counted_by.contains(&activity.scope) {
        count_messages(thinker, activity);
    }
    if let Some(episode) = &mut activity.state.repertoire_mut().episode
        && episode.ending.is_none()
    {
        let why = if thinker.context.world().body(thinker.me()).alive { "interrupted" } else { "removed" };
        let outcome = Outcome::new(Status::Cancelled, Value::text(why));
        episode.ending = Some(EpisodeEnding { outcome, tick: thinker.now() });
    }
    // A mistake in `utility` has been reported, and the repertoire is ending anyway.
    let _ = score_episode(thinker, activity, repertoire);
}

pub fn slots(state: &RepertoireState) -> SlotLists<'_> {
    let flocking = state.flocking.as_ref().map(|flocking| slice::from_ref(&flocking.slot));
    [flocking.unwrap_or_default(), &[]]
}

pub fn slots_mut(state: &mut RepertoireState) -> SlotListsMut<'_> {
    let flocking = state.flocking.as_mut().map(|flocking| slice::from_mut(&mut flocking.slot));
    [flocking.unwrap_or_default(), &mut []]
}

/// Counts this think's messages toward the episode, for `utility` to see.
fn count_messages(thinker: &mut Thinker, activity: &mut Activity) {
    if let Some(episode) = &mut activity.state.repertoire_mut().episode {
        for message in &thinker.mailbox.messages {
            *episode.messages.entry(&message.name) += 1;
        }
    }
    thinker.mailbox.counted_by.push(activity.scope);
}

/// Lets the flocking think, after starting it afresh if it is not the one that is `wanted`.
fn flock(thinker: &mut Thinker, state: &mut RepertoireState, wanted: Option<&Call>) {
    if state.flocking.as_ref().map(|flocking| &flocking.call) != wanted {
        if let Some(mut old) = state.flocking.take() {
            thinker.cancel(&mut old.slot);
        }
        if let Some(call) = wanted {
            let slot = thinker.start_by_full_name(call, None);
            state.flocking = Some(Box::new(FlockingUnderneath { call: call.clone(), slot }));
        }
    }
    if let Some(flocking) = &mut state.flocking {
        thinker.think_slot(&mut flocking.slot);
    }
}

/// Lets neighbours know whether they may learn from this agent, and now and then asks to learn from one of them.
fn share(thinker: &mut Thinker, activity: &mut Activity, routine: &Routine) {
    let experience = thinker.agent().experience.entry(&activity.name);
    // Writing would copy an experience that other agents hold too, so it is done only for a change.
    if experience.shared != routine.shares || experience.learning != routine.learns || !experience.used {
        let experience = Arc::make_mut(experience);
        experience.shared = routine.shares;
        experience.learning = routine.learns;
        experience.used = true;
    }
    if !(routine.shares && routine.learns) {
        return;
    }
    let state = activity.state.repertoire_mut();
    if state.last_shared.is_none_or(|last| thinker.context.world().seconds_since(last.get()) >= SECONDS_BETWEEN_SHARING)
    {
        state.last_shared = NonZeroU64::new(thinker.now());
        let request = Request::Learn(thinker.me(), activity.name.clone());
        thinker.context.outbox.requests.push(request);
    }
}
