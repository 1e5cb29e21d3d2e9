//! The numbers of the tiles in a Tiled layer, in each way that they are stored.

use std::io::Read;

use base64::Engine;
use serde_json::Value as Json;

use super::json::Lenient;

/// `count` of them, from the `data` of a layer or a chunk.
pub fn decode(data: &Json, layer: &Json, count: usize) -> Result<Vec<u32>, String> {
    // Some exporters write them as signed numbers.
    let tile = |number: Option<f64>| number.map(|number| number as i64 as u32).ok_or("a tile is not a number");
    let tiles: Vec<u32> = match (data, layer.text("encoding").as_str()) {
        (Json::Array(items), _) => items.iter().map(|item| tile(item.to_number())).collect::<Result<_, _>>()?,
        (Json::String(text), "csv") => {
            let words = text.split(',').map(str::trim).filter(|word| !word.is_empty());
            words.map(|word| tile(word.parse().ok())).collect::<Result<_, _>>()?
        }
        (Json::String(text), "base64") => {
            let bytes = base64::engine::general_purpose::STANDARD.decode(text.split_whitespace().collect::<String>());
            let bytes = expand(&bytes.map_err(|why| why.to_string())?, &layer.text("compression"), count * 4)?;
            bytes.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect()
        }
        (Json::String(_), other) => {
            return Err(format!("the encoding `{other}` is not supported; choose CSV or Base64 in Map Properties"));
        }
        _ => Vec::new(),
    };
    match tiles.len() {
        found if found == count => Ok(tiles),
        found if found < count => Err(format!("it has {found} tiles, and its size calls for {count}")),
        _ => Err(format!("it has more than the {count} tiles that its size calls for")),
    }
}

/// No more than a tile beyond `size` bytes, however much there would be.
fn expand(bytes: &[u8], compression: &str, size: usize) -> Result<Vec<u8>, String> {
    let stream: Box<dyn Read> = match compression {
        "" => Box::new(bytes),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(bytes)),
        "gzip" => Box::new(flate2::read::GzDecoder::new(bytes)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(bytes).map_err(|why| why.to_string())?),
        other => return Err(format!("the compression `{other}` is not supported; choose another in Map Properties")),
    };
    let mut expanded = Vec::new();
    stream.take(size as u64 + 4).read_to_end(&mut expanded).map_err(|why| why.to_string())?;
    Ok(expanded)
}
