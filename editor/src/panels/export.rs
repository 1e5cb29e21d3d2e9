//! The form that saves a picture, a GIF, an animation or the run itself.

use std::path::{Path, PathBuf};

use eframe::egui::{DragValue, Ui};
use zaroff_session::{Command, Link, Run, Tone};

use super::filming::Filming;
use super::widgets;
use crate::theme::Colored;

/// The seconds up to the present that a stretch covers at first.
const USUAL_SECONDS: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Medium {
    Run,
    Picture,
    Gif,
    Animation,
}

impl Medium {
    fn extension(self) -> &'static str {
        match self {
            Self::Run => "save",
            Self::Picture => "png",
            Self::Gif => "gif",
            Self::Animation => "glb",
        }
    }

    fn heading(self) -> &'static str {
        match self {
            Self::Run => "Save the run, to carry on from this tick",
            Self::Picture => "Save a picture of the view",
            Self::Gif => "Save the view as a GIF",
            Self::Animation => "Save an animation for Blender or a game engine",
        }
    }
}

pub struct Export {
    medium: Medium,
    /// The folder that a relative path starts from.
    home: PathBuf,
    file: String,
    /// In seconds.
    from: f64,
    to: f64,
    /// In pixels.
    width: u32,
    frames_a_second: u32,
}

impl Export {
    pub fn new(medium: Medium, project_name: &str, run: &Run, home: &Path) -> Self {
        let earliest = run.seconds_at(run.first_tick);
        let from = (run.seconds_at(run.tick) - USUAL_SECONDS).max(earliest);
        Self {
            medium,
            home: home.to_owned(),
            file: format!("{}.{}", project_name.replace('/', "-"), medium.extension()),
            from,
            to: (from + USUAL_SECONDS).min(run.seconds_at(run.last_tick)),
            width: if medium == Medium::Gif { 720 } else { 1600 },
            frames_a_second: 10,
        }
    }

    /// It gets its extension if it has not been given that.
    fn path(&self) -> PathBuf {
        let (name, extension) = (self.file.trim(), self.medium.extension());
        let has_extension = Path::new(name).extension().is_some_and(|given| given.eq_ignore_ascii_case(extension));
        if has_extension { name.into() } else { format!("{name}.{extension}").into() }
    }

    pub fn would_replace(&self) -> bool {
        self.home.join(self.path()).exists()
    }

    pub fn has_name(&self) -> bool {
        !self.file.trim().is_empty()
    }

    pub fn show_form(&mut self, ui: &mut Ui, run: &Run) {
        ui.heading(self.medium.heading());
        widgets::field(ui, &mut self.file, "File name", "the file's name");
        ui.weak(format!("In {}", self.home.display()));
        if matches!(self.medium, Medium::Gif | Medium::Animation) {
            let (earliest, latest) = (run.seconds_at(run.first_tick), run.seconds_at(run.last_tick));
            ui.horizontal(|ui| {
                labelled(ui, "From", DragValue::new(&mut self.from).range(earliest..=latest).speed(0.1).suffix(" s"));
                labelled(ui, "to", DragValue::new(&mut self.to).range(self.from..=latest).speed(0.1).suffix(" s"));
            });
        }
        ui.horizontal(|ui| {
            if matches!(self.medium, Medium::Picture | Medium::Gif) {
                labelled(ui, "Width", DragValue::new(&mut self.width).range(64..=4096).suffix(" pixels"));
            }
            if self.medium == Medium::Gif {
                labelled(ui, "Frames a second", DragValue::new(&mut self.frames_a_second).range(1..=50));
            }
        });
        if self.would_replace() {
            ui.colored_label(Tone::Warning.color(ui), format!("{} is there already.", self.path().display()));
        }
    }

    /// Returns what the view must do, if anything.
    pub fn begin(&self, run: &Run, link: &Link) -> Option<Filming> {
        let tick_at = |seconds: f64| ((seconds * run.tick_rate).round() as u64).clamp(run.first_tick, run.last_tick);
        let [from, to] = [self.from, self.to].map(tick_at);
        let ticks_per_frame = (run.tick_rate / f64::from(self.frames_a_second)).ceil() as u64;
        match self.medium {
            Medium::Run => {
                link.send(Command::SaveRun(self.path()));
                None
            }
            Medium::Picture => Some(Filming::picture(self.path(), self.width as f32)),
            Medium::Gif => Some(Filming::gif(self.path(), self.width as f32, [from, to], ticks_per_frame, run, link)),
            Medium::Animation => {
                link.send(Command::SaveAnimation { path: self.path(), from, to });
                None
            }
        }
    }
}

fn labelled(ui: &mut Ui, label: &str, value: DragValue) {
    let label = ui.label(label);
    ui.add(value).labelled_by(label.id);
}
