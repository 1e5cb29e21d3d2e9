//! The run that the last branch left behind, beside the new one.

use eframe::egui::{Grid, RichText, ScrollArea, Ui};
use zaroff_session::{Command, Marker, OldRun, Record, Run, SeriesKind, Tone, value_at};

use super::context::PanelContext;
use super::widgets;
use crate::theme::Colored;
use crate::words;

/// Of each run, from the branch on.
const MOST_EVENTS_LISTED: usize = 200;

pub fn show(ui: &mut Ui, context: &PanelContext, run: &Run) {
    let record = context.link.record();
    let Some(old) = &record.old_run else {
        ui.weak(
            "Go back along the timeline, change something and play on. The old run and the new are then compared here.",
        );
        return;
    };
    let [branch, end] = [old.branched_at, old.last_tick].map(|tick| run.seconds_at(tick));
    ui.horizontal_wrapped(|ui| {
        ui.label(format!("The runs part at {branch:.2} s. The old one went on to {end:.2} s."));
        if ui.button("Run the new one as far").clicked() {
            context.link.send(Command::Seek { tick: old.last_tick, select: None });
        }
    });
    ui.weak("This is one seed, so a difference may be luck. Sweep, in Test, compares many.");
    ui.separator();
    metrics(ui, run, &record, old);
    ui.separator();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.columns_const(|[left, right]| {
            events(left, run, "Events of the old run", old.markers.iter());
            events(
                right,
                run,
                "Events of the new run",
                record.markers.iter().filter(|marker| marker.tick > old.branched_at),
            );
        });
    });
}

fn metrics(ui: &mut Ui, run: &Run, record: &Record, old: &OldRun) {
    let now = run.seconds_at(run.tick.min(old.last_tick));
    let series = || record.series.iter().filter(|(key, _)| key.kind == SeriesKind::Metric);
    // Metrics are not read in every tick, so this goes back to a time at which both runs were read.
    let times_read = series().flat_map(|(key, samples)| {
        let old_samples = old.series.get(key);
        let is_in_old = move |time: &f64| old_samples.binary_search_by(|old| old.time.total_cmp(time)).is_ok();
        samples.iter().rev().map(|sample| sample.time).filter(|time| *time <= now).find(is_in_old)
    });
    let time = times_read.reduce(f64::max).unwrap_or(now);
    Grid::new("metrics").striped(true).spacing([24.0, 3.0]).show(ui, |ui| {
        widgets::column_titles(ui, &[&format!("Metric at {time:.2} s"), "old run", "new run", "change"]);
        for (key, samples) in series() {
            let values = [old.series.get(key), samples].map(|samples| value_at(samples, time));
            ui.label(&key.name);
            for (value, which) in values.into_iter().zip(["old", "new"]) {
                let text = value.map_or("-".into(), words::number);
                widgets::named(ui.monospace(&text), &format!("{which} {}: {text}", key.name));
            }
            if let [Some(before), Some(after)] = values
                && before != after
            {
                let sign = if after > before { "+" } else { "" };
                ui.label(
                    RichText::new(format!("{sign}{}", words::number(after - before)))
                        .monospace()
                        .color(Tone::Warning.color(ui)),
                );
            }
            ui.end_row();
        }
    });
}

fn events<'a>(ui: &mut Ui, run: &Run, title: &str, markers: impl Iterator<Item = &'a Marker> + Clone) {
    let count = markers.clone().count();
    ui.strong(format!("{title} ({count})"));
    for marker in markers.take(MOST_EVENTS_LISTED) {
        let text = format!("{:.2} s  {}", run.seconds_at(marker.tick), widgets::clipped(&marker.text));
        ui.add(
            eframe::egui::Label::new(RichText::new(text).color(marker.kind.color(ui)))
                .wrap()
                .halign(eframe::egui::Align::Min),
        );
    }
    if count > MOST_EVENTS_LISTED {
        ui.weak(format!("and {} more", count - MOST_EVENTS_LISTED));
    }
}
