//! Chosen features as things with a name and a shape: each object is one, and so is each patch of touching tiles.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, Vec2};

use super::form::Form;
use super::labels::Labels;
use super::scale::MapScale;
use super::selection::ChosenFeature;
use crate::base::Name;
use crate::geometry::Shape;

/// Metres. A point on a tile's edge is at most this far from its patch, whose corners have been rounded.
const EDGE_TOLERANCE: f32 = 0.002;

pub struct NamedOutline {
    pub name: Name,
    pub labels: Labels,
    pub shape: Shape,
    /// Its points if it is a line, and otherwise empty.
    pub path: Vec<Vec2>,
}

/// The objects in the order of the file, and then the patches by title.
pub fn named_outlines(chosen: Vec<ChosenFeature>, scale: MapScale) -> Vec<NamedOutline> {
    let mut outlines = Vec::new();
    let mut tiles_by_title = BTreeMap::<Name, Vec<ChosenFeature>>::new();
    for one in chosen {
        match &one.feature.object {
            Some(object) => outlines.push(object_outline(object.name.clone(), &one, scale)),
            None => tiles_by_title.entry(one.feature.title()).or_default().push(one),
        }
    }
    for (title, tiles) in tiles_by_title {
        // Tiles that differ in their going are not one place, even if they touch.
        let mut tiles_by_going = BTreeMap::<_, Vec<ChosenFeature>>::new();
        for tile in tiles {
            let labels = tile_labels(&tile);
            let going = ["cost", "speed"].map(|setting| labels.number_setting(setting).map(f64::to_bits));
            tiles_by_going.entry(going).or_default().push(tile);
        }
        let patches: Vec<(Labels, Shape)> =
            tiles_by_going.values().flat_map(|tiles| patches_of(tiles, scale)).collect();
        let is_alone = patches.len() == 1 && outlines.iter().all(|other| other.name != title);
        for ((labels, shape), number) in patches.into_iter().zip(1..) {
            let name = if is_alone { title.clone() } else { format!("{title}.{number}").into() };
            outlines.push(NamedOutline { name, labels, shape, path: Vec::new() });
        }
    }
    outlines
}

/// Each connected patch of some tiles, with the labels of the tiles in it.
fn patches_of(tiles: &[ChosenFeature], scale: MapScale) -> Vec<(Labels, Shape)> {
    let tile_points = TilePoints::of(tiles, scale);
    let labelled = |shape: Shape| {
        let own_tiles = tile_points.tiles_in(&shape).into_iter().map(|index| tile_labels(&tiles[index]));
        (own_tiles.reduce(|all, next| all.joined_with(&next)).unwrap_or_else(|| tile_labels(&tiles[0])), shape)
    };
    scale.connected_areas(tiles).into_iter().map(Shape::Area).map(labelled).collect()
}

fn object_outline(name: Name, chosen: &ChosenFeature, scale: MapScale) -> NamedOutline {
    let form = &chosen.parts[0].form;
    let path = if matches!(form, Form::Path(_)) { scale.points(form, DVec2::ZERO) } else { Vec::new() };
    let contours = scale.connected_areas(std::slice::from_ref(chosen)).concat();
    let shape = if contours.is_empty() {
        Shape::Point(scale.middles(chosen).next().unwrap_or_default())
    } else {
        Shape::Area(contours)
    };
    NamedOutline { name, labels: chosen.feature.labels.clone(), shape, path }
}

/// A tile's labels, and then those of its chosen shapes.
pub fn tile_labels(tile: &ChosenFeature) -> Labels {
    tile.parts.iter().fold(tile.feature.labels.clone(), |labels, part| labels.within(&part.labels))
}

/// A point of every copy of some tiles, from top to bottom.
struct TilePoints(Vec<TilePoint>);

struct TilePoint {
    position: Vec2,
    /// The index of its tile.
    tile: usize,
}

impl TilePoints {
    /// The middle of a side is taken, since a corner may be shared with another patch.
    fn of(tiles: &[ChosenFeature], scale: MapScale) -> Self {
        let mut points = Vec::new();
        for (tile, ChosenFeature { feature, parts }) in tiles.iter().enumerate() {
            for part in parts {
                let [first, second, ..] = part.form.points()[..] else { continue };
                let positions = feature.copies.iter().map(|&copy| scale.point(copy + first.midpoint(second)));
                points.extend(positions.map(|position| TilePoint { position, tile }));
            }
        }
        points.sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
        Self(points)
    }

    /// The indices of the tiles that a patch is made of.
    fn tiles_in(&self, patch: &Shape) -> BTreeSet<usize> {
        let bounds = patch.bounding_box();
        let first = self.0.partition_point(|point| point.position.y < bounds.low.y - EDGE_TOLERANCE);
        let in_rows = self.0[first..].iter().take_while(|point| point.position.y <= bounds.high.y + EDGE_TOLERANCE);
        let columns = bounds.low.x - EDGE_TOLERANCE..=bounds.high.x + EDGE_TOLERANCE;
        let mut found = BTreeSet::new();
        for point in in_rows.filter(|point| columns.contains(&point.position.x)) {
            if !found.contains(&point.tile) && patch.distance_to(point.position) <= EDGE_TOLERANCE {
                found.insert(point.tile);
            }
        }
        found
    }
}
