//! Scoring a choice's options, and picking one.

use crate::base::{Code, Random, Value};
use crate::learning::{SelectionRule, draw_by_weight};
use crate::mind::activity::Activity;
use crate::mind::call::parse_amount;
use crate::mind::choice_definition::{ChoiceOption, parse_score};
use crate::mind::outcome::Outcome;
use crate::mind::progress::{ChoiceState, LeftOut, OptionScore};
use crate::mind::thinker::Thinker;

/// An infinite score counts as this, so that scores can be subtracted.
const HIGHEST_SCORE: f64 = 1e100;

pub struct Settings {
    pub inertia: f64,
    pub every: f64,
    temperature: f64,
    selection: SelectionRule,
}

impl Settings {
    /// The params were checked when they were loaded, but a call or a callback may have put anything over them.
    pub fn of(thinker: &mut Thinker, activity: &Activity) -> Result<Self, Outcome> {
        let params = thinker.library.params(activity.def, thinker.context.group());
        let setting = |name: &str| activity.data.get(name).or(params.get(name)).unwrap_or(&Value::Nil);
        let amount = |name: &str| parse_amount(setting(name), name);
        let read = || -> Result<Self, String> {
            Ok(Self {
                inertia: amount("inertia")?,
                every: amount("every")?,
                temperature: amount("temperature")?,
                selection: SelectionRule::parse(setting("selection"))?,
            })
        };
        read().map_err(|message| thinker.report_mistake(Code::BadValue, format!("in this choice, {message}")))
    }
}

/// A factor of 0 or less rules the option out, whatever the others are.
pub fn score(thinker: &mut Thinker, activity: &mut Activity, option: &ChoiceOption) -> Result<OptionScore, Outcome> {
    let mut scored = OptionScore { option: option.name.clone(), factors: Vec::new(), score: 0.0, left_out: None };
    if let Some((seconds, began)) = option.cooldown.as_ref().zip(thinker.cooldown_began(&option.full_name))
        && thinker.seconds_waited(began) < thinker.measure(activity, seconds, |it| parse_amount(it, "`cooldown`"))?
    {
        return Ok(OptionScore { left_out: Some(LeftOut::CoolingDown), ..scored });
    }
    for factor in &option.factors {
        scored
            .factors
            .push(thinker.measure(activity, &factor.value, parse_score)?.clamp(-HIGHEST_SCORE, HIGHEST_SCORE));
    }
    scored.score = scored.factors.iter().fold(1.0, |score, factor| (score * factor.max(0.0)).min(HIGHEST_SCORE));
    Ok(scored)
}

pub struct Pick {
    /// Among the options.
    pub position: usize,
    /// How far its score is below the best.
    pub shortfall: f64,
}

/// The option that should be running; `None` if none scores above 0. One that is running keeps its place against any
/// that does not beat it, and on a tie the earlier wins.
pub fn pick(state: &ChoiceState, settings: &Settings, random: &mut Random) -> Option<Pick> {
    let usable = |scored: &OptionScore| if scored.left_out.is_none() { scored.score } else { 0.0 };
    let is_running = |scored: &OptionScore| state.running.as_ref() == Some(&scored.option) && usable(scored) > 0.0;
    let running = state.scores.iter().position(is_running);
    let to_beat = running.map_or(0.0, |position| state.scores[position].score + settings.inertia + state.head_start);
    let scores: Vec<f64> =
        state.scores.iter().map(usable).map(|score| if score > to_beat { score } else { 0.0 }).collect();
    let best = scores.iter().copied().fold(0.0, f64::max);
    if best == 0.0 {
        return running.map(|position| Pick { position, shortfall: state.head_start });
    }
    let position = match settings.selection {
        SelectionRule::Greedy => scores.iter().position(|&score| score == best),
        SelectionRule::Proportional => draw_by_weight(&scores, random),
        SelectionRule::Softmax => {
            let least = scores.iter().copied().filter(|&score| score > 0.0).fold(best, f64::min);
            let scale = ((best - least) * settings.temperature).max(f64::MIN_POSITIVE);
            let odds = |&score: &f64| if score > 0.0 { libm::exp((score - best) / scale) } else { 0.0 };
            draw_by_weight(&scores.iter().map(odds).collect::<Vec<_>>(), random)
        }
    }?;
    Some(Pick { position, shortfall: best - scores[position] })
}
