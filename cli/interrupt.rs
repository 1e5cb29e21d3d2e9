//! Ctrl-C. It asks a command to stop and write what it has; if that is busy for too long, it ends the program.

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::outcome::Status;
use crate::output::Output;

/// How long a tick, or a load, may take to notice.
const GRACE: Duration = Duration::from_secs(3);

/// Whether the command has noticed, and stopped.
static HAS_STOPPED: AtomicBool = AtomicBool::new(false);

/// The flag that Ctrl-C sets. A second Ctrl-C ends the program at once.
pub fn stop_flag() -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    let handlers_flag = flag.clone();
    // Without a handler, Ctrl-C still ends the program; it only loses the summary.
    let _ = ctrlc::set_handler(move || {
        if handlers_flag.swap(true, Ordering::Relaxed) {
            abandon();
        }
        std::thread::spawn(|| {
            std::thread::sleep(GRACE);
            if !HAS_STOPPED.load(Ordering::Relaxed) {
                abandon();
            }
        });
    });
    flag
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
