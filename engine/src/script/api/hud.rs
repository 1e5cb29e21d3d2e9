//! The library `hud`, with which a pack shows its game. Nothing here is part of the state.

use glam::Vec2;

use super::debug::{MOST_CHARACTERS_IN_A_LABEL, color_argument, show};
use crate::base::Color;
use crate::mind::{DebugItem, HudItem};
use crate::script::native::{LibraryFunction, Native};
use crate::world::Target;

pub const FUNCTIONS: &[LibraryFunction] = &[
    LibraryFunction::new("bar", |native| show(native, bar)),
    LibraryFunction::new("say", |native| show(native, say)),
    LibraryFunction::new("flash", |native| show(native, flash)),
    LibraryFunction::new("score", |native| show(native, score)),
    LibraryFunction::new("banner", |native| show(native, banner)),
];

fn check_is_agent(native: &mut Native, function: &str) -> Result<(), String> {
    let complaint =
        || format!("`hud.{function}` shows at the agent that calls it, so the rules cannot; use `hud.banner`");
    native.context()?.me().map(drop).ok_or_else(complaint)
}

fn check_is_rules(native: &mut Native, function: &str) -> Result<(), String> {
    match native.context()?.me() {
        Some(_) => Err(format!("only the rules can call `hud.{function}`; use `agent:emit` to ask them, or `hud.say`")),
        None => Ok(()),
    }
}

/// `None` for nil, which takes away what was shown.
fn text_argument(native: &mut Native, at: i32) -> Result<Option<String>, String> {
    if native.stack.is_nil(at) {
        return Ok(None);
    }
    Ok(Some(native.show(at)?.chars().take(MOST_CHARACTERS_IN_A_LABEL).collect()))
}

fn bar(native: &mut Native) -> Result<DebugItem, String> {
    check_is_agent(native, "bar")?;
    let name = native.name(1, "a bar")?;
    let share = if native.stack.is_nil(2) { None } else { Some(native.number(2, "the share")?.clamp(0.0, 1.0) as f32) };
    Ok(DebugItem::Hud(HudItem::Bar { name, share }))
}

fn say(native: &mut Native) -> Result<DebugItem, String> {
    check_is_agent(native, "say")?;
    if native.stack.top() > 1 {
        return Err("`hud.say` takes only the text, and shows it at the agent that calls it".into());
    }
    Ok(DebugItem::Hud(HudItem::Speech(text_argument(native, 1)?)))
}

fn flash(native: &mut Native) -> Result<DebugItem, String> {
    let target = native.target(1)?;
    let color = if native.stack.is_nil(2) { Color::named("white") } else { color_argument(native, 2)? };
    let at = native.world()?.location_of(target, Vec2::ZERO);
    let on = if let Target::Agent(agent) = target { Some(agent) } else { None };
    Ok(DebugItem::Hud(HudItem::Flash { at, on, color: color.rgba }))
}

fn score(native: &mut Native) -> Result<DebugItem, String> {
    check_is_rules(native, "score")?;
    let name = native.name(1, "a score")?;
    Ok(DebugItem::Hud(HudItem::Score { name, value: text_argument(native, 2)? }))
}

fn banner(native: &mut Native) -> Result<DebugItem, String> {
    check_is_rules(native, "banner")?;
    Ok(DebugItem::Hud(HudItem::Banner(text_argument(native, 1)?)))
}
