//! Random activity trees, messages, removals and reloads against the life cycle, and random levels against collision.
//! `ZAROFF_CASES` multiplies the number of seeds.

use std::collections::BTreeMap;

use zaroff::{Sim, Vec2};

use crate::dice::Dice;
use crate::pack::{Drive, GAITS, Pack, on_update};

const DEFINITIONS: usize = 7;

/// An `enter` and an `exit` that print a token of their own, and bind a drive that only its owner's ending releases.
fn witnesses(key: &str, dice: &mut Dice) -> String {
    let slip = dice.pick(&["", "", "", "", "", "if math.random(4) == 1 then error('slip') end"]);
    format!(
        "enter = function(self, agent) self.{key} = math.random(1e15) print('enter', agent.id, self.{key})
           agent:steer(vec(1, 0):rotate(math.random() * 6)) end,
         exit = function(self, agent) print('exit', agent.id, self.{key}) {slip} end,"
    )
}

fn update(dice: &mut Dice) -> String {
    let deed = dice.pick(&[
        "return 'done'",
        "return 'failed'",
        "error('slip')",
        "agent:send('crowd', 'ping')",
        "agent:send(agent, 'ping')",
        "agent:emit(math.random(3) == 1 and 'remove' or 'restart')",
    ]);
    format!("update = function(self, agent) if math.random(8) == 1 then {deed} end end,")
}

/// Definition `n`, which runs only later ones.
fn definition(n: usize, dice: &mut Dice) -> String {
    let child = |dice: &mut Dice| format!("'d{}'", n + 1 + dice.below(DEFINITIONS - n - 1));
    let common =
        format!("{} {} keep = function() return math.random(60) > 1 end,", witnesses("token", dice), update(dice));
    match if n + 1 == DEFINITIONS { 0 } else { dice.below(7) } {
        0 => format!("behavior {{ {common} }}"),
        1 => format!("behavior {{ {common} run = {} }}", child(dice)),
        2 => {
            let mut method =
                |name: &str| format!("{{ name = '{name}', steps = {{ {}, {} }} }}", child(dice), child(dice));
            format!("task {{ {common} methods = {{ {}, {} }} }}", method("one"), method("two"))
        }
        3 => format!("repertoire {{ {common} behaviors = {{ {}, 'wait.node' }} }}", child(dice)),
        _ => {
            let names = [["a", "b"], ["a", "c"], ["b", "c"]][dice.below(3)];
            let states = names.map(|name| {
                let transitions = ["on = 'done'", "on = 'failed'", "on = 'ping'", "after = 0.3"].map(|when| {
                    format!(
                        "{{ {when}, to = '{}' }}",
                        dice.pick(&[names[0], names[1], names[0], names[1], "done", "failed"])
                    )
                });
                let own = witnesses("state", dice);
                let skipped = dice.below(3);
                let run = child(dice);
                let beside = child(dice);
                let transitions = transitions[skipped..].join(", ");
                format!(
                    "{name} = {{ {own} run = {run}, alongside = {{ {beside} }}, transitions = {{ {transitions} }} }}"
                )
            });
            let beside = child(dice);
            format!(
                "machine {{ {common} alongside = {{ {beside} }}, start = '{}', states = {{ {} }} }}",
                names[0],
                states.join(", ")
            )
        }
    }
}

#[test]
fn each_enter_has_one_exit_and_no_drive_is_left_behind() {
    let mut entered = 0;
    for (seed, mut dice) in Dice::cases(12) {
        let rules = "return rules { on = {
            remove = function(_, _, sender) if sender.alive then world:remove(sender) world:spawn('crowd') end end,
            restart = function(_, _, sender) if sender.alive then world:restart(sender) end end } }";
        let main = "return machine { start = 'a', states = {
            a = { run = 'd0', transitions = { { on = 'done', to = 'a' }, { on = 'failed', to = 'a' } } } } }";
        let pack = Pack::new("rules = 'game'\n[groups.crowd]\ncount = 5\nsolid = false\ngait = 'forces'\nrun = 'main'\n[world]\nsize = [20, 20]\nwrap = true")
            .script("game", rules)
            .script("main", main);
        let rewrite = |n: usize, dice: &mut Dice| {
            pack.write(&format!("scripts/d{n}.lua"), &format!("return {}", definition(n, dice)))
        };
        for n in 0..DEFINITIONS {
            rewrite(n, &mut dice);
        }
        let mut sim = pack.sim();
        let mut lines = Vec::new();
        for _ in 0..6 {
            lines.extend(sim.stumble(1 + dice.below(30) as u64));
            rewrite(dice.below(DEFINITIONS), &mut dice);
            sim.reload().unwrap();
            if dice.below(4) == 0 {
                lines.extend(sim.stumble(0));
                sim = Sim::load(&pack.project(), &sim.save()).unwrap();
            }
        }
        assert!(sim.errors().iter().all(|error| error.message.contains("slip")), "seed {seed}: {:?}", sim.errors());
        pack.write("scripts/main.lua", "return behavior {}");
        sim.reload().unwrap();
        lines.extend(sim.stumble(60));

        let mut open = BTreeMap::new();
        for line in &lines {
            let (word, token) = line.split_once(' ').unwrap();
            let was_open = if word == "enter" { open.insert(token, ()) } else { open.remove(token) }.is_some();
            assert_eq!(was_open, word == "exit", "seed {seed}: {line}");
        }
        assert!(open.is_empty(), "seed {seed}: never left {open:?}");
        assert!(sim.poses().all(|pose| pose.velocity == Vec2::ZERO), "seed {seed}");
        entered += lines.len() / 2;
    }
    assert!(entered > 5000, "{entered}");
}

fn distance(point: Vec2, [a, b]: [Vec2; 2]) -> f32 {
    point.distance(a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)))
}

fn crosses([a, b]: [Vec2; 2], [c, d]: [Vec2; 2]) -> bool {
    let side = |from: Vec2, to: Vec2, point: Vec2| (to - from).perp_dot(point - from) > 0.0;
    side(a, b, c) != side(a, b, d) && side(c, d, a) != side(c, d, b)
}

#[test]
fn in_random_levels_nobody_enters_a_wall_or_another_body() {
    for (seed, mut dice) in Dice::cases(16) {
        let mut line = |longest: f32| {
            let start = Vec2::new(dice.between(1.0, 13.0), dice.between(1.0, 13.0));
            [start, start + Vec2::from_angle(dice.between(0.0, 6.3)) * dice.between(0.5, longest)]
        };
        let walls = [8.0; 9].map(&mut line);
        let doors = [1.0; 2].map(&mut line);
        let radius = dice.between(0.1, 0.45);
        let speed = dice.pick(&[1.0, 4.0, 20.0]);
        let rate = dice.pick(&[5, 20, 60]);
        let mut scenario = format!(
            "tick_rate = {rate}\n[world]\nsize = [14, 14]\n[groups.g]\ncount = 40\nrun = 'main'\nradius = {radius}\nspeed = {speed}\ngait = '{}'\n",
            dice.pick(&GAITS)
        );
        for (kind, lines, more) in [("walls", &walls[..], "thickness = 0.05"), ("doors", &doors, "swing_seconds = 0.1")]
        {
            for (n, line) in lines.iter().enumerate() {
                scenario += &format!("[{kind}.{kind}{n}]\nline = {:?}\n{more}\n", line.map(|end| end.to_array()));
            }
        }
        let main = on_update(
            "local beat = world.tick // 40 + agent.id % 2 agent:attract(vec(beat * 5 % 14, beat * 9 % 14), { weight = 50 })
            if agent.id <= 2 then world:doors()[agent.id].open = world.tick % 30 < 15 end",
        );
        let mut sim = Pack::new(&scenario).script("main", &main).sim();
        let mut before: Vec<Vec2> = sim.poses().map(|pose| pose.position).collect();
        for tick in 0..160 {
            sim.run(1);
            let now: Vec<Vec2> = sim.poses().map(|pose| pose.position).collect();
            for (index, (&from, &to)) in before.iter().zip(&now).enumerate() {
                // A long tick has several moves, in which a body may go round the end of a wall.
                let goes_round = |end: Vec2| rate < 20 && from.distance(end) + end.distance(to) < speed / rate as f32;
                let goes_through = |wall: [Vec2; 2]| crosses([from, to], wall) && !wall.into_iter().any(goes_round);
                let clear = walls.iter().all(|&wall| distance(to, wall) > radius - 0.005 && !goes_through(wall));
                let apart = now[..index].iter().all(|other| other.distance(to) > 2.0 * radius * 0.98 - 0.005);
                let inside = to.min(14.0 - to).min_element() > radius - 0.005;
                assert!(
                    clear && apart && inside,
                    "seed {seed}, tick {tick}: {from} to {to}, {clear} {apart}\n{scenario}"
                );
            }
            before = now;
        }
    }
}
