//! What all the agents together may store and send. Whichever callback goes beyond that is suspended.

use std::collections::BTreeMap;

use super::Sim;
use crate::base::{AgentId, Diagnostic};
use crate::mind::{Callback, Mind, Suspensions, Usage};
use crate::world::Message;

/// Bytes that one callback may hand over in a tick, for all agents together, and more for each of them.
const HANDED_OVER: (usize, usize) = (256 << 20, 8 << 10);
/// Messages that one callback may deliver in a tick, and more for each agent.
const DELIVERED: (usize, usize) = (1_000_000, 20);
/// Messages that may wait for one agent, unless there are so many agents that each could not send it two.
const FULLEST_INBOX: usize = 10_000;
/// A callback that has delivered fewer than this in a tick is not to blame for a full inbox.
const FLOOD: usize = 1000;
/// Bytes from one callback in a tick that slow a run down, and more for each agent.
const BURDEN: (usize, usize) = (64 << 10, 1 << 10);
/// Times that it may beat its own record for that, before a warning.
const RISES: u32 = 40;
/// Bytes in every `memory`, `self` and `public` together.
const STORED: usize = 1 << 30;

#[derive(Default)]
pub struct Traffic {
    /// In this tick, by callback.
    delivered: BTreeMap<u32, usize>,
    /// Left from earlier ticks.
    backlog: usize,
    /// Bytes handed over since everything was last weighed, by callback, and what it weighed then.
    handed_over: BTreeMap<u32, usize>,
    weight: usize,
    /// By callback: the bytes in this tick, the most in any tick before, and how often that has been beaten.
    growth: BTreeMap<u32, (usize, usize, u32)>,
}

/// The agents in each block that thinks into one outbox. It depends on their number alone.
pub fn block_size(agents: usize) -> usize {
    agents.div_ceil(32).clamp(16, 4096)
}

pub fn allowance(agents: usize) -> [usize; 2] {
    let whole = HANDED_OVER.0 + HANDED_OVER.1 * agents;
    [whole / agents.div_ceil(block_size(agents)).max(1), whole]
}

impl Traffic {
    pub fn next_tick(&mut self) {
        self.delivered.clear();
        self.backlog = 0;
    }
}

impl Sim {
    /// Takes note of how a block has behaved.
    pub(crate) fn review(&mut self, usage: &mut Usage) {
        for warning in self.state.suspensions.absorb(std::mem::take(&mut usage.strikes), &self.program.pack.library) {
            self.observer.note(warning);
        }
        self.runtime.traffic.backlog += std::mem::take(&mut usage.backlog);
        for (callback, bytes) in usage.loads.drain(..) {
            *self.runtime.traffic.handed_over.entry(callback.0).or_default() += bytes;
            self.runtime.traffic.growth.entry(callback.0).or_default().0 += bytes;
        }
    }

    /// A table that grows by a little at every think makes a run crawl long before it meets any limit.
    pub(crate) fn warn_of_growth(&mut self) {
        let burden = BURDEN.0 + BURDEN.1 * self.state.minds.len();
        for (&callback, (now, most, rises)) in &mut self.runtime.traffic.growth {
            let (bytes, span) = (std::mem::take(now), self.program.pack.library.span_of(Callback(callback)));
            if bytes > burden.max(*most) && !span.file.standard {
                (*most, *rises) = (bytes, *rises + 1);
                if *rises == RISES {
                    let message = "this stores or sends more and more, which is slowing the run; look for a table that keeps growing, and drop old entries as you add new ones";
                    self.observer.note(Diagnostic::at(span, message).warning());
                }
            }
        }
    }

    /// Weighs what is stored, whenever enough has been handed over for that to have changed much.
    pub(crate) fn weigh_stores(&mut self) {
        if self.runtime.traffic.handed_over.values().sum::<usize>() < STORED / 4 {
            return;
        }
        let busiest = std::mem::take(&mut self.runtime.traffic.handed_over).into_iter().max_by_key(|(_, bytes)| *bytes);
        let public = self.state.world.state.profiles.iter().map(|profile| profile.public.weight());
        let weight = self.state.minds.iter().map(Mind::weight).chain(public).sum();
        // Once the culprit has been stopped, what it left is no reason to stop another.
        if let Some((callback, _)) = busiest.filter(|_| weight > STORED.max(self.runtime.traffic.weight + STORED / 16))
        {
            self.runtime.traffic.weight = weight;
            self.suspend(Callback(callback), "the agents now store more than 1 GB between them, and this adds the most; drop old entries as you add new ones");
        }
    }

    fn suspend(&mut self, callback: Callback, why: &str) {
        let mut strikes = Suspensions::default();
        strikes.suspend(callback.into());
        self.observer.note(Diagnostic::at(self.program.pack.library.span_of(callback), why));
        self.review(&mut Usage { strikes, ..Usage::default() });
    }

    /// Whether a callback has sent so much in this tick that the rest of it is thrown away.
    pub(crate) fn is_silenced(&self, sender: Callback) -> bool {
        self.runtime.traffic.delivered.get(&sender.0) == Some(&usize::MAX)
    }

    /// Hands on the messages of one command. `sender` is `None` if no script sent them.
    pub(crate) fn deliver(&mut self, messages: &mut Vec<(Option<AgentId>, Message)>, sender: Option<Callback>) {
        let (agents, count, mut overflow) = (self.state.minds.len(), messages.len(), None);
        for (to, message) in messages.drain(..) {
            match to.map(|id| (self.state.world.body(id).alive, &mut self.state.mind(id).plan.inbox)) {
                None => {
                    self.observer.emitted(&message, self.state.world.state.tick);
                    self.state.rules.inbox.push(message);
                }
                Some((true, inbox)) if inbox.len() < FULLEST_INBOX.max(2 * agents) => inbox.push(message),
                Some((true, _)) => overflow = Some(message.name),
                Some((false, _)) => {}
            }
        }
        let Some(sender) = sender.filter(|_| count > 0) else { return };
        let delivered = self.runtime.traffic.delivered.entry(sender.0).or_default();
        *delivered += count;
        let too_many = *delivered + self.runtime.traffic.backlog > DELIVERED.0 + DELIVERED.1 * agents
            && *delivered > FLOOD + 2 * agents;
        if too_many || (overflow.is_some() && *delivered >= FLOOD) {
            *delivered = usize::MAX;
            self.suspend(sender, "this sends a storm of messages; look for one that is answered with more of itself, and send to fewer agents, or less often");
        } else if let Some(name) = overflow {
            let message = format!(
                "an agent had too many messages waiting, so a `{name}` for it was dropped; send fewer, or raise its `think_rate`"
            );
            self.observer.note(Diagnostic::at(self.program.pack.library.span_of(sender), message).warning());
        }
    }
}
