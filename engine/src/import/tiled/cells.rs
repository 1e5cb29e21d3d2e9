//! The global tile IDs in a Tiled layer, in each way that they are stored.

use std::io::Read;

use base64::Engine;

use super::schema::{TiledChunk, TiledTileData, TiledTileLayer};

const BYTES_PER_TILE: usize = size_of::<u32>();

/// A tile's global ID, which counts through all of a map's tilesets. Its highest bits say how the tile is flipped.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gid(pub u32);

impl Gid {
    const FLIPPED_HORIZONTALLY: u32 = 1 << 31;
    const FLIPPED_VERTICALLY: u32 = 1 << 30;
    const TRANSPOSED: u32 = 1 << 29;
    /// In a hexagonal map, where `TRANSPOSED` stands for a turn of 60 degrees. It may be left set in others.
    const TURNED_120_DEGREES: u32 = 1 << 28;
    const FLAGS: u32 = 0xF000_0000;

    /// Some exporters write a flipped tile as a negative number.
    pub fn from_number(number: f64) -> Self {
        Self(number as i64 as u32)
    }

    /// 0 is an empty cell.
    pub fn without_flags(self) -> u32 {
        self.0 & !Self::FLAGS
    }

    pub fn is_flipped_horizontally(self) -> bool {
        self.0 & Self::FLIPPED_HORIZONTALLY != 0
    }

    pub fn is_flipped_vertically(self) -> bool {
        self.0 & Self::FLIPPED_VERTICALLY != 0
    }

    pub fn is_transposed(self) -> bool {
        self.0 & Self::TRANSPOSED != 0
    }

    /// How far the tile is turned clockwise, if it is in a hexagonal map.
    pub fn hexagonal_degrees(self) -> f64 {
        let has = |flag: u32| f64::from(self.0 & flag != 0);
        60.0 * has(Self::TRANSPOSED) + 120.0 * has(Self::TURNED_120_DEGREES)
    }
}

/// The tiles of a chunk, row by row. There must be `count` of them.
pub fn decode(chunk: &TiledChunk, layer: &TiledTileLayer, count: usize) -> Result<Vec<Gid>, String> {
    let tiles = match &chunk.data {
        None => Vec::new(),
        Some(TiledTileData::Listed(items)) => from_numbers(items.iter().map(|item| item.0))?,
        Some(TiledTileData::Encoded(text)) => match layer.encoding.as_str() {
            "csv" => from_csv(text)?,
            "base64" => from_base64(text, &layer.compression, count)?,
            other => {
                return Err(format!("the encoding `{other}` is not supported; choose CSV or Base64 in Map Properties"));
            }
        },
    };
    match tiles.len() {
        found if found == count => Ok(tiles),
        found if found < count => Err(format!("it has {found} tiles, and its size calls for {count}")),
        _ => Err(format!("it has more than the {count} tiles that its size calls for")),
    }
}

fn from_numbers(numbers: impl Iterator<Item = Option<f64>>) -> Result<Vec<Gid>, &'static str> {
    numbers.map(|number| number.map(Gid::from_number).ok_or("a tile is not a number")).collect()
}

fn from_csv(text: &str) -> Result<Vec<Gid>, &'static str> {
    let words = text.split(',').map(str::trim).filter(|word| !word.is_empty());
    from_numbers(words.map(|word| word.parse().ok()))
}

fn from_base64(text: &str, compression: &str, count: usize) -> Result<Vec<Gid>, String> {
    let unbroken: String = text.split_whitespace().collect();
    let compressed = base64::engine::general_purpose::STANDARD.decode(unbroken).map_err(|why| why.to_string())?;
    // One tile too many is enough to show that the size is wrong, and a small file may expand to gigabytes.
    let bytes = decompress(&compressed, compression, (count + 1) * BYTES_PER_TILE)?;
    let (tiles, _) = bytes.as_chunks();
    Ok(tiles.iter().map(|&tile| Gid(u32::from_le_bytes(tile))).collect())
}

fn decompress(bytes: &[u8], compression: &str, most_bytes: usize) -> Result<Vec<u8>, String> {
    let stream: Box<dyn Read> = match compression {
        "" => Box::new(bytes),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(bytes)),
        "gzip" => Box::new(flate2::read::GzDecoder::new(bytes)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(bytes).map_err(|why| why.to_string())?),
        other => return Err(format!("the compression `{other}` is not supported; choose another in Map Properties")),
    };
    let mut expanded = Vec::new();
    stream.take(most_bytes as u64).read_to_end(&mut expanded).map_err(|why| why.to_string())?;
    Ok(expanded)
}
