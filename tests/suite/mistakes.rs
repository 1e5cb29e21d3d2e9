//! A mistake is answered with its line, and with what to write instead.

use insta::assert_snapshot;

use crate::pack::{Pack, on_update};

/// Each complaint's message and line.
fn brief(pack: &Pack) -> String {
    let text = pack.complaints(3);
    let lines = text.lines().filter(|line| line.starts_with(['e', 'w']) || line.starts_with("  -->"));
    lines.map(|line| format!("{line}\n")).collect::<String>().replace("\n  -->", " @")
}

#[test]
fn an_error_is_reported_once_with_a_count_an_excerpt_and_a_traceback() {
    let main = "local function look(agent)\n  return agent:sese(\"prey\")\nend\n\nreturn machine {\n  start = \"watch\",\n  states = { watch = { update = function(_, agent) look(agent) end } },\n}";
    assert_snapshot!(Pack::new("[groups.g]\ncount = 30\nrun = \"main\"").script("main", main).complaints(5));
}

#[test]
fn a_bad_argument_to_the_standard_library_is_blamed_on_its_caller() {
    let main = "return machine {\n  start = \"walk\",\n  states = {\n    walk = {\n      run = function(self)\n        return { \"go_to\", target = self.where }\n      end,\n    },\n  },\n}";
    assert_snapshot!(Pack::solo(main, "args.where = \"gaet\"\n[places.gate]\npoint = [1, 1]").complaints(2));
}

#[test]
fn mistakes_in_callbacks() {
    let bodies = [
        "agent.sees('prey')",
        "print(agent.postion)",
        "agent.hunger = 1",
        "agent:sees('pery')",
        "agent:sees('dragons')",
        "agent:attract(vec(1, 1), { wieght = 2 })",
        "print(wrold.time)",
        "print(math.flor(1))",
        "print(self.elapsd + 1)",
        "print(vec(1, 2):lenght())",
        "return 'Done'",
        "agent:avoid('walls', { fov = 180 })",
        "print(math.random(0.5, 1.5))",
        "if 1 != 2 then end",
        "local x <const> = 1",
        "goto done",
    ];
    assert_snapshot!(bodies.map(|body| format!("{body}\n    {}", brief(&Pack::solo(&on_update(body), "")))).concat());
}

#[test]
fn mistakes_in_definitions() {
    let scripts = [
        "return behavior {\nupdat = function() end }",
        "return behaviour {}",
        "behavior {}",
        "return { 1 }",
        "return rules {}",
        "return behavior {\nrun = 'wandre' }",
        "return behavior {\nrun = { 'wait', second = 1 } }",
        "return behavior {\nrun = 'go_to' }",
        "return behavior {\nrun = { 'go_to', 'gate' } }",
        "return behavior { run = function()\nreturn { 'chsae' } end }",
        "return behavior { params = {\nx = param(5, { max = 4 }) } }",
        "return machine { states = { a = {} } }",
        "return machine { start = 'idle', states = {\nidle = { transitions = {\n{ to = 'idel' } } } } }",
        "return machine { start = 'a', states = { a = {\ntransitions = { to = 'a' } } } }",
        "return machine { start = 'a', states = { a = { transitions = {\n{ on = '@arived', to = 'a' } } } } }",
        "return require('main')",
        "return task { methods = {\n{ steps = { 'wait', seconds = 1 } } } }",
        "return behavior { keep = function() end,\nrun = { 'go_to', target = find('hreo') } }",
        "return behavior { params = { pace = 1 }, enter = function(self, agent)\nagent:limit { speed = self.paec } end }",
        "return behavior { enter = function(_, agent) agent:sound('noise') end,\non = { nosie = function() end } }",
        "return behavior { exit = function(_, agent)\nagent:bind('orbit', agent) end }",
        "return behavior { run = { 'go_to', target = vec(50, 5) } }",
    ];
    assert_snapshot!(
        scripts.map(|main| format!("{}\n    {}", main.replace('\n', " / "), brief(&Pack::solo(main, "")))).concat()
    );
}

#[test]
fn mistakes_in_scenarios() {
    let scenarios = [
        "durration = 5",
        "tick_rate = 0",
        "rules = \"gaem\"",
        "extends = \"test\"",
        "[world]\nsize = [10]",
        "[world]\nmap = \"none.map\"",
        "[world]\nsize = [10, 10",
        "[walls.w]\nrcet = [1, 1, 1, 1]",
        "[walls.w]\nrect = [1, 1, 0, 1]",
        "[walls.w]\nrect = [1, 1, 1, 1]\ncolor = \"brwon\"",
        "[doors.d]\nline = [[1, 1], [1, 1]]",
        "[groups.g]\ngait = \"step\"\nsight = { fov = 90 }\nradius = -1\ncount = 1e9",
        "[groups.g]\nspawn = \"hmoe\"\n[places.home]\npoint = [1, 1]",
        "[groups.g]\nat = [[25, 5]]",
        "[groups.g]\nrun = \"wnader\"\nprey = [\"thievs\"]\n[groups.thieves]",
        "[groups.g]\ncount = 50\nspawn = \"p\"\n[places.p]\nrect = [5, 5, 2, 2]",
        "[groups.g]\nat = [[5, 5]]\n[walls.w]\nrect = [4, 4, 2, 1.5]",
        "[params.chase]\nextrapolat = 1\nturn_first = 9\n[params.go_too]\nweight = 1",
    ];
    let complaints = |scenario: &str| brief(&Pack::new(scenario).script("game", "return rules {}"));
    assert_snapshot!(
        scenarios.map(|scenario| format!("{}\n{}\n", scenario.replace('\n', " / "), complaints(scenario))).concat()
    );
}
