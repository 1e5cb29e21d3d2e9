//! What a gait asks for in one move, before anything gets in the way.

use glam::Vec2;

pub(super) struct Intent {
    /// The velocity for this move. It is eased from the body's last velocity toward `wish`.
    pub velocity: Vec2,
    /// A unit vector.
    pub facing: Vec2,
    /// The velocity that the drives call for. A body that is held up never builds up to it, so this, and not
    /// `velocity`, tells which way the agent means to go.
    pub wish: Vec2,
    /// Whether the agent has a goal to get past others to, rather than only a position to settle on.
    pub bound_somewhere: bool,
    /// The share of any other velocity that the body sheds in a move. A nudge that is given at every move is scaled by
    /// this, so that it builds up to the same in either gait and at any tick rate.
    pub response: f32,
}
