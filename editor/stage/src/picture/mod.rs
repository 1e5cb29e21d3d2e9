//! Pictures that are painted in memory, and GIFs of them.

mod gif;
mod painting;
mod text;

pub use self::gif::{GifFrame, write_gif};
pub use painting::{Picture, Pixels, decode};
pub use text::text_width;
