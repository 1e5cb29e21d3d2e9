//! The tools that select, move, draw and erase in the world.

use eframe::egui::{Align2, FontId, Painter, PointerButton, Response, Shape, Stroke, Ui, vec2};
use zaroff_engine::Vec2;
use zaroff_session::{Command, Drawing, Run};

use super::context::PanelContext;
use crate::camera::FloorOnScreen;
use crate::layout::Pane;

/// Metres that drawing and moving snap to.
const SNAP: f32 = 0.25;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tool {
    #[default]
    Select,
    Move,
    Draw(Drawing),
    Group,
    Erase,
}

impl Tool {
    const ALL: [Self; 8] = [
        Self::Select,
        Self::Move,
        Self::Draw(Drawing::Wall),
        Self::Draw(Drawing::Block),
        Self::Draw(Drawing::Door),
        Self::Draw(Drawing::Place),
        Self::Group,
        Self::Erase,
    ];

    fn label(self) -> &'static str {
        match self {
            Self::Select => "Select",
            Self::Move => "Move",
            Self::Draw(Drawing::Wall) => "Wall",
            Self::Draw(Drawing::Block) => "Block",
            Self::Draw(Drawing::Door) => "Door",
            Self::Draw(Drawing::Place) => "Place",
            Self::Group => "Group",
            Self::Erase => "Erase",
        }
    }

    pub fn tip(self) -> &'static str {
        match self {
            Self::Select => "Click an agent to ask why. Drag to move the view, scroll to zoom",
            Self::Move => "Drag an agent, a wall, a door or a place",
            Self::Draw(Drawing::Wall) => "Drag to draw a thin wall",
            Self::Draw(Drawing::Block) => "Drag to draw a solid rectangle",
            Self::Draw(Drawing::Door) => "Drag across a gap between walls, from the hinge",
            Self::Draw(Drawing::Place) => "Drag to mark out a named area",
            Self::Group => "Click to add a new group of agents",
            Self::Erase => "Click an agent, a wall, a door or a place to delete it",
        }
    }

    /// Whether it acts on whatever is under the pointer, rather than only on agents.
    pub fn takes_anything(self) -> bool {
        matches!(self, Self::Move | Self::Erase)
    }
}

#[derive(Clone, Copy)]
struct Drag {
    from: Vec2,
    to: Vec2,
}

#[derive(Default)]
pub struct Tools {
    pub in_hand: Tool,
    drag: Option<Drag>,
}

impl Tools {
    /// Goes back to selecting. Returns whether another tool was in hand.
    pub fn put_down(&mut self) -> bool {
        std::mem::take(self).in_hand != Tool::Select
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub fn show_buttons(&mut self, ui: &mut Ui) {
        for tool in Tool::ALL {
            ui.selectable_value(&mut self.in_hand, tool, tool.label()).on_hover_text(tool.tip());
        }
    }

    /// Turns clicks and drags on the world into commands.
    pub fn handle_pointer(&mut self, ui: &Ui, context: &mut PanelContext, world: &Response, lens: &dyn FloorOnScreen) {
        let Some(pointer) = world.interact_pointer_pos().map(|point| lens.pointer(point)) else { return };
        let position = pointer.position;
        let tool = self.in_hand;
        let snaps = !ui.input(|input| input.modifiers.shift);
        let snapped = |point: Vec2| if snaps { (point / SNAP).round() * SNAP } else { point };

        if world.clicked() {
            context.bring_forward = (tool == Tool::Group).then_some(Pane::Tweak);
            context.link.send(match tool {
                Tool::Group => Command::AddGroup(snapped(position)),
                Tool::Erase => Command::Erase(pointer),
                _ => Command::SelectAt(pointer),
            });
        }
        let is_moving = tool == Tool::Move;
        if world.drag_started_by(PointerButton::Primary) && matches!(tool, Tool::Move | Tool::Draw(_)) {
            let pressed_at = ui.input(|input| input.pointer.press_origin());
            let pressed = pressed_at.map_or(pointer, |origin| lens.pointer(origin));
            let origin = pressed.position;
            self.drag = Some(Drag { from: if is_moving { origin } else { snapped(origin) }, to: position });
            context.link.send(Command::Grab(is_moving.then_some(pressed)));
        }
        if let Some(drag) = &mut self.drag {
            // A move snaps by its length, so that what is off the grid keeps its offset.
            drag.to = if is_moving { drag.from + snapped(position - drag.from) } else { snapped(position) };
        }
        if let Some(Drag { from, to }) = self.drag.take_if(|_| world.drag_stopped()) {
            context.link.send(match tool {
                Tool::Draw(drawing) => Command::Draw { drawing, from, to },
                _ => Command::Drop { moved_by: to - from },
            });
        }
    }

    /// Outlines what the tool would add, move or erase.
    pub fn paint_preview(&self, ui: &Ui, painter: &Painter, lens: &dyn FloorOnScreen, run: &Run) {
        let stroke = Stroke::new(2.0, ui.visuals().selection.stroke.color);
        if let Tool::Draw(drawing) = self.in_hand
            && let Some(drag) = self.drag
        {
            paint_drawing(painter, lens, drawing, drag, stroke);
        } else if self.in_hand.takes_anything()
            && let Some(pointed_at) = &run.pointed_at
        {
            let moved_by = self.drag.map_or(Vec2::ZERO, |drag| drag.to - drag.from);
            for outline in &pointed_at.pick.outlines {
                let points = outline.iter().map(|&point| lens.to_screen(point + moved_by)).collect();
                painter.add(Shape::closed_line(points, stroke));
            }
        }
    }
}

fn paint_drawing(painter: &Painter, lens: &dyn FloorOnScreen, drawing: Drawing, drag: Drag, stroke: Stroke) {
    let start = lens.to_screen(drag.from);
    let end = lens.to_screen(drag.to);
    let size = (drag.to - drag.from).abs();
    let measure = match drawing {
        Drawing::Wall | Drawing::Door => {
            painter.line_segment([start, end], stroke);
            format!("{:.2} m", size.length())
        }
        Drawing::Block | Drawing::Place => {
            let corners = [drag.from, drag.from.with_x(drag.to.x), drag.to, drag.to.with_x(drag.from.x)];
            painter.add(Shape::closed_line(corners.map(|corner| lens.to_screen(corner)).into(), stroke));
            format!("{:.2} by {:.2} m", size.x, size.y)
        }
    };
    painter.text(end + vec2(8.0, -8.0), Align2::LEFT_BOTTOM, measure, FontId::proportional(12.0), stroke.color);
}
