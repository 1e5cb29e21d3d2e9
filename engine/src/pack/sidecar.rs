//! TOML files that a scenario names and that are not scenarios. Each opens with its `kind` and its `format`.

use super::files::Files;
use crate::config::document::Node;
use crate::config::fields::Fields;

/// What a file is, and the newest format of that.
type Stamp = (&'static str, u32);

pub fn heading(comment: &str, (kind, format): Stamp) -> String {
    format!("# {comment}\nkind = \"{kind}\"\nformat = {format}\n\n")
}

/// Whether a TOML file is one of these, so that it can lie beside the scenarios.
pub fn is_sidecar(text: &str) -> bool {
    let top = text
        .trim_start_matches('\u{feff}')
        .split(['\n', '\r'])
        .map(str::trim)
        .take_while(|line| !line.starts_with('['));
    top.filter_map(|line| line.split_once('=')).any(|(key, _)| key.trim() == "kind")
}

/// Reads the file whose path is the value of `key`.
pub fn open(fields: &Fields, key: &str, (kind, format): Stamp, files: &mut Files) -> Option<Node> {
    let file = files.open(&fields.text(key)?, fields.span(key), fields.is_overridden(key));
    let root = file.and_then(|file| Node::parse(&file.file, 0)).map_err(|problem| fields.findings.add(problem)).ok()?;
    let stamp = Fields::new(&root, "", fields.findings);
    if root.entries().is_empty() {
        fields.complain(key, format!("the file that `{key}` names is empty; save it again, or remove `{key}`"));
        return None;
    } else if let Some(other) = stamp.text("kind").filter(|other| other != kind) {
        stamp.complain("kind", format!("`{key}` needs a file of the kind \"{kind}\", and this is \"{other}\""));
        return None;
    } else if let Some(newer) = stamp.whole("format", 1, u32::MAX).filter(|&found| found > format) {
        let message =
            format!("this file is in format {newer}, and this Zaroff reads up to format {format}; install a newer one");
        stamp.complain("format", message);
        return None;
    }
    Some(root)
}
