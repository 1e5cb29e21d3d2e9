//! Where Tiled puts a tile's image, and so its collision shapes and its art.

use std::collections::BTreeMap;

use glam::{DAffine2, DVec2};

use super::cells::Gid;
use super::grid::Grid;
use super::schema::TiledObject;
use super::tileset::{Tile, TileAddress, Tileset, TilesetList};
use crate::files::LevelFiles;
use crate::import::art::{ArtLayer, Cutout, DrawnArt};
use crate::import::drawing::FeaturePart;

/// Where a tile object is anchored unless its tileset says otherwise, as a share of its size.
const BOTTOM_LEFT: DVec2 = DVec2::new(0.0, 1.0);
const BOTTOM_MIDDLE: DVec2 = DVec2::new(0.5, 1.0);

/// From a tile's image to the ground, measured from the origin of its cell.
pub fn image_to_cell(tileset: &Tileset, tile: &Tile, gid: Gid, grid: Grid) -> DAffine2 {
    let size = if tileset.fits_grid { grid.cell_size } else { tile.size };
    // A tile of another size than the grid's stands on the bottom left corner of its cell.
    let to_cell = DAffine2::from_translation(DVec2::new(0.0, grid.cell_size.y - size.y));
    grid.cell_box_to_ground() * to_cell * tileset.image_to_box(tile, gid, size, grid)
}

/// From a tile object's image to its own frame on the screen.
pub fn image_to_object(object: &TiledObject, gid: Gid, address: &TileAddress, grid: Grid) -> DAffine2 {
    let TileAddress { tileset, id } = address;
    let tile = tileset.tile(*id);
    let size = if object.size().min_element() > 0.0 { object.size() } else { tile.size };
    let anchor = tileset.anchor.unwrap_or(if grid.is_isometric() { BOTTOM_MIDDLE } else { BOTTOM_LEFT });
    DAffine2::from_translation(-anchor * size) * tileset.image_to_box(tile, gid, size, grid)
}

/// The shapes of a tile object, in its own frame on the screen.
pub fn tile_object_parts(object: &TiledObject, gid: Gid, address: &TileAddress, grid: Grid) -> Vec<FeaturePart> {
    let tile = address.tileset.tile(address.id);
    let parts =
        if tile.shapes.is_empty() { vec![grid.footprint(tile.image_size()).into()] } else { tile.shapes.clone() };
    transformed(parts, image_to_object(object, gid, address, grid))
}

pub fn transformed(mut parts: Vec<FeaturePart>, transform: DAffine2) -> Vec<FeaturePart> {
    for part in &mut parts {
        part.form = part.form.transformed(transform);
    }
    parts
}

/// Adds the art of a tile layer row by row, so that a tall tile covers those behind it.
pub fn add_tile_art(
    cells: &BTreeMap<Gid, Vec<DVec2>>,
    tilesets: &TilesetList,
    grid: Grid,
    layer: &ArtLayer,
    art: &mut DrawnArt,
    files: &mut dyn LevelFiles,
) {
    struct Placed {
        cell: DVec2,
        cutout: Cutout,
        to_cell: DAffine2,
    }
    let mut tiles = Vec::new();
    for (&gid, copies) in cells.iter().filter(|_| layer.opacity > 0.0) {
        let TileAddress { tileset, id } = tilesets.look_up(gid);
        let Some(cutout) = tileset.cutout(id, art, files) else { continue };
        let to_cell = image_to_cell(&tileset, tileset.tile(id), gid, grid);
        tiles.extend(copies.iter().map(|&cell| Placed { cell, cutout: cutout.clone(), to_cell }));
    }
    tiles.sort_by(|a, b| a.cell.y.total_cmp(&b.cell.y).then(a.cell.x.total_cmp(&b.cell.x)));
    for Placed { cell, cutout, to_cell } in tiles {
        art.add(layer, &cutout, DAffine2::from_translation(cell) * to_cell);
    }
}
