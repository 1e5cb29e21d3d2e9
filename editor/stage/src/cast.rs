//! The posed figures of one frame, packed for a graphics card.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec2, Vec3};
use zaroff_engine::{AgentId, Figure, Sprite};

use crate::animator::{Animator, Identity, Instance};
use crate::figure::{Detail, HEAD, Shape};

/// Pixels of height above which a figure has its fine mesh, and below which a person in a crowd is not posed.
const FINE_PIXELS: f32 = 60.0;
const POSED_PIXELS: f32 = 22.0;
/// With more agents than this, they are a crowd.
const CROWD: usize = 200;
/// An agent is always at least so many pixels high. While there are few, each is enlarged toward a clearer size, by at
/// most a factor.
const LEAST_PIXELS: f32 = 5.0;
const FEW: usize = 40;
const CLEAR_PIXELS: f32 = 36.0;
const MOST_ENLARGEMENT: f32 = 1.6;

/// Where a frame is seen from, which decides how much detail each figure gets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    /// The camera's position.
    pub eye: Vec3,
    /// The pixels that a metre covers at a distance of one metre.
    pub pixels_per_radian: f32,
}

impl Viewpoint {
    fn pixels(&self, position: Vec3, metres: f32) -> f32 {
        metres * self.pixels_per_radian / self.eye.distance(position).max(0.01)
    }
}

/// Figures that share a mesh.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    /// How many there are.
    pub count: usize,
    /// Groups of twelve numbers. Each figure has a group for its three colours, one for its root, and one for each
    /// bone. A transform is its four columns.
    pub numbers: Vec<[f32; 12]>,
}

/// Where an agent's figure is, for pointing at it and writing over it.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    /// Which agent.
    pub agent: AgentId,
    /// The point of the floor beneath it.
    pub feet: Vec3,
    /// Where its eyes are.
    pub eyes: Vec3,
    /// A unit vector, along which it faces.
    pub ahead: Vec3,
}

/// Everything that moves.
#[derive(Clone, Debug, Default)]
pub struct Cast {
    /// In the order in which to draw them.
    pub batches: BTreeMap<(Shape, Detail), Batch>,
    /// In the order of the agents' numbers.
    pub standing: Vec<Standing>,
    /// Those whose look is an image, to lie on the floor of this place among the level's.
    pub(crate) sprites: Vec<(usize, Figure)>,
}

impl Batch {
    /// One instance that leaves its mesh as it is.
    pub fn of_scenery() -> Self {
        let unmoved = Affine3A::IDENTITY.to_cols_array();
        Self { count: 1, numbers: vec![[1.0; 12], unmoved, unmoved] }
    }

    fn add(&mut self, instance: &Instance) {
        let colors = instance.colors.as_flattened();
        self.count += 1;
        self.numbers.push(std::array::from_fn(|index| f32::from(colors[index]) / 255.0));
        self.numbers.push(instance.root.to_cols_array());
        self.numbers.extend(instance.bones.iter().map(Affine3A::to_cols_array));
    }
}

impl Cast {
    /// `blend` is from 0 at the tick before to 1 at this one. A figure for which `is_shown` is false is left out, though
    /// an agent's place is still in [`Cast::standing`] if `is_placed` is true of it.
    pub fn of(
        animator: &Animator,
        blend: f32,
        viewpoint: Viewpoint,
        is_placed: impl Fn(&Instance) -> bool,
        is_shown: impl Fn(&Instance) -> bool,
    ) -> Self {
        let agents = animator.agent_count();
        let mut cast = Self { standing: Vec::with_capacity(agents), ..Self::default() };
        let is_distant =
            |position: Vec3, height: f32| agents > CROWD && viewpoint.pixels(position, height) < POSED_PIXELS;
        animator.pose(blend, is_distant, |mut instance| {
            if !is_placed(&instance) {
                return;
            }
            let scale = instance.root.matrix3.y_axis.length();
            let pixels = viewpoint.pixels(instance.root.translation.into(), scale * instance.shape.height());
            if let Identity::Agent(agent) = instance.identity {
                enlarge(&mut instance, enlargement(pixels, agents));
                cast.standing.push(standing(agent, &instance));
            }
            if !is_shown(&instance) {
                return;
            }
            if let Some(sprite) = sprite(&instance) {
                return cast.sprites.push((instance.floor, sprite));
            }
            let detail = if pixels > FINE_PIXELS { Detail::Fine } else { Detail::Coarse };
            cast.batch(instance.shape, detail, agents).add(&instance);
        });
        cast
    }

    /// A new one has room for so many figures.
    fn batch(&mut self, shape: Shape, detail: Detail, room: usize) -> &mut Batch {
        let new = || Batch { count: 0, numbers: Vec::with_capacity(room * (2 + shape.joints().len())) };
        self.batches.entry((shape, detail)).or_insert_with(new)
    }
}

/// How many times its true size an agent is drawn, so that it can be made out from far off.
fn enlargement(pixels: f32, agents: usize) -> f32 {
    let to_be_clear = if agents <= FEW { (CLEAR_PIXELS / pixels).min(MOST_ENLARGEMENT) } else { 1.0 };
    to_be_clear.max(LEAST_PIXELS / pixels).max(1.0)
}

/// A bird stays at the height where it flies.
fn enlarge(instance: &mut Instance, factor: f32) {
    if instance.shape == Shape::Bird {
        instance.root.translation.y -=
            (factor - 1.0) * instance.root.matrix3.y_axis.y * instance.bones[0].translation.y;
    }
    instance.root.matrix3 *= factor;
}

fn standing(agent: AgentId, instance: &Instance) -> Standing {
    let eyes = match instance.shape {
        Shape::Person => instance.bones[HEAD].transform_point3(Vec3::new(0.0, 0.09, 0.05)),
        Shape::Bird => instance.bones[0].translation.into(),
        shape => Vec3::Y * 0.9 * shape.height(),
    };
    Standing {
        agent,
        feet: instance.root.translation.into(),
        eyes: instance.root.transform_point3(eyes),
        ahead: instance.root.matrix3.z_axis.normalize().into(),
    }
}

/// An image covers the disc that stands in for it, and faces to its right.
fn sprite(instance: &Instance) -> Option<Figure> {
    const DISC_RADIUS: f32 = 0.3;
    let image = instance.image?.clone();
    let half = image.size() / image.size().min_element() * DISC_RADIUS;
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[ahead, right]: [f32; 2]| {
        let corner = instance.root.transform_point3(Vec3::new(-right * half.y, 0.0, ahead * half.x));
        Vec2::new(corner.x, corner.z)
    });
    Some(Figure::Sprites { image, sprites: [Sprite { source: [Vec2::ZERO, Vec2::ONE], corners }].into(), opacity: 1.0 })
}
