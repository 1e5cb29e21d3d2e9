//! The world as a list of flat figures. The window and `--picture` only paint what is described here.

mod bodies;
mod knowledge;
mod level;
mod motion;
mod overlay;

use std::collections::BTreeSet;
use std::f32::consts::TAU;

use glam::Vec2;

use crate::base::AgentId;
use crate::geometry::{Contour, Triangulation, direction};
use crate::mind::DebugMark;
use crate::sim::Sim;

pub use overlay::Overlay;

/// Red, green, blue and opacity, not premultiplied.
pub type Rgba = [u8; 4];

/// Seconds that a `debug` drawing, or a sound, stays.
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
    /// A crowd, too large to draw each of in full.
    Darts(Vec<Dart>),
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

/// One body of a crowd.
#[derive(Clone, Copy, Debug)]
pub struct Dart {
    /// Its three corners.
    pub points: [Vec2; 3],
    /// Its colour.
    pub color: Rgba,
}

/// What to show of the things that move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// What to add to the bodies and the doors.
    pub overlays: BTreeSet<Overlay>,
    /// The agent to ring, and that most overlays are about.
    pub selected: Option<AgentId>,
    /// How far between the last tick and this one to draw the bodies, from 0 to 1.
    pub blend: f32,
    /// Metres a pixel. Bodies are never drawn too small to see.
    pub pixel: f32,
    /// The corners of what can be seen. What lies well outside may be left out.
    pub bounds: (Vec2, Vec2),
    /// Whether the ground is light rather than dark.
    pub light: bool,
}

impl Default for View {
    fn default() -> Self {
        let overlays = [Overlay::Sight, Overlay::Footprints, Overlay::Debug].into();
        Self { overlays, selected: None, blend: 1.0, pixel: 0.0, bounds: (Vec2::MIN, Vec2::MAX), light: false }
    }
}

fn ground(light: bool) -> Rgba {
    if light { [238, 236, 230, 255] } else { [30, 34, 42, 255] }
}

/// What stands out most on the ground.
fn ink(light: bool) -> Rgba {
    if light { [20, 22, 28, 255] } else { [255, 255, 255, 255] }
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
    static CIRCLE: std::sync::LazyLock<[Vec2; 28]> =
        std::sync::LazyLock::new(|| std::array::from_fn(|i| direction(i as f32 * TAU / 28.0)));
    CIRCLE.iter().map(|&point| centre + facing.rotate(point * radii)).collect()
}

/// Figures being collected for one view.
struct Scene<'a> {
    sim: &'a Sim,
    view: &'a View,
    /// The selected agent, if it is alive.
    selected: Option<AgentId>,
    /// The agents in view.
    shown: Vec<AgentId>,
    figures: Vec<Figure>,
    /// They go on top of everything else.
    labels: Vec<Figure>,
}

impl Sim {
    /// Doors, agents and the overlays, to be painted over the level in this order.
    pub fn figures(&self, view: &View) -> Vec<Figure> {
        let selected = view.selected.filter(|&id| self.position_of(id).is_some());
        let mut scene = Scene { sim: self, view, selected, shown: Vec::new(), figures: Vec::new(), labels: Vec::new() };
        scene.shown = scene.in_view();
        let (over, under): (Vec<Overlay>, Vec<Overlay>) =
            view.overlays.iter().partition(|overlay| **overlay >= Overlay::Drives);
        under.into_iter().for_each(|overlay| scene.add(overlay));
        scene.doors();
        scene.bodies();
        over.into_iter().for_each(|overlay| scene.add(overlay));
        scene.figures.append(&mut scene.labels);
        scene.figures
    }
}

impl Scene<'_> {
    fn add(&mut self, overlay: Overlay) {
        let color = self.legible(overlay.color());
        match (overlay, self.selected) {
            (Overlay::Roadmap, _) => self.roadmap(color),
            (Overlay::Sight, _) => self.cones(),
            (Overlay::Footprints, _) => self.footprints(),
            (Overlay::Paths, _) => self.paths(color),
            (Overlay::Sounds, _) => self.sounds(color),
            (Overlay::Names, _) => self.names(),
            (Overlay::Debug, _) => self.drawings(),
            (Overlay::Regions, Some(id)) => self.regions(id, color),
            (Overlay::Heat, Some(id)) => self.heat(id),
            (Overlay::Learned, Some(id)) => self.learned(id),
            (Overlay::Spots, Some(id)) => self.spots(id),
            (Overlay::LastSeen, Some(id)) => self.last_seen(id),
            (Overlay::Drives, Some(id)) => self.drives(id, color),
            (Overlay::Fan, Some(id)) => self.fan(id),
            (Overlay::Trails | Overlay::Blinkers, _) | (_, None) => {}
        }
    }

    /// Where to draw an agent.
    fn at(&self, id: AgentId) -> Vec2 {
        let body = self.sim.state.world.body(id);
        body.position + body.velocity * self.sim.state.world.dt() * (self.view.blend - 1.0)
    }

    fn is_in_view(&self, point: Vec2, margin: f32) -> bool {
        (point + margin).cmpge(self.view.bounds.0).all() && (point - margin).cmple(self.view.bounds.1).all()
    }

    /// A colour that was chosen for a dark ground, made to show on this one.
    fn legible(&self, color: Rgba) -> Rgba {
        if self.view.light { mixed(color, ink(true), 0.35) } else { color }
    }

    fn color_of(&self, id: AgentId) -> Rgba {
        self.legible(self.sim.state.world.profile(id).color(&self.sim.state.world.groups).rgba)
    }

    fn line(&mut self, points: Vec<Vec2>, width: f32, color: Rgba) {
        self.figures.push(Figure::Stroke { points, width, color });
    }

    /// At least `pixels` in radius.
    fn dot(&mut self, at: Vec2, pixels: f32, color: Rgba) {
        self.figures.push(Figure::Convex {
            points: ellipse(at, Vec2::X, Vec2::splat((pixels * self.view.pixel).max(0.02))),
            color,
        });
    }

    fn ring(&mut self, at: Vec2, radius: f32, color: Rgba) {
        self.figures.push(outline(ellipse(at, Vec2::X, Vec2::splat(radius)), 0.03, color));
    }

    /// `lines` of text below a point or, if negative, above it.
    fn label(&mut self, at: Vec2, lines: f32, text: String, color: Rgba) {
        self.labels.push(Figure::Label { at: at + Vec2::Y * lines * 14.0 * self.view.pixel, text, color });
    }

    fn drawings(&mut self) {
        let fresh =
            self.sim.observer.drawings.values().filter(|(tick, _)| self.sim.state.world.seconds_since(*tick) <= LINGER);
        for mark in fresh.flat_map(|(_, marks)| marks) {
            match mark {
                DebugMark::Point(at, color) => self.dot(*at, 3.5, color.rgba),
                DebugMark::Line(from, to, color) => self.line(vec![*from, *to], 0.03, color.rgba),
                DebugMark::Text(at, text, color) => self.label(*at - Vec2::Y * 0.3, -0.6, text.clone(), color.rgba),
                DebugMark::Watch(..) | DebugMark::Candidate { .. } => {}
            }
        }
    }

    fn sounds(&mut self, color: Rgba) {
        for noise in &self.sim.observer.noises {
            let age = (self.sim.state.world.seconds_since(noise.tick) / LINGER) as f32;
            if age <= 1.0 {
                self.ring(noise.position, noise.range, faded(color, 1.0 - 0.8 * age));
                self.ring(noise.position, noise.range * age, faded(color, 0.5));
                self.label(noise.position, -1.5, noise.name.to_string(), color);
            }
        }
    }
}
