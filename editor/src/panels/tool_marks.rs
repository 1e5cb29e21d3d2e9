//! What the tools paint over the world: the grid, what is selected, and what a drag would do.

use eframe::egui::{Align2, Color32, FontId, Painter, Rect, Shape, Stroke, StrokeKind, vec2};
use zaroff_engine::Vec2;
use zaroff_session::{Drawing, Grip, Handle, Run};

use super::tools::{Drag, Dragged, Tools};
use crate::camera::FloorOnScreen;

/// It shows on the dark ground and the light, and nothing in a level has it by default.
const MARK_COLOR: Color32 = Color32::from_rgb(255, 150, 30);
const MARK: Stroke = Stroke { width: 2.0, color: MARK_COLOR };
/// Lines of the grid that would be closer than this many points are left out.
const FINEST_GRID: f32 = 9.0;
const MOST_GRID_LINES: f32 = 400.0;

pub struct Marks<'a> {
    pub painter: &'a Painter,
    pub floor: &'a dyn FloorOnScreen,
}

impl Marks<'_> {
    /// It is for the map, on which `seen` is the corners of what is in view. Every fourth line is stronger.
    pub fn grid(&self, mut step: f32, world: Vec2, seen: [Vec2; 2]) {
        if step <= 0.0 {
            return;
        }
        let low = seen[0].max(Vec2::ZERO);
        let high = seen[1].min(world);
        let points_a_metre = self.floor.to_screen(Vec2::X).distance(self.floor.to_screen(Vec2::ZERO));
        while step * points_a_metre < FINEST_GRID || (high - low).max_element() / step > MOST_GRID_LINES {
            step *= 2.0;
        }
        for axis in 0..2 {
            for line in (low[axis] / step).ceil() as i32..=(high[axis] / step) as i32 {
                let ends = [low, high].map(|mut end| {
                    end[axis] = line as f32 * step;
                    self.floor.to_screen(end)
                });
                let opacity = if line % 4 == 0 { 42 } else { 16 };
                self.painter
                    .line_segment(ends, Stroke::new(1.0, Color32::from_rgba_unmultiplied(128, 140, 160, opacity)));
            }
        }
    }

    pub fn selection(&self, run: &Run, drag: Option<&Drag>) {
        let moving = drag.filter(|drag| matches!(drag.what, Dragged::Selection));
        let moved_by = moving.map_or(Vec2::ZERO, |drag| drag.to - drag.from);
        for outline in &run.selection.outlines {
            self.line(&outline.points, moved_by, outline.is_closed);
        }
        for handle in run.selection.handles.iter().filter(|_| moving.is_none()) {
            let middle = self.floor.to_screen(handle.position);
            if matches!(handle.grip, Grip::NewVertex(_)) {
                self.painter.circle(middle, 3.5, Color32::from_gray(40), Stroke::new(1.5, MARK_COLOR));
            } else {
                let square = Rect::from_center_size(middle, vec2(9.0, 9.0));
                self.painter.rect(square, 1.0, Color32::WHITE, Stroke::new(1.5, MARK_COLOR), StrokeKind::Middle);
            }
        }
    }

    /// Outlines what the tool would add, move or erase.
    pub fn preview(&self, run: &Run, tools: &Tools) {
        let Some(Drag { what, from, to }) = &tools.drag else {
            if tools.in_hand.takes_anything() {
                self.pointed_at(run, Vec2::ZERO);
            }
            return;
        };
        match what {
            Dragged::Drawing(Drawing::Wall | Drawing::Door | Drawing::Link) => self.measured_line(*from, *to),
            Dragged::Drawing(_) | Dragged::Box => self.measured_box(*from, *to),
            Dragged::Handle(Handle { grip: Grip::Corner { opposite }, .. }) => self.measured_box(*opposite, *to),
            Dragged::Handle(handle) => {
                self.line(&[handle.position, *to], Vec2::ZERO, false);
                self.caption(*to, format!("{:.2}, {:.2}", to.x, to.y));
            }
            Dragged::Grabbed => self.pointed_at(run, *to - *from),
            Dragged::Selection => {}
        }
    }

    fn pointed_at(&self, run: &Run, moved_by: Vec2) {
        for outline in run.pointed_at.iter().flat_map(|pointed_at| &pointed_at.pick.outlines) {
            self.line(outline, moved_by, true);
        }
    }

    fn line(&self, points: &[Vec2], moved_by: Vec2, is_closed: bool) {
        let points = points.iter().map(|&point| self.floor.to_screen(point + moved_by)).collect();
        self.painter.add(if is_closed { Shape::closed_line(points, MARK) } else { Shape::line(points, MARK) });
    }

    fn measured_line(&self, from: Vec2, to: Vec2) {
        self.line(&[from, to], Vec2::ZERO, false);
        self.caption(to, format!("{:.2} m", from.distance(to)));
    }

    fn measured_box(&self, from: Vec2, to: Vec2) {
        self.line(&[from, from.with_x(to.x), to, to.with_x(from.x)], Vec2::ZERO, true);
        let size = (to - from).abs();
        self.caption(to, format!("{:.2} by {:.2} m", size.x, size.y));
    }

    fn caption(&self, at: Vec2, text: String) {
        let corner = self.floor.to_screen(at) + vec2(8.0, -8.0);
        self.painter.text(corner, Align2::LEFT_BOTTOM, text, FontId::proportional(13.0), MARK_COLOR);
    }
}
