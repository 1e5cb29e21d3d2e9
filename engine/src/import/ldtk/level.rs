//! Finding one level of an LDtk project, in the project's file or in its own.

use glam::DVec2;
use serde_json::Value as Json;

use super::layer::add_layer;
use super::schema::{LdtkLevel, LdtkProject};
use crate::base::{Code, Diagnostic, Name, Span, suggest};
use crate::files::{LevelFiles, Opened};
use crate::import::drawing::MapDrawing;
use crate::import::json::{self, read_structs};

/// The level that a scenario asks for, as `Level` or `World/Level`.
pub struct WantedLevel<'a> {
    pub name: Name,
    /// Where the name is written.
    pub span: &'a Span,
}

/// `json` is the contents of `opened`. If no level is wanted, the first is read.
pub fn read(
    json: &Json,
    opened: &Opened,
    wanted: Option<WantedLevel>,
    files: &mut dyn LevelFiles,
) -> Result<MapDrawing, Diagnostic> {
    let whole_file = Span::new(&opened.file, 0);
    let mut warnings = Vec::new();
    let project: LdtkProject = read_structs(&opened.file, json, json, &mut warnings)?;
    let level_json = find_level(&list_levels(&project, json), wanted, &whole_file)?;
    let mut level: LdtkLevel = read_structs(&opened.file, json, level_json, &mut warnings)?;
    if level.layer_instances.get().is_none()
        && let Some(path) = level.external_rel_path.get().filter(|path| !path.is_empty())
    {
        let own_file = files.beside(opened, path, &whole_file.find("externalRelPath"))?.file;
        let own_json = json::parse(&own_file)?;
        level = read_structs(&own_file, &own_json, &own_json, &mut warnings)?;
    }

    let tile_size = DVec2::splat(project.default_grid_size);
    let size = DVec2::new(level.width, level.height);
    if tile_size.min(size).min_element() <= 0.0 {
        let message = "the project's `defaultGridSize`, and a level's `pxWid` and `pxHei`, must be above zero";
        return Err(Diagnostic::at(Code::BadLevel, &whole_file, message));
    }
    let mut drawing = MapDrawing { size: Some(size), tile_size, warnings, ..MapDrawing::default() };
    for layer in level.layer_instances.get().into_iter().flatten() {
        add_layer(layer, &project.defs, &mut drawing);
    }
    Ok(drawing)
}

struct ListedLevel<'a> {
    world: &'a Name,
    name: &'a Name,
    json: &'a Json,
}

fn list_levels<'a>(project: &'a LdtkProject, json: &'a Json) -> Vec<ListedLevel<'a>> {
    let mut worlds = vec![(&project.only_world, json)];
    worlds.extend(project.worlds.iter().enumerate().map(|(index, world)| (world, &json["worlds"][index])));
    let mut levels = Vec::new();
    for (world, world_json) in worlds {
        for (index, level) in world.levels.iter().enumerate() {
            let json = &world_json["levels"][index];
            levels.push(ListedLevel { world: &world.identifier, name: &level.identifier, json });
        }
    }
    levels
}

fn find_level<'a>(
    levels: &[ListedLevel<'a>],
    wanted: Option<WantedLevel>,
    project_file: &Span,
) -> Result<&'a Json, Diagnostic> {
    let Some(WantedLevel { name, span }) = wanted else {
        let message = "this project has no levels; add one in LDtk";
        return Ok(levels.first().ok_or_else(|| Diagnostic::at(Code::BadLevel, project_file, message))?.json);
    };
    let is_wanted = |level: &&ListedLevel| *level.name == name || format!("{}/{}", level.world, level.name) == name;
    if let Some(level) = levels.iter().find(is_wanted) {
        return Ok(level.json);
    }
    let advice = suggest(&name, levels.iter().map(|level| level.name.clone()), "see its names in LDtk");
    let message = format!("there is no level `{name}` in {}; {advice}", project_file.file.path);
    Err(Diagnostic::at(Code::UnknownName, span, message))
}
