//! Packs as zip files. An archive is read into memory, and nothing of it is ever written to disk.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::path::Path;
use std::sync::Arc;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, System, ZipArchive, ZipWriter};

use super::folder::{Bundle, Folder, escapes, tidy};
use super::reader::Reader;
use crate::base::Diagnostic;

/// Bytes in an archive, and in all that the archives of one run expand to.
pub const LARGEST: u64 = 256 << 20;
pub const MOST_FILES: usize = 20_000;

pub fn is_archive(path: &str) -> bool {
    path.to_ascii_lowercase().ends_with(".zip")
}

pub fn open(file: &Path, reader: &mut Reader) -> Result<Folder, Diagnostic> {
    let bytes = reader.bytes(file, LARGEST);
    let bytes = bytes
        .map_err(|error| Diagnostic::in_file(file.display(), 0, format!("this archive cannot be read: {error}")))?;
    unpack(&bytes, file.display().to_string(), reader)
}

/// The pack in an archive: at its top or, as zipping a folder leaves it, in its only folder.
pub fn unpack(bytes: &[u8], shown: String, reader: &mut Reader) -> Result<Folder, Diagnostic> {
    let files = expand(bytes, &mut reader.unpacked).map_err(|why| Diagnostic::in_file(&shown, 0, why))?;
    let bundle = Arc::new(Bundle { files, archive: Some(shown) });
    let top: Vec<(String, bool)> = Folder::Packed(bundle.clone(), String::new()).entries("").into_iter().collect();
    Ok(match &top[..] {
        [(only, true)] if !["scripts", "maps"].contains(&only.as_str()) => Folder::Packed(bundle, only.clone()),
        _ => Folder::Packed(bundle, String::new()),
    })
}

fn expand(bytes: &[u8], unpacked: &mut u64) -> Result<BTreeMap<String, Cow<'static, [u8]>>, String> {
    fn damaged(error: impl std::fmt::Display) -> String {
        format!("this is not a zip archive that can be read ({error}); make it again with `zaroff pack`")
    }
    let too_large = || format!("this archive is refused, since it expands to more than {} MB", LARGEST >> 20);
    let (mut archive, mut files) = (ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?, BTreeMap::new());
    if archive.len() > MOST_FILES {
        return Err(format!("this archive is refused, since it holds more than {MOST_FILES} files"));
    }
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).map_err(damaged)?;
        // Many programs write UTF-8 without saying so.
        let name =
            str::from_utf8(entry.name_raw()).map_or_else(|_| entry.name().map(Cow::into_owned), |name| Ok(name.into()));
        let name = name.map_err(damaged)?;
        if escapes(&tidy(&name)) {
            return Err(format!("this archive is refused, since the path `{name}` leads outside it"));
        } else if entry.is_symlink() {
            return Err(format!("this archive is refused, since `{name}` is a link; put the file itself there"));
        } else if entry.size() > LARGEST - *unpacked {
            return Err(too_large());
        } else if !entry.is_dir() {
            // The size that it states may be a lie.
            let mut contents = Vec::new();
            let size = (&mut entry).take(LARGEST - *unpacked + 1).read_to_end(&mut contents).map_err(damaged)?;
            *unpacked = Some(*unpacked + size as u64).filter(|&sum| sum <= LARGEST).ok_or_else(too_large)?;
            if files.insert(tidy(&name), Cow::Owned(contents)).is_some() {
                return Err(format!("this archive holds `{name}` twice; make it again with `zaroff pack`"));
            }
        }
    }
    Ok(files)
}

/// The same files give the same bytes, whenever and wherever they are packed.
pub fn write(files: &BTreeMap<String, Vec<u8>>) -> Vec<u8> {
    let options = SimpleFileOptions::DEFAULT
        .compression_method(CompressionMethod::Deflated)
        .system(System::Unix)
        .unix_permissions(0o644);
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        archive.start_file(path, options).expect("each name comes once");
        archive.write_all(bytes).expect("it is written to memory");
    }
    archive.finish().expect("it is written to memory").into_inner()
}
