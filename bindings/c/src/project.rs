//! What to run.

use std::ffi::{c_char, c_void};

use zaroff_host::{Builtins, Json, Project};

use crate::pointers::{Out, bytes, json, null, text};
use crate::status::{Outcome, ZaroffStatus, c_string, guarded};

/// More threads than this are a slip.
const MOST_THREADS: u32 = 256;

/// A pack, one of its scenarios, and how to run it. Any number of games can be started from one.
pub struct ZaroffProject(pub(crate) Project);

/// Where a host function leaves its result.
pub struct ZaroffAnswer(Result<Json, String>);

/// A function that scripts call as `host.name(...)`. `arguments` is a JSON list. It gives its result to `zaroff_answer`
/// or `zaroff_answer_error`, or else returns nil. It must not unwind or jump out, and it cannot call into its own game.
pub type ZaroffFunction =
    Option<unsafe extern "C" fn(user_data: *mut c_void, arguments: *const c_char, answer: *mut ZaroffAnswer)>;

unsafe fn change(project: *mut ZaroffProject, change: impl FnOnce(Project) -> Outcome<Project>) -> ZaroffStatus {
    guarded(|| {
        let project = unsafe { project.as_mut() }.ok_or_else(|| null("project"))?;
        project.0 = change(project.0.clone())?;
        Ok(())
    })
}

/// Finds a pack's folder or archive, or a scenario's file. Free the project with `zaroff_project_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_project_open(path: *const c_char, project: *mut *mut ZaroffProject) -> ZaroffStatus {
    guarded(|| unsafe {
        let out = Out::new(project, "project")?;
        out.put(Box::into_raw(Box::new(ZaroffProject(zaroff_host::project(text(path, "path")?)?))))
    })
}

/// Like `zaroff_project_open`, from the bytes of an archive that `zaroff pack` has written. Messages call it `name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_project_from_archive(
    name: *const c_char,
    archive: *const u8,
    length: usize,
    project: *mut *mut ZaroffProject,
) -> ZaroffStatus {
    guarded(|| unsafe {
        let out = Out::new(project, "project")?;
        let builtins = Builtins::with_standard_library([]);
        let found = Project::from_archive(text(name, "name")?, bytes(archive, length, "archive")?, &builtins)?;
        out.put(Box::into_raw(Box::new(ZaroffProject(found))))
    })
}

/// Chooses another scenario of the pack than its default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_project_scenario(project: *mut ZaroffProject, name: *const c_char) -> ZaroffStatus {
    unsafe { change(project, |project| Ok(project.sibling(text(name, "name")?))) }
}

/// Overrides a key of the scenario, as in "groups.guards.speed=2".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_project_set(project: *mut ZaroffProject, assignment: *const c_char) -> ZaroffStatus {
    unsafe { change(project, |project| Ok(project.set(text(assignment, "assignment")?))) }
}

/// Hands over the level for `[world] map = "host"`, as JSON with the tables that a scenario would draw it with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_project_level(project: *mut ZaroffProject, level: *const c_char) -> ZaroffStatus {
    unsafe { change(project, |project| Ok(project.level(json(level, "level")?))) }
}

/// Thinks and moves on this many threads. Results do not depend on it. With more than 1, host functions are called on
/// any of them, several at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_project_threads(project: *mut ZaroffProject, count: u32) -> ZaroffStatus {
    unsafe { change(project, |project| Ok(project.threads(count.min(MOST_THREADS) as usize))) }
}

/// Gives the scripts `host.name(...)`. `user_data` is passed on, and must outlast every game of this project.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_project_function(
    project: *mut ZaroffProject,
    name: *const c_char,
    function: ZaroffFunction,
    user_data: *mut c_void,
) -> ZaroffStatus {
    let user_data = user_data.expose_provenance();
    let add = |project: Project| {
        let function = function.ok_or_else(|| null("function"))?;
        Ok(project.function(unsafe { text(name, "name") }?, move |arguments| {
            let arguments = c_string(&Json::from(arguments).to_string());
            let mut answer = ZaroffAnswer(Ok(Json::Null));
            unsafe { function(std::ptr::with_exposed_provenance_mut(user_data), arguments.as_ptr(), &mut answer) };
            answer.0
        }))
    };
    unsafe { change(project, add) }
}

/// Gives a host function's result, as JSON. If that is not JSON, the script gets an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_answer(answer: *mut ZaroffAnswer, result: *const c_char) -> ZaroffStatus {
    guarded(|| unsafe {
        let answer = answer.as_mut().ok_or_else(|| null("answer"))?;
        let parsed = json(result, "result");
        answer.0 = parsed.as_ref().cloned().map_err(|failure| failure.message.clone());
        parsed.map(drop)
    })
}

/// Has a host function fail, which is an error at the line of the script that called it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_answer_error(answer: *mut ZaroffAnswer, message: *const c_char) -> ZaroffStatus {
    guarded(|| unsafe {
        answer.as_mut().ok_or_else(|| null("answer"))?.0 = Err(text(message, "message")?.to_owned());
        Ok(())
    })
}

/// Frees a project, or does nothing with null. Its games go on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_project_free(project: *mut ZaroffProject) {
    if !project.is_null() {
        drop(unsafe { Box::from_raw(project) });
    }
}
