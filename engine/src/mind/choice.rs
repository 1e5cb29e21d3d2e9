//! From what has been learned to the chance of each behavior being chosen.

use super::policy::{Policy, Rule};
use crate::base::{Name, Random};
use crate::learning::{Estimate, Experience, Situation};

/// Episodes that a behavior gets before it is judged.
const TRIALS: u32 = 3;
/// Episodes that a preset counts as.
pub const PRESET_SAMPLES: u32 = 20;

/// One applicable behavior, weighed up.
#[derive(Clone, Debug)]
pub struct Prospect {
    pub utility: f64,
    pub basis: Basis,
    pub samples: u32,
    /// The standard deviation of its episodes, in any situation.
    spread: f64,
    pub chance: f64,
}

/// Where a utility comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    Pinned,
    /// A preset, that episodes do not yet outweigh.
    Preset,
    /// Episodes in this situation.
    Here,
    /// Episodes in any situation.
    Elsewhere,
    /// Too few episodes, so it is taken to be as good as the best that has had enough.
    Untried,
}

impl Prospect {
    pub fn of(behavior: &Name, situation: &Situation, experience: Option<&Experience>, policy: Policy) -> Self {
        let overall = experience.and_then(|experience| experience.overall.get(behavior)).copied();
        let local = experience.and_then(|experience| experience.situations.get(situation, behavior));
        let trials = if policy.flag("learn") { TRIALS } else { 1 };
        let given = |setting| policy.utility(setting, behavior).map(|utility| Estimate::new(0, utility, 0.0));
        let (basis, estimate) = match (given("pinned"), overall, local) {
            (Some(pinned), ..) => (Basis::Pinned, pinned),
            (_, Some(overall), _) if overall.samples < trials => (Basis::Untried, overall),
            (_, _, Some(local)) => (Basis::Here, local),
            (_, Some(overall), _) => (Basis::Elsewhere, overall),
            _ => given("preset").map_or((Basis::Untried, Estimate::default()), |preset| (Basis::Preset, preset)),
        };
        let young = given("preset").is_some() && overall.is_some_and(|overall| overall.samples < 2 * PRESET_SAMPLES);
        let basis = if young && basis != Basis::Pinned { Basis::Preset } else { basis };
        let spread =
            overall.filter(|_| !matches!(basis, Basis::Pinned | Basis::Preset)).map_or(0.0, |overall| overall.spread());
        Self { utility: estimate.mean, basis, samples: estimate.samples, spread, chance: 0.0 }
    }
}

/// Weighs up the behaviors that apply.
pub fn prospects(
    behaviors: &[Name],
    situation: &Situation,
    experience: Option<&Experience>,
    policy: Policy,
) -> Vec<Prospect> {
    let mut all: Vec<Prospect> =
        behaviors.iter().map(|name| Prospect::of(name, situation, experience, policy)).collect();
    let learned = all.iter().filter(|one| matches!(one.basis, Basis::Here | Basis::Elsewhere));
    let best = learned.map(|one| one.utility).reduce(f64::max).filter(|_| policy.flag("learn"));
    // Lucky first episodes must not shut out a behavior that has had none.
    let lucky = all.iter().filter(|one| one.basis == Basis::Untried && one.samples > 0).map(|one| one.utility);
    let hope = lucky.chain(best).reduce(f64::max).unwrap_or(0.0);
    all.iter_mut().filter(|one| one.basis == Basis::Untried).for_each(|one| one.utility = hope);

    let (least, most) =
        all.iter().fold((f64::MAX, f64::MIN), |(least, most), one| (least.min(one.utility), most.max(one.utility)));
    let count = all.len() as f64;
    // Utilities have no unit, so a gap counts against the widest gap or, where that is larger, against the noise.
    let noise = (all.iter().map(|one| one.spread * one.spread).sum::<f64>() / count).sqrt();
    let scale = (most - least).max(noise) * policy.number("temperature");
    let weight = |utility: f64| match policy.rule() {
        // Rounding must not make a winner of one among equals.
        _ if most - least <= 1e-9 * most.abs().max(least.abs()) => 1.0,
        Rule::Softmax => libm::exp((utility - most) / scale.max(f64::MIN_POSITIVE)),
        Rule::Proportional => utility - least.min(0.0),
        Rule::Greedy => f64::from(utility == most),
    };
    let (total, explore) = (all.iter().map(|one| weight(one.utility)).sum::<f64>(), policy.number("explore"));
    all.iter_mut().for_each(|one| one.chance = (1.0 - explore) * weight(one.utility) / total + explore / count);
    all
}

/// Picks one by its chance. There must be at least one.
pub fn draw(prospects: &[Prospect], random: &mut Random) -> usize {
    let mut left = random.unit();
    let passed = prospects.iter().position(|prospect| {
        left -= prospect.chance;
        left < 0.0
    });
    passed.unwrap_or(prospects.len() - 1)
}
