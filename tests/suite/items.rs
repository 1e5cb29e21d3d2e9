//! Items: taking, giving, dropping, seeing and launching them.

use zaroff_engine::{Sim, Vec2};

use crate::building::lua;
use crate::dice::Dice;
use crate::pack::{Drive, GAITS, Pack, assert_repeatable, on_enter, reporting};

fn position(sim: &mut Sim, item: &str) -> Vec2 {
    let mut part = |name: &str| lua(sim, &format!("{item}.position.{name} * 100")).parse::<f32>().unwrap() / 100.0;
    Vec2::new(part("x"), part("y"))
}

#[test]
fn of_two_who_reach_for_one_item_exactly_one_gets_it() {
    let pack = Pack::new("[groups.a]\nat = [[5, 5], [7, 5]]\nrun = 'main'\n[items.mug]\nat = [[6, 5]]");
    let pack = pack.script("main", &reporting("{ 'take', target = 'mug' }"));
    assert_eq!(pack.prints(60), ["failed none", "done item mug #1"]);
    let mut sim = pack.script("main", &on_enter("print(agent:take(world:items()[1]))")).sim();
    assert_eq!(sim.run(1), ["true nil", "true nil"]);
    assert_eq!(lua(&mut sim, "#world:agents()[1].carrying, #world:agents()[2].carrying"), "1, 0");
}

#[test]
fn take_goes_for_the_nearest_that_it_can_walk_to_by_kind_or_tag() {
    let items = "[walls.cell]\nline = [[0, 4], [4, 4], [4, 0]]\n[items.gem]\nat = [[3.5, 3.5]]\ntags = ['loot']
        [items.coin]\nat = [[19.85, 19.85], [12, 5]]\ntags = ['loot']";
    for gait in GAITS {
        let script = reporting("steps").replace(
            "local function say",
            "local take = { 'take', target = 'loot' }
            local steps = tree.sequence { take, take, tree.action(function(_, agent) print(agent.carrying) end), take }
            local function say",
        );
        let printed = Pack::solo(&script, &format!("gait = '{gait}'\n{items}")).prints(700);
        assert_eq!(printed, ["{ item coin #3, item coin #2 }", "failed no path"]);
    }
}

#[test]
fn an_item_is_carried_given_and_dropped() {
    let script = "return tree.sequence {
        { 'take', target = 'mug' }, { 'take', target = 'key' },
        { 'give', target = 'friends', item = 'mug' },
        tree.action(function(_, agent) print(world:items('mug')[1].holder, agent.carrying) end),
        { 'go_to', target = vec(15, 15) }, 'drop',
        tree.action(function(_, agent) print(world:items('key')[1].holder, agent:sense('key') < 0.5) end),
        tree.invert('drop'), tree.invert { 'give', target = 'friends' }, tree.action(function() print('end') end) }";
    let friend = "[groups.friends]\nat = [[12, 5]]\nrun = 'go_to'\nspeed = 0.5\nargs = { target = [19, 19] }";
    let pack = Pack::solo(script, &format!("{friend}\n[items.mug]\nat = [[7, 5]]\n[items.key]\nat = [[8, 6]]"));
    assert_eq!(pack.prints(600), ["friends #2 { item key #2 }", "nil true", "end"]);
    assert_repeatable(&pack, 400, 9);
}

#[test]
fn a_removed_agent_drops_what_it_carries_and_a_removed_item_leaves_its_hands() {
    let mut sim = Pack::new("[groups.a]\nat = [[5, 5]]\n[items.mug]\ncount = 0\npublic = { full = true }").sim();
    lua(
        &mut sim,
        "local a = world:agents()[1] world.public.mugs = { world:spawn('mug', a, { public = { hot = 1 } }), world:spawn('mug', a) }",
    );
    assert_eq!(lua(&mut sim, "world.public.mugs[1].public"), "{ full = true, hot = 1 }");
    lua(&mut sim, "world:remove(world.public.mugs[2])");
    assert_eq!(lua(&mut sim, "world:agents()[1].carrying, world.public.mugs[2].alive"), "{ item mug #1 }, false");
    lua(&mut sim, "world:remove(world:agents()[1])");
    assert_eq!(lua(&mut sim, "world:items()[1].holder, world:items()[1].position"), "nil, vec(5, 5)");
    lua(&mut sim, "for _ = 1, 600 do world:remove(world:spawn('mug')) end");
    assert_eq!(lua(&mut sim, "world.public.mugs[2].alive, #world:items()"), "false, 1");
}

#[test]
fn the_senses_take_the_kind_or_tag_of_an_item_and_the_tag_of_a_place() {
    let things =
        "[walls.w]\nrect = [7, 0, 1, 4]\n[items.coin]\nat = [[9, 2], [5, 9], [6, 5], [19, 19]]\ntags = ['loot']
        [places.far]\npoint = [5, 12]\ntags = ['seat']\n[places.near]\npoint = [3, 5]\ntags = ['seat']";
    let body = "print(agent:visible('coin'), agent:nearest('loot', 0.5), agent:sees('loot'))
        print(agent:visible('seat'), agent:nearest('seat'), agent:sees('seat'), agent:sees('far'))";
    let expected = [
        "{ item coin #3, item coin #2 } nil item coin #3",
        "{ place near, place far } place near place near place far",
    ];
    assert_eq!(Pack::solo(&on_enter(body), things).prints(1), expected);
    let hidden = "[walls.w]\nline = [[10, 0], [10, 16]]\n[items.key]\nat = [[17, 3]]";
    assert_eq!(Pack::solo(&reporting("{ 'take', target = find('key') }"), hidden).prints(1500), ["done item key #1"]);
}

const REFEREE: &str = "return rules { on = { landed = function(_, it, by) print(it.item, it.agent, it.wall, it.position // vec(1, 1), by) end } }";

fn throw(launch: &str, more: &str) -> Pack {
    let scenario =
        format!("rules = 'game'\n[groups.hero]\nat = [[2.5, 5.5]]\nrun = 'main'\n[items.rock]\ncount = 0\n{more}");
    Pack::new(&scenario).script("game", REFEREE).script("main", &on_enter(&format!("agent:launch('rock', {launch})")))
}

#[test]
fn a_launched_item_lands_at_its_target_or_on_what_stops_it() {
    let wall = |height: &str| format!("[walls.w]\nrect = [8.5, 0, 0.01, 20]\n{height}");
    let bystander = "[groups.b]\nat = [[6.7, 5.5]]".to_owned();
    for (options, more, landing) in [
        ("", String::new(), "nil nil vec(14, 5)"),
        ("speed = 1e6", wall(""), "nil wall w vec(8, 5)"),
        ("arc = 9", wall(""), "nil wall w vec(8, 5)"),
        ("", wall("height = 1"), "nil nil vec(14, 5)"),
        ("", wall("height = 2.5"), "nil wall w vec(8, 5)"),
        ("arc = true, speed = 500", wall("height = 2.5"), "nil nil vec(14, 5)"),
        ("", bystander.clone(), "b #2 nil vec(6, 5)"),
        ("arc = 3", bystander, "nil nil vec(14, 5)"),
    ] {
        let pack = throw(&format!("vec(14.5, 5.5), {{ {options} }}"), &more);
        assert_eq!(pack.prints(40), [format!("item rock #1 {landing} hero #1")], "{options} {more}");
        assert_repeatable(&pack, 30, 4);
    }
    let mut sim = throw("vec(12.5, 5.5), { speed = 5 }", "").sim();
    assert!(sim.run(39).is_empty() && sim.run(1).len() == 1, "ten metres take two seconds");
}

#[test]
fn no_item_ends_up_inside_or_beyond_a_wall() {
    for (seed, mut dice) in Dice::cases(40) {
        let room = "[walls.room]\nline = [[1, 1], [9, 1], [9, 9], [1, 9], [1, 1]]\nthickness = 0.05\n[walls.table]\nrect = [4, 2, 3, 3]\nheight = 0.8";
        let [x, y] = [dice.between(-30.0, 30.0), dice.between(-30.0, 30.0)];
        let options = format!("{{ speed = {}, arc = {} }}", dice.pick(&[3, 40, 9000]), dice.pick(&[0, 1, 20]));
        let pack = throw(&format!("vec({x}, {y}) * {}, {options}", dice.pick(&[0.2, 1.0])), room);
        let mut sim = pack.sim();
        assert_eq!(sim.run(400).len(), 1, "seed {seed}");
        let at = position(&mut sim, "world:items()[1]");
        let is_on_table = at.cmpgt(Vec2::new(4.0, 2.0)).all() && at.cmplt(Vec2::new(7.0, 5.0)).all();
        assert!(at.min_element() > 1.0 && at.max_element() < 9.0 && !is_on_table, "seed {seed}: {at}");

        lua(&mut sim, "world:add_wall { circle = { world:items()[1].position, 0.4 } }");
        assert!(position(&mut sim, "world:items()[1]").distance(at) > 0.4, "seed {seed}");
    }
    let mut sim =
        Pack::solo("return behavior { run = 'drop' }", "[items.mug]\ncount = 0\n[walls.w]\nrect = [5.26, 0, 0.01, 9]")
            .sim();
    lua(&mut sim, "world:spawn('mug', world:agents()[1])");
    sim.run(20);
    assert!(lua(&mut sim, "world:items()[1].holder") == "nil" && position(&mut sim, "world:items()[1]").x < 5.26);
}

#[test]
fn an_edit_reaches_a_kind_at_once_and_its_count_at_a_restart() {
    let pack = Pack::new("[items.mug]\ncount = 2\nradius = 0.1");
    let mut sim = pack.sim();
    pack.edit("test.toml", "count = 2\nradius = 0.1", "count = 3\nradius = 0.2\ntags = ['cup']");
    assert_eq!(sim.reload().unwrap(), ["how the items `mug` start needs a restart to take effect"]);
    assert_eq!(lua(&mut sim, "#world:items('cup'), world:items()[1].radius"), "2, 0.2");
}
