//! What a script defines with `choice`.

use super::call::{Call, Given};
use crate::base::outline::Written;
use crate::base::{Name, Value};
use crate::learning::RepertoireSetting;

/// Its settings are among the definition's params.
#[derive(Clone, Debug)]
pub struct Choice {
    pub options: Vec<ChoiceOption>,
}

#[derive(Clone, Debug)]
pub struct ChoiceOption {
    pub name: Name,
    pub run: Given<Call>,
    /// Its score is their product.
    pub factors: Vec<Factor>,
    /// Seconds.
    pub cooldown: Option<Given<f64>>,
    /// What an agent's cooldowns know it by.
    pub full_name: Name,
    pub written: Written,
}

#[derive(Clone, Debug)]
pub struct Factor {
    /// `None` if it is the whole of the score.
    pub name: Option<Name>,
    pub value: Given<f64>,
    pub written: Written,
}

impl Choice {
    pub fn option_named(&self, name: &str) -> Option<&ChoiceOption> {
        self.options.iter().find(|option| option.name == name)
    }
}

pub fn choice_settings() -> [RepertoireSetting; 4] {
    let number = |name, default, min, max| RepertoireSetting { name, default: Value::Number(default), min, max };
    [
        number("inertia", 0.0, 0.0, f64::INFINITY),
        number("every", 0.5, 0.0, f64::INFINITY),
        number("temperature", 0.2, 0.001, 100.0),
        RepertoireSetting {
            name: "selection",
            default: Value::text("greedy"),
            min: f64::NEG_INFINITY,
            max: f64::INFINITY,
        },
    ]
}

/// Checks a score, or a factor of one.
pub fn parse_score(value: &Value) -> Result<f64, String> {
    match value {
        Value::Number(score) if score.is_nan() => Err("a score must be a number, not NaN; look for 0 / 0".into()),
        Value::Number(score) => Ok(*score),
        Value::Bool(_) => Err("a score must be a number, not true or false; write `test and 1 or 0`".into()),
        Value::Nil => Err("a score must be a number, not nil; return 0 where the option does not apply".into()),
        other => Err(format!("a score must be a number, not {}", other.kind())),
    }
}
