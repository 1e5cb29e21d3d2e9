//! The engine's figures and the stage's captions, painted with egui.

use std::sync::Arc;

use eframe::egui::epaint::Vertex;
use eframe::egui::{
    Align2, Color32, ColorImage, Context, FontId, Galley, Id, Mesh, Painter, Pos2, Rect, Shape, Stroke, TextureHandle,
    TextureId, TextureOptions, pos2, vec2,
};
use zaroff_engine::{Figure, Image, Sprite, Vec2};
use zaroff_stage::{Caption, Pixels, decode};

use crate::camera::{FloorOnScreen, Lens};
use crate::theme::color;

/// Labels that others keep clear of. Any more are put where they fall.
const TIDY_LABELS: usize = 120;
/// A label whose middle is more points than this out of view is left out.
const LABEL_REACH: f32 = 100.0;
/// An outline with this many corners is too dear to soften.
const MOST_SOFTENED_CORNERS: usize = 500;

struct FigurePainter<'a> {
    painter: &'a Painter,
    lens: Lens,
    halo: Color32,
    /// For each label that is still to be painted, from the last to the next. `None` if it has no room.
    labels: Vec<Option<PlacedLabel>>,
}

struct PlacedLabel {
    rect: Rect,
    galley: Arc<Galley>,
}

/// `halo` goes behind text, so that the text can be read over anything.
pub fn figures(painter: &Painter, lens: Lens, level: &[Figure], moving: &[Figure], halo: Color32) {
    let figures = level.iter().chain(moving);
    let labels = place_labels(painter, lens, figures.clone().rev());
    let mut painter = FigurePainter { painter, lens, halo, labels };
    for figure in figures {
        painter.paint(figure);
    }
}

/// In a heap a label could not be read, so one that meets an earlier one is left out. Zooming in makes room.
fn place_labels<'a>(
    painter: &Painter,
    lens: Lens,
    figures: impl Iterator<Item = &'a Figure>,
) -> Vec<Option<PlacedLabel>> {
    let mut taken = Vec::<Rect>::new();
    let mut place = |middle: Pos2, text: &str| {
        if !painter.clip_rect().expand(LABEL_REACH).contains(middle) {
            return None;
        }
        let galley = painter.layout_no_wrap(text.into(), FontId::proportional(12.0), Color32::PLACEHOLDER);
        let rect = Align2::CENTER_CENTER.anchor_size(middle, galley.size());
        if taken.iter().any(|other| other.intersects(rect.shrink(1.5))) {
            return None;
        }
        if taken.len() < TIDY_LABELS {
            taken.push(rect);
        }
        Some(PlacedLabel { rect, galley })
    };
    let placed = |figure: &Figure| {
        if let Figure::Label { at, text, .. } = figure { Some(place(lens.to_screen(*at), text)) } else { None }
    };
    figures.filter_map(placed).collect()
}

/// `corner` is the top left one of the view that they were laid out for.
pub fn captions(painter: &Painter, corner: Pos2, captions: &[Caption]) {
    for caption in captions {
        match caption {
            Caption::Text { at, text, size, color: ink, plate } => {
                let galley = painter.layout_no_wrap(text.clone(), FontId::proportional(*size), color(*ink));
                let rect = Align2::CENTER_CENTER.anchor_size(corner + vec2(at.x, at.y), galley.size());
                painter.rect_filled(rect.expand2(vec2(0.55, 0.12) * *size), 0.6 * size, color(*plate));
                painter.galley(rect.min, galley, color(*ink));
            }
            Caption::Block { at, size, color: fill } => {
                painter.rect_filled(
                    Rect::from_min_size(corner + vec2(at.x, at.y), vec2(size.x, size.y)),
                    0.0,
                    color(*fill),
                );
            }
        }
    }
}

/// It is loaded once. `None` if the graphics driver cannot hold it.
fn texture_of(window: &Context, image: &Image) -> Option<TextureId> {
    if image.size().max_element() as usize > window.input(|input| input.max_texture_side) {
        return None;
    }
    let id = Id::unique(image.id());
    let known = window.data(|data| data.get_temp::<TextureHandle>(id));
    let texture = known.unwrap_or_else(|| {
        let Pixels { size, rgba } = decode(image);
        let texture =
            window.load_texture("image", ColorImage::from_rgba_premultiplied(size, &rgba), TextureOptions::NEAREST);
        window.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    });
    Some(texture.id())
}

impl FigurePainter<'_> {
    fn paint(&mut self, figure: &Figure) {
        match figure {
            Figure::Area { outlines, triangles, color: fill } => self.area(outlines, triangles, color(*fill)),
            Figure::Darts(darts) => self.mesh(darts.iter().map(|dart| (&dart.points, color(dart.color)))),
            Figure::Convex { points, color: fill } => {
                if let Some(points) = self.on_screen(points) {
                    self.painter.add(Shape::convex_polygon(points, color(*fill), Stroke::NONE));
                }
            }
            Figure::Stroke { points, width, color: ink } => {
                if let Some(points) = self.on_screen(points) {
                    let stroke = Stroke::new((width * self.lens.scale).max(1.0), color(*ink));
                    self.painter.add(Shape::line(points, stroke));
                }
            }
            Figure::Sprites { image, sprites, opacity } => self.sprites(image, sprites, *opacity),
            Figure::Label { color: ink, .. } => self.next_label(color(*ink)),
            _ => {}
        }
    }

    /// `None` if all of it is out of view.
    fn on_screen(&self, points: &[Vec2]) -> Option<Vec<Pos2>> {
        let points: Vec<Pos2> = points.iter().map(|&point| self.lens.to_screen(point)).collect();
        self.painter.clip_rect().intersects(Rect::from_points(&points)).then_some(points)
    }

    fn area(&self, outlines: &[Vec<Vec2>], triangles: &[[Vec2; 3]], fill: Color32) {
        self.mesh(triangles.iter().map(|corners| (corners, fill)));
        if !fill.is_opaque() {
            return;
        }
        // A mesh has hard edges. A line of the same colour softens them, and keeps a hairline wall in view.
        for outline in outlines.iter().filter(|outline| outline.len() < MOST_SOFTENED_CORNERS) {
            if let Some(points) = self.on_screen(outline) {
                self.painter.add(Shape::closed_line(points, Stroke::new(1.0, fill)));
            }
        }
    }

    fn mesh<'a>(&self, triangles: impl ExactSizeIterator<Item = (&'a [Vec2; 3], Color32)>) {
        let lens = self.lens;
        let mut mesh = Mesh { indices: (0..3 * triangles.len() as u32).collect(), ..Mesh::default() };
        mesh.reserve_vertices(mesh.indices.len());
        for (corners, color) in triangles {
            for &corner in corners {
                mesh.colored_vertex(lens.to_screen(corner), color);
            }
        }
        self.painter.add(mesh);
    }

    fn sprites(&self, image: &Image, sprites: &[Sprite], opacity: f32) {
        let Some(texture) = texture_of(self.painter.ctx(), image) else { return };
        let mut mesh = Mesh::with_texture(texture);
        let color = Color32::WHITE.gamma_multiply(opacity);
        for sprite in sprites {
            let corners = sprite.corners.map(|corner| self.lens.to_screen(corner));
            if self.painter.clip_rect().intersects(Rect::from_points(&corners)) {
                let first = mesh.vertices.len() as u32;
                mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
                let vertex = |(pos, texel): (Pos2, Vec2)| Vertex { pos, uv: pos2(texel.x, texel.y), color };
                mesh.vertices.extend(corners.into_iter().zip(sprite.texels(image)).map(vertex));
            }
        }
        self.painter.add(mesh);
    }

    fn next_label(&mut self, ink: Color32) {
        if let Some(PlacedLabel { rect, galley }) = self.labels.pop().flatten() {
            self.painter.rect_filled(rect.expand2(vec2(2.0, -1.0)), 3.0, self.halo);
            self.painter.galley(rect.min, galley, ink);
        }
    }
}
