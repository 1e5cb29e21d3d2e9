//! `pack.toml`.

use semver::{Version, VersionReq};

use super::project::{scenario_files, stem};
use crate::base::{Diagnostic, Name, Problems, STANDARD, Span, suggest};
use crate::config::document::Node;
use crate::config::fields::{Fields, Findings};
use crate::files::folder::{Folder, LARGEST_TEXT, tidy};
use crate::files::reader::Reader;

/// The newest `format`.
const FORMAT: u32 = 1;
pub const KEYS: &[&str] = &["format", "name", "version", "default", "dependencies"];
pub const DEPENDENCY_KEYS: &[&str] = &["path", "builtin", "version", "packed"];

#[derive(Clone, Debug, Default)]
pub struct Manifest {
    pub version: Option<(Name, Span)>,
    /// The file of the default scenario.
    pub default: Option<String>,
    pub dependencies: Vec<Dependency>,
}

#[derive(Clone, Debug)]
pub struct Dependency {
    pub name: Name,
    pub source: Source,
    /// Where `zaroff pack` has put it, which wins over its `path`.
    pub packed: Option<String>,
    pub version: Option<VersionReq>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Source {
    /// Tidy, and from the pack's folder.
    Path(String),
    Builtin(Name),
}

impl Manifest {
    pub fn read(pack: (usize, &Folder), reader: &mut Reader) -> Result<Self, Problems> {
        let Some(file) = reader.text_in(pack, "pack.toml", LARGEST_TEXT)? else { return Ok(Self::default()) };
        let (root, findings) = (Node::parse(&file, 0)?, Findings::default());
        let fields = Fields::new(&root, "pack.toml", &findings);
        if let Some(format) = fields.whole("format", 1, u32::MAX).filter(|&format| format > FORMAT) {
            let message = format!(
                "this pack is in format {format}, and this Zaroff reads up to format {FORMAT}; install a newer one"
            );
            return Err(Diagnostic::at(fields.span("format"), message).into());
        }
        fields.allow(KEYS);
        let _ = fields.text("name");
        let (default, files) =
            (fields.text("default").map(|name| format!("{}.toml", stem(&tidy(&name)))), scenario_files(pack.1, ""));
        if let Some(name) = default.as_ref().filter(|default| !files.contains(default)).map(|default| stem(default)) {
            let advice = suggest(name, files.iter().map(|file| stem(file)), "create it");
            fields.complain("default", format!("there is no scenario `{name}`; {advice}"));
        }
        let manifest = Self {
            version: fields.text("version").map(|version| (version, fields.span("version").clone())),
            default,
            dependencies: fields.table("dependencies").map_or(Vec::new(), |table| dependencies(&table)),
        };
        findings.into_result().map(|_| manifest)
    }

    /// `1` and `1.2` are read as `1.0.0` and `1.2.0`.
    pub fn satisfies(&self, wanted: &VersionReq) -> bool {
        let Some((version, _)) = &self.version else { return false };
        let mut readings =
            ["", ".0", ".0.0"].into_iter().flat_map(|zeros| Version::parse(&format!("{version}{zeros}")));
        readings.any(|version| wanted.matches(&version))
    }
}

fn dependencies(table: &Fields) -> Vec<Dependency> {
    let dependency = |(name, node): &(Name, Node)| {
        let forms = format!("`{name} = {{ path = \"../{name}\" }}` or `{name} = {{ builtin = \"{name}\" }}`");
        if node.entries().is_empty() {
            table.complain(name, format!("a dependency says where it is, as in {forms}"));
            return None;
        } else if name == STANDARD || name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "-_ ".contains(c))
        {
            table.complain(
                name,
                format!("a dependency cannot be called `{name}`; use letters, digits and dashes, and not `{STANDARD}`"),
            );
        }
        let fields = table.table(name)?;
        fields.allow(DEPENDENCY_KEYS);
        let source = match fields.one_of(&["path", "builtin"]) {
            Some("path") => Source::Path(tidy(&fields.text("path")?)),
            Some(_) => Source::Builtin(fields.text("builtin")?),
            None => {
                table.complain(name, format!("`{name}` needs a `path` or a `builtin`, as in {forms}"));
                return None;
            }
        };
        let expected = || "a version such as \"1.2\", or a range such as \">=1.2, <3\"".into();
        Some(Dependency {
            name: name.clone(),
            source,
            packed: fields.text("packed").map(|path| tidy(&path)),
            version: fields.read("version", expected, |node| VersionReq::parse(node.to_value().as_text()?).ok()),
            span: node.span.clone(),
        })
    };
    table.node.entries().iter().filter_map(dependency).collect()
}
