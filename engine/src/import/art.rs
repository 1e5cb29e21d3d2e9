//! The art of a level, as its editor shows it. Lengths are in pixels.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DAffine2, DVec2, Vec2};

use crate::base::{FloorId, Image, Name, Span, Sprite};
use crate::files::{LevelFiles, Opened};
use crate::world::Art;

/// A level's art stops at this many tiles, since each is drawn in every frame.
const MOST_TILES: usize = 300_000;

/// A rectangle of an image.
#[derive(Clone)]
pub struct Cutout {
    pub image: Arc<Image>,
    pub corner: DVec2,
    pub size: DVec2,
}

/// What a layer passes on to its art.
#[derive(Clone, PartialEq)]
pub struct ArtLayer {
    /// Its name and those of the groups that it is in.
    pub names: Vec<Name>,
    /// It is 0 if the layer is hidden.
    pub opacity: f64,
}

struct Tile {
    corner: DVec2,
    size: DVec2,
    /// From the cutout's own pixels to the level's.
    placement: DAffine2,
}

/// Tiles that follow one another in one layer, from one image.
struct Run {
    layer: ArtLayer,
    image: Arc<Image>,
    tiles: Vec<Tile>,
}

/// From the bottom up.
#[derive(Default)]
pub struct DrawnArt {
    runs: Vec<Run>,
    tile_count: usize,
    /// By the path of the file that names it, and the path that it gives. `None` if it cannot be shown.
    images: BTreeMap<(String, Name), Option<Arc<Image>>>,
}

impl DrawnArt {
    /// The image that a file names. A level needs no art, so one that is missing or is no PNG is passed over.
    pub fn image(&mut self, named_in: &Opened, path: &Name, files: &mut dyn LevelFiles) -> Option<Arc<Image>> {
        if path.is_empty() {
            return None;
        }
        let read = || files.image(Some(named_in), path, &Span::new(&named_in.file, 0)).ok();
        self.images.entry((named_in.file.path.clone(), path.clone())).or_insert_with(read).clone()
    }

    pub fn add(&mut self, layer: &ArtLayer, cutout: &Cutout, placement: DAffine2) {
        if layer.opacity <= 0.0 || self.tile_count >= MOST_TILES {
            return;
        }
        self.tile_count += 1;
        let tile = Tile { corner: cutout.corner, size: cutout.size, placement };
        match self.runs.last_mut() {
            Some(run) if run.image == cutout.image && run.layer == *layer => run.tiles.push(tile),
            _ => self.runs.push(Run { layer: layer.clone(), image: cutout.image.clone(), tiles: vec![tile] }),
        }
    }

    /// The names that each run's layer goes by.
    pub fn layer_names_mut(&mut self) -> impl Iterator<Item = &mut Vec<Name>> {
        self.runs.iter_mut().map(|run| &mut run.layer.names)
    }

    pub fn keep_to_layer(&mut self, layer: &Name) {
        self.runs.retain(|run| run.layer.names.contains(layer));
    }

    /// Adds the art of another map, whose own (0, 0) is at `origin`.
    pub fn append(&mut self, other: Self, origin: DVec2) {
        for Run { layer, image, tiles } in other.runs {
            for Tile { corner, size, placement } in tiles {
                let cutout = Cutout { image: image.clone(), corner, size };
                self.add(&layer, &cutout, DAffine2::from_translation(origin) * placement);
            }
        }
    }

    pub fn in_metres(&self, to_metres: impl Fn(DVec2) -> Vec2) -> Vec<Art> {
        let art = |run: &Run| {
            let sprite = |tile: &Tile| Sprite {
                source: [tile.corner, tile.corner + tile.size].map(|pixel| pixel.as_vec2() / run.image.size()),
                corners: [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y]
                    .map(|corner| to_metres(tile.placement.transform_point2(corner * tile.size))),
            };
            Art {
                floor: FloorId::GROUND,
                image: run.image.clone(),
                sprites: run.tiles.iter().map(sprite).collect(),
                opacity: run.layer.opacity.min(1.0) as f32,
            }
        };
        self.runs.iter().map(art).collect()
    }
}
