//! A scene snapshot as a list of flat figures. The window and `--picture` only paint what is described here.

mod bodies;
mod canvas;
mod color;
mod figure;
mod hatching;
mod hud;
mod items;
mod knowledge;
#[cfg(feature = "inspect")]
mod layers;
mod level;
mod links;
mod looks;
mod motion;
mod scene;
mod shapes;

pub use figure::{Dart, Figure};
#[cfg(feature = "inspect")]
pub use layers::{Bar, GroundScene, Tag};
