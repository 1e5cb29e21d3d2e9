//! The controls of time along the bottom.

use eframe::egui::{Align, Button, DragValue, Label, Layout, RichText, Slider, Ui, vec2};
use zaroff_session::{Coalescing, Command, Following, HISTORY_BYTES, Run, Tone};

use super::context::PanelContext;
use super::time_scale::Zoom;
use super::{lanes, timeline_bar, widgets};
use crate::theme::{Colored, mark_color};
use crate::words;

const MEGABYTE: usize = 1 << 20;
/// Points across that the legend needs.
const LEGEND_WIDTH: f32 = 300.0;

pub struct Timeline {
    speed: f32,
    /// The seed, while it is being dragged.
    dragged_seed: Option<u64>,
    zoom: Zoom,
}

impl Default for Timeline {
    fn default() -> Self {
        Self { speed: 1.0, dragged_seed: None, zoom: Zoom::default() }
    }
}

fn button(ui: &mut Ui, label: &str, tip: &str) -> bool {
    ui.add(Button::new(label).min_size(vec2(48.0, 22.0))).on_hover_text(tip).clicked()
}

impl Timeline {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            play_buttons(ui, context);
            if context.frame.following.is_none() {
                self.restart_controls(ui, context);
            }
            self.speed_slider(ui, context);
            if let Some(run) = &context.frame.run {
                present_tick(ui, context, run);
                if ui.available_width() > LEGEND_WIDTH {
                    ui.with_layout(Layout::right_to_left(Align::Center), legend);
                }
            }
        });
        if let Some(run) = &context.frame.run {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                let left = ui.cursor().left();
                self.zoom_buttons(ui, run);
                ui.add_space(left + lanes::NAME_WIDTH - ui.cursor().left());
                timeline_bar::show(ui, context, run, &mut self.zoom);
            });
            lanes::show(ui, context, run, &mut self.zoom);
        }
        ui.add_space(2.0);
    }

    fn zoom_buttons(&mut self, ui: &mut Ui, run: &Run) {
        let size = vec2(28.0, 22.0);
        for (label, name, factor) in [("−", "Zoom the timeline out", 0.5), ("+", "Zoom the timeline in", 2.0)] {
            let button = widgets::named(ui.add(Button::new(label).min_size(size)), name);
            if button.on_hover_text(format!("{name}. So does scrolling over it, and a right-drag pans")).clicked() {
                self.zoom.zoom_by(run, factor, run.tick as f64);
            }
        }
        if ui.add_enabled(self.zoom.is_zoomed(), Button::new("Whole run").min_size(size)).clicked() {
            self.zoom.show_all();
        }
    }

    fn restart_controls(&mut self, ui: &mut Ui, context: &PanelContext) {
        let clicked = button(ui, "Restart", "Start again, with the files and edits as they are now (R)");
        let label = ui.label("Seed");
        let mut seed = self.dragged_seed.unwrap_or(context.frame.seed);
        let field = ui.add(DragValue::new(&mut seed).speed(0.05).update_while_editing(false)).labelled_by(label.id);
        let is_dragged = field.on_hover_text("The same seed gives the same run. Changing it restarts").dragged();
        self.dragged_seed = is_dragged.then_some(seed);
        if clicked || (!is_dragged && seed != context.frame.seed) {
            context.link.send(Command::Restart { seed });
        }
    }

    fn speed_slider(&mut self, ui: &mut Ui, context: &PanelContext) {
        let label = ui.label("Speed");
        ui.spacing_mut().slider_width = 80.0;
        let slider = Slider::new(&mut self.speed, 0.1..=64.0).logarithmic(true).max_decimals(1).suffix("×");
        if ui.add(slider).labelled_by(label.id).changed() {
            context.link.send(Command::SetSpeed(self.speed));
        }
    }
}

fn play_buttons(ui: &mut Ui, context: &PanelContext) {
    let is_playing = context.frame.playing;
    if button(ui, if is_playing { "Pause" } else { "Play" }, "Play or pause (Space)") {
        context.link.send(if is_playing { Command::Pause } else { Command::Play });
    }
    if button(ui, "Back", "One tick back (,). One second: [") {
        context.link.send(Command::StepBy(-1));
    }
    if button(ui, "Step", "One tick on (.). One second: ]") {
        context.link.send(Command::StepBy(1));
    }
}

/// The tick and the time, and whether they are in the past or at the end.
fn present_tick(ui: &mut Ui, context: &mut PanelContext, run: &Run) {
    let label = ui.label("Tick");
    let mut tick = context.frame.seeking.unwrap_or(run.tick);
    let field = ui.add(DragValue::new(&mut tick).update_while_editing(false));
    let field = field.labelled_by(label.id).on_hover_text("Type a tick to go to it");
    // While the run plays, each tick would wipe out what is being typed.
    if field.changed() || (field.has_focus() && context.frame.playing) {
        context.link.send_latest(Coalescing::Scrubbing, Command::Seek { tick, select: None });
    }
    let megabytes = run.history_bytes as f64 / MEGABYTE as f64;
    let history = format!("History takes {megabytes:.1} of {} MB", HISTORY_BYTES / MEGABYTE);
    ui.monospace(format!("{:.2} s", run.seconds_at(run.tick))).on_hover_text(history);

    let warning = Tone::Warning.color(ui);
    if let Some(following) = &context.frame.following {
        standing_with_game(ui, context, following);
    } else if run.tick < run.last_tick {
        ui.colored_label(warning, "Replaying").on_hover_text("This is the past. Any edit starts a new run from here");
        let tip = "Forget what came after, and go on from here with the files and edits as they are now";
        if button(ui, "Branch here", tip) {
            context.link.send(Command::Branch);
        }
    } else if let Some(ending) = run.ending {
        let tip = "Play goes on past the end; Restart begins again";
        ui.colored_label(warning, words::ending(ending)).on_hover_text(tip);
    }
}

fn standing_with_game(ui: &mut Ui, context: &mut PanelContext, following: &Following) {
    let warning = Tone::Warning.color(ui);
    if following.is_recording {
        ui.label("Recording").on_hover_text("This is what a game did. It can be asked about, but not changed");
    } else if following.is_with_game {
        ui.colored_label(Tone::Good.color(ui), "Live").on_hover_text("Tweaks and the console change the game");
    } else if following.is_connected {
        ui.colored_label(warning, "Looking back").on_hover_text("The game goes on, and tweaks change it as it is now");
        if button(ui, "Back to the game", "Go to where the game is now, and follow it") {
            context.link.send(Command::GoToGame);
        }
    } else if button(ui, "Attach again", "Leave this run for that of the game that is listening now") {
        context.leave_for(Command::AttachAgain);
    }
    if let Some(news) = &following.news {
        ui.add(Label::new(RichText::new(news).color(warning)).truncate());
    }
}

/// It is laid out from the right.
fn legend(ui: &mut Ui) {
    for (kind, name) in words::MARKER_KINDS.into_iter().rev() {
        ui.label(RichText::new(name).weak());
        widgets::swatch(ui, mark_color(ui, kind));
    }
}
