//! Floors, and what does and does not reach from one to another.

use std::fmt::Write;

use zaroff_engine::{Sim, Vec2};

use crate::building::lua;
use crate::dice::Dice;
use crate::pack::{Drive, GAITS, Pack, assert_repeatable, on_update, reporting, with_rules};

const ROOF: &str = "[floors.roof]\nelevation = 3\npolygon = [[0, 0], [20, 0], [20, 6], [6, 6], [6, 20], [0, 20]]
[links.ladder]\nfrom = [18, 2]\nto = [18, 0.6]\nto_floor = 'roof'\nseconds = 1
[places.nest]\nfloor = 'roof'\ncircle = [3, 17, 1]\n";

fn floor_of(sim: &Sim, index: usize) -> &str {
    sim.poses().nth(index).unwrap().floor
}

#[test]
fn a_walker_climbs_and_keeps_to_the_shape_of_the_floor() {
    for gait in GAITS {
        let pack = Pack::solo(&reporting("{ 'go_to', target = 'nest' }"), &format!("gait = '{gait}'\n{ROOF}"));
        let mut sim = pack.sim();
        while sim.run(1).is_empty() {
            assert!(floor_of(&sim, 0) == "ground" || sim.at(0).min_element() < 6.0, "{}", sim.at(0));
            assert!(sim.tick() < 900);
        }
        assert!(floor_of(&sim, 0) == "roof" && sim.at(0).distance(Vec2::new(3.0, 17.0)) <= 1.0);
        assert_repeatable(&pack, 300, 17);
    }
}

#[test]
fn bodies_sight_and_shots_keep_to_their_floor() {
    let groups = "[groups.a]\nat = [[3, 3]]\n[groups.b]\nat = [[3, 3]]\nfloor = 'roof'\n[walls.up]\nfloor = 'roof'\nrect = [8, 0, 1, 6]\n";
    let body = "local a, b = world:agents()[1], world:agents()[2]
        print(b.floor, b.position, a:sees(b), a:nearest(), a:reached(b), world:line_of_sight(a, b), world:cast(a, b).agent)
        print(a:clear_to(vec(12, 3)), b:clear_to(vec(12, 3)), a:reached({ position = vec(3, 3), floor = 'roof' }), b:reached(vec(3, 3)))
        print(#world:walls(), world:place('nest'):contains({ position = vec(3, 17), floor = 'ground' }), world:place('nest'):contains(vec(3, 17)))";
    let printed = with_rules(&format!("{groups}{ROOF}"), body).prints(1);
    assert_eq!(printed, ["roof vec(3, 3) nil nil false false nil", "true false false true", "1 false true"]);
}

#[test]
fn a_sound_goes_up_a_link_and_not_through_the_floor() {
    let listener = "return behavior { update = function() end, on = { bang = function(_, agent, sound) print(agent.id, sound.floor, math.round(sound.loudness * 10)) end } }";
    let groups = "[groups.b]\nat = [[15, 0.6], [3, 3]]\nfloor = 'roof'\nrun = 'listen'\n";
    let pack = with_rules(&format!("{groups}{ROOF}"), "world:sound(vec(17, 2), 'bang') world:sound(vec(3, 3), 'bang')");
    assert_eq!(pack.script("listen", listener).prints(3), ["1 ground 3"]);
}

#[test]
fn a_chaser_follows_its_quarry_up_a_ladder() {
    let quarry = "[groups.cat]\nat = [[14, 2]]\nspeed = 2\nrun = 'go_to'\nargs.target = { position = [12, 2], floor = 'roof' }\n";
    let mut sim = Pack::solo(&reporting("{ 'chase', target = 'cat' }"), &format!("{quarry}{ROOF}")).sim();
    assert_eq!(sim.run(500), ["done caught"]);
    assert_eq!(floor_of(&sim, 0), "roof");
}

#[test]
fn a_hider_finds_a_spot_on_another_floor() {
    let main = on_update(
        "local spot = agent:spots { hidden_from = vec(5, 6), within = 30 }[1] print(spot.floor, spot.distance > 20) return 'done'",
    );
    assert_eq!(
        Pack::solo(&main, &format!("{ROOF}[walls.chimney]\nfloor = 'roof'\nrect = [3, 3, 1, 1]")).prints(1),
        ["roof true"]
    );
}

#[test]
fn the_roadmap_and_what_is_learned_on_it_span_floors_and_are_read_back() {
    let pack = Pack::new(&format!("[groups.a]\nat = [[17, 2]]\nrun = 'search.least_visited'\n{ROOF}"));
    let mut sim = pack.sim();
    while floor_of(&sim, 0) == "ground" {
        sim.run(10);
        assert!(sim.tick() < 6000);
    }
    assert_eq!(lua(&mut sim, "world:agents()[1]:node().floor"), "\"roof\"");
    pack.write("data/roadmap.toml", &sim.roadmap());
    pack.write("data/learned.toml", "kind = 'learned'\nformat = 1\n[groups.a]\nr = [{ behavior = 'wait.node', utility = 1 }, { node = [3, 17], floor = 'roof', behavior = 'wait.node', utility = 2 }]");
    pack.write("scripts/r.lua", "return repertoire { behaviors = { 'wait.node' } }");
    pack.edit(
        "test.toml",
        "[groups.a]",
        "learned = 'data/learned.toml'\nroadmap.file = 'data/roadmap.toml'\n[groups.a]",
    );
    let again = pack.sim();
    assert!(sim.roadmap().contains(", \"roof\"]") && again.roadmap() == sim.roadmap());
    assert!(again.learned().contains("floor = \"roof\""), "{}", again.learned());
}

#[test]
fn a_reload_may_add_and_take_away_floors_under_those_who_stand_on_them() {
    let pack = Pack::new(&format!("[groups.a]\nspawn = 'nest'\n{ROOF}"));
    let mut sim = pack.sim();
    pack.edit("test.toml", "[floors.roof]", "[floors.cellar]\nelevation = -3\n[floors.roof]");
    assert!(sim.reload().unwrap().is_empty() && floor_of(&sim, 0) == "roof");
    let save = sim.save();
    assert_eq!(floor_of(&Sim::load(&pack.project(), &save).unwrap(), 0), "roof");
    pack.write("test.toml", "[world]\nsize = [20, 20]\n[groups.a]");
    assert!(sim.reload().unwrap().contains(&"the floor `roof` is gone".to_owned()));
    sim.run(5);
    assert_eq!([floor_of(&sim, 0), floor_of(&Sim::load(&pack.project(), &save).unwrap(), 0)], ["ground"; 2]);
}

#[test]
fn a_trace_names_the_floor_only_if_there_are_floors() {
    for (more, ending) in [("", ",activity"), (ROOF, ",activity,floor")] {
        let pack = Pack::new(&format!("[groups.a]\n{more}"));
        assert_eq!(pack.zaroff("run . --ticks 1 --trace t.csv --picture p.png").0, 0);
        let trace = pack.read("t.csv");
        assert!(
            trace.lines().next().unwrap().ends_with(ending) && trace.trim_end().ends_with("ground") != more.is_empty()
        );
    }
}

#[test]
fn an_unknown_floor_is_an_error_at_its_line() {
    for table in [
        "[walls.w]\npoint = [1, 1]",
        "[places.p]\npoint = [1, 1]",
        "[doors.d]\nline = [[1, 1], [2, 1]]",
        "[groups.g]\ncount = 1",
    ] {
        let complaints = Pack::new(&format!("{table}\nfloor = 'rof'\n{ROOF}")).complaints(0);
        assert!(complaints.contains("did you mean `roof`?") && complaints.contains("test.toml:3"), "{complaints}");
    }
}

#[test]
fn find_searches_only_the_regions_that_are_drawn() {
    let regions = "sight.range = 3\n[places.east]\nrect = [15, 0, 5, 5]\nregion = true\n[places.south]\nrect = [0, 15, 5, 5]\nregion = true\n";
    for (hider, outcome) in [("[1, 19]", "done hider #2"), ("[19, 19]", "failed nowhere left to look")] {
        let pack =
            Pack::solo(&reporting("{ 'find', what = 'hider' }"), &format!("{regions}[groups.hider]\nat = [{hider}]"));
        assert_eq!(pack.prints(2000), [outcome]);
    }
}

/// Three storeys of six rooms each, with random doorways, doors and stairs. The hider is in a room of the top floor.
fn house(dice: &mut Dice) -> String {
    const ROOM: usize = 5;
    let mut toml = "[world]\nsize = [15, 10]\n[floors.first]\nelevation = 3\n[floors.top]\nelevation = 6\n".to_owned();
    for floor in ["ground", "first", "top"] {
        // Every room of a row leads to the next, and one room of the first row to the room below it.
        let way_down = dice.below(3);
        let between_columns = [[1, 0], [2, 0], [1, 1], [2, 1]].map(|corner| (corner, Vec2::Y, true));
        let between_rows = [0, 1, 2].map(|column| ([column, 1], Vec2::X, column == way_down));
        for (index, ([column, row], along, has_doorway)) in between_columns.into_iter().chain(between_rows).enumerate()
        {
            let start = Vec2::new((column * ROOM) as f32, (row * ROOM) as f32);
            let doorway = 0.5 + dice.below(28) as f32 / 10.0;
            let mut draw = |table: &str, from: f32, to: f32| {
                let [from, to] = [from, to].map(|metres| start + along * metres);
                writeln!(toml, "[{table}_{floor}{index}]\nfloor = '{floor}'\nline = [{from}, {to}]").unwrap();
            };
            draw("walls.a", 0.0, if has_doorway { doorway } else { ROOM as f32 });
            if has_doorway {
                draw("walls.b", doorway + 1.2, ROOM as f32);
            }
            if has_doorway && dice.below(2) == 0 {
                draw("doors.d", doorway, doorway + 1.2);
            }
        }
    }
    let mut in_a_room =
        || Vec2::from([3, 2].map(|rooms| (dice.below(rooms) * ROOM) as f32 + 1.5 + dice.below(20) as f32 / 10.0));
    for [from, to] in [["ground", "first"], ["first", "top"]] {
        writeln!(
            toml,
            "[links.to_{to}]\nfrom = {}\nto = {}\nfrom_floor = '{from}'\nto_floor = '{to}'\nseconds = 2",
            in_a_room(),
            in_a_room()
        )
        .unwrap();
    }
    let seeker =
        format!("[groups.seeker]\nat = [{}]\nrun = 'main'\nsight.fov_deg = 120\nroadmap = 'explored'", in_a_room());
    format!("{toml}{seeker}\n[groups.hider]\nat = [{}]\nfloor = 'top'", in_a_room())
}

fn search_houses(count: u64) {
    for (seed, mut dice) in Dice::cases(count) {
        let pack = Pack::new(&house(&mut dice)).script("main", &reporting("{ 'find', what = 'hider' }"));
        let mut sim = pack.sim();
        let outcome = (0..2000).find_map(|_| sim.stumble(10).pop());
        assert_eq!(outcome.as_deref(), Some("done hider #2"), "seed {seed}: {}", sim.doing(0));
    }
}

#[test]
fn a_seeker_that_knows_nothing_finds_a_hider_on_the_top_floor() {
    search_houses(8);
}

#[test]
#[ignore = "slow"]
fn it_does_so_in_100_of_100_houses() {
    search_houses(100);
}

#[test]
fn a_place_that_cannot_serve_gets_a_warning() {
    for (place, warning) in [
        ("floor = 'loft'", "beyond the edge of the floor `loft`"),
        ("region = true\n[walls.block]\nrect = [9, 9, 4, 4]", "wholly inside walls"),
        ("speed = 0", "never get out"),
    ] {
        let pack =
            Pack::new(&format!("[floors.loft]\nrect = [0, 0, 5, 5]\n[places.a]\nrect = [10, 10, 2, 2]\n{place}"));
        assert!(pack.complaints(0).contains(warning), "{place}");
    }
}
