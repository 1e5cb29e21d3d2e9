//! What a game does to a run between two ticks.

use std::ffi::c_char;

use zaroff_host::{ActId, AgentId, Report, Spawn, Spot, Vec2};

use crate::arrays;
use crate::game::{ZaroffGame, with_game};
use crate::pointers::{Out, json, optional_text, text};
use crate::status::{Outcome, ZaroffStatus};

/// Where your game has moved a body to. Start from all zeros.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ZaroffReport {
    /// Whose it is.
    pub agent: u32,
    /// In metres.
    pub x: f32,
    /// In metres.
    pub y: f32,
    /// Metres a second.
    pub velocity_x: f32,
    /// Metres a second.
    pub velocity_y: f32,
    /// In radians. It counts only with `has_heading`.
    pub heading: f32,
    /// Whether your game turns the body too. Otherwise the engine does.
    pub has_heading: bool,
    /// The name of the floor that it has gone to, or null to stay on its own.
    pub floor: *const c_char,
}

unsafe fn report_of(given: ZaroffReport) -> Outcome<Report> {
    let velocity = Vec2::new(given.velocity_x, given.velocity_y);
    let mut report = Report::new(AgentId::from_number(given.agent), Vec2::new(given.x, given.y), velocity);
    if given.has_heading {
        report = report.heading(given.heading);
    }
    if let Some(floor) = unsafe { optional_text(given.floor, "floor") }? {
        report = report.floor(floor);
    }
    Ok(report)
}

pub(crate) unsafe fn spot<'a>(x: f32, y: f32, floor: *const c_char) -> Outcome<Spot<'a>> {
    Ok(Spot { position: Vec2::new(x, y), floor: unsafe { optional_text(floor, "floor") }? })
}

/// Says where the bodies that your game moves have really gone. One that is refused does not hold up the others.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_report(
    game: *mut ZaroffGame,
    reports: *const ZaroffReport,
    count: usize,
    item_size: usize,
) -> ZaroffStatus {
    unsafe {
        with_game(game, |game| {
            let reports = arrays::read(reports, count, item_size)?.map(|given| report_of(given));
            Ok(game.report(reports.collect::<Outcome<_>>()?)?)
        })
    }
}

/// Adds an agent, and gives its number. `floor` may be null, for its group's own. `args` and `public_data` are JSON
/// objects that are laid over its group's, or null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_spawn(
    game: *mut ZaroffGame,
    group: *const c_char,
    x: f32,
    y: f32,
    floor: *const c_char,
    heading: f32,
    args: *const c_char,
    public_data: *const c_char,
    agent: *mut u32,
) -> ZaroffStatus {
    unsafe {
        with_game(game, |game| {
            let out = Out::new(agent, "agent")?;
            let spawn = Spawn::new(text(group, "group")?, spot(x, y, floor)?).heading(heading);
            let spawn = spawn.args(json(args, "args")?).public(json(public_data, "public_data")?);
            out.put(game.spawn(spawn)?.number())
        })
    }
}

/// Takes an agent out of the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_remove(game: *mut ZaroffGame, agent: u32) -> ZaroffStatus {
    unsafe { with_game(game, |game| Ok(game.remove(AgentId::from_number(agent))?)) }
}

/// Adds an item of one of the scenario's kinds, and gives its number. `floor` may be null, for the ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_spawn_item(
    game: *mut ZaroffGame,
    kind: *const c_char,
    x: f32,
    y: f32,
    floor: *const c_char,
    item: *mut u32,
) -> ZaroffStatus {
    unsafe {
        with_game(game, |game| {
            let out = Out::new(item, "item")?;
            out.put(game.spawn_item(text(kind, "kind")?, spot(x, y, floor)?)?)
        })
    }
}

/// Takes an item out of the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_remove_item(game: *mut ZaroffGame, item: u32) -> ZaroffStatus {
    unsafe { with_game(game, |game| Ok(game.remove_item(item)?)) }
}

/// Ends an act that an event has told of, as done or as failed. `result` is JSON, or null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_end_act(
    game: *mut ZaroffGame,
    agent: u32,
    act: u32,
    is_done: bool,
    result: *const c_char,
) -> ZaroffStatus {
    unsafe {
        with_game(game, |game| {
            let act = ActId { agent: AgentId::from_number(agent), number: act };
            let result = json(result, "result")?;
            Ok(game.end_act(act, if is_done { Ok(result) } else { Err(result) })?)
        })
    }
}

/// Holds a body at a position and a heading from the next step on, as a player's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_place(game: *mut ZaroffGame, agent: u32, x: f32, y: f32, heading: f32) -> ZaroffStatus {
    unsafe { with_game(game, |game| Ok(game.place(AgentId::from_number(agent), Vec2::new(x, y), heading)?)) }
}

/// Hands a body that was placed back to its own drives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_release(game: *mut ZaroffGame, agent: u32) -> ZaroffStatus {
    unsafe { with_game(game, |game| Ok(game.release(AgentId::from_number(agent))?)) }
}

/// Hands over the whole level again, as for `zaroff_project_level`. This reloads the pack.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_set_level(game: *mut ZaroffGame, level: *const c_char) -> ZaroffStatus {
    unsafe { with_game(game, |game| Ok(game.set_level(json(level, "level")?)?)) }
}

/// Adds a wall. `keys` is a JSON object of what a scenario would give it, as in {"rect": [4, 2, 1, 3]}.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_add_wall(
    game: *mut ZaroffGame,
    name: *const c_char,
    keys: *const c_char,
) -> ZaroffStatus {
    unsafe { with_game(game, |game| Ok(game.add_wall(text(name, "name")?, json(keys, "keys")?)?)) }
}

/// Puts a wall's middle at another point of its floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_move_wall(game: *mut ZaroffGame, name: *const c_char, x: f32, y: f32) -> ZaroffStatus {
    unsafe { with_game(game, |game| Ok(game.move_wall(text(name, "name")?, Vec2::new(x, y))?)) }
}

/// Takes away a wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_remove_wall(game: *mut ZaroffGame, name: *const c_char) -> ZaroffStatus {
    unsafe { with_game(game, |game| Ok(game.remove_wall(text(name, "name")?)?)) }
}

/// Adds a place. `keys` is as for `zaroff_add_wall`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_add_place(
    game: *mut ZaroffGame,
    name: *const c_char,
    keys: *const c_char,
) -> ZaroffStatus {
    unsafe { with_game(game, |game| Ok(game.add_place(text(name, "name")?, json(keys, "keys")?)?)) }
}

/// Takes away a place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_remove_place(game: *mut ZaroffGame, name: *const c_char) -> ZaroffStatus {
    unsafe { with_game(game, |game| Ok(game.remove_place(text(name, "name")?)?)) }
}

/// Starts a door opening or closing, even if it is locked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_open_door(game: *mut ZaroffGame, name: *const c_char, is_open: bool) -> ZaroffStatus {
    unsafe { with_game(game, |game| Ok(game.open_door(text(name, "name")?, is_open)?)) }
}

/// Locks or unlocks a door.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_lock_door(game: *mut ZaroffGame, name: *const c_char, is_locked: bool) -> ZaroffStatus {
    unsafe { with_game(game, |game| Ok(game.lock_door(text(name, "name")?, is_locked)?)) }
}

/// Sends an agent a message. `data` is JSON, or null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_send(
    game: *mut ZaroffGame,
    agent: u32,
    name: *const c_char,
    data: *const c_char,
) -> ZaroffStatus {
    unsafe {
        with_game(game, |game| Ok(game.send(AgentId::from_number(agent), text(name, "name")?, json(data, "data")?)?))
    }
}

/// Tells the rules, as `agent:emit` does. `data` is JSON, or null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_emit(
    game: *mut ZaroffGame,
    agent: u32,
    name: *const c_char,
    data: *const c_char,
) -> ZaroffStatus {
    unsafe {
        with_game(game, |game| Ok(game.emit(AgentId::from_number(agent), text(name, "name")?, json(data, "data")?)?))
    }
}

/// Has an agent make a sound that carries `range` metres.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_sound(
    game: *mut ZaroffGame,
    agent: u32,
    name: *const c_char,
    range: f32,
) -> ZaroffStatus {
    unsafe { with_game(game, |game| Ok(game.sound(AgentId::from_number(agent), text(name, "name")?, range)?)) }
}
