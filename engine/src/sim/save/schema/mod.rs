//! What a save holds, in types of its own. Their names and shapes are the format, and never change once released.
#![allow(dead_code)]

pub mod activities;
pub mod learning;
pub mod locomotion;
pub mod senses;
pub mod values;
pub mod world;
