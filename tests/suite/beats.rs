//! A transition's `every`, which holds on each multiple of some seconds since the machine started.

use zaroff_engine::Sim;
use zaroff_engine::inspect::{ActivityKindReport, DecisionDetail, History, WaitReport};

use crate::pack::{Drive, Pack};
use crate::reports::root_activity;

/// A machine that prints the tick each time that it takes a transition with these `conditions`. It starts at tick 1.
fn metronome(conditions: &str, more: &str) -> Pack {
    let main = format!(
        "return machine {{ params = {{ period = 0.125 }}, start = 's', states = {{ s = {{ transitions = {{
          {{ {conditions}, to = 's', action = function() print(world.tick) end }} }} }} }} }}"
    );
    Pack::solo(&main, more)
}

fn ticks(printed: Vec<String>) -> Vec<u64> {
    printed.iter().map(|line| line.parse().unwrap()).collect()
}

fn with_tick_rate(pack: &Pack, tick_rate: u64) -> Sim {
    Sim::new(&pack.project().set(format!("tick_rate={tick_rate}")), 1).unwrap()
}

#[test]
fn each_beat_falls_on_the_first_tick_at_or_after_it_at_any_tick_rate() {
    for (every, milliseconds) in [("0.125", 125), ("0.3", 300), ("function(self) return self.period end", 125)] {
        for tick_rate in [8, 20, 30, 60, 144] {
            let mut sim = with_tick_rate(&metronome(&format!("every = {every}"), ""), tick_rate);
            let beats = 1..=30_000 / milliseconds;
            let expected: Vec<u64> = beats.map(|beat| 1 + (beat * milliseconds * tick_rate).div_ceil(1000)).collect();
            assert_eq!(ticks(sim.run(30 * tick_rate + 1)), expected, "{every} at {tick_rate}");
        }
    }
}

#[test]
fn a_slow_thinker_is_late_by_less_than_a_think_and_never_drifts() {
    let taken = ticks(metronome("every = 0.5", "think_rate = 3").prints(1208));
    assert_eq!(taken.len(), 120);
    for (beat, tick) in (1..).zip(taken) {
        assert!((1 + 10 * beat..8 + 10 * beat).contains(&tick), "beat {beat} at {tick}");
    }
}

#[test]
fn beats_between_two_thinks_count_as_one() {
    let taken = ticks(metronome("every = 0.125", "think_rate = 1").prints(200));
    assert!(taken.len() >= 9 && taken.windows(2).all(|pair| pair[1] - pair[0] == 20), "{taken:?}");
}

#[test]
fn a_beat_on_which_another_condition_fails_passes_unused() {
    assert_eq!(ticks(metronome("every = 0.5, when = function() return world.tick > 15 end", "").prints(35)), [21, 31]);
    assert_eq!(ticks(metronome("every = 0.5, after = 0.6", "").prints(65)), [21, 41, 61]);
    let both_computed = "every = function() return 0.5 end, after = function() return 0.6 end";
    assert_eq!(ticks(metronome(both_computed, "").prints(65)), [21, 41, 61]);
}

#[test]
fn beats_count_from_the_start_of_their_own_machine_and_not_of_the_state() {
    let main = "return machine { start = 'wait', states = {
        wait = { transitions = { { after = 0.15, to = 'play' } } },
        play = { run = machine { start = 'rest', states = {
          rest = { transitions = { { after = 0.65, to = 'ready' } } },
          ready = { transitions = { { every = 0.5, to = 'rest', action = function() print(world.tick) end } } },
        } } } } }";
    assert_eq!(ticks(Pack::solo(main, "").prints(70)), [24, 44, 64]);
}

#[test]
fn a_failure_waits_for_the_beat_of_the_transition_that_handles_it() {
    let main = "return machine { start = 's', states = { s = {
        run = behavior { update = function() return 'failed' end },
        transitions = { { on = 'failed', every = 0.5, to = 'done', action = function() print(world.tick) end } } } } }";
    assert_eq!(ticks(Pack::solo(main, "").prints(30)), [11]);
}

#[test]
fn the_beat_is_kept_through_a_save_a_rewind_and_a_reload() {
    let pack = metronome("every = 0.5", "");
    let mut sim = pack.sim();
    let mut history = History::new(&mut sim, usize::MAX);
    for _ in 0..30 {
        history.step(&mut sim);
    }
    assert_eq!(ticks(Sim::load(&pack.project(), &sim.save()).unwrap().run(15)), [31, 41]);
    history.seek(&mut sim, 14);
    sim.take_log();
    assert_eq!(ticks(sim.run(10)), [21]);
    pack.edit("scripts/main.lua", "every = 0.5", "every = 0.25");
    sim.reload().unwrap();
    assert_eq!(ticks(sim.run(10)), [26, 31]);
    pack.edit("scripts/main.lua", "every = 0.25", "every = function() return 0.6 end");
    sim.reload().unwrap();
    assert_eq!(ticks(sim.run(16)), [37, 49]);
}

#[test]
fn the_diagram_and_the_history_tell_of_it() {
    let mut sim = metronome("every = 0.125", "").sim();
    sim.inspector_mut().record_decisions();
    sim.run(4);
    let ActivityKindReport::Machine(machine) = root_activity(&sim, 0).kind else { panic!() };
    assert_eq!(machine.transitions[0].cause.every, Some(WaitReport::Seconds(0.125)));
    let last = sim.inspector_mut().take_decisions().pop().unwrap();
    let DecisionDetail::Transition { cause, .. } = sim.inspector().decision(&last).unwrap().detail else { panic!() };
    assert_eq!(cause, machine.transitions[0].cause);
}

#[test]
fn a_bad_every_is_explained_at_its_line() {
    for (every, message) in [
        ("0", "error: `every` must be a number of seconds above 0, or a function"),
        ("'often'", "error: `every` must be a number of seconds above 0, or a function"),
        ("function() return -1 end", "`every` needs a number of seconds above 0, not -1"),
        ("0.01", "warning: `every` is 0.01 s, which is less than a tick, so it holds only 20 times a second"),
    ] {
        let complaints = metronome(&format!("every = {every}"), "").complaints(2);
        assert!(complaints.contains(message) && complaints.contains("main.lua:2"), "{complaints}");
    }
    assert_eq!(metronome("every = 0.05", "").complaints(2), "");
}
