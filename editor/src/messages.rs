//! The bottom panel: what is wrong now, and a log of reloads, prints and events.

use std::collections::VecDeque;

use eframe::egui::{Color32, Label, RichText, ScrollArea, TextStyle, Ui};
use zaroff_engine::{Diagnostic, Entry, Live, Severity, Sim, Update};

const LONGEST_LOG: usize = 2000;

#[derive(Clone, Copy)]
enum Tone {
    Plain,
    Good,
    Warning,
    Bad,
}

impl Tone {
    fn color(self, ui: &Ui) -> Color32 {
        match self {
            Self::Plain => ui.visuals().text_color(),
            Self::Good if ui.visuals().dark_mode => Color32::from_rgb(110, 210, 130),
            Self::Good => Color32::DARK_GREEN,
            Self::Warning => ui.visuals().warn_fg_color,
            Self::Bad if ui.visuals().dark_mode => Color32::from_rgb(255, 115, 105),
            Self::Bad => ui.visuals().error_fg_color,
        }
    }
}

#[derive(Default)]
pub struct Messages {
    log: VecDeque<(Tone, String)>,
    /// The outcome of the last reload, which a busy log would soon scroll away.
    status: Option<(Tone, String)>,
}

impl Messages {
    fn write(&mut self, tone: Tone, time: f64, text: &str) {
        if self.log.len() == LONGEST_LOG {
            self.log.pop_front();
        }
        self.log.push_back((tone, format!("{time:7.2} s  {}", text.replace('\n', " "))));
    }

    pub fn updated(&mut self, update: &Update, time: f64) {
        let files = update.files.iter().filter_map(|file| file.file_name()?.to_str()).collect::<Vec<_>>().join(", ");
        match &update.result {
            Ok(notices) => {
                self.write(Tone::Good, time, &format!("reloaded {files}"));
                notices.iter().for_each(|notice| self.write(Tone::Warning, time, notice));
                let text = [format!("Reloaded {files} at {time:.1} s")]
                    .iter()
                    .chain(notices)
                    .cloned()
                    .collect::<Vec<_>>()
                    .join("; ");
                self.status = Some((if notices.is_empty() { Tone::Good } else { Tone::Warning }, text));
            }
            Err(_) => self.write(Tone::Bad, time, &format!("not loaded after the change to {files}")),
        }
    }

    pub fn restarted(&mut self, succeeded: bool, seed: u64) {
        if succeeded {
            *self = Self::default();
            self.write(Tone::Good, 0.0, &format!("restarted with seed {seed}"));
        }
    }

    pub fn collect(&mut self, sim: &mut Sim) {
        let who = |agent: Option<zaroff_engine::AgentId>| {
            agent.map_or("rules".into(), |agent| format!("#{}", agent.number()))
        };
        for entry in sim.take_log() {
            let (tone, tick, text) = match entry {
                Entry::Printed { tick, agent, text } => (Tone::Plain, tick, format!("{}: {text}", who(agent))),
                Entry::Event { tick, agent, name, data } if data.is_null() => {
                    (Tone::Plain, tick, format!("{} emitted {name}", who(agent)))
                }
                Entry::Event { tick, agent, name, data } => {
                    (Tone::Plain, tick, format!("{} emitted {name} {data}", who(agent)))
                }
                Entry::Problem(problem) => {
                    (tone_of(&problem), sim.tick(), format!("{}: {}", problem.location(), problem.message))
                }
                _ => continue,
            };
            self.write(tone, tick as f64 / sim.tick_rate(), &text);
        }
    }

    pub fn show(&self, ui: &mut Ui, live: &Live) {
        let (tone, status) = match (live.broken(), live.sim(), &self.status) {
            (Some(_), Some(_), _) => (Tone::Bad, "The saved files do not load, so the old code is still running"),
            (Some(_), None, _) => (Tone::Bad, "The files do not load"),
            (None, _, Some((tone, text))) => (*tone, text.as_str()),
            _ if live.project().is_builtin() => {
                (Tone::Plain, "This pack is built in. To edit a copy: zaroff new my-pack --from <its name>")
            }
            _ => (Tone::Plain, "Watching for changes: edit a script or the scenario, and save"),
        };
        ui.add_space(4.0);
        ui.label(RichText::new(status).strong().color(tone.color(ui)));
        ui.separator();
        let problems: Vec<&Diagnostic> = live
            .broken()
            .into_iter()
            .flat_map(|problems| &problems.0)
            .chain(live.sim().into_iter().flat_map(Sim::problems))
            .collect();
        if problems.is_empty() {
            return self.show_log(ui);
        }
        let width = ui.available_width() * 0.64;
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(width);
                ScrollArea::vertical()
                    .id_salt("problems")
                    .auto_shrink(false)
                    .show(ui, |ui| problems.iter().for_each(|problem| show_problem(ui, problem)));
            });
            ui.separator();
            ui.vertical(|ui| self.show_log(ui));
        });
    }

    fn show_log(&self, ui: &mut Ui) {
        let height = ui.text_style_height(&TextStyle::Monospace);
        ScrollArea::vertical().id_salt("log").auto_shrink(false).stick_to_bottom(true).show_rows(
            ui,
            height,
            self.log.len(),
            |ui, shown| {
                for (tone, text) in self.log.range(shown) {
                    ui.add(Label::new(RichText::new(text).monospace().color(tone.color(ui))).truncate());
                }
            },
        );
    }
}

fn tone_of(problem: &Diagnostic) -> Tone {
    if problem.severity == Severity::Error { Tone::Bad } else { Tone::Warning }
}

fn show_problem(ui: &mut Ui, problem: &Diagnostic) {
    let text = problem.to_string();
    let (headline, details) = text.split_once('\n').unwrap_or((&text, ""));
    ui.label(RichText::new(headline).color(tone_of(problem).color(ui)));
    ui.label(RichText::new(details).monospace());
    ui.add_space(4.0);
}
