//! Between Zaroff's plane and Bevy's space. The two use different versions of glam.

use std::f32::consts::FRAC_PI_2;

use bevy_math::{Quat, Vec3};
use bevy_transform::components::Transform;
use zaroff_host::{Pose, Vec2};

pub fn on_plane(point: Vec3) -> Vec2 {
    Vec2::new(point.x, point.z)
}

pub fn in_space(point: Vec2, elevation: f32) -> Vec3 {
    Vec3::new(point.x, elevation, point.y)
}

pub fn heading_of(transform: &Transform) -> f32 {
    on_plane(*transform.forward()).to_angle()
}

/// Bevy's forward is -z.
pub fn rotation_of(pose: &Pose) -> Quat {
    Quat::from_rotation_y(-pose.heading - FRAC_PI_2)
}

pub fn transform_of(pose: &Pose) -> Transform {
    Transform::from_translation(in_space(pose.position, pose.elevation)).with_rotation(rotation_of(pose))
}
