//! With a `think_budget`, a tick puts off the thinks that it has no room for. Nobody is starved, and nothing is lost.

use zaroff_engine::inspect::DelayReport;
use zaroff_engine::{Sim, View};

use crate::pack::{Drive, Pack, assert_repeatable, on_update};

const AGENTS: usize = 300;

/// Each think takes some 10,000 units of work, so a budget of 1 has room for about 40.
fn busy_crowd(top_keys: &str, more: &str) -> Pack {
    let scenario =
        format!("{top_keys}\n[world]\nsize = [60, 60]\n[groups.crowd]\ncount = {AGENTS}\nrun = 'main'\n{more}");
    let body = "for _ = 1, 10000 do end
      agent.public.thinks, agent.public.seconds = (agent.public.thinks or 0) + 1, (agent.public.seconds or 0) + dt";
    Pack::new(&scenario).script("main", &on_update(body))
}

fn numbers(sim: &Sim, key: &str) -> Vec<f64> {
    sim.poses().map(|pose| sim.public(pose.id).get(key).and_then(|it| it.as_f64()).unwrap_or(0.0)).collect()
}

#[test]
fn without_a_budget_nobody_is_put_off() {
    let mut sim = busy_crowd("", "").sim();
    sim.run(3);
    assert_eq!(numbers(&sim, "thinks"), [3.0; AGENTS]);
}

#[test]
fn agents_take_turns_and_dt_covers_the_wait() {
    let mut sim = busy_crowd("think_budget = 1", "").sim();
    sim.run(40);
    let thinks = numbers(&sim, "thinks");
    assert!(thinks.iter().all(|count| (5.0..=6.0).contains(count)), "{thinks:?}");
    let seconds = numbers(&sim, "seconds");
    assert!(seconds.iter().all(|seconds| (1.55..2.001).contains(seconds)), "{seconds:?}");
}

#[test]
fn a_budget_with_room_keeps_to_the_think_rate() {
    let thinks = |top_keys| {
        let mut sim = busy_crowd(top_keys, "think_rate = 3").sim();
        sim.run(30);
        numbers(&sim, "thinks")
    };
    assert_eq!(thinks("think_budget = 100"), thinks(""));
}

#[test]
fn why_says_who_has_been_put_off() {
    let mut sim = busy_crowd("think_budget = 1", "").sim();
    sim.run(1);
    let is_put_off =
        |agent| matches!(sim.inspector().agent(agent).unwrap().delay, Some(DelayReport::WaitingToThink { .. }));
    for (pose, thinks) in sim.poses().zip(numbers(&sim, "thinks")) {
        assert_eq!(is_put_off(pose.id), thinks == 0.0);
    }
}

#[test]
fn it_is_alike_across_saves_and_threads() {
    assert_repeatable(
        &busy_crowd("think_budget = 0.5", "think_rate = 7\n[groups.others]\ncount = 40\nrun = 'wander'"),
        30,
        4,
    );
}

/// The budget counts every unit of work, so nothing that only a window or a fresh VM does may cost one.
#[test]
fn under_the_least_budgets_a_built_in_pack_runs_alike_when_it_is_watched_and_reopened() {
    for pack in zaroff::builtins().packs() {
        let project = zaroff::project(&pack).unwrap().set("think_budget=0.01").set("path_budget=0.01");
        let mut plain = Sim::new(&project, 1).unwrap();
        let mut watched = Sim::new(&project, 1).unwrap();
        for _ in 0..if plain.poses().count() > 100 { 2 } else { 6 } {
            watched.inspector_mut().record_decisions();
            plain.run(60);
            watched.run(60);
            watched.figures(&View::default());
            assert_eq!(watched.hash(), plain.hash(), "{pack} at tick {}", plain.tick());
            watched = Sim::load(&project, &watched.save()).unwrap();
        }
    }
}

#[test]
fn a_budget_that_is_written_as_text_is_told_how_to_be_a_number() {
    let (_, _, err) = busy_crowd("", "").zaroff("run . --set think_budget=.5");
    assert!(err.contains("written as 0.5 without quotes"), "{err}");
}

#[test]
fn idle_agents_leave_their_part_of_the_budget_to_the_busy() {
    let thinks = |more: &str| {
        let mut sim = busy_crowd("think_budget = 1", more).script("idle", "return behavior {}").sim();
        sim.run(40);
        numbers(&sim, "thinks").iter().sum::<f64>()
    };
    let idlers = "[groups.idlers]\ncount = 3000\nsolid = false\nrun = 'idle'";
    let share = thinks(idlers) / thinks("");
    assert!((0.9..1.2).contains(&share), "{share}");
    assert_repeatable(&busy_crowd("think_budget = 1", idlers).script("idle", "return behavior {}"), 8, 3);
}

#[test]
fn a_profile_counts_a_wait_from_when_the_agent_fell_due() {
    let pack = busy_crowd("think_budget = 0.5", "think_rate = 1")
        .script("main", &on_update("if world.tick == 60 then for _ = 1, 100000 do end end"));
    let (_, _, err) = pack.zaroff("run . --ticks 100 --profile");
    assert!(err.contains("wait for a think was 0.05 s, from tick 60."), "{err}");
}
