//! Where the time of a tick goes: of the usual one, and of the worst.

use eframe::egui::{Grid, ProgressBar, RichText, Ui};
use zaroff_engine::inspect::{PhaseTiming, ScriptTiming, SourceQuery, WorstTickTiming};
use zaroff_session::{Command, Run};

use super::context::PanelContext;
use super::widgets;

const NANOSECONDS_PER_MILLISECOND: f64 = 1e6;

#[derive(Default)]
pub struct Profile {
    shows_worst: bool,
}

/// What some ticks were spent on.
struct Breakdown<'a> {
    ticks: u64,
    phases: &'a [PhaseTiming],
    scripts: &'a [ScriptTiming],
}

impl Profile {
    pub fn show(&mut self, ui: &mut Ui, context: &PanelContext, run: &Run) {
        let timings = &run.lists.timings;
        if timings.ticks == 0 {
            ui.weak("Play to measure.");
            return;
        }
        let usual = Breakdown { ticks: timings.ticks, phases: &timings.phases, scripts: &timings.scripts };
        let tick_takes = usual.milliseconds_a_tick(usual.nanoseconds());
        let top_speed = 1000.0 / tick_takes / run.tick_rate;
        let words = format!("A tick takes {tick_takes:.3} ms, which allows {top_speed:.1} times real speed.");
        ui.radio_value(&mut self.shows_worst, false, words);
        if let Some(worst) = &timings.worst {
            ui.horizontal(|ui| self.offer_worst(ui, context, worst));
        }
        match timings.worst.as_ref().filter(|_| self.shows_worst) {
            Some(worst) => Breakdown { ticks: 1, phases: &worst.phases, scripts: &worst.scripts }.show(ui, context),
            None => usual.show(ui, context),
        }
        if self.shows_worst {
            ui.horizontal_wrapped(|ui| offer_next_worst(ui, context, &timings.next_worst));
        }
        for wait in &timings.waits {
            ui.weak(wait.to_string().replace('`', ""));
        }
    }

    fn offer_worst(&mut self, ui: &mut Ui, context: &PanelContext, worst: &WorstTickTiming) {
        let took = worst.nanoseconds() as f64 / NANOSECONDS_PER_MILLISECOND;
        let dearest = worst.dearest_phase();
        let words = format!("The worst took {took:.3} ms, and most went on {dearest}.");
        ui.radio_value(&mut self.shows_worst, true, words).on_hover_text("The longest since the last reload");
        if ui.link(format!("Go to tick {}", worst.tick)).clicked() {
            context.link.send(Command::Seek { tick: worst.tick, select: None });
        }
    }
}

fn offer_next_worst(ui: &mut Ui, context: &PanelContext, ticks: &[WorstTickTiming]) {
    ui.weak("The next worst:");
    for tick in ticks {
        let took = tick.nanoseconds() as f64 / NANOSECONDS_PER_MILLISECOND;
        let link = ui.link(format!("tick {} ({took:.3} ms)", tick.tick));
        if link.on_hover_text(format!("Most went on {}", tick.dearest_phase())).clicked() {
            context.link.send(Command::Seek { tick: tick.tick, select: None });
        }
    }
}

impl Breakdown<'_> {
    fn nanoseconds(&self) -> u64 {
        self.phases.iter().map(|phase| phase.nanoseconds).sum::<u64>().max(1)
    }

    fn milliseconds_a_tick(&self, nanoseconds: u64) -> f64 {
        nanoseconds as f64 / self.ticks as f64 / NANOSECONDS_PER_MILLISECOND
    }

    fn show_cost(&self, ui: &mut Ui, nanoseconds: u64) {
        ui.monospace(format!("{:7.3}", self.milliseconds_a_tick(nanoseconds)));
        let share = nanoseconds as f32 / self.nanoseconds() as f32;
        ui.add(ProgressBar::new(share).desired_width(60.0).desired_height(8.0).corner_radius(2));
    }

    fn show(&self, ui: &mut Ui, context: &PanelContext) {
        ui.horizontal_top(|ui| {
            Grid::new("phases").striped(true).show(ui, |ui| {
                widgets::column_titles(ui, &["Phase", "ms a tick"]);
                for phase in self.phases {
                    ui.label(&phase.name);
                    self.show_cost(ui, phase.nanoseconds);
                    ui.end_row();
                }
            });
            ui.add_space(14.0);
            Grid::new("scripts").striped(true).show(ui, |ui| {
                widgets::column_titles(ui, &["Script", "ms a tick", "", "calls a tick"]);
                for script in self.scripts {
                    let name = ui.link(RichText::new(&script.definition));
                    if name.on_hover_text("Its time on all threads together").clicked() {
                        let definition = script.definition.clone();
                        context.link.send(Command::Reveal(SourceQuery::Definition { definition }));
                    }
                    self.show_cost(ui, script.nanoseconds);
                    ui.monospace(format!("{:.1}", script.calls as f64 / self.ticks as f64));
                    ui.end_row();
                }
            });
        });
    }
}
