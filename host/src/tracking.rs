//! Finding out who has come and gone, and which acts have started and stopped, by comparing the run with how it was.

use std::collections::BTreeMap;

use serde_json::Value as Json;
use zaroff_engine::inspect::HostedBody;
use zaroff_engine::{AgentId, Sim};

use crate::event::{ActId, Event};

#[derive(Default)]
pub struct Tracker {
    /// The agents that the game has been told of, in order.
    known: Vec<AgentId>,
    /// The name of each act that the game has been told of, and has not ended.
    acts: BTreeMap<ActId, String>,
}

impl Tracker {
    /// The game has ended it, so it must not hear of it as cancelled.
    pub fn forget_act(&mut self, act: ActId) {
        self.acts.remove(&act);
    }

    /// An act is always told of after its agent has come, and before that has gone.
    pub fn catch_up(&mut self, sim: &Sim, events: &mut Vec<Event>) {
        let living: Vec<AgentId> = sim.inspector().bodies().map(|body| body.agent).collect();
        let is_unchanged = living == self.known;
        let missing_from = |these: &[AgentId], those: &[AgentId]| -> Vec<AgentId> {
            these.iter().copied().filter(|agent| !is_unchanged && those.binary_search(agent).is_err()).collect()
        };
        let removed = missing_from(&self.known, &living);
        events.extend(missing_from(&living, &self.known).into_iter().map(|agent| Event::Spawned { agent }));
        self.follow_acts(sim, events);
        events.extend(removed.into_iter().map(|agent| Event::Removed { agent }));
        self.known = living;
    }

    fn follow_acts(&mut self, sim: &Sim, events: &mut Vec<Event>) {
        let mut earlier = std::mem::take(&mut self.acts);
        let mut started = Vec::new();
        for waiting in sim.inspector().waiting_acts() {
            let act = ActId { agent: waiting.agent, number: waiting.number };
            let name = earlier.remove(&act).unwrap_or_else(|| {
                let mut arguments = waiting.arguments();
                let name = arguments.as_object_mut().and_then(|arguments| arguments.remove("name"));
                let name = name.as_ref().and_then(Json::as_str).unwrap_or_default().to_owned();
                started.push(Event::ActStarted { act, name: name.clone(), arguments });
                name
            });
            self.acts.insert(act, name);
        }
        events.extend(earlier.into_iter().map(|(act, name)| Event::ActCancelled { act, name }));
        events.extend(started);
    }
}

/// Each body as it is now, with how it was among the `earlier`, which are in order.
pub fn with_earlier<'a>(
    sim: &'a Sim,
    earlier: &'a [HostedBody],
) -> impl Iterator<Item = (HostedBody, Option<&'a HostedBody>)> {
    let mut earlier = earlier.iter().peekable();
    sim.inspector().bodies().map(move |now| {
        while earlier.next_if(|before| before.agent < now.agent).is_some() {}
        (now, earlier.next_if(|before| before.agent == now.agent))
    })
}

/// Tells of each body of the game's that is no longer where it was among the `earlier`.
pub fn note_teleports(sim: &Sim, earlier: &[HostedBody], events: &mut Vec<Event>) {
    for (now, before) in with_earlier(sim, earlier) {
        let has_moved = before.is_some_and(|before| before.position != now.position || before.floor != now.floor);
        if now.is_moved_by_host && !now.is_held && has_moved {
            events.push(Event::Teleported { agent: now.agent });
        }
    }
}
