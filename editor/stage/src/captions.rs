//! What is written over a view: the scoreboard, speech, bars and names. Lengths are the view's own points.

use glam::{Vec2, Vec3};
use zaroff_engine::inspect::Scoreboard;
use zaroff_engine::{Rgba, Tag};

use crate::camera::Projection;
use crate::cast::Standing;
use crate::decals::Label;

const BAR_SIZE: Vec2 = Vec2::new(30.0, 4.0);
/// A letter is taken to be this share of its size wide, since only a painter knows its font.
const LETTER_WIDTH: f32 = 0.52;
/// With more figures than this, labels no longer keep clear of them.
const MOST_AVOIDED: usize = 300;
const MOST_LABELS: usize = 120;

const WHITE: Rgba = [255, 255, 255, 255];
const INK: Rgba = [28, 30, 36, 255];
const GOLD: Rgba = [255, 215, 90, 255];
const DARK_PLATE: Rgba = [16, 18, 24, 200];
const LIGHT_PLATE: Rgba = [255, 255, 255, 235];
const FAINT_PLATE: Rgba = [255, 255, 255, 90];

/// One thing to paint over a view.
#[derive(Clone, Debug, PartialEq)]
pub enum Caption {
    /// One line, on a plate with round corners.
    Text {
        /// Its middle.
        at: Vec2,
        /// What it says.
        text: String,
        /// The height of its letters.
        size: f32,
        /// Of its letters.
        color: Rgba,
        /// Of its plate.
        plate: Rgba,
    },
    /// A filled rectangle.
    Block {
        /// Its top left corner.
        at: Vec2,
        /// Its width and height.
        size: Vec2,
        /// Its colour.
        color: Rgba,
    },
}

/// The scores go along the top of a view of this size, and the banner below them.
pub fn scoreboard_captions(scoreboard: &Scoreboard, view: Vec2) -> Vec<Caption> {
    let line = |text: String, height: f32, largest: f32, color: Rgba| {
        let size = largest.min(0.9 * view.x / (LETTER_WIDTH * text.chars().count() as f32));
        Caption::Text { at: Vec2::new(view.x / 2.0, height), text, size, color, plate: DARK_PLATE }
    };
    let scores = (!scoreboard.scores.is_empty()).then(|| line(scoreboard.scores.join("     "), 20.0, 16.0, WHITE));
    let banner = scoreboard.banner.clone().map(|banner| line(banner, 58.0, 26.0, GOLD));
    scores.into_iter().chain(banner).collect()
}

#[derive(Clone, Copy)]
struct Extent {
    middle: Vec2,
    half: Vec2,
}

/// Places captions so that none hides a figure or another caption. One that has no room is left out.
pub(crate) struct Layout<'a> {
    projection: &'a Projection,
    taken: Vec<Extent>,
    captions: Vec<Caption>,
}

impl<'a> Layout<'a> {
    pub fn new(projection: &'a Projection, figures: &[Standing]) -> Self {
        let extent = |standing: &Standing| {
            let (feet, eyes) = (projection.to_view(standing.feet)?, projection.to_view(standing.eyes)?);
            let height = feet.distance(eyes);
            Some(Extent { middle: feet.midpoint(eyes), half: Vec2::new(0.15, 0.5) * height })
        };
        let taken =
            if figures.len() <= MOST_AVOIDED { figures.iter().filter_map(extent).collect() } else { Vec::new() };
        Self { projection, taken, captions: Vec::new() }
    }

    pub fn finish(self) -> Vec<Caption> {
        self.captions
    }

    /// Bars and speech go over a figure's head.
    pub fn add_bars_and_speech(&mut self, standing: &Standing, tag: &Tag) {
        let Some(head) = self.projection.to_view(standing.eyes + Vec3::Y * 0.25) else { return };
        let mut top = head - Vec2::Y * 4.0;
        for bar in &tag.bars {
            top.y -= BAR_SIZE.y + 2.0;
            let at = top - Vec2::X * BAR_SIZE.x / 2.0;
            self.captions.push(Caption::Block { at: at - 1.0, size: BAR_SIZE + 2.0, color: DARK_PLATE });
            self.captions.push(Caption::Block { at, size: BAR_SIZE * Vec2::new(bar.share, 1.0), color: bar.color });
        }
        if let Some(speech) = &tag.speech {
            let mut heights = [11.0, 30.0, 49.0].into_iter();
            heights.any(|height| self.add_text(top - Vec2::Y * height, speech, 13.0, INK, LIGHT_PLATE));
        }
    }

    /// A name goes under a figure's feet.
    pub fn add_name(&mut self, standing: &Standing, name: &str) {
        if let Some(feet) = self.projection.to_view(standing.feet) {
            self.add_text(feet + Vec2::Y * 13.0, name, 10.5, INK, FAINT_PLATE);
        }
    }

    pub fn add_label(&mut self, label: &Label) {
        if let Some(at) = self.projection.to_view(label.at) {
            self.add_text(at, &label.text, 11.0, label.color, [0; 4]);
        }
    }

    /// Returns whether there was room.
    fn add_text(&mut self, at: Vec2, text: &str, size: f32, color: Rgba, plate: Rgba) -> bool {
        let half = Vec2::new(LETTER_WIDTH * text.chars().count() as f32, 1.2) * size / 2.0;
        let is_in_view = (at + half).cmpgt(Vec2::ZERO).all() && (at - half).cmplt(self.projection.size).all();
        let overlaps = |other: &Extent| (other.middle - at).abs().cmplt(other.half + half).all();
        let has_room = is_in_view && self.taken.len() < MOST_AVOIDED + MOST_LABELS && !self.taken.iter().any(overlaps);
        if has_room {
            self.taken.push(Extent { middle: at, half });
            self.captions.push(Caption::Text { at, text: text.to_owned(), size, color, plate });
        }
        has_room
    }
}
