//! From what has been learned to the chance of each behavior being chosen.

use super::estimate::Estimate;
use super::experience::Experience;
use super::policy::{Policy, SelectionRule};
use super::situation::Situation;
use crate::base::{Name, Random};

/// The episodes that a behavior gets before it is judged.
const TRIAL_EPISODES: u32 = 3;
/// The episodes that a preset counts as.
pub const PRESET_SAMPLES: u32 = 20;
/// Utilities that differ by less than this share of their size count as equal, so that rounding makes no winner.
const EQUAL_WITHIN: f64 = 1e-9;

/// What is expected of one behavior that applies, and how likely it is to be chosen.
#[derive(Clone, Debug)]
pub struct Prospect {
    pub utility: f64,
    pub basis: Basis,
    pub samples: u32,
    /// The standard deviation of the behavior's episodes, in any situation.
    spread: f64,
    pub chance: f64,
}

/// Where a utility comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    Pinned,
    /// A preset that episodes do not yet outweigh.
    Preset,
    /// Episodes in this situation.
    Here,
    /// Episodes in any situation.
    Elsewhere,
    /// The behavior has had too few episodes, so it is taken to be as good as the best that has had enough.
    Untried,
}

impl Prospect {
    /// What is expected of a behavior by itself. Its chance is left at 0, since that depends on its rivals.
    pub fn of(behavior: &Name, situation: &Situation, experience: Option<&Experience>, policy: Policy) -> Self {
        if let Some(utility) = policy.pinned(behavior) {
            return Self { utility, basis: Basis::Pinned, samples: 0, spread: 0.0, chance: 0.0 };
        }
        let overall = experience.and_then(|experience| experience.overall.get(behavior)).copied();
        let here = experience.and_then(|experience| experience.situations.get(situation, behavior));
        let preset = policy.preset(behavior);
        let trials = if policy.learns() { TRIAL_EPISODES } else { 1 };
        let (mut basis, estimate) = match (overall, here, preset) {
            (Some(overall), ..) if overall.samples < trials => (Basis::Untried, overall),
            (_, Some(here), _) => (Basis::Here, here),
            (Some(overall), None, _) => (Basis::Elsewhere, overall),
            (None, None, Some(preset)) => (Basis::Preset, Estimate::new(0, preset, 0.0)),
            (None, None, None) => (Basis::Untried, Estimate::default()),
        };
        // The samples include those that the preset counts as, so real episodes outweigh it from twice that number.
        if preset.is_some() && overall.is_some_and(|overall| overall.samples < 2 * PRESET_SAMPLES) {
            basis = Basis::Preset;
        }
        let spread = match overall {
            Some(overall) if basis != Basis::Preset => overall.spread(),
            _ => 0.0,
        };
        Self { utility: estimate.mean, basis, samples: estimate.samples, spread, chance: 0.0 }
    }
}

/// The prospect of each of the `behaviors` that apply, in their order.
pub fn prospects(
    behaviors: &[Name],
    situation: &Situation,
    experience: Option<&Experience>,
    policy: Policy,
) -> Vec<Prospect> {
    let mut prospects: Vec<Prospect> =
        behaviors.iter().map(|behavior| Prospect::of(behavior, situation, experience, policy)).collect();
    hope_for_the_untried(&mut prospects, policy);
    set_chances(&mut prospects, policy);
    prospects
}

/// Gives every behavior that is still on trial the best utility that has been seen.
fn hope_for_the_untried(prospects: &mut [Prospect], policy: Policy) {
    let learned = prospects.iter().filter(|prospect| matches!(prospect.basis, Basis::Here | Basis::Elsewhere));
    let best_learned = learned.map(|prospect| prospect.utility).reduce(f64::max).filter(|_| policy.learns());
    // Behaviors on trial count too, or one with lucky first episodes would shut out one that has had none.
    let on_trial = prospects.iter().filter(|prospect| prospect.basis == Basis::Untried && prospect.samples > 0);
    let hope = on_trial.map(|prospect| prospect.utility).chain(best_learned).reduce(f64::max).unwrap_or(0.0);
    for prospect in prospects.iter_mut().filter(|prospect| prospect.basis == Basis::Untried) {
        prospect.utility = hope;
    }
}

fn set_chances(prospects: &mut [Prospect], policy: Policy) {
    let count = prospects.len() as f64;
    let least = prospects.iter().map(|prospect| prospect.utility).fold(f64::MAX, f64::min);
    let most = prospects.iter().map(|prospect| prospect.utility).fold(f64::MIN, f64::max);
    let all_equal = most - least <= EQUAL_WITHIN * most.abs().max(least.abs());

    // Utilities have no unit, so a gap counts against the widest gap or, where that is larger, against the noise.
    let total_variance: f64 = prospects.iter().map(|prospect| prospect.spread * prospect.spread).sum();
    let noise = (total_variance / count).sqrt();
    let scale = (most - least).max(noise) * policy.number("temperature");

    let rule = policy.selection_rule();
    let odds = |utility: f64| match rule {
        _ if all_equal => 1.0,
        SelectionRule::Softmax => libm::exp((utility - most) / scale.max(f64::MIN_POSITIVE)),
        SelectionRule::Proportional => utility - least.min(0.0),
        SelectionRule::Greedy => f64::from(utility == most),
    };
    let total_odds: f64 = prospects.iter().map(|prospect| odds(prospect.utility)).sum();
    let explore = policy.number("explore");
    for prospect in prospects {
        prospect.chance = (1.0 - explore) * odds(prospect.utility) / total_odds + explore / count;
    }
}

/// Picks the index of a prospect by its chance. There must be at least one.
pub fn draw(prospects: &[Prospect], random: &mut Random) -> usize {
    let mut left = random.unit();
    for (index, prospect) in prospects.iter().enumerate() {
        left -= prospect.chance;
        if left < 0.0 {
            return index;
        }
    }
    // Rounding can leave the chances just short of 1.
    prospects.len() - 1
}

/// Picks the index of a weight, each as likely as it is large; `None` if none is above 0.
pub fn draw_by_weight(weights: &[f64], random: &mut Random) -> Option<usize> {
    let heaviest = weights.iter().map(|weight| weight.min(f64::MAX)).fold(0.0, f64::max);
    let last = weights.iter().rposition(|&weight| weight > 0.0)?;
    let shares = || weights.iter().map(|weight| weight.min(f64::MAX) / heaviest);
    let mut left = random.unit() * shares().sum::<f64>();
    let is_drawn = |share: f64| {
        left -= share;
        left < 0.0
    };
    // Rounding can leave the shares just short of their sum.
    Some(shares().position(is_drawn).unwrap_or(last))
}
