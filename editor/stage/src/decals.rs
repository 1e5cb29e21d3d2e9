//! The map's flat figures, laid on a floor.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use zaroff_engine::{Figure, Image, Rgba, Sprite};

use crate::mesh::{Mesh, Paint, Tint, Vertex};

/// Triangles that lie on a floor. They are drawn in order, each over the last.
#[derive(Clone, Debug, Default)]
pub struct Decal {
    /// What the vertices' colours are multiplied by.
    pub image: Option<Arc<Image>>,
    /// The triangles.
    pub mesh: Mesh,
}

/// Text that belongs at a point.
#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub at: Vec3,
    pub text: String,
    pub color: Rgba,
}

#[derive(Default)]
pub(crate) struct Decals {
    pub decals: Vec<Decal>,
    pub labels: Vec<Label>,
}

impl Decals {
    /// No line is made thinner than `least_width` metres.
    pub fn add(&mut self, figure: &Figure, elevation: f32, least_width: f32) {
        match figure {
            Figure::Area { triangles, color, .. } => {
                for triangle in triangles {
                    self.add_convex(triangle, elevation, *color);
                }
            }
            Figure::Convex { points, color } => self.add_convex(points, elevation, *color),
            Figure::Stroke { points, width, color } => {
                for leg in points.windows(2) {
                    let out = (leg[1] - leg[0]).normalize_or_zero().perp() * width.max(least_width) / 2.0;
                    self.add_convex(&[leg[0] + out, leg[1] + out, leg[1] - out, leg[0] - out], elevation, *color);
                }
            }
            Figure::Sprites { image, sprites, opacity } => {
                for sprite in sprites.iter() {
                    self.add_sprite(image, sprite, elevation, *opacity);
                }
            }
            Figure::Label { at, text, color } => {
                self.labels.push(Label { at: Vec3::new(at.x, elevation, at.y), text: text.clone(), color: *color });
            }
            _ => {}
        }
    }

    fn add_convex(&mut self, points: &[Vec2], elevation: f32, color: Rgba) {
        self.add_fan(None, points.iter().map(|&point| vertex(point, elevation, color)));
    }

    fn add_sprite(&mut self, image: &Arc<Image>, sprite: &Sprite, elevation: f32, opacity: f32) {
        let color = [255, 255, 255, (255.0 * opacity) as u8];
        let texels = sprite.texels(image);
        let corners = sprite.corners.iter().zip(texels);
        self.add_fan(
            Some(image),
            corners.map(|(&at, texel)| Vertex { texel: texel.into(), ..vertex(at, elevation, color) }),
        );
    }

    fn add_fan(&mut self, image: Option<&Arc<Image>>, corners: impl Iterator<Item = Vertex>) {
        if self.decals.last().is_none_or(|last| last.image.as_ref() != image) {
            self.decals.push(Decal { image: image.cloned(), mesh: Mesh::default() });
        }
        let mesh = &mut self.decals.last_mut().expect("there is one by now").mesh;
        let first = mesh.vertices.len();
        mesh.vertices.extend(corners);
        for corner in first + 2..mesh.vertices.len() {
            mesh.add_indices([first, corner - 1, corner]);
        }
    }
}

fn vertex(point: Vec2, elevation: f32, color: Rgba) -> Vertex {
    Paint { color, tint: Tint::Plain }.vertex(Vec3::new(point.x, elevation, point.y), 0)
}
