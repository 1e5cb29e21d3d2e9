//! The posed skeletons of the figures, for a game that skins its own meshes to them.

use zaroff_engine::AgentId;
use zaroff_stage::{Animator, Identity};

use crate::game::Game;
use crate::readings::within_a_tick;

/// One joint of an agent's figure, in the world. World (x, y) is (x, z) here, and y is up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bone {
    /// Whose it is.
    pub agent: AgentId,
    /// For a person, as Godot's humanoid has it, such as `Hips` or `LeftFoot`.
    pub name: &'static str,
    /// The place of its parent among its own agent's bones, which is always earlier.
    pub parent: Option<usize>,
    /// In metres.
    pub position: [f32; 3],
    /// A quaternion, as x, y, z and w. With no turn, the figure faces +z with its arms down.
    pub rotation: [f32; 4],
}

impl Game {
    /// The bones of every agent, in order. `blend` is as for [`poses`](Self::poses). From the first call on, each step
    /// also follows the footsteps. This needs the feature `bones`, which is on by default.
    pub fn bones(&mut self, blend: f32) -> Vec<Bone> {
        let sim = self.live.sim().expect("a game has loaded");
        let animator = self.animator.get_or_insert_with(|| {
            let mut animator = Animator::default();
            animator.follow(sim);
            animator
        });
        let mut bones = Vec::new();
        let is_distant = |_, _| false;
        animator.pose(within_a_tick(blend), is_distant, |figure| {
            let Identity::Agent(agent) = figure.identity else { return };
            for (joint, frame) in figure.shape.joints().iter().zip(figure.bones) {
                let (_, rotation, position) = (figure.root * *frame).to_scale_rotation_translation();
                let position = position.to_array();
                bones.push(Bone {
                    agent,
                    name: joint.name,
                    parent: joint.parent,
                    position,
                    rotation: rotation.to_array(),
                });
            }
        });
        bones
    }
}
