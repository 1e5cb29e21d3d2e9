//! `print` and `debug`. Nothing here is part of the state, so using it never changes a run.

use glam::Vec2;

use crate::base::{Color, Value};
use crate::mind::{DebugMark, OUTPUT_BYTES};
use crate::script::stack::{Binding, Native, Type};

/// What showing something costs of a call's budget.
const FUEL: usize = 200;
const LONGEST_LINE: usize = 4000;

pub const FUNCTIONS: &[(&str, Binding)] = &[
    ("watch", |native| {
        mark(native, |native| Ok(DebugMark::Watch(native.name(1, "a watch")?, native.value(2, "value")?)))
    }),
    ("point", |native| mark(native, |native| Ok(DebugMark::Point(position(native, 1)?, color(native, 2)?)))),
    ("line", |native| {
        mark(native, |native| Ok(DebugMark::Line(position(native, 1)?, position(native, 2)?, color(native, 3)?)))
    }),
    ("text", |native| mark(native, text)),
    ("score", |native| {
        mark(native, |native| {
            Ok(DebugMark::Candidate {
                at: position(native, 1)?,
                value: native.number(2, "the score")? as f32,
                scored: true,
            })
        })
    }),
];

pub fn print(native: &mut Native) -> Result<usize, String> {
    native.stack.burn(FUEL)?;
    let mut line = (1..=native.stack.top()).map(|at| native.display(at)).collect::<Vec<_>>().join("\t");
    native.stack.burn(line.len() / 16)?;
    line.truncate(line.floor_char_boundary(LONGEST_LINE));
    line.shrink_to_fit();
    native.stack.hand_over(OUTPUT_BYTES + line.len());
    match &mut native.context {
        Some(context) => context.outbox.prints.push((context.me(), line)),
        None => native.registry.modules.printed.push(line),
    }
    Ok(0)
}

fn mark(native: &mut Native, make: impl FnOnce(&mut Native) -> Result<DebugMark, String>) -> Result<usize, String> {
    native.stack.burn(FUEL)?;
    native.stack.hand_over(OUTPUT_BYTES / 4);
    let (mark, context) = (make(native)?, native.context()?);
    context.outbox.marks.push((context.me(), mark));
    Ok(0)
}

fn position(native: &mut Native, at: i32) -> Result<Vec2, String> {
    let target = native.target(at)?;
    Ok(native.world()?.locate(target, Vec2::ZERO))
}

fn color(native: &Native, at: i32) -> Result<Color, String> {
    if native.stack.type_of(at) == Type::Nil {
        Ok(Color::named("magenta"))
    } else {
        Color::parse(&native.name(at, "a colour")?)
    }
}

/// With only a text, it is shown at the agent.
fn text(native: &mut Native) -> Result<DebugMark, String> {
    let (at, words) = match (native.stack.top(), native.context()?.me()) {
        (1, Some(me)) => (native.world()?.body(me).position, 1),
        _ => (position(native, 1)?, 2),
    };
    let shown = if let Value::Text(text) = native.value(words, "text")? {
        text.chars().take(200).collect()
    } else {
        native.display(words)
    };
    Ok(DebugMark::Text(at, shown, color(native, words + 1)?))
}
