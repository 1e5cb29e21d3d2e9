//! One scenario that is open in the editor: its run, its history, and what the designer does to them.
//!
//! A [`Session`] carries out [`Command`]s and answers a [`FrameRequest`] with a [`Frame`]. A [`Link`] keeps one on a
//! thread of its own. Nothing here knows of a window.
//!
//! This crate is built on `zaroff_engine::inspect`, and like that it may change in any release.

mod breaks;
mod command;
mod composing;
mod disk;
mod dispatch;
mod draft;
mod editing;
mod floors;
mod frame;
mod frame_cache;
mod framing;
mod inputs;
mod link;
mod loading;
mod location;
mod lock;
mod metrics;
mod playback;
mod record;
mod saving;
mod series;
mod session;
mod staging;
mod stepping;
mod trails;

pub use breaks::Breaks;
pub use command::{Coalescing, Command, Drawing, Pointer};
pub use frame::{Ending, Frame, FrameRequest, ListedAgent, Lists, PointedAt, Roster, Run, Selected};
pub use link::Link;
pub use location::ScenarioLocation;
pub use metrics::Metric;
pub use record::{ConsoleLine, FileToOpen, LogLine, Marker, MarkerKind, Question, Record, Status, Tone};
pub use series::{AllSeries, Sample, SeriesKey, SeriesKind};
pub use session::{HISTORY_BYTES, Session};
