//! One scenario that is open in the editor: its run, its history, and what the designer does to them.
//!
//! A [`Session`] carries out [`Command`]s and answers a [`FrameRequest`] with a [`Frame`]. A [`Link`] keeps one on a
//! thread of its own. Nothing here knows of a window.
//!
//! This crate is built on `zaroff_engine::inspect`, and like that it may change in any release.

mod arranging;
mod breaks;
mod command;
mod composing;
mod disk;
mod dispatch;
mod doorway;
mod draft;
mod editing;
mod filing;
mod floors;
mod following;
mod forms;
mod frame;
mod frame_cache;
mod framing;
mod inputs;
mod json_text;
mod lanes;
mod link;
mod loading;
mod location;
mod lock;
mod metrics;
mod parts;
mod playback;
mod record;
mod recovery;
mod renaming;
mod rewrite;
mod run_saves;
mod saving;
mod selection;
mod series;
mod session;
mod shapes;
mod staging;
mod stepping;
mod templates;
mod trails;

pub use breaks::{Breakpoint, Breaks};
pub use command::{Coalescing, Command, Drawing, Pointer};
pub use disk::write_file;
pub use editing::edits_of_assignments;
pub use filing::check_file_path;
pub use forms::{Field, FieldKind, SCHEMA};
pub use frame::{
    Ending, Following, Frame, FrameRequest, ListedAgent, Lists, Loaded, PointedAt, Roster, Run, ScenarioFile, Selected,
};
pub use json_text::json_text;
pub use lanes::{Lanes, Stay};
pub use link::Link;
pub use location::ScenarioLocation;
pub use metrics::Metric;
pub use parts::{Part, Section};
pub use record::{ConsoleLine, FileToOpen, LogLine, Marker, MarkerKind, OldRun, Question, Record, Status, Tone};
pub use recovery::{Keeper, LeftWork, UnsavedScenario, UnsavedText, UnsavedWork};
pub use run_saves::{project_for_save, read_save};
pub use selection::SelectionView;
pub use series::{AllSeries, Sample, SeriesKey, SeriesKind, value_at};
pub use session::{HISTORY_BYTES, Session};
pub use shapes::{Grip, Handle, Outline};
pub use templates::{PackFiles, PackTemplate, SCRIPT_TEMPLATES, ScriptTemplate, new_scenario, new_test};
