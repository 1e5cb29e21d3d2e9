//! Saving the view as a picture, or a stretch of the timeline as a GIF. The run is sent to each frame's tick in turn.

use std::path::PathBuf;

use eframe::egui::Rect;
use zaroff_engine::{Rgba, Vec2};
use zaroff_session::{Command, Link, Run};
use zaroff_stage::{Caption, GifFrame, Picture, write_gif};

use super::context::PanelContext;
use crate::camera::{FloorOnScreen, Lens};
use crate::gl::{Screen, Shot};

/// The most pixels down a picture, however tall the view is.
const TALLEST: f32 = 4096.0;

/// What the view shows in this frame.
pub enum Subject<'a> {
    Map { lens: Lens, background: Rgba },
    Solid { shot: Shot, screen: &'a Screen },
}

pub struct Filming {
    path: PathBuf,
    /// In pixels.
    width: f32,
    /// `None` for one picture.
    reel: Option<Reel>,
}

struct Reel {
    next_tick: u64,
    last_tick: u64,
    ticks_per_frame: u64,
    /// The tick that the run was at.
    return_to: u64,
    frames: Vec<GifFrame>,
    last_picture: Option<Picture>,
}

impl Filming {
    pub fn picture(path: PathBuf, width: f32) -> Self {
        Self { path, width, reel: None }
    }

    pub fn gif(path: PathBuf, width: f32, [from, to]: [u64; 2], ticks_per_frame: u64, run: &Run, link: &Link) -> Self {
        link.send(Command::Seek { tick: from, select: None });
        let reel = Reel {
            next_tick: from,
            last_tick: to,
            ticks_per_frame,
            return_to: run.tick,
            frames: Vec::new(),
            last_picture: None,
        };
        Self { path, width, reel: Some(reel) }
    }

    pub fn progress(&self) -> String {
        let Some(reel) = &self.reel else { return "Saving a picture".into() };
        let frames_left = reel.last_tick.saturating_sub(reel.next_tick) / reel.ticks_per_frame;
        format!("Making a GIF, with {frames_left} frames to go. Esc gives up")
    }

    /// Returns whether it is over.
    pub fn take_frame(
        &mut self,
        context: &PanelContext,
        run: &Run,
        view: Rect,
        subject: &Subject,
        captions: &[Caption],
    ) -> bool {
        let link = context.link;
        if self.reel.is_some() && !link.is_answered_by(context.frame) {
            return false;
        }
        let Some(picture) = photograph(run, view, self.width, subject, captions) else { return true };
        let path = self.path.clone();
        let Some(reel) = &mut self.reel else {
            link.send(Command::SavePicture { path, contents: picture.png() });
            return true;
        };
        if run.tick != reel.next_tick || reel.last_picture.as_ref().is_some_and(|last| last.size() != picture.size()) {
            link.send(Command::ShowError("The GIF was given up, because the run was moved or the view resized".into()));
            return true;
        }
        reel.add(picture, run.tick_rate);
        if reel.next_tick <= reel.last_tick {
            link.send(Command::Seek { tick: reel.next_tick, select: None });
            return false;
        }
        let mut contents = Vec::new();
        write_gif(std::mem::take(&mut reel.frames), &mut contents).expect("it is written to memory");
        link.send(Command::Seek { tick: reel.return_to, select: None });
        link.send(Command::SavePicture { path, contents });
        true
    }
}

impl Reel {
    fn add(&mut self, picture: Picture, tick_rate: f64) {
        let seconds = self.ticks_per_frame as f64 / tick_rate;
        self.frames.push(match &self.last_picture {
            Some(last) => GifFrame::after(last, &picture, seconds),
            None => GifFrame::whole(&picture, seconds),
        });
        self.last_picture = Some(picture);
        self.next_tick += self.ticks_per_frame;
    }
}

/// `None` if the graphics driver fails, which the view then reports.
fn photograph(run: &Run, view: Rect, width: f32, subject: &Subject, captions: &[Caption]) -> Option<Picture> {
    let scale = (width / view.width().max(1.0)).min(TALLEST / view.height().max(1.0));
    let size = (Vec2::new(view.width(), view.height()) * scale).round();
    let mut picture = match subject {
        Subject::Solid { shot, screen } => Picture::from_pixels(screen.photograph(shot, size.as_ivec2().into())?)?,
        Subject::Map { lens, background } => {
            let origin = lens.to_screen(Vec2::ZERO) - view.min;
            let mut picture = Picture::new(size, *background);
            for figure in run.level.iter().chain(&run.figures) {
                picture.paint_figure(figure, Vec2::new(origin.x, origin.y) * scale, lens.scale * scale);
            }
            picture
        }
    };
    for caption in captions {
        picture.paint_caption(caption, scale);
    }
    Some(picture)
}
