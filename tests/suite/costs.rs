//! Ground that costs more or less, and that is faster or slower.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt::Write;

use zaroff_engine::Vec2;
use zaroff_engine::inspect::Input;

use crate::building::lua;
use crate::dice::Dice;
use crate::pack::{Drive, GAITS, Pack, on_enter, reporting};

const SIDE: f32 = 24.0;
/// Points of the fine grid in a metre.
const FINENESS: i32 = 8;

fn in_metres([x, y]: [i32; 2]) -> Vec2 {
    Vec2::new(x as f32, y as f32) / FINENESS as f32
}

/// A wall has an infinite cost.
struct Patch {
    centre: Vec2,
    half_size: Vec2,
    is_round: bool,
    cost: f32,
}

struct Ground(Vec<Patch>);

impl Ground {
    /// The walls come last, so that they lie on top.
    fn draw(dice: &mut Dice) -> Self {
        let mut patches = Vec::new();
        for index in 0..10 {
            let mut between = |low: f32, high: f32| low + (high - low) * dice.below(1000) as f32 / 1000.0;
            let centre = Vec2::new(between(0.0, SIDE), between(0.0, SIDE));
            let largest = if index < 7 { 6.0 } else { 3.0 };
            let half_size = Vec2::new(between(0.5, largest), between(0.5, largest));
            let cost = if index < 7 { [0.3, 0.6, 1.5, 2.0, 3.0, 5.0, 10.0][dice.below(7)] } else { f32::INFINITY };
            patches.push(Patch { centre, half_size, is_round: dice.below(3) == 0, cost });
        }
        Self(patches)
    }

    /// The scenario, and the Lua that the rules must run to make this ground of it. They add the patches from
    /// `written` on. If there are any, they also take away a wall and a bog.
    fn level(&self, written: usize) -> (String, String) {
        let mut toml = format!("[world]\nsize = [{SIDE}, {SIDE}]\n");
        let mut changes = String::new();
        for (index, Patch { centre, half_size, is_round, cost }) in self.0.iter().enumerate() {
            let [low, size] = [centre - half_size, half_size * 2.0];
            let circle = format!("circle = [{}, {}, {}]", centre.x, centre.y, half_size.x);
            let shape =
                if *is_round { circle } else { format!("rect = [{}, {}, {}, {}]", low.x, low.y, size.x, size.y) };
            let (kind, cost) = if cost.is_finite() { ("place", format!("cost = {cost}")) } else { ("wall", "".into()) };
            if index < written {
                writeln!(toml, "[{kind}s.p{index}]\n{shape}\n{cost}").unwrap();
            } else {
                writeln!(changes, "world:add_{kind} {{ {}, {cost} }}", shape.replace('[', "{").replace(']', "}"))
                    .unwrap();
            }
        }
        if written < self.0.len() {
            toml += "[walls.old]\nrect = [11, 3, 1, 18]\n[places.bog]\ncircle = [8, 12, 4]\ncost = inf\n";
            changes += "world:remove('old') world:remove('bog')";
        }
        (toml, changes)
    }

    fn cost_at(&self, point: Vec2) -> f32 {
        let holds = |patch: &&Patch| {
            let offset = point - patch.centre;
            if patch.is_round {
                offset.length() < patch.half_size.x - 0.005
            } else {
                offset.abs().cmplt(patch.half_size).all()
            }
        };
        self.0.iter().rfind(holds).map_or(1.0, |patch| patch.cost)
    }

    /// `in_walls` is what a metre inside a wall costs.
    fn cost_of(&self, path: &[Vec2], in_walls: f32) -> f32 {
        path.windows(2).map(|leg| self.cost_along(leg[0], leg[1], in_walls)).sum()
    }

    /// From a sample every millimetre.
    fn cost_along(&self, from: Vec2, to: Vec2, in_walls: f32) -> f32 {
        let samples = (from.distance(to) / 0.001).ceil().max(1.0);
        let costs = (0..samples as u32).map(|sample| self.cost_at(from.lerp(to, (sample as f32 + 0.5) / samples)));
        costs.map(|cost| if cost.is_finite() { cost } else { in_walls }).sum::<f32>() * from.distance(to) / samples
    }

    /// Dijkstra's method on a fine grid, with steps in 32 directions. The ends are points of the grid.
    /// Its steps are priced from samples that are 2 cm apart. The path that it finds is then priced as any other is.
    fn best_on_grid(&self, from: [i32; 2], to: [i32; 2]) -> Option<f32> {
        let across = SIDE as i32 * FINENESS;
        let index = |[x, y]: [i32; 2]| (y * across + x) as usize;
        let all_steps = (-3..=3).flat_map(|x| (-3..=3).map(move |y| [x, y]));
        let steps: Vec<[i32; 2]> =
            all_steps.filter(|&[x, y]| [2, 3].iter().all(|by| x % by != 0 || y % by != 0)).collect();
        // The ground is sampled once, six times as finely as the grid.
        let samples_across = 6 * across;
        let sample_at = |at: i32| {
            self.cost_at(
                (Vec2::new((at % samples_across) as f32, (at / samples_across) as f32) + 0.5) / (6 * FINENESS) as f32,
            )
        };
        let samples: Vec<f32> = (0..samples_across * samples_across).map(sample_at).collect();
        let mut best = vec![f32::INFINITY; (across * across) as usize];
        let mut parents = vec![from; best.len()];
        let mut open = BinaryHeap::from([Reverse((0u32, from))]);
        while let Some(Reverse((bits, [x, y]))) = open.pop() {
            let cost = f32::from_bits(bits);
            if [x, y] == to {
                let back = std::iter::successors(Some(to), |&at| (at != from).then(|| parents[index(at)]));
                // A step may graze a wall between two samples, and is let off.
                return Some(self.cost_of(&back.map(in_metres).collect::<Vec<_>>(), 0.0));
            } else if cost > best[index([x, y])] {
                continue;
            }
            for &[dx, dy] in &steps {
                let next = [x + dx, y + dy];
                if next.iter().all(|part| (1..across).contains(part)) && best[index(next)] > cost {
                    let pieces = 6 * dx.abs().max(dy.abs());
                    let rate = |piece: i32| {
                        let sample = |at: i32, step: i32| 6 * at + (3 * step * (2 * piece + 1)).div_euclid(pieces);
                        samples[(sample(y, dy) * samples_across + sample(x, dx)) as usize]
                    };
                    let length = in_metres([dx, dy]).length();
                    let total = cost + (0..pieces).map(rate).sum::<f32>() / pieces as f32 * length;
                    if total < best[index(next)] {
                        best[index(next)] = total;
                        parents[index(next)] = [x, y];
                        open.push(Reverse((total.to_bits(), next)));
                    }
                }
            }
        }
        None
    }
}

/// What each path costs, as a share of the best on the grid. The walker is thin, since the grid's has no width.
fn shares_of_best(levels: u64, written_patches: usize) -> Vec<f32> {
    let mut shares = Vec::new();
    for (seed, mut dice) in Dice::cases(levels) {
        let ground = Ground::draw(&mut dice);
        let mut points =
            std::iter::repeat_with(|| [(); 2].map(|()| 2 + dice.below((SIDE as i32 * FINENESS - 4) as usize) as i32));
        let is_free = |point: &[i32; 2]| {
            [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y]
                .iter()
                .all(|aside| ground.cost_at(in_metres(*point) + aside * 0.1).is_finite())
        };
        let [from, to] = [(); 2].map(|()| points.find(is_free).unwrap());
        let [start, goal] = [from, to].map(in_metres);
        let (toml, changes) = ground.level(written_patches);
        let mut sim = Pack::new(&format!("{toml}[groups.a]\nradius = 0.02")).sim();
        let agent = sim.poses().next().unwrap().id;
        lua(&mut sim, &format!("{changes} world:move(world:agents()[1], vec({}, {}))", start.x, start.y));
        let code = format!(
            "for _, corner in ipairs(agent:path_to(vec({}, {})) or {{}}) do print(corner.x, corner.y) end",
            goal.x, goal.y
        );
        sim.apply(&Input::RunLua { agent: Some(agent), code }).unwrap();
        let corners = sim.run(1);
        let parse =
            |line: &String| Vec2::from_slice(&line.split(' ').map(|it| it.parse().unwrap()).collect::<Vec<f32>>());
        let path: Vec<Vec2> = std::iter::once(start).chain(corners.iter().map(parse)).collect();
        let Some(best) = ground.best_on_grid(from, to) else { continue };
        let cost = ground.cost_of(&path, f32::INFINITY);
        assert!(
            path.len() > 1 && cost <= 1.03 * best,
            "seed {seed}: {cost} against {best}, by {path:?}\n{toml}{changes}"
        );
        shares.push(cost / best);
    }
    shares
}

#[test]
fn a_path_costs_within_three_percent_of_the_best_on_a_fine_grid() {
    assert!(shares_of_best(12, 10).len() >= 10);
}

#[test]
fn so_it_does_on_ground_that_the_rules_have_changed() {
    assert!(shares_of_best(12, 5).len() >= 10);
}

#[test]
#[ignore = "slow"]
fn paths_on_200_levels_cost_within_three_percent_of_the_best() {
    for written in [10, 5] {
        let shares = shares_of_best(200, written);
        let mean = shares.iter().sum::<f32>() / shares.len() as f32;
        let worst = shares.iter().copied().fold(0.0, f32::max);
        println!("{} paths, {written} patches written: {mean} of the grid's best, and at most {worst}", shares.len());
        assert!(shares.len() > 190);
    }
}

#[test]
fn at_any_uniform_cost_paths_are_exactly_the_shortest() {
    let walls = "[walls.a]\nrect = [6, 0, 1, 14]\n[walls.b]\ncircle = [13, 12, 3]\n";
    let length = |places: &str| {
        Pack::new(&format!("{walls}{places}")).sim().path_length(Vec2::splat(2.0), Vec2::new(18.0, 9.0), 0.25)
    };
    for cost in [0.5, 1.0, 3.0] {
        let everywhere = length(&format!("[places.all]\nrect = [-1, -1, 22, 22]\ncost = {cost}"));
        assert!((everywhere.unwrap() - length("").unwrap()).abs() < 1e-4, "{cost}");
    }
}

#[test]
fn a_walker_that_is_just_inside_dear_ground_takes_the_shortest_way_out() {
    let sim = Pack::new("[places.bog]\nrect = [0, 0, 20, 10]\ncost = 100").sim();
    for x in [3.0, 3.1, 3.2, 3.3] {
        let length = sim.path_length(Vec2::new(x, 9.9), Vec2::new(x - 2.0, 10.0), 0.0).unwrap();
        assert!((length - 2.1).abs() < 0.01, "{x}: {length}");
    }
}

const MUD: &str = "[places.mud]\nrect = [8, 0, 4, 12]\ncost = 8\nspeed = 0.4\ntags = 'wet'\n";

/// The least distance from a walker's centre to the mud, and the seconds that it takes from (5, 5) to (15, 5).
fn walk_past_mud(group: &str) -> (f32, f64) {
    let mut sim = Pack::solo(&reporting("{ 'go_to', target = vec(15, 5) }"), &format!("{group}\n{MUD}")).sim();
    let mut least = f32::MAX;
    while sim.run(1).is_empty() {
        least = least.min(sim.at(0).distance(sim.at(0).clamp(Vec2::new(8.0, 0.0), Vec2::new(12.0, 12.0))));
        assert!(sim.tick() < 1000);
    }
    (least, sim.time())
}

#[test]
fn a_walker_keeps_its_body_out_of_the_mud_unless_its_group_likes_it() {
    for gait in GAITS {
        let (gap, _) = walk_past_mud(&format!("gait = '{gait}'"));
        assert!(gap > 0.15, "{gait}: {gap}");
        for costs in ["mud = 0.5", "wet = 1"] {
            let (gap, seconds) = walk_past_mud(&format!("gait = '{gait}'\ncosts = {{ {costs} }}"));
            // Four metres at 0.4 of its speed, and six at all of it.
            assert!(gap == 0.0 && (10.8..13.0).contains(&seconds), "{gait}: {seconds}");
        }
    }
}

#[test]
fn where_places_overlap_the_last_that_has_a_cost_wins() {
    let length = |more: &str| {
        Pack::new(&format!("{MUD}{more}")).sim().path_length(Vec2::splat(5.0), Vec2::new(15.0, 5.0), 0.0).unwrap()
    };
    assert!(length("[places.room]\nrect = [0, 0, 20, 20]") > 19.0);
    assert!((length("[places.plank]\nrect = [7, 4.9, 6, 0.2]\ncost = 1") - 10.0).abs() < 0.01);
}

#[test]
fn a_plank_narrower_than_the_body_is_still_taken() {
    let river = "[places.river]\nrect = [8, 0, 4, 20]\ncost = inf\n[places.plank]\nrect = [7, 14, 6, 0.3]\ncost = 1";
    let mut sim = Pack::solo(&reporting("{ 'go_to', target = vec(15, 5) }"), river).sim();
    while sim.run(1).is_empty() {
        assert!(!(8.3..11.7).contains(&sim.at(0).x) || (13.8..14.5).contains(&sim.at(0).y), "{}", sim.at(0));
    }
    assert!(sim.at(0).x > 14.0);
}

#[test]
fn no_path_crosses_ground_of_infinite_cost_though_one_can_leave_it() {
    let mut sim = Pack::solo(&on_enter(""), "costs.road = inf\n[places.road]\nrect = [8, 0, 4, 20]").sim();
    let agent = sim.poses().next().unwrap().id;
    let ask = |sim: &mut zaroff::Sim, code: &str| {
        sim.apply(&Input::RunLua { agent: Some(agent), code: code.into() }).unwrap().shown
    };
    assert!(ask(&mut sim, "agent:why_no_path(vec(15, 5))").contains("cost is inf"));
    sim.apply(&Input::Move { agent, to: Vec2::new(11.0, 5.0) }).unwrap();
    assert!((ask(&mut sim, "agent:path_length(vec(15, 5))").parse::<f32>().unwrap() - 4.0).abs() < 0.05);
}

#[test]
fn the_path_command_gives_metres_and_takes_a_group() {
    let pack = Pack::new(&format!("{MUD}[groups.frogs]\ncosts.mud = 1"));
    pack.write("q.tsv", "5 5 15 5");
    let length = |flags: &str| pack.zaroff(&format!("path . --queries q.tsv {flags}")).1.trim().parse::<f64>().unwrap();
    assert!((length("") - (4.0 + 2.0 * 58f64.sqrt())).abs() < 0.01 && length("--group frogs") == 10.0);
    assert!(pack.zaroff("path . --queries q.tsv --group forgs").2.contains("did you mean `frogs`?"));
}

#[test]
fn a_wrong_cost_is_reported_at_its_line() {
    for (scenario, advice) in [
        ("[places.p]\npoint = [1, 1]\ncost = -2", "from 0.01"),
        ("[places.p]\npoint = [1, 1]\nspeed = -1", "from 0 to 10"),
        ("[groups.g]\ncount = 1\ncosts.p = nan\n[places.p]\npoint = [1, 1]", "from 0.01"),
        ("[groups.g]\ncount = 1\ncosts.mdu = 2\n[places.mud]\npoint = [1, 1]", "did you mean `mud`?"),
    ] {
        let complaints = Pack::new(scenario).complaints(0);
        assert!(complaints.contains(advice) && complaints.contains("test.toml:3"), "{complaints}");
    }
}
