//! Zaroff against other engines, as ratios measured in one run. `docs/performance.md` defines the workloads.
//!
//! `cargo bench --no-default-features --bench speed [-- PART...]` runs the parts that are named, or all of them.

mod alarm;
mod churn;
mod crowd;
mod flock;
mod games;
mod locked;
mod maps;
mod memory;
mod minds;
mod paths;
mod peers;
mod report;
mod scaling;
mod search;
mod ticks;
mod town;
mod trees;
mod walls;
mod wanderers;
mod workshop;

/// As in the program.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;
type Part = (&'static str, fn() -> Outcome);

const PARTS: [Part; 21] = [
    ("flock", flock::compare),
    ("flock-in-lua", flock::compare_scripts),
    ("rocks", flock::compare_among_rocks),
    ("alarm", alarm::compare),
    ("locked", locked::compare),
    ("search", search::compare),
    ("sizes", wanderers::sizes),
    ("margin", wanderers::margin),
    ("giant", wanderers::giant),
    ("tavern", games::tavern),
    ("squad", games::squad),
    ("crowd", crowd::compare),
    ("minds", minds::compare),
    ("churn", churn::compare),
    ("paths", paths::compare),
    ("walls", walls::compare),
    ("trees", trees::compare),
    ("memory", scaling::memory),
    ("flock-scaling", || scaling::compare("FLOCK", |count, threads| flock::start("linear", count, threads), 20)),
    ("crowd-scaling", || scaling::compare("CROWD", |count, threads| crowd::start("forces", count, threads), 30)),
    ("minds-scaling", || scaling::compare("MINDS", minds::start_coarse, 20)),
];

/// Runs one workload in this process, and prints the memory that it takes.
fn alone(workload: &str, numbers: &[String]) -> Outcome {
    let numbers = numbers.iter().map(|word| word.parse()).collect::<Result<Vec<usize>, _>>()?;
    match (workload, &numbers[..]) {
        ("minds", &[room, count, ticks]) => scaling::minds_alone(room, count, ticks),
        ("churn", &[removals, each_tick]) => {
            let _still_running = churn::start(removals, each_tick)?;
            memory::print_footprint(0.0)
        }
        ("search", []) => search::vast_alone(),
        _ => Err(format!("there is no workload `{workload}` with the numbers {numbers:?}").into()),
    }
}

fn main() -> Outcome {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if let [flag, workload, numbers @ ..] = &wanted[..]
        && flag == memory::ALONE
    {
        return alone(workload, numbers);
    }
    if let Some(unknown) = wanted.iter().find(|word| PARTS.iter().all(|(name, _)| name != word)) {
        return Err(format!("there is no part `{unknown}`; there are {:?}", PARTS.map(|(name, _)| name)).into());
    }
    for (name, run) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            run()?;
        }
    }
    Ok(())
}
