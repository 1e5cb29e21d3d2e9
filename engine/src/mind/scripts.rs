//! The one way that activities call scripts.

use std::sync::Arc;

use super::context::Context;
use super::definition::{Callback, DefKey};
use super::fault::Fault;
use crate::base::{Table, Value};
use crate::locomotion::StressTable;

pub trait Scripts {
    /// Calls a function with `self`, the agent if there is one, and the arguments, and gives its first two results.
    /// Only if it succeeds are `self`, `memory` and `public` written back.
    fn call(&mut self, context: &mut Context, invocation: Invocation) -> Result<[Value; 2], Fault>;

    /// Samples a drive's `stress` with `params` as its `self`.
    fn sample(&mut self, stress: Callback, params: &Table) -> Result<Arc<StressTable>, Fault>;
}

pub struct Invocation<'a> {
    pub callback: Callback,
    /// The definition whose params show through `self`.
    pub def: DefKey,
    /// The table that the function knows as `self`.
    pub this: &'a mut Table,
    /// The seconds that the function reads as `self.elapsed`.
    pub elapsed: f64,
    pub args: &'a [Value],
    pub returns: Returns,
}

/// What the caller wants of a function's results.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Returns {
    Nothing,
    /// Whether the first result is neither nil nor false.
    Truth,
    Values,
}
