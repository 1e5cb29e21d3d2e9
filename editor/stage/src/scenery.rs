//! The level as solids: floors, walls, stairs and ladders.

use glam::{Vec2, Vec3};
use zaroff_engine::inspect::{Ascent, Built, Fabric, Footprint, Storey};
use zaroff_engine::{Figure, Rgba, Sim};

use crate::decals::{Decal, Decals, Label};
use crate::mesh::{Mesh, Paint, Tint};

/// In metres. A wall that nobody sees over is this high, unless a floor that is at most `HIGHEST_CEILING` up rests on it.
const WALL_HEIGHT: f32 = 2.2;
const HIGHEST_CEILING: f32 = 8.0;
const DOOR_HEIGHT: f32 = 2.05;
const FLOOR_THICKNESS: f32 = 0.15;
const STAIR_WIDTH: f32 = 1.0;
const STAIR_RISE: f32 = 0.19;
const LADDER_WIDTH: f32 = 0.5;
const RUNG_SPACING: f32 = 0.3;
const MOST_TREADS: f32 = 200.0;
/// How far a ladder is ahead of the line that its climber follows.
const LADDER_AHEAD: f32 = 0.3;

pub(crate) const GLASS: Rgba = [150, 210, 255, 90];
const FLOOR: Paint = Paint::plain([198, 200, 186]);
const TIMBER: Paint = Paint::plain([176, 138, 92]);
const CLOUD_OPACITY: u8 = 150;

/// Everything that changes only with a reload, or when the rules change the level.
pub struct Scenery {
    /// By the place of each floor among the level's.
    pub storeys: Vec<StoreyScenery>,
}

/// One floor, with what is built on it.
pub struct StoreyScenery {
    /// Its name.
    pub name: String,
    /// Metres above the ground.
    pub elevation: f32,
    /// Its slab.
    pub slab: Mesh,
    /// What cannot be seen through.
    pub solid: Mesh,
    /// Glass and smoke.
    pub translucent: Mesh,
    /// What the map shows on its ground.
    pub decals: Vec<Decal>,
    pub(crate) labels: Vec<Label>,
}

/// One thing that is built.
pub(crate) struct Piece {
    pub mesh: Mesh,
    pub is_translucent: bool,
}

impl Scenery {
    pub(crate) fn of(sim: &Sim) -> Self {
        let storeys = sim.inspector().storeys();
        let scenery = |storey: &Storey| {
            let mut markings = Decals::default();
            let Footprint { outlines, triangles } = &storey.ground;
            let ground = Figure::Area { outlines: outlines.clone(), triangles: triangles.clone(), color: FLOOR.color };
            // The map's first figure is its own ground, which is too pale to show a white figure.
            for figure in [&ground].into_iter().chain(&sim.floor_figures(&storey.name, true)[1..]) {
                markings.add(figure, storey.elevation, 0.0);
            }
            let [mut solid, mut translucent] = [Mesh::default(), Mesh::default()];
            for piece in pieces(storey, &storeys) {
                if piece.is_translucent { &mut translucent } else { &mut solid }.append(&piece.mesh);
            }
            let Decals { decals, labels } = markings;
            let Storey { name, elevation, .. } = storey;
            StoreyScenery {
                name: name.clone(),
                elevation: *elevation,
                slab: slab(storey),
                solid,
                translucent,
                decals,
                labels,
            }
        };
        Self { storeys: storeys.iter().map(scenery).collect() }
    }
}

pub(crate) fn door_height(fabric: Fabric) -> f32 {
    fabric.height.unwrap_or(DOOR_HEIGHT).max(0.01)
}

pub(crate) fn slab(storey: &Storey) -> Mesh {
    prism(&storey.ground, storey.elevation - FLOOR_THICKNESS, storey.elevation, FLOOR)
}

/// A place, as a film on its floor.
pub(crate) fn film(place: &Built, height: f32) -> Piece {
    let [red, green, blue, _] = place.fabric.color;
    let mut mesh = Mesh::default();
    add_top(&mut mesh, &place.footprint, height, Paint { color: [red, green, blue, 70], tint: Tint::Plain });
    Piece { mesh, is_translucent: true }
}

/// Its walls, stairs and ladders.
pub(crate) fn pieces<'a>(storey: &'a Storey, all: &'a [Storey]) -> impl Iterator<Item = Piece> + 'a {
    let walls = storey.walls.iter().map(move |wall| {
        let height = wall.fabric.height.unwrap_or_else(|| full_height(wall, storey, all));
        let color = wall_color(wall.fabric);
        let mesh =
            prism(&wall.footprint, storey.elevation, storey.elevation + height, Paint { color, tint: Tint::Plain });
        Piece { mesh, is_translucent: color[3] < u8::MAX }
    });
    let ascent = |ascent: &Ascent| if ascent.is_ladder { ladder(ascent) } else { stairs(ascent) };
    walls.chain(storey.ascents.iter().map(move |it| Piece { mesh: ascent(it), is_translucent: false }))
}

fn wall_color(fabric: Fabric) -> Rgba {
    // The colours of walls are chosen for a dark map, and in daylight they want to be paler.
    let [red, green, blue, _] = fabric.color.map(|channel| channel + (u8::MAX - channel) / 4);
    match (fabric.blocks_sight, fabric.blocks_bodies) {
        (true, true) => [red, green, blue, u8::MAX],
        (true, false) => [red, green, blue, CLOUD_OPACITY],
        (false, _) => GLASS,
    }
}

fn full_height(wall: &Built, storey: &Storey, all: &[Storey]) -> f32 {
    const OVERHANG: f32 = 0.5;
    let is_under = |above: &&Storey| {
        let corners = || above.ground.outlines.iter().flatten().copied();
        let low = corners().fold(Vec2::MAX, Vec2::min) - OVERHANG;
        let high = corners().fold(Vec2::MIN, Vec2::max) + OVERHANG;
        wall.footprint.outlines.iter().flatten().all(|corner| corner.cmpge(low).all() && corner.cmple(high).all())
    };
    let rises = all.iter().filter(is_under).map(|above| above.elevation - storey.elevation);
    let ceiling = rises.filter(|rise| (WALL_HEIGHT..=HIGHEST_CEILING).contains(rise)).reduce(f32::min);
    ceiling.map_or(WALL_HEIGHT, |ceiling| ceiling - FLOOR_THICKNESS / 2.0)
}

fn add_top(mesh: &mut Mesh, footprint: &Footprint, height: f32, paint: Paint) {
    for &[a, b, c] in &footprint.triangles {
        let upward = if (b - a).perp_dot(c - a) < 0.0 { [a, b, c] } else { [a, c, b] };
        mesh.face(&upward.map(|corner| Vec3::new(corner.x, height, corner.y)), 0, paint);
    }
}

fn prism(footprint: &Footprint, bottom: f32, top: f32, paint: Paint) -> Mesh {
    let mut mesh = Mesh::default();
    add_top(&mut mesh, footprint, top, paint);
    let at = |point: Vec2, height: f32| Vec3::new(point.x, height, point.y);
    for outline in &footprint.outlines {
        for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            mesh.face(&[at(from, bottom), at(from, top), at(to, top), at(to, bottom)], 0, paint);
        }
    }
    mesh
}

fn stairs(&Ascent { foot, head, .. }: &Ascent) -> Mesh {
    let count = ((head.y - foot.y) / STAIR_RISE).ceil().clamp(1.0, MOST_TREADS);
    let step = (head - foot) / count;
    let tread = step.with_y(0.0);
    let across = Vec3::Y.cross(tread).normalize_or(Vec3::X) * STAIR_WIDTH;
    let mut mesh = Mesh::default();
    for index in 0..count as usize {
        let corner = foot + step * index as f32 - across / 2.0 - Vec3::Y * step.y / 2.0;
        mesh.block(corner, [across, Vec3::Y * step.y, tread], 0, TIMBER);
    }
    mesh
}

fn ladder(&Ascent { foot, head, .. }: &Ascent) -> Mesh {
    const THICKNESS: f32 = 0.04;
    let rise = head - foot;
    let ahead = rise.with_y(0.0).normalize_or(Vec3::X);
    let left = Vec3::Y.cross(ahead);
    let corner = foot + ahead * LADDER_AHEAD - left * LADDER_WIDTH / 2.0;
    let mut mesh = Mesh::default();
    for rail in [corner - left * THICKNESS, corner + left * LADDER_WIDTH] {
        mesh.block(rail, [left * THICKNESS, rise, ahead * THICKNESS], 0, TIMBER);
    }
    let count = (rise.y / RUNG_SPACING).ceil().clamp(1.0, MOST_TREADS);
    for index in 1..count as usize {
        let rung = corner + rise * index as f32 / count;
        mesh.block(rung, [left * LADDER_WIDTH, Vec3::Y * THICKNESS, ahead * THICKNESS], 0, TIMBER);
    }
    mesh
}
