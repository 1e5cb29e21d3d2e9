//! A scenario as it stands after merging, with where each part came from.

use std::collections::BTreeSet;

use toml_edit::Key;

use super::settings::toml_of;
use crate::base::{Name, ROOT, Span, plain};
use crate::pack::{Data, Node};
use crate::sim::Sim;

/// Characters before a comment, unless the line is longer.
const COLUMN: usize = 44;

struct Listing {
    /// Each with its comment.
    lines: Vec<(String, String)>,
    files: BTreeSet<String>,
}

fn origin(span: &Span) -> String {
    if span.line == 0 { span.file.path.clone() } else { format!("{}:{}", span.file.path, span.line) }
}

impl Listing {
    fn table(&mut self, path: &str, node: &Node) {
        let entries =
            node.entries().iter().filter(|(key, _)| key != "extends" && (key != "remove" || !path.is_empty()));
        let (tables, values): (Vec<_>, Vec<_>) = entries.partition(|(_, node)| matches!(node.data, Data::Table(_)));
        let quoted = |key: &Name| Key::new(key.as_str()).to_string();
        if !path.is_empty() && (!values.is_empty() || tables.is_empty()) {
            self.lines.push((format!("[{path}]"), String::new()));
        }
        for (key, node) in values {
            self.files.insert(node.span.file.path.clone());
            self.lines.push((format!("{} = {}", quoted(key), toml_of(&node.to_value())), origin(&node.span)));
        }
        for (key, node) in tables {
            self.table(format!("{path}.{}", quoted(key)).trim_start_matches('.'), node);
        }
    }
}

impl Sim {
    /// As TOML, with the origin of each value, and then what the map and the scripts add, as comments. `None` if all
    /// of it is plain from the one file.
    #[doc(hidden)]
    pub fn resolved(&self) -> Option<String> {
        let (scenario, library) = (&self.program.pack.scenario, &self.program.pack.library);
        let mut listing = Listing { lines: Vec::new(), files: BTreeSet::new() };
        listing.table("", &scenario.root);
        let mut plain_to_see = listing.files.len() <= 1;
        let mut lines: Vec<String> = (listing.lines.into_iter())
            .map(|(code, origin)| if origin.is_empty() { code } else { format!("{code:COLUMN$}  # {origin}") })
            .collect();
        for (kind, names) in scenario.drawn.iter().filter(|(_, names)| !names.is_empty()) {
            plain_to_see = false;
            lines.push(format!("# The map's {kind}: {}", names.join(", ")));
        }
        for (name, file) in library.scripts.iter().filter(|(_, file)| !file.standard) {
            let overridden = library.scripts.iter().filter(|(other, _)| *other != name && plain(other) == name);
            let overridden: Vec<&str> = overridden.map(|(other, _)| other.as_str()).collect();
            plain_to_see &= file.pack == ROOT && overridden.is_empty();
            let over = if overridden.is_empty() {
                String::new()
            } else {
                format!(", and overrides {}", overridden.join(" and "))
            };
            lines.push(format!("# The script {name} is {}{over}", file.path));
        }
        (!plain_to_see).then(|| lines.join("\n"))
    }
}
