//! The one way that activities call scripts.

use std::sync::Arc;

use super::{Callback, Context, DefKey};
use crate::base::{Name, Table, Value};
use crate::locomotion::StressTable;

pub trait Scripts {
    /// Calls a function with `self`, the agent if there is one, and the arguments. Only if it succeeds are
    /// `self`, `memory` and `public` written back.
    fn call(&mut self, context: &mut Context, invocation: Invocation) -> Result<[Value; 2], Fault>;

    /// Samples a drive's `stress` with `params` as its `self`.
    fn sample(&mut self, stress: Callback, params: &Table) -> Result<Arc<StressTable>, Fault>;
}

pub struct Invocation<'a> {
    pub callback: Callback,
    /// Whose params show through `self`.
    pub def: DefKey,
    pub this: &'a mut Table,
    pub elapsed: f64,
    pub args: &'a [Value],
    pub returns: Returns,
}

/// What the caller wants of a function's results.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Returns {
    Nothing,
    /// Whether the first is neither nil nor false.
    Truth,
    Values,
}

/// A script call that went wrong.
#[derive(Clone, Debug, Default)]
pub struct Fault {
    pub message: String,
    /// Innermost first; empty if the fault was found after the call had returned.
    pub frames: Vec<Frame>,
    /// With no frames, a word on the guilty line.
    pub clue: Option<String>,
    /// Lua ran out of memory. When that happens depends on its collector, so the run cannot go on repeatably.
    pub fatal: bool,
    /// It was stopped for going on too long, or too deep, which is dear to do twice.
    pub runaway: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub script: Name,
    pub line: u32,
    pub function: Option<String>,
}

impl From<String> for Fault {
    fn from(message: String) -> Self {
        Self { message, ..Self::default() }
    }
}
