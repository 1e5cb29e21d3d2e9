//! Repertoires: choosing a behavior, running it as an episode, and scoring it.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::choice::{self, PRESET_SAMPLES};
use super::life_cycle::Role;
use super::policy::{LARGEST_UTILITY, Policy, Routine};
use super::{Activity, Call, DecisionKind, DefKey, Fault, Outcome, Repertoire, Request, Slot, Status, Thinker};
use crate::base::{LeanMap, Name, Table, Value};
use crate::learning::{Estimate, Situation};
use crate::world::{Command, Selector};

/// Earlier episodes that get a share of a utility.
const CREDITED: usize = 4;
/// Seconds between one agent's looks at what its neighbours know.
const SHARE_EVERY: f64 = 1.0;

/// A repertoire's progress.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RepertoireState {
    /// The one that is running, or waiting to be scored.
    pub episode: Option<Episode>,
    /// The last few that were scored, newest first, each with what it has earned so far.
    trail: Vec<(Situation, Name, f64)>,
    /// The situation at the last choice, and the behaviors that applied.
    pub offer: Option<(Situation, Vec<Name>)>,
    /// Behaviors that ended in a script error. They are left out until the next reload.
    pub broken: Vec<Name>,
    /// The flocking, and how it was called.
    pub underneath: Option<Box<(Call, Slot)>>,
    /// The tick at which it last looked at what its neighbours know.
    shared: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Episode {
    pub behavior: Name,
    situation: Situation,
    started: u64,
    /// How many of each have come.
    messages: LeanMap<Name, u32>,
    /// How it ended, and when.
    ending: Option<(Outcome, u64)>,
}

pub(super) fn choosing(activity: &mut Activity) -> &mut RepertoireState {
    activity.choosing.get_or_insert_default()
}

impl<'a> Thinker<'a> {
    fn policy<'p>(&self, activity: &'p Activity) -> Policy<'p>
    where
        'a: 'p,
    {
        Policy { data: &activity.data, params: self.library.params(activity.def, self.context.group()) }
    }

    pub(super) fn think_repertoire(&mut self, activity: &mut Activity, repertoire: &Repertoire) -> Result<(), Outcome> {
        let routine = self.routine(activity)?;
        self.count_messages(activity);
        self.flock_underneath(activity, routine.flock.as_ref());
        self.share(activity, &routine);
        let before = self.context.outbox.commands.len();
        let had_profile = self.own().profile.is_some();
        self.supervise(activity, &routine);
        // Replies come at the next think, and must not be taken for replies to the next behavior.
        let awaits_reply = self.own().profile.is_some() != had_profile
            || self.context.outbox.commands[before..].iter().any(|command| !matches!(command, Command::Deposit(..)));
        if activity.child.is_none() && !awaits_reply && !self.dwelling(activity, &routine) {
            // A mistake in `utility` has been reported. It costs that lesson, and need not stop the agent.
            let _ = self.score(activity, repertoire);
            self.start_episode(activity, repertoire)?;
        }
        Ok(())
    }

    /// The params were checked when they were loaded, but a call or a callback may have put anything over them.
    fn routine(&mut self, activity: &Activity) -> Result<Cow<'a, Routine>, Outcome> {
        let (library, definition) = (self.library, self.library.get(activity.def));
        static SETTINGS: LazyLock<Vec<&str>> = LazyLock::new(|| super::settings().map(|(name, ..)| name).collect());
        let is_setting = |name: &Name| SETTINGS.contains(&name.as_str());
        let mut given = activity.data.fields().filter(|(name, _)| is_setting(name)).peekable();
        if given.peek().is_none() {
            return Ok(Cow::Borrowed(library.routine(activity.def, self.context.group().unwrap_or_default())));
        }
        let checked = given.try_for_each(|(name, value)| library.check_param(definition, name, value));
        checked.map_err(|message| self.report(&message.into(), None, None))?;
        Ok(Cow::Owned(self.policy(activity).routine(library, definition)))
    }

    fn count_messages(&mut self, activity: &mut Activity) {
        if let Some(episode) = &mut choosing(activity).episode {
            self.messages.iter().for_each(|message| *episode.messages.entry(&message.name) += 1);
        }
        self.counted.push(activity.scope);
    }

    fn flock_underneath(&mut self, activity: &mut Activity, wanted: Option<&Call>) {
        let underneath = &mut choosing(activity).underneath;
        if underneath.as_deref().map(|(call, _)| call) != wanted {
            underneath.take().into_iter().for_each(|mut old| self.cancel(&mut old.1));
            *underneath = wanted.map(|call| Box::new((call.clone(), self.start_from("", call, None))));
        }
        underneath.iter_mut().for_each(|running| self.think_slot(&mut running.1));
    }

    fn share(&mut self, activity: &mut Activity, &Routine { shares, learns, .. }: &Routine) {
        let (last, experience) = (choosing(activity).shared, self.own().experience.entry(&activity.name));
        if (experience.shared, experience.learning, experience.used) != (shares, learns, true) {
            let experience = Arc::make_mut(experience);
            (experience.shared, experience.learning, experience.used) = (shares, learns, true);
        }
        if shares && learns && (last == 0 || self.context.world().seconds_since(last) >= SHARE_EVERY) {
            choosing(activity).shared = self.now();
            self.context.outbox.requests.extend(self.context.me().map(|me| Request::Learn(me, activity.name.clone())));
        }
    }

    /// Whether the last choice is too recent for another.
    fn dwelling(&self, activity: &Activity, routine: &Routine) -> bool {
        let episode = activity.choosing.as_ref().and_then(|choosing| choosing.episode.as_ref());
        let seconds = episode.map_or(f64::INFINITY, |episode| self.context.world().seconds_since(episode.started));
        seconds + 1e-6 < routine.dwell
    }

    /// Lets the running behavior think, unless its time is up or it has stopped applying.
    fn supervise(&mut self, activity: &mut Activity, routine: &Routine) {
        let (longest, dwelling) = (routine.longest, self.dwelling(activity, routine));
        let (mut cut_short, urged) = (None, !dwelling && self.is_urged(activity, &routine.urgent));
        if let Some(slot @ Slot::Running(_)) = &mut activity.child {
            let Slot::Running(child) = slot else { unreachable!("it was matched") };
            let definition = self.library.get(child.def);
            let applies = self.within(child, |this, child| {
                let applies = this.holds(child, definition.keep.or(definition.applicable), &[]);
                applies.map_err(|outcome| this.conclude(child, outcome))
            });
            match applies {
                Err(outcome) => *slot = Slot::Ended(outcome),
                Ok(true) if self.context.world().seconds_since(child.started) + 1e-6 >= longest => {
                    cut_short = Some("timed out")
                }
                Ok(true) if urged => cut_short = Some("gave way"),
                Ok(true) => {
                    self.kept = true;
                    self.think_slot(slot);
                }
                // It may apply again in a moment. Until then it must not think, since it counts on its condition.
                Ok(false) if dwelling && self.messages.is_empty() => {}
                Ok(false) => cut_short = Some("stopped applying"),
            }
        }
        if let Some(why) = cut_short {
            activity.child.iter_mut().for_each(|child| self.cancel(child));
            activity.child = Some(Slot::Ended(Outcome::new(Status::Cancelled, Value::text(why))));
        }
        self.note_ending(activity);
    }

    /// Whether one of the `urgent` behaviors has come to apply since the last choice.
    fn is_urged(&mut self, activity: &mut Activity, urgent: &[DefKey]) -> bool {
        urgent.iter().any(|&def| {
            let (name, offer) = (&self.library.get(def).name, choosing(activity).offer.as_ref());
            let unoffered = offer.is_some_and(|(_, offered)| !offered.contains(name));
            unoffered && activity.child.is_some() && self.candidate(activity, def).is_some()
        })
    }

    /// A behavior that is ready to start, if it applies.
    fn candidate(&mut self, activity: &mut Activity, def: DefKey) -> Option<Activity> {
        let name = &self.library.get(def).name;
        if choosing(activity).broken.contains(name) {
            return None;
        }
        let mut candidate = Activity::new(name.clone(), def, activity.scope, self.now(), Table::default());
        let applicable = self.library.get(def).applicable;
        let applies = self.within(&mut candidate, |this, candidate| this.holds(candidate, applicable, &[]));
        applies.inspect_err(|_| choosing(activity).broken.push(candidate.name.clone())).ok()?.then_some(candidate)
    }

    fn note_ending(&mut self, activity: &mut Activity) {
        let Some(Slot::Ended(outcome)) = activity.child.take_if(|child| child.outcome().is_some()) else { return };
        let (now, choosing) = (self.now(), choosing(activity));
        if outcome.broken {
            // A mistake in a script says nothing about whether the behavior is a good idea.
            choosing.broken.extend(choosing.episode.take().map(|episode| episode.behavior));
        } else if let Some(episode) = &mut choosing.episode {
            episode.ending = Some((outcome, now));
        }
    }

    fn start_episode(&mut self, activity: &mut Activity, repertoire: &Repertoire) -> Result<(), Outcome> {
        // Its `utility` may just have changed a setting.
        let routine = self.routine(activity)?;
        let mut candidates: Vec<Activity> =
            routine.behaviors.iter().filter_map(|&def| self.candidate(activity, def)).collect();
        if candidates.is_empty() {
            choosing(activity).offer = None;
            return Ok(());
        }
        let situation = self.situation(activity, repertoire)?;
        let offered: Vec<Name> = candidates.iter().map(|candidate| candidate.name.clone()).collect();
        let (policy, own) = (self.policy(activity), self.own());
        let prospects =
            choice::prospects(&offered, &situation, own.experience.get(&activity.name).map(|it| &**it), policy);
        let drawn = choice::draw(&prospects, &mut own.random);
        let (chosen, chance) = (candidates.swap_remove(drawn), prospects[drawn].chance as f32);
        self.note(|| DecisionKind::Chose { repertoire: activity.name.clone(), behavior: chosen.name.clone(), chance });
        let (behavior, started, choosing) = (chosen.name.clone(), self.now(), choosing(activity));
        choosing.offer = Some((situation.clone(), offered));
        choosing.episode = Some(Episode { behavior, situation, started, messages: LeanMap::default(), ending: None });
        let child = activity.child.insert(self.begin(chosen));
        self.think_slot(child);
        self.note_ending(activity);
        Ok(())
    }

    fn situation(&mut self, activity: &mut Activity, repertoire: &Repertoire) -> Result<Situation, Outcome> {
        let given =
            repertoire.situation.map(|situation| self.invoke(activity, situation, &[], Role::Compute(activity.scope)));
        let me = self.context.me().expect("a thinker's actor is an agent");
        let node = self.context.visit();
        Ok(match given.transpose()? {
            None | Some([Value::Nil, _]) => Situation::at(node, self.context.eye(me).count(&Selector::Anyone)),
            Some([Value::Text(name), _]) => Situation::named(name),
            Some([other, _]) => Situation::named(self.context.world().describe(&other)),
        })
    }

    /// Asks what the episode that has ended was worth, and learns from it.
    fn score(&mut self, activity: &mut Activity, repertoire: &Repertoire) -> Result<(), Outcome> {
        let Some(Episode { behavior, situation, started, messages, ending: Some((outcome, ended)) }) =
            choosing(activity).episode.take()
        else {
            return Ok(());
        };
        let utility = match (repertoire.utility, outcome.status) {
            (None, Status::Done) => 1.0,
            (None, Status::Failed) => -1.0,
            (None, _) => 0.0,
            (Some(utility), _) => {
                let counts = messages.iter().map(|(name, count)| (name.as_str(), Value::Number(f64::from(*count))));
                let episode = Value::Table(Table::record([
                    ("behavior", Value::Text(behavior.clone())),
                    ("outcome", Value::text(outcome.status.word())),
                    ("result", outcome.value),
                    ("seconds", Value::Number((ended - started) as f64 / self.context.world().tick_rate)),
                    ("messages", Value::Table(Table::record(counts))),
                ]));
                match self.invoke(activity, utility, &[episode], Role::Compute(activity.scope))? {
                    [Value::Nil, _] => 0.0,
                    [Value::Number(number), _] if number.abs() <= LARGEST_UTILITY => number,
                    [other, _] => {
                        let shown = self.context.world().describe(&other);
                        let message =
                            format!("`utility` returned {shown}; it must return a finite number, or nil for 0");
                        let fault = Fault { clue: Some("return".into()), ..message.into() };
                        return Err(self.report(&fault, Some(utility), None));
                    }
                }
            }
        };
        self.note(|| DecisionKind::Scored { repertoire: activity.name.clone(), behavior: behavior.clone(), utility });
        if self.policy(activity).flag("learn") {
            self.credit(activity, situation, behavior, utility);
        }
        Ok(())
    }

    /// The episode gets all of its utility, and those before it a dwindling share, or searching would earn nothing
    /// from the catch that it leads to.
    fn credit(&mut self, activity: &mut Activity, situation: Situation, behavior: Name, utility: f64) {
        let (policy, now) = (self.policy(activity), self.now());
        let (carry, window) = (policy.number("carry"), policy.number("window") as u32);
        let preset = policy.utility("preset", &behavior);
        let experience = Arc::make_mut(self.own().experience.entry(&activity.name));
        let trail = &mut choosing(activity).trail;
        let mut share = utility;
        for (situation, behavior, earned) in trail.iter_mut() {
            share *= carry;
            experience.revise(situation, behavior, |estimate| estimate.revise(*earned, *earned + share, window));
            *earned += share;
        }
        experience.meet(&situation, &behavior, now, |estimate| {
            if let Some(preset) = preset.filter(|_| estimate.samples == 0) {
                *estimate = Estimate::new(PRESET_SAMPLES, preset, 0.0);
            }
            estimate.add(utility, window);
        });
        trail.truncate(CREDITED - 1);
        trail.insert(0, (situation, behavior, utility));
    }

    /// Scores the episode that was cut short when the repertoire itself was stopped.
    pub(super) fn close_repertoire(&mut self, activity: &mut Activity, repertoire: &Repertoire) {
        if !self.counted.contains(&activity.scope) {
            self.count_messages(activity);
        }
        let alive = self.context.me().is_some_and(|me| self.context.world().body(me).alive);
        let ending = Outcome::new(Status::Cancelled, Value::text(if alive { "interrupted" } else { "removed" }));
        if let Some(episode) = &mut choosing(activity).episode {
            episode.ending.get_or_insert((ending, self.now()));
        }
        // Its failure has been reported, and the repertoire is ending anyway.
        let _ = self.score(activity, repertoire);
    }

    /// After a reload, ends the episode unscored if its behavior has left the list or could not carry on.
    pub(super) fn drop_stale_episode(&mut self, activity: &mut Activity, edited: bool) {
        let (library, group) = (self.library, self.context.group().unwrap_or_default());
        let routine = match activity.data.is_empty() {
            true => Cow::Borrowed(library.routine(activity.def, group)),
            false => Cow::Owned(self.policy(activity).routine(library, library.get(activity.def))),
        };
        let listed = |name: &Name| routine.behaviors.iter().any(|&def| library.get(def).name == *name);
        let displaced = activity.child.as_ref().is_some_and(|child| child.outcome().is_some());
        let choosing = choosing(activity);
        if edited {
            choosing.broken.clear();
        }
        choosing
            .underneath
            .take_if(|it| it.1.outcome().is_some_and(|outcome| edited || outcome.status == Status::Cancelled));
        choosing.offer.iter_mut().for_each(|(_, offered)| offered.retain(listed));
        if choosing.episode.take_if(|episode| displaced || !listed(&episode.behavior)).is_some() {
            activity.child.take().iter_mut().for_each(|child| self.cancel(child));
        }
    }
}
