//! Which stretch of the run the timeline shows, and where each tick falls on it.

use eframe::egui::{PointerButton, Rect, Response, Ui};
use zaroff_session::Run;

use crate::camera::zoom_factor;

/// Seconds that the whole run is taken to span, at least.
const SHORTEST_RUN: f64 = 10.0;
/// Ticks across, at the closest.
const FEWEST_TICKS: f64 = 20.0;

#[derive(Clone, Copy)]
pub struct Stretch {
    pub first_tick: f64,
    pub ticks: f64,
}

#[derive(Default)]
pub struct Zoom {
    /// `None` for the whole run.
    stretch: Option<Stretch>,
    /// The present tick in the last frame.
    last_tick: u64,
}

pub struct Scale {
    pub rect: Rect,
    pub stretch: Stretch,
}

fn whole(run: &Run) -> Stretch {
    let ticks = ((run.last_tick - run.first_tick) as f64).max(SHORTEST_RUN * run.tick_rate);
    Stretch { first_tick: run.first_tick as f64, ticks }
}

impl Zoom {
    pub fn is_zoomed(&self) -> bool {
        self.stretch.is_some()
    }

    pub fn show_all(&mut self) {
        self.stretch = None;
    }

    /// Keeps a tick where it is.
    pub fn zoom_by(&mut self, run: &Run, factor: f64, about: f64) {
        let Stretch { first_tick, ticks } = self.stretch.unwrap_or(whole(run));
        let new_ticks = (ticks / factor).max(FEWEST_TICKS);
        self.set(run, Stretch { first_tick: about - (about - first_tick) * new_ticks / ticks, ticks: new_ticks });
    }

    fn set(&mut self, run: &Run, Stretch { first_tick, ticks }: Stretch) {
        let all = whole(run);
        // While the run plays, there must be room ahead of the present.
        let latest_start = all.first_tick + all.ticks - ticks / 4.0;
        self.stretch =
            (ticks < all.ticks).then(|| Stretch { first_tick: first_tick.clamp(all.first_tick, latest_start), ticks });
    }

    /// The stretch turns a page when the present moves out of it.
    pub fn stretch(&mut self, run: &Run) -> Stretch {
        let has_moved = std::mem::replace(&mut self.last_tick, run.tick) != run.tick;
        if let Some(Stretch { first_tick, ticks }) = self.stretch
            && has_moved
            && !(first_tick..=first_tick + ticks).contains(&(run.tick as f64))
        {
            self.set(run, Stretch { first_tick: run.tick as f64 - ticks / 4.0, ticks });
        }
        self.stretch.unwrap_or(whole(run))
    }

    /// The wheel zooms, and a drag with the right button pans.
    pub fn follow_pointer(&mut self, ui: &Ui, run: &Run, response: &Response, scale: &Scale) {
        let Some(pointer) = response.hover_pos().or(response.interact_pointer_pos()) else { return };
        let factor = zoom_factor(ui);
        if factor != 1.0 {
            self.zoom_by(run, factor.into(), scale.tick_at(pointer.x) as f64);
        }
        let dragged = if response.dragged_by(PointerButton::Secondary) { response.drag_delta().x } else { 0.0 };
        let moved = dragged + ui.input(|input| input.smooth_scroll_delta.x);
        if let Some(Stretch { first_tick, ticks }) = self.stretch.filter(|_| moved != 0.0) {
            self.set(run, Stretch { first_tick: first_tick - f64::from(moved / scale.rect.width()) * ticks, ticks });
        }
    }
}

impl Scale {
    /// A tick outside the stretch falls outside the bar.
    pub fn x_of(&self, tick: u64) -> f32 {
        let share = (tick as f64 - self.stretch.first_tick) / self.stretch.ticks;
        self.rect.left() + self.rect.width() * share as f32
    }

    pub fn tick_at(&self, x: f32) -> u64 {
        let share = f64::from((x - self.rect.left()) / self.rect.width()).clamp(0.0, 1.0);
        (self.stretch.first_tick + share * self.stretch.ticks).round() as u64
    }

    /// The part of the bar between two ticks.
    pub fn between(&self, from: u64, to: u64) -> Rect {
        let [left, right] = [from, to].map(|tick| self.rect.x_range().clamp(self.x_of(tick)));
        self.rect.with_min_x(left).with_max_x(right)
    }
}
