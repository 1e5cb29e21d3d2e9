//! One tick: think, apply, sense and move, then the rules.

use super::Sim;
use crate::base::{AgentId, Random, prefetch};
use crate::mind::{ActivityTree, Actor, AgentData, Context, Mind, Outbox, Request, Thinker, TickContext};
use crate::script::Vm;
use crate::sense::Sightings;
use crate::world::{Command, World, WorldState};

pub const PHASES: [&str; 4] = ["think", "apply", "sense and move", "rules"];

/// Agents whose trees are fetched from memory together, before they think.
const BATCH: usize = 32;
/// Metres within which their neighbours are fetched too.
const NEAR: f32 = 15.0;

/// The positions of the bits that are set, from the lowest.
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

#[inline(always)]
pub(crate) fn thinker<'a>(
    stage: TickContext<'a>,
    world: &'a World,
    id: AgentId,
    mind: &'a mut Mind,
    vm: &'a mut Vm,
    outbox: &'a mut Outbox,
) -> (Thinker<'a>, &'a mut ActivityTree) {
    let Mind { own, plan } = mind;
    plan.sleep.wake();
    (Thinker::new(Context::new(stage, Actor::Agent { world, id, own }, outbox), vm, plan.cast_as), plan)
}

#[inline]
fn warm_for_thinking(world: &World, id: AgentId, mind: &Mind, depth: usize) {
    mind.prefetch(depth);
    if depth == 0 {
        prefetch(world.profile(id));
    }
    if depth < 2 && world.level.has_walls {
        world.crowd.prefetch(world.body(id).position, world.group_of(id).sight_range.min(NEAR), depth);
    }
}

/// Each agent of a group gets a different phase, so that they do not all think on the same tick.
fn is_due(world: &World, id: AgentId) -> bool {
    let share = world.constants(world.body(id).group).thinks;
    let beat = (world.state.tick + u64::from(id.0)) as i64;
    share >= 1.0 || ((beat + 1) as f64 * share + 1e-9) as i64 != (beat as f64 * share + 1e-9) as i64
}

impl Sim {
    /// Advances by one tick.
    pub fn step(&mut self) {
        self.state.world.state.tick += 1;
        self.runtime.traffic.next_tick();
        let outboxes = self.timed(0, Self::think);
        self.timed(1, |sim| sim.apply_thoughts(outboxes));
        self.timed(2, Self::walk);
        self.timed(3, Self::judge);
        self.observer.ticks_timed += 1;
        self.weigh_stores();
        self.warn_of_growth();
        self.keep_watch();
    }

    /// Runs one of the `PHASES`, and times it if there is a clock.
    fn timed<T>(&mut self, phase: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let began = self.observer.settings.clock.map(|clock| (clock, clock()));
        let result = work(self);
        self.observer.phases[phase] += began.map_or(0, |(clock, began)| clock().saturating_sub(began));
        result
    }

    fn judge(&mut self) {
        let (stage, mut outbox) = (stage!(self), Outbox::default());
        self.state.rules.tick(
            stage,
            &mut self.state.world,
            &self.state.minds,
            self.runtime.workers.first(),
            &mut outbox,
        );
        self.apply(outbox);
    }

    pub(crate) fn start_rules(&mut self) {
        let (stage, mut outbox) = (stage!(self), Outbox::default());
        self.state.rules.start(
            stage,
            &mut self.state.world,
            &self.state.minds,
            self.runtime.workers.first(),
            &mut outbox,
        );
        self.apply(outbox);
    }

    fn think(&mut self) -> Vec<Outbox> {
        let (stage, world) = (stage!(self), &self.state.world);
        self.runtime.workers.think(&mut self.state.minds, |first, minds, vm, outbox| {
            let mut batches = minds.chunks_mut(BATCH).zip((first..).step_by(BATCH)).peekable();
            while let Some((minds, first)) = batches.next() {
                let (mut awake, mut resting) = (0u64, 0u64);
                for (at, mind) in minds.iter_mut().enumerate() {
                    let id = AgentId::at(first + at);
                    if !world.body(id).alive || (mind.plan.root.is_some() && !is_due(world, id)) {
                        resting |= u64::from(!mind.plan.inbox.is_empty()) << at;
                    } else if mind.sleeps_on(world, id) {
                        mind.plan.last_think = world.state.tick;
                    } else {
                        awake |= 1 << at;
                    }
                }
                if world.is_large() {
                    for depth in 0..Mind::PREFETCHED_LEVELS {
                        ones(awake).for_each(|at| warm_for_thinking(world, AgentId::at(first + at), &minds[at], depth));
                    }
                    for (next, at) in batches.peek().iter() {
                        next.iter().for_each(|mind| prefetch(&mind.plan));
                        world.state.bodies[*at..][..next.len()].iter().for_each(prefetch);
                    }
                }
                for at in ones(awake | resting) {
                    if resting >> at & 1 == 1 {
                        outbox.usage.backlog += minds[at].plan.inbox.len();
                    } else {
                        let (mut thinker, plan) =
                            thinker(stage, world, AgentId::at(first + at), &mut minds[at], vm, outbox);
                        thinker.think(plan);
                    }
                }
            }
        })
    }

    fn apply_thoughts(&mut self, outboxes: Vec<Outbox>) {
        // Not `apply` for each: a sound must carry the same whichever outbox an earlier `join` was in.
        let mut requests = Vec::new();
        for mut outbox in outboxes {
            self.carry_out(&mut outbox);
            requests.append(&mut outbox.requests);
        }
        self.apply(Outbox { requests, ..Outbox::default() });
    }

    /// Gives a mind to each body that has none yet.
    pub(crate) fn admit_newcomers(&mut self) {
        let WorldState { bodies, tick, .. } = &self.state.world.state;
        let known = self.state.minds.len();
        let newcomers = bodies.iter().enumerate().skip(known);
        self.state
            .minds
            .extend(newcomers.map(|(index, body)| {
                Mind::new(body.group, Random::new(self.state.seed, "agent", index as u64), *tick)
            }));
        self.state.sightings.resize_with(bodies.len(), Sightings::default);
        (known..self.state.minds.len()).for_each(|index| self.load_learned(AgentId::at(index)));
        self.state.world.index();
    }

    /// Acts on what was asked for outside the think phase, and leaves the world indexed.
    pub(crate) fn apply(&mut self, mut outbox: Outbox) {
        self.admit_newcomers();
        // An `exit` may leave a request of its own.
        while !outbox.requests.is_empty() {
            for request in std::mem::take(&mut outbox.requests) {
                match request {
                    Request::Restart(id) => self.cancel_activities(id, &mut outbox),
                    Request::Remove(id) => {
                        self.cancel_activities(id, &mut outbox);
                        self.share_on_removal(id);
                        let Mind { own: AgentData { memory, motor, visits, .. }, plan } = &mut self.state.mind(id);
                        (*memory, *motor, *visits, plan.inbox) = Default::default();
                    }
                    Request::Forget(id, None) => self.forget(Some(id)),
                    Request::Forget(id, Some(name)) => {
                        self.state.mind(id).own.experience.retain(|other| *other != name)
                    }
                    Request::Learn(id, repertoire) => self.learn_from_neighbor(id, &repertoire),
                }
            }
        }
        self.carry_out(&mut outbox);
        self.state.world.index();
    }

    fn cancel_activities(&mut self, id: AgentId, outbox: &mut Outbox) {
        let stage = stage!(self);
        let (world, mind) = (&self.state.world, &mut self.state.mind(id));
        let mut unread = Vec::new();
        // Only a repertoire has a use for them.
        if !mind.own.experience.is_empty() {
            unread.clone_from(&mind.plan.inbox);
            unread.extend(outbox.commands.iter().filter_map(|command| world.message_for(command, id)).cloned());
        }
        let (thinker, plan) = thinker(stage, world, id, mind, self.runtime.workers.first(), outbox);
        thinker.cancel_all(plan, unread);
    }

    fn carry_out(&mut self, outbox: &mut Outbox) {
        let (senders, mut deliveries) = (std::mem::take(&mut outbox.usage.senders), Vec::new());
        self.observer.absorb(outbox, self.state.world.state.tick);
        self.review(&mut outbox.usage);
        for (index, command) in outbox.commands.drain(..).enumerate() {
            let sender = senders[..senders.partition_point(|(first, _)| *first <= index)].last().map(|(_, it)| *it);
            match &command {
                Command::Send { .. } | Command::Sound { .. } if sender.is_some_and(|it| self.is_silenced(it)) => {
                    continue;
                }
                Command::Sound { range, message } if self.observer.settings.recording => {
                    self.observer.heard(&self.state.world, *range, message)
                }
                _ => {}
            }
            self.state.world.apply(command, |to, message| deliveries.push((to, message)));
            self.deliver(&mut deliveries, sender.filter(|&it| !self.is_silenced(it)));
        }
    }
}
