//! The shared roadmap, and each agent's own.

use crate::pack::{Drive, Pack, on_enter, on_update};

const LINE: &str = "[roadmap]\nnodes = [[2, 5], [6, 5], [10, 5], [14, 5], [18, 5]]\n";

/// Prints how many nodes there are, how many the nearest leads to, and how many cannot be walked to.
const SURVEY: &str = "local open, met, count, astray = { agent:node() }, { [agent:node()] = true }, 0, 0
  while #open > 0 do
    local node = table.remove(open)
    count, astray = count + 1, astray + (agent:path_length(node) == math.huge and 1 or 0)
    for _, other in ipairs(node.neighbors) do if not met[other] then met[other] = true table.insert(open, other) end end
  end
  print(#world:nodes() - count, astray)";

#[test]
fn a_derived_roadmap_is_connected_exactly_where_the_free_space_is() {
    // The only way east is a crooked slit, 70 cm wide.
    let slit = "[walls.a]\npolygon = [[9, 0], [12, 0], [12, 9], [9.7, 9], [9.7, 13], [9, 13]]
      [walls.b]\npolygon = [[9, 13.7], [10.4, 13.7], [10.4, 9.7], [12, 9.7], [12, 20], [9, 20]]\n";
    for spacing in [1, 4, 15] {
        let roadmap = format!("[roadmap]\nspacing = {spacing}\n");
        assert_eq!(Pack::solo(&on_enter(SURVEY), &format!("{slit}{roadmap}")).prints(1), ["0 0"]);
        let sealed = Pack::solo(&on_enter(SURVEY), &format!("[walls.a]\nrect = [9, 0, 0.05, 20]\n{roadmap}")).prints(1);
        assert!(!sealed[0].starts_with("0 ") && sealed[0].ends_with(" 0"), "{sealed:?}");
    }
}

#[test]
fn the_nearest_node_is_not_one_behind_a_wall_and_edges_cross_the_seam_of_a_torus() {
    let main = on_enter("print(agent:node(), agent:node().neighbors)");
    assert_eq!(Pack::solo(&main, LINE).prints(1), ["node [6, 5] { node [2, 5], node [10, 5] }"]);
    let walled = format!("{LINE}[walls.w]\nrect = [5.5, 0, 0.1, 10]\n[world]\nsize = [20, 10]\nwrap = true");
    assert_eq!(Pack::solo(&main, &walled).prints(1), ["node [2, 5] { node [18, 5] }"]);
}

#[test]
fn marks_and_weights_add_up_from_the_next_tick_and_fade_by_half_lives() {
    let main = on_update(
        "local node, east = agent:node(), world:node(vec(10, 5))
         if world.tick == 1 then agent:mark(node, 'scent', 4) agent:mark(node, 'stone') agent:weigh(node, east, 8) end
         if agent.id == 1 and world.tick % 40 == 1 then print(node:marks('scent'), node:marks('stone'), node:weight(east), east:weight(node)) end",
    );
    let more = format!("[groups.other]\nat = [[6, 6]]\nrun = 'main'\n{LINE}fade = {{ scent = 2 }}\nweight_fade = 1");
    assert_eq!(Pack::solo(&main, &more).prints(81), ["0 0 0 0", "4 2 4 0", "2 2 1 0"]);
}

#[test]
fn an_agent_reaches_only_the_nearby_part_of_the_shared_map() {
    let rules =
        "return rules { start = function() for _, node in ipairs(world:nodes()) do world:mark(node, 'x', 1) end end }";
    let main = on_enter(
        "local seen = {} for _, node in ipairs(world:nodes()) do table.insert(seen, node:marks('x')) end print(seen, agent:mark(vec(18, 5), 'x'))",
    );
    let pack = Pack::new(&format!("rules = 'game'\n[groups.hero]\nat = [[5, 5]]\nrun = 'main'\n{LINE}"))
        .script("main", &main)
        .script("game", rules);
    assert_eq!(pack.prints(1), ["{ 1, 1, 1, 1, 0 } false out of reach"]);
    pack.edit("test.toml", "[roadmap]", "[roadmap]\nreach = 0");
    assert_eq!(pack.prints(1), ["{ 1, 1, 1, 0, 0 } false out of reach"]);
}

#[test]
fn visits_are_counted_on_the_way_and_an_explorer_knows_only_where_it_has_been() {
    let main = "return task { methods = { { steps = { { 'go_to', target = { 10, 5 } }, { 'go_to', target = { 6, 5 } }, 'tell' } } } }";
    let tell = "return operator { enter = function(_, agent) local counts = {}
      for _, node in ipairs(agent:nodes()) do counts[node.position.x] = agent:visits(node) end print(counts) end }";
    let pack = |known: &str| Pack::solo(main, &format!("roadmap = '{known}'\n{LINE}")).script("tell", tell).prints(300);
    assert_eq!(pack("whole"), ["{ [2] = 0, [6] = 2, [10] = 1, [14] = 0, [18] = 0 }"]);
    assert_eq!(pack("explored"), ["{ [2] = 0, [6] = 2, [10] = 1, [14] = 0 }"]);
}

#[test]
fn marks_visits_and_stored_nodes_move_to_the_nearest_node_of_an_edited_roadmap() {
    let main = on_update(
        "if world.tick == 1 then self.home = agent:node() agent:mark(self.home, 'x', 3) end
         if world.tick == 4 then print(agent:node(), agent:node():marks('x'), self.home:marks('x'), agent:visits(self.home)) end",
    );
    let pack = Pack::solo(&main, LINE);
    let mut sim = pack.sim();
    sim.run(2);
    pack.edit("test.toml", "[6, 5]", "[5.5, 6]");
    sim.reload().unwrap();
    assert_eq!(sim.run(2), ["node [5.5, 6] 3 3 1"]);
}

#[test]
fn a_saved_roadmap_gives_the_same_run_as_the_derived_one() {
    let pack = Pack::solo("return behavior { run = 'search.least_visited' }", "[walls.w]\nrect = [7, 3, 5, 9]");
    let derived = pack.json("run . --ticks 900 --save-roadmap roads.toml");
    assert_eq!(pack.json("run . --ticks 900 --set roadmap.file=roads.toml")["hash"], derived["hash"]);
}

#[test]
fn mistakes_in_a_roadmap_say_where_they_are() {
    let complaints = [
        "[roadmap]\nnodes = [\n[1, 1],\n[1, 1],\n[30, 1],\n]\nedges = [[1, 4]]",
        "[roadmap]\nspacing = 0.001\nfile = 'none.toml'",
        "[roadmap]\nnodes = [[1, 1], [9, 9]]\n[walls.w]\ncircle = [9, 9, 1]",
    ]
    .map(|scenario| Pack::new(scenario).complaints(0));
    let misused = Pack::solo(&on_enter("agent:weigh(agent:node(), vec(18, 5))"), LINE).complaints(1);
    insta::assert_snapshot!([&complaints[..], &[misused]].concat().join("\n\n"));
}
