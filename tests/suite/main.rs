//! Whole-program tests. They are one binary so that they link once.

mod pack;

mod activities;
mod commands;
mod crowds;
mod dependencies;
mod determinism;
mod drives;
mod embedding;
mod hide_and_seek;
mod history;
mod learning;
mod levels;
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
mod shipping;
mod standard_library;
mod sweeping;
mod table_two;
mod testing;
mod troubles;
mod watching;
