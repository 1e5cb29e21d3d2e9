//! Running a copy of a game's run, from its recording or from the game itself. The window is built on this.
//!
//! **None of this is promised.** Unlike the rest of this crate, it may change in any release.

mod connection;
mod feed;
mod recording;
mod source;

pub use connection::{attach, attach_again};
pub use feed::{Feed, Happening};
pub use recording::{is_recording, open_recording};

pub use crate::attach::usual_folder;
