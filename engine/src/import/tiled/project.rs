//! The `.tiled-project` that a map belongs to. Tiled writes only what differs from a class's defaults into a map, and
//! keeps the defaults and the types of the members here.

use serde::Deserialize;
use serde_json::Value as Json;

use super::custom_types::{ClassMember, CustomType, CustomTypes};
use super::linked_files::LinkedFiles;
use super::xml::parse_xml_or_json;
use crate::base::{Code, Diagnostic, Name, Span};
use crate::files::{FOLDERS_ABOVE, Opened};
use crate::import::json::read_structs;

const PROJECT_EXTENSION: &[&str] = &["tiled-project"];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct TiledProject {
    property_types: Vec<CustomType>,
    /// Before Tiled 1.9, the defaults of objects and tiles had a file of their own.
    object_types_file: Name,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ObjectType {
    name: Name,
    properties: Vec<ObjectTypeProperty>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ObjectTypeProperty {
    #[serde(rename = ".")]
    member: ClassMember,
    /// XML has the value here, as text.
    default: Option<Name>,
}

/// The types of the nearest project in or above the folder of a map. A map loads without them, so whatever is wrong
/// with the project is a warning.
pub fn read_custom_types(map: &Opened, files: &mut LinkedFiles) -> CustomTypes {
    let Some(path) = find_project(map, files) else { return CustomTypes::new() };
    let mut types = Vec::new();
    if let Err(mut problem) = read_project(map, &path, files, &mut types) {
        problem.message = format!("{}. The defaults of the classes there are not read", problem.message);
        files.warnings.push(problem.warning());
    }
    types.into_iter().map(|custom_type| (custom_type.name.clone(), custom_type)).collect()
}

fn find_project(map: &Opened, files: &mut LinkedFiles) -> Option<String> {
    let (folder, names) = FOLDERS_ABOVE.into_iter().find_map(|folder| {
        let names = files.source.list_beside(map, folder, PROJECT_EXTENSION);
        (!names.is_empty()).then_some((folder, names))
    })?;
    if let [first, second, ..] = &names[..] {
        let message = format!(
            "both `{first}` and `{second}` could be this map's project, and its classes are taken from the first; \
             keep one project in that folder"
        );
        files.warnings.push(Diagnostic::at(Code::AmbiguousName, &Span::new(&map.file, 0), message).warning());
    }
    Some(format!("{folder}{}", names[0]))
}

fn read_project(
    map: &Opened,
    path: &str,
    files: &mut LinkedFiles,
    types: &mut Vec<CustomType>,
) -> Result<(), Diagnostic> {
    let (project, opened): (TiledProject, _) = files.read(map, path)?;
    types.extend(project.property_types);
    if project.object_types_file.is_empty() {
        return Ok(());
    }
    let file = files.open(&opened, &project.object_types_file)?.file;
    let json = parse_xml_or_json(&file)?;
    let listed: Vec<ObjectType> = match &json {
        Json::Object(xml) if !xml.contains_key("objecttypes") => Vec::new(),
        _ => read_structs(&file, &json, json.get("objecttypes").unwrap_or(&json), &mut files.warnings)?,
    };
    types.extend(listed.into_iter().map(CustomType::from));
    Ok(())
}

impl From<ObjectType> for CustomType {
    fn from(old: ObjectType) -> Self {
        let members = old.properties.into_iter().map(|ObjectTypeProperty { mut member, default }| {
            if let Some(text) = default {
                let is_text = !["bool", "int", "float", "object"].contains(&member.kind.as_str());
                member.value = if is_text { text.as_str().into() } else { text.parse().unwrap_or_default() };
            }
            member
        });
        let use_as = vec!["object".into(), "tile".into()];
        Self { name: old.name, use_as, members: members.collect(), ..Self::default() }
    }
}
