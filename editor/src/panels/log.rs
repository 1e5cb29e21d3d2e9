//! What is wrong now, and the log of prints, events and warnings up to the present tick.

use eframe::egui::{Label, RichText, ScrollArea, Sense, TextStyle, Ui};

use super::source::{Source, tone};
use super::{Desk, widgets};

#[derive(Default)]
pub struct Log {
    filter: String,
}

impl Log {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, source: &mut Source) {
        let frame = desk.frame;
        let problems = ScrollArea::vertical()
            .id_salt("problems")
            .max_height(ui.available_height() * 0.55)
            .auto_shrink([false, true]);
        problems.show(ui, |ui| {
            for problem in frame.broken.iter().chain(frame.run.iter().flat_map(|run| &run.problems)) {
                let times = if problem.count > 1 { format!(" ({} times)", problem.count) } else { String::new() };
                let text = RichText::new(format!("{}: {}{times}", problem.location(), problem.message))
                    .color(tone(problem).color(ui));
                if ui
                    .add(Label::new(text).sense(Sense::click()))
                    .on_hover_text(RichText::new(problem.to_string()).monospace())
                    .clicked()
                {
                    source.go_to(desk, &problem.file, problem.line);
                }
            }
        });
        let Some(run) = &frame.run else { return };
        widgets::field(ui, &mut self.filter, "Filter the log", "Filter. Click a line to go back to it");
        let record = desk.link.record();
        let past = record.log.partition_point(|line| line.tick <= run.tick);
        let matching: Option<Vec<usize>> = (!self.filter.is_empty())
            .then(|| (0..past).filter(|&at| record.log[at].text.contains(&self.filter)).collect());
        ui.spacing_mut().item_spacing.y = 1.0;
        let (height, count) = (ui.text_style_height(&TextStyle::Monospace), matching.as_ref().map_or(past, Vec::len));
        ScrollArea::vertical().id_salt("log").auto_shrink(false).stick_to_bottom(true).show_rows(
            ui,
            height,
            count,
            |ui, shown| {
                for line in shown.map(|row| &record.log[matching.as_ref().map_or(row, |matching| matching[row])]) {
                    let (tick, text) = (
                        line.tick,
                        format!("{:7.2}  {}", line.tick as f64 / run.tick_rate, widgets::clipped(&line.text)),
                    );
                    if widgets::row(ui, RichText::new(text).monospace().color(line.tone.color(ui))).clicked() {
                        desk.link.send(move |session| session.seek(tick));
                    }
                }
            },
        );
    }
}
