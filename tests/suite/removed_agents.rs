//! A removed agent costs nothing once nothing refers to it, and no script can tell.

use zaroff::{Sim, Vec2, json};
use zaroff_engine::inspect::{History, Input};

use crate::pack::{Drive, Pack, on_enter};

/// Rules that replace the five oldest walkers in every tick, after `before` has had the oldest as `walker`.
fn turnover(before: &str) -> String {
    format!(
        "return rules {{ update = function(self)
          local walkers = world:agents('walkers')
          local walker = walkers[1]
          {before}
          for index = 1, 5 do world:remove(walkers[index]) world:spawn('walkers') end
        end }}"
    )
}

fn square(walker: &str, before_removal: &str) -> Pack {
    Pack::new("rules = 'turnover'\n[groups.walkers]\ncount = 40\nrun = 'walker'")
        .script("walker", walker)
        .script("turnover", &turnover(before_removal))
}

fn largest_save(sim: &mut Sim, ticks: u64) -> usize {
    let size_after_a_tick = |_| {
        sim.run(1);
        sim.save().len()
    };
    (0..ticks).map(size_after_a_tick).max().unwrap()
}

#[test]
fn a_save_does_not_grow_with_the_agents_that_have_been_removed() {
    // Each keeps the handle of the one before it, which must not keep a chain of the dead alive through `memory`.
    let walker = on_enter("agent.memory.friend = agent:nearest('own_group')");
    let mut sim = square(&walker, "").sim();
    let early = largest_save(&mut sim, 40);
    sim.run(2000);
    assert!(sim.poses().all(|pose| pose.id.number() > 10_000));
    assert!(largest_save(&mut sim, 40) < early * 5 / 4);
}

#[test]
fn removed_agents_that_refer_only_to_each_other_are_forgotten() {
    let mut sim = square(&on_enter(""), "walker.public.twin = walkers[2] walkers[2].public.twin = walker").sim();
    let early = largest_save(&mut sim, 40);
    sim.run(500);
    assert!(largest_save(&mut sim, 40) < early * 5 / 4);
}

#[test]
fn a_handle_stays_readable_even_by_way_of_another_removed_agent() {
    let keep =
        "if world.tick == 1 then self.first = walker walker.public.heir = walkers[2] walkers[2]:add_tag('heir') end
        if world.tick == 300 then
          local heir = self.first.public.heir
          print(self.first.id, self.first.alive, heir.id, heir.group, heir:has_tag('heir'))
        end";
    let pack = square(&on_enter(""), keep);
    let mut sim = pack.sim();
    sim.run(150);
    let mut loaded = Sim::load(&pack.project(), &sim.save()).unwrap();
    assert_eq!(sim.run(150), ["1 false 2 walkers true"]);
    assert_eq!(loaded.run(150), ["1 false 2 walkers true"]);
    assert_eq!(loaded.hash(), sim.hash());
}

#[test]
fn agents_that_were_kept_are_forgotten_once_their_handles_are_dropped() {
    let rules = "return rules {
      start = function(self)
        self.graves = world:agents('walkers')
        for _, walker in self.graves do world:remove(walker) end
      end,
      update = function(self) if world.tick == 100 then self.graves = nil end end }";
    let mut sim = Pack::new("rules = 'graveyard'\n[groups.walkers]\ncount = 500").script("graveyard", rules).sim();
    sim.run(99);
    let with_graves = sim.save().len();
    sim.run(1000);
    assert!(sim.save().len() < with_graves / 10);
}

#[test]
fn a_game_can_ask_about_any_agent_that_there_has_been() {
    let mut sim = square(&on_enter(""), "walker.public.epitaph = 'here lies ' .. walker.id").sim();
    let first = sim.poses().next().unwrap().id;
    sim.run(2);
    assert_eq!(sim.public(first)["epitaph"], "here lies 1");

    sim.run(100);
    assert!(sim.public(first).is_empty());
    assert_eq!(sim.activity(first), "idle");
    let hash = sim.hash();
    sim.release(first);
    sim.apply(&Input::Forget { agent: Some(first) }).unwrap();
    assert!(sim.place(first, Vec2::ONE, 0.0).is_err());
    assert!(sim.send(first, "hello", &json!(null)).is_err());
    assert_eq!(sim.hash(), hash);
}

#[test]
fn what_forgotten_agents_learned_is_pooled_saved_and_rewound() {
    // Only the first walkers ever earn anything but 0, and all of those are soon forgotten.
    let walker = "return repertoire { behaviors = { 'stand' }, share = false,
        utility = function(_, agent) return agent.id <= 40 and 100 or 0 end }";
    let pack = square(walker, "").script("stand", &on_enter(""));
    let mut sim = pack.sim();
    let mut history = History::new(&mut sim, usize::MAX);
    for _ in 0..80 {
        history.step(&mut sim);
    }
    // One episode each for 400 walkers, of whom 40 earned 100.
    let learned = sim.learned();
    assert!(learned.contains("{ behavior = \"stand\", utility = 10.0,"), "{learned}");
    assert_eq!(Sim::load(&pack.project(), &sim.save()).unwrap().learned(), learned);

    history.seek(&mut sim, 3);
    history.seek(&mut sim, 80);
    assert_eq!(sim.learned(), learned);
    sim.apply(&Input::Forget { agent: None }).unwrap();
    assert!(!sim.learned().contains("stand"));
}

#[test]
#[ignore = "takes a while"]
fn more_than_a_million_agents_can_be_spawned_in_all() {
    let rules = "return rules { update = function()
        for _ = 1, 5000 do world:remove(world:spawn('motes')) end
        if world.tick == 201 then print(world:spawn('motes').id) end
      end }";
    let pack = Pack::new("rules = 'fountain'\n[groups.motes]\ncount = 0\nsolid = false").script("fountain", rules);
    assert_eq!(pack.prints(201), ["1005001"]);
}
