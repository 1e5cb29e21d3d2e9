//! What a view of a run shows, as plain data. It is all that `draw` knows of the run.
//!
//! A snapshot holds only what its view asks for and covers, and nothing that would be too small there to make out.

mod bodies;
mod framing;
mod hud;
mod items;
mod knowledge;
mod level;
mod motion;
mod overlay;
mod scene;
mod view;

#[cfg(feature = "inspect")]
pub use bodies::telling_part;
pub use bodies::{BodiesInView, DetailedBody, FootSnapshot, Footprints, NameTag, SightArea};
pub use framing::BodySnapshot;
pub use hud::{AgentHudSnapshot, HudSnapshot, Scoreboard};
pub(crate) use hud::{FLASH_SECONDS, SPEECH_SECONDS};
pub use items::ItemSnapshot;
#[cfg(feature = "inspect")]
pub use knowledge::behavior_colors;
pub use knowledge::{BestBehavior, HidingSpots, RegionSnapshot, RoadmapSnapshot, SightingSnapshot};
pub use level::{DoorSnapshot, LevelSnapshot, LinkSnapshot, PlaceSnapshot, WallSnapshot};
pub use motion::{PathSnapshot, Pull, StressMap, StressSample};
pub use overlay::Overlay;
pub use scene::{DebugShape, SceneSnapshot, SoundSnapshot};
pub use view::View;
