//! Looking at the stage in perspective.

use std::f32::consts::FRAC_PI_2;

use glam::{Mat4, Vec2, Vec3, Vec4Swizzles};

use crate::cast::{Standing, Viewpoint};

/// Radians from the top of the view to the bottom: from outside, and through an agent's eyes.
const ORBIT_FIELD: f32 = 0.6;
const EYE_FIELD: f32 = 1.15;
/// Radians below level that the camera looks: at first, at least and at most.
const USUAL_PITCH: f32 = 0.85;
const LEAST_PITCH: f32 = 0.02;
const MOST_PITCH: f32 = FRAC_PI_2 - 0.02;
/// The share of the view that the whole world is fitted into.
const FITTED_SHARE: f32 = 0.97;

/// A camera that circles a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// The point that it looks at.
    pub focus: Vec3,
    /// Radians round that. At 0, the top of the map is the far side.
    pub yaw: f32,
    /// Radians above it.
    pub pitch: f32,
    /// Metres from it.
    pub distance: f32,
}

/// Between the world and a view's own points, which are counted from its top left corner.
#[derive(Clone, Copy, Debug)]
pub struct Projection {
    /// From the world to OpenGL's clip space.
    pub to_clip: Mat4,
    /// Where the camera is.
    pub eye: Vec3,
    /// A unit vector.
    ahead: Vec3,
    /// The width and height of the view.
    pub size: Vec2,
    points_per_radian: f32,
}

/// The sun's view of what the camera sees, for casting shadows.
#[derive(Clone, Copy, Debug)]
pub struct Sunlight {
    /// A unit vector.
    pub toward_sun: Vec3,
    /// From the world to the clip space of the map of shadows.
    pub to_clip: Mat4,
    /// The width of one of that map's pixels.
    pub metres_a_pixel: f32,
}

impl Orbit {
    /// One that shows the whole of a world, in a view of this size.
    pub fn fitting(world: Vec2, elevation: f32, view: Vec2) -> Self {
        let focus = Vec3::new(world.x / 2.0, elevation, world.y / 2.0);
        let mut orbit = Self { focus, yaw: 0.0, pitch: USUAL_PITCH, distance: 3.0 * world.max_element().max(3.0) };
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| corner * world);
        // Perspective makes this no simple ratio, but a few rounds of it settle.
        for _ in 0..12 {
            let projection = orbit.projection(view);
            let mut low = Vec2::MAX;
            let mut high = Vec2::MIN;
            for corner in corners {
                for height in [0.0, 2.0] {
                    let on_view = projection.to_clip.project_point3(Vec3::new(corner.x, elevation + height, corner.y));
                    low = low.min(on_view.truncate());
                    high = high.max(on_view.truncate());
                }
            }
            orbit.focus.z -= (low.y + high.y) / 2.0 * orbit.distance * ORBIT_FIELD / 2.0;
            orbit.distance *= ((high - low).max_element() / 2.0 / FITTED_SHARE).sqrt();
        }
        orbit
    }

    /// Circles by so many radians to the side and upward.
    pub fn turn(&mut self, by: Vec2) {
        self.yaw += by.x;
        self.pitch = (self.pitch + by.y).clamp(LEAST_PITCH, MOST_PITCH);
    }

    /// For a view of this size.
    pub fn projection(&self, size: Vec2) -> Projection {
        let (up, level) = self.pitch.sin_cos();
        let back = Vec3::new(self.yaw.sin() * level, up, self.yaw.cos() * level);
        Projection::new(self.focus + back * self.distance, -back, ORBIT_FIELD, self.distance / 20.0, size)
    }
}

impl Projection {
    /// What an agent has before it.
    pub fn through_eyes(standing: &Standing, size: Vec2) -> Self {
        let height = (standing.eyes.y - standing.feet.y).max(0.05);
        let eye = standing.feet + Vec3::Y * height;
        Self::new(eye, (standing.ahead - Vec3::Y * 0.12).normalize(), EYE_FIELD, height / 16.0, size)
    }

    /// It shows nothing that is nearer than `near` metres.
    fn new(eye: Vec3, ahead: Vec3, field: f32, near: f32, size: Vec2) -> Self {
        let size = size.max(Vec2::ONE);
        let lens = glam::camera::rh::proj::opengl::perspective(field, size.x / size.y, near, near * 10_000.0);
        let to_clip = lens * glam::camera::rh::view::look_to_mat4(eye, ahead, Vec3::Y);
        Self { to_clip, eye, ahead, size, points_per_radian: size.y / 2.0 / (field / 2.0).tan() }
    }

    /// For choosing how much detail to draw.
    pub fn viewpoint(&self) -> Viewpoint {
        Viewpoint { eye: self.eye, pixels_per_radian: self.points_per_radian }
    }

    /// The direction on the map that is straight ahead.
    pub fn heading(&self) -> Vec2 {
        Vec2::new(self.ahead.x, self.ahead.z).normalize_or(Vec2::NEG_Y)
    }

    /// `None` if it is behind the camera.
    pub fn to_view(&self, point: Vec3) -> Option<Vec2> {
        let clip = self.to_clip * point.extend(1.0);
        (clip.w > 0.0).then(|| (clip.xy() / clip.w * Vec2::new(0.5, -0.5) + 0.5) * self.size)
    }

    /// The metres that one point of the view covers, at a point of the world.
    pub fn metres_a_point(&self, at: Vec3) -> f32 {
        self.eye.distance(at) / self.points_per_radian
    }

    /// The point of the map that is seen at a point of the view, on a floor. Above the horizon, it is far off.
    pub fn to_floor(&self, point: Vec2, elevation: f32) -> Vec2 {
        const FARTHEST_IN_HEIGHTS: f32 = 200.0;
        let right = self.ahead.cross(Vec3::Y).normalize();
        let from_middle = (point - self.size / 2.0) / self.points_per_radian;
        let ray = self.ahead + right * from_middle.x - right.cross(self.ahead) * from_middle.y;
        let hit = self.eye + ray * (self.eye.y - elevation).abs() / (-ray.y).max(1.0 / FARTHEST_IN_HEIGHTS);
        Vec2::new(hit.x, hit.z)
    }

    /// `pixels` is the width of the map of shadows. It covers the ground in view or, of a long view, the near part.
    pub fn sunlight(&self, world: Vec2, elevation: f32, pixels: f32) -> Sunlight {
        const HEADROOM: f32 = 4.0;
        const GROWTH: f32 = 1.25;
        let eye = Vec2::new(self.eye.x, self.eye.z);
        let reach = 25.0 + 3.0 * (self.eye.y - elevation).abs();
        let seen = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| {
            let on_floor = self.to_floor(corner * self.size, elevation);
            (eye + (on_floor - eye).clamp_length_max(reach)).clamp(Vec2::ZERO, world)
        });
        let low = seen.into_iter().fold(Vec2::MAX, Vec2::min);
        let high = seen.into_iter().fold(Vec2::MIN, Vec2::max);
        // The map grows by steps and moves by whole pixels, or the edges of shadows would crawl.
        let radius = GROWTH.powf((low.distance(high) / 2.0 + HEADROOM).log(GROWTH).ceil());
        let metres_a_pixel = 2.0 * radius / pixels;
        let toward_sun = Vec3::new(-0.5, 0.85, 0.35).normalize();
        let view = glam::camera::rh::view::look_to_mat4(Vec3::ZERO, -toward_sun, Vec3::Y);
        let middle = view.transform_point3(Vec3::new(low.x.midpoint(high.x), elevation, low.y.midpoint(high.y)));
        let Vec3 { x, y, z } = (middle / metres_a_pixel).round() * metres_a_pixel;
        let depth = 2.0 * radius + 20.0;
        let lens = glam::camera::rh::proj::opengl::orthographic(
            x - radius,
            x + radius,
            y - radius,
            y + radius,
            -z - depth,
            -z + depth,
        );
        Sunlight { toward_sun, to_clip: lens * view, metres_a_pixel }
    }

    /// The figure that is nearest to a point of the view, if it is on it or within `slack` points of it.
    pub fn pick<'a>(&self, figures: &'a [Standing], point: Vec2, slack: f32) -> Option<&'a Standing> {
        let miss = |standing: &Standing| {
            let (feet, eyes) = (self.to_view(standing.feet)?, self.to_view(standing.eyes)?);
            let along = ((point - feet).dot(eyes - feet) / feet.distance_squared(eyes).max(1e-6)).clamp(0.0, 1.0);
            let miss = point.distance(feet.lerp(eyes, along));
            (miss <= slack.max(0.2 * feet.distance(eyes))).then_some(miss)
        };
        let missed = figures.iter().filter_map(|standing| Some((miss(standing)?, standing)));
        missed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, standing)| standing)
    }
}
