//! What all the agents together may store and send. Whichever callback goes beyond that is suspended.

use std::collections::BTreeMap;

use super::budgets::Blocks;
use super::observer::Observer;
use super::state::State;
use crate::base::{AgentId, Code, Diagnostic};
use crate::mind::{Allowance, Callback, Library, Load, Mind, Suspensions, Usage};
use crate::pack::Scenario;
use crate::world::Message;

/// A limit that grows with the number of agents.
struct Limit {
    base: usize,
    per_agent: usize,
}

impl Limit {
    fn with(&self, agents: usize) -> usize {
        self.base + self.per_agent * agents
    }
}

/// Bytes that one callback may hand over in a tick, for all agents together.
const MOST_BYTES: Limit = Limit { base: 256 << 20, per_agent: 8 << 10 };
/// Bytes from one callback in a tick that are enough to slow a run down.
const BURDENSOME_BYTES: Limit = Limit { base: 64 << 10, per_agent: 1 << 10 };
/// Times that a callback may beat its own record for such bytes, before a warning.
const RECORDS_BEFORE_WARNING: u32 = 40;
/// Bytes in every `memory`, `self` and `public` together.
const MOST_STORED: usize = 1 << 30;
/// Messages that one callback may deliver in a tick.
const MOST_DELIVERIES: Limit = Limit { base: 1_000_000, per_agent: 20 };
/// A callback that has delivered fewer than this in a tick is not to blame for a storm.
const FLOOD: Limit = Limit { base: 1000, per_agent: 2 };
/// Messages that may wait for one agent, unless there are so many agents that each could not send it two.
const FULLEST_INBOX: usize = 10_000;

/// The bytes that one callback may hand over in a tick: within one block of agents, and for the rules.
pub fn allowance(scenario: &Scenario, agents: usize) -> Allowance {
    let whole = MOST_BYTES.with(agents);
    Allowance { per_block: whole / Blocks::of(scenario, agents).count, for_rules: whole }
}

pub struct Delivery {
    /// `None` is the rules.
    pub recipient: Option<AgentId>,
    pub message: Message,
}

/// The maps are by the number of the callback.
#[derive(Default)]
pub struct Traffic {
    /// In this tick.
    sent: BTreeMap<u32, Sent>,
    /// Messages that are still waiting from earlier ticks.
    backlog: usize,
    /// Bytes handed over since the stores were last measured.
    unmeasured_bytes: BTreeMap<u32, usize>,
    /// The bytes in all stores when a callback was last suspended for them.
    stored_at_suspension: usize,
    growth: BTreeMap<u32, Growth>,
}

#[derive(Default)]
struct Sent {
    messages: usize,
    /// Whether it has sent so much that the rest of its messages in this tick are thrown away.
    silenced: bool,
}

/// The bytes that one callback hands over in a tick.
#[derive(Default)]
struct Growth {
    this_tick: usize,
    record: usize,
    times_beaten: u32,
}

impl Traffic {
    pub fn next_tick(&mut self) {
        self.sent.clear();
        self.backlog = 0;
    }

    /// Takes note of how the callbacks of one block have behaved.
    pub fn review(
        &mut self,
        usage: &mut Usage,
        suspensions: &mut Suspensions,
        library: &Library,
        observer: &mut Observer,
    ) {
        for warning in suspensions.absorb(std::mem::take(&mut usage.strikes), library) {
            observer.report(warning);
        }
        self.backlog += std::mem::take(&mut usage.backlog);
        for Load { callback, bytes } in usage.loads.drain(..) {
            *self.unmeasured_bytes.entry(callback.0).or_default() += bytes;
            self.growth.entry(callback.0).or_default().this_tick += bytes;
        }
    }

    pub fn end_tick(&mut self, state: &mut State, library: &Library, observer: &mut Observer) {
        self.measure_stores(state, library, observer);
        self.warn_of_growth(state.minds.len(), library, observer);
    }

    /// Measures what is stored, whenever enough has been handed over for that to have changed much.
    fn measure_stores(&mut self, state: &mut State, library: &Library, observer: &mut Observer) {
        if self.unmeasured_bytes.values().sum::<usize>() < MOST_STORED / 4 {
            return;
        }
        let busiest = std::mem::take(&mut self.unmeasured_bytes).into_iter().max_by_key(|(_, bytes)| *bytes);
        let private_bytes: usize = state.minds.iter().map(Mind::stored_bytes).sum();
        let public_bytes: usize = state.world.state.profiles.iter().map(|profile| profile.public.bytes()).sum();
        let stored = private_bytes + public_bytes;
        // Once an offender has been stopped, what it left is no reason to stop another.
        let tolerated = MOST_STORED.max(self.stored_at_suspension + MOST_STORED / 16);
        if let Some((callback, _)) = busiest
            && stored > tolerated
        {
            self.stored_at_suspension = stored;
            let why = "the agents now store more than 1 GB between them, and this adds the most; drop old entries as you add new ones";
            suspend(Callback(callback), why, &mut state.suspensions, library, observer);
        }
    }

    /// A table that grows by a little at every think makes a run crawl long before it meets any limit.
    fn warn_of_growth(&mut self, agents: usize, library: &Library, observer: &mut Observer) {
        for (&callback, growth) in &mut self.growth {
            let bytes = std::mem::take(&mut growth.this_tick);
            let span = library.span_of(Callback(callback));
            if bytes <= BURDENSOME_BYTES.with(agents).max(growth.record) || span.file.standard {
                continue;
            }
            growth.record = bytes;
            growth.times_beaten += 1;
            if growth.times_beaten == RECORDS_BEFORE_WARNING {
                let message = "this stores or sends more and more, which is slowing the run; look for a table that keeps growing, and drop old entries as you add new ones";
                observer.report(Diagnostic::at(Code::Limit, span, message).warning());
            }
        }
    }

    /// Whether a callback has sent so much in this tick that the rest of it is thrown away.
    pub fn is_silenced(&self, sender: Callback) -> bool {
        self.sent.get(&sender.0).is_some_and(|sent| sent.silenced)
    }

    /// Hands on the messages of one command. `sender` is `None` if no script is to be held to account for them.
    pub fn deliver(
        &mut self,
        deliveries: &mut Vec<Delivery>,
        sender: Option<Callback>,
        state: &mut State,
        library: &Library,
        observer: &mut Observer,
    ) {
        let agents = state.minds.len();
        let count = deliveries.len();
        let mut dropped = None;
        for Delivery { recipient, message } in deliveries.drain(..) {
            let Some(agent) = recipient else {
                observer.log.emitted(state.tick(), message.clone());
                state.rules.inbox.push(message);
                continue;
            };
            if !state.world.body(agent).alive {
                continue;
            }
            let inbox = &mut state.mind_mut(agent).tree.inbox;
            if inbox.len() < FULLEST_INBOX.max(2 * agents) {
                inbox.push(message);
            } else {
                dropped = Some(message.name);
            }
        }

        let Some(sender) = sender else { return };
        let sent = self.sent.entry(sender.0).or_default();
        sent.messages += count;
        let is_storm =
            sent.messages + self.backlog > MOST_DELIVERIES.with(agents) && sent.messages > FLOOD.with(agents);
        let has_filled_an_inbox = dropped.is_some() && sent.messages >= FLOOD.base;
        if is_storm || has_filled_an_inbox {
            sent.silenced = true;
            let why = "this sends a storm of messages; look for one that is answered with more of itself, and send to fewer agents, or less often";
            suspend(sender, why, &mut state.suspensions, library, observer);
        } else if let Some(name) = dropped {
            let message = format!(
                "an agent had too many messages waiting, so a `{name}` for it was dropped; send fewer, or raise its `think_rate`"
            );
            observer.report(Diagnostic::at(Code::Limit, library.span_of(sender), message).warning());
        }
    }
}

fn suspend(callback: Callback, why: &str, suspensions: &mut Suspensions, library: &Library, observer: &mut Observer) {
    observer.report(Diagnostic::at(Code::Limit, library.span_of(callback), why));
    let mut added = Suspensions::default();
    added.suspend(callback.into());
    for warning in suspensions.absorb(added, library) {
        observer.report(warning);
    }
}
