//! Threads, caches and scratch space. All of it can be built again from the state and the program.

use std::sync::atomic::AtomicUsize;

use super::traffic::Traffic;
use super::workers::Workers;
use crate::locomotion::Flocking;
use crate::nav::{Navigator, SharedSearch};
use crate::world::Body;

pub struct Runtime {
    pub workers: Workers,
    pub navigator: Navigator,
    /// One for each record in the queue for paths, once `restore_searches` has run.
    pub searches: Vec<SharedSearch>,
    pub traffic: Traffic,
    /// Where the bodies are moving to, kept to spare an allocation in each tick.
    pub moved: Vec<Body>,
    pub flocking: Flocking,
    /// The size of the last keyframe in bytes, which spares growing the buffer for the next.
    pub keyframe_size: AtomicUsize,
}

impl Runtime {
    pub fn new(workers: Workers, navigator: Navigator) -> Self {
        Self {
            workers,
            navigator,
            searches: Vec::new(),
            traffic: Traffic::default(),
            moved: Vec::new(),
            flocking: Flocking::default(),
            keyframe_size: AtomicUsize::default(),
        }
    }
}
