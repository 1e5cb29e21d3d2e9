//! Triangles, and the few solids that everything is built from.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};
use zaroff_engine::Rgba;

/// Which of a figure's own colours a vertex's colour is multiplied by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tint {
    /// None of them.
    Plain,
    /// The colour of the agent, the item or the door.
    Own,
    /// Its skin.
    Skin,
    /// Its hair.
    Hair,
}

/// One corner of a triangle, laid out for a graphics card.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// In the rest pose.
    pub position: [f32; 3],
    /// A unit vector.
    pub normal: [f32; 3],
    /// Its place in an image, as shares of the image's size.
    pub texel: [f32; 2],
    /// In sRGB.
    pub color: Rgba,
    /// The two joints that move it.
    pub joints: [u8; 2],
    /// The second joint's share, out of 255.
    pub second_share: u8,
    /// A [`Tint`], as a number.
    pub tint: u8,
}

/// Some triangles. Each goes anticlockwise when it is seen from the side that its normals are on.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    /// The corners.
    pub vertices: Vec<Vertex>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
}

#[derive(Clone, Copy)]
pub(crate) struct Paint {
    pub color: Rgba,
    pub tint: Tint,
}

impl Paint {
    pub const fn plain([red, green, blue]: [u8; 3]) -> Self {
        Self { color: [red, green, blue, 255], tint: Tint::Plain }
    }

    /// `brightness` is out of 255.
    pub const fn tinted(tint: Tint, brightness: u8) -> Self {
        Self { color: [brightness, brightness, brightness, 255], tint }
    }

    pub fn vertex(self, position: Vec3, joint: usize) -> Vertex {
        Vertex {
            position: position.into(),
            normal: Vec3::Y.into(),
            color: self.color,
            joints: [joint as u8; 2],
            tint: self.tint as u8,
            ..Vertex::default()
        }
    }
}

/// One cross-section of a limb or a trunk.
#[derive(Clone, Copy)]
pub(crate) struct Ring {
    pub centre: Vec3,
    /// Along x, and along whichever of y and z the loft does not follow.
    pub radii: Vec2,
    /// If they differ, each moves it by half.
    pub joints: [usize; 2],
}

/// The way that a loft's rings follow one another.
#[derive(Clone, Copy)]
pub(crate) enum Along {
    Up,
    Forward,
}

impl Mesh {
    /// A smooth skin over some rings, closed at both ends.
    pub(crate) fn loft(&mut self, rings: &[Ring], along: Along, sides: usize, paint: Paint) {
        let across = match along {
            Along::Up => Vec3::NEG_Z,
            Along::Forward => Vec3::Y,
        };
        let vertex = |ring: &Ring, position: Vec3| Vertex {
            joints: ring.joints.map(|joint| joint as u8),
            second_share: if ring.joints[0] == ring.joints[1] { 0 } else { 128 },
            ..paint.vertex(position, 0)
        };
        let mut part = Self::default();
        for ring in rings {
            for side in 0..sides {
                let way = Vec2::from_angle((side as f32 + 0.5) * TAU / sides as f32) * ring.radii;
                part.vertices.push(vertex(ring, ring.centre + Vec3::X * way.x + across * way.y));
            }
        }
        let first_cap = part.vertices.len();
        part.vertices.extend([&rings[0], &rings[rings.len() - 1]].map(|ring| vertex(ring, ring.centre)));
        let last_ring = first_cap - sides;
        for side in 0..sides {
            let next = (side + 1) % sides;
            for low in (0..last_ring).step_by(sides) {
                let high = low + sides;
                part.add_indices([low + side, low + next, high + next, low + side, high + next, high + side]);
            }
            part.add_indices([first_cap, next, side, first_cap + 1, last_ring + side, last_ring + next]);
        }
        part.smooth_normals();
        self.append(&part);
    }

    pub(crate) fn ellipsoid(&mut self, centre: Vec3, radii: Vec3, joint: usize, sides: usize, paint: Paint) {
        let count = (sides * 2 / 3).max(3);
        let ring = |index: usize| {
            let way = Vec2::from_angle((index as f32 + 0.35) / (count as f32 - 0.3) * PI);
            Ring {
                centre: centre - Vec3::Y * radii.y * way.x,
                radii: Vec2::new(radii.x, radii.z) * way.y,
                joints: [joint; 2],
            }
        };
        self.loft(&(0..count).map(ring).collect::<Vec<_>>(), Along::Up, sides, paint);
    }

    /// A flat, convex face. One with no area is left out.
    pub(crate) fn face(&mut self, corners: &[Vec3], joint: usize, paint: Paint) {
        let Some(normal) = (corners[1] - corners[0]).cross(corners[2] - corners[0]).try_normalize() else { return };
        let first = self.vertices.len();
        self.vertices.extend(corners.iter().map(|&at| Vertex { normal: normal.into(), ..paint.vertex(at, joint) }));
        for corner in 2..corners.len() {
            self.add_indices([first, first + corner - 1, first + corner]);
        }
    }

    /// A box that reaches from a corner along three edges.
    pub(crate) fn block(&mut self, corner: Vec3, edges: [Vec3; 3], joint: usize, paint: Paint) {
        for first in 0..3 {
            let [along, across, through] = [0, 1, 2].map(|offset| edges[(first + offset) % 3]);
            let far = corner + through;
            self.face(&[corner, corner + across, corner + along + across, corner + along], joint, paint);
            self.face(&[far, far + along, far + along + across, far + across], joint, paint);
        }
    }

    /// A box with its edges along the axes.
    pub(crate) fn cuboid(&mut self, low: [f32; 3], high: [f32; 3], joint: usize, paint: Paint) {
        let size = Vec3::from(high) - Vec3::from(low);
        self.block(low.into(), Vec3::AXES.map(|axis| axis * size), joint, paint);
    }

    pub(crate) fn append(&mut self, other: &Self) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(&other.vertices);
        self.indices.extend(other.indices.iter().map(|index| first + index));
    }

    pub(crate) fn add_indices<const COUNT: usize>(&mut self, indices: [usize; COUNT]) {
        self.indices.extend(indices.map(|index| index as u32));
    }

    fn smooth_normals(&mut self) {
        let mut sums = vec![Vec3::ZERO; self.vertices.len()];
        for triangle in self.indices.chunks(3) {
            let [a, b, c] = [0, 1, 2].map(|corner| Vec3::from(self.vertices[triangle[corner] as usize].position));
            for &index in triangle {
                sums[index as usize] += (b - a).cross(c - a);
            }
        }
        for (vertex, sum) in self.vertices.iter_mut().zip(sums) {
            vertex.normal = sum.normalize_or(Vec3::Y).into();
        }
    }
}
