//! Levels from other programs: Tiled, LDtk and the Moving AI benchmarks.

mod cells;
mod drawing;
mod json;
mod ldtk;
mod level_def;
mod movingai;
mod outline;
mod selection;
mod tiled;
mod tileset;
mod tmx;

use std::sync::Arc;

use serde_json::Value as Json;

use crate::base::{Color, Diagnostic, SourceFile};
use crate::config::limits::WALL_COLOR;
use crate::config::{Fields, NamedTable};
use crate::files::layout::{is_level, is_level_part};
use crate::files::paths::extension;
use crate::files::{LevelFiles, NamedBy};
use crate::world::LevelDef;

pub use level_def::ImportedLevel;

/// The level that `[world]` names. `groups` are those whose `at` is selectors.
pub fn read(world: &Fields, groups: &[NamedTable], files: &mut dyn LevelFiles) -> Option<ImportedLevel> {
    let path = world.text("map")?;
    load(&path, world, groups, files).map_err(|problem| world.findings.add(problem)).ok()?
}

/// `Ok(None)` if what is wrong has been noted already.
fn load(
    path: &str,
    world: &Fields,
    groups: &[NamedTable],
    files: &mut dyn LevelFiles,
) -> Result<Option<ImportedLevel>, Diagnostic> {
    let (span, cell) = (world.span("map"), world.float("cell", 0.01, 1000.0).unwrap_or(1.0));
    let refuse = |what: &str| Diagnostic::at(span, format!("`{path}` is {what}"));
    let unknown = || {
        refuse("not a level that Zaroff reads; it reads Tiled (.tmx, .tmj, .json), LDtk (.ldtk) and Moving AI (.map)")
    };
    match extension(path).as_str() {
        "ldtkl" => {
            return Err(refuse(
                "one level of an LDtk project; name the project's .ldtk file, and the level in `level`",
            ));
        }
        "world" => return Err(refuse("a Tiled world, which is not supported; name one of its maps")),
        _ if !is_level(path) && !is_level_part(path) => return Err(unknown()),
        _ => {}
    }
    // A level that is a command's TARGET stands for its own scenario.
    let is_target = !span.file.path.ends_with(".toml");
    let opened = files.open(path, span, if is_target { NamedBy::User } else { world.named_by("map") })?;
    if extension(path) == "map" {
        let (size, shapes) = movingai::parse(&opened.file, cell)?;
        for key in ["solid", "doors", "places"].into_iter().filter(|key| !world.names(key).is_empty()) {
            world.complain(
                key,
                format!("a Moving AI map has only walls, so `{key}` has nothing to choose from; take it out"),
            );
        }
        let walls = level_def::blocks(shapes.into_iter().map(|shape| (shape, Color::named(WALL_COLOR)))).collect();
        let level = LevelDef { walls, ..LevelDef::empty(size) };
        return Ok(Some(ImportedLevel { level, origin: glam::DVec2::ZERO, starts: Default::default() }));
    }
    let (json, level) = (parse(&opened.file)?, world.text("level").map(|name| (name, world.span("level"))));
    let drawing = match json["type"].as_str() {
        _ if json["defs"].is_object() => ldtk::read(&json, &opened, level, files)?,
        Some(part @ ("tileset" | "template")) => {
            return Err(refuse(&format!("a Tiled {part}; name a map that uses it")));
        }
        Some("map") | None if json.get("tilewidth").is_some() && json.get("orientation").is_some() => {
            level.iter().for_each(|_| {
                world.complain(
                    "level",
                    "`level` chooses among those of an LDtk project, and a Tiled map is one level; take it out",
                )
            });
            tiled::read(&json, &opened, files)?
        }
        _ => return Err(unknown()),
    };
    Ok(ImportedLevel::new(drawing, cell, world, groups))
}

fn parse(file: &Arc<SourceFile>) -> Result<Json, Diagnostic> {
    if file.text.trim_start().starts_with('<') { tmx::parse(file) } else { json::parse(file) }
}
