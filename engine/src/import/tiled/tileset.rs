//! Tiled's tilesets: the size, the labels and the collision shapes of each tile.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{DAffine2, DVec2};

use super::cells::Gid;
use super::properties::labels;
use super::schema::{TiledTile, TiledTiles, TiledTileset};
use crate::import::drawing::{FeaturePart, Labels};
use crate::import::form::Form;

/// Where a tile object is anchored unless its tileset says otherwise, as a share of its size.
const BOTTOM_LEFT: DVec2 = DVec2::Y;
/// Pixels. A tile with no size counts as this large, so that stretching it does not divide by zero.
const SMALLEST_TILE: f64 = 1e-3;

#[derive(Default)]
pub struct Tileset {
    /// Stands for every tile that the tileset says nothing about.
    plain_tile: Tile,
    tiles: BTreeMap<u32, Tile>,
    pub offset: DVec2,
    /// The point of a tile object that its position gives, as a share of its size.
    pub anchor: DVec2,
    /// Whether its tiles are stretched to the map's grid.
    pub fits_grid: bool,
    /// Whether it only stands in for a tileset that could not be read.
    pub is_unread: bool,
}

#[derive(Clone, Default)]
pub struct Tile {
    pub labels: Labels,
    pub size: DVec2,
    /// Its collision shapes, measured from its top left corner.
    pub shapes: Vec<FeaturePart>,
}

impl Tileset {
    pub fn unread(tile_size: DVec2) -> Self {
        let plain_tile = Tile { size: tile_size, ..Tile::default() };
        Self { plain_tile, anchor: BOTTOM_LEFT, is_unread: true, ..Self::default() }
    }

    pub fn new(tileset: &TiledTileset) -> Self {
        let plain_tile = Tile {
            labels: labels("", &[&tileset.class], &tileset.properties),
            size: DVec2::new(tileset.tile_width, tileset.tile_height),
            shapes: Vec::new(),
        };
        let mut tiles: BTreeMap<u32, Tile> = match &tileset.tiles {
            None => BTreeMap::new(),
            Some(TiledTiles::Listed(tiles)) => {
                tiles.iter().map(|tile| (tile.id as u32, Tile::new(tile, &plain_tile))).collect()
            }
            Some(TiledTiles::ById(tiles)) => {
                tiles.iter().filter_map(|(id, tile)| Some((id.parse().ok()?, Tile::new(tile, &plain_tile)))).collect()
            }
        };
        for (id, properties) in &tileset.tile_properties {
            let Ok(id) = id.parse() else { continue };
            let tile = tiles.entry(id).or_insert_with(|| plain_tile.clone());
            tile.labels = labels("", &[], properties).within(&tile.labels);
        }
        Self {
            tiles,
            plain_tile,
            offset: tileset.tile_offset.into(),
            anchor: anchor(&tileset.object_alignment),
            fits_grid: tileset.tile_render_size == "grid",
            is_unread: false,
        }
    }

    pub fn tile(&self, id: u32) -> &Tile {
        self.tiles.get(&id).unwrap_or(&self.plain_tile)
    }
}

/// `alignment` is a word such as `topleft` or `center`.
fn anchor(alignment: &str) -> DVec2 {
    if matches!(alignment, "" | "unspecified") {
        return BOTTOM_LEFT;
    }
    let share = |near_side: &str, far_side: &str| {
        if alignment.contains(near_side) {
            0.0
        } else if alignment.contains(far_side) {
            1.0
        } else {
            0.5
        }
    };
    DVec2::new(share("left", "right"), share("top", "bottom"))
}

impl Tile {
    fn new(tile: &TiledTile, plain_tile: &Self) -> Self {
        let sizes = [DVec2::new(tile.width, tile.height), DVec2::new(tile.image_width, tile.image_height)];
        let size = sizes.into_iter().find(|size| size.min_element() > 0.0).unwrap_or(plain_tile.size);
        let mut shapes = Vec::new();
        for object in &tile.collision_shapes.objects {
            // A point labels a position on the tile, and is no part of its outline.
            if let Some(form) = object.form().filter(|form| !matches!(form, Form::Point(_))) {
                shapes.push(FeaturePart { labels: object.labels(), form: form.transformed(object.placement()) });
            }
        }
        let labels = labels(&tile.name, &[&tile.class, &tile.r#type], &tile.properties).within(&plain_tile.labels);
        Self { labels, size, shapes }
    }

    /// The tile's shapes, flipped as `gid` says and stretched to a box of this size at the origin.
    pub fn fitted_shapes(&self, gid: Gid, size: DVec2) -> Vec<FeaturePart> {
        let mut to_unit_square = DAffine2::from_scale(self.size.max(DVec2::splat(SMALLEST_TILE)).recip());
        if gid.is_transposed() {
            to_unit_square = DAffine2::from_cols(DVec2::Y, DVec2::X, DVec2::ZERO) * to_unit_square;
        }
        let flips = DVec2::new(gid.is_flipped_horizontally().into(), gid.is_flipped_vertically().into());
        let to_box = DAffine2::from_scale_angle_translation(size * (1.0 - 2.0 * flips), 0.0, size * flips);
        let fit = to_box * to_unit_square;
        self.shapes
            .iter()
            .map(|part| FeaturePart { labels: part.labels.clone(), form: part.form.transformed(fit) })
            .collect()
    }
}

/// The tilesets of a map or a template, which share out the global tile IDs.
#[derive(Default)]
pub struct TilesetList(Vec<NumberedTileset>);

pub struct NumberedTileset {
    pub first_gid: u32,
    pub tileset: Rc<Tileset>,
}

impl TilesetList {
    pub fn new(mut tilesets: Vec<NumberedTileset>) -> Self {
        tilesets.sort_by_key(|numbered| numbered.first_gid);
        Self(tilesets)
    }

    /// A tile that is in no tileset is given an empty one.
    pub fn look_up(&self, gid: Gid) -> TileAddress {
        let number = gid.without_flags();
        let candidates = self.0.partition_point(|numbered| numbered.first_gid <= number);
        match self.0[..candidates].last() {
            Some(numbered) => TileAddress { tileset: numbered.tileset.clone(), id: number - numbered.first_gid },
            None => TileAddress::default(),
        }
    }
}

#[derive(Default)]
pub struct TileAddress {
    pub tileset: Rc<Tileset>,
    /// The tile's ID within its tileset.
    pub id: u32,
}
