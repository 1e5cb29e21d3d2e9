//! Images that a pack brings. They are only for show, so the engine reads their size and leaves the rest to a painter.

use std::io::Cursor;

use glam::Vec2;
use xxhash_rust::xxh3::xxh3_64;

/// A PNG file.
pub struct Image {
    png: Vec<u8>,
    id: u64,
    size: Vec2,
}

/// The most pixels along a side. Every graphics driver can hold this.
const LONGEST_SIDE: u32 = 8192;

impl Image {
    /// The error completes "this image cannot be shown: ".
    pub(crate) fn from_png(png: Vec<u8>) -> Result<Self, String> {
        let mut decoder = png::Decoder::new(Cursor::new(&png));
        let header = decoder.read_header_info().map_err(|_| "it is not a PNG file; save it as one")?;
        if header.width.max(header.height) > LONGEST_SIDE {
            return Err(format!("it is more than {LONGEST_SIDE} pixels across; make it smaller"));
        }
        let size = Vec2::new(header.width as f32, header.height as f32);
        Ok(Self { id: xxh3_64(&png), png, size })
    }

    /// The contents of the file.
    pub fn png(&self) -> &[u8] {
        &self.png
    }

    /// A number that is the same for the same contents, to keep a texture under.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// In pixels.
    pub fn size(&self) -> Vec2 {
        self.size
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Image({} by {})", self.size.x, self.size.y)
    }
}

/// A rectangle of an image, laid on the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    /// The top left and the bottom right of the rectangle, as shares of the image's size.
    pub source: [Vec2; 2],
    /// Where its top left, top right, bottom right and bottom left corners lie, in metres.
    pub corners: [Vec2; 4],
}

impl Sprite {
    /// The point of the image for each of its corners, as shares of the image's size. They are a hair inside the
    /// rectangle, so that no pixel of the next tile shows.
    pub fn texels(&self, image: &Image) -> [Vec2; 4] {
        let hair = 0.05 / image.size;
        let (low, high) = (self.source[0] + hair, self.source[1] - hair);
        [low, Vec2::new(high.x, low.y), high, Vec2::new(low.x, high.y)]
    }
}
