//! Walls and places that come, move and go during a run.

use std::fmt::Write;

use zaroff_engine::inspect::Input;
use zaroff_engine::{Sim, Vec2};

use crate::dice::Dice;
use crate::pack::{Drive, GAITS, Pack, assert_repeatable, reporting, with_rules};

pub fn lua(sim: &mut Sim, code: &str) -> String {
    let reply = sim.apply(&Input::RunLua { agent: None, code: code.into() });
    reply.unwrap_or_else(|problems| panic!("{code}: {problems}")).shown
}

#[derive(Clone)]
struct RandomWall {
    name: String,
    corner: Vec2,
    size: Vec2,
    is_round: bool,
}

impl RandomWall {
    /// Quarters of a metre make walls touch, and leave gaps exactly one body wide.
    fn draw(dice: &mut Dice, number: usize) -> Self {
        let mut quarters = |low: usize, high: usize| (low + dice.below(high - low)) as f32 / 4.0;
        let corner = Vec2::new(quarters(0, 110), quarters(0, 110));
        let size = Vec2::new(quarters(1, 24), quarters(1, 24));
        Self { name: format!("w{number}"), corner, size, is_round: dice.below(4) == 0 }
    }

    fn middle(&self) -> Vec2 {
        if self.is_round { self.corner } else { self.corner + self.size / 2.0 }
    }

    fn shape(&self, [open, close]: [char; 2]) -> String {
        let Self { corner, size, .. } = self;
        if self.is_round {
            format!("circle = {open}{}, {}, {}{close}", corner.x, corner.y, size.x / 2.0)
        } else {
            format!("rect = {open}{}, {}, {}, {}{close}", corner.x, corner.y, size.x, size.y)
        }
    }
}

fn level_of(walls: &[RandomWall]) -> Pack {
    let mut scenario =
        "[world]\nsize = [30, 30]\nweld = 0\n[doors.d]\nline = [[14, 15], [16, 15]]\nlocked = true\n".to_owned();
    for wall in walls {
        writeln!(scenario, "[walls.{}]\n{}", wall.name, wall.shape(['[', ']'])).unwrap();
    }
    Pack::new(&scenario)
}

#[test]
fn after_any_changes_paths_are_as_long_as_in_a_level_built_afresh() {
    let mut compared = 0;
    for (seed, mut dice) in Dice::cases(12) {
        let mut walls: Vec<RandomWall> = (0..15).map(|number| RandomWall::draw(&mut dice, number)).collect();
        let mut sim = level_of(&walls).sim();
        for change in 0..12 {
            let chosen = dice.below(walls.len());
            let wall = RandomWall::draw(&mut dice, 100 + change);
            let code = match dice.below(3) {
                0 => format!("world:remove('{}')", walls.remove(chosen).name),
                1 => {
                    walls[chosen].corner = wall.corner;
                    let middle = walls[chosen].middle();
                    format!("world:move('{}', vec({}, {}))", walls[chosen].name, middle.x, middle.y)
                }
                _ => {
                    walls.push(wall.clone());
                    format!("world:add_wall {{ name = '{}', {} }}", wall.name, wall.shape(['{', '}']))
                }
            };
            lua(&mut sim, &code);
            let afresh = level_of(&walls).sim();
            for clearance in [0.0, 0.25, 0.4] {
                for _ in 0..6 {
                    let [from, to] =
                        [(); 2].map(|()| Vec2::new(dice.below(2999) as f32, dice.below(2999) as f32) / 100.0 + 0.005);
                    let [changed, built] = [&sim, &afresh].map(|sim| sim.path_length(from, to, clearance));
                    let agree = changed.zip(built).map_or(changed == built, |(a, b)| (a - b).abs() < 0.01);
                    assert!(
                        agree,
                        "seed {seed}, after {code}: {from} to {to} at {clearance} is {changed:?}, not {built:?}"
                    );
                    compared += usize::from(built.is_some());
                }
            }
        }
    }
    assert!(compared > 1000, "{compared}");
}

#[test]
fn a_walker_whose_path_is_cut_far_ahead_turns_at_once() {
    for activity in ["go_to", "follow_path"] {
        let walls = "[walls.middle]\nrect = [3, 4, 14, 12]";
        let mut sim =
            Pack::new(&format!("{walls}\n[groups.a]\nat = [[1, 9]]\nrun = '{activity}'\nargs.target = [19, 9]")).sim();
        sim.run(20);
        let before = sim.at(0);
        lua(&mut sim, "world:add_wall { rect = { 15, 0, 1, 4 } }");
        sim.run(30);
        assert!(before.y < 8.5 && sim.at(0).y > before.y + 0.5, "{activity}: {before} and then {}", sim.at(0));
        sim.run(500);
        assert!(sim.at(0).distance(Vec2::new(19.0, 9.0)) < 0.5, "{activity}");
    }
}

#[test]
fn bodies_are_moved_out_of_a_new_wall_and_not_through_an_old_one() {
    let scenario = "[walls.old]\nrect = [4.5, 0, 0.1, 20]\n[groups.a]\nat = [[5, 5], [5, 6]]\nspeed = 0";
    let body = "world:add_wall { rect = { 4.6, 0, 3, 20 } } for _, a in ipairs(world:agents()) do print(a.position.x > 7.8) end";
    assert_eq!(with_rules(scenario, body).prints(1), ["true", "true"]);
}

#[test]
fn an_addition_lasts_for_its_seconds_and_its_handle_stays_readable() {
    let mut sim = Pack::new("").sim();
    lua(
        &mut sim,
        "self.smoke = world:add_wall { circle = { vec(10, 10), 2 }, blocks = 'sight', seconds = 1, tags = 'smoke' }",
    );
    let state = "world:line_of_sight(vec(1, 10), vec(19, 10)), #world:walls('smoke') .. self.smoke.name";
    sim.run(19);
    assert_eq!(lua(&mut sim, state), "false, \"1wall.1\"");
    sim.run(1);
    assert_eq!(lua(&mut sim, state), "true, \"0wall.1\"");
}

#[test]
fn places_and_doors_move_and_go_and_a_walker_keeps_up() {
    let more = "[places.goal]\ncircle = [18, 5, 1]\n[doors.d]\nline = [[10, 9], [10, 11]]";
    let mut sim = Pack::solo(&reporting("{ 'go_to', target = 'goal' }"), more).sim();
    sim.run(10);
    lua(&mut sim, "world:move('goal', vec(5, 15)) world:move('d', vec(15, 15))");
    assert_eq!(lua(&mut sim, "world:door('d').hinge, world:place('goal').position"), "vec(15, 14), vec(5, 15)");
    assert_eq!(sim.run(250), ["done arrived"]);
    assert!(sim.at(0).distance(Vec2::new(5.0, 15.0)) < 1.1);
    lua(&mut sim, "world:remove(world:door('d'))");
    assert_eq!(sim.doors().count(), 0);
}

#[test]
fn a_searcher_keeps_the_rest_of_its_map_when_a_wall_comes() {
    let mut sim =
        Pack::solo(&reporting("{ 'find', what = 'nobody' }"), "sight.range = 6\n[groups.nobody]\ncount = 0").sim();
    sim.run(150);
    let agent = sim.poses().next().map(|pose| pose.id);
    let explored = |sim: &mut Sim| {
        let code =
            "local n = 0 for region = 0, 48 do n += agent:region_state(region) == 'unknown' and 1 or 0 end return n";
        sim.apply(&Input::RunLua { agent, code: code.into() }).unwrap().shown.parse::<u32>().unwrap()
    };
    let unknown = explored(&mut sim);
    lua(&mut sim, "world:add_wall { rect = { 16, 16, 1, 1 } }");
    assert!((5..40).contains(&unknown) && (unknown - 4..=unknown).contains(&explored(&mut sim)), "{unknown}");
    assert_eq!(sim.run(3000), ["failed nowhere left to look"]);
}

const BUSY_RULES: &str = "return rules { update = function(self)
    if world.tick % 7 == 0 then
        local at = world:random_point()
        self.last = world:add_wall { circle = { at, 0.8 }, seconds = 4, public = { by = world:agents()[1] } }
        world:add_place { circle = { world:random_point(), 2 }, cost = 3, speed = 0.5, seconds = 1 }
        world:move('block', world:random_point())
        world.public.walls, world:wall('block').public.moves = #world:walls(), world.tick
    end
end }";

#[test]
fn a_changing_level_saves_and_gives_one_hash_on_any_threads() {
    for gait in GAITS {
        let groups = format!(
            "[groups.a]\ncount = 5\nrun = 'wander'\ngait = '{gait}'\n[groups.b]\nrun = 'find'\nargs.what = 'c'\nsight.range = 4\n[groups.c]\ncount = 0"
        );
        let pack = Pack::new(&format!("rules = 'game'\n[walls.block]\nrect = [8, 8, 2, 2]\n{groups}"))
            .script("game", BUSY_RULES);
        assert_repeatable(&pack, 150, 11);
    }
}

#[test]
fn a_reload_keeps_the_rules_changes_unless_the_file_redraws_the_thing() {
    let pack = Pack::new("[walls.a]\nrect = [1, 1, 1, 1]\n[walls.b]\nrect = [3, 1, 1, 1]\n");
    let mut sim = pack.sim();
    lua(
        &mut sim,
        "self.new = world:add_wall { rect = { 9, 9, 1, 1 } } world:move('a', vec(5, 5)) world:move('b', vec(7, 7))",
    );
    pack.edit("test.toml", "rect = [3, 1, 1, 1]", "rect = [3, 2, 1, 1]\n[walls.c]\npoint = [15, 15]");
    sim.reload().unwrap();
    let positions = "{ world:wall('a').position, world:wall('b').position, self.new.position, #world:walls() }";
    assert_eq!(lua(&mut sim, positions), "{ vec(5, 5), vec(3.5, 2.5), vec(9.5, 9.5), 4 }");
}

#[test]
fn everyone_reads_a_public_and_only_the_rules_write_it() {
    let read = "print(world.public.alarm, world:place('p').public.owner) world.public.alarm = 2";
    let pack = with_rules(
        "[places.p]\npoint = [1, 1]\n[groups.a]\nrun = 'main'",
        "world.public.alarm = 1 world:place('p').public.owner = 'Ann'",
    );
    let mut sim = pack.script("main", &crate::pack::on_update(&format!("if world.tick == 2 then {read} end"))).sim();
    assert_eq!(sim.stumble(3), ["1 Ann"]);
    assert!(sim.problems()[0].message.contains("only"), "{}", sim.problems()[0]);
}

#[test]
fn spawn_takes_a_heading_arguments_and_a_public() {
    let scenario = "[groups.a]\ncount = 0\nrun = 'go_to'\nargs.target = [2, 2]\npublic = { life = 1, side = 'red' }";
    let body = "local a = world:spawn('a', vec(10, 10), { heading = 2, args = { target = vec(15, 10) }, public = { life = 3 } })
        print(math.round(a.heading), a.public.life, a.public.side)";
    let pack = with_rules(scenario, body);
    let mut sim = pack.sim();
    assert_eq!(sim.run(20), ["2 3 red"]);
    sim.reload().unwrap();
    sim.run(150);
    assert!(sim.at(0).distance(Vec2::new(15.0, 10.0)) < 0.5);
    assert!(
        with_rules(scenario, "world:spawn('a', nil, { args = { traget = 1 } })").complaints(1).contains("game.lua:2")
    );
}

#[test]
fn a_wrong_or_endless_addition_is_an_error_at_its_line_and_the_run_goes_on() {
    for (body, advice) in [
        (
            "while true do world:add_wall { point = { math.random() * 20, math.random() * 20 } } end",
            "5,000 walls and places",
        ),
        ("world:add_wall { rect = { 1, 1, 0, 1 } }", "covers no ground"),
        ("world:add_wall { rect = { 1, 1, 0 / 0, 1 } }", "{ x, y, width, height }"),
        ("world:add_wall { height = 1 }", "exactly one shape"),
        ("world:add_wall { point = vec(1, 1), floor = 'attic' }", "there is no floor `attic`"),
        ("world:add_place { point = vec(1, 1), cost = -1 }", "from 0.01"),
        ("for _ = 1, 2 do world:add_place { point = vec(1, 1), name = 'twin' } end", "already a place `twin`"),
    ] {
        let complaints = with_rules("", body).complaints(2);
        assert!(complaints.contains(advice) && complaints.contains("game.lua:2"), "{body}: {complaints}");
    }
}

#[test]
fn check_knows_the_names_that_the_rules_add() {
    let pack = with_rules(
        "[groups.a]\ncosts.oil = 5",
        "world:add_place { point = vec(1, 1), name = 'camp', tags = { 'oil' } } print(world:place('camp'))",
    );
    assert_eq!(pack.prints(1), ["place camp"]);
}

#[test]
fn a_new_wall_that_leaves_no_way_is_named() {
    let roof = "[floors.roof]\n[links.ladder]\nfrom = [15, 5]\nto = [15, 6]\nto_floor = 'roof'";
    let mut sim = Pack::new(&format!("{roof}\n[groups.a]\nat = [[5, 5]]")).sim();
    lua(
        &mut sim,
        "world:add_wall { rect = { 2, 2, 1, 1 } } world:add_wall { name = 'shutter', rect = { 10, 0, 1, 20 } }",
    );
    for floor in ["ground", "roof"] {
        let asked = format!("world:agents()[1]:why_no_path {{ position = vec(18, 18), floor = '{floor}' }}");
        assert!(lua(&mut sim, &asked).contains("wall shutter, which the rules have put there"), "{floor}");
    }
}
