//! The tiles that an LDtk layer shows.

use glam::{DAffine2, DVec2};

use super::schema::{LdtkDefinitions, LdtkLayer};
use crate::files::{LevelFiles, Opened};
use crate::import::art::{ArtLayer, Cutout, DrawnArt};

/// `project` is the file that the paths of tilesets start from.
pub fn add_art(
    layer: &LdtkLayer,
    definitions: &LdtkDefinitions,
    project: &Opened,
    art: &mut DrawnArt,
    files: &mut dyn LevelFiles,
) {
    let Some(image) = layer.tileset_path.get().and_then(|path| art.image(project, path, files)) else { return };
    let tileset = definitions.tilesets.iter().find(|tileset| tileset.uid.as_ref() == layer.tileset_def_uid.get());
    let size = DVec2::splat(tileset.and_then(|tileset| tileset.tile_grid_size).unwrap_or(layer.grid_size));
    let opacity = if layer.visible == Some(false) { 0.0 } else { layer.opacity.unwrap_or(1.0) };
    let art_layer = ArtLayer { names: vec![layer.identifier.clone()], opacity };
    for tile in layer.auto_layer_tiles.iter().chain(&layer.grid_tiles) {
        let sign = |bit: u8| if tile.flips as u8 & bit == 0 { 1.0 } else { -1.0 };
        let middle = DVec2::new(layer.offset_x, layer.offset_y) + DVec2::from(tile.position) + size / 2.0;
        let placement = DAffine2::from_translation(middle)
            * DAffine2::from_scale(DVec2::new(sign(1), sign(2)))
            * DAffine2::from_translation(-size / 2.0);
        art.add(&art_layer, &Cutout { image: image.clone(), corner: tile.source.into(), size }, placement);
    }
}
