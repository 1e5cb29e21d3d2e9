//! A scene snapshot as a list of flat figures. The window and `--picture` only paint what is described here.

mod bodies;
mod canvas;
mod color;
mod figure;
mod hatching;
mod hud;
mod items;
mod knowledge;
mod level;
mod links;
mod motion;
mod scene;
mod shapes;

pub use figure::{Dart, Figure};
