//! The tutorial, done in the window with the code that its page gives.

use super::Window;

fn cat_is_running(window: &mut Window) -> String {
    window.go_to(window.sim(|sim| sim.tick()) + 600);
    let path = window.sim(|sim| sim.activity(sim.poses().find(|pose| pose.group == "cats").unwrap().id));
    path.split([':', '/']).next().unwrap().to_owned()
}

#[test]
fn the_tutorial_works_as_live_edits_of_one_run() {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/tutorial.md"))
        .unwrap()
        .replace("\r\n", "\n");
    let blocks: Vec<&str> = page.split("```lua\n").skip(1).map(|block| block.split_once("\n```").unwrap().0).collect();
    let [behavior, machine, plain_stroll, slow_stroll] = blocks[..] else { panic!("{blocks:?}") };

    let mut window = Window::new_pack("garden", "The tutorial's garden");
    window.click(&["File", "New script…", "behavior: "]);
    window.enter("Name", "cat");
    window.enter("Source text", behavior);
    window.click(&["Save"]);
    assert_eq!(cat_is_running(&mut window), "wander");
    window.click(&["Draw", "Select cats", "Set run", "cat", "Save"]);
    assert_eq!(cat_is_running(&mut window), "cat");

    window.click(&["Write"]);
    window.enter("Source text", machine);
    window.click(&["Save", "Watch"]);
    window.enter("Filter settings", "cats speed");
    window.slide("cats speed", 2.6);
    window.click(&["Write"]);
    assert!(machine.contains(plain_stroll));
    let slow = machine.replace(plain_stroll, slow_stroll);
    window.enter("Source text", &slow.replace("to = \"hide\"", "to = \"hdie\""));
    window.click(&["Save"]);
    window.expect(&["there is no state `hdie`; did you mean `hide`?"]);
    assert_eq!(cat_is_running(&mut window), "cat");
    window.enter("Source text", &slow);
    window.click(&["Save"]);
    assert!(cat_is_running(&mut window) == "cat" && !window.shows("hdie"));
    let has_frights = |sim: &mut zaroff_engine::Sim| {
        let memories = sim.poses().flat_map(|pose| sim.inspector().agent(pose.id).unwrap().memory);
        memories.into_iter().any(|field| field.name() == "frights")
    };
    assert!(window.sim(has_frights) && window.read("garden/garden.toml").contains("speed = 2.6"));

    window.click(&["Test", "Run the tests"]);
    window.until(|window| window.shows("1 test: 1 passed"));
    window.click(&["Sweep", "Choose setting 1", "params.cat.nerve"]);
    window.enter("Values 1", "1, 7");
    assert!(page.contains("`1, 7`") && page.contains("clearly lower"));
    window.click(&["Run the sweep"]);
    window.until(|window| window.shows("cat.nerve=7") && !window.shows("Stop"));
    window.expect(&["barks", "clearly lower"]);
}
