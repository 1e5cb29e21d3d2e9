//! Writing files and folders so that each appears whole or not at all.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use zaroff_engine::Project;

const BYTE_ORDER_MARK: char = '\u{feff}';
/// The start of the name of a file or folder that is still being written.
const UNFINISHED: &str = ".zaroff-";

pub fn cannot_write(path: &Path, error: &io::Error) -> String {
    format!("{} cannot be written: {error}", path.display())
}

/// Keeps the line endings, the byte order mark and the permissions of the file that is there, and follows a link.
pub fn write_file(path: &Path, text: &str) -> Result<(), String> {
    let old_text = std::fs::read_to_string(path).unwrap_or_default();
    let mut text = if old_text.contains("\r\n") { text.replace('\n', "\r\n") } else { text.to_owned() };
    if old_text.starts_with(BYTE_ORDER_MARK) {
        text.insert(0, BYTE_ORDER_MARK);
    }
    write_bytes(path, text.as_bytes())
}

/// Keeps the permissions of the file that is there, and follows a link.
pub fn write_bytes(path: &Path, contents: &[u8]) -> Result<(), String> {
    let target = path.canonicalize().unwrap_or(path.to_owned());
    replace_file(&target, contents).map_err(|error| cannot_write(path, &error))
}

fn replace_file(path: &Path, contents: &[u8]) -> io::Result<()> {
    let folder = Path::new(".").join(path.parent().unwrap_or(Path::new("")));
    std::fs::create_dir_all(&folder)?;
    let mut unfinished = tempfile::Builder::new().prefix(UNFINISHED).make_in(&folder, |path| File::create_new(path))?;
    unfinished.write_all(contents)?;
    unfinished.as_file().sync_all()?;
    if let Ok(old) = path.metadata() {
        unfinished.as_file().set_permissions(old.permissions())?;
    }
    unfinished.persist(path)?;
    Ok(())
}

/// Copies a pack that is built in, or in an archive, to a new folder in `home`. Returns that folder.
pub fn copy_pack(project: &Project, home: &Path) -> Result<PathBuf, String> {
    let name = project.name();
    let pack = name.split('/').next().unwrap_or_default();
    let numbered = (2..).map(|number| format!("{pack}-{number}"));
    let mut folders = std::iter::once(pack.to_owned()).chain(numbered).map(|name| home.join(name));
    let folder = folders.find(|folder| folder.symlink_metadata().is_err()).expect("numbers do not run out");
    write_pack(project, home, &folder).map_err(|error| cannot_write(&folder, &error))?;
    Ok(folder)
}

fn write_pack(project: &Project, home: &Path, folder: &Path) -> io::Result<()> {
    let temporary = tempfile::Builder::new().prefix(UNFINISHED).tempdir_in(Path::new(".").join(home))?;
    let unfinished = temporary.path().join("pack");
    for (path, bytes) in project.editing().copy() {
        let file = unfinished.join(path);
        std::fs::create_dir_all(file.parent().unwrap_or(&unfinished))?;
        std::fs::write(&file, bytes)?;
    }
    std::fs::rename(unfinished, folder)
}
