//! What each look is from above.

use glam::Vec2;

use super::canvas::Canvas;
use super::color::{ground, ink, mixed};
use super::figure::Figure;
use super::shapes::ellipse;
use crate::base::{Rgba, Sprite};
use crate::world::Look;

/// The pixels of ground colour that set a shape off from whatever it stands on.
const RIM: f32 = 1.5;

/// Where a shape is drawn.
#[derive(Clone, Copy)]
pub struct Stamp {
    pub position: Vec2,
    /// A unit vector.
    pub facing: Vec2,
    pub radius: f32,
    pub color: Rgba,
}

impl Stamp {
    /// The point that is so many radii ahead and to the right.
    #[inline]
    pub fn point(self, radii: Vec2) -> Vec2 {
        self.position + self.facing.rotate(radii * self.radius)
    }
}

/// In radii, ahead of the middle and to its right.
enum Piece {
    Oval { ahead: f32, radii: [f32; 2] },
    Convex(&'static [[f32; 2]]),
}

#[derive(Clone, Copy, PartialEq)]
enum Tone {
    Own,
    /// For a marking on top of other pieces.
    Contrasting,
}

use Piece::{Convex, Oval};
use Tone::{Contrasting, Own};

const PERSON: &[(Piece, Tone)] = &[
    (Oval { ahead: 0.0, radii: [0.62, 1.0] }, Own),
    (Convex(&[[1.05, 0.0], [0.3, 0.42], [0.3, -0.42]]), Own),
    (Oval { ahead: 0.1, radii: [0.42, 0.42] }, Contrasting),
];
const DOG: &[(Piece, Tone)] = &[
    (Convex(&[[-0.8, 0.18], [-1.6, 0.0], [-0.8, -0.18]]), Own),
    (Oval { ahead: -0.15, radii: [0.9, 0.45] }, Own),
    (Convex(&[[1.6, 0.14], [1.0, 0.3], [1.0, -0.3], [1.6, -0.14]]), Own),
    (Oval { ahead: 0.85, radii: [0.22, 0.62] }, Own),
    (Oval { ahead: 0.92, radii: [0.36, 0.34] }, Contrasting),
];
const SHEEP: &[(Piece, Tone)] = &[
    (Oval { ahead: -0.4, radii: [0.7, 0.78] }, Own),
    (Oval { ahead: 0.15, radii: [0.7, 0.78] }, Own),
    (Oval { ahead: 0.9, radii: [0.44, 0.34] }, Contrasting),
];
const BIRD: &[(Piece, Tone)] = &[
    (Convex(&[[0.6, 0.0], [-0.5, 1.5], [-0.2, 0.0]]), Own),
    (Convex(&[[0.6, 0.0], [-0.2, 0.0], [-0.5, -1.5]]), Own),
    (Convex(&[[-0.4, 0.0], [-1.2, 0.35], [-1.2, -0.35]]), Own),
    (Oval { ahead: 0.15, radii: [0.9, 0.26] }, Own),
];
const FISH: &[(Piece, Tone)] =
    &[(Convex(&[[-0.6, 0.0], [-1.5, 0.55], [-1.5, -0.55]]), Own), (Oval { ahead: 0.2, radii: [1.05, 0.45] }, Own)];
const VEHICLE: &[(Piece, Tone)] = &[
    (Convex(&[[1.0, 0.4], [0.85, 0.52], [-1.0, 0.52], [-1.0, -0.52], [0.85, -0.52], [1.0, -0.4]]), Own),
    (Convex(&[[0.5, 0.42], [0.15, 0.36], [0.15, -0.36], [0.5, -0.42]]), Contrasting),
];
const DISC: &[(Piece, Tone)] =
    &[(Oval { ahead: 0.0, radii: [1.0, 1.0] }, Own), (Convex(&[[0.9, 0.0], [0.0, 0.45], [0.0, -0.45]]), Contrasting)];

pub fn draw_look(canvas: &mut Canvas, look: &Look, stamp: Stamp) {
    let pieces = match look {
        Look::Person => PERSON,
        Look::Dog => DOG,
        Look::Sheep => SHEEP,
        Look::Bird => BIRD,
        Look::Fish => FISH,
        Look::Vehicle => VEHICLE,
        Look::Disc => DISC,
        Look::Image(image) => {
            let half = image.size() / image.size().min_element();
            let corners =
                [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|it| stamp.point(half * Vec2::from(it)));
            let sprites = [Sprite { source: [Vec2::ZERO, Vec2::ONE], corners }].into();
            return canvas.add(Figure::Sprites { image: image.clone(), sprites, opacity: 1.0 });
        }
    };
    let with_rim = Stamp { radius: stamp.radius + RIM * canvas.pixel, ..stamp };
    for (piece, _) in pieces.iter().filter(|(_, tone)| *tone == Own) {
        canvas.convex(outline(piece, with_rim), ground(canvas.light));
    }
    for (piece, tone) in pieces {
        let color = if *tone == Own { stamp.color } else { contrasting(stamp.color) };
        canvas.convex(outline(piece, stamp), color);
    }
}

fn contrasting(color: Rgba) -> Rgba {
    let brightness: u32 = color[..3].iter().copied().map(u32::from).sum();
    mixed(color, ink(brightness > 600), 0.65)
}

fn outline(piece: &Piece, stamp: Stamp) -> Vec<Vec2> {
    match piece {
        Oval { ahead, radii } => ellipse(stamp.point(Vec2::X * ahead), stamp.facing, Vec2::from(*radii) * stamp.radius),
        Convex(corners) => corners.iter().map(|&corner| stamp.point(corner.into())).collect(),
    }
}
