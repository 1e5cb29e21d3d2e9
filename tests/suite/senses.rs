//! Sensors.

use crate::pack::{Pack, on_enter, on_update};

fn senses(body: &str, more: &str) -> Vec<String> {
    Pack::solo(&on_enter(body), more).prints(1)
}

#[test]
fn angles_grow_toward_plus_y() {
    assert_eq!(
        senses("local d, a = agent:sense(vec(5, 8)) print(d, math.round(math.deg(a)), agent:offset({ 4, 5 }))", ""),
        ["3 90 vec(-1, 0)"]
    );
}

#[test]
fn a_torus_is_sensed_and_seen_across_its_seams() {
    let more = "sight.range = 7\n[groups.other]\nat = [[19, 5]]\n[world]\nsize = [20, 20]\nwrap = true";
    assert_eq!(
        senses("local o = agent:nearest() print(o, agent:offset(o), agent:path_length(o))", more),
        ["other #2 vec(-6, 0) 6"]
    );
}

#[test]
fn sight_is_bounded_by_range_cone_walls_and_closed_doors() {
    let more = |open: bool| {
        format!(
            "sight = {{ range = 8, fov_deg = 120 }}\n[groups.others]\nat = [[9, 5], [7, 6], [14, 5.5], [3, 5], [9, 1.5]]
             [walls.w]\nrect = [7, 2, 0.2, 2]\n[doors.d]\nline = [[8, 4.5], [8, 5.2]]\nopen = {open}"
        )
    };
    let body = "print(agent:visible('others'), agent:sees('d'), agent:visible_walls())";
    assert_eq!(senses(body, &more(false)), ["{ others #3 } door d { wall w }"]);
    assert_eq!(senses(body, &more(true)), ["{ others #3, others #2 } door d { wall w }"]);
}

#[test]
fn an_agent_can_be_seen_by_one_that_it_cannot_see() {
    let more = "sight.fov_deg = 90\n[groups.behind]\nat = [[2, 5]]\nsight.fov_deg = 90\n[groups.away]\nat = [[7, 5]]\nsight.fov_deg = 90";
    assert_eq!(
        senses("print(agent:sees('behind'), agent:seen_by('behind'), agent:sees('away'), agent:seen_by('away'))", more),
        ["nil behind #2 away #3 nil"]
    );
}

#[test]
fn relations_follow_prey_lists_of_groups_and_tags() {
    let more = "prey = [\"tasty\"]\ntags = [\"small\"]\n[groups.mice]\nat = [[6, 5]]\ntags = [\"tasty\"]\n[groups.owls]\nat = [[7, 5]]\nprey = [\"small\"]\n[groups.cows]\nat = [[8, 5]]";
    let body =
        "print(agent:visible('prey'), agent:visible('predator'), agent:visible('friend'), agent:visible('own_group'))";
    assert_eq!(senses(body, more), ["{ mice #2 } { owls #3 } { cows #4 } {}"]);
}

#[test]
fn last_seen_keeps_the_spot_where_another_went_out_of_sight() {
    let more = "[groups.walker]\nat = [[10, 2]]\nrun = \"attract\"\nargs = { target = [10, 15] }\n[walls.w]\nrect = [7, 5, 1, 14]";
    let body = "if world.tick == 200 then local w = world:agents('walker')[1] local last = agent:last_seen(w)
        print(agent:sees(w), math.round(last.position.y), math.round(last.velocity.y * 10), last.time < 3) end";
    assert_eq!(Pack::solo(&on_update(body), more).prints(200), ["nil 5 14 true"]);
}

#[test]
fn a_sound_carries_to_the_lesser_of_its_range_and_the_hearers() {
    let more = "[groups.near]\nat = [[7, 5], [14, 5]]\nrun = \"ear\"\n[groups.deaf]\nat = [[5, 8]]\nrun = \"ear\"\nhearing.range = 2";
    let ear = "return behavior { on = { bang = function(_, agent, data, sender) print(agent.id, data.position, data.loudness, data.what, sender.id) end } }";
    let pack =
        Pack::solo(&on_enter("agent:sound('bang', { range = 8, data = { what = 'pot' } })"), more).script("ear", ear);
    assert_eq!(pack.prints(3), ["2 vec(5, 5) 0.75 pot 1"]);
}

#[test]
fn spots_are_hidden_reachable_and_nearest_first() {
    let body = "local eye, last = vec(2, 5), 0
        local spots = agent:spots { hidden_from = eye, limit = 6, within = 12 }
        for _, spot in ipairs(spots) do
          assert(not world:line_of_sight(eye, spot.position) and spot.distance >= last and spot.wall.name == 'shed')
          assert(math.abs(spot.distance - agent:path_length(spot)) < 0.01)
          last = spot.distance
        end
        print(#spots, #agent:spots { hidden_from = { eye, vec(18, 5), vec(10, 0.5), vec(10, 19) } })";
    assert_eq!(senses(body, "[walls.shed]\nrect = [8, 2, 4, 6]"), ["6 0"]);
}

#[test]
fn spots_hide_from_a_watcher_that_is_behind_the_agent() {
    let body = "print(world:line_of_sight(agent:spots({ hidden_from = 'guard' })[1], 'guard'), agent:sees('guard'))";
    assert_eq!(
        senses(body, "sight.fov_deg = 90\n[groups.guard]\nat = [[2, 5]]\n[walls.shed]\nrect = [8, 2, 4, 6]"),
        ["false nil"]
    );
}

#[test]
fn no_spot_is_in_a_doorway_and_an_agent_can_use_a_door_that_it_has_just_unlocked() {
    let house = "[walls.a]\nrect = [8, 0, 1, 5]\n[walls.b]\nrect = [8, 6, 1, 14]\n[doors.gate]\nline = [[8.5, 5], [8.5, 6]]\nlocked = true";
    let body = "local gate = world:door('gate')
        print(#agent:spots { near = gate, within = 0.4 }, agent:path_length(vec(12, 5)))
        gate.locked = false
        print(gate.locked, agent:path_length(vec(12, 5)) < 8)";
    assert_eq!(Pack::solo(&on_enter(body), house).prints(1), ["0 inf", "false true"]);
}

#[test]
fn crowd_sums_up_exactly_those_that_are_visible() {
    let main = on_update(
        "for _, selector in ipairs { 'anyone', 'a', 'b', 'marked' } do
          local chosen = selector ~= 'anyone' and selector or nil
          local seen, offsets, velocities = agent:visible(chosen), vec(0, 0), vec(0, 0)
          for _, other in ipairs(seen) do offsets, velocities = offsets + agent:offset(other), velocities + other.velocity end
          local count, offset, velocity = agent:crowd(chosen)
          assert(count == #seen and (offset * count):distance(offsets) < 1e-3 and (velocity * count):distance(velocities) < 1e-3)
          if count > 3 and agent:crowd(chosen, 1) < count then print(selector) end
        end
        agent:steer(vec(1, 0):rotate(agent.id))",
    );
    for (world, fov) in
        [("wrap = true", 360), ("wrap = true", 140), ("", 250), ("[walls.w]\nrect = [9, 4, 1, 12]", 360)]
    {
        let group = format!("count = 61\nrun = 'main'\nsight = {{ range = 6, fov_deg = {fov} }}");
        let scenario =
            format!("[world]\nsize = [20, 20]\n{world}\n[groups.a]\n{group}\n[groups.b]\ntags = ['marked']\n{group}");
        let printed = Pack::new(&scenario).script("main", &main).prints(5);
        assert!(["anyone", "a", "b", "marked"].iter().all(|selector| printed.iter().any(|line| line == selector)));
    }
}
