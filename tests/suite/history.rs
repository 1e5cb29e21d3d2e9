//! Any tick of a run can be gone back to exactly, within a budget of memory.

use zaroff_engine::inspect::{History, Input};
use zaroff_engine::{Overlay, Project, Sim, View};

use crate::pack::Pack;
use zaroff::builtins;

#[test]
fn in_every_built_in_pack_a_watched_run_and_any_tick_gone_back_to_have_the_hashes_of_a_straight_run() {
    for pack in builtins().packs() {
        let project = Project::builtin(&pack, &builtins()).unwrap();
        let mut straight = Sim::new(&project, 1).unwrap();
        let mut sim = Sim::new(&project.threads(2), 1).unwrap();
        sim.inspector_mut().record_decisions();
        sim.inspector_mut().time_with(|| 0);
        let mut history = History::new(&mut sim, usize::MAX);
        let mut view = View::default();
        let mut hashes = vec![straight.hash()];
        view.overlays = Overlay::ALL.iter().copied().collect();
        view.selected = sim.poses().next().map(|pose| pose.id);
        for tick in 0..420 {
            straight.step();
            hashes.push(straight.hash());
            history.step(&mut sim);
            if tick % 10 == 0 {
                sim.figures(&view);
                sim.metrics();
            }
        }
        for tick in (0..=420).rev().step_by(7) {
            history.seek(&mut sim, tick);
            assert_eq!(sim.hash(), hashes[tick as usize], "{pack} at {tick}");
        }
    }
}

#[test]
fn history_thins_out_to_its_budget_and_stays_exact_across_the_reloads_in_it() {
    let pack = Pack::new("[groups.g]\ncount = 30\nrun = 'wander'");
    let mut sim = pack.sim();
    let budget = 1_200_000;
    let mut history = History::new(&mut sim, budget);
    let mut hashes = vec![sim.hash()];
    let scenario = pack.read("test.toml");
    for tick in 1..=3000 {
        history.step(&mut sim);
        if tick % 500 == 250 {
            pack.write("test.toml", &format!("{scenario}\n[walls.stall]\ncircle = [{}, 5, 1]", tick / 500 + 3));
            sim.reload().unwrap();
            history.catch_up(&mut sim);
        }
        hashes.push(if tick % 50 == 0 { sim.hash() } else { 0 });
        assert!(history.bytes() <= budget);
    }
    assert!(history.first_tick() == 0 && history.last_tick() == 3000 && history.bytes() > budget * 9 / 10);
    for tick in [2950, 250, 1300, 0, 2250, 200] {
        history.seek(&mut sim, tick);
        assert_eq!(sim.hash(), hashes[tick as usize], "at {tick}");
    }
}

#[test]
fn when_the_acts_alone_outgrow_the_budget_the_start_is_given_up() {
    let mut sim = Pack::new("[groups.g]").sim();
    let mut history = History::new(&mut sim, 20_000);
    let agent = sim.poses().next().unwrap().id;
    for _ in 0..2000 {
        history.step(&mut sim);
        let act = Input::RunLua { agent: Some(agent), code: "agent.memory.n = (agent.memory.n or 0) + 1".into() };
        sim.apply(&act).unwrap();
        history.catch_up(&mut sim);
    }
    let first = history.first_tick();
    history.seek(&mut sim, first + 3);
    assert!(first > 1000 && history.bytes() <= 20_000);
    let memory = sim.inspector().agent(agent).unwrap().memory;
    assert_eq!(memory.iter().map(ToString::to_string).collect::<Vec<_>>(), [format!("n = {}", first + 3)]);
}
