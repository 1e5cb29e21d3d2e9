//! Keeping a run in step with the clock, and going to any tick of it.

use std::time::{Duration, Instant};

use zaroff_engine::Sim;

use crate::breaks::Break;
use crate::lock::lock;
use crate::record::{MarkerKind, Status};
use crate::series::{is_reading_due, take_readings};
use crate::session::Session;

/// The longest that a session ticks before it looks at its commands and makes a frame.
const TIME_SLICE: Duration = Duration::from_millis(25);
/// How soon an edited file is noticed while nothing is moving.
const IDLE_WAIT: Duration = Duration::from_millis(50);
/// How soon the next tick of a running game is noticed.
const GAME_WAIT: Duration = Duration::from_millis(5);

impl Session {
    /// Reloads if the files have changed, then runs whatever ticks are due.
    pub fn work(&mut self) {
        self.reload_if_files_changed();
        self.keep_up_with_game();
        let Some(sim) = self.live.sim().filter(|_| self.history.is_some()) else { return };
        let began = Instant::now();
        self.playback.read_clock(began, sim.tick_rate());
        if let Some(target) = self.playback.seeking {
            self.step_toward(target, began);
        } else if self.playback.playing {
            while began.elapsed() < TIME_SLICE && self.take_due_tick() {
                self.play_one_tick();
            }
            self.playback.drop_backlog();
        }
    }

    /// A game that is running sets the pace itself, except in the past.
    fn take_due_tick(&mut self) -> bool {
        if self.awaits_game() {
            self.playback.playing &= self.is_with_game();
            return false;
        }
        if self.playback.playing && self.is_with_game() {
            self.playback.tick_has_come();
            return true;
        }
        self.playback.take_due_tick()
    }

    /// How long a caller can wait for a command before there is [`work`](Self::work) to do.
    pub fn time_to_spare(&self) -> Duration {
        match self.live.sim() {
            _ if self.playback.seeking.is_some() => Duration::ZERO,
            _ if self.is_playing() && self.is_with_game() => {
                if self.awaits_game() {
                    GAME_WAIT
                } else {
                    Duration::ZERO
                }
            }
            Some(sim) if self.is_playing() => self.playback.time_to_next_tick(sim.tick_rate()).min(IDLE_WAIT),
            _ => IDLE_WAIT,
        }
    }

    /// Whether it is on its way to a tick that was asked for.
    pub fn is_seeking(&self) -> bool {
        self.playback.seeking.is_some()
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.playback.playing && self.history.is_some()
    }

    pub(crate) fn set_playing(&mut self, playing: bool) {
        self.playback.set_playing(playing);
        if playing {
            self.record().status.take_if(|status| status.ends_on_play);
        }
    }

    pub(crate) fn seek(&mut self, tick: u64) {
        self.playback.playing = false;
        let tick = self.game.as_ref().map_or(tick, |game| tick.min(game.feed.newest_tick()));
        self.playback.seeking = self.history.as_ref().map(|history| tick.max(history.first_tick()));
    }

    pub(crate) fn step_by(&mut self, ticks: i64) {
        let from = self.playback.seeking.unwrap_or(self.tick());
        self.seek(from.saturating_add_signed(ticks));
    }

    fn step_toward(&mut self, target: u64, began: Instant) {
        let Some((sim, history)) = self.live.sim_mut().zip(self.history.as_ref()) else { return };
        // If this run is left behind by a branch, it is compared with the new one at its very end.
        if target < sim.tick() && sim.tick() == history.last_tick() {
            let readings = take_readings(sim, self.selected);
            lock(&self.record).series.add(sim, readings);
        }
        history.approach(sim, target);
        self.discard_output();
        while self.tick() < target && began.elapsed() < TIME_SLICE {
            self.step();
        }
        self.playback.seeking = (self.tick() < target).then_some(target);
        self.playback.ended = self.is_over();
        self.version += 1;
    }

    fn is_over(&self) -> bool {
        let is_over = |sim: &Sim| sim.is_finished() || sim.tick() >= sim.last_tick();
        self.game.is_none() && self.live.sim().is_some_and(is_over)
    }

    /// Runs one tick, and returns the break that its output meets, if any.
    fn step(&mut self) -> Option<Break> {
        self.repeat_what_game_did();
        let is_new_tick = self.history.as_mut()?.step(self.live.sim_mut()?);
        if let Some(game) = self.game.as_mut().filter(|_| is_new_tick) {
            game.feed.check_tick(self.live.sim()?);
        }
        self.version += 1;
        self.staging.follow(self.live.sim()?, self.version);
        // A tick that is run again is already on record.
        let met = if is_new_tick { self.record_output() } else { self.discard_output() };
        self.deselect_if_forgotten();
        met
    }

    /// Runs one tick, and pauses at the end of the run or at a break.
    fn play_one_tick(&mut self) {
        if let Some(sim) = self.live.sim() {
            self.breaks.look_at_nodes(sim);
        }
        let met = self.step().or_else(|| self.breaks.check_nodes(self.live.sim()?));
        let is_over = self.is_over();
        if is_over && !self.playback.ended {
            self.playback.playing = false;
        }
        self.playback.ended = is_over;

        if let Some(met) = met.or_else(|| self.breaks.check_condition(self.live.sim_mut()?)) {
            self.playback.playing = false;
            if self.piloted().is_none() {
                self.selected = met.agent.or(self.selected);
            }
            self.record().status = Some(Status::paused(&met.reason));
            self.add_marker(MarkerKind::Pause, met.agent, met.reason);
        }
    }

    /// Takes what the run has to tell and puts it on record. Returns the break that it meets, if any.
    pub(crate) fn record_output(&mut self) -> Option<Break> {
        let sim = self.live.sim_mut()?;
        let entries = sim.take_log();
        let decisions = sim.inspector_mut().take_decisions();
        let met = self.breaks.check_output(sim.inspector(), &entries, &decisions);
        self.trails.sample(sim, self.selected);
        // The metrics are Lua and may be slow, so they are asked for before the record is locked.
        let ends_old_run = lock(&self.record).old_run.as_ref().is_some_and(|old| old.last_tick == sim.tick());
        let readings = if ends_old_run || is_reading_due(sim) { take_readings(sim, self.selected) } else { Vec::new() };

        let mut record = lock(&self.record);
        record.add_entries(sim.tick(), entries);
        record.add_decisions(decisions);
        record.series.add(sim, readings);
        record.lanes.sample(sim, &self.watched);
        met
    }

    /// Takes what the run has to tell, only to return the break that it meets, if any.
    pub(crate) fn discard_output(&mut self) -> Option<Break> {
        let sim = self.live.sim_mut()?;
        let entries = sim.take_log();
        let decisions = sim.inspector_mut().take_decisions();
        self.breaks.check_output(sim.inspector(), &entries, &decisions)
    }
}
