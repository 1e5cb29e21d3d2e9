//! `polyanya ROUNDS MAP`, with `sx sy gx gy` for each query. Prints the seconds, and each query's length or -1.

use std::time::Instant;

use glam::Vec2;
use polyanya::geo::{Area, Rect, Simplify, unary_union};
use polyanya::{Mesh, Triangulation};

/// The largest connected part of a Moving AI map, with its triangles merged, as the crate advises for speed.
fn mesh(map: &str) -> Mesh {
    let mut runs = Vec::new();
    for (row, y) in map.lines().skip(4).zip(0u16..) {
        let mut x = 0.0;
        for run in row.as_bytes().chunk_by(|a, b| a == b) {
            let end = x + run.len() as f32;
            runs.extend((run[0] == b'.').then(|| Rect::new((x, f32::from(y)), (end, f32::from(y + 1))).to_polygon()));
            x = end;
        }
    }
    let largest = unary_union(&runs).into_iter().max_by(|a, b| a.unsigned_area().total_cmp(&b.unsigned_area()));
    let mut mesh =
        Triangulation::from_geo_polygon(largest.expect("the map has free cells").simplify(0.001)).as_navmesh();
    while mesh.merge_polygons() {}
    mesh.bake();
    mesh
}

fn main() {
    let map = std::fs::read_to_string(std::env::args().nth(2).expect("a map is named")).expect("the map can be read");
    let mesh = mesh(&map);
    let queries = peers::records();
    let mut lengths = Vec::new();
    let length = |&[sx, sy, gx, gy]: &[f32; 4]| mesh.path(Vec2::new(sx, sy), Vec2::new(gx, gy)).map(|path| path.length);
    let began = Instant::now();
    for _ in 0..peers::argument(1) as usize {
        lengths = queries.iter().map(length).collect();
    }
    print!("{}", began.elapsed().as_secs_f64());
    lengths.iter().for_each(|length| print!(" {}", length.unwrap_or(-1.0)));
}
