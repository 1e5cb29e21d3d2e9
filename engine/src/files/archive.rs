//! Packs as zip files. An archive is read into memory, and nothing of it is ever written to disk.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{Cursor, Read, Write};
use std::path::Path;
use std::sync::Arc;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, System, ZipArchive, ZipWriter};

use super::folder::{Bundle, Folder, FolderEntry};
use super::layout::MANIFEST;
use super::limits::{LARGEST_ARCHIVE, MOST_ARCHIVED_FILES, megabytes};
use super::paths::{escapes, tidy};
use super::reader::FileReader;
use crate::base::{Code, Diagnostic};

/// The pack in an archive on disk.
pub fn open(file: &Path, reader: &mut FileReader) -> Result<Folder, Diagnostic> {
    let bytes = reader.bytes_on_disk(file, LARGEST_ARCHIVE).map_err(|error| {
        let message = format!("this archive cannot be read: {error}");
        Diagnostic::in_file(file.display(), 0, message).with_code(Code::UnreadableFile)
    })?;
    unpack(&bytes, file.display().to_string(), reader)
}

/// The pack in an archive's bytes. It is at the top or, as zipping a folder leaves it, in a folder of its own.
pub fn unpack(bytes: &[u8], shown_path: String, reader: &mut FileReader) -> Result<Folder, Diagnostic> {
    let files = expand(bytes, &mut reader.unpacked_bytes)
        .map_err(|problem| Diagnostic::in_file(&shown_path, 0, problem.message).with_code(problem.code))?;
    let bundle = Arc::new(Bundle { files, archive: Some(shown_path) });
    let top = Folder::Packed { bundle: bundle.clone(), root: String::new() };
    let entries = Vec::from_iter(top.entries(""));
    let inner = |entry: &FolderEntry| Folder::Packed { bundle: bundle.clone(), root: entry.name.clone() };
    // A README or a picture may lie beside the pack's folder, and so may a folder of them.
    let is_candidate = |entry: &&FolderEntry| entry.is_folder && (entries.len() == 1 || looks_like_pack(&inner(entry)));
    match entries.iter().filter(is_candidate).collect::<Vec<_>>()[..] {
        [only] if !looks_like_pack(&top) => Ok(inner(only)),
        _ => Ok(top),
    }
}

fn looks_like_pack(folder: &Folder) -> bool {
    let has_own_folder = |entry: &FolderEntry| entry.is_folder && ["scripts", "maps"].contains(&entry.name.as_str());
    folder.has(MANIFEST) || !folder.scenario_paths().is_empty() || folder.entries("").iter().any(has_own_folder)
}

/// An archive's files, by tidy path. Their sizes are added to `unpacked_bytes`.
fn expand(bytes: &[u8], unpacked_bytes: &mut u64) -> Result<BTreeMap<String, Cow<'static, [u8]>>, Diagnostic> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.len() > MOST_ARCHIVED_FILES {
        return Err(refused(Code::UnreadableFile, format!("it holds more than {MOST_ARCHIVED_FILES} files")));
    }
    let mut files = BTreeMap::new();
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).map_err(damaged)?;
        // Many programs write names in UTF-8 without saying so.
        let name = match str::from_utf8(entry.name_raw()) {
            Ok(name) => name.to_owned(),
            Err(_) => entry.name().map_err(damaged)?.into_owned(),
        };
        let path = tidy(&name);
        if escapes(&path) {
            return Err(refused(Code::OutsidePack, format!("the path `{name}` leads outside it")));
        }
        if entry.is_symlink() {
            return Err(refused(Code::OutsidePack, format!("`{name}` is a link; put the file itself there")));
        }
        let bytes_left = LARGEST_ARCHIVE - *unpacked_bytes;
        if entry.size() > bytes_left {
            return Err(too_large());
        }
        if entry.is_dir() {
            continue;
        }
        // The size that an entry states may be a lie, so the reading is limited as well.
        let mut contents = Vec::new();
        let size = (&mut entry).take(bytes_left + 1).read_to_end(&mut contents).map_err(damaged)? as u64;
        if size > bytes_left {
            return Err(too_large());
        }
        *unpacked_bytes += size;
        if files.insert(path, Cow::Owned(contents)).is_some() {
            let message = format!("this archive holds `{name}` twice; make it again with `zaroff pack`");
            return Err(Diagnostic::error(message).with_code(Code::UnreadableFile));
        }
    }
    Ok(files)
}

fn damaged(error: impl Display) -> Diagnostic {
    let message = format!("this is not a zip archive that can be read ({error}); make it again with `zaroff pack`");
    Diagnostic::error(message).with_code(Code::UnreadableFile)
}

fn refused(code: Code, reason: String) -> Diagnostic {
    Diagnostic::error(format!("this archive is refused, since {reason}")).with_code(code)
}

fn too_large() -> Diagnostic {
    refused(Code::UnreadableFile, format!("it expands to more than {} MB", megabytes(LARGEST_ARCHIVE)))
}

/// Zips files, given by path. The same files give the same bytes, whenever and wherever they are packed.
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
