//! The outlines that a level's editor draws, in pixels.

use std::f64::consts::FRAC_PI_2;

use glam::{DAffine2, DVec2};

/// The straight pieces that stand for a quarter of an ellipse.
const STEPS_PER_QUARTER: u32 = 8;

#[derive(Clone)]
pub enum Form {
    Point(DVec2),
    Path(Vec<DVec2>),
    Area(Vec<DVec2>),
    /// A rectangle from the origin to this corner. Unlike areas, cells that touch can be merged cheaply.
    Cell(DVec2),
}

impl Form {
    pub fn rectangle(size: DVec2) -> Self {
        Self::Area(rectangle_corners(size))
    }

    /// A rectangle whose corners are quarters of an ellipse with these radii.
    pub fn rounded(size: DVec2, radii: DVec2) -> Self {
        let corners = [DVec2::ONE, DVec2::new(-1.0, 1.0), DVec2::NEG_ONE, DVec2::new(1.0, -1.0)];
        let mut points = Vec::new();
        for (quarter, corner) in (0..).zip(corners) {
            let centre = size / 2.0 + corner * (size / 2.0 - radii);
            for step in quarter * STEPS_PER_QUARTER..=(quarter + 1) * STEPS_PER_QUARTER {
                let angle = FRAC_PI_2 * f64::from(step) / f64::from(STEPS_PER_QUARTER);
                points.push(centre + DVec2::from_angle(angle) * radii);
            }
        }
        Self::Area(points)
    }

    pub fn points(&self) -> Vec<DVec2> {
        match self {
            Self::Point(point) => vec![*point],
            Self::Path(points) | Self::Area(points) => points.clone(),
            Self::Cell(size) => rectangle_corners(*size),
        }
    }

    pub fn transformed(&self, transform: DAffine2) -> Self {
        let points = || self.points().into_iter().map(|point| transform.transform_point2(point)).collect();
        match self {
            Self::Point(point) => Self::Point(transform.transform_point2(*point)),
            Self::Path(_) => Self::Path(points()),
            Self::Area(_) | Self::Cell(_) => Self::Area(points()),
        }
    }
}

fn rectangle_corners(size: DVec2) -> Vec<DVec2> {
    vec![DVec2::ZERO, DVec2::new(size.x, 0.0), size, DVec2::new(0.0, size.y)]
}

/// An upright rectangle.
#[derive(Clone, Copy)]
pub struct PixelBox {
    pub low: DVec2,
    pub high: DVec2,
}

impl PixelBox {
    pub fn around(points: impl IntoIterator<Item = DVec2>) -> Self {
        let mut bounds = Self { low: DVec2::MAX, high: DVec2::MIN };
        for point in points {
            bounds.low = bounds.low.min(point);
            bounds.high = bounds.high.max(point);
        }
        bounds
    }
}
