//! The bytes of a save, in every format that has been released.
//!
//! A save is `MAGIC`, its format (4 bytes), a checksum of the rest (8 bytes, both little-endian), and that format's
//! schema in MessagePack with named fields. To change the format, add a schema with a migration from the one before,
//! make it `Latest`, and add samples of it to the tests.

use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use super::schema::{format_1, format_2};
use crate::base::{Code, Diagnostic};

const MAGIC: &[u8] = b"zaroff save\n";
const LATEST_FORMAT: u32 = 2;

pub type Latest = format_2::Save;

pub fn encode(save: &Latest) -> Vec<u8> {
    let body = rmp_serde::to_vec_named(save).expect("the schema is plain data");
    [MAGIC, &LATEST_FORMAT.to_le_bytes(), &xxh3_64(&body).to_le_bytes(), &body].concat()
}

/// Reads a save of any format, and migrates it to the latest.
pub fn decode(bytes: &[u8]) -> Result<Latest, Diagnostic> {
    let wrong_format = |message: &str| Diagnostic::error(message).with_code(Code::WrongFormat);
    let Some(after_magic) = bytes.strip_prefix(MAGIC) else {
        return Err(wrong_format("this is not a Zaroff save; make one with `zaroff run --save`"));
    };
    let (format, after_format) = after_magic.split_first_chunk().ok_or_else(|| damaged(None))?;
    match u32::from_le_bytes(*format) {
        0 => Err(damaged(None)),
        1 => read_body::<format_1::Save>(after_format).map(format_2::Save::from),
        2 => read_body(after_format),
        newer => Err(wrong_format(&format!(
            "this save is in format {newer}, and this Zaroff reads formats up to {LATEST_FORMAT}; install a newer one"
        ))),
    }
}

fn read_body<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Diagnostic> {
    let (checksum, body) = bytes.split_first_chunk().ok_or_else(|| damaged(None))?;
    if u64::from_le_bytes(*checksum) != xxh3_64(body) {
        return Err(damaged(None));
    }
    rmp_serde::from_slice(body).map_err(|error| damaged(Some(&error.to_string())))
}

pub fn damaged(detail: Option<&str>) -> Diagnostic {
    let detail = detail.map_or(String::new(), |detail| format!(" ({detail})"));
    let message = format!("this save is damaged or cut short, and cannot be opened{detail}");
    Diagnostic::error(message).with_code(Code::DamagedSave)
}
