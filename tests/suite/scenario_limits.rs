//! The promise: a scenario that asks for the absurd is refused by name, and sloppy drawing is repaired.

use zaroff::Vec2;

use crate::pack::{Drive, Pack, on_enter};

#[test]
fn what_is_too_large_or_too_deep_is_refused() {
    let groups: String = (0..1001).map(|n| format!("[groups.g{n}]\n")).collect();
    let scribble: Vec<[usize; 2]> = (0..400).map(|n| [n * 7 % 19, n * n % 17]).collect();
    for (scenario, advice) in [
        (format!("[groups.g]\nargs.x = {}{}", "[".repeat(5000), "]".repeat(5000)), "test.toml:2"),
        (format!("[groups.g]\nargs{} = 1", ".x".repeat(5000)), "test.toml:"),
        ("#".repeat(5 << 20), "4 MB"),
        (groups, "can have 1000 groups"),
        (format!("[walls.scribble]\npolygon = {scribble:?}"), "the `polygon` of `scribble`"),
        ("[walls.dot]\nline = [[3, 3], [3, 3]]".into(), "`dot`"),
        ("[walls.far]\nrect = [0, 0, 1e30, nan]".into(), "`rect`"),
        ("[groups.a]\ncount = 900000\n[groups.b]\ncount = 900000".into(), "1,000,000 agents"),
        ("duration = inf".into(), "`duration`"),
    ] {
        let complaints = Pack::new(&scenario).complaints(0);
        assert!(complaints.starts_with("error: ") && complaints.contains(advice), "{advice}: {complaints:.300}");
    }
    let deep = format!("return {}{}", "{".repeat(50_000), "}".repeat(50_000));
    assert!(Pack::solo(&deep, "").complaints(0).contains("main.lua:1"));
}

#[test]
fn both_halves_of_a_bow_tie_are_solid() {
    let sim = Pack::new("[walls.tie]\npolygon = [[4, 4], [12, 12], [12, 4], [4, 12]]").sim();
    let is_free = |[x, y]: [f32; 2]| sim.path_length(Vec2::ONE, Vec2::new(x, y), 0.0).is_some();
    assert_eq!([[5.0, 8.0], [11.0, 8.0], [8.0, 5.0], [8.0, 11.0]].map(is_free), [false, false, true, true]);
}

#[test]
fn a_hairline_seam_is_closed_to_sight_and_a_slit_is_not() {
    for (gap, seen) in [(0.004, "false"), (0.05, "true")] {
        let walls = format!("[walls.a]\nrect = [10, 0, 1, 5]\n[walls.b]\nrect = [10, {}, 1, 14]", 5.0 + gap);
        let main = on_enter("print(world:line_of_sight(vec(5, 5.002), vec(15, 5.002)))");
        assert_eq!(Pack::solo(&main, &walls).prints(1), [seen]);
    }
}

#[test]
fn agents_put_on_one_spot_stand_beside_it_with_a_warning() {
    let pack = Pack::new("[groups.a]\nat = [5, 5]\n[groups.b]\nat = [5, 5]\ncount = 300");
    assert!(pack.complaints(0).starts_with("warning: an agent of `b` does not fit at [5, 5]"));
    let sim = pack.sim();
    let positions: Vec<Vec2> = sim.poses().map(|pose| pose.position).collect();
    assert!(positions.len() == 301 && sim.at(0) == Vec2::splat(5.0));
    assert!(positions.iter().enumerate().all(|(i, a)| positions[..i].iter().all(|b| a.distance(*b) > 0.499)));
}
