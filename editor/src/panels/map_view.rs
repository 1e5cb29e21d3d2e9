//! The world from above.

use eframe::egui::{Color32, Response, Ui};
use zaroff_session::Run;

use super::context::PanelContext;
use crate::camera::{Camera, FloorOnScreen, Lens, zoom_factor};
use crate::paint;

/// Points beyond the view that a frame covers, since the frame comes a moment after a pan.
const OVERSCAN: f32 = 60.0;

/// Moves the camera, paints the map, and says what the next frame must cover.
pub fn show(
    ui: &Ui,
    context: &mut PanelContext,
    run: &Run,
    response: &Response,
    camera: &mut Camera,
    is_tool_dragging: bool,
) -> Lens {
    if response.dragged() && !is_tool_dragging {
        camera.drag(camera.lens(response.rect, run.size), response.drag_delta());
    }
    if let Some(pointer) = response.hover_pos() {
        camera.zoom(response.rect, run.size, pointer, zoom_factor(ui));
    }
    if camera.following
        && let Some(position) = run.selected.as_ref().and_then(|selected| selected.position)
    {
        camera.centre_on(run.size, position);
    }
    let lens = camera.lens(response.rect, run.size);

    let is_dark = ui.visuals().dark_mode;
    let request = &mut *context.request;
    let covered = response.rect.expand(OVERSCAN);
    request.stage = None;
    request.view.light = !is_dark;
    request.view.pixel = 1.0 / lens.scale;
    request.view.bounds = (lens.to_world(covered.min), lens.to_world(covered.max));

    let halo = if is_dark { Color32::from_black_alpha(110) } else { Color32::from_white_alpha(150) };
    paint::figures(&ui.painter_at(response.rect), lens, &run.level, &run.figures, halo);
    lens
}
