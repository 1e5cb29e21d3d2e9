//! The promise: it can be left running all day while a designer edits. `.ci/full` runs this; `cargo test` skips it.
#![cfg(target_os = "linux")]

use zaroff::Sim;

use crate::pack::{Drive, Pack};

fn resident_megabytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
    line.trim_end_matches("kB").trim().parse::<f64>().unwrap() / 1024.0
}

/// Hides, chases, plans, learns, talks, and now and then fails.
fn visitor(edit: usize) -> String {
    let slip = if edit % 10 == 1 { "assert(math.random(200) > 1)" } else { "" };
    format!(
        "return repertoire {{ behaviors = {{ 'wander', 'search.*', 'hide.near', 'evade.*' }}, params = {{ edit = {edit} }},
          utility = function(_, agent, episode) {slip} agent.memory.last = episode agent:sound('ahem') return math.random() end }}"
    )
}

#[test]
#[ignore = "takes minutes"]
fn a_million_ticks_and_a_thousand_reloads_leave_memory_flat() {
    let scenario = |edit: usize| {
        format!(
            "extends = 'hide-and-seek/village'\n[groups.visitors]\ncount = 2\ngait = 'forces'\nrun = 'visitor'\n[walls.crate]\nrect = [0.5, 0.5, 0.3, {}]",
            0.3 + (edit / 50 % 2) as f32 * 0.2
        )
    };
    let pack = Pack::empty().script("visitor", &visitor(0));
    pack.write("pack.toml", "[dependencies]\nhide-and-seek = { builtin = 'hide-and-seek' }");
    pack.write("day.toml", &scenario(0));
    let mut sim = Sim::new(&pack.project().threads(2), 1).unwrap();
    let mut sizes = Vec::new();
    for edit in 1..=1000 {
        sim.stumble(1000);
        pack.write("scripts/visitor.lua", &visitor(edit));
        pack.write("day.toml", &scenario(edit));
        match edit % 12 {
            0 => pack.write("scripts/visitor.lua", "return repertoire {"),
            3 => pack.write("scripts/visitor.lua", "while true do end"),
            6 => pack.edit("day.toml", "count", "cuont"),
            9 => pack.write("scripts/visitor.lua", ""),
            _ => {}
        }
        assert_eq!(sim.reload().is_err(), edit % 3 == 0, "edit {edit}");
        sizes.push(resident_megabytes());
    }
    let peaks: Vec<f64> = sizes.chunks(100).map(|sizes| sizes.iter().copied().fold(0.0, f64::max)).collect();
    println!("peak MB in each 100,000 ticks: {peaks:.1?}; {:?}", sim.metrics());
    assert!(sim.tick() == 1_000_000 && !sim.is_finished());
    assert!(sim.errors().iter().all(|error| error.message.contains("assertion failed")), "{:?}", sim.errors());
    assert!(peaks[9] < peaks[1] * 1.1, "{peaks:?}");
}
