//! The view of the world.

use eframe::egui::{
    self, Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, WidgetInfo,
};
use zaroff_engine::{AgentId, Figure, Rgba, Sim, Vec2, View};

use crate::camera::{Camera, Lens};

/// Points by which a click may miss an agent.
const CLICK_SLACK: f32 = 14.0;

pub fn color([r, g, b, a]: Rgba) -> Color32 {
    Color32::from_rgba_unmultiplied(r, g, b, a)
}

pub fn show(ui: &mut Ui, sim: Option<&Sim>, camera: &mut Camera, view: &mut View) {
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "World"));
    painter.rect_filled(response.rect, 0.0, Color32::from_rgb(18, 20, 25));
    let Some(sim) = sim else {
        let text = "This pack does not load yet.\nMend the error below and save, and it will start.";
        painter.text(
            response.rect.center(),
            Align2::CENTER_CENTER,
            text,
            FontId::proportional(16.0),
            Color32::LIGHT_GRAY,
        );
        return;
    };
    camera.drag(camera.lens(response.rect, sim.size()), response.drag_delta());
    if let Some(pointer) = response.hover_pos() {
        let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp());
        camera.zoom(response.rect, sim.size(), pointer, factor);
    }
    let lens = camera.lens(response.rect, sim.size());
    let under = |pointer: Option<Pos2>| agent_at(sim, lens, pointer?);
    if response.clicked() {
        view.selected = under(response.interact_pointer_pos());
    }
    view.pixel = 1.0 / lens.scale;
    sim.level_figures().iter().chain(&sim.figures(view)).for_each(|figure| paint(&painter, lens, figure));
    if let Some(agent) = under(response.hover_pos()).filter(|_| !response.dragged()) {
        let label = format!("#{}  {}", agent.number(), sim.activity(agent));
        response.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text_at_pointer(label);
    }
}

fn agent_at(sim: &Sim, lens: Lens, pointer: Pos2) -> Option<AgentId> {
    let misses =
        sim.poses().map(|pose| ((pose.position.distance(lens.to_world(pointer)) - pose.radius) * lens.scale, pose.id));
    misses.filter(|(miss, _)| *miss < CLICK_SLACK).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
}

fn paint(painter: &Painter, lens: Lens, figure: &Figure) {
    let on_screen = |points: &[Vec2]| {
        let points: Vec<Pos2> = points.iter().map(|&point| lens.to_screen(point)).collect();
        painter.clip_rect().intersects(Rect::from_points(&points)).then_some(points)
    };
    match figure {
        Figure::Area { outlines, triangles, color: fill } => {
            let mut mesh = Mesh::default();
            for corners in triangles {
                let first = mesh.vertices.len() as u32;
                corners.iter().for_each(|&corner| mesh.colored_vertex(lens.to_screen(corner), color(*fill)));
                mesh.add_triangle(first, first + 1, first + 2);
            }
            painter.add(mesh);
            // A mesh has hard edges. A line of the same colour softens them, and keeps a hairline wall in view.
            let edges = outlines
                .iter()
                .filter(|outline| fill[3] == 255 && outline.len() < 500)
                .filter_map(|outline| on_screen(outline));
            painter.extend(edges.map(|points| Shape::closed_line(points, Stroke::new(1.0, color(*fill)))));
        }
        Figure::Convex { points, color: fill } => {
            painter.extend(on_screen(points).map(|points| Shape::convex_polygon(points, color(*fill), Stroke::NONE)))
        }
        Figure::Stroke { points, width, color: ink } => {
            painter.extend(
                on_screen(points)
                    .map(|points| Shape::line(points, Stroke::new((width * lens.scale).max(1.0), color(*ink)))),
            );
        }
        Figure::Label { at, text, color: ink } => drop(painter.text(
            lens.to_screen(*at),
            Align2::CENTER_CENTER,
            text,
            FontId::proportional(13.0),
            color(*ink),
        )),
        _ => {}
    }
}
