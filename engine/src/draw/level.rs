//! A floor, and what is built on it.

use std::sync::Arc;

use glam::Vec2;

use super::canvas::{Canvas, THIN_LINE};
use super::color::{faded, ground, ink, mixed};
use super::figure::Figure;
use super::hatching::{dashes, hatching};
use super::shapes::{area, circle, closed_line};
use crate::base::Rgba;
use crate::geometry::direction;
use crate::inspect::snapshot::{DoorSnapshot, LevelSnapshot, PlaceSnapshot, WallSnapshot};
use crate::sim::Sim;
use crate::world::{Art, Medium, Seating};

const BORDER_COLOR: Rgba = [112, 128, 144, 255];
const LOCKED_DOOR_COLOR: Rgba = [205, 70, 70, 255];
const GLASS_COLOR: Rgba = [130, 205, 255, 255];
/// Widths, in metres.
const BORDER_WIDTH: f32 = 0.06;
const DOOR_WIDTH: f32 = 0.1;
const SLOT_RADIUS: f32 = 0.2;
/// Metres between the lines across a low wall, and across ground that has a cost or a speed.
const WALL_HATCHING: f32 = 0.25;
const GROUND_HATCHING: f32 = 0.6;
/// The share of the ground's colour in a wall's, which leaves the agents the brightest things on the map.
const WALL_DIMMING: f32 = 0.4;
/// The directions of those lines.
const RISING: Vec2 = Vec2::new(1.0, -1.0);
const FALLING: Vec2 = Vec2::new(1.0, 1.0);

impl Sim {
    /// The ground, places and walls. `light` is as in a [`View`](crate::View).
    ///
    /// They are made afresh at each call and change only with a reload or when the rules change the level, so keep them
    /// rather than ask at every frame.
    pub fn level_figures(&self, light: bool) -> Arc<[Figure]> {
        draw_level(LevelSnapshot::of(self, None), light).into()
    }

    /// Like [`Sim::level_figures`], for the floor of this name.
    pub fn floor_figures(&self, floor: &str, light: bool) -> Arc<[Figure]> {
        draw_level(LevelSnapshot::of(self, Some(floor)), light).into()
    }
}

fn draw_level(level: LevelSnapshot, light: bool) -> Vec<Figure> {
    let mut figures = vec![area(level.outlines.clone(), ground(light))];
    for outline in &level.other_floors {
        figures.extend(dashes(outline, faded(BORDER_COLOR, 0.35)));
    }
    let has_art = !level.art.is_empty();
    figures.extend(level.art.into_iter().map(|Art { image, sprites, opacity, .. }| Figure::Sprites {
        image,
        sprites,
        opacity,
    }));
    let mut names = Vec::new();
    for place in level.places {
        figures.extend(place_figures(&place));
        let color = mixed(place.color, ink(light), if light { 0.55 } else { 0.3 });
        names.push(Figure::Label { at: place.middle, text: place_label(&place), color });
    }
    figures.extend(
        level
            .walls
            .into_iter()
            .flat_map(|wall| if has_art { wall_over_art(wall, light) } else { wall_figures(wall, light) }),
    );
    if !level.wraps {
        figures.extend(level.outlines.into_iter().map(|outline| closed_line(outline, BORDER_WIDTH, BORDER_COLOR)));
    }
    figures.append(&mut names);
    figures
}

/// Hard going is hatched, ground that no path crosses is cross-hatched, and easy going has level lines. A search region
/// has a dashed outline.
fn place_figures(place: &PlaceSnapshot) -> Vec<Figure> {
    let cost = place.going.cost.unwrap_or(1.0);
    let speed = place.going.speed.unwrap_or(1.0);
    let directions: &[Vec2] = if cost.is_infinite() {
        &[RISING, FALLING]
    } else if cost > 1.0 || speed < 1.0 {
        &[RISING]
    } else if cost < 1.0 || speed > 1.0 {
        &[Vec2::X]
    } else {
        &[]
    };
    let mut figures = vec![area(place.outlines.clone(), faded(place.color, 0.13))];
    for &slant in directions {
        figures.extend(hatching(&place.outlines, slant, GROUND_HATCHING, faded(place.color, 0.35)));
    }
    for outline in &place.outlines {
        if place.is_search_region {
            figures.extend(dashes(outline, faded(place.color, 0.6)));
        } else {
            figures.push(closed_line(outline.clone(), THIN_LINE, faded(place.color, 0.6)));
        }
    }
    figures.extend(seating_figures(&place.seating, faded(place.color, 0.7)));
    figures
}

/// A slot is a ring, with a tick for its heading. A queue is a line, with a ring at its head.
fn seating_figures(seating: &Seating, color: Rgba) -> Vec<Figure> {
    let mut figures = Vec::new();
    for slot in &seating.slots {
        figures.push(closed_line(circle(slot.position, SLOT_RADIUS), THIN_LINE, color));
        if let Some(way) = slot.heading.map(direction) {
            let points = vec![slot.position + way * SLOT_RADIUS, slot.position + way * SLOT_RADIUS * 1.6];
            figures.push(Figure::Stroke { points, width: THIN_LINE, color });
        }
    }
    if let Some(&head) = seating.queue.first() {
        figures.push(closed_line(circle(head, SLOT_RADIUS / 2.0), THIN_LINE, color));
        figures.push(Figure::Stroke { points: seating.queue.clone(), width: THIN_LINE, color: faded(color, 0.6) });
    }
    figures
}

fn place_label(place: &PlaceSnapshot) -> String {
    let cost = place.going.cost.map(|cost| format!("cost {cost}"));
    let speed = place.going.speed.map(|share| format!("speed {share}"));
    let going: Vec<String> = cost.into_iter().chain(speed).collect();
    if going.is_empty() { place.name.clone() } else { format!("{} ({})", place.name, going.join(", ")) }
}

/// It lets the art show, and still tells where bodies are stopped.
fn wall_over_art(wall: WallSnapshot, light: bool) -> Vec<Figure> {
    let edge = |outline: &Vec<Vec2>| closed_line(outline.clone(), THIN_LINE, faded(ink(light), 0.6));
    let mut figures: Vec<Figure> = wall.outlines.iter().map(edge).collect();
    figures.insert(0, area(wall.outlines, faded(wall.color, 0.2)));
    figures
}

/// A wall that can be seen through is glass, and one that can be seen over is hatched. One that can be walked through
/// is faint, with a dashed outline, and one that blocks sound has a heavy outline.
fn wall_figures(wall: WallSnapshot, light: bool) -> Vec<Figure> {
    let WallSnapshot { outlines, barrier, color } = wall;
    let blocks = |medium: Medium| barrier.blocks.has(medium);
    let is_low = barrier.height.is_finite();
    let color = if blocks(Medium::Sight) { color } else { mixed(color, GLASS_COLOR, 0.7) };
    // On the light ground a pale wall would be lost, so there it is darkened instead.
    let color =
        if light { mixed(color, ink(light), WALL_DIMMING / 2.0) } else { mixed(color, ground(light), WALL_DIMMING) };
    let is_plain = blocks(Medium::Bodies) && blocks(Medium::Sight) && !is_low;
    let mut figures = vec![area(outlines.clone(), if is_plain { color } else { faded(color, 0.35) })];
    if is_low {
        figures.extend(hatching(&outlines, FALLING, WALL_HATCHING, color));
    }
    for outline in outlines {
        if blocks(Medium::Sound) {
            figures.push(closed_line(outline.clone(), BORDER_WIDTH, mixed(color, ink(light), 0.6)));
        }
        if !blocks(Medium::Bodies) {
            figures.extend(dashes(&outline, color));
        } else if !is_plain {
            figures.push(closed_line(outline, THIN_LINE, color));
        }
    }
    figures
}

pub(super) fn draw_doors(canvas: &mut Canvas, doors: &[DoorSnapshot]) {
    for door in doors {
        let color = if door.locked { LOCKED_DOOR_COLOR } else { door.color };
        let opacity = if door.open { 0.55 } else { 1.0 };
        canvas.line(vec![door.hinge, door.tip], DOOR_WIDTH, faded(color, opacity));
        if !door.barrier.blocks.has(Medium::Sight) {
            canvas.line(vec![door.hinge, door.tip], DOOR_WIDTH / 2.0, faded(GLASS_COLOR, opacity));
        }
    }
}
