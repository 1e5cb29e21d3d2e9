//! A run as something to look at. Nothing here changes a run, or needs a display.
//!
//! An [`Animator`] follows a run and poses its figures. A [`Stage`] puts those with the scenery into a [`Scene`] for a
//! renderer, and an [`Animation`] writes them as glTF. A [`Picture`] is painted in memory.
//!
//! Lengths are metres. World (x, y) is (x, z) here, and y is up.
//!
//! This crate is built on `zaroff_engine::inspect`, and like that it may change in any release.

mod animator;
mod camera;
mod captions;
mod cast;
mod decals;
mod figure;
mod gltf;
mod mesh;
mod picture;
mod scene;
mod scenery;

pub use animator::{Animator, Identity, Instance};
pub use camera::{Orbit, Projection, Sunlight};
pub use captions::{Caption, scoreboard_captions};
pub use cast::{Batch, Cast, Standing, Viewpoint};
pub use decals::Decal;
pub use figure::{Detail, Joint, Shape};
pub use glam::{Affine3A, Mat4, Vec3};
pub use gltf::Animation;
pub use mesh::{Mesh, Tint, Vertex};
pub use picture::{GifFrame, Picture, Pixels, decode, text_width, write_gif};
pub use scene::{Scene, Stage, StageView};
pub use scenery::{Scenery, StoreyScenery};
