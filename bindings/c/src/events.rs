//! What a run tells its game.

use std::ffi::c_char;

use zaroff_host::{AgentId, Event, Json, Severity};

use crate::arrays::{Texts, Wanted};
use crate::game::{Held, ZaroffGame, with_held};
use crate::status::ZaroffStatus;

/// What has happened. Later versions may add more, so pass over any that you do not know.
#[repr(i32)]
#[derive(Clone, Copy, Debug)]
pub enum ZaroffEventKind {
    /// The `agent` is in the world, whoever has put it there.
    Spawned = 1,
    /// The `agent` has left the world.
    Removed = 2,
    /// The engine has put the `agent`, which your game moves, somewhere else. Follow its pose.
    Teleported = 3,
    /// The `agent` waits for `zaroff_end_act` of the `act` with this `name`. Its arguments are the `data`.
    ActStarted = 4,
    /// The `agent` no longer waits for the `act` with this `name`.
    ActCancelled = 5,
    /// The `agent`, or the rules, called `emit` with a `name` and `data`.
    Emitted = 6,
    /// The `agent`, or the rules, printed the `text`.
    Printed = 7,
    /// The `text` tells of an error, whose code is the `name`. The run goes on.
    Error = 8,
    /// The same, for a warning.
    Warning = 9,
    /// The run has taken up edited files. The `text` has any notices, a line for each.
    Reloaded = 10,
}

/// One thing that has happened. What its kind does not have is 0, an empty text, or the JSON "null".
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ZaroffEvent {
    /// What it is.
    pub kind: ZaroffEventKind,
    /// Whom it is about.
    pub agent: u32,
    /// The number of an act.
    pub act: u32,
    /// Of the act, the emitted event or the kind of error.
    pub name: *const c_char,
    /// For people to read.
    pub text: *const c_char,
    /// JSON.
    pub data: *const c_char,
}

fn convert(event: Event, texts: &mut Texts) -> ZaroffEvent {
    use ZaroffEventKind as Kind;
    let empty = c"".as_ptr();
    let of = |kind, agent: Option<AgentId>| {
        let agent = agent.map_or(0, AgentId::number);
        ZaroffEvent { kind, agent, act: 0, name: empty, text: empty, data: c"null".as_ptr() }
    };
    match event {
        Event::Spawned { agent } => of(Kind::Spawned, Some(agent)),
        Event::Removed { agent } => of(Kind::Removed, Some(agent)),
        Event::Teleported { agent } => of(Kind::Teleported, Some(agent)),
        Event::ActStarted { act, name, arguments } => {
            let data = texts.add(&arguments.to_string());
            ZaroffEvent { act: act.number, name: texts.add(&name), data, ..of(Kind::ActStarted, Some(act.agent)) }
        }
        Event::ActCancelled { act, name } => {
            ZaroffEvent { act: act.number, name: texts.add(&name), ..of(Kind::ActCancelled, Some(act.agent)) }
        }
        Event::Emitted { agent, name, data } => {
            ZaroffEvent { name: texts.add(&name), data: texts.add(&data.to_string()), ..of(Kind::Emitted, agent) }
        }
        Event::Printed { agent, text } => ZaroffEvent { text: texts.add(&text), ..of(Kind::Printed, agent) },
        Event::Problem(problem) => {
            let kind = if problem.severity == Severity::Error { Kind::Error } else { Kind::Warning };
            let code = serde_json::to_value(problem.code).unwrap_or(Json::Null);
            let name = texts.add(code.as_str().unwrap_or_default());
            ZaroffEvent { name, text: texts.add(&problem.to_string()), ..of(kind, None) }
        }
        Event::Reloaded { notices } => ZaroffEvent { text: texts.add(&notices.join("\n")), ..of(Kind::Reloaded, None) },
        other => unreachable!("the two crates are released together, and this lacks {other:?}"),
    }
}

/// What has happened since the last call, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_events(
    game: *mut ZaroffGame,
    item_size: usize,
    events: *mut *const ZaroffEvent,
    count: *mut usize,
) -> ZaroffStatus {
    unsafe {
        with_held(game, |Held { game, lent }| {
            lent.events.fill(Wanted::new(item_size, events, count)?, game.events(), convert)
        })
    }
}
