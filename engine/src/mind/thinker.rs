//! What is kept while one agent thinks, or is carried over to new definitions.
//!
//! A `Thinker` has the methods that all kinds of activity share: those of `life_cycle`, `callbacks`, `reporting` and
//! `reload`. The kinds themselves are functions that take one.

use smallvec::SmallVec;

use super::activity::{Activity, Slot};
use super::agent::AgentData;
use super::context::{Actor, Context};
use super::definition::Call;
use super::error_location::StackedActivity;
use super::library::{Library, RootCall};
use super::mailbox::Mailbox;
use super::scripts::Scripts;
use super::sleep::Sleep;
use crate::base::{AgentId, Diagnostic, GroupId, Name, Value};
use crate::world::Command;

/// Seconds that are more than any rounding error in a wait, and far less than a tick.
const ROUNDING_SLACK: f64 = 1e-6;

/// Runs one agent's activities for one think.
pub struct Thinker<'a> {
    pub(super) context: Context<'a>,
    pub(super) scripts: &'a mut dyn Scripts,
    pub(super) library: &'a Library,
    pub(super) mailbox: Mailbox,
    /// The activities from the root down to the one that is thinking.
    pub(super) chain: SmallVec<[StackedActivity; 8]>,
    /// The group whose `run` the root came from.
    pub(super) root_group: GroupId,
    /// The seconds since the agent's last think.
    pub(super) dt: f64,
    /// The tick of the agent's last think, or of the last that it slept through.
    pub(super) last_think: u64,
    /// How many activities have been started in this think.
    pub(super) starts: u32,
    /// Whether recursion has run away in this think, so that no task should try it again by another method.
    pub(super) has_run_away: bool,
    /// Matches of `find` that are on their way to the activity that started the search.
    pub(super) pending_matches: Vec<PendingMatch>,
    /// Whether a repertoire has already asked the `keep` of the activity that thinks next.
    pub(super) keep_already_asked: bool,
    /// What a tree or a choice was running, while it tries something that may take the place of that.
    pub(super) set_aside: Vec<Slot>,
    /// How many activities have got past their `applicable` in this think.
    pub(super) entries: u32,
    /// How many nodes of trees the one that is thinking lies within.
    pub(super) nodes_deep: u32,
    pub(super) sleep: Sleep,
    /// The errors of the dry run that is under way.
    pub(super) dry_run_problems: Vec<Diagnostic>,
}

/// What a `find` has found, with the name that its `as` gives it.
#[derive(Clone)]
pub(super) struct NamedMatch {
    pub name: Name,
    pub value: Value,
}

pub(super) struct PendingMatch {
    /// The depth in the chain of the activity whose `self` is to get the match.
    pub depth: usize,
    pub found: NamedMatch,
}

impl<'a> Thinker<'a> {
    #[inline(always)]
    pub fn new(context: Context<'a>, scripts: &'a mut dyn Scripts, root_group: GroupId) -> Self {
        Self {
            library: context.tick_context.library,
            context,
            scripts,
            mailbox: Mailbox::default(),
            chain: SmallVec::new(),
            root_group,
            dt: 0.0,
            last_think: 0,
            starts: 0,
            has_run_away: false,
            pending_matches: Vec::new(),
            keep_already_asked: false,
            set_aside: Vec::new(),
            entries: 0,
            nodes_deep: 0,
            sleep: Sleep::FOR_EVER,
            dry_run_problems: Vec::new(),
        }
    }

    pub(super) fn me(&self) -> AgentId {
        self.context.me().expect("a thinker's actor is an agent")
    }

    pub(super) fn agent(&mut self) -> &mut AgentData {
        self.context.agent_data().expect("a thinker's actor is an agent")
    }

    /// The present tick.
    pub(super) fn now(&self) -> u64 {
        self.context.world().state.tick
    }

    pub(super) fn root_call(&self) -> &'a RootCall {
        &self.library.root_calls[self.root_group.index()]
    }

    /// Its group's root call, with the agent's own arguments.
    pub(super) fn own_root_call(&self) -> Option<Call> {
        let call = self.root_call().call.as_ref()?;
        Some(call.with_args(&self.context.profile(self.context.me()?).args))
    }

    /// The seconds since a tick, for comparing with a wait. They are rounded up a little, so that a wait of 0.3 is six
    /// ticks of 0.05 and not seven.
    #[inline]
    pub(super) fn seconds_waited(&self, since: u64) -> f64 {
        self.seconds_between(since, self.now())
    }

    /// The seconds from one tick to a later one, rounded up in the same way.
    #[inline]
    pub(super) fn seconds_between(&self, from: u64, to: u64) -> f64 {
        to.saturating_sub(from) as f64 / self.context.world().tick_rate + ROUNDING_SLACK
    }

    pub(super) fn begin_cooldown(&mut self, name: &Name) {
        let now = self.now();
        self.agent().cooldowns.get_or_insert_default().ended.insert(name.clone(), now);
    }

    /// The tick at which a cooldown began, if it ever has.
    pub(super) fn cooldown_began(&mut self, name: &Name) -> Option<u64> {
        self.agent().cooldowns.as_ref()?.ended.get(name).copied()
    }

    /// Runs `work` with `activity` as the innermost link of the chain.
    pub(super) fn within<T>(&mut self, activity: &mut Activity, work: impl FnOnce(&mut Self, &mut Activity) -> T) -> T {
        self.chain.push(StackedActivity {
            def: activity.def,
            state: activity.machine().map(|visit| visit.index),
            step: None,
        });
        let result = work(self, activity);
        self.chain.pop();
        result
    }

    /// Hands on any change that the agent has made to its profile.
    pub(super) fn publish_profile(&mut self) {
        if let Actor::Agent { id, data: own, .. } = &mut self.context.actor
            && let Some(profile) = own.profile.take()
        {
            self.context.outbox.commands.push(Command::Become(*id, *profile));
        }
    }
}
