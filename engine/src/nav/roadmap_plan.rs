//! What a scenario says of its roadmap.

use crate::base::NodeId;

#[derive(Clone, Debug, PartialEq)]
pub struct RoadmapPlan {
    /// Metres between nodes in the open.
    pub spacing: f32,
    /// Metres that nodes and edges keep from walls.
    pub clearance: f32,
    /// Metres from which an agent can read and write the shared map; `None` for its sight range.
    pub reach: Option<f32>,
    /// The nodes that the designer drew. Those of a floor that has none are derived from the level.
    pub nodes: Vec<NodeId>,
    /// The two ends of each edge, in either order, as positions in `nodes`. `None` joins the nodes by distance.
    pub edges: Option<Vec<(usize, usize)>>,
}

impl Default for RoadmapPlan {
    fn default() -> Self {
        Self { spacing: 4.0, clearance: 0.25, reach: None, nodes: Vec::new(), edges: None }
    }
}
