//! What a script can and cannot do.

use crate::pack::{Drive, Pack, on_enter, on_update};

fn fails_with(body: &str, complaint: &str) {
    let complaints = Pack::solo(&on_update(body), "").complaints(2);
    assert!(
        complaints.starts_with("error: ")
            && complaints.contains(complaint)
            && complaints.contains("--> scripts/main.lua:"),
        "{body}\n{complaints}"
    );
}

#[test]
fn nothing_runs_for_ever() {
    for body in [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "return pcall(function() repeat until false end)",
        "xpcall(function() while true do end end, function() while true do end end) print('after')",
        "string.find(string.rep('a', 5000), '.-.-.-.-b')",
        "while true do agent:path_length(vec(1, 1)) end",
        "while true do agent:send(agent, 'storm') end",
    ] {
        fails_with(body, "ran for too long");
    }
    fails_with("local function f() return 1 + f() end f()", "calls itself");
    fails_with("table.move({}, 1, 1e9, 2)", "1,000,000 items");
    fails_with("string.rep('x', 1e10)", "1,000,000 bytes");
    assert!(Pack::solo("while true do end", "").complaints(0).contains("ran for too long"));
    assert!(Pack::solo("return behavior { run = 'main' }", "").complaints(1).contains("does it run itself?"));
}

#[test]
fn running_out_of_memory_ends_the_run() {
    // Small blocks, many to a loop turn, are what neither the fuel nor the cap on large ones catches.
    let row = format!("{{ {} }},", "0,".repeat(100)).repeat(20);
    let mut sim = Pack::solo(&on_update(&format!("local all while true do all = {{ all, {row} }} end")), "").sim();
    sim.stumble(1);
    assert!(sim.is_finished() && sim.errors()[0].message.contains("512 MB"), "{:?}", sim.errors());
}

#[test]
fn nothing_outside_is_within_reach() {
    for name in
        ["os", "io", "loadstring", "getfenv", "setfenv", "collectgarbage", "coroutine", "_G", "newproxy", "gcinfo"]
    {
        fails_with(&format!("print({name})"), &format!("`{name}` is not defined"));
    }
    fails_with("require('../../outside')", "there is no script");
}

#[test]
fn state_cannot_hide_in_the_vm() {
    fails_with("counter = 1", "would be a global");
    fails_with("math.pi = 3", "cannot be changed");
    fails_with("getmetatable('').__index = nil", "cannot be changed");
    fails_with("self.callback = function() end", "`self.callback` is a function");
    fails_with("agent.memory.a = { b = {} } agent.memory.a.b.c = agent.memory.a", "`agent.memory.a.b.c` leads back");
    fails_with("agent.memory.seen = { [{}] = true }", "`agent.memory.seen` has a table as a key");
    fails_with("for _ in pairs({ [{}] = 1 }) do end", "its order would differ");
    fails_with("for _ in { [{}] = 1 } do end", "its order would differ");
    for (prelude, body, complaint) in [
        ("local n = 0", "n = n + 1", "keep the value in `self.n`"),
        ("local seen = { deep = {} }", "seen.deep.x = 1", "cannot be changed"),
        (
            "local tick = (function() local n = 0 return function() n += 1 end end)()",
            "tick()",
            "`n` belongs to the script",
        ),
    ] {
        let complaints = Pack::solo(&format!("{prelude}\n{}", on_update(body)), "").complaints(1);
        assert!(complaints.contains(complaint), "{complaints}");
    }
}

#[test]
fn locals_may_change_while_loading_and_within_a_call() {
    let prelude = "local total = 0\nlocal function add(n) total = total + n end\nadd(2) add(3)\n";
    let body = "local sum = total table.sort({ 2, 1 }, function(a, b) sum = sum + 1 return a < b end) repeat local done = true until done print(sum > total, total)";
    assert_eq!(Pack::solo(&format!("{prelude}{}", on_enter(body)), "").prints(1), ["true 5"]);
}

#[test]
fn plain_lua_means_what_it_does_elsewhere() {
    let body = "local t = { 3 }
        print(2 ^ 3 ^ 2, -t[1] ^ t[1], (1 + 1) ^ #{ 1, 2, 3 } * 2, 4 ^ -1, math.atan(1, -1) > 2, ('ab'):rep(2, '-'))
        print(('%s %s %d'):format(nil, agent, 3), 'at ' .. vec(1, 2), tostring({ 1 }), vec(0, 0):unit(), -vec(1, 2) * 2 + vec(3, 4) / 2)";
    assert_eq!(
        Pack::solo(&on_enter(body), "").prints(1),
        ["512 -27 16 0.25 true ab-ab", "nil hero #1 3 at vec(1, 2) { 1 } vec(0, 0) vec(-0.5, -2)"]
    );
}

#[test]
fn bad_numbers_never_reach_a_body() {
    fails_with("agent:steer(vec(0, 0) / 0)", "not a usable vector");
    fails_with("agent:attract(vec(math.huge, 1))", "not a usable vector");
    fails_with("agent:attract(vec(1, 1), { weight = 0 / 0 })", "NaN");
    fails_with("agent:attract(agent:nearest())", "the target is nil");
}

#[test]
fn an_agent_cannot_act_for_another() {
    for (body, complaint) in [
        ("other.public.x = 1", "cannot be changed"),
        ("print(other.memory)", "private"),
        ("other:steer(vec(1, 0))", "only on itself"),
        ("other:add_tag('x')", "only by itself"),
        ("world:remove(other)", "only the rules"),
    ] {
        let complaints =
            Pack::solo(&on_enter(&format!("local other = world:agents()[2] {body}")), "[groups.b]").complaints(1);
        assert!(complaints.contains(complaint), "{complaints}");
    }
}
