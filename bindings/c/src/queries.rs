//! Questions about a run. Asking never changes it.

use std::ffi::c_char;

use zaroff_host::{AgentId, Game, Json, Vec2};

use crate::arrays::Wanted;
use crate::changes::spot;
use crate::game::{Held, ZaroffGame, with_game, with_held};
use crate::pointers::{Out, text};
use crate::status::{ZaroffStatus, c_string};

/// One corner of a path.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ZaroffWaypoint {
    /// In metres.
    pub x: f32,
    /// In metres.
    pub y: f32,
    /// The name of its floor.
    pub floor: *const c_char,
    /// The name of the link that leads to it, or null if it is walked to.
    pub link: *const c_char,
}

unsafe fn give_text(
    game: *mut ZaroffGame,
    out: *mut *const c_char,
    ask: impl FnOnce(&mut Game) -> String,
) -> ZaroffStatus {
    unsafe {
        with_held(game, |Held { game, lent }| {
            lent.text = c_string(&ask(game));
            Out::new(out, "the text")?.put(lent.text.as_ptr())
        })
    }
}

/// Ticks since the start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_tick(game: *mut ZaroffGame, tick: *mut u64) -> ZaroffStatus {
    unsafe { with_game(game, |game| Out::new(tick, "tick")?.put(game.sim().tick())) }
}

/// The simulated seconds that one step stands for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_tick_seconds(game: *mut ZaroffGame, seconds: *mut f32) -> ZaroffStatus {
    unsafe { with_game(game, |game| Out::new(seconds, "seconds")?.put(game.tick_seconds())) }
}

/// Whether the rules have called the game finished.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_is_finished(game: *mut ZaroffGame, is_finished: *mut bool) -> ZaroffStatus {
    unsafe { with_game(game, |game| Out::new(is_finished, "is_finished")?.put(game.sim().is_finished())) }
}

/// A hash of the whole state. Two runs of one pack with equal hashes will go on alike.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_hash(game: *mut ZaroffGame, hash: *mut u64) -> ZaroffStatus {
    unsafe { with_game(game, |game| Out::new(hash, "hash")?.put(game.sim().hash())) }
}

/// What an agent is doing, as in "guard:pursue/chase:run"; or "idle".
/// The text lasts until the next call of this, `zaroff_public` or `zaroff_metrics`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_activity(
    game: *mut ZaroffGame,
    agent: u32,
    activity: *mut *const c_char,
) -> ZaroffStatus {
    unsafe { give_text(game, activity, |game| game.sim().activity(AgentId::from_number(agent))) }
}

/// An agent's `public` table, as a JSON object. It lasts as the text of `zaroff_activity` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_public(game: *mut ZaroffGame, agent: u32, json: *mut *const c_char) -> ZaroffStatus {
    unsafe { give_text(game, json, |game| Json::from(game.sim().public(AgentId::from_number(agent))).to_string()) }
}

/// What the rules' `metrics` returns, as a JSON object. It lasts as the text of `zaroff_activity` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_metrics(game: *mut ZaroffGame, json: *mut *const c_char) -> ZaroffStatus {
    unsafe { give_text(game, json, |game| Json::from(game.metrics()).to_string()) }
}

/// The corners of the path that an agent of a group would take, after its start. There are none if there is no way.
/// Either floor may be null, for the ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_path(
    game: *mut ZaroffGame,
    group: *const c_char,
    from_x: f32,
    from_y: f32,
    from_floor: *const c_char,
    to_x: f32,
    to_y: f32,
    to_floor: *const c_char,
    item_size: usize,
    waypoints: *mut *const ZaroffWaypoint,
    count: *mut usize,
) -> ZaroffStatus {
    unsafe {
        with_held(game, |Held { game, lent }| {
            let path =
                game.path(text(group, "group")?, spot(from_x, from_y, from_floor)?, spot(to_x, to_y, to_floor)?)?;
            lent.path.fill(Wanted::new(item_size, waypoints, count)?, path.unwrap_or_default(), |corner, _| {
                ZaroffWaypoint {
                    x: corner.position.x,
                    y: corner.position.y,
                    floor: lent.names.get(corner.floor),
                    link: corner.link.map_or(std::ptr::null(), |link| lent.names.get(link)),
                }
            })
        })
    }
}

/// Whether one agent sees another now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_can_see(
    game: *mut ZaroffGame,
    watcher: u32,
    other: u32,
    sees: *mut bool,
) -> ZaroffStatus {
    unsafe {
        with_game(game, |game| {
            Out::new(sees, "sees")?.put(game.can_see(AgentId::from_number(watcher), AgentId::from_number(other))?)
        })
    }
}

/// Whether nothing that blocks sight lies between two points of a floor, at a person's eye height. `floor` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_line_of_sight(
    game: *mut ZaroffGame,
    from_x: f32,
    from_y: f32,
    to_x: f32,
    to_y: f32,
    floor: *const c_char,
    is_clear: *mut bool,
) -> ZaroffStatus {
    unsafe {
        with_game(game, |game| {
            Out::new(is_clear, "is_clear")?
                .put(game.line_of_sight(spot(from_x, from_y, floor)?, Vec2::new(to_x, to_y))?)
        })
    }
}
