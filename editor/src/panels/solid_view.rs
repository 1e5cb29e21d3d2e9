//! The world in 3D.

use eframe::egui::{PointerButton, Response, Ui};
use zaroff_engine::Vec2;
use zaroff_session::Run;
use zaroff_stage::{Orbit, Projection, StageView, Vec3};

use super::context::PanelContext;
use crate::camera::{Camera, zoom_factor};
use crate::gl::Shot;

pub const TIP: &str = "The world in 3D (V). Drag to circle, right-drag to pan, scroll to zoom";

/// Radians that the camera circles for each point that is dragged.
const CIRCLING: f32 = 0.006;
/// The nearest that the camera comes, in metres, and the furthest, as a multiple of where it sees the whole world.
const NEAREST: f32 = 0.5;
const FURTHEST: f32 = 4.0;
/// Metres beyond the ground in view that a frame covers, since a figure can lean in from there.
const OVERSCAN: f32 = 4.0;
const DAY_SKY: [f32; 3] = [0.72, 0.8, 0.88];
const DUSK_SKY: [f32; 3] = [0.2, 0.25, 0.33];

#[derive(Clone, Copy)]
pub struct Options {
    pub is_tool_dragging: bool,
    pub shows_floors_above: bool,
}

/// Moves the camera, and says what the next frame must cover. Returns `None` until there is a frame with a scene.
pub fn aim(
    ui: &Ui,
    context: &mut PanelContext,
    run: &Run,
    response: &Response,
    camera: &mut Camera,
    options: Options,
) -> Option<Shot> {
    let size = Vec2::new(response.rect.width(), response.rect.height());
    let elevation = run.scene.as_ref().map_or(0.0, |scene| scene.elevation);
    let fitted = Orbit::fitting(run.size, elevation, size);
    move_camera(ui, response, camera, fitted, options);
    let selected = run.scene.as_ref().zip(run.selected.as_ref()).and_then(|(scene, it)| scene.standing(it.id));
    match selected.filter(|_| camera.following) {
        Some(figure) => camera.orbit_round(figure, fitted),
        None => {
            camera.orbit.iter_mut().for_each(|orbit| orbit.focus.y = orbit.focus.y.clamp(elevation, elevation + 1.0))
        }
    }
    let orbit = camera.orbit.unwrap_or(fitted);
    let eyes = selected.filter(|_| camera.is_through_eyes);
    let projection = eyes.map_or_else(|| orbit.projection(size), |figure| Projection::through_eyes(figure, size));

    let request = &mut *context.request;
    let seen = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| projection.to_floor(corner * size, elevation));
    request.view.bounds = (
        seen.into_iter().fold(Vec2::MAX, Vec2::min) - OVERSCAN,
        seen.into_iter().fold(Vec2::MIN, Vec2::max) + OVERSCAN,
    );
    request.view.pixel = if eyes.is_some() { 0.0 } else { projection.metres_a_point(orbit.focus) };
    // The ground is in daylight in either theme.
    request.view.light = true;
    request.stage = Some(StageView {
        viewpoint: projection.viewpoint(),
        shows_floors_above: options.shows_floors_above || eyes.is_some(),
        is_through_eyes: eyes.is_some(),
    });
    let sky = if ui.visuals().dark_mode && eyes.is_none() { DUSK_SKY } else { DAY_SKY };
    Some(Shot { scene: run.scene.clone()?, projection, world: run.size, sky, is_from_outside: eyes.is_none() })
}

fn move_camera(ui: &Ui, response: &Response, camera: &mut Camera, fitted: Orbit, options: Options) {
    let size = Vec2::new(response.rect.width(), response.rect.height());
    let dragged = Vec2::new(response.drag_delta().x, response.drag_delta().y);
    if dragged != Vec2::ZERO && !options.is_tool_dragging {
        camera.is_through_eyes = false;
        let orbit = camera.orbit.get_or_insert(fitted);
        if response.dragged_by(PointerButton::Primary) && !ui.input(|input| input.modifiers.shift) {
            orbit.turn(dragged * Vec2::new(-CIRCLING, CIRCLING));
        } else {
            let projection = orbit.projection(size);
            let moved = projection.heading().perp().rotate(dragged) * projection.metres_a_point(orbit.focus);
            orbit.focus -= Vec3::new(moved.x, 0.0, moved.y);
            camera.following = false;
        }
    }
    let factor = zoom_factor(ui);
    if let Some(pointer) = response.hover_pos().filter(|_| factor != 1.0) {
        let orbit = camera.orbit.get_or_insert(fitted);
        let in_view = Vec2::new(pointer.x - response.rect.min.x, pointer.y - response.rect.min.y);
        let under = orbit.projection(size).to_floor(in_view, orbit.focus.y);
        let toward = (Vec3::new(under.x, orbit.focus.y, under.y) - orbit.focus).clamp_length_max(orbit.distance);
        let distance = (orbit.distance / factor).clamp(NEAREST, (FURTHEST * fitted.distance).max(NEAREST));
        // What is under the pointer stays there.
        orbit.focus += toward * (1.0 - distance / orbit.distance);
        orbit.distance = distance;
    }
}
