//! The controls along the top.

use eframe::egui::{self, Button, DragValue, Slider, Ui, vec2};

use crate::app::Editor;

#[derive(Clone, Copy)]
pub enum Action {
    PlayOrPause,
    Step,
    Restart,
    Fit,
    Deselect,
}

pub fn show(ui: &mut Ui, editor: &mut Editor) -> Option<Action> {
    let mut pressed = None;
    let mut button = |ui: &mut Ui, label: &str, tip: &str, action: Action| {
        if ui.add(Button::new(label).min_size(vec2(56.0, 22.0))).on_hover_text(tip).clicked() {
            pressed = Some(action);
        }
    };
    let mut reseeded = false;
    ui.add_space(3.0);
    ui.horizontal_wrapped(|ui| {
        button(
            ui,
            if editor.playback.playing { "Pause" } else { "Play" },
            "Play or pause (Space)",
            Action::PlayOrPause,
        );
        button(ui, "Step", "Pause, and advance by one tick (.)", Action::Step);
        button(ui, "Restart", "Start again from the files as they are now (R)", Action::Restart);
        ui.separator();
        let label = ui.label("Seed");
        let seed =
            ui.add(DragValue::new(&mut editor.seed).speed(0.05).update_while_editing(false)).labelled_by(label.id);
        reseeded = seed.on_hover_text("The same seed gives the same run. Changing it restarts").changed();
        let label = ui.label("Speed");
        ui.add(Slider::new(&mut editor.playback.speed, 0.1..=32.0).logarithmic(true).max_decimals(1).suffix("×"))
            .labelled_by(label.id);
        ui.separator();
        ui.checkbox(&mut editor.view.sight, "Sight")
            .on_hover_text("Sight cones. In a crowd, or for sight all round, only the selected agent's");
        ui.checkbox(&mut editor.view.footprints, "Footsteps")
            .on_hover_text("The last footprints of agents with the steps gait");
        ui.checkbox(&mut editor.view.roadmap, "Roadmap").on_hover_text("Its nodes, its edges and the marks on it");
        button(ui, "Fit", "Show the whole world (F). Drag to pan, scroll to zoom", Action::Fit);
        ui.separator();
        if let Some(sim) = editor.live.sim() {
            ui.monospace(format!("{:.2} s  tick {}", sim.time(), sim.tick()));
            if editor.playback.ended {
                let text = if sim.is_finished() { "Finished" } else { "Time is up" };
                ui.label(egui::RichText::new(text).color(ui.visuals().warn_fg_color))
                    .on_hover_text("Play goes on past the end; Restart begins again");
            }
        }
    });
    ui.add_space(1.0);
    pressed.or(reseeded.then_some(Action::Restart))
}
