//! The view of the world, the tools that change it, and the keys that steer an agent.

use eframe::egui::{
    Align2, Color32, CursorIcon, FontId, Key, Painter, PointerButton, Rect, Response, Sense, Shape, Stroke, Ui, vec2,
};
use zaroff_engine::Vec2;
use zaroff_engine::inspect::Input;

use super::{Desk, widgets};
use crate::camera::{Camera, Lens, SLACK};
use crate::layout::Pane;
use crate::paint;
use crate::session::{Drawn, Run};

/// Metres that drawing and moving snap to.
const SNAP: f32 = 0.25;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tool {
    #[default]
    Look,
    Move,
    Draw(Drawn),
    Group,
    Erase,
}

const TOOLS: [(Tool, &str, &str); 8] = [
    (Tool::Look, "Select", "Click an agent to ask why. Drag to pan, scroll to zoom"),
    (Tool::Move, "Move", "Drag an agent, a wall, a door or a place"),
    (Tool::Draw(Drawn::Wall), "Wall", "Drag to draw a thin wall"),
    (Tool::Draw(Drawn::Block), "Block", "Drag to draw a solid rectangle"),
    (Tool::Draw(Drawn::Door), "Door", "Drag across a gap between walls, from the hinge"),
    (Tool::Draw(Drawn::Place), "Place", "Drag to mark out a named area"),
    (Tool::Group, "Group", "Click to add a new group of agents"),
    (Tool::Erase, "Erase", "Click an agent, a wall, a door or a place to delete it"),
];

#[derive(Default)]
pub struct World {
    pub camera: Camera,
    tool: Tool,
    /// Where a drag began, and where it has got to.
    drag: Option<(Vec2, Vec2)>,
    /// The way that was last sent for the agent being steered.
    way: Vec2,
    /// Which scenario the camera was set for.
    framed: String,
}

impl World {
    /// Returns whether a tool was in hand.
    pub fn put_tool_down(&mut self) -> bool {
        self.drag = None;
        std::mem::take(&mut self.tool) != Tool::Look
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        ui.add_space(3.0);
        ui.horizontal_wrapped(|ui| {
            ui.add_space(4.0);
            for (tool, label, tip) in TOOLS {
                ui.selectable_value(&mut self.tool, tool, label).on_hover_text(tip);
            }
            ui.separator();
            if ui.button("Fit").on_hover_text("Show the whole world (F)").clicked() {
                self.camera = Camera::default();
            }
        });
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        widgets::canvas(&response, "The world");
        let dark = ui.visuals().dark_mode;
        let (beyond, halo) = if dark {
            (Color32::from_rgb(18, 20, 25), Color32::from_black_alpha(110))
        } else {
            (Color32::from_gray(212), Color32::from_white_alpha(150))
        };
        painter.rect_filled(response.rect, 0.0, beyond);
        let Some(run) = &desk.frame.run else {
            let text = "This pack does not load yet.\nMend the error below and save, and it will start.";
            painter.text(
                response.rect.center(),
                Align2::CENTER_CENTER,
                text,
                FontId::proportional(16.0),
                ui.visuals().text_color(),
            );
            return;
        };
        let lens = self.aim(ui, desk, run, &response);
        paint::figures(&painter, lens, run.level.iter().chain(&run.figures), halo);
        self.use_tool(ui, desk, &response, lens);
        self.preview(ui, &painter, lens, run);
        let piloted = run.selected.as_ref().filter(|selected| selected.piloted);
        piloted.into_iter().for_each(|selected| self.steer(ui, desk, selected.id));

        let hint = match TOOLS.iter().find(|(tool, ..)| *tool == self.tool && *tool != Tool::Look) {
            Some((.., tip)) => format!("{tip}. Hold Shift not to snap; right-drag pans"),
            None if piloted.is_some() => {
                "Arrow keys or WASD to move, Shift to walk slowly, E for a door, Esc to let go".into()
            }
            None if run.has_ghosts => "Dashes and diamonds show the run before your change".into(),
            None => String::new(),
        };
        if !hint.is_empty() {
            let hint = painter.layout_no_wrap(hint, FontId::proportional(12.0), ui.visuals().strong_text_color());
            let rect = Align2::LEFT_BOTTOM.anchor_size(response.rect.left_bottom() + vec2(4.0, -2.0), hint.size());
            painter.rect_filled(rect.expand2(vec2(4.0, 2.0)), 0.0, ui.visuals().panel_fill);
            painter.galley(rect.min, hint, ui.visuals().strong_text_color());
        }
        if let Some((about, thing)) = run.under.as_ref().filter(|_| response.hovered() && self.drag.is_none()) {
            let cursor = if thing.agent.is_some() || matches!(self.tool, Tool::Move | Tool::Erase) {
                CursorIcon::PointingHand
            } else {
                CursorIcon::Default
            };
            response.on_hover_cursor(cursor).on_hover_text_at_pointer(about);
        }
    }

    /// Moves the camera, and says what the next frame must cover.
    fn aim(&mut self, ui: &Ui, desk: &mut Desk, run: &Run, response: &Response) -> Lens {
        let scenario = desk.frame.name.rsplit('/').next().unwrap_or_default();
        if self.framed != scenario {
            (self.camera, self.framed) = (Camera::default(), scenario.into());
        }
        if response.dragged() && (self.tool == Tool::Look || !response.dragged_by(PointerButton::Primary)) {
            self.camera.drag(self.camera.lens(response.rect, run.size), response.drag_delta());
        }
        if let Some(pointer) = response.hover_pos() {
            let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp());
            self.camera.zoom(response.rect, run.size, pointer, factor);
        }
        if let Some(position) =
            run.selected.as_ref().and_then(|selected| selected.position).filter(|_| self.camera.following)
        {
            self.camera.centre_on(run.size, position);
        }
        let lens = self.camera.lens(response.rect, run.size);
        // Wider than the view, since the frame comes a moment after a pan.
        let around = response.rect.expand(60.0);
        (desk.wants.view.pixel, desk.wants.view.bounds) =
            (1.0 / lens.scale, (lens.to_world(around.min), lens.to_world(around.max)));
        desk.wants.pointer = response.hover_pos().map(|pointer| lens.to_world(pointer));
        lens
    }

    fn use_tool(&mut self, ui: &Ui, desk: &mut Desk, response: &Response, lens: Lens) {
        let (slack, free, tool) = (SLACK / lens.scale, ui.input(|input| input.modifiers.shift), self.tool);
        let snapped = |point: Vec2| if free { point } else { (point / SNAP).round() * SNAP };
        let Some(pointer) = response.interact_pointer_pos().map(|pointer| lens.to_world(pointer)) else { return };
        if response.clicked() {
            let spot = snapped(pointer);
            desk.forward = (tool == Tool::Group).then_some(Pane::Tweak);
            desk.link.send(move |session| match tool {
                Tool::Group => session.add_group(spot),
                Tool::Erase => session.erase(pointer, slack),
                _ => session.select_at(pointer, slack),
            });
        }
        let origin = ui.input(|input| input.pointer.press_origin()).map_or(pointer, |origin| lens.to_world(origin));
        if response.drag_started_by(PointerButton::Primary) && matches!(tool, Tool::Move | Tool::Draw(_)) {
            self.drag = Some((if tool == Tool::Move { origin } else { snapped(origin) }, pointer));
            desk.link.send(move |session| session.grab(Some((origin, slack)).filter(|_| tool == Tool::Move)));
        }
        self.drag.iter_mut().for_each(|(from, to)| {
            *to = if tool == Tool::Move { *from + snapped(pointer - *from) } else { snapped(pointer) }
        });
        if let Some((from, to)) = self.drag.take_if(|_| response.drag_stopped()) {
            desk.link.send(move |session| match tool {
                Tool::Draw(drawn) => session.draw(drawn, from, to),
                _ => session.release(to - from),
            });
        }
    }

    fn preview(&self, ui: &Ui, painter: &Painter, lens: Lens, run: &Run) {
        let stroke = Stroke::new(2.0, ui.visuals().selection.stroke.color);
        match (self.tool, self.drag) {
            (Tool::Draw(drawn), Some((from, to))) => {
                let (ends, size) = ([from, to].map(|end| lens.to_screen(end)), (to - from).abs());
                let (shape, text) = match drawn {
                    Drawn::Wall | Drawn::Door => (Shape::line_segment(ends, stroke), format!("{:.2} m", size.length())),
                    _ => (
                        Shape::rect_stroke(Rect::from_points(&ends), 0.0, stroke, eframe::egui::StrokeKind::Middle),
                        format!("{:.2} by {:.2} m", size.x, size.y),
                    ),
                };
                painter.add(shape);
                painter.text(
                    ends[1] + vec2(8.0, -8.0),
                    Align2::LEFT_BOTTOM,
                    text,
                    FontId::proportional(12.0),
                    stroke.color,
                );
            }
            (Tool::Move | Tool::Erase, drag) => {
                let by = drag.map_or(Vec2::ZERO, |(from, to)| to - from);
                let outlines = run.under.iter().flat_map(|(_, thing)| &thing.outlines);
                painter.extend(outlines.map(|outline| {
                    Shape::closed_line(outline.iter().map(|&point| lens.to_screen(point + by)).collect(), stroke)
                }));
            }
            _ => {}
        }
    }

    fn steer(&mut self, ui: &Ui, desk: &Desk, agent: zaroff_engine::AgentId) {
        let keys = [
            (Key::ArrowRight, Key::D, Vec2::X),
            (Key::ArrowLeft, Key::A, -Vec2::X),
            (Key::ArrowDown, Key::S, Vec2::Y),
            (Key::ArrowUp, Key::W, -Vec2::Y),
        ];
        let typing = ui.ctx().text_edit_focused();
        let (way, door) = ui.input(|input| {
            let usable = !typing && !input.modifiers.command;
            let way: Vec2 = keys
                .iter()
                .filter(|(a, b, _)| usable && (input.key_down(*a) || input.key_down(*b)))
                .map(|(.., way)| *way)
                .sum();
            (
                way.normalize_or_zero() * if input.modifiers.shift { 0.4 } else { 1.0 },
                usable && input.key_pressed(Key::E),
            )
        });
        if std::mem::replace(&mut self.way, way) != way {
            desk.link.send(move |session| session.perform(Input::Pilot { agent, way: Some(way) }));
        }
        if door {
            desk.link.send(move |session| session.perform(Input::UseDoor { agent }));
        }
    }
}
