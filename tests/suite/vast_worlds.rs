//! A world of many kilometres behaves as a small one does. It is only cut up where agents go.

use zaroff_engine::Sim;

use crate::pack::{Drive, Pack, assert_repeatable, reporting, repository, saved_table_with};

fn search(size: u32, more: &str) -> Pack {
    let scenario = format!(
        "[world]\nsize = [{size}, {size}]\n[groups.hider]\nat = [[70, 54]]
        [groups.seeker]\nat = [[44, 44]]\nrun = 'main'\nspeed = 4\nsight = {{ range = 10, fov_deg = 120 }}\n{more}"
    );
    Pack::new(&scenario).script("main", &reporting("{ 'find', what = 'hider' }"))
}

/// A yard that lies across several blocks, with the hider in a shed.
const YARD: &str = "[walls.fence]\nline = [[40, 40], [80, 40], [80, 60], [40, 60], [40, 39]]
    [walls.shed]\nline = [[66, 60], [66, 50], [70, 50]]\n[walls.shed_east]\nline = [[71.5, 50], [75, 50], [75, 60]]
    [doors.shed_door]\nline = [[70, 50], [71.5, 50]]";

#[test]
fn a_search_finds_what_is_behind_a_door_and_ends_if_that_is_locked() {
    let end = |more: &str| {
        let mut sim = search(16_000, &format!("{YARD}\n{more}")).sim();
        (0..6000).find_map(|_| sim.run(1).pop()).expect("the search ends")
    };
    assert!(end("").starts_with("done"));
    assert_eq!(end("locked = true"), "failed nowhere left to look");
}

#[test]
fn a_search_of_the_open_is_alike_across_saves_and_threads_and_its_save_stays_small() {
    let pack = search(16_000, "");
    pack.edit("test.toml", "[[70, 54]]", "[[9000, 9000]]");
    assert_repeatable(&pack, 700, 130);
    let mut sim = pack.sim();
    sim.run(700);
    assert!(sim.at(1).distance(zaroff_engine::Vec2::splat(44.0)) > 5.0 && sim.save().len() < 20_000);
}

/// The sample's regions are numbered as those of format 1 are, over the whole floor. Its seeker has searched for 10 s.
#[test]
fn a_map_of_a_whole_floor_is_carried_over_to_its_blocks() {
    let scenario = "[world]\nsize = [1010, 1010]\n[groups.hider]\nat = [[900, 900]]
        [groups.seeker]\nat = [[40, 40]]\nrun = 'find'\nargs.what = 'hider'";
    let pack = Pack::new(scenario);
    let save = std::fs::read(repository().join("tests/data/format-2/vast.save")).unwrap();
    let loaded = Sim::load(&pack.project(), &save).unwrap();
    let seen_regions = |save: &[u8]| {
        let seen = saved_table_with(save, "passed")["seen"].as_map().unwrap().clone();
        let mut points: Vec<u32> = seen.iter().map(|(_, bits)| bits.as_u64().unwrap().count_ones()).collect();
        points.sort_unstable();
        (seen[0].0.clone(), points)
    };
    let (old_number, old_points) = seen_regions(&save);
    let (new_number, new_points) = seen_regions(&loaded.save());
    assert!(old_points.len() > 30 && new_number != old_number);
    assert_eq!(new_points, old_points);
}

#[test]
fn walkers_keep_out_of_walls_each_other_and_a_giant_whatever_the_margin() {
    let wall =
        |at: usize| format!("[walls.wall_{at}]\nrect = [{}, {}, 2, 2]\n", 102 + 6 * (at % 7), 102 + 6 * (at / 7));
    let scenario = format!(
        "[world]\nsize = [16000, 16000]\n[places.town]\nrect = [100, 100, 70, 20]
        [groups.giant]\nat = [[160, 110]]\nradius = 6\n[groups.folk]\ncount = 120\nspawn = 'town'\nrun = 'wander'
        args.place = 'town'\n{}",
        (0..21).map(wall).collect::<String>()
    );
    let mut sim = Pack::new(&scenario).sim();
    for _ in 0..40 {
        sim.run(5);
        let poses: Vec<_> = sim.poses().collect();
        for (index, one) in poses.iter().enumerate() {
            for other in &poses[..index] {
                // Bodies give by 2% where they touch.
                assert!(one.position.distance(other.position) > 0.98 * (one.radius + other.radius) - 0.02);
            }
            let in_lot = (one.position - 102.0).rem_euclid(zaroff_engine::Vec2::splat(6.0));
            let is_among_walls = one.position.x < 142.0 && (102.0..118.0).contains(&one.position.y);
            assert!(!is_among_walls || one.position.x < 102.0 || in_lot.max_element() > 2.0, "{}", one.position);
        }
    }
}
