//! How the window is to start.

use std::path::PathBuf;

use crate::camera::ViewKind;

/// One page of the manual.
#[derive(Clone, Debug)]
pub struct Page {
    /// As other pages link to it, such as `tutorial.md`.
    pub file: String,
    /// Its Markdown.
    pub text: &'static str,
}

/// What [`open_with`](crate::open_with) takes, besides the project.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The seed of the first run.
    pub seed: u64,
    /// The view to start in.
    pub view: ViewKind,
    /// A save of the project to carry on from.
    pub save: Option<PathBuf>,
    /// Whether to start with the gallery, for someone who has not said what to open.
    pub shows_gallery: bool,
    /// What Help shows.
    pub manual: Vec<Page>,
}
