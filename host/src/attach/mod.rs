//! How a window finds a game, and the game's end of their connection.

mod client;
mod invitation;
mod listener;

pub use client::Client;
pub use invitation::{Greeting, Invitation, Welcome, usual_folder};
pub use listener::Listener;
