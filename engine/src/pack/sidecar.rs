//! TOML files that a scenario names and that are not scenarios. Each opens with its `kind` and its `format`.

use crate::base::Code;
use crate::config::{Fields, Node};
use crate::files::LevelFiles;

pub struct SidecarKind {
    /// The value of the file's `kind`.
    pub name: &'static str,
    pub newest_format: u32,
}

impl SidecarKind {
    /// The lines that a new file of this kind opens with.
    pub fn heading(&self, comment: &str) -> String {
        format!("# {comment}\nkind = \"{}\"\nformat = {}\n\n", self.name, self.newest_format)
    }

    /// Reads the file whose path is the value of `key`. It is `None` if there is no such key, or if what is wrong has
    /// been noted.
    pub fn open(&self, fields: &Fields, key: &str, files: &mut dyn LevelFiles) -> Option<Node> {
        let path = fields.text(key)?;
        let opened = fields.or_note(files.open(&path, fields.span(key), fields.named_by(key)))?;
        let root = fields.or_note(Node::parse(&opened.file, 0))?;
        if root.entries().is_empty() {
            let message = format!("the file that `{key}` names is empty; save it again, or remove `{key}`");
            fields.complain_as(Code::WrongFormat, key, message);
            return None;
        }
        let file = Fields::new(&root, "", fields.findings);
        if let Some(other) = file.text("kind").filter(|kind| kind != self.name) {
            let message = format!("`{key}` needs a file of the kind \"{}\", and this is \"{other}\"", self.name);
            file.complain_as(Code::WrongFormat, "kind", message);
            return None;
        }
        if let Some(format) = file.whole("format", 1, u32::MAX).filter(|&format| format > self.newest_format) {
            let message = format!(
                "this file is in format {format}, and this Zaroff reads up to format {}; install a newer one",
                self.newest_format
            );
            file.complain_as(Code::WrongFormat, "format", message);
            return None;
        }
        Some(root)
    }
}
