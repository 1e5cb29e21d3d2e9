//! The built-in game.

use zaroff_engine::{Entry, Project, Sim, Vec2};

use crate::pack::{Drive, Pack};
use zaroff::builtins;

fn game(scenario: &str, settings: &[&str]) -> Sim {
    let project = Project::builtin(&format!("hide-and-seek/{scenario}"), &builtins()).unwrap();
    Sim::new(&settings.iter().fold(project, |project, setting| project.set(*setting)), 1).unwrap()
}

/// The position that the seeker has set out to explore.
fn lead(sim: &Sim) -> Vec<f32> {
    let root = crate::reports::root_activity(sim, 0);
    let explore = std::iter::successors(Some(&root), |activity| activity.children.first()?.running())
        .find(|activity| activity.definition.starts_with("explore"));
    explore
        .map(|explore| explore.data[0].value.to_string())
        .unwrap_or_default()
        .split(['(', ',', ' ', ')'])
        .filter_map(|part| part.parse().ok())
        .collect()
}

#[test]
fn the_seeker_goes_about_the_papers_example_in_the_papers_order() {
    let pack = Pack::empty();
    pack.zaroff("new . --from hide-and-seek");
    let watcher = r#"local seeker = world:agents("seekers")[1]
      local function note(what, holds) if holds and not self[what] then self[what] = true print(what) end end
      for _, door in ipairs(world:doors()) do note(door.name, not door.closed) end
      local at = seeker.position
      note("leaves", self.door2 and at.y > 11.2)
      note("sees the hider", seeker:sees("hiders"))
      note("goes to it", seeker:reached(world:agents("hiders")[1], 1.3))
      for _, wall in ipairs(world:walls()) do note("touches a wall", seeker:sense(wall) < seeker.radius - 0.005) end"#;
    pack.edit("scripts/game.lua", "  update = function(self)\n", &format!("  update = function(self)\n{watcher}\n"));
    let project = Project::find(pack.path("paper.toml").to_str().unwrap(), &builtins()).unwrap();
    let mut sim = Sim::new(&project, 1).unwrap();
    let mut story = Vec::new();
    while !sim.is_finished() && sim.tick() < sim.last_tick() {
        story.extend(sim.run(1));
        let aim = match lead(&sim)[..] {
            [18.0..25.0, 3.0..7.0] => "discovers the inner room",
            [18.0..25.0 | 2.0..9.0, 3.0..11.0] => continue,
            [_, _] if story.iter().any(|event| event == "leaves") => "explores the outside",
            _ => continue,
        };
        if !story.iter().any(|event| event == aim) {
            story.push(aim.into());
        }
    }
    let expected = [
        "door1",
        "discovers the inner room",
        "door2",
        "leaves",
        "explores the outside",
        "door0",
        "sees the hider",
        "goes to it",
    ];
    assert_eq!(story, expected);
}

/// The seeker's track, up to the tick at which it sees the hider.
fn track(hider: &str) -> Vec<Vec2> {
    let mut sim =
        game("paper", &[&format!("groups.hiders.at=[{hider}]"), &format!("groups.hiders.args.hide_at={hider}")]);
    let spotted = |entry: &Entry| matches!(entry, Entry::Event { name, .. } if name == "spotted");
    (0..sim.last_tick()).map_while(|_| (sim.step(), !sim.take_log().iter().any(spotted)).1.then(|| sim.at(0))).collect()
}

#[test]
fn the_seeker_acts_the_same_wherever_an_unseen_hider_is() {
    let west = track("[3, 4]");
    let elsewhere_west = track("[3, 10]");
    let inner = track("[19, 4]");
    assert!(inner.len() > 150 && inner.len() + 200 < west.len() && west.len() < 4000, "{} {}", inner.len(), west.len());
    for other in [inner, elsewhere_west] {
        // It sees the hider two ticks before it says so.
        let shared = other.len().min(west.len()) - 2;
        assert_eq!(other[..shared], west[..shared]);
    }
}

#[test]
fn the_first_to_be_tagged_seeks_next_and_otherwise_the_seeker_stays() {
    for (settings, swaps) in [(&[][..], true), (&["groups.seekers.sight.range=0"][..], false)] {
        let mut sim = game("village", &[settings, &["params.game.last_round=2"]].concat());
        let mut next = 1;
        let mut tagged = false;
        let mut seekers = Vec::new();
        while !sim.is_finished() && sim.tick() < sim.last_tick() {
            sim.step();
            for entry in sim.take_log() {
                match entry {
                    Entry::Event { name, agent, .. } if name == "started" => {
                        seekers.push(agent.unwrap().number());
                        assert_eq!(seekers.last(), Some(&next));
                        tagged = false;
                    }
                    Entry::Event { name, data, .. } if name == "tagged" && !tagged => {
                        next = data["hider"].as_u64().unwrap() as u32;
                        tagged = true;
                    }
                    Entry::Problem(problem) => panic!("{problem}"),
                    _ => {}
                }
            }
        }
        assert_eq!((sim.metrics()["rounds"].as_u64(), seekers[0] != seekers[1]), (Some(2), swaps), "{seekers:?}");
    }
}
