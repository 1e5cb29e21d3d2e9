//! Starting, stepping and freeing a game, and what it does for designers.

use std::ffi::{CString, c_char};
use std::sync::{Mutex, TryLockError};

use zaroff_host::{Game, Start};

use crate::arrays::{Array, Names};
use crate::pointers::{Out, bytes, null, optional_text, text};
use crate::project::ZaroffProject;
use crate::status::{Failure, Outcome, ZaroffStatus, guarded};

/// One run of a scenario.
pub struct ZaroffGame(Mutex<Held>);

/// A game, and all that C may still be reading of it.
pub(crate) struct Held {
    pub game: Game,
    pub lent: Lent,
}

#[derive(Default)]
pub(crate) struct Lent {
    pub names: Names,
    pub poses: Array,
    pub items: Array,
    pub doors: Array,
    pub hud: Array,
    pub bones: Array,
    pub events: Array,
    pub path: Array,
    pub text: CString,
    pub save: Vec<u8>,
}

/// The lock turns a call from a host function, or from a second thread, into an error. A panic leaves it poisoned.
pub(crate) unsafe fn with_held(game: *mut ZaroffGame, work: impl FnOnce(&mut Held) -> Outcome) -> ZaroffStatus {
    guarded(|| match unsafe { game.as_ref() }.ok_or_else(|| null("game"))?.0.try_lock() {
        Ok(mut held) => work(&mut held),
        Err(TryLockError::WouldBlock) => Err(Failure::bad_argument("this game is already in a call".into())),
        Err(TryLockError::Poisoned(_)) => {
            Err(Failure { status: ZaroffStatus::Bug, message: "this game has met a bug in Zaroff; free it".into() })
        }
    })
}

pub(crate) unsafe fn with_game(game: *mut ZaroffGame, work: impl FnOnce(&mut Game) -> Outcome) -> ZaroffStatus {
    unsafe { with_held(game, |held| work(&mut held.game)) }
}

unsafe fn with_game_surely(game: *mut ZaroffGame, work: fn(&mut Game)) -> ZaroffStatus {
    let work = |game: &mut Game| {
        work(game);
        Ok(())
    };
    unsafe { with_game(game, work) }
}

unsafe fn begin(project: *const ZaroffProject, start: Start, game: *mut *mut ZaroffGame) -> Outcome {
    let out = unsafe { Out::new(game, "game") }?;
    let project = unsafe { project.as_ref() }.ok_or_else(|| null("project"))?;
    let held = Held { game: Game::new(project.0.clone(), start)?, lent: Lent::default() };
    out.put(Box::into_raw(Box::new(ZaroffGame(Mutex::new(held)))))
}

/// Loads a project, and starts a run. The same seed and calls give the same run. Free it with `zaroff_game_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_game_new(
    project: *const ZaroffProject,
    seed: u64,
    game: *mut *mut ZaroffGame,
) -> ZaroffStatus {
    guarded(|| unsafe { begin(project, Start::Seed(seed), game) })
}

/// Like `zaroff_game_new`, but it carries on from the bytes of `zaroff_save`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_game_load(
    project: *const ZaroffProject,
    save: *const u8,
    length: usize,
    game: *mut *mut ZaroffGame,
) -> ZaroffStatus {
    guarded(|| unsafe { begin(project, Start::Save(bytes(save, length, "save")?.to_vec()), game) })
}

/// Frees a game, or does nothing with null. That ends its recording, and it stops listening.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_game_free(game: *mut ZaroffGame) {
    if !game.is_null() {
        guarded(|| {
            drop(unsafe { Box::from_raw(game) });
            Ok(())
        });
    }
}

/// Advances by one tick, and does what `zaroff_poll` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_step(game: *mut ZaroffGame) -> ZaroffStatus {
    unsafe { with_game_surely(game, Game::step) }
}

/// Takes up edited files, and serves windows. It never waits. Call it in each frame for which your game is paused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_poll(game: *mut ZaroffGame) -> ZaroffStatus {
    unsafe { with_game_surely(game, Game::poll) }
}

/// Reloads whenever the pack's files are edited, from now on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_watch_files(game: *mut ZaroffGame) -> ZaroffStatus {
    unsafe { with_game_surely(game, Game::watch_files) }
}

/// Reads the pack's files again now. If they do not load, nothing changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_reload(game: *mut ZaroffGame) -> ZaroffStatus {
    unsafe { with_game(game, |game| Ok(game.reload().map(drop)?)) }
}

/// Writes all that is done to the run from now on into a file, for `zaroff open`. A null path ends the recording.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_record(game: *mut ZaroffGame, path: *const c_char) -> ZaroffStatus {
    let record = |game: &mut Game| {
        match unsafe { optional_text(path, "path") }? {
            Some(path) => game.record(path)?,
            None => game.stop_recording(),
        }
        Ok(())
    };
    unsafe { with_game(game, record) }
}

/// Lets `zaroff open --attach` show and change the run, for this user on this computer alone, and watches the files.
/// With a port of 0, the system chooses one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_listen(game: *mut ZaroffGame, port: u16) -> ZaroffStatus {
    unsafe { with_game(game, |game| Ok(game.listen(port).map(drop)?)) }
}

/// Sets a param or another key of the scenario, as in "params.guard.pace=2". This reloads the pack.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_set(game: *mut ZaroffGame, assignment: *const c_char) -> ZaroffStatus {
    unsafe { with_game(game, |game| Ok(game.set(text(assignment, "assignment")?).map(drop)?)) }
}

/// The whole state of the run, for `zaroff_game_load`. It holds no scripts, level or params.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_save(game: *mut ZaroffGame, save: *mut *const u8, length: *mut usize) -> ZaroffStatus {
    unsafe {
        with_held(game, |Held { game, lent }| {
            lent.save = game.sim().save();
            Out::new(save, "save")?.put(lent.save.as_ptr())?;
            Out::new(length, "length")?.put(lent.save.len())
        })
    }
}
