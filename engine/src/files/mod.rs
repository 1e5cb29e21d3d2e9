//! Where bytes come from: a folder, an archive or the program itself; and noticing when they change.

pub mod archive;
mod builtins;
mod disk;
mod folder;
pub mod layout;
mod level_files;
mod limits;
pub mod paths;
mod reader;
mod watch;

pub use builtins::Builtins;
pub use disk::{on_disk, real_path};
pub use folder::{Bundle, Folder};
pub use level_files::{FOLDERS_ABOVE, FileAddress, LevelFiles, NamedBy, Opened};
pub use limits::{LARGEST_ARCHIVE, LARGEST_LEVEL, LARGEST_TEXT, MOST_ARCHIVED_FILES, megabytes};
pub use reader::{FileReader, PackFolder, PackPath, TextResult, decode};
pub use watch::Watcher;
