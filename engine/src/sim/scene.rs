//! The world as a list of flat figures. The window and `--picture` only paint what is described here.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::Vec2;

use super::Sim;
use crate::base::AgentId;
use crate::geometry::{Contour, Shape, Triangulation, direction};
use crate::locomotion::{DriveKind, Foot};
use crate::mind::Mark;
use crate::sense::Eye;
use crate::world::Gait;

/// Red, green, blue and opacity, not premultiplied.
pub type Rgba = [u8; 4];

const GROUND: Rgba = [30, 34, 42, 255];
const WHITE: Rgba = [255, 255, 255, 255];
/// Above this many agents, only the selected one shows its sight.
const MOST_CONES: usize = 40;
/// Seconds that a `debug` drawing stays after it was last drawn.
const LINGER: f64 = 1.0;

/// Something to paint. Lengths are metres.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Figure {
    /// Any area, given both ways, for painters that fill outlines and those that need triangles.
    Area {
        /// Its outlines and holes.
        outlines: Vec<Vec<Vec2>>,
        /// The same area in pieces.
        triangles: Vec<[Vec2; 3]>,
        /// Its colour.
        color: Rgba,
    },
    /// A small convex polygon.
    Convex {
        /// Its corners.
        points: Vec<Vec2>,
        /// Its colour.
        color: Rgba,
    },
    /// A line through some points. It is painted at least a pixel wide.
    Stroke {
        /// The points; the last equals the first if it is closed.
        points: Vec<Vec2>,
        /// Its width.
        width: f32,
        /// Its colour.
        color: Rgba,
    },
    /// Text of a fixed size on screen.
    Label {
        /// Its middle.
        at: Vec2,
        /// What it says.
        text: String,
        /// Its colour.
        color: Rgba,
    },
}

/// What to show of the things that move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct View {
    /// Sight cones.
    pub sight: bool,
    /// Footprints.
    pub footprints: bool,
    /// The roadmap, with its marks.
    pub roadmap: bool,
    /// The agent to ring, and whose path to show.
    pub selected: Option<AgentId>,
    /// How far between the last tick and this one to draw the bodies, from 0 to 1.
    pub blend: f32,
    /// Metres a pixel. Bodies are never drawn too small to see.
    pub pixel: f32,
}

impl Default for View {
    fn default() -> Self {
        Self { sight: true, footprints: true, roadmap: false, selected: None, blend: 1.0, pixel: 0.0 }
    }
}

fn faded([r, g, b, a]: Rgba, opacity: f32) -> Rgba {
    [r, g, b, (f32::from(a) * opacity) as u8]
}

fn mixed(a: Rgba, b: Rgba, share: f32) -> Rgba {
    std::array::from_fn(|i| (f32::from(a[i]) * (1.0 - share) + f32::from(b[i]) * share) as u8)
}

fn area(outlines: Vec<Contour>, color: Rgba) -> Figure {
    let net = Triangulation::new(&[&outlines]);
    Figure::Area {
        triangles: (0..net.within.len()).filter(|&t| net.within[t] != 0).map(|t| net.corners(t)).collect(),
        outlines,
        color,
    }
}

fn outline(mut points: Vec<Vec2>, width: f32, color: Rgba) -> Figure {
    points.extend(points.first().copied());
    Figure::Stroke { points, width, color }
}

/// `radii` are along `facing` and across it.
fn ellipse(centre: Vec2, facing: Vec2, radii: Vec2) -> Vec<Vec2> {
    static CIRCLE: std::sync::LazyLock<[Vec2; 20]> =
        std::sync::LazyLock::new(|| std::array::from_fn(|i| direction(i as f32 * TAU / 20.0)));
    CIRCLE.iter().map(|&point| centre + facing.rotate(point * radii)).collect()
}

impl Sim {
    /// The ground, places and walls. They change only with a reload.
    pub fn level_figures(&self) -> Arc<[Figure]> {
        let build = || {
            let level = &self.world.level;
            let mut figures = vec![area(vec![Shape::rectangle(Vec2::ZERO, level.space.size)], GROUND)];
            for place in level.places.iter().filter(|place| place.present) {
                let (color, (low, high)) = (place.look.color.rgba, place.shape.bounds());
                figures.push(area(place.shape.contours(), faded(color, 0.13)));
                figures
                    .extend(place.shape.contours().into_iter().map(|points| outline(points, 0.03, faded(color, 0.6))));
                figures.push(Figure::Label {
                    at: Vec2::new(place.position.x, low.y.midpoint(high.y)),
                    text: place.name.to_string(),
                    color: mixed(color, WHITE, 0.3),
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
            figures.into()
        };
        self.level_figures.get_or_init(build).clone()
    }

    /// Doors, agents and whatever else moves, to be painted over the level in this order.
    pub fn figures(&self, view: &View) -> Vec<Figure> {
        let (world, mut figures) = (&self.world, Vec::new());
        let few = world.living().nth(MOST_CONES).is_none();
        let lag = |id: AgentId| world.body(id).velocity * world.dt() * (view.blend - 1.0);
        if view.roadmap {
            self.roadmap_figures(view, &mut figures);
        }
        for id in world.living() {
            let (selected, color) = (view.selected == Some(id), world.profile(id).color(&world.groups).rgba);
            // Sight all round says little and covers much, so it shows only for the selected agent.
            if view.sight && (selected || (few && world.group_of(id).fov < TAU - 0.01)) {
                figures.push(self.cone(id, lag(id), faded(color, if selected { 0.16 } else { 0.07 })));
            }
            if let Some(feet) = self.minds[id.index()].own.motor.feet.as_ref().filter(|_| view.footprints) {
                let prints = feet.prints.iter().rev().zip(0u8..);
                figures
                    .extend(prints.map(|(print, age)| self.foot(id, print, faded(color, 0.5 - 0.04 * f32::from(age)))));
            }
        }
        for (door, state) in world.level.doors.iter().zip(&world.state.doors).filter(|(door, _)| door.frame.present) {
            let (leaf, color) =
                (state.leaf(door.line), if state.locked { [205, 70, 70, 255] } else { door.frame.look.color.rgba });
            figures.push(Figure::Stroke {
                points: vec![leaf.a, leaf.b],
                width: 0.1,
                color: faded(color, if state.is_open() { 0.55 } else { 1.0 }),
            });
        }
        if let Some(id) = view.selected.filter(|id| world.state.bodies.get(id.index()).is_some_and(|body| body.alive)) {
            self.highlight(id, world.body(id).position + lag(id), view, &mut figures);
        }
        world.living().for_each(|id| self.body(id, lag(id), view, &mut figures));
        let fresh = self.journal.drawings.values().filter(|(tick, _)| world.seconds_since(*tick) <= LINGER);
        figures.extend(fresh.flat_map(|(_, marks)| marks).filter_map(|mark| match mark {
            Mark::Point(at, color) => Some(Figure::Convex {
                points: ellipse(*at, Vec2::X, Vec2::splat(0.1f32.max(3.0 * view.pixel))),
                color: color.rgba,
            }),
            Mark::Line(from, to, color) => {
                Some(Figure::Stroke { points: vec![*from, *to], width: 0.03, color: color.rgba })
            }
            Mark::Text(at, text, color) => Some(Figure::Label {
                at: *at - Vec2::Y * (0.3 + 8.0 * view.pixel),
                text: text.clone(),
                color: color.rgba,
            }),
            Mark::Watch(..) => None,
        }));
        figures
    }

    fn roadmap_figures(&self, view: &View, figures: &mut Vec<Figure>) {
        let (roadmap, space) = (self.navigator.roadmap(), self.world.space());
        for (from, to, corners) in roadmap.edges() {
            let mut points = vec![from.position()];
            corners
                .iter()
                .copied()
                .chain([to.position()])
                .for_each(|point| points.push(space.near(points[points.len() - 1], point)));
            figures.push(Figure::Stroke { points, width: 0.02, color: faded(WHITE, 0.14) });
        }
        for node in roadmap.nodes() {
            let (at, radius) = (node.position(), 0.1f32.max(2.0 * view.pixel));
            figures
                .push(Figure::Convex { points: ellipse(at, Vec2::X, Vec2::splat(radius)), color: faded(WHITE, 0.4) });
            for ((key, amount), line) in self.world.marks(node).filter(|(_, amount)| amount.abs() >= 0.05).zip(1u8..) {
                let at = at + Vec2::Y * 13.0 * view.pixel * f32::from(line);
                figures.push(Figure::Label { at, text: format!("{key} {amount:.1}"), color: [255, 214, 102, 255] });
            }
        }
    }

    fn cone(&self, id: AgentId, lag: Vec2, color: Rgba) -> Figure {
        let eye = Eye::of(&self.world, id);
        let points: Vec<Vec2> = [eye.position + lag].into_iter().chain(eye.rays().map(|(end, _)| end)).collect();
        Figure::Area {
            triangles: points[1..].windows(2).map(|pair| [points[0], pair[0], pair[1]]).collect(),
            outlines: vec![points],
            color,
        }
    }

    fn foot(&self, id: AgentId, foot: &Foot, color: Rgba) -> Figure {
        let radius = self.world.group_of(id).radius;
        Figure::Convex {
            points: ellipse(foot.position + foot.facing * radius * 0.25, foot.facing, Vec2::new(0.55, 0.24) * radius),
            color,
        }
    }

    fn body(&self, id: AgentId, lag: Vec2, view: &View, figures: &mut Vec<Figure>) {
        let (body, group, color) =
            (self.world.body(id), self.world.group_of(id), self.world.profile(id).color(&self.world.groups).rgba);
        let (at, facing, radius) = (body.position + lag, body.facing, group.radius.max(2.5 * view.pixel));
        let dart = |points: [(f32, f32); 3], color| Figure::Convex {
            points: points.map(|point| at + facing.rotate(point.into()) * radius).into(),
            color,
        };
        if group.gait == Gait::Steps {
            let feet = self.minds[id.index()].own.motor.feet.iter().flat_map(|feet| &feet.feet);
            figures.extend(feet.map(|foot| self.foot(id, foot, mixed(color, WHITE, 0.55))));
            figures.push(Figure::Convex { points: ellipse(at, facing, Vec2::new(0.55, 1.0) * radius), color });
            figures.push(Figure::Convex {
                points: ellipse(at + facing * radius * 0.12, facing, Vec2::splat(0.44 * radius)),
                color: mixed(color, GROUND, 0.55),
            });
        } else if group.solid && group.radius > 3.0 * view.pixel {
            figures.push(Figure::Convex { points: ellipse(at, facing, Vec2::splat(radius)), color });
            figures.push(dart([(0.9, 0.0), (0.0, 0.45), (0.0, -0.45)], mixed(color, GROUND, 0.6)));
        } else {
            figures.push(dart([(1.5, 0.0), (-0.9, 0.8), (-0.9, -0.8)], color));
        }
    }

    /// A ring round an agent, and the way it means to go.
    fn highlight(&self, id: AgentId, at: Vec2, view: &View, figures: &mut Vec<Figure>) {
        let world = &self.world;
        for drive in &self.minds[id.index()].own.motor.drives {
            if let DriveKind::Seek(seek) = &drive.kind {
                let corners = seek.ahead().split_last().map_or(&[][..], |(_, corners)| corners).iter().copied();
                let mut points = vec![at];
                corners
                    .chain([world.locate(seek.target, at)])
                    .for_each(|point| points.push(world.space().near(points[points.len() - 1], point)));
                figures.push(Figure::Stroke { points, width: 0.03, color: faded(WHITE, 0.45) });
            }
        }
        figures.push(outline(
            ellipse(at, Vec2::X, Vec2::splat(world.group_of(id).radius * 1.4 + 4.0 * view.pixel)),
            0.03,
            WHITE,
        ));
    }
}
