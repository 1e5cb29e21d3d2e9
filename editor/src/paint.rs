//! The engine's figures, painted with egui.

use eframe::egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, vec2};
use zaroff_engine::{Figure, Vec2};

use crate::camera::Lens;
use crate::theme::color;

/// Labels that keep clear of one another. Any more are put where they fall.
const TIDY_LABELS: usize = 120;

/// `halo` goes behind text, so that it can be read over anything.
pub fn figures<'a>(painter: &Painter, lens: Lens, figures: impl Iterator<Item = &'a Figure>, halo: Color32) {
    let mut labels = Vec::new();
    figures.for_each(|one| figure(painter, lens, one, halo, &mut labels));
}

fn figure(painter: &Painter, lens: Lens, figure: &Figure, halo: Color32, labels: &mut Vec<Rect>) {
    let on_screen = |points: &[Vec2]| {
        let points: Vec<Pos2> = points.iter().map(|&point| lens.to_screen(point)).collect();
        painter.clip_rect().intersects(Rect::from_points(&points)).then_some(points)
    };
    match figure {
        Figure::Area { outlines, triangles, color: fill } => {
            painter.add(mesh(lens, triangles.iter().map(|corners| (corners, color(*fill)))));
            // A mesh has hard edges. A line of the same colour softens them, and keeps a hairline wall in view.
            let edges = outlines
                .iter()
                .filter(|outline| fill[3] == 255 && outline.len() < 500)
                .filter_map(|outline| on_screen(outline));
            painter.extend(edges.map(|points| Shape::closed_line(points, Stroke::new(1.0, color(*fill)))));
        }
        Figure::Darts(darts) => {
            painter.add(mesh(lens, darts.iter().map(|dart| (&dart.points, color(dart.color)))));
        }
        Figure::Convex { points, color: fill } => {
            painter.extend(on_screen(points).map(|points| Shape::convex_polygon(points, color(*fill), Stroke::NONE)))
        }
        Figure::Stroke { points, width, color: ink } => {
            let stroke = Stroke::new((width * lens.scale).max(1.0), color(*ink));
            painter.extend(on_screen(points).map(|points| Shape::line(points, stroke)));
        }
        Figure::Label { at, text, color: ink } if painter.clip_rect().expand(100.0).contains(lens.to_screen(*at)) => {
            let galley = painter.layout_no_wrap(text.clone(), FontId::proportional(12.0), color(*ink));
            let wanted = Align2::CENTER_CENTER.anchor_size(lens.to_screen(*at), galley.size());
            let mut lower = (0..3u8).map(|step| wanted.translate(vec2(0.0, 6.5 * f32::from(step))));
            let clear = lower.find(|rect| labels.iter().all(|other| !other.intersects(rect.shrink(1.5))));
            // In a heap it could not be read, and would hide what it names. Zooming in makes room.
            let Some(rect) = clear else { return };
            labels.extend((labels.len() < TIDY_LABELS).then_some(rect));
            painter.rect_filled(rect.expand2(vec2(2.0, -1.0)), 3.0, halo);
            painter.galley(rect.min, galley, color(*ink));
        }
        _ => {}
    }
}

fn mesh<'a>(lens: Lens, triangles: impl ExactSizeIterator<Item = (&'a [Vec2; 3], Color32)>) -> Mesh {
    let mut mesh = Mesh { indices: (0..3 * triangles.len() as u32).collect(), ..Mesh::default() };
    mesh.reserve_vertices(mesh.indices.len());
    for (corners, color) in triangles {
        corners.iter().for_each(|&corner| mesh.colored_vertex(lens.to_screen(corner), color));
    }
    mesh
}
