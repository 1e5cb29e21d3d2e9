//! How the cells of a Tiled map lie on the screen, and on the ground that the screen is a picture of.
//!
//! Tiled measures layer offsets and tile images on the *screen*. A drawing is of the *ground*, on which an isometric
//! or staggered tile is a square. In an orthogonal or hexagonal map the two are the same.

use std::f64::consts::SQRT_2;

use glam::{DAffine2, DMat2, DVec2};

use super::schema::TiledMap;
use crate::import::form::Form;

#[derive(Clone, Copy, PartialEq)]
pub struct Grid {
    layout: Layout,
    /// Of the box around one cell, on the screen.
    pub cell_size: DVec2,
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Orthogonal,
    Isometric,
    Staggered(Stagger),
    Hexagonal(Stagger),
}

/// Diamonds or hexagons, with every other row or column shifted by half a cell.
#[derive(Clone, Copy, PartialEq)]
struct Stagger {
    shifts_columns: bool,
    shifts_even: bool,
    /// How far the slanting sides of a cell reach, across and down.
    slant: DVec2,
    /// The length of a hexagon's two upright or level sides, along the axis that they run in.
    straight: DVec2,
}

impl Stagger {
    fn of(map: &TiledMap, side: f64) -> Self {
        let shifts_columns = map.stagger_axis == "x";
        let straight = if shifts_columns { DVec2::X } else { DVec2::Y } * side;
        // Tiled keeps to whole pixels.
        let slant = ((DVec2::new(map.tile_width, map.tile_height) - straight) / 2.0).floor().max(DVec2::splat(0.5));
        Self { shifts_columns, shifts_even: map.stagger_index == "even", slant, straight }
    }

    fn cell_size(self) -> DVec2 {
        2.0 * self.slant + self.straight
    }

    fn corner_of(self, cell: DVec2) -> DVec2 {
        let step = self.slant + self.straight;
        let shift = |index: f64| f64::from((index.rem_euclid(2.0) == 0.0) == self.shifts_even);
        if self.shifts_columns {
            DVec2::new(cell.x, 2.0 * cell.y + shift(cell.x)) * step
        } else {
            DVec2::new(2.0 * cell.x + shift(cell.y), cell.y) * step
        }
    }

    fn map_size(self, cells: DVec2) -> DVec2 {
        let step = self.slant + self.straight;
        if self.shifts_columns {
            DVec2::new(cells.x * step.x + self.slant.x, (2.0 * cells.y + f64::from(cells.x > 1.0)) * step.y)
        } else {
            DVec2::new((2.0 * cells.x + f64::from(cells.y > 1.0)) * step.x, cells.y * step.y + self.slant.y)
        }
    }
}

impl Grid {
    /// `None` if the map's orientation is not one that is read.
    pub fn of(map: &TiledMap) -> Option<Self> {
        let layout = match map.orientation.as_str() {
            "" | "orthogonal" => Layout::Orthogonal,
            "isometric" => Layout::Isometric,
            "staggered" => Layout::Staggered(Stagger::of(map, 0.0)),
            "hexagonal" => Layout::Hexagonal(Stagger::of(map, map.hexagon_side.max(0.0))),
            _ => return None,
        };
        let cell_size = match layout {
            Layout::Staggered(stagger) | Layout::Hexagonal(stagger) => stagger.cell_size(),
            Layout::Orthogonal | Layout::Isometric => DVec2::new(map.tile_width, map.tile_height),
        };
        Some(Self { layout, cell_size })
    }

    /// The grid of a tileset that is marked as isometric.
    pub fn isometric(cell_size: DVec2) -> Self {
        Self { layout: Layout::Isometric, cell_size }
    }

    pub fn is_orthogonal(self) -> bool {
        self.layout == Layout::Orthogonal
    }

    pub fn is_isometric(self) -> bool {
        self.layout == Layout::Isometric
    }

    pub fn is_hexagonal(self) -> bool {
        matches!(self.layout, Layout::Hexagonal(_))
    }

    /// From the coordinates that objects are stored in to the screen. In an isometric map they run along the two axes of
    /// the grid, in units of a cell's height, and the screen's origin is taken to be the top of the first cell.
    pub fn objects_to_screen(self) -> DAffine2 {
        if !self.is_isometric() {
            return DAffine2::IDENTITY;
        }
        let across = self.cell_size.x / self.cell_size.y / 2.0;
        DAffine2::from_mat2(DMat2::from_cols(DVec2::new(across, 0.5), DVec2::new(-across, 0.5)))
    }

    pub fn screen_to_ground(self) -> DAffine2 {
        match self.layout {
            Layout::Orthogonal | Layout::Hexagonal(_) => DAffine2::IDENTITY,
            Layout::Isometric => self.objects_to_screen().inverse(),
            // Whole factors keep the corners of neighbouring cells exactly together.
            Layout::Staggered(_) => DAffine2::from_scale(DVec2::new(self.cell_size.y, self.cell_size.x)),
        }
    }

    /// The size of a tile on the ground. Its width is what the scenario's `cell` gives the metres of.
    pub fn ground_tile_size(self) -> DVec2 {
        match self.layout {
            Layout::Orthogonal | Layout::Hexagonal(_) => self.cell_size,
            Layout::Isometric => DVec2::splat(self.cell_size.y),
            Layout::Staggered(_) => DVec2::splat(self.cell_size.element_product() / SQRT_2),
        }
    }

    /// The size on the ground of a map of this many columns and rows.
    pub fn ground_size(self, cells: DVec2) -> DVec2 {
        match self.layout {
            Layout::Orthogonal | Layout::Isometric => cells * self.ground_tile_size(),
            Layout::Staggered(stagger) | Layout::Hexagonal(stagger) => self.on_ground(stagger.map_size(cells)),
        }
    }

    /// The point on the ground that the contents of a cell are measured from.
    pub fn cell_origin(self, cell: DVec2) -> DVec2 {
        match self.layout {
            Layout::Orthogonal | Layout::Isometric => cell * self.ground_tile_size(),
            Layout::Staggered(stagger) | Layout::Hexagonal(stagger) => self.on_ground(stagger.corner_of(cell)),
        }
    }

    /// From the box around a cell on the screen to the ground, measured from the cell's origin.
    pub fn cell_box_to_ground(self) -> DAffine2 {
        let left = if self.is_isometric() { -self.cell_size.x / 2.0 } else { 0.0 };
        self.screen_to_ground() * DAffine2::from_translation(DVec2::new(left, 0.0))
    }

    /// From the top left corner of a map with this many rows, as a world places it, to the origin of its screen.
    pub fn screen_origin(self, rows: f64) -> DVec2 {
        if self.is_isometric() { DVec2::new(rows * self.cell_size.x / 2.0, 0.0) } else { DVec2::ZERO }
    }

    /// The ground that a cell covers, measured from its origin.
    pub fn cell_form(self) -> Form {
        match self.layout {
            Layout::Orthogonal | Layout::Isometric => Form::Cell(self.ground_tile_size()),
            Layout::Staggered(_) | Layout::Hexagonal(_) => self.cell_outline().transformed(self.screen_to_ground()),
        }
    }

    /// What a picture of this size stands on, on the screen. That is all of it in a map that is seen from above, and
    /// otherwise a cell as wide as the picture, at its foot.
    pub fn footprint(self, picture: DVec2) -> Form {
        if self.is_orthogonal() {
            return Form::rectangle(picture);
        }
        let scale = picture.x / self.cell_size.x;
        let top = picture.y - self.cell_size.y * scale;
        let to_foot = DAffine2::from_scale_angle_translation(DVec2::splat(scale), 0.0, DVec2::new(0.0, top));
        self.cell_outline().transformed(to_foot)
    }

    /// A diamond or a hexagon, in the box around its cell.
    fn cell_outline(self) -> Form {
        let size = self.cell_size;
        let near = match self.layout {
            Layout::Hexagonal(stagger) => stagger.slant,
            _ => size / 2.0,
        };
        let far = size - near;
        let top = [DVec2::new(near.x, 0.0), DVec2::new(far.x, 0.0)];
        let right = [DVec2::new(size.x, near.y), DVec2::new(size.x, far.y)];
        let bottom = [DVec2::new(far.x, size.y), DVec2::new(near.x, size.y)];
        let left = [DVec2::new(0.0, far.y), DVec2::new(0.0, near.y)];
        let mut corners = [top, right, bottom, left].concat();
        corners.dedup();
        Form::Area(corners)
    }

    /// An offset on the screen, as one on the ground.
    pub fn on_ground(self, offset: DVec2) -> DVec2 {
        self.screen_to_ground().transform_vector2(offset)
    }
}
