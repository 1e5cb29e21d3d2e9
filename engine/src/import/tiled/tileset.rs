//! Tiled's tilesets: the size, the labels and the collision shapes of each tile.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{DAffine2, DVec2};

use super::cells::Gid;
use super::grid::Grid;
use super::properties::PropertyReader;
use super::schema::{TiledObject, TiledTemplate, TiledTile, TiledTiles, TiledTileset, TiledTilesetGrid};
use crate::base::Name;
use crate::files::{LevelFiles, Opened};
use crate::import::art::{Cutout, DrawnArt};
use crate::import::drawing::FeaturePart;
use crate::import::form::Form;
use crate::import::labels::Labels;

/// Pixels. A tile with no size counts as this large, so that stretching it does not divide by zero.
const SMALLEST_TILE: f64 = 1e-3;

#[derive(Default)]
pub struct Tileset {
    /// What every tile inherits.
    pub labels: Labels,
    /// Stands for every tile that the tileset says nothing about.
    plain_tile: Tile,
    tiles: BTreeMap<u32, Tile>,
    offset: DVec2,
    /// The point of a tile object that its position gives, as a share of its size. `None` leaves that to the map.
    pub anchor: Option<DVec2>,
    /// Whether its tiles are stretched to the map's grid.
    pub fits_grid: bool,
    /// Whether a tile that is stretched keeps its proportions, in the middle of its box.
    keeps_proportions: bool,
    /// Whether it only stands in for a tileset that could not be read.
    pub is_unread: bool,
    /// The file that it is written in, which the paths of its images start from.
    pub file: Option<Opened>,
    sheet: Sheet,
}

#[derive(Default)]
struct Sheet {
    image: Name,
    margin: f64,
    spacing: f64,
}

#[derive(Clone, Default)]
pub struct Tile {
    /// Only those that are written on the tile itself.
    pub labels: Labels,
    pub size: DVec2,
    /// Its collision shapes, measured from the top left corner of its image.
    pub shapes: Vec<FeaturePart>,
    /// The path of its own image, if it has one, and where in that it begins.
    image: Name,
    corner: DVec2,
}

/// Gives the template at a path from the tileset's file, if it can be read.
pub type TemplateSource<'a> = &'a mut dyn FnMut(&str) -> Option<Rc<TiledTemplate>>;

impl Tileset {
    pub fn unread(tile_size: DVec2) -> Self {
        Self { plain_tile: Tile { size: tile_size, ..Tile::default() }, is_unread: true, ..Self::default() }
    }

    pub fn new(tileset: &TiledTileset, reader: &mut PropertyReader, templates: TemplateSource) -> Self {
        let plain_tile = Tile { size: DVec2::new(tileset.tile_width, tileset.tile_height), ..Tile::default() };
        let listed: Vec<(u32, &TiledTile)> = match &tileset.tiles {
            None => Vec::new(),
            Some(TiledTiles::Listed(tiles)) => tiles.iter().map(|tile| (tile.id as u32, tile)).collect(),
            Some(TiledTiles::ById(tiles)) => tiles.iter().filter_map(|(id, it)| Some((id.parse().ok()?, it))).collect(),
        };
        let mut tiles = BTreeMap::new();
        for (id, tile) in listed {
            let sizes = [DVec2::new(tile.width, tile.height), DVec2::new(tile.image_width, tile.image_height)];
            let size = sizes.into_iter().find(|size| size.min_element() > 0.0).unwrap_or(plain_tile.size);
            let objects = tile.collision_shapes.objects.iter();
            let shapes = objects.filter_map(|it| collision_shape(it, size, &tileset.grid, reader, templates)).collect();
            let labels = reader.labels(&tile.name, &[&tile.class, &tile.r#type], &tile.properties);
            tiles.insert(
                id,
                Tile { labels, size, shapes, image: tile.image.clone(), corner: DVec2::new(tile.x, tile.y) },
            );
        }
        for (id, properties) in &tileset.tile_properties {
            let Ok(id) = id.parse() else { continue };
            let tile = tiles.entry(id).or_insert_with(|| plain_tile.clone());
            tile.labels = reader.labels("", &[], properties).within(&tile.labels);
        }
        let labels = reader.labels("", &[&tileset.class], &tileset.properties);
        Self {
            labels: reader.with_class_defaults(labels, &["tileset"]),
            tiles,
            plain_tile,
            offset: tileset.tile_offset.into(),
            anchor: anchor(&tileset.object_alignment),
            fits_grid: tileset.tile_render_size == "grid",
            keeps_proportions: tileset.fill_mode == "preserve-aspect-fit",
            is_unread: false,
            file: None,
            sheet: Sheet { image: tileset.image.clone(), margin: tileset.margin, spacing: tileset.spacing },
        }
    }

    /// The picture of a tile, if its image is there.
    pub fn cutout(&self, id: u32, art: &mut DrawnArt, files: &mut dyn LevelFiles) -> Option<Cutout> {
        let tile = self.tile(id);
        let size = tile.image_size();
        if !tile.image.is_empty() {
            return Some(Cutout {
                image: art.image(self.file.as_ref()?, &tile.image, files)?,
                corner: tile.corner,
                size,
            });
        }
        let Sheet { image, margin, spacing } = &self.sheet;
        let image = art.image(self.file.as_ref()?, image, files)?;
        let pitch = size + spacing;
        let columns = ((f64::from(image.size().x) - margin + spacing) / pitch.x).max(1.0) as u32;
        let cell = DVec2::new((id % columns.max(1)).into(), (id / columns.max(1)).into());
        Some(Cutout { image, corner: cell * pitch + margin, size })
    }

    pub fn tile(&self, id: u32) -> &Tile {
        self.tiles.get(&id).unwrap_or(&self.plain_tile)
    }

    /// Where Tiled draws a tile's image, flipped as `gid` says, in a box of this size at the origin.
    pub fn image_to_box(&self, tile: &Tile, gid: Gid, size: DVec2, grid: Grid) -> DAffine2 {
        let mut scale = size / tile.image_size();
        if self.keeps_proportions {
            scale = DVec2::splat(scale.min_element());
        }
        let flips = DVec2::new(gid.is_flipped_horizontally().into(), gid.is_flipped_vertically().into());
        let mut middle = size / 2.0 + self.offset * scale;
        let mut turn = DAffine2::from_scale(1.0 - 2.0 * flips);
        if grid.is_hexagonal() {
            turn = DAffine2::from_angle(gid.hexagonal_degrees().to_radians()) * turn;
        } else if gid.is_transposed() {
            turn *= DAffine2::from_cols(DVec2::Y, DVec2::X, DVec2::ZERO);
            // It still stands on the bottom left corner of the box.
            middle += (size.y - size.x) / 2.0;
        }
        let about_middle = DAffine2::from_scale(scale) * DAffine2::from_translation(-tile.image_size() / 2.0);
        DAffine2::from_translation(middle) * turn * about_middle
    }
}

impl Tile {
    pub fn image_size(&self) -> DVec2 {
        self.size.max(DVec2::splat(SMALLEST_TILE))
    }
}

/// `None` for a point or a text, which labels a position on the tile and is no part of its outline.
fn collision_shape(
    own: &TiledObject,
    tile_size: DVec2,
    grid: &TiledTilesetGrid,
    reader: &mut PropertyReader,
    templates: TemplateSource,
) -> Option<FeaturePart> {
    let template = if own.template.is_empty() { None } else { templates(&own.template) }.unwrap_or_default();
    let object = own.clone().with_template(&template.object);
    let form = object.form().filter(|form| !matches!(form, Form::Point(_)))?;
    let cell_size = DVec2::new(grid.width, grid.height);
    let to_image = if grid.orientation == "isometric" && cell_size.min_element() > 0.0 {
        // The shapes lie on one isometric cell, at the bottom left of the image.
        let top_of_cell = DVec2::new(cell_size.x / 2.0, tile_size.y - cell_size.y);
        let to_screen = Grid::isometric(cell_size).objects_to_screen();
        DAffine2::from_translation(top_of_cell) * object.placement(to_screen) * to_screen
    } else {
        object.placement(DAffine2::IDENTITY)
    };
    let labels = object.labels(reader).within(&template.object.inherited_labels(reader));
    Some(FeaturePart { labels: reader.with_class_defaults(labels, &["object"]), form: form.transformed(to_image) })
}

/// `alignment` is a word such as `topleft` or `center`.
fn anchor(alignment: &str) -> Option<DVec2> {
    if matches!(alignment, "" | "unspecified") {
        return None;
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
    Some(DVec2::new(share("left", "right"), share("top", "bottom")))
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
