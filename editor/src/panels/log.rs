//! What is wrong now, and the log of prints, events and warnings up to the present tick.

use eframe::egui::{RichText, ScrollArea, Ui};
use zaroff_session::{Command, Run};

use super::context::PanelContext;
use super::widgets;
use crate::theme::Colored;
use crate::words;

/// The share of the panel's height that the problems may take.
const PROBLEMS_SHARE: f32 = 0.55;
/// Lines wrap, so each that is listed must be laid out. The log lists this many, and as many more at each asking.
const PAGE: usize = 150;

#[derive(Default)]
pub struct Log {
    filter: String,
    earlier_pages: usize,
}

impl Log {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let area = ScrollArea::vertical().id_salt("problems").max_height(ui.available_height() * PROBLEMS_SHARE);
        area.auto_shrink([false, true]).show(ui, |ui| problems(ui, context));
        if let Some(run) = &context.frame.run {
            if widgets::field(ui, &mut self.filter, "Filter the log", "Filter. Click a line to go back to it").changed()
            {
                self.earlier_pages = 0;
            }
            let area = ScrollArea::vertical().id_salt("log").auto_shrink(false).stick_to_bottom(true);
            area.show(ui, |ui| self.lines(ui, context, run));
        }
    }

    fn lines(&mut self, ui: &mut Ui, context: &PanelContext, run: &Run) {
        let log = &context.link.record().log;
        let until_now = log.range(..log.partition_point(|line| line.tick <= run.tick));
        let mut newest_first = until_now.rev().filter(|line| line.text.contains(&self.filter));
        let listed: Vec<_> = newest_first.by_ref().take((self.earlier_pages + 1) * PAGE).collect();
        if newest_first.next().is_some() && ui.button("Show earlier lines").clicked() {
            self.earlier_pages += 1;
        }
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().interact_size.y = 15.0;
        for line in listed.into_iter().rev() {
            ui.horizontal_top(|ui| {
                ui.label(RichText::new(format!("{:6.2}", run.seconds_at(line.tick))).monospace().weak());
                if widgets::row(ui, RichText::new(widgets::clipped(&line.text)).color(line.tone.color(ui))).clicked() {
                    context.link.send(Command::Seek { tick: line.tick, select: None });
                }
            });
        }
    }
}

fn problems(ui: &mut Ui, context: &mut PanelContext) {
    for problem in context.frame.problems() {
        let times = if problem.count > 1 { format!(" ({} times)", problem.count) } else { String::new() };
        let text = RichText::new(format!("{}{times}", words::problem(problem, context.frame)));
        let row = widgets::row(ui, text.color(problem.severity.color(ui)));
        if row.on_hover_text(RichText::new(problem.to_string()).monospace()).clicked() {
            context.show_line_of(problem);
        }
    }
}
