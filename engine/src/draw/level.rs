//! The ground, and what is built on it.

use std::sync::Arc;

use glam::Vec2;

use super::{Figure, Scene, area, faded, ground, ink, mixed, outline};
use crate::geometry::Shape;
use crate::sim::Sim;

impl Sim {
    /// The ground, places and walls. They change only with a reload. `light` is as in a [`View`](super::View).
    pub fn level_figures(&self, light: bool) -> Arc<[Figure]> {
        let build = || {
            let level = &self.state.world.level;
            let mut figures = vec![area(vec![Shape::rectangle(Vec2::ZERO, level.space.size)], ground(light))];
            let mut names = Vec::new();
            for place in level.places.iter().filter(|place| place.present) {
                let (color, (low, high)) = (place.look.color.rgba, place.shape.bounds());
                figures.push(area(place.shape.contours(), faded(color, 0.13)));
                figures
                    .extend(place.shape.contours().into_iter().map(|points| outline(points, 0.03, faded(color, 0.6))));
                names.push(Figure::Label {
                    at: Vec2::new(place.position.x, low.y.midpoint(high.y)),
                    text: place.name.to_string(),
                    color: mixed(color, ink(light), if light { 0.55 } else { 0.3 }),
                });
            }
            figures.extend(
                level
                    .walls
                    .iter()
                    .filter(|wall| wall.present)
                    .map(|wall| area(wall.shape.contours(), wall.look.color.rgba)),
            );
            if !level.space.wrap {
                figures.push(outline(Shape::rectangle(Vec2::ZERO, level.space.size), 0.06, [112, 128, 144, 255]));
            }
            figures.append(&mut names);
            figures.into()
        };
        self.observer.level_figures[usize::from(light)].get_or_init(build).clone()
    }
}

impl Scene<'_> {
    pub(super) fn doors(&mut self) {
        let world = &self.sim.state.world;
        for (door, state) in world.level.doors.iter().zip(&world.state.doors).filter(|(door, _)| door.frame.present) {
            let (leaf, color) =
                (state.leaf(door.line), if state.locked { [205, 70, 70, 255] } else { door.frame.look.color.rgba });
            self.line(vec![leaf.a, leaf.b], 0.1, faded(color, if state.is_open() { 0.55 } else { 1.0 }));
        }
    }
}
