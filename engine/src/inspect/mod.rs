//! What the editor is built on. Unlike the rest of this crate, it may change in any release.
#![allow(missing_docs)]

mod decisions;
mod history;
mod picking;
mod reports;
mod resolved;
mod settings;

pub use crate::config::{Edit, group_settings_reference};
pub use crate::pack::{Editing, Source};
pub use crate::sim::{Decision, Event, Input, Reply, SourceQuery};
pub use decisions::Timings;
pub use history::History;
pub use picking::Pick;
pub use reports::{ActivityReport, AgentReport, Choice, Graph, Row};
pub use settings::{Datum, Section, Setting};
