//! A transition's `every`. Its *beats* are the multiples of that many seconds since the machine started.
//!
//! Nothing is stored. A beat belongs to the first think at or after it, so lateness never adds up.

use crate::mind::thinker::Thinker;

/// Whether a beat has come since the agent's last think, for a machine that started at the tick `started`. It also
/// makes sure that the agent is awake for the next beat.
pub fn is_on_beat(thinker: &mut Thinker, started: u64, every: f64) -> bool {
    let beats_by = |tick: u64| (thinker.seconds_between(started, tick) / every).floor();
    let beats_before = beats_by(thinker.last_think.max(started));
    let beats_now = beats_by(thinker.now());
    thinker.sleep.set_timer(started, (beats_now + 1.0) * every, thinker.context.world());
    beats_now > beats_before
}
