//! `agent:query`.

use zaroff_engine::inspect::PointVerdict;

use crate::pack::{Drive, Pack, on_enter, on_update};

const ENEMY: &str = "sight = { range = 20 }\n[groups.enemy]\nat = [[17, 5]]\n";

#[test]
fn it_gives_the_best_points_first_and_the_nearest_by_default() {
    let body = "print(agent:query { limit = 1 })
        print(agent:query { around = vec(10, 10), within = 2, spacing = 2, limit = 2, score = function(p) return p.y < 11 and 2 * p.x + p.y or nil end })
        print(#agent:query(), #agent:query { around = vec(0, 0), within = 1.5, limit = 99 })";
    let expected = [
        "{ { position = vec(5, 5), score = 0 } }",
        "{ { position = vec(12, 10), score = 34 }, { position = vec(10, 10), score = 30 } }",
        "8 1",
    ];
    assert_eq!(Pack::solo(&on_enter(body), "").prints(1), expected);
}

#[test]
fn with_reachable_the_nearest_is_the_shortest_walk() {
    let walls = "[walls.long]\nline = [[0, 4], [19, 4]]\n[walls.crate]\nrect = [2, 6, 0.6, 2]";
    let body = "for _, reachable in { false, true } do
          print(agent:query { hidden_from = vec(9, 7), reachable = reachable }[1].position.y > 4)
        end";
    assert_eq!(Pack::solo(&on_enter(body), walls).prints(1), ["false", "true"]);
}

#[test]
fn cover_is_on_the_far_side_and_a_firing_position_is_behind_a_low_wall() {
    let walls = "[walls.high]\nrect = [8, 9, 0.5, 4]\n[walls.low]\nrect = [8, 3, 0.5, 4]\nheight = 1.1";
    let body = "local cover = agent:query { hidden_from = 'enemy', limit = 999 }
        local firing = agent:query { hidden_from = 'enemy', sees = 'enemy', limit = 999 }
        local standing = 0
        for _, point in ipairs(cover) do
          assert(point.position.x < 8.5 and (point.crouch or not world:line_of_sight(point, 'enemy')))
          standing += point.crouch and 0 or 1
        end
        for _, point in ipairs(firing) do
          assert(point.crouch and world:line_of_sight(point, 'enemy') and point.position.y < 8)
        end
        print(standing > 5, #firing > 5, #firing + standing <= #cover)";
    assert_eq!(Pack::solo(&on_enter(body), &format!("{ENEMY}{walls}")).prints(1), ["true true true"]);
}

#[test]
fn it_leaves_out_what_is_walled_off_or_claimed_and_why_gives_each_reason() {
    let body = "if agent.id == 2 then agent:claim(vec(5, 8)) elseif world.tick == 3 then
          local function count(options) options.within, options.limit = 4, 999 return #agent:query(options) end
          print(count {}, count { unclaimed = true }, count { reachable = true })
        end";
    let pack = Pack::new("[groups.a]\nat = [[5, 5], [15, 15]]\nrun = 'main'\n[walls.w]\nrect = [2.9, 0, 0.2, 20]");
    let mut sim = pack.script("main", &on_update(body)).sim();
    sim.inspector_mut().record_decisions();
    // A grid of 49, less 7 in the wall. One more is claimed, and 6 are beyond the wall.
    assert_eq!(sim.run(3), ["42 41 36"]);
    let queries = sim.inspector().agent(sim.poses().next().unwrap().id).unwrap().queries;
    let count = |query: usize, verdict| queries[query].points.iter().filter(|point| point.verdict == verdict).count();
    assert_eq!(
        [count(0, PointVerdict::NoRoom), count(1, PointVerdict::Claimed), count(2, PointVerdict::Unreachable)],
        [7, 1, 6]
    );
}

#[test]
fn a_bad_score_or_too_many_points_is_an_error_at_its_line() {
    for (options, complaint) in [
        ("score = function() return 0 / 0 end", "`score` is NaN at vec("),
        ("score = function() return 'high' end", "`score` returned a string at vec("),
        ("score = 3", "`score` must be a function of the point, not a number"),
        ("score = function(p) return p.nope end", "has no field `nope`"),
        ("spacing = 0", "raise its `spacing`"),
        ("within = 1e9", "raise its `spacing`"),
        ("hiden_from = 'a'", "did you mean `hidden_from`?"),
    ] {
        let text = Pack::solo(&on_enter(&format!("agent:query {{ {options} }}")), "").complaints(1);
        assert!(text.contains(complaint) && text.contains("main.lua:2"), "{text}");
    }
}
