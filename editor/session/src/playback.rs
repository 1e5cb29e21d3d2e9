//! How a run stands against the clock.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

/// Simulated seconds for each real one. It must be above 0 for a next tick to be due at all.
const SPEEDS: RangeInclusive<f32> = 0.001..=1e6;
/// After a longer gap than this many seconds, such as a sleep of the computer, the run does not make up the rest.
const LONGEST_GAP: f64 = 0.25;

pub struct Playback {
    pub playing: bool,
    /// Whether it paused itself at the end. Playing again goes on past the end.
    pub ended: bool,
    /// The tick that it is on its way to.
    pub seeking: Option<u64>,
    /// Simulated seconds for each real one.
    speed: f32,
    /// Ticks that are due, with the fraction of the next.
    ticks_due: f64,
    clock_read_at: Instant,
}

impl Default for Playback {
    fn default() -> Self {
        Self { playing: true, ended: false, seeking: None, speed: 1.0, ticks_due: 0.0, clock_read_at: Instant::now() }
    }
}

impl Playback {
    pub fn restarted(&mut self) {
        self.playing |= self.ended;
        self.ended = false;
        self.ticks_due = 0.0;
        self.seeking = None;
    }

    /// Playing begins with a tick at once.
    pub fn set_playing(&mut self, playing: bool) {
        self.playing = playing;
        self.ticks_due = 1.0;
        self.clock_read_at = Instant::now();
    }

    pub fn set_speed(&mut self, speed: f32) {
        if SPEEDS.contains(&speed) {
            self.speed = speed;
        }
    }

    /// Counts the ticks that have come due since the clock was last read.
    pub fn read_clock(&mut self, now: Instant, tick_rate: f64) {
        let seconds = (now - self.clock_read_at).as_secs_f64().min(LONGEST_GAP);
        self.clock_read_at = now;
        if self.playing && self.seeking.is_none() {
            self.ticks_due += seconds * f64::from(self.speed) * tick_rate;
        }
    }

    /// Returns whether a tick is due, and if so counts it as run.
    pub fn take_due_tick(&mut self) -> bool {
        let is_due = self.playing && self.ticks_due >= 1.0;
        if is_due {
            self.ticks_due -= 1.0;
        }
        is_due
    }

    /// For a tick that something other than the clock has brought.
    pub fn tick_has_come(&mut self) {
        self.ticks_due = 0.0;
    }

    /// A run that cannot keep up slows down, rather than falling further and further behind.
    pub fn drop_backlog(&mut self) {
        self.ticks_due = self.ticks_due.min(1.0);
    }

    pub fn time_to_next_tick(&self, tick_rate: f64) -> Duration {
        Duration::from_secs_f64((1.0 - self.ticks_due).max(0.0) / (f64::from(self.speed) * tick_rate))
    }

    /// How far to draw the bodies between the last two ticks.
    pub fn blend(&self) -> f32 {
        if self.playing { self.ticks_due.min(1.0) as f32 } else { 1.0 }
    }
}
