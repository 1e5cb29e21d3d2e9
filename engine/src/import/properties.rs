//! What a map's properties say of what a wall blocks, and of the going in a place.
//!
//! A map may use these names for something of its own. So a value that cannot be meant for Zaroff gets a warning, and
//! is left to scripts.

use super::labels::Labels;
use crate::base::{Code, Diagnostic, Value, nearest};
use crate::config::{Fields, Node};
use crate::world::limits::{A_COST, SPEED_SHARES, is_cost};
use crate::world::{Barrier, Going, Media, Medium};

fn warn(world: &Fields, name: &str, key: &str, complaint: &str) {
    let message = format!("the property `{key}` of `{name}` in this level is ignored: {complaint}");
    world.findings.add(Diagnostic::at(Code::BadLevel, world.span("map"), message).warning());
}

/// `name` is that of the thing which has the labels, and `expected` says what `accepts` does.
pub fn number(
    labels: &Labels,
    name: &str,
    key: &str,
    expected: &str,
    accepts: impl Fn(f64) -> bool,
    world: &Fields,
) -> Option<f32> {
    let value = labels.setting(key)?;
    // Neither editor can store an infinite number, so `inf` is written as text.
    let number = value.as_number().or_else(|| value.as_text()?.trim().parse().ok()).filter(|&number| accepts(number));
    let is_blank = value.as_text().is_some_and(|text| text.trim().is_empty());
    if number.is_none() && !is_blank {
        warn(world, name, key, &format!("it must be {expected}"));
    }
    number.map(|number| number as f32)
}

pub fn barrier(labels: &Labels, name: &str, world: &Fields) -> Barrier {
    for setting in ["blocks", "height"] {
        warn_of_misspelt(labels, name, setting, world);
    }
    let mut barrier = Barrier::default();
    let words = labels.listed_words("blocks");
    // `blocks = true` is a natural way to mark walls for `solid`, and says nothing more.
    let is_flag = matches!(labels.setting("blocks"), Some(Value::Bool(_) | Value::Number(_)));
    // So is `property:blocks=Walk`, where the words are the map's own.
    let is_selector = |text: &Node| text.as_text().is_some_and(|text| text.starts_with("property:blocks="));
    let is_selected_by = world.node.get("solid").is_some_and(|solid| solid.items_or_self().iter().any(is_selector));
    match words.iter().map(|word| Medium::named(&word.to_lowercase())).collect::<Result<Media, _>>() {
        Ok(media) if !words.is_empty() => barrier.blocks = media,
        Err(complaint) if !is_flag && !is_selected_by => warn(world, name, "blocks", &complaint),
        _ => {}
    }
    // Both editors give a new number the value 0, which here means that none was set.
    let height = number(labels, name, "height", "a number of metres", |metres| metres >= 0.0, world);
    barrier.height = height.filter(|&metres| metres > 0.0).unwrap_or(barrier.height);
    barrier
}

pub fn going(labels: &Labels, name: &str, world: &Fields) -> Going {
    warn_of_misspelt(labels, name, "speed", world);
    let is_set = |number: &f32| *number > 0.0;
    let cost = number(labels, name, "cost", A_COST, |cost| cost == 0.0 || is_cost(cost), world);
    let speed = number(labels, name, "speed", "a number from 0 to 10", |share| SPEED_SHARES.contains(&share), world);
    Going { cost: cost.filter(is_set), speed: speed.filter(is_set), layer: 0 }
}

/// A slip in the name of a property would otherwise leave it unset, silently.
pub fn warn_of_misspelt(labels: &Labels, name: &str, setting: &str, world: &Fields) {
    /// Words in their own right.
    const NO_SLIPS: [&str; 9] = ["blocked", "unlocked", "locker", "locks", "weight", "seed", "floor", "group", "to"];
    let is_slip = |key: &str| !NO_SLIPS.contains(&key) && nearest(key, [setting]).is_some();
    let slip = labels.properties.fields().map(|(key, _)| key).find(|key| is_slip(&key.to_lowercase()));
    if let Some(key) = slip.filter(|_| labels.setting(setting).is_none()) {
        warn(world, name, key, &format!("did you mean `{setting}`?"));
    }
}
