//! `pack.toml`.

use semver::{Version, VersionReq};

use crate::base::{Code, Diagnostic, Name, Problems, STANDARD, Span, suggest};
use crate::config::{Fields, Findings, Node};
use crate::files::layout::{MANIFEST, scenario_name};
use crate::files::paths::tidy;
use crate::files::{FileReader, Folder, LARGEST_TEXT, PackFolder};

pub const NEWEST_PACK_FORMAT: u32 = 1;
const KEYS: &[&str] = &["format", "name", "version", "default", "dependencies"];
const DEPENDENCY_KEYS: &[&str] = &["path", "builtin", "version", "packed"];

#[derive(Clone, Debug, Default)]
pub struct Manifest {
    pub version: Option<StatedVersion>,
    /// The path of the scenario to open when none is named.
    pub default_scenario: Option<String>,
    pub dependencies: Vec<Dependency>,
}

/// A pack's version as it is written, which may be any text.
#[derive(Clone, Debug)]
pub struct StatedVersion {
    pub text: Name,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Dependency {
    pub name: Name,
    pub source: DependencySource,
    /// Where `zaroff pack` has put the dependency in an archive. This wins over its source.
    pub packed_path: Option<String>,
    pub wanted_version: Option<VersionReq>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum DependencySource {
    /// A tidy path from the pack's folder.
    Path(String),
    Builtin(Name),
}

impl Manifest {
    /// A pack need not have a manifest, and then has an empty one.
    pub fn read(pack: PackFolder, reader: &mut FileReader) -> Result<Self, Problems> {
        let Some(file) = reader.text(pack, MANIFEST, LARGEST_TEXT)? else { return Ok(Self::default()) };
        let root = Node::parse(&file, 0)?;
        let findings = Findings::default();
        let fields = Fields::new(&root, MANIFEST, &findings);
        check_format(&fields)?;
        fields.allow(KEYS);
        // The name is only for people to read, so it is checked and not kept.
        fields.text("name");
        let manifest = Self {
            default_scenario: read_default_scenario(&fields, pack.folder),
            version: fields.text("version").map(|text| StatedVersion { text, span: fields.span("version").clone() }),
            dependencies: read_dependencies(&fields),
        };
        findings.into_result()?;
        Ok(manifest)
    }

    /// Whether the pack's version is as wanted. `1` and `1.2` are read as `1.0.0` and `1.2.0`.
    pub fn satisfies(&self, wanted: &VersionReq) -> bool {
        let Some(stated) = &self.version else { return false };
        let padded_with = |zeros: &str| Version::parse(&format!("{}{zeros}", stated.text)).ok();
        ["", ".0", ".0.0"].into_iter().filter_map(padded_with).any(|version| wanted.matches(&version))
    }
}

/// A newer format is reported by itself, since its keys may all be unknown here.
fn check_format(manifest: &Fields) -> Result<(), Diagnostic> {
    match manifest.whole("format", 1, u32::MAX) {
        Some(format) if format > NEWEST_PACK_FORMAT => {
            let message = format!(
                "this pack is in format {format}, and this Zaroff reads up to format {NEWEST_PACK_FORMAT}; install a newer one"
            );
            Err(Diagnostic::at(Code::WrongFormat, manifest.span("format"), message))
        }
        _ => Ok(()),
    }
}

fn read_default_scenario(manifest: &Fields, folder: &Folder) -> Option<String> {
    let path = folder.scenario_path(&manifest.text("default")?);
    let known_paths = folder.scenario_paths();
    if !known_paths.contains(&path) {
        let name = scenario_name(&path);
        let advice = suggest(name, known_paths.iter().map(|known| scenario_name(known)), "create it");
        manifest.complain_as(Code::MissingFile, "default", format!("there is no scenario `{name}`; {advice}"));
    }
    Some(path)
}

fn read_dependencies(manifest: &Fields) -> Vec<Dependency> {
    let Some(dependencies) = manifest.table("dependencies") else { return Vec::new() };
    dependencies.node.entries().iter().filter_map(|(name, node)| read_dependency(&dependencies, name, node)).collect()
}

fn read_dependency(dependencies: &Fields, name: &Name, node: &Node) -> Option<Dependency> {
    let examples = format!("`{name} = {{ path = \"../{name}\" }}` or `{name} = {{ builtin = \"{name}\" }}`");
    if node.entries().is_empty() {
        dependencies.complain(name, format!("a dependency says where it is, as in {examples}"));
        return None;
    }
    if !is_dependency_name(name) {
        let message =
            format!("a dependency cannot be called `{name}`; use letters, digits and dashes, and not `{STANDARD}`");
        dependencies.complain(name, message);
    }
    let fields = dependencies.table(name)?;
    fields.allow(DEPENDENCY_KEYS);
    let source = match fields.one_of(&["path", "builtin"]) {
        Some("path") => DependencySource::Path(tidy(&fields.text("path")?)),
        Some(_) => DependencySource::Builtin(fields.text("builtin")?),
        None => {
            let message = format!("`{name}` needs a `path` or a `builtin`, as in {examples}");
            dependencies.complain_as(Code::MissingKey, name, message);
            return None;
        }
    };
    let expected_version = || "a version such as \"1.2\", or a range such as \">=1.2, <3\"".into();
    Some(Dependency {
        name: name.clone(),
        source,
        packed_path: fields.text("packed").map(|path| tidy(&path)),
        wanted_version: fields.read("version", expected_version, |node| VersionReq::parse(node.as_text()?).ok()),
        span: node.span.clone(),
    })
}

fn is_dependency_name(name: &str) -> bool {
    let is_allowed = |character: char| character.is_alphanumeric() || "-_ ".contains(character);
    name != STANDARD && !name.is_empty() && name.chars().all(is_allowed)
}
