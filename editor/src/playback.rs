//! Keeping a run in step with the clock.

use std::time::{Duration, Instant};

use zaroff_engine::Sim;

/// The longest that one frame spends ticking. Past it the run slows down rather than the window.
const FRAME_BUDGET: Duration = Duration::from_millis(30);

pub struct Playback {
    pub playing: bool,
    /// Simulated seconds for each real one.
    pub speed: f32,
    /// Ticks that are due, with the fraction of the next.
    owed: f64,
    /// Whether it paused itself at the end. Playing again goes on past it.
    pub ended: bool,
}

impl Default for Playback {
    fn default() -> Self {
        Self { playing: true, speed: 1.0, owed: 0.0, ended: false }
    }
}

impl Playback {
    pub fn advance(&mut self, sim: &mut Sim, seconds: f32) {
        if !self.playing {
            return;
        }
        let began = Instant::now();
        self.owed += f64::from(seconds.min(0.25) * self.speed) * sim.tick_rate();
        while self.owed >= 1.0 && self.playing && began.elapsed() < FRAME_BUDGET {
            self.owed -= 1.0;
            self.tick(sim);
        }
        self.owed = self.owed.fract();
    }

    pub fn step(&mut self, sim: &mut Sim) {
        self.playing = false;
        self.tick(sim);
    }

    fn tick(&mut self, sim: &mut Sim) {
        sim.step();
        let over = sim.is_finished() || sim.tick() >= sim.last_tick();
        self.playing &= !over || self.ended;
        self.ended = over;
    }

    pub fn restarted(&mut self) {
        self.playing |= std::mem::take(&mut self.ended);
        self.owed = 0.0;
    }

    /// How far to draw the bodies between the last two ticks.
    pub fn blend(&self) -> f32 {
        if self.playing { self.owed as f32 } else { 1.0 }
    }
}
