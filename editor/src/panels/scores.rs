//! A choice's options, as bars, factor by factor.

use eframe::egui::{Grid, Label, ProgressBar, RichText, Sense, Ui};
use zaroff_engine::inspect::{LeftOut, OptionReport, SourceQuery};
use zaroff_session::{Command, Tone};

use super::context::PanelContext;
use super::widgets;
use crate::theme::Colored;

pub fn show(ui: &mut Ui, context: &PanelContext, choice: &str, options: &[OptionReport]) {
    let longest = options.iter().map(|option| option.score).fold(1.0, f64::max);
    Grid::new("options").min_col_width(0.0).spacing([8.0, 2.0]).show(ui, |ui| {
        for option in options {
            let link = |ui: &mut Ui, text: RichText, factor: Option<usize>| {
                if ui.add(Label::new(text).extend().sense(Sense::click())).clicked() {
                    let query = SourceQuery::Option { choice: choice.into(), option: option.name.clone(), factor };
                    context.link.send(Command::Reveal(query));
                }
            };
            let name = RichText::new(&option.name);
            link(ui, if option.lead.is_some() { widgets::highlighted(ui, name) } else { name }, None);
            bar(ui, option.score / longest, 10.0, if option.lead.is_some() { Tone::Good } else { Tone::Plain });
            ui.label(standing(option));
            ui.end_row();
            for (position, factor) in option.factors.iter().enumerate() {
                link(ui, RichText::new(format!("  × {}", factor.name)).weak(), Some(position));
                bar(ui, factor.value, 5.0, Tone::Faint);
                let tone = if factor.value > 0.0 { Tone::Faint } else { Tone::Warning };
                ui.label(RichText::new(format!("{:.2}", factor.value)).color(tone.color(ui)));
                ui.end_row();
            }
        }
    });
}

fn bar(ui: &mut Ui, share: f64, height: f32, tone: Tone) {
    let bar = ProgressBar::new(share.clamp(0.0, 1.0) as f32).desired_width(80.0).desired_height(height);
    ui.add(bar.corner_radius(0).fill(tone.color(ui)));
}

fn standing(option: &OptionReport) -> String {
    let score = option.score;
    match (option.left_out, option.lead) {
        (Some(LeftOut::CoolingDown), _) => "cooling down".into(),
        (Some(LeftOut::EndedAtOnce), _) => format!("{score:.2}, but ended at once"),
        (None, Some(lead)) if lead > 0.0 => format!("{score:.2} + {lead:.2}"),
        (None, _) => format!("{score:.2}"),
    }
}
