//! `print` and `debug`. Nothing here is part of the state, so using it never changes a run.

use glam::Vec2;

use crate::base::{Color, Location};
use crate::mind::{DebugItem, OUTPUT_BYTES};
use crate::script::native::{LibraryFunction, Native};
use crate::script::stack::BindingResult;

/// What showing something costs of a call's budget.
const SHOWING_FUEL: usize = 200;
const PRINTED_BYTES_PER_FUEL: usize = 16;
const MOST_BYTES_IN_A_LINE: usize = 4000;
pub(super) const MOST_CHARACTERS_IN_A_LABEL: usize = 200;
/// What a drawing counts as, against the bytes that a callback may hand over.
const DRAWING_BYTES: usize = OUTPUT_BYTES / 4;

pub const FUNCTIONS: &[LibraryFunction] = &[
    LibraryFunction::new("watch", |native| show(native, watch)),
    LibraryFunction::new("explain", |native| show(native, explain)),
    LibraryFunction::new("point", |native| show(native, point)),
    LibraryFunction::new("line", |native| show(native, line)),
    LibraryFunction::new("text", |native| show(native, text)),
    LibraryFunction::new("score", |native| show(native, score)),
];

pub fn print(native: &mut Native) -> BindingResult {
    let stack = native.stack;
    stack.burn(SHOWING_FUEL)?;
    let arguments = (1..=stack.top()).map(|at| native.show(at)).collect::<Result<Vec<_>, _>>()?;
    let mut line = arguments.join("\t");
    stack.burn(line.len() / PRINTED_BYTES_PER_FUEL)?;
    line.truncate(line.floor_char_boundary(MOST_BYTES_IN_A_LINE));
    line.shrink_to_fit();
    stack.hand_over(OUTPUT_BYTES + line.len());
    match &mut native.context {
        Some(context) => context.outbox.print(context.me(), line),
        None => native.registry.modules.printed.push(line),
    }
    Ok(0)
}

pub(super) fn show(
    native: &mut Native,
    read_arguments: impl FnOnce(&mut Native) -> Result<DebugItem, String>,
) -> BindingResult {
    native.stack.burn(SHOWING_FUEL)?;
    native.stack.hand_over(DRAWING_BYTES);
    let drawing = read_arguments(native)?;
    let context = native.context()?;
    context.outbox.draw(context.me(), drawing);
    Ok(0)
}

fn position_argument(native: &mut Native, at: i32) -> Result<Location, String> {
    let target = native.target(at)?;
    Ok(native.world()?.location_of(target, Vec2::ZERO))
}

pub(super) fn color_argument(native: &Native, at: i32) -> Result<Color, String> {
    match native.optional_name(at, "a colour")? {
        Some(name) => Color::parse(&name),
        None => Ok(Color::named("magenta")),
    }
}

fn watch(native: &mut Native) -> Result<DebugItem, String> {
    let name = native.name(1, "a watch")?;
    let value = native.value(2, "value")?;
    Ok(DebugItem::Watch(name, value))
}

fn explain(native: &mut Native) -> Result<DebugItem, String> {
    let text = native.show(1)?.chars().take(MOST_CHARACTERS_IN_A_LABEL).collect();
    Ok(DebugItem::Explanation(text))
}

fn point(native: &mut Native) -> Result<DebugItem, String> {
    let position = position_argument(native, 1)?;
    Ok(DebugItem::Point(position, color_argument(native, 2)?))
}

fn line(native: &mut Native) -> Result<DebugItem, String> {
    let from = position_argument(native, 1)?;
    let to = position_argument(native, 2)?;
    Ok(DebugItem::Line(from, to.position, color_argument(native, 3)?))
}

/// With only a text, it is shown at the agent.
fn text(native: &mut Native) -> Result<DebugItem, String> {
    let has_only_text = native.stack.top() == 1;
    let labelled_agent = native.context()?.me().filter(|_| has_only_text);
    let position = match labelled_agent {
        Some(me) => native.world()?.body(me).location(),
        None => position_argument(native, 1)?,
    };
    let text_at = if labelled_agent.is_some() { 1 } else { 2 };
    let label = native.show(text_at)?.chars().take(MOST_CHARACTERS_IN_A_LABEL).collect();
    Ok(DebugItem::Text(position, label, color_argument(native, text_at + 1)?))
}

fn score(native: &mut Native) -> Result<DebugItem, String> {
    let at = position_argument(native, 1)?;
    let value = native.number(2, "the score")? as f32;
    Ok(DebugItem::Candidate { at, value, scored: true })
}
