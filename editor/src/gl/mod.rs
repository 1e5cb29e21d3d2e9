//! Draws the 3D view with OpenGL. It needs version 3.1, or OpenGL ES 3.

#![allow(unsafe_code, reason = "every call of OpenGL is unsafe; each is made with the window's context current")]

mod buffers;
mod program;
mod renderer;
mod screen;
mod targets;

pub use renderer::Shot;
pub use screen::Screen;
