//! Shapes, rays, sweeps and spatial indexes. Knows nothing of agents or scripts.

mod point_grid;
mod polygons;
mod segment;
mod segment_grid;
mod shape;
mod space;
mod triangulation;

pub use point_grid::{Located, PointGrid, Quad};
pub use polygons::{Contour, LATTICE, inflate, intersect, separate, split, subtract, to_lattice};
pub use segment::Segment;
pub use segment_grid::SegmentGrid;
pub use shape::Shape;
pub use space::{Space, angle_between, cone_edge, direction, heading_of, turn_toward};
pub use triangulation::{NONE, Triangulation};
