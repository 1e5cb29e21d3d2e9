//! Calling scripts while no agent is thinking: for the rules, a reload, a removal or a line from a console.

use super::program::Program;
use super::runtime::Runtime;
use super::state::State;
use super::traffic::allowance;
use crate::base::{AgentId, Table, Value};
use crate::mind::{
    self, ActivityTree, Actor, Callback, Context, Fault, Mind, ObserverSettings, Outbox, RulesState, Suspensions,
    Thinker, TickContext,
};
use crate::nav::Navigator;
use crate::script::Vm;
use crate::sense::Sightings;
use crate::world::World;

/// The parts of a run that a script can reach, borrowed apart, and one VM.
pub struct ScriptAccess<'a> {
    context: TickContext<'a>,
    world: &'a mut World,
    minds: &'a mut [Mind],
    rules: &'a mut RulesState,
    vm: &'a mut Vm,
}

pub fn tick_context<'a>(
    program: &'a Program,
    navigator: &'a Navigator,
    sightings: &'a [Sightings],
    suspensions: &'a Suspensions,
    settings: ObserverSettings,
) -> TickContext<'a> {
    TickContext {
        library: &program.pack.library,
        navigator,
        paths: None,
        sightings,
        observer_settings: settings,
        suspensions,
        allowance: allowance(&program.pack.scenario, sightings.len()),
        is_hosted: program.project.is_hosted,
    }
}

/// Wakes an agent, and gives what runs its activities together with those.
#[inline(always)]
pub fn thinker<'a>(
    context: TickContext<'a>,
    world: &'a World,
    id: AgentId,
    mind: &'a mut Mind,
    vm: &'a mut Vm,
    outbox: &'a mut Outbox,
) -> (Thinker<'a>, &'a mut ActivityTree) {
    let Mind { data: own, tree } = mind;
    tree.sleep.wake();
    let context = Context::new(context, Actor::Agent { world, id, data: own }, outbox);
    (Thinker::new(context, vm, tree.root_group), tree)
}

impl<'a> ScriptAccess<'a> {
    pub fn new(
        state: &'a mut State,
        program: &'a Program,
        runtime: &'a mut Runtime,
        settings: ObserverSettings,
    ) -> Self {
        Self {
            context: tick_context(program, &runtime.navigator, &state.sightings, &state.suspensions, settings),
            world: &mut state.world,
            minds: &mut state.minds,
            rules: &mut state.rules,
            vm: runtime.workers.first(),
        }
    }

    pub fn as_agent<T>(
        &mut self,
        agent: AgentId,
        outbox: &mut Outbox,
        work: impl FnOnce(Thinker, &mut ActivityTree) -> T,
    ) -> T {
        let mind = &mut self.minds[self.world.row(agent)];
        let (thinker, tree) = thinker(self.context, self.world, agent, mind, self.vm, outbox);
        work(thinker, tree)
    }

    /// In order, the removed included.
    pub fn as_each_agent(&mut self, outbox: &mut Outbox, mut work: impl FnMut(Thinker, &mut ActivityTree)) {
        for row in 0..self.minds.len() {
            self.as_agent(self.world.id_at(row), outbox, &mut work);
        }
    }

    pub fn start_rules(&mut self, outbox: &mut Outbox) {
        self.rules.start(self.context, self.world, self.minds, self.vm, outbox);
    }

    pub fn run_rules(&mut self, outbox: &mut Outbox) {
        self.rules.tick(self.context, self.world, self.minds, self.vm, outbox);
    }

    pub fn metrics(&mut self, outbox: &mut Outbox) -> Table {
        self.rules.metrics(self.context, self.world, self.minds, self.vm, outbox)
    }

    /// Calls a line of Lua as an agent or, with none, as the rules.
    pub fn evaluate(
        &mut self,
        agent: Option<AgentId>,
        line: Callback,
        outbox: &mut Outbox,
    ) -> Result<[Value; 2], Fault> {
        if let Some(agent) = agent {
            return self.as_agent(agent, outbox, |thinker, tree| thinker.evaluate_aside(tree, line));
        }
        let actor = Actor::Rules { world: self.world, random: &mut self.rules.random };
        let mut context = Context::new(self.context, actor, outbox).among(self.minds);
        mind::evaluate_for_rules(&mut context, self.vm, line, &mut self.rules.data)
    }

    /// Like `evaluate`, on copies, so that whatever the line changes is thrown away.
    pub fn evaluate_without_effect(&mut self, agent: Option<AgentId>, line: Callback) -> Result<[Value; 2], Fault> {
        let outbox = &mut Outbox::default();
        if let Some(agent) = agent {
            let mut copy = self.minds[self.world.row(agent)].clone();
            let (thinker, tree) = thinker(self.context, self.world, agent, &mut copy, self.vm, outbox);
            return thinker.evaluate_aside(tree, line);
        }
        let actor = Actor::Metrics { world: self.world, random: self.rules.random.clone() };
        let mut context = Context::new(self.context, actor, outbox).among(self.minds);
        mind::evaluate_for_rules(&mut context, self.vm, line, &mut self.rules.data.clone())
    }
}
