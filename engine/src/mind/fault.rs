//! A script call that went wrong, before it is turned into a diagnostic.

use crate::base::Name;

#[derive(Clone, Debug, Default)]
pub struct Fault {
    pub message: String,
    /// The calls that were under way, innermost first. There are none if the fault was found after the call returned.
    pub frames: Vec<Frame>,
    /// Where in the function to look for the line at fault, when there are no frames.
    pub site: Option<FaultSite>,
    /// Lua ran out of memory. When that happens depends on its collector, so the run cannot go on repeatably.
    pub fatal: bool,
    /// The call was stopped for going on too long, or too deep, which is dear to do twice.
    pub runaway: bool,
}

/// The part of a function that caused a fault which was found only after it had returned.
#[derive(Clone, Debug)]
pub enum FaultSite {
    Return,
    /// Where it spells out this string, which it has returned.
    ReturnedText(Name),
    /// Where it stores a field of this name.
    StoredField(Name),
}

/// One call of a Lua function, in a traceback.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub script: Name,
    pub line: u32,
    pub function: Option<String>,
}

impl Fault {
    /// A fault in what a callback returned, which is blamed on its `return`.
    pub(super) fn bad_return(message: impl Into<String>) -> Self {
        Self { site: Some(FaultSite::Return), ..Self::from(message.into()) }
    }
}

impl From<String> for Fault {
    fn from(message: String) -> Self {
        Self { message, ..Self::default() }
    }
}
