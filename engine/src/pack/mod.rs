//! From a pack's files to a scenario and a library of definitions.

mod archive_layout;
#[cfg(feature = "inspect")]
mod editing;
mod export;
mod fixtures;
mod floors;
mod gather;
mod group_values;
mod groups;
mod host_level;
#[cfg(feature = "inspect")]
mod hosting;
mod items;
mod layers;
mod learned;
mod level;
mod level_cache;
mod link;
mod link_checks;
mod link_params;
mod links;
mod lint;
mod listing;
mod load;
mod locate;
mod looks;
mod manifest;
mod mark_lint;
mod overall;
mod overrides;
mod pack_files;
mod packs;
mod place_checks;
mod project;
mod reachability;
mod remember;
mod repertoire_checks;
mod roadmap;
mod scenario;
mod seams;
mod seating;
mod seeds;
mod sidecar;
mod slots;
mod sources;
mod target_lint;
mod test_spec;
mod wayfinding;

#[cfg(feature = "inspect")]
pub use editing::{EditableFile, Editing};
pub use groups::GroupSpec;
pub use host_level::read_addition;
pub use items::ItemSpec;
pub use learned::write_lessons;
pub use load::{LoadedPack, PreparedPack};
pub use locate::project;
pub use overall::OverallExpectation;
pub use overrides::overrides_left_out;
pub use project::Project;
pub use roadmap::write_roadmap;
pub use scenario::Scenario;
pub use seeds::parse_seeds;
pub use slots::SlotNames;
pub use sources::Sources;
pub use test_spec::Expectation;
