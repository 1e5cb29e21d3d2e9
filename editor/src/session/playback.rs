//! Keeping a run in step with the clock, and going to any tick of it.

use std::time::{Duration, Instant};

use zaroff_engine::Sim;

use super::{Kind, Session, Tone};

/// The longest that it ticks before it looks at its commands and makes a frame.
const SLICE: Duration = Duration::from_millis(25);
/// How soon a saved file is noticed while nothing is moving.
const IDLE: Duration = Duration::from_millis(50);

pub struct Playback {
    pub playing: bool,
    /// Simulated seconds for each real one.
    pub speed: f32,
    /// Whether it paused itself at the end. Playing again goes on past it.
    pub ended: bool,
    /// The tick that it is on its way to.
    pub seeking: Option<u64>,
    /// Ticks that are due, with the fraction of the next.
    owed: f64,
    clocked: Instant,
}

impl Default for Playback {
    fn default() -> Self {
        Self { playing: true, speed: 1.0, ended: false, seeking: None, owed: 0.0, clocked: Instant::now() }
    }
}

impl Playback {
    pub(super) fn restarted(&mut self) {
        self.playing |= std::mem::take(&mut self.ended);
        (self.owed, self.seeking) = (0.0, None);
    }

    /// How far to draw the bodies between the last two ticks.
    pub(super) fn blend(&self) -> f32 {
        if self.playing { self.owed.min(1.0) as f32 } else { 1.0 }
    }
}

impl Session {
    pub fn is_playing(&self) -> bool {
        self.playback.playing && self.history.is_some()
    }

    pub fn play(&mut self, playing: bool) {
        (self.playback.playing, self.playback.owed, self.playback.clocked) = (playing, 1.0, Instant::now());
        self.record().status.take_if(|(tone, text)| playing && (*tone == Tone::Bad || text.starts_with("Paused")));
    }

    /// Pauses, and goes to a tick. Past the end of the history, that runs the ticks in between.
    pub fn seek(&mut self, tick: u64) {
        let first = self.history.as_ref().map(|history| history.first_tick());
        (self.playback.playing, self.playback.seeking) = (false, first.map(|first| tick.max(first)));
    }

    pub fn step_by(&mut self, ticks: i64) {
        self.seek(self.playback.seeking.unwrap_or(self.tick()).saturating_add_signed(ticks));
    }

    /// How long it can wait for a command before there is work to do.
    pub fn leisure(&self) -> Duration {
        let rate = f64::from(self.playback.speed) * self.live.sim().map_or(1.0, Sim::tick_rate);
        match self.playback.seeking {
            Some(_) => Duration::ZERO,
            None if self.is_playing() => Duration::from_secs_f64((1.0 - self.playback.owed).max(0.0) / rate).min(IDLE),
            None => IDLE,
        }
    }

    pub(super) fn advance(&mut self) {
        let Some((sim, history)) = self.live.sim_mut().zip(self.history.as_ref()) else { return };
        let (began, playback) = (Instant::now(), &mut self.playback);
        let seconds = (began - std::mem::replace(&mut playback.clocked, began)).as_secs_f64();
        if let Some(target) = playback.seeking {
            history.approach(sim, target);
            self.collect(false);
            while self.tick() < target && began.elapsed() < SLICE {
                self.step(false);
            }
            self.playback.seeking = Some(target).filter(|&target| self.tick() < target);
            self.playback.ended = self.is_over();
            self.version += 1;
        } else if playback.playing {
            playback.owed += seconds.min(0.25) * f64::from(playback.speed) * sim.tick_rate();
            while self.playback.owed >= 1.0 && self.playback.playing && began.elapsed() < SLICE {
                self.playback.owed -= 1.0;
                self.step(true);
            }
            // A run that cannot keep up slows down, rather than owing more and more.
            self.playback.owed = self.playback.owed.min(1.0);
        }
    }

    fn is_over(&self) -> bool {
        self.live.sim().is_some_and(|sim| sim.is_finished() || sim.tick() >= sim.last_tick())
    }

    /// `watchful` is whether it may pause by itself.
    fn step(&mut self, watchful: bool) {
        let Some((sim, history)) = self.live.sim_mut().zip(self.history.as_mut()) else { return };
        let fresh = history.step(sim);
        let fired = self.collect(fresh);
        self.version += 1;
        if !watchful {
            return;
        }
        let over = self.is_over();
        self.playback.playing &= !over || std::mem::replace(&mut self.playback.ended, over);
        self.playback.ended = over;
        if let Some((why, agent)) = fired.or_else(|| self.breaks.came_true(self.live.sim_mut()?, self.selected)) {
            self.playback.playing = false;
            self.selected = self.selected.or(agent);
            self.record().mark(self.tick(), Kind::Pause, agent, why.clone());
            self.say(Tone::Warning, format!("Paused: {why}"));
        }
    }
}
