//! Figures and captions, painted without a window.

use std::collections::BTreeMap;

use glam::Vec2;
use tiny_skia::{
    FillRule, FilterQuality, IntSize, LineCap, LineJoin, Paint, PathBuilder, Pattern, Pixmap, Rect, SpreadMode, Stroke,
    Transform,
};
use zaroff_engine::{Figure, Image, Rgba, Sprite};

use super::text::{draw_text, paint, text_width};
use crate::captions::Caption;

/// The size of a label's letters, in pixels.
const LABEL_SIZE: f32 = 13.0;
/// What an image that is damaged is shown as.
const MISSING: Rgba = [255, 0, 255, 255];

/// The pixels of an image, row by row from the top.
pub struct Pixels {
    /// The width and the height.
    pub size: [usize; 2],
    /// Red, green and blue have been multiplied by alpha.
    pub rgba: Vec<u8>,
}

fn decode_pixmap(image: &Image) -> Pixmap {
    let missing = || Picture::new(Vec2::ONE, MISSING).pixmap;
    Pixmap::decode_png(image.png()).unwrap_or_else(|_| missing())
}

/// An image that is damaged comes out as one magenta pixel.
pub fn decode(image: &Image) -> Pixels {
    let pixmap = decode_pixmap(image);
    Pixels { size: [pixmap.width() as usize, pixmap.height() as usize], rgba: pixmap.take() }
}

/// An opaque picture.
#[derive(Clone)]
pub struct Picture {
    pub(super) pixmap: Pixmap,
    /// By their ids.
    images: BTreeMap<u64, Pixmap>,
}

impl Picture {
    /// It is at least a pixel each way.
    pub fn new(size: Vec2, background: Rgba) -> Self {
        let size = size.round().max(Vec2::ONE);
        let pixmap = Pixmap::new(size.x as u32, size.y as u32).expect("it has a size");
        let mut picture = Self { pixmap, images: BTreeMap::new() };
        picture.clear(background);
        picture
    }

    /// `None` unless there are as many pixels as the size asks for.
    pub fn from_pixels(Pixels { size: [width, height], rgba }: Pixels) -> Option<Self> {
        let pixmap = Pixmap::from_vec(rgba, IntSize::from_wh(width as u32, height as u32)?)?;
        Some(Self { pixmap, images: BTreeMap::new() })
    }

    /// Gives up its pixels.
    pub fn into_pixels(self) -> Pixels {
        Pixels { size: [self.pixmap.width() as usize, self.pixmap.height() as usize], rgba: self.pixmap.take() }
    }

    /// In pixels.
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.pixmap.width() as f32, self.pixmap.height() as f32)
    }

    /// Fills it with one colour.
    pub fn clear(&mut self, [red, green, blue, alpha]: Rgba) {
        self.pixmap.fill(tiny_skia::Color::from_rgba8(red, green, blue, alpha));
    }

    /// As a PNG file.
    pub fn png(&self) -> Vec<u8> {
        self.pixmap.encode_png().expect("it is written to memory")
    }

    /// The world's (0, 0) goes at the pixel `origin`, and `scale` is the pixels in a metre.
    pub fn paint_figure(&mut self, figure: &Figure, origin: Vec2, scale: f32) {
        let to_pixels = Transform::from_row(scale, 0.0, 0.0, scale, origin.x, origin.y);
        match figure {
            Figure::Area { outlines, color, .. } => self.fill(outlines, *color, to_pixels),
            Figure::Convex { points, color } => self.fill(std::slice::from_ref(points), *color, to_pixels),
            Figure::Darts(darts) => {
                for dart in darts {
                    self.fill(&[dart.points.into()], dart.color, to_pixels);
                }
            }
            Figure::Stroke { points, width, color } => {
                if let Some(path) = path(std::slice::from_ref(points), to_pixels) {
                    self.pixmap.stroke_path(
                        &path,
                        &paint(*color),
                        &round_stroke(width * scale),
                        Transform::identity(),
                        None,
                    );
                }
            }
            Figure::Sprites { image, sprites, opacity } => {
                for sprite in sprites.iter() {
                    self.paint_sprite(image, sprite, *opacity, to_pixels);
                }
            }
            Figure::Label { at, text, color } => {
                draw_text(&mut self.pixmap, origin + *at * scale, text, LABEL_SIZE, *color)
            }
            _ => {}
        }
    }

    /// `scale` is the pixels in one of the caption's points.
    pub fn paint_caption(&mut self, caption: &Caption, scale: f32) {
        match caption {
            Caption::Text { at, text, size, color, plate } => {
                let (at, size) = (*at * scale, size * scale);
                let half = Vec2::X * text_width(text, size) / 2.0;
                if let Some(path) = path(&[vec![at - half, at + half]], Transform::identity()) {
                    self.pixmap.stroke_path(
                        &path,
                        &paint(*plate),
                        &round_stroke(1.5 * size),
                        Transform::identity(),
                        None,
                    );
                }
                draw_text(&mut self.pixmap, at, text, size, *color);
            }
            Caption::Block { at, size, color } => {
                if let Some(rect) = Rect::from_xywh(at.x, at.y, size.x, size.y) {
                    self.pixmap.fill_rect(rect, &paint(*color), Transform::from_scale(scale, scale), None);
                }
            }
        }
    }

    fn fill(&mut self, outlines: &[Vec<Vec2>], color: Rgba, to_pixels: Transform) {
        if let Some(path) = path(outlines, to_pixels) {
            self.pixmap.fill_path(&path, &paint(color), FillRule::EvenOdd, Transform::identity(), None);
        }
    }

    fn paint_sprite(&mut self, image: &Image, sprite: &Sprite, opacity: f32, to_pixels: Transform) {
        let source = self.images.entry(image.id()).or_insert_with(|| decode_pixmap(image));
        let source_size = Vec2::new(source.width() as f32, source.height() as f32);
        let [low, _, high, _] = sprite.texels(image).map(|texel| texel * source_size);
        let [corner, right, _, below] = sprite.corners;
        let across = (right - corner) / (high.x - low.x);
        let down = (below - corner) / (high.y - low.y);
        let origin = corner - across * low.x - down * low.y;
        let placing =
            Transform::from_row(across.x, across.y, down.x, down.y, origin.x, origin.y).post_concat(to_pixels);
        let shader = Pattern::new(source.as_ref(), SpreadMode::Pad, FilterQuality::Nearest, opacity, placing);
        // Soft edges would show as seams between tiles.
        let paint = Paint { shader, anti_alias: false, ..Paint::default() };
        if let Some(path) = path(&[sprite.corners.into()], to_pixels) {
            self.pixmap.fill_path(&path, &paint, FillRule::EvenOdd, Transform::identity(), None);
        }
    }
}

fn round_stroke(width: f32) -> Stroke {
    Stroke { width: width.max(1.0), line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() }
}

fn path(polylines: &[Vec<Vec2>], to_pixels: Transform) -> Option<tiny_skia::Path> {
    let mut builder = PathBuilder::new();
    for polyline in polylines {
        if let Some((first, rest)) = polyline.split_first() {
            builder.move_to(first.x, first.y);
            for point in rest {
                builder.line_to(point.x, point.y);
            }
        }
    }
    builder.finish()?.transform(to_pixels)
}
