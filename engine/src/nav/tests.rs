//! Path lengths and clearances, on small levels and against a slow search that is plainly right.

use std::sync::Arc;

use glam::Vec2;
use petgraph::algo::dijkstra;
use petgraph::graph::UnGraph;
use proptest::prelude::*;

use super::path::Path;
use super::path_query::PathQuery;
use super::pathfinder::Pathfinder;
use crate::geometry::{Segment, Shape, Space};
use crate::world::{Door, Fixture, FloorLevel, LevelDef};

fn fixture(shape: Shape) -> Fixture {
    Fixture { present: true, shape, ..Fixture::absent("wall".into(), Vec2::ZERO) }
}

fn level(wrap: bool, walls: Vec<Shape>, doors: &[Segment]) -> Arc<FloorLevel> {
    let door = |&line: &Segment| Door {
        frame: fixture(Shape::Point(line.middle())),
        line,
        starts_open: false,
        starts_locked: false,
        swing_seconds: 1.0,
        limits: Default::default(),
    };
    let space = Space { size: Vec2::splat(20.0), wrap };
    let walls = walls.into_iter().map(fixture).collect();
    let level = LevelDef { space, walls, doors: doors.iter().map(door).collect(), ..LevelDef::empty(space.size) };
    level.build().floor_levels[0].clone()
}

fn block(x: f32, y: f32, width: f32, height: f32) -> Shape {
    Shape::polygon(Shape::rectangle(Vec2::new(x, y), Vec2::new(x + width, y + height)))
}

fn query(from: impl Into<Vec2>, to: impl Into<Vec2>, clearance: f32) -> PathQuery<'static> {
    PathQuery::new(from.into(), to.into(), clearance)
}

fn with_doors_barred(query: PathQuery) -> PathQuery {
    PathQuery { barred: &|_| true, ..query }
}

fn path(level: &Arc<FloorLevel>, query: PathQuery) -> Option<Path> {
    Pathfinder::new(level.clone()).find_path(&query)
}

fn length(level: &Arc<FloorLevel>, query: PathQuery) -> Option<f64> {
    path(level, query).map(|path| path.length)
}

#[test]
fn blocks_that_touch_at_a_corner_leave_no_gap() {
    let level = level(false, vec![block(0.0, 9.0, 10.0, 1.0), block(10.0, 10.0, 10.0, 1.0)], &[]);
    assert_eq!(length(&level, query((12.0, 8.0), (8.0, 12.0), 0.0)), None);
}

#[test]
fn a_gap_admits_a_body_exactly_as_wide_and_no_wider() {
    let level = level(false, vec![block(0.0, 9.0, 10.0, 1.0), block(11.0, 9.0, 9.0, 1.0)], &[]);
    assert_eq!(length(&level, query((10.5, 2.0), (10.5, 18.0), 0.5)), Some(16.0));
    assert_eq!(length(&level, query((10.5, 2.0), (10.5, 18.0), 0.51)), None);
}

#[test]
fn a_barred_door_sends_the_path_round_the_wall() {
    let door = Segment::new(Vec2::new(4.0, 9.5), Vec2::new(6.0, 9.5));
    let level = level(false, vec![block(0.0, 9.0, 4.0, 1.0), block(6.0, 9.0, 2.0, 1.0)], &[door]);
    assert_eq!(length(&level, query((5.0, 5.0), (5.0, 14.0), 0.0)), Some(9.0));
    assert_eq!(length(&level, with_doors_barred(query((5.0, 5.0), (5.0, 14.0), 0.0))), Some(11.0));
    assert_eq!(length(&level, with_doors_barred(query((5.0, 5.0), (5.0, 9.5), 0.25))), Some(4.5));
}

#[test]
fn a_torus_is_crossed_at_the_seam_when_a_wall_is_in_the_way() {
    let level = level(true, vec![block(9.0, 0.0, 2.0, 20.0)], &[]);
    assert_eq!(length(&level, query((8.0, 5.0), (12.0, 5.0), 0.25)), Some(16.0));
}

/// Dijkstra over every pair of wall corners that see each other: slow, and plainly right.
fn by_visibility_graph(level: &FloorLevel, from: Vec2, to: Vec2) -> Option<f64> {
    let mut points = vec![from, to];
    for contour in level.solids.iter().flat_map(|solid| &solid.contours) {
        let sides: Vec<Segment> = Segment::around(contour).collect();
        let outside = |(a, b): (&Segment, &Segment)| a.b + (a.outward() + b.outward()).normalize() * 1e-3;
        points.extend(sides.iter().zip(sides.iter().cycle().skip(1)).map(outside).filter(|&p| !level.is_solid(p)));
    }
    let mut graph = UnGraph::<(), f64>::default();
    let nodes: Vec<_> = points.iter().map(|_| graph.add_node(())).collect();
    for a in 0..points.len() {
        for b in (0..a).filter(|&b| level.is_clear(Segment::new(points[a], points[b]))) {
            graph.add_edge(nodes[a], nodes[b], points[a].distance(points[b]).into());
        }
    }
    dijkstra(&graph, nodes[0], Some(nodes[1]), |edge| *edge.weight()).get(&nodes[1]).copied()
}

fn blocks() -> impl Strategy<Value = Vec<Shape>> {
    // Whole numbers make the shared corners and collinear sides that break careless searches.
    let one = (0..18u8, 0..18u8, 1..6u8, 1..6u8).prop_map(|(x, y, w, h)| block(x.into(), y.into(), w.into(), h.into()));
    prop::collection::vec(one, 0..16)
}

fn cell_centre() -> impl Strategy<Value = Vec2> {
    (0..20u8, 0..20u8).prop_map(|(x, y)| Vec2::new(x.into(), y.into()) + 0.5)
}

proptest! {
    #[test]
    fn lengths_match_a_visibility_graph(walls in blocks(), from in cell_centre(), to in cell_centre()) {
        let level = level(false, walls, &[]);
        let free = !level.is_solid(from) && !level.is_solid(to);
        let expected = if free { by_visibility_graph(&level, from, to) } else { None };
        let found = length(&level, query(from, to, 0.0));
        prop_assert_eq!(found.is_some(), expected.is_some());
        prop_assert!((found.unwrap_or(0.0) - expected.unwrap_or(0.0)).abs() < 0.02, "{found:?} against {expected:?}");
    }

    #[test]
    fn paths_keep_their_clearance(
        walls in blocks(),
        from in cell_centre(),
        to in cell_centre(),
        clearance in 0.05f32..0.49,
    ) {
        let level = level(false, walls, &[]);
        let path = path(&level, query(from, to, clearance));
        // Every gap between whole-numbered blocks is at least a metre, so this clearance closes none.
        prop_assert_eq!(path.is_some(), length(&level, query(from, to, 0.0)).is_some());
        let points = path.map_or(Vec::new(), |path| path.points);
        for leg in Segment::legs(from, &points) {
            prop_assert!(level.is_walkable(leg, clearance - 0.004), "{leg:?}");
        }
    }
}
