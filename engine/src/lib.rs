#![allow(dead_code, unused_imports)]
mod base;
mod geometry;
mod locomotion;
mod nav;
mod sense;
mod world;
