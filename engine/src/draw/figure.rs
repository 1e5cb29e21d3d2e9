//! The flat shapes that a painter is given.

use std::sync::Arc;

use glam::Vec2;

use crate::base::{Image, Rgba, Sprite};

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
    /// Pieces of one image: a map's own art, or an agent whose `look` is an image.
    Sprites {
        /// What they are cut from.
        image: Arc<Image>,
        /// From the bottom up.
        sprites: Arc<[Sprite]>,
        /// From 0 to 1.
        opacity: f32,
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

/// One body of a crowd.
#[derive(Clone, Copy, Debug)]
pub struct Dart {
    /// Its three corners.
    pub points: [Vec2; 3],
    /// Its colour.
    pub color: Rgba,
}
