//! Opening the map that `[world]` names, and telling which program made it.

use super::drawing::MapDrawing;
use super::imported_level::{self, ImportedLevel};
use super::ldtk::{self, WantedLevel};
use super::{movingai, tiled};
use crate::base::{Code, Diagnostic};
use crate::config::{Fields, NamedTable};
use crate::files::layout::{is_level, is_level_part, is_toml};
use crate::files::paths::extension;
use crate::files::{LevelFiles, NamedBy, Opened};

/// Metres for each tile: the default, the least and the most.
const DEFAULT_CELL: f32 = 1.0;
const SMALLEST_CELL: f64 = 0.01;
const LARGEST_CELL: f32 = 1000.0;

const UNKNOWN_FORMAT: &str =
    "not a level that Zaroff reads; it reads Tiled (.tmx, .tmj, .json, .world), LDtk (.ldtk) and Moving AI (.map)";

/// The level that `[world]` names. `groups` are those whose `at` is selectors. If the result is `None`, what is wrong
/// has been noted in `world`.
/// `inherited` are the keys that a floor has taken from `[world]`.
pub fn read(
    world: &Fields,
    inherited: &[&str],
    groups: &[NamedTable],
    files: &mut dyn LevelFiles,
) -> Option<ImportedLevel> {
    let path = world.text("map")?;
    let cell = world.float("cell", SMALLEST_CELL, LARGEST_CELL).unwrap_or(DEFAULT_CELL);
    let opened = world.or_note(open(&path, world, files))?;
    if extension(&path) == "map" {
        return read_moving_ai(&opened, cell, world);
    }
    let drawing = world.or_note(read_drawing(&path, &opened, world, files))?;
    imported_level::from_drawing(drawing, cell, world, inherited, groups)
}

/// The error for a file that is no level. `what` says what it is instead.
fn wrong_format(path: &str, world: &Fields, what: &str) -> Diagnostic {
    Diagnostic::at(Code::WrongFormat, world.span("map"), format!("`{path}` is {what}"))
}

fn open(path: &str, world: &Fields, files: &mut dyn LevelFiles) -> Result<Opened, Diagnostic> {
    let refusal = match extension(path).as_str() {
        "ldtkl" => Some("one level of an LDtk project; name the project's .ldtk file, and the level in `level`"),
        "zrec" => Some("a game's recording, which only `zaroff open` can show"),
        "tiled-project" => Some("a Tiled project; name one of its maps, and its classes are read too"),
        _ if !is_level(path) && !is_level_part(path) => Some(UNKNOWN_FORMAT),
        _ => None,
    };
    if let Some(what) = refusal {
        return Err(wrong_format(path, world, what));
    }
    let span = world.span("map");
    // A level that is a command's TARGET stands for its own scenario.
    let is_target = !is_toml(&span.file.path);
    files.open(path, span, if is_target { NamedBy::User } else { world.named_by("map") })
}

fn read_moving_ai(opened: &Opened, cell: f32, world: &Fields) -> Option<ImportedLevel> {
    let level = world.or_note(movingai::read(&opened.file, cell))?;
    for key in ["solid", "doors", "places", "links", "layer"] {
        if !world.names(key).is_empty() {
            let message = format!("a Moving AI map has only walls, so `{key}` has nothing to choose from; take it out");
            world.complain_as(Code::UnknownKey, key, message);
        }
    }
    Some(ImportedLevel::of(level))
}

/// Both editors may write `.json`, so the contents decide which reader is used.
fn read_drawing(
    path: &str,
    opened: &Opened,
    world: &Fields,
    files: &mut dyn LevelFiles,
) -> Result<MapDrawing, Diagnostic> {
    let json = tiled::parse_xml_or_json(&opened.file)?;
    let wanted = world.text("level").map(|name| WantedLevel { name, span: world.span("level") });
    if json["defs"].is_object() {
        return ldtk::read(&json, opened, wanted, files);
    }
    let has_keys_of_tiled_map = json.get("tilewidth").is_some() && json.get("orientation").is_some();
    let is_world = json["type"] == "world" || extension(path) == "world";
    let is_map = has_keys_of_tiled_map && matches!(json["type"].as_str(), Some("map") | None);
    if let Some(part @ ("tileset" | "template")) = json["type"].as_str() {
        return Err(wrong_format(path, world, &format!("a Tiled {part}; name a map that uses it")));
    }
    if !is_world && !is_map {
        return Err(wrong_format(path, world, UNKNOWN_FORMAT));
    }
    if wanted.is_some() {
        let what = if is_world { "world" } else { "map" };
        let message =
            format!("`level` chooses among those of an LDtk project, and a Tiled {what} is one level; take it out");
        world.complain_as(Code::UnknownKey, "level", message);
    }
    if is_world { tiled::read_world(&json, opened, files) } else { tiled::read(json, opened, files) }
}
