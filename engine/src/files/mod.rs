//! Where bytes come from: a folder, an archive or the program itself; and noticing when they change.

pub mod archive;
pub mod builtins;
pub mod folder;
pub mod reader;
pub mod watch;
