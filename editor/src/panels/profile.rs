//! Where the time of a tick goes.

use eframe::egui::{Grid, ProgressBar, RichText, Ui};
use zaroff_engine::inspect::SourceQuery;
use zaroff_session::{Command, Run};

use super::context::PanelContext;
use super::widgets;

pub fn show(ui: &mut Ui, context: &PanelContext, run: &Run) {
    let timings = &run.lists.timings;
    if timings.ticks == 0 {
        ui.weak("Play to measure.");
        return;
    }
    let ticks = timings.ticks as f64;
    let total = timings.phases.iter().map(|phase| phase.nanoseconds).sum::<u64>().max(1);
    let milliseconds_a_tick = |nanoseconds: u64| nanoseconds as f64 / ticks / 1e6;
    let tick_takes = milliseconds_a_tick(total);
    let top_speed = 1000.0 / tick_takes / run.tick_rate;
    ui.label(format!("A tick takes {tick_takes:.3} ms, which allows {top_speed:.1} times real speed."));

    let show_cost = |ui: &mut Ui, nanoseconds: u64| {
        ui.monospace(format!("{:7.3}", milliseconds_a_tick(nanoseconds)));
        let share = nanoseconds as f32 / total as f32;
        ui.add(ProgressBar::new(share).desired_width(60.0).desired_height(8.0).corner_radius(2));
    };
    ui.horizontal_top(|ui| {
        Grid::new("phases").striped(true).show(ui, |ui| {
            widgets::column_titles(ui, &["Phase", "ms a tick"]);
            for phase in &timings.phases {
                ui.label(&phase.name);
                show_cost(ui, phase.nanoseconds);
                ui.end_row();
            }
        });
        ui.add_space(14.0);
        Grid::new("scripts").striped(true).show(ui, |ui| {
            widgets::column_titles(ui, &["Script", "ms a tick", "", "calls a tick"]);
            for script in &timings.scripts {
                let name = ui.link(RichText::new(&script.definition));
                if name.on_hover_text("Its time on all threads together").clicked() {
                    let definition = script.definition.clone();
                    context.link.send(Command::Reveal(SourceQuery::Definition { definition }));
                }
                show_cost(ui, script.nanoseconds);
                ui.monospace(format!("{:.1}", script.calls as f64 / ticks));
                ui.end_row();
            }
        });
    });
}
