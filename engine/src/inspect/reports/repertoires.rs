//! The report of a repertoire.

use serde::{Deserialize, Serialize};

use super::inspector::Inspector;
use crate::base::{AgentId, Handle, Name, Value};
use crate::inspect::values::ValueReport;
use crate::learning::{Basis, Policy, Prospect, Situation, prospects, repertoire_settings};
use crate::mind::{Activity, RepertoireState, Slot};

/// What a repertoire chooses among.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RepertoireReport {
    /// Whether it is learning.
    pub learning: bool,
    /// The situation in which it last chose; `None` if no behavior applied.
    pub situation: Option<SituationReport>,
    /// Each of its behaviors. It is empty until the repertoire's first think.
    pub choices: Vec<ChoiceReport>,
}

/// What a repertoire tells its choices apart by.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SituationReport {
    /// Where the agent was, and how many others it saw.
    AtNode {
        /// The nearest node of the roadmap.
        node: ValueReport,
        /// The least of the counts that are taken as one: 0, 1, 2 (for 2 or 3) or 4 (for any more).
        fewest_in_sight: u8,
    },
    /// As the repertoire's own `situation` named it.
    Named(String),
}

/// One behavior of a repertoire, as it would be weighed if the last choice were made again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChoiceReport {
    /// Its name.
    pub behavior: String,
    /// What it is expected to earn.
    pub utility: f64,
    /// Where that figure comes from.
    pub basis: UtilityBasis,
    /// What it has earned on average, over all situations; `None` until it has been scored.
    pub overall: Option<f64>,
    /// The episodes that it has been scored for, in all situations.
    pub samples: u32,
    /// From 0 to 1; `None` if it did not apply.
    pub chance: Option<f64>,
    /// Whether it is the one that is running.
    pub running: bool,
}

/// Where a behavior's utility comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum UtilityBasis {
    /// The `pinned` setting.
    Pinned,
    /// The `preset` setting.
    Preset,
    /// What it has earned in this situation.
    LearnedHere,
    /// What it has earned in other situations.
    LearnedElsewhere,
    /// Nothing yet: it has not been tried often enough.
    OnTrial,
    /// It is left out after a script error, whatever its utility.
    Broken,
}

/// Whether a repertoire's param says nothing that its report does not: it is at its default, or lists the behaviors.
pub(super) fn is_usual_setting(name: &str, value: &Value) -> bool {
    name == "behaviors" || repertoire_settings().any(|setting| setting.name == name && setting.default == *value)
}

impl Inspector<'_> {
    pub(super) fn repertoire(self, activity: &Activity, agent: AgentId) -> RepertoireReport {
        let group = self.world().body(agent).group;
        let policy = Policy { data: &activity.data, ..self.library().policy(activity.def, Some(group)) };
        let state = activity.repertoire();
        RepertoireReport {
            learning: policy.learns(),
            situation: state.and_then(RepertoireState::last_situation).map(|situation| self.situation(situation)),
            choices: state.map(|state| self.choices(activity, state, policy, agent)).unwrap_or_default(),
        }
    }

    pub(super) fn situation(self, situation: &Situation) -> SituationReport {
        match situation {
            Situation::At(node, fewest_in_sight) => SituationReport::AtNode {
                node: ValueReport::of_handle(self.world(), Handle::Node(*node)),
                fewest_in_sight: *fewest_in_sight,
            },
            Situation::Named(name) => SituationReport::Named(name.to_string()),
        }
    }

    fn choices(
        self,
        activity: &Activity,
        state: &RepertoireState,
        policy: Policy,
        agent: AgentId,
    ) -> Vec<ChoiceReport> {
        let experience = self.sim.state.mind(agent).data.experience.get(&activity.name).map(|shared| &**shared);
        let situation = state.last_situation().cloned().unwrap_or_else(|| Situation::named(""));
        let offered = state.offered();
        let weighed = prospects(offered, &situation, experience, policy);
        let running = activity.child().and_then(Slot::running).map(|child| &child.name);

        let choice = |behavior: Name| {
            let applied = offered.iter().position(|other| *other == behavior).map(|position| &weighed[position]);
            let prospect = applied.cloned().unwrap_or_else(|| Prospect::of(&behavior, &situation, experience, policy));
            let overall = experience.and_then(|experience| experience.overall.get(&behavior));
            let basis = match prospect.basis {
                _ if state.broken.contains(&behavior) => UtilityBasis::Broken,
                Basis::Pinned => UtilityBasis::Pinned,
                Basis::Preset => UtilityBasis::Preset,
                Basis::Here => UtilityBasis::LearnedHere,
                Basis::Elsewhere => UtilityBasis::LearnedElsewhere,
                Basis::Untried => UtilityBasis::OnTrial,
            };
            ChoiceReport {
                utility: prospect.utility,
                basis,
                overall: overall.map(|overall| overall.mean),
                samples: overall.map_or(0, |overall| overall.samples),
                chance: applied.map(|prospect| prospect.chance),
                running: running == Some(&behavior),
                behavior: behavior.into(),
            }
        };
        let behaviors = policy.behaviors(self.library(), self.library().get(activity.def));
        behaviors.into_iter().map(choice).collect()
    }
}
