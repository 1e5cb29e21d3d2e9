//! Going back, changing something and playing on.

use super::{GUARD, Window};

#[test]
fn scrubbing_is_exact_across_reloads_sliders_and_the_console() {
    let mut window = Window::open(&[]);
    window.select(1);
    window.click(&["Write"]);
    let mut hashes = Vec::new();
    for tick in (0..=120).step_by(15) {
        window.go_to(tick);
        window.click(&[if tick == 60 { "Console" } else { "Tweak" }]);
        match tick {
            15 => window.slide("guards speed", 2.0),
            45 => window.change("scripts/guard.lua", "vec(self.pace, 0)", "vec(self.pace, math.random())"),
            60 => window.enter("Lua", "agent.memory.luck = math.random()"),
            90 => window.slide("guards count", 2.0),
            _ => {}
        }
        hashes.push(window.sim(|sim| sim.hash()));
    }
    for index in [0, 8, 3, 2, 7, 1, 4, 6, 5] {
        window.go_to(15 * index as u64);
        assert_eq!(window.sim(|sim| sim.hash()), hashes[index], "at tick {}", 15 * index);
    }
    let bar = window.widget("Timeline").rect().shrink(4.0);
    // It spans ten seconds, so 30% of the way along is tick 60.
    window.stroke(&[bar.left_center() + [30.0, 0.0].into(), bar.center(), bar.lerp_inside([0.3, 0.5])]);
    assert_eq!(window.sim(|sim| (sim.tick(), sim.hash())), (60, hashes[4]));
    window.click(&["Console"]);
    window.enter("Lua", "agent.position");
    window.expect(&["Replaying"]);
}

#[test]
fn an_edit_in_the_past_starts_a_branch_with_the_old_run_as_ghosts() {
    let mut window = Window::open(&[]);
    window.select(1);
    window.go_to(300);
    window.click(&["Log"]);
    window.expect(&["emitted spotted"]);
    window.click(&["Tweak"]);
    window.go_to(100);
    assert_eq!(window.sim(|sim| sim.hash()), window.headless_hash("yard.toml", 100));
    let figures = |window: &Window| window.harness.state().link.frame().run.as_ref().unwrap().figures.len();
    let before = figures(&window);
    window.slide("guards speed", 0.0);
    assert!(!window.shows("Replaying") && figures(&window) > before + 20);
    window.go_to(300);
    window.click(&["Log"]);
    assert!(window.doing() == "guard:march" && !window.shows("emitted spotted"));

    // Before the change it still has the old speed, until it is told to branch.
    window.go_to(20);
    window.click(&["Branch here"]);
    window.go_to(100);
    assert!(window.agents()[0].1.x < 3.7);
}

#[test]
fn it_pauses_on_a_state_a_message_a_condition_and_an_error() {
    let failing = GUARD.replace("debug.watch", "assert(world.tick < 500) debug.watch");
    let seen = Window::open(&[]).sim(|sim| {
        let guard = sim.poses().next().unwrap().id;
        (1..).find(|_| (sim.step(), sim.activity(guard)).1 == "guard:stare").unwrap()
    });
    for (label, text, script, tick) in [
        ("Entering a state", "stare", GUARD, seen),
        ("A message or event", "praise", GUARD, seen + 1),
        ("A Lua condition", "world.tick >= 77", GUARD, 77),
        ("A new script error", "", &failing.replace("self.pace, 0", "0, 0"), 500),
    ] {
        let mut window = Window::open(&[("scripts/guard.lua", script)]);
        window.click(&["Pause on"]);
        if text.is_empty() {
            window.click(&[label])
        } else {
            window.enter(label, text)
        }
        window.slide("Speed", 64.0);
        window.click(&["Play"]);
        window.until(|window| window.shows("Paused: "));
        assert_eq!(window.sim(|sim| sim.tick()), tick, "{label}");
    }
}

#[test]
fn agents_added_later_come_along_into_a_branch() {
    let mut window = Window::open(&[]);
    window.select(1);
    window.go_to(40);
    let before = window.sim(|sim| sim.poses().count());
    window.slide("guards count", 3.0);
    window.go_to(10);
    assert_eq!(window.sim(|sim| sim.poses().count()), before);
    window.slide("guards speed", 2.0);
    assert_eq!(window.sim(|sim| sim.poses().count()), before + 2);
}
