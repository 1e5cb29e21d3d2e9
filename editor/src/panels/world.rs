//! The view of the world.

use eframe::egui::{Align2, Color32, CursorIcon, FontId, Painter, PointerButton, Rect, Response, Sense, Ui, vec2};
use zaroff_session::{Command, Pointer, Run};

use super::context::PanelContext;
use super::steering::{self, Steering};
use super::tools::{Tool, Tools};
use super::widgets;
use crate::camera::{Camera, Lens, SLACK};
use crate::{paint, words};

/// Points beyond the view that a frame covers, since the frame comes a moment after a pan.
const OVERSCAN: f32 = 60.0;
/// Points of scrolling that zoom by a factor of e.
const SCROLL_PER_ZOOM: f32 = 300.0;

#[derive(Default)]
pub struct World {
    pub camera: Camera,
    /// The name of the scenario that the camera was set for.
    camera_scenario: String,
    tools: Tools,
    steering: Steering,
}

impl World {
    /// Returns whether a tool was in hand.
    pub fn put_tool_down(&mut self) -> bool {
        self.tools.put_down()
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        ui.add_space(3.0);
        ui.horizontal_wrapped(|ui| self.toolbar(ui, context));
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        widgets::name_canvas(&response, "The world");
        let is_dark = ui.visuals().dark_mode;
        let beyond_the_world = if is_dark { Color32::from_rgb(18, 20, 25) } else { Color32::from_gray(212) };
        painter.rect_filled(response.rect, 0.0, beyond_the_world);
        let Some(run) = &context.frame.run else {
            let text = "This pack does not load yet.\nMend the error below and save, and it will start.";
            let font = FontId::proportional(16.0);
            painter.text(response.rect.center(), Align2::CENTER_CENTER, text, font, ui.visuals().text_color());
            return;
        };

        self.move_camera(ui, &context.frame.name, run, &response);
        let lens = self.camera.lens(response.rect, run.size);
        request_view(context, &response, lens);
        let halo = if is_dark { Color32::from_black_alpha(110) } else { Color32::from_white_alpha(150) };
        paint::figures(&painter, lens, run.level.iter().chain(&run.figures), halo);

        self.tools.handle_pointer(ui, context, &response, lens);
        self.tools.paint_preview(ui, &painter, lens, run);
        if let Some(piloted) = run.selected.as_ref().filter(|selected| selected.piloted) {
            self.steering.steer(ui, context.link, piloted.id);
        }
        if let Some(hint) = self.hint(run) {
            paint_hint(ui, &painter, response.rect, hint);
        }
        if let Some(pointed_at) = &run.pointed_at
            && response.hovered()
            && !self.tools.is_dragging()
        {
            let can_be_clicked = pointed_at.pick.agent().is_some() || self.tools.in_hand.takes_anything();
            let cursor = if can_be_clicked { CursorIcon::PointingHand } else { CursorIcon::Default };
            response.on_hover_cursor(cursor).on_hover_text_at_pointer(words::pointed_at(pointed_at));
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        ui.add_space(4.0);
        self.tools.show_buttons(ui);
        ui.separator();
        if ui.button("Fit").on_hover_text("Show the whole world (F)").clicked() {
            self.camera = Camera::default();
        }
        if let Some(run) = context.frame.run.as_ref().filter(|run| run.floors.len() > 1) {
            ui.separator();
            ui.label("Floor");
            for floor in &run.floors {
                let tip = "Show this floor, and draw on it. The view follows the selected agent up and down";
                if ui.selectable_label(*floor == run.floor, floor).on_hover_text(tip).clicked() {
                    context.link.send(Command::ShowFloor(floor.clone()));
                }
            }
        }
    }

    fn move_camera(&mut self, ui: &Ui, project_name: &str, run: &Run, response: &Response) {
        // Saving a built-in pack can change the pack's name, and that should not move the camera.
        let scenario = project_name.rsplit('/').next().unwrap_or_default();
        if self.camera_scenario != scenario {
            self.camera = Camera::default();
            self.camera_scenario = scenario.into();
        }
        let is_using_tool = self.tools.in_hand != Tool::Select && response.dragged_by(PointerButton::Primary);
        if response.dragged() && !is_using_tool {
            self.camera.drag(self.camera.lens(response.rect, run.size), response.drag_delta());
        }
        if let Some(pointer) = response.hover_pos() {
            let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / SCROLL_PER_ZOOM).exp());
            self.camera.zoom(response.rect, run.size, pointer, factor);
        }
        if self.camera.following
            && let Some(position) = run.selected.as_ref().and_then(|selected| selected.position)
        {
            self.camera.centre_on(run.size, position);
        }
    }

    fn hint(&self, run: &Run) -> Option<String> {
        if self.tools.in_hand != Tool::Select {
            Some(format!("{}. Hold Shift not to snap; right-drag pans", self.tools.in_hand.tip()))
        } else if run.selected.as_ref().is_some_and(|selected| selected.piloted) {
            Some(steering::HINT.into())
        } else if run.has_old_run {
            Some("Dashes and diamonds show the run before your change".into())
        } else {
            None
        }
    }
}

/// Says what the next frame must cover.
fn request_view(context: &mut PanelContext, response: &Response, lens: Lens) {
    let request = &mut *context.request;
    let covered = response.rect.expand(OVERSCAN);
    request.view.pixel = 1.0 / lens.scale;
    request.view.bounds = (lens.to_world(covered.min), lens.to_world(covered.max));
    let slack = SLACK * request.view.pixel;
    request.pointer = response.hover_pos().map(|pointer| Pointer { position: lens.to_world(pointer), slack });
}

fn paint_hint(ui: &Ui, painter: &Painter, view: Rect, hint: String) {
    let color = ui.visuals().strong_text_color();
    let text = painter.layout_no_wrap(hint, FontId::proportional(12.0), color);
    let rect = Align2::LEFT_BOTTOM.anchor_size(view.left_bottom() + vec2(4.0, -2.0), text.size());
    painter.rect_filled(rect.expand2(vec2(4.0, 2.0)), 0.0, ui.visuals().panel_fill);
    painter.galley(rect.min, text, color);
}
