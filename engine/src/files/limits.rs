//! How large a file may be, so that a wrong or hostile one cannot use up the memory.

const MEGABYTE: u64 = 1 << 20;

/// Bytes in a script, a scenario or a manifest.
pub const LARGEST_TEXT: u64 = 4 * MEGABYTE;
/// Bytes in a level, or in any other file that a scenario names.
pub const LARGEST_LEVEL: u64 = 64 * MEGABYTE;
/// Bytes in one archive, and also in all that the archives of one run expand to.
pub const LARGEST_ARCHIVE: u64 = 256 * MEGABYTE;
pub const MOST_ARCHIVED_FILES: usize = 20_000;

pub fn megabytes(bytes: u64) -> u64 {
    bytes / MEGABYTE
}
