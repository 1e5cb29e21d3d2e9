//! Ctrl-C, and SIGTERM and SIGHUP, which act alike. Each asks a command to stop and write what it has; if that is busy
//! for too long, it ends the program.

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::outcome::Status;
use crate::output::Output;

/// How long a tick, or a load, may take to notice.
const GRACE: Duration = Duration::from_secs(3);

/// Signals this close together are one request. `timeout` and a closing terminal each send theirs twice.
const ONE_REQUEST: Duration = Duration::from_secs(1);

/// Whether the command has noticed, and stopped.
static HAS_STOPPED: AtomicBool = AtomicBool::new(false);

/// The flag that Ctrl-C sets. A later Ctrl-C ends the program at once.
pub fn stop_flag() -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    let handlers_flag = flag.clone();
    let mut first_signal = None;
    let on_signal = move || {
        if first_signal.get_or_insert_with(Instant::now).elapsed() > ONE_REQUEST {
            abandon();
        }
        handlers_flag.store(true, Ordering::Relaxed);
        std::thread::spawn(|| {
            std::thread::sleep(GRACE);
            if !HAS_STOPPED.load(Ordering::Relaxed) {
                abandon();
            }
        });
    };
    // Without a handler, Ctrl-C still ends the program; it only loses the summary.
    keeping_nohup(|| drop(ctrlc::set_handler(on_signal)));
    flag
}

/// A program that `nohup` started must go on ignoring SIGHUP, which `ctrlc` would take over.
#[cfg(unix)]
#[allow(unsafe_code)]
fn keeping_nohup(set_handler: impl FnOnce()) {
    // SAFETY: ignoring a signal involves no code of ours.
    let ignore_hangups = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let was_ignored = ignore_hangups() == libc::SIG_IGN;
    set_handler();
    if was_ignored {
        ignore_hangups();
    }
}

#[cfg(not(unix))]
fn keeping_nohup(set_handler: impl FnOnce()) {
    set_handler();
}

/// Says that the command has stopped, and is only writing its files, which may take as long as it needs.
pub fn allow_time_to_finish() {
    HAS_STOPPED.store(true, Ordering::Relaxed);
}

fn abandon() -> ! {
    Output::discard_drafts();
    let _ = writeln!(std::io::stderr(), "stopped in the middle of its work, so any file still to be written was not");
    std::process::exit(Status::Interrupted as i32)
}
