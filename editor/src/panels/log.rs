//! What is wrong now, and the log of prints, events and warnings up to the present tick.

use eframe::egui::{Label, RichText, ScrollArea, Sense, TextStyle, Ui};
use zaroff_session::{Command, Run};

use super::context::PanelContext;
use super::source::Source;
use super::widgets;
use crate::theme::Colored;

/// The share of the panel's height that the problems may take.
const PROBLEMS_SHARE: f32 = 0.55;

#[derive(Default)]
pub struct Log {
    filter: String,
}

impl Log {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext, source: &mut Source) {
        let area = ScrollArea::vertical().id_salt("problems").max_height(ui.available_height() * PROBLEMS_SHARE);
        area.auto_shrink([false, true]).show(ui, |ui| problems(ui, context, source));
        if let Some(run) = &context.frame.run {
            widgets::field(ui, &mut self.filter, "Filter the log", "Filter. Click a line to go back to it");
            self.lines(ui, context, run);
        }
    }

    fn lines(&self, ui: &mut Ui, context: &PanelContext, run: &Run) {
        let log = &context.link.record().log;
        let until_now = log.partition_point(|line| line.tick <= run.tick);
        // With no filter, a row is a line, and nothing need be listed.
        let filtered: Option<Vec<usize>> = (!self.filter.is_empty())
            .then(|| (0..until_now).filter(|&line| log[line].text.contains(&self.filter)).collect());
        let row_count = filtered.as_ref().map_or(until_now, Vec::len);

        ui.spacing_mut().item_spacing.y = 1.0;
        let row_height = ui.text_style_height(&TextStyle::Monospace);
        let area = ScrollArea::vertical().id_salt("log").auto_shrink(false).stick_to_bottom(true);
        area.show_rows(ui, row_height, row_count, |ui, rows| {
            for row in rows {
                let line = &log[filtered.as_ref().map_or(row, |lines| lines[row])];
                let text = format!("{:7.2}  {}", run.seconds_at(line.tick), widgets::clipped(&line.text));
                if widgets::row(ui, RichText::new(text).monospace().color(line.tone.color(ui))).clicked() {
                    context.link.send(Command::Seek { tick: line.tick, select: None });
                }
            }
        });
    }
}

fn problems(ui: &mut Ui, context: &mut PanelContext, source: &mut Source) {
    for problem in context.frame.problems() {
        let times = if problem.count > 1 { format!(" ({} times)", problem.count) } else { String::new() };
        let text = RichText::new(format!("{}: {}{times}", problem.location(), problem.message));
        let label = ui.add(Label::new(text.color(problem.severity.color(ui))).sense(Sense::click()));
        if label.on_hover_text(RichText::new(problem.to_string()).monospace()).clicked() {
            source.go_to(context, &problem.file, problem.line);
        }
    }
}
