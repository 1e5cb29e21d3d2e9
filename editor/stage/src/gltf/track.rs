//! What one node does over time.

use glam::{Affine3A, Quat, Vec3};

use crate::figure::Joint;

/// The values of one property, at the times when they change.
#[derive(Default)]
pub struct Keys<T> {
    pub times: Vec<f32>,
    pub values: Vec<T>,
}

impl<T: Copy + PartialEq> Keys<T> {
    /// Returns the bytes that it has grown by. A value that holds takes only two keys, however long it holds.
    pub fn add(&mut self, time: f32, value: T) -> usize {
        if let [.., before, last] = self.values[..]
            && before == value
            && last == value
        {
            *self.times.last_mut().expect("there is one for each value") = time;
            return 0;
        }
        self.times.push(time);
        self.values.push(value);
        size_of::<f32>() + size_of::<T>()
    }

    pub fn changes(&self) -> bool {
        self.values.iter().any(|value| *value != self.values[0])
    }
}

impl Keys<Quat> {
    /// Of the two quaternions for a turn, it keeps the one nearer to the last, so that no player goes the long way.
    fn add_turn(&mut self, time: f32, turn: Quat) -> usize {
        let is_far = self.values.last().is_some_and(|last| last.dot(turn) < 0.0);
        self.add(time, if is_far { -turn } else { turn }.normalize())
    }
}

/// A node, and the joints below it.
#[derive(Default)]
pub struct Track {
    pub translation: Keys<Vec3>,
    pub rotation: Keys<Quat>,
    /// It is zero while the thing is not there.
    pub scale: Keys<Vec3>,
    /// Of the first joint. The others keep their distance from their parents.
    pub first_joint: Keys<Vec3>,
    pub joints: Vec<Keys<Quat>>,
    /// The time at which it was last there.
    pub seen_at: f32,
}

impl Track {
    /// One that appears at `time`.
    pub fn new(time: f32) -> Self {
        let mut track = Self::default();
        if time > 0.0 {
            track.scale.add(0.0, Vec3::ZERO);
        }
        track
    }

    /// Returns the bytes that it has grown by.
    pub fn add(&mut self, time: f32, root: Affine3A, skeleton: &[Joint], bones: &[Affine3A]) -> usize {
        self.seen_at = time;
        let (scale, rotation, translation) = root.to_scale_rotation_translation();
        // Rounding would otherwise make a size that stays the same look like one that changes.
        let scale = (scale * 10_000.0).round() / 10_000.0;
        let mut bytes = self.translation.add(time, translation) + self.rotation.add_turn(time, rotation);
        bytes += self.scale.add(time, scale);
        if skeleton.len() > 1 {
            bytes += self.first_joint.add(time, bones[0].translation.into());
            self.joints.resize_with(skeleton.len(), Keys::default);
            for ((keys, joint), bone) in self.joints.iter_mut().zip(skeleton).zip(bones) {
                let local =
                    joint.parent.map_or(bone.matrix3, |parent| bones[parent].matrix3.transpose() * bone.matrix3);
                bytes += keys.add_turn(time, Quat::from_mat3a(&local));
            }
        }
        bytes
    }

    pub fn hide_unless_seen_at(&mut self, time: f32) {
        if self.seen_at != time {
            self.scale.add(time, Vec3::ZERO);
        }
    }
}
