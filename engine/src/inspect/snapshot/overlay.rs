//! What can be drawn besides the world itself.

use crate::base::Rgba;

/// In the order that they are painted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Overlay {
    /// The selected agent's map of regions.
    Regions,
    /// The stress around the selected agent.
    Heat,
    /// Its nodes, its edges and the marks on it.
    Roadmap,
    /// What the selected agent has learned to be best at each node.
    Learned,
    /// What each agent can see.
    Sight,
    /// Where agents have been. It takes a memory of the run, so whoever keeps one draws it.
    Trails,
    /// The last footprints of agents with the steps gait.
    Footprints,
    /// The way that each agent means to go.
    Paths,
    /// The hiding spots that the selected agent last considered.
    Spots,
    /// Where the selected agent last saw those who are now out of its sight.
    LastSeen,
    /// The pull of each of the selected agent's drives, and the activity that bound it.
    Drives,
    /// The steps that the selected agent could take now.
    Fan,
    /// Each sound, and how far it carries.
    Sounds,
    /// Each agent's number and what it is doing.
    Names,
    /// What scripts draw with debug.point, debug.line and debug.text.
    Debug,
    /// Hides the agents that the selected one cannot see.
    Blinkers,
}

impl Overlay {
    /// Every one.
    pub const ALL: &[Self] = &[
        Self::Regions,
        Self::Heat,
        Self::Roadmap,
        Self::Learned,
        Self::Sight,
        Self::Trails,
        Self::Footprints,
        Self::Paths,
        Self::Spots,
        Self::LastSeen,
        Self::Drives,
        Self::Fan,
        Self::Sounds,
        Self::Names,
        Self::Debug,
        Self::Blinkers,
    ];

    /// Its name, and a sentence on what it shows.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Regions => (
                "Own map",
                "The selected agent's map of regions: fog where it has never seen, green where it has searched",
            ),
            Self::Heat => ("Stress map", "The stress around the selected agent, from blue for least to red for most"),
            Self::Roadmap => ("Roadmap", "Its nodes, its edges and the marks on it"),
            Self::Learned => ("Best behavior", "What the selected agent has learned to be best at each node"),
            Self::Sight => {
                ("Sight", "What each agent can see. In a crowd, or for sight all round, only the selected one")
            }
            Self::Trails => {
                ("Trails", "Where agents have been. After a change in the past, the old run's paths are dashed")
            }
            Self::Footprints => ("Footprints", "The last footprints of agents with the steps gait"),
            Self::Paths => ("Paths", "The way that each agent means to go. In a crowd, only the selected one"),
            Self::Spots => (
                "Spots",
                "The hiding spots that the selected agent last considered, from red for worst to green for best, and the points of its last query",
            ),
            Self::LastSeen => ("Last seen", "Where the selected agent last saw those who are now out of its sight"),
            Self::Drives => {
                ("Drives", "The pull of each of the selected agent's drives, and the activity that bound it")
            }
            Self::Fan => (
                "Step fan",
                "The steps that the selected agent could take now, from blue for least stress to red for most",
            ),
            Self::Sounds => ("Sounds", "Each sound, and how far it carries"),
            Self::Names => ("Names", "Each agent's number and what it is doing"),
            Self::Debug => ("Debug", "What scripts draw with debug.point, debug.line and debug.text"),
            Self::Blinkers => ("Only its view", "Hides the agents that the selected one cannot see"),
        }
    }

    /// Whether it is about the selected agent, and shows nothing without one.
    pub fn needs_selection(self) -> bool {
        use Overlay::{Blinkers, Drives, Fan, Heat, LastSeen, Learned, Regions, Spots};
        matches!(self, Regions | Heat | Learned | Spots | LastSeen | Drives | Fan | Blinkers)
    }

    /// The colour that stands for it in a legend.
    pub fn color(self) -> Rgba {
        match self {
            Self::Regions => [110, 210, 130, 255],
            Self::Heat => [235, 90, 70, 255],
            Self::Roadmap => [170, 178, 195, 255],
            Self::Learned => [200, 140, 255, 255],
            Self::Sight => [255, 120, 100, 255],
            Self::Trails => [120, 180, 255, 255],
            Self::Footprints => [120, 180, 255, 255],
            Self::Paths => [235, 235, 235, 255],
            Self::Spots => [110, 210, 130, 255],
            Self::LastSeen => [120, 180, 255, 255],
            Self::Drives => [255, 190, 70, 255],
            Self::Fan => [80, 150, 255, 255],
            Self::Sounds => [90, 220, 220, 255],
            Self::Names => [235, 235, 235, 255],
            Self::Debug => [255, 0, 255, 255],
            Self::Blinkers => [130, 130, 130, 255],
        }
    }
}
