//! A whole scene, from the bottom layer to the top.

use std::mem::take;

use glam::Vec2;

use super::canvas::{Canvas, THIN_LINE};
use super::color::faded;
use super::figure::Figure;
use super::{bodies, hud, items, knowledge, level, links, motion};
use crate::inspect::snapshot::{DebugShape, Overlay, SceneSnapshot, SoundSnapshot, View};
use crate::sim::Sim;

impl Sim {
    /// Doors, agents and the overlays, to be painted over the level in this order.
    pub fn figures(&self, view: &View) -> Vec<Figure> {
        let mut scene = SceneSnapshot::of(self, view);
        let mut canvas = Canvas::new(view);
        draw_map(&mut canvas, &mut scene);
        hud::draw_scoreboard(&mut canvas, &scene.hud);
        canvas.finish()
    }
}

/// The overlays are painted in the order of [`Overlay`]. The bodies go over all but the drives and the step fan, so that
/// no label hides one.
pub(super) fn draw_map(canvas: &mut Canvas, scene: &mut SceneSnapshot) {
    canvas.least_radius = bodies::least_radius(&scene.bodies.in_view);
    draw_ground_overlays(canvas, scene);
    level::draw_doors(canvas, &scene.doors);
    bodies::draw_names(canvas, &scene.bodies.names);
    canvas.flush_labels();
    bodies::draw_bodies(canvas, &scene.bodies.in_view);
    items::draw_items(canvas, &scene.items, &scene.bodies.in_view);
    draw_selected(canvas, scene);
    for agent in &scene.hud.agents {
        hud::draw_bars_and_speech(canvas, agent);
    }
}

/// It takes what it draws out of the scene.
pub(super) fn draw_ground_overlays(canvas: &mut Canvas, scene: &mut SceneSnapshot) {
    let SceneSnapshot { links, bodies, motion, knowledge, sounds, debug_shapes, hud, .. } = scene;
    knowledge::draw_regions(canvas, take(&mut knowledge.regions));
    motion::draw_stress_map(canvas, &motion.stress_map);
    knowledge::draw_roadmap(canvas, take(&mut knowledge.roadmap));
    knowledge::draw_best_behaviors(canvas, &knowledge.best_behaviors);
    bodies::draw_sight(canvas, take(&mut bodies.sight));
    bodies::draw_footprints(canvas, &bodies.footprints);
    motion::draw_paths(canvas, take(&mut motion.paths));
    knowledge::draw_hiding_spots(canvas, &knowledge.hiding_spots);
    knowledge::draw_judged_points(canvas, &knowledge.judged_points);
    knowledge::draw_sightings(canvas, &knowledge.sightings);
    links::draw_links(canvas, links);
    draw_sounds(canvas, take(sounds));
    draw_debug_shapes(canvas, take(debug_shapes));
    hud::draw_flashes(canvas, hud);
}

pub(super) fn draw_selected(canvas: &mut Canvas, scene: &SceneSnapshot) {
    if let Some(selected) = &scene.bodies.selected {
        bodies::draw_selection(canvas, selected);
        motion::draw_pulls(canvas, selected, &scene.motion.pulls);
    }
    motion::draw_step_fan(canvas, &scene.motion.step_fan);
}

/// A sound is a fading ring at its range, and a second ring that spreads out to that.
fn draw_sounds(canvas: &mut Canvas, sounds: Vec<SoundSnapshot>) {
    let color = canvas.color_of(Overlay::Sounds);
    for sound in sounds {
        canvas.ring(sound.position, sound.range, faded(color, 1.0 - 0.8 * sound.age));
        canvas.ring(sound.position, sound.range * sound.age, faded(color, 0.5));
        canvas.label(sound.position, -1.5, sound.name, color);
    }
}

fn draw_debug_shapes(canvas: &mut Canvas, drawings: Vec<DebugShape>) {
    // Text is most often put at an agent's position, so it is raised clear of the body.
    const TEXT_RAISED_BY: f32 = 0.3;
    for drawing in drawings {
        match drawing {
            DebugShape::Point { position, color } => canvas.dot(position, 3.5, color),
            DebugShape::Line { from, to, color } => canvas.line(vec![from, to], THIN_LINE, color),
            DebugShape::Text { position, text, color } => {
                canvas.label(position - Vec2::Y * TEXT_RAISED_BY, -0.6, text, color);
            }
        }
    }
}
