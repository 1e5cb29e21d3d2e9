//! Shapes, rays, sweeps and spatial indexes. Knows nothing of agents or scripts.

mod angle;
mod bounds;
mod distance_grid;
mod grid_part;
mod lattice;
mod point_grid;
mod polygons;
mod polyline;
mod quad;
mod segment;
mod segment_grid;
mod shape;
mod space;
mod squeeze;
mod triangulation;

pub use angle::{angle_between, cone_edge, direction, heading_of, turn_toward};
pub use bounds::Bounds;
pub use distance_grid::DistanceGrid;
pub use grid_part::GridPart;
pub use lattice::{LATTICE, from_lattice, to_lattice};
pub use point_grid::{Located, PointGrid};
pub use polygons::{Contour, WEDGE_EXCESS, clip, inflate, inflate_where, intersect, separate, slice, split, subtract};
pub use polyline::Polyline;
pub use quad::Quad;
pub use segment::Segment;
pub use segment_grid::SegmentGrid;
pub use shape::Shape;
pub use space::Space;
pub use squeeze::Squeeze;
pub use triangulation::{NO_EDGE, Triangulation, edges_of, next_edge, previous_edge, triangle_of};
