//! Acting on what scripts have left in an outbox, in the order in which they left it.

use super::claims::settle_claims;
use super::shared_learning;
use super::simulation::Sim;
use super::traffic::Delivery;
use crate::base::{AgentId, Random};
use crate::mind::{Mind, Outbox, Request};
use crate::sense::Sightings;
use crate::world::Command;

impl Sim {
    /// The apply phase of a tick.
    pub(super) fn apply_thoughts(&mut self, outboxes: Vec<Outbox>) {
        // All commands go before any request, or what a sound reaches would depend on where one block ends.
        let mut rest = Outbox::default();
        for mut outbox in outboxes {
            self.carry_out_commands(&mut outbox);
            rest.requests.append(&mut outbox.requests);
            rest.claimants.append(&mut outbox.claimants);
        }
        self.apply_outbox(rest);
    }

    /// Acts on what was asked for outside the think phase, and leaves the world indexed and its claims settled.
    pub(super) fn apply_outbox(&mut self, mut outbox: Outbox) {
        self.admit_newcomers();
        // An `exit` may leave a request of its own.
        while !outbox.requests.is_empty() {
            for request in std::mem::take(&mut outbox.requests) {
                self.grant(request, &mut outbox);
            }
        }
        self.carry_out_commands(&mut outbox);
        self.state.world.index();
        self.check_paths();
        settle_claims(&mut self.state, &self.program, &self.runtime.navigator, outbox.claimants);
    }

    /// Tells each walker whose path the level has just changed across.
    fn check_paths(&mut self) {
        let state = &mut self.state;
        let Some(upheavals) = state.world.upheavals.take() else { return };
        state.world.state.path_queue.start_searches_again();
        for (&agent, mind) in state.world.state.roster.ids().iter().zip(&mut state.minds) {
            mind.data.motor.check_paths(&state.world, agent, &upheavals);
        }
    }

    /// Gives a mind to each body that has none yet.
    pub(super) fn admit_newcomers(&mut self) {
        let state = &mut self.state;
        let first_row = state.minds.len();
        let rows = state.world.state.bodies.len();
        state.minds.reserve(rows - first_row);
        state.sightings.resize_with(rows, Sightings::default);
        for row in first_row..rows {
            let agent = state.world.id_at(row);
            let random = Random::new(state.seed, "agent", agent.0.into());
            state.minds.push(Mind::new(state.world.body(agent).group, random, state.world.state.tick));
            shared_learning::load_learned(state, &self.program.pack.scenario, agent);
        }
        state.world.index();
    }

    fn grant(&mut self, request: Request, outbox: &mut Outbox) {
        match request {
            Request::Restart(agent) => self.cancel_activities(agent, outbox),
            Request::Remove(agent) => {
                self.cancel_activities(agent, outbox);
                shared_learning::share_on_removal(&mut self.state, agent);
                let mind = self.state.mind_mut(agent);
                mind.data.memory = Default::default();
                mind.data.motor = Default::default();
                mind.data.visits = None;
                mind.data.cooldowns = None;
                mind.data.explored_map = None;
                mind.tree.inbox = Vec::new();
            }
            Request::Forget(agent, None) => shared_learning::forget(&mut self.state, Some(agent)),
            Request::Forget(agent, Some(repertoire)) => {
                self.state.mind_mut(agent).data.experience.retain(|other| *other != repertoire)
            }
            Request::Learn(agent, repertoire) => {
                shared_learning::learn_from_neighbor(&mut self.state, agent, &repertoire)
            }
        }
    }

    /// Stops what every agent is doing, so that the episodes which the end of a run cuts short are scored.
    pub fn end_episodes(&mut self) {
        let world = &self.state.world;
        let living = world.state.roster.ids().iter().copied().filter(|&agent| world.body(agent).alive);
        let requests = living.map(Request::Restart).collect();
        self.apply_outbox(Outbox { requests, ..Outbox::default() });
    }

    fn cancel_activities(&mut self, agent: AgentId, outbox: &mut Outbox) {
        let mind = self.state.mind(agent);
        // Messages that are still on their way count toward an episode, so only a repertoire has a use for them.
        let mut unread = Vec::new();
        if !mind.data.experience.is_empty() {
            let unsent = outbox.commands.iter().filter_map(|command| self.state.world.message_for(command, agent));
            unread.extend(mind.tree.inbox.iter().chain(unsent).cloned());
        }
        self.scripts().as_agent(agent, outbox, |thinker, tree| thinker.cancel_all(tree, unread));
    }

    fn carry_out_commands(&mut self, outbox: &mut Outbox) {
        let Self { state, program, runtime, observer } = self;
        let library = &program.pack.library;
        let traffic = &mut runtime.traffic;
        let senders = std::mem::take(&mut outbox.usage.senders);
        observer.absorb(outbox, &state.world);
        traffic.review(&mut outbox.usage, &mut state.suspensions, library, observer);

        let mut deliveries = Vec::new();
        for (index, command) in outbox.commands.drain(..).enumerate() {
            let sender = senders.of(index);
            let is_silenced = sender.is_some_and(|sender| traffic.is_silenced(sender));
            match &command {
                Command::Send { .. } | Command::Sound { .. } if is_silenced => continue,
                Command::Sound { source, range, message } => {
                    observer.record_sound(&state.world, *source, *range, message)
                }
                _ => {}
            }
            state.world.apply(command, |recipient, message| deliveries.push(Delivery { recipient, message }));
            if !deliveries.is_empty() {
                traffic.deliver(&mut deliveries, sender.filter(|_| !is_silenced), state, library, observer);
            }
        }
    }
}
