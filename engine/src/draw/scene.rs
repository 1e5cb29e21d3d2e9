//! A whole scene, from the bottom layer to the top.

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
        draw_scene(SceneSnapshot::of(self, view), Canvas::new(view))
    }
}

/// The overlays are painted in the order of [`Overlay`], with the doors and the bodies beneath `Overlay::Drives`.
fn draw_scene(scene: SceneSnapshot, mut canvas: Canvas) -> Vec<Figure> {
    let SceneSnapshot { doors, links, bodies, items, motion, knowledge, sounds, debug_shapes, hud } = scene;
    let is_crowd = bodies.in_view.is_crowd();

    knowledge::draw_regions(&mut canvas, knowledge.regions);
    motion::draw_stress_map(&mut canvas, &motion.stress_map);
    knowledge::draw_roadmap(&mut canvas, knowledge.roadmap);
    knowledge::draw_best_behaviors(&mut canvas, &knowledge.best_behaviors);
    bodies::draw_sight(&mut canvas, bodies.sight);
    bodies::draw_footprints(&mut canvas, &bodies.footprints);
    motion::draw_paths(&mut canvas, motion.paths);
    knowledge::draw_hiding_spots(&mut canvas, &knowledge.hiding_spots);
    knowledge::draw_judged_points(&mut canvas, &knowledge.judged_points);
    knowledge::draw_sightings(&mut canvas, &knowledge.sightings);

    links::draw_links(&mut canvas, &links);
    level::draw_doors(&mut canvas, &doors);
    bodies::draw_bodies(&mut canvas, &bodies.in_view);
    items::draw_items(&mut canvas, &items, &bodies.in_view);
    if let Some(selected) = &bodies.selected {
        bodies::draw_selection(&mut canvas, selected, is_crowd);
        motion::draw_pulls(&mut canvas, selected, &motion.pulls);
    }

    motion::draw_step_fan(&mut canvas, &motion.step_fan);
    draw_sounds(&mut canvas, sounds);
    bodies::draw_names(&mut canvas, &bodies.names, is_crowd);
    draw_debug_shapes(&mut canvas, debug_shapes);
    hud::draw_hud(&mut canvas, hud);
    canvas.finish()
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
