//! How an activity ended.

use serde::{Deserialize, Serialize};

use crate::base::Value;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome {
    pub status: Status,
    /// The activity's result, or why it failed.
    pub value: Value,
    /// Whether a script error lies behind the outcome, in this activity or below it. A reload gives such an activity
    /// another go.
    pub broken: bool,
}

/// The `reason` that an activity's `exit` is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    Done,
    Failed,
    Cancelled,
    Error,
}

impl Status {
    /// The word that scripts know the status by.
    pub fn word(self) -> &'static str {
        match self {
            Self::Done => "done",
            Self::Failed => "failed",
            Self::Cancelled => "cancelled",
            Self::Error => "error",
        }
    }
}

impl Outcome {
    pub fn new(status: Status, value: Value) -> Self {
        Self { status, value, broken: status == Status::Error }
    }

    /// The outcome of an activity that needs code which is suspended.
    pub(super) fn suspended(activity: &str) -> Self {
        Self::new(Status::Error, Value::text(format!("{activity} is suspended until the next reload")))
    }

    /// The outcome of a parent that ends because its child has. A child's error is only a failure of the parent.
    pub fn inherited(&self) -> Self {
        let status = if self.status == Status::Done { Status::Done } else { Status::Failed };
        Self { status, ..self.clone() }
    }
}
