//! Many runs of a scenario at once, for the commands and for the window alike: a test's seeds, a sweep's settings, the
//! search for the best of those, and the statistics of their metrics.
//!
//! It is there for the `zaroff` program, and may change in any release.

mod design;
mod range;
mod rows;
mod statistics;
pub mod tuning;
mod verdict;
mod workers;

pub use design::{Design, Job, SCENARIO_KEY, Shard, Variant, VariedKey};
pub use rows::{ERROR_COLUMN, FinishedRun, Row, SEED_COLUMN, as_text, metric_names};
pub use statistics::{Interval, Mean, MetricSummary, summarise};
pub use verdict::{SeedResult, Verdict};
pub use workers::Workers;
