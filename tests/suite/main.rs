//! Whole-program tests. They are one binary so that they link once.

#[allow(dead_code)]
#[path = "../../cli/builtins.rs"]
mod builtins;
mod pack;

mod activities;
mod commands;
mod crowds;
mod determinism;
mod drives;
mod hide_and_seek;
mod history;
mod learning;
mod manual;
mod mistakes;
mod planning;
mod reloading;
mod repertoires;
mod roadmap;
mod rules;
mod sandbox;
mod searching;
mod senses;
mod standard_library;
mod sweeping;
mod table_two;
mod testing;
mod troubles;
mod watching;
