//! Where the time of a tick goes.

use eframe::egui::{Grid, ProgressBar, RichText, Ui};
use zaroff_engine::inspect::SourceQuery;

use super::{Desk, widgets};
use crate::session::Run;

pub fn show(ui: &mut Ui, desk: &Desk, run: &Run) {
    let timings = &run.lists.timings;
    if timings.ticks == 0 {
        ui.weak("Play to measure.");
        return;
    }
    let (ticks, total) = (timings.ticks as f64, timings.phases.iter().map(|(_, time)| time).sum::<u64>().max(1));
    let milliseconds = |time: u64| time as f64 / ticks / 1e6;
    let most = 1000.0 / milliseconds(total) / run.tick_rate;
    ui.label(format!("A tick takes {:.3} ms, which allows {most:.1} times real speed.", milliseconds(total)));
    let cost = |ui: &mut Ui, time: u64| {
        ui.monospace(format!("{:7.3}", milliseconds(time)));
        ui.add(ProgressBar::new(time as f32 / total as f32).desired_width(60.0).desired_height(8.0).corner_radius(2));
    };
    let titles = |ui: &mut Ui, titles: &[&str]| {
        titles.iter().for_each(|title| drop(ui.weak(*title)));
        ui.end_row();
    };
    ui.horizontal_top(|ui| {
        Grid::new("phases").striped(true).show(ui, |ui| {
            titles(ui, &["Phase", "ms a tick"]);
            for &(phase, time) in &timings.phases {
                ui.label(phase);
                cost(ui, time);
                ui.end_row();
            }
        });
        ui.add_space(14.0);
        Grid::new("scripts").striped(true).show(ui, |ui| {
            titles(ui, &["Script", "ms a tick", "", "calls a tick"]);
            for (name, calls, time) in &timings.scripts {
                if ui.link(RichText::new(name)).on_hover_text("Its time on all threads together").clicked() {
                    widgets::reveal(desk, SourceQuery::within(name, &[]));
                }
                cost(ui, *time);
                ui.monospace(format!("{:.1}", *calls as f64 / ticks));
                ui.end_row();
            }
        });
    });
}
