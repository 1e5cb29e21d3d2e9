//! Finding one level of an LDtk project, in the project's file or in its own.

use glam::DVec2;
use serde_json::Value as Json;

use super::art::add_art;
use super::layer::add_layer;
use super::schema::{LdtkLevel, LdtkProject};
use crate::base::{Code, Diagnostic, Name, Span, nearest, suggest};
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
    let level_json = find_level(&list_levels(&project, json), wanted, &whole_file, &mut warnings)?;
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
    // LDtk lists its layers from the top down.
    for layer in level.layer_instances.get().into_iter().flatten().rev() {
        add_art(layer, &project.defs, opened, &mut drawing.art, files);
    }
    Ok(drawing)
}

struct ListedLevel<'a> {
    world: &'a Name,
    name: &'a Name,
    json: &'a Json,
}

impl ListedLevel<'_> {
    /// `World/Level`, or `Level` if the project has one world only.
    fn full_name(&self) -> String {
        if self.world.is_empty() { self.name.to_string() } else { format!("{}/{}", self.world, self.name) }
    }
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
    warnings: &mut Vec<Diagnostic>,
) -> Result<&'a Json, Diagnostic> {
    let Some(WantedLevel { name, span }) = wanted else {
        let message = "this project has no levels; add one in LDtk";
        return Ok(levels.first().ok_or_else(|| Diagnostic::at(Code::BadLevel, project_file, message))?.json);
    };
    let namesakes: Vec<&ListedLevel> = levels.iter().filter(|it| *it.name == name || it.full_name() == name).collect();
    let Some(first) = namesakes.first() else { return Err(unknown_level(&name, span, levels, project_file)) };
    if namesakes.len() > 1 {
        let names: Vec<String> = namesakes.iter().map(|level| format!("`{}`", level.full_name())).collect();
        let message = format!(
            "several worlds have a level `{name}`, and the first is taken; to choose, write {}",
            names.join(" or ")
        );
        warnings.push(Diagnostic::at(Code::AmbiguousName, span, message).warning());
    }
    Ok(first.json)
}

fn unknown_level(name: &Name, span: &Span, levels: &[ListedLevel], project_file: &Span) -> Diagnostic {
    let advice = match levels.iter().find(|level| level.world == name) {
        Some(level) => format!("that is a world, so name one of its levels, as in `{}`", level.full_name()),
        None => match nearest(name, levels.iter().map(|level| level.name)) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => suggest(name, levels.iter().map(ListedLevel::full_name), "see its names in LDtk"),
        },
    };
    let message = format!("there is no level `{name}` in {}; {advice}", project_file.file.path);
    Diagnostic::at(Code::UnknownName, span, message)
}
