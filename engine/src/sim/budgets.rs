//! How much work a tick may do. It is counted in fuel and never timed, so a run is the same on any machine.

use crate::pack::Scenario;

/// For paths. A larger run has a longer tick anyway, and must not fall ever further behind.
const PATH_FUEL: f64 = 660_000.0;
const PATH_FUEL_PER_AGENT: f64 = 150.0;
/// At fewer ticks a second than this, a tick has more for paths, so that nobody waits for longer.
const USUAL_TICK_RATE: f64 = 20.0;
/// What a `think_budget` of 1 allows.
const THINK_FUEL: f64 = 400_000.0;

const WANTED_BLOCKS: usize = 32;
const SMALLEST_BLOCK: usize = 16;
const LARGEST_BLOCK: usize = 4096;
/// Each block may go over its share of a `think_budget` by one think, so there must be few.
const SMALLEST_BUDGETED_BLOCK: usize = 128;

/// The agents think in blocks, each into an outbox of its own and with its own share of every budget. The blocks never
/// depend on the threads.
#[derive(Clone, Copy)]
pub struct Blocks {
    pub size: usize,
    pub count: usize,
}

impl Blocks {
    pub fn of(scenario: &Scenario, agents: usize) -> Self {
        let smallest = if scenario.think_budget.is_finite() { SMALLEST_BUDGETED_BLOCK } else { SMALLEST_BLOCK };
        let size = agents.div_ceil(WANTED_BLOCKS).clamp(smallest, LARGEST_BLOCK);
        Self { size, count: agents.div_ceil(size).max(1) }
    }
}

/// It is `usize::MAX` if the budget is infinite.
pub fn path_fuel(scenario: &Scenario, agents: usize) -> usize {
    let usual = PATH_FUEL + PATH_FUEL_PER_AGENT * agents as f64;
    (usual * (USUAL_TICK_RATE / scenario.tick_rate).max(1.0) * scenario.path_budget) as usize
}

/// `None` if the budget is infinite.
pub fn think_fuel(scenario: &Scenario) -> Option<usize> {
    scenario.think_budget.is_finite().then_some((THINK_FUEL * scenario.think_budget) as usize)
}
