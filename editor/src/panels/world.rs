//! The view of the world: what the map and the 3D view have in common.

use eframe::egui::{
    Align2, Color32, CursorIcon, DragValue, FontId, Painter, PointerButton, Rect, Response, Sense, Ui, vec2,
};
use zaroff_engine::Vec2;
use zaroff_session::{Command, Ending, Run};
use zaroff_stage::{Caption, scoreboard_captions};

use super::context::PanelContext;
use super::filming::{Filming, Subject};
use super::steering::{self, Steering};
use super::tool_marks::Marks;
use super::tools::{Tool, Tools};
use super::{map_view, solid_view, widgets};
use crate::camera::{Camera, FloorOnScreen, Perspective, ViewKind};
use crate::gl::Screen;
use crate::{paint, words};

#[derive(Default)]
pub struct World {
    pub view: ViewKind,
    pub camera: Camera,
    pub screen: Screen,
    /// A picture or a GIF that is being made of the view.
    pub filming: Option<Filming>,
    shows_floors_above: bool,
    /// The name of the scenario that the camera was set for.
    camera_scenario: String,
    tools: Tools,
    steering: Steering,
}

impl World {
    /// Gives up a GIF, or puts a tool down. Returns whether there was either.
    pub fn put_tool_down(&mut self) -> bool {
        self.filming.take().is_some() || self.tools.put_down()
    }

    pub fn swap_view(&mut self) {
        self.view = if self.view == ViewKind::Map { ViewKind::Solid } else { ViewKind::Map };
    }

    pub fn toggle_eyes(&mut self) {
        self.camera.is_through_eyes = !self.camera.is_through_eyes || self.view == ViewKind::Map;
        self.view = ViewKind::Solid;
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
            let text =
                "This pack does not load yet.\nClick the error at the bottom, mend it and save, and it will start.";
            let font = FontId::proportional(16.0);
            painter.text(response.rect.center(), Align2::CENTER_CENTER, text, font, ui.visuals().text_color());
            return;
        };

        self.reset_camera_for(&context.frame.file.name);
        if let Some(why) = self.screen.failure().filter(|_| self.view == ViewKind::Solid) {
            self.view = ViewKind::Map;
            context
                .link
                .send(Command::ShowError(format!("This graphics driver cannot draw in 3D, so here is the map: {why}")));
        }
        // Whether a drag is a tool's is known only once the camera has been placed, so it stays for that one frame.
        let may_be_tools = self.tools.drag.is_some() || response.drag_started();
        let is_tool_dragging = may_be_tools && response.dragged_by(PointerButton::Primary);
        let mut captions = Vec::new();
        let subject = if self.view == ViewKind::Map {
            let lens = map_view::show(ui, context, run, &response, &mut self.camera, is_tool_dragging);
            if context.is_drawing {
                let seen = [response.rect.min, response.rect.max].map(|corner| lens.to_world(corner));
                Marks { painter: &painter, floor: &lens }.grid(self.tools.grid, run.size, seen);
            }
            self.act_on_floor(ui, context, run, &response, &lens, Vec2::NEG_Y);
            Subject::Map { lens, background: beyond_the_world.to_array() }
        } else {
            let options = solid_view::Options { is_tool_dragging, shows_floors_above: self.shows_floors_above };
            let Some(shot) = solid_view::aim(ui, context, run, &response, &mut self.camera, options) else { return };
            self.screen.paint(&painter, response.rect, shot.clone());
            let floor = Perspective { projection: shot.projection, corner: response.rect.min, scene: &shot.scene };
            self.act_on_floor(ui, context, run, &response, &floor, shot.projection.heading());
            captions = shot.scene.captions(&shot.projection, shot.is_from_outside);
            Subject::Solid { shot, screen: &self.screen }
        };
        captions.extend(scoreboard(run, response.rect));
        paint::captions(&painter, response.rect.min, &captions);
        self.filming.take_if(|filming| filming.take_frame(context, run, response.rect, &subject, &captions));
        if let Some(hint) = self.hint(run) {
            paint_hint(ui, &painter, response.rect, hint);
        }
    }

    /// `up` is the direction on the map that is up the screen.
    fn act_on_floor(
        &mut self,
        ui: &Ui,
        context: &mut PanelContext,
        run: &Run,
        response: &Response,
        floor: &dyn FloorOnScreen,
        up: Vec2,
    ) {
        context.request.pointer = response.hover_pos().map(|point| floor.pointer(point));
        self.tools.handle_pointer(ui, context, run, response, floor);
        let marks = Marks { painter: &ui.painter_at(response.rect), floor };
        if context.is_drawing {
            marks.selection(run, self.tools.drag.as_ref());
        }
        marks.preview(run, &self.tools);
        if let Some(piloted) = run.selected.as_ref().filter(|selected| selected.piloted) {
            self.steering.steer(ui, context.link, piloted.id, up);
        }
        if let Some(pointed_at) = &run.pointed_at
            && response.hovered()
            && self.tools.drag.is_none()
        {
            let can_be_clicked =
                pointed_at.pick.agent().is_some() || self.tools.in_hand.takes_anything() || context.is_drawing;
            let cursor = if can_be_clicked { CursorIcon::PointingHand } else { CursorIcon::Default };
            response.clone().on_hover_cursor(cursor).on_hover_text_at_pointer(words::pointed_at(pointed_at));
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        ui.add_space(4.0);
        ui.spacing_mut().item_spacing.x = 3.0;
        widgets::choice(ui, &mut self.view, ViewKind::Map, "Map").on_hover_text("The world from above (V)");
        widgets::choice(ui, &mut self.view, ViewKind::Solid, "3D").on_hover_text(solid_view::TIP);
        ui.separator();
        self.tools.show_buttons(ui, context.is_drawing);
        ui.separator();
        if context.is_drawing {
            let grid = DragValue::new(&mut self.tools.grid).range(0.0..=100.0).speed(0.01).prefix("grid ").suffix(" m");
            widgets::named(ui.add(grid), "Grid")
                .on_hover_text("What drawing and moving snap to. With 0, there is no grid");
        }
        if ui.button("Fit").on_hover_text("Show the whole world (F)").clicked() {
            self.camera = Camera::default();
        }
        let Some(run) = &context.frame.run else { return };
        if self.view == ViewKind::Solid && run.selected.is_some() {
            let eyes = widgets::toggle(ui, self.camera.is_through_eyes, "Eyes");
            self.camera.is_through_eyes ^= eyes.on_hover_text("Look through the selected agent's eyes (I)").clicked();
        }
        if run.floors.len() > 1 {
            ui.separator();
            ui.label("Floor");
            for floor in &run.floors {
                let tip = "Show this floor, and draw on it. The view follows the selected agent up and down";
                if widgets::toggle(ui, *floor == run.floor, floor).on_hover_text(tip).clicked() {
                    context.link.send(Command::ShowFloor(floor.clone()));
                }
            }
            if self.view == ViewKind::Solid {
                ui.checkbox(&mut self.shows_floors_above, "Above")
                    .on_hover_text("Show the floors above it too, rather than cut them away");
            }
        }
    }

    fn reset_camera_for(&mut self, project_name: &str) {
        // Saving a built-in pack can change the pack's name, and that should not move the camera.
        let scenario = project_name.rsplit('/').next().unwrap_or_default();
        if self.camera_scenario != scenario {
            self.camera = Camera::default();
            self.camera_scenario = scenario.into();
        }
    }

    fn hint(&self, run: &Run) -> Option<String> {
        if let Some(filming) = &self.filming {
            Some(filming.progress())
        } else if self.tools.in_hand != Tool::Select {
            Some(format!("{}. Hold Shift not to snap; right-drag pans", self.tools.in_hand.tip()))
        } else if run.selected.as_ref().is_some_and(|selected| selected.piloted) {
            Some(steering::HINT.into())
        } else if run.ending.is_some() && run.tick == run.last_tick {
            Some("The run is at its end. Restart begins it again, and Play goes on past the end".into())
        } else if run.has_old_run {
            Some("Dashes and diamonds show the run before your change. Study, Compare has its figures".into())
        } else {
            None
        }
    }
}

/// A run that has ended says so, if its pack does not.
fn scoreboard(run: &Run, view: Rect) -> Vec<Caption> {
    let mut scoreboard = run.scoreboard.clone();
    let ending = run.ending.map(|ending| if ending == Ending::Finished { "The game is over" } else { "Time is up" });
    scoreboard.banner = scoreboard.banner.or(ending.map(str::to_owned));
    scoreboard_captions(&scoreboard, Vec2::new(view.width(), view.height()))
}

fn paint_hint(ui: &Ui, painter: &Painter, view: Rect, hint: String) {
    let color = ui.visuals().strong_text_color();
    let text = painter.layout(hint, FontId::proportional(12.0), color, view.width() - 8.0);
    let rect = Align2::LEFT_BOTTOM.anchor_size(view.left_bottom() + vec2(4.0, -2.0), text.size());
    painter.rect_filled(rect.expand2(vec2(4.0, 2.0)), 0.0, ui.visuals().panel_fill);
    painter.galley(rect.min, text, color);
}
