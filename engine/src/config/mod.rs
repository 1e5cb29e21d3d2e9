//! TOML documents: reading their keys, merging and editing them; and the table of a group's settings.

mod comments;
#[cfg(feature = "inspect")]
mod completion;
mod document;
mod edits;
mod fields;
mod findings;
mod group_reader;
mod group_settings;
mod json;
mod merge;
mod parse;
mod range;
#[cfg(feature = "inspect")]
mod reference;
#[cfg(feature = "inspect")]
mod schema;
mod setting;

#[cfg(feature = "inspect")]
pub use completion::completion_files;
pub use document::{Data, Node, TOP_FILE_LAYER};
#[cfg(feature = "inspect")]
pub use edits::rival_keys;
pub use edits::{Edit, apply_edits};
#[cfg(feature = "inspect")]
pub use fields::SCENARIO_SETTINGS;
pub use fields::{Fields, NamedTable};
pub use findings::Findings;
pub use group_reader::GroupReader;
#[cfg(feature = "inspect")]
pub use group_settings::group_setting;
pub use group_settings::{GROUP_SETTINGS, group_keys};
#[cfg(feature = "inspect")]
pub use range::NumberRange;
#[cfg(feature = "inspect")]
pub use reference::group_settings_reference;
#[cfg(feature = "inspect")]
pub use schema::scenario_schema;
pub use setting::GroupSetting;
#[cfg(feature = "inspect")]
pub use setting::{Control, SettingDefault, SettingKind, SliderEnd};
