//! The ground, and what is built on it.

use std::sync::Arc;

use glam::Vec2;

use super::canvas::{Canvas, THIN_LINE};
use super::color::{faded, ground, ink, mixed};
use super::figure::Figure;
use super::shapes::{area, closed_line};
use crate::base::Rgba;
use crate::geometry::Shape;
use crate::inspect::snapshot::{DoorSnapshot, LevelSnapshot};
use crate::sim::Sim;

const BORDER_COLOR: Rgba = [112, 128, 144, 255];
const LOCKED_DOOR_COLOR: Rgba = [205, 70, 70, 255];
/// Widths, in metres.
const BORDER_WIDTH: f32 = 0.06;
const DOOR_WIDTH: f32 = 0.1;

impl Sim {
    /// The ground, places and walls. `light` is as in a [`View`](crate::View).
    ///
    /// They are made afresh at each call and change only with a reload, so keep them rather than ask at every frame.
    pub fn level_figures(&self, light: bool) -> Arc<[Figure]> {
        draw_level(LevelSnapshot::of(self), light).into()
    }
}

fn draw_level(level: LevelSnapshot, light: bool) -> Vec<Figure> {
    let border = Shape::rectangle(Vec2::ZERO, level.size);
    let mut figures = vec![area(vec![border.clone()], ground(light))];
    let mut names = Vec::new();
    for place in level.places {
        figures.push(area(place.outlines.clone(), faded(place.color, 0.13)));
        for outline in place.outlines {
            figures.push(closed_line(outline, THIN_LINE, faded(place.color, 0.6)));
        }
        let color = mixed(place.color, ink(light), if light { 0.55 } else { 0.3 });
        names.push(Figure::Label { at: place.middle, text: place.name, color });
    }
    for wall in level.walls {
        figures.push(area(wall.outlines, wall.color));
    }
    if !level.wraps {
        figures.push(closed_line(border, BORDER_WIDTH, BORDER_COLOR));
    }
    figures.append(&mut names);
    figures
}

pub(super) fn draw_doors(canvas: &mut Canvas, doors: &[DoorSnapshot]) {
    for door in doors {
        let color = if door.locked { LOCKED_DOOR_COLOR } else { door.color };
        let opacity = if door.open { 0.55 } else { 1.0 };
        canvas.line(vec![door.hinge, door.tip], DOOR_WIDTH, faded(color, opacity));
    }
}
