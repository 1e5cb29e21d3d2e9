//! Random cancellations, removals, reloads, saves and thread counts never leave anything held twice, or held by nobody.

use std::collections::{BTreeMap, BTreeSet};

use zaroff_engine::Sim;
use zaroff_engine::inspect::{ActivityReport, ClaimReport, DriveKindReport, History};

use crate::building::lua;
use crate::dice::Dice;
use crate::pack::{Drive, Pack};

const SCENARIO: &str = "[groups.people]\ncount = 14\nrun = 'main'\nspeed = 4\nthink_rate = RATE\n[world]\nsize = [14, 14]
    [places.bench]\nrect = [2, 2, 3, 1]\nslots = [{ at = [2.5, 2.5] }, { at = [4.5, 2.5] }]\nqueue = [[3.5, 4], [3.5, 12]]
    [places.pit]\ncircle = [10, 3, 1.5]\ncapacity = 2\n[items.mug]\ncount = 4";

const SCRIPT: &str = "local pause = { 'wait', seconds = 0.5 }
    local jobs = tree.random {
      { 'use', target = 'bench', run = pause },
      { 'use', target = 'bench', patience = 1, run = { 'use', target = 'bench', run = pause } },
      { 'use', target = 'pit', run = behavior { update = function() return math.random() < 0.1 and 'failed' or nil end } },
      tree.sequence { { 'take', target = 'mug' }, tree.random { 'drop', function() return { 'give', target = world:agents()[1] } end } },
      'drop',
      { 'meet', with = 'people', run = pause },
    }
    return tree.loop(math.huge, tree.succeed(tree.timeout(function() return 6 * math.random() end, jobs)))";

/// What the running activities of all the living agents have claimed.
#[derive(Default)]
struct Claims {
    /// By place and slot, item or partner.
    holders: BTreeMap<String, BTreeSet<u32>>,
    users: BTreeMap<String, BTreeSet<u32>>,
    waiting: BTreeMap<String, BTreeSet<u32>>,
}

impl Claims {
    fn of(sim: &Sim) -> Self {
        let mut claims = Self::default();
        for pose in sim.poses() {
            let report = sim.inspector().agent(pose.id).unwrap();
            assert!(report.lasting_drives.is_empty());
            for item in &report.carrying {
                claims.holders.entry(item.to_string()).or_default().insert(pose.id.number());
            }
            if let Some(root) = &report.activity {
                claims.add(pose.id.number(), root);
            }
        }
        claims
    }

    fn add(&mut self, agent: u32, activity: &ActivityReport) {
        let ActivityReport::Running(activity) = activity else { return };
        for drive in &activity.drives {
            let DriveKindReport::Claim { status, .. } = &drive.kind else { continue };
            let note =
                |list: &mut BTreeMap<String, BTreeSet<u32>>, key: String| list.entry(key).or_default().insert(agent);
            match status {
                ClaimReport::HasPlace { place, slot } => {
                    note(&mut self.users, place.clone());
                    slot.map(|slot| note(&mut self.holders, format!("{place} {slot}")))
                }
                ClaimReport::Has(Some(what)) => Some(note(&mut self.holders, what.to_string())),
                ClaimReport::Queued { place, .. } => Some(note(&mut self.waiting, place.clone())),
                _ => None,
            };
        }
        for child in &activity.children {
            self.add(agent, child);
        }
    }
}

fn listed(sim: &mut Sim, place: &str, field: &str) -> Vec<u32> {
    let text = lua(sim, &format!("world:place('{place}').{field}"));
    text.split('#').skip(1).map(|rest| rest.trim_end_matches(|c: char| !c.is_ascii_digit()).parse().unwrap()).collect()
}

fn meddle(sim: &mut Sim, pack: &Pack, dice: &mut Dice) {
    let someone = format!("world:agents()[{}]", 1 + dice.below(10));
    match dice.below(7) {
        0 => drop(lua(sim, &format!("world:remove({someone}) world:spawn('people')"))),
        1 => drop(lua(sim, &format!("world:restart({someone})"))),
        2 => drop(lua(sim, &format!("world:remove(world:items()[{}]) world:spawn('mug')", 1 + dice.below(4)))),
        3 => {
            let [from, to] = dice.pick(&[
                ["0.5", "0.3"],
                ["patience = 1", "patience = 2, name = nil"],
                ["      'drop',\n", ""],
                ["'pit'", "'bench'"],
                ["'meet', with = 'people'", "'meet', with = 'friend'"],
            ]);
            pack.write("scripts/main.lua", &SCRIPT.replace(from, to));
            sim.reload().unwrap();
        }
        4 => {
            let [from, to] = dice.pick(&[
                ["capacity = 2", "capacity = 1"],
                [", { at = [4.5, 2.5] }", ""],
                ["[4.5, 2.5]", "[4, 2.5]"],
            ]);
            let text = pack.read("test.toml");
            let original = pack.read("original.txt");
            pack.write("test.toml", &if text == original { text.replace(from, to) } else { original });
            sim.reload().unwrap();
        }
        _ => {
            let hash = sim.hash();
            *sim = Sim::load(&pack.project().threads(1 + dice.below(4)), &sim.save()).unwrap();
            assert_eq!(sim.hash(), hash);
        }
    }
}

#[test]
fn nothing_is_held_twice_or_by_an_activity_that_has_ended_and_queues_serve_in_order() {
    let mut served_from_queues = 0;
    for (seed, mut dice) in Dice::cases(8) {
        let pack = Pack::new(&SCENARIO.replace("RATE", dice.pick(&["20", "20", "7"]))).script("main", SCRIPT);
        pack.write("original.txt", &pack.read("test.toml"));
        let mut sim = Sim::new(&pack.project(), seed).unwrap();
        let mut queues = BTreeMap::<&str, Vec<u32>>::new();
        for _ in 0..300 {
            let has_meddled = dice.below(8) == 0;
            if has_meddled {
                meddle(&mut sim, &pack, &mut dice);
            } else {
                sim.run(1);
            }
            let at = format!("seed {seed}, tick {}", sim.tick());
            let claims = Claims::of(&sim);
            assert!(claims.holders.values().all(|holders| holders.len() == 1), "{at}: {:?}", claims.holders);
            assert_eq!(
                lua(
                    &mut sim,
                    "for _, mug in ipairs(world:items()) do if mug.holder and not mug.holder.alive then return mug end end"
                ),
                "nil"
            );
            for place in ["bench", "pit"] {
                let [users, waiting] = ["users", "waiting"].map(|field| listed(&mut sim, place, field));
                let by_activities =
                    |list: &BTreeMap<String, BTreeSet<u32>>| list.get(place).cloned().unwrap_or_default();
                assert_eq!(BTreeSet::from_iter(users.clone()), by_activities(&claims.users), "{at}");
                assert_eq!(BTreeSet::from_iter(waiting.clone()), by_activities(&claims.waiting), "{at}");
                assert!(users.len() <= 2 && (waiting.is_empty() || !users.is_empty()), "{at}");

                // One who has given up and asked again within a tick is at the back, with the newcomers.
                let before = queues.insert(place, waiting.clone()).unwrap_or_default();
                let newcomers = claims_made_this_tick(&sim);
                let kept = |agents: &[u32]| {
                    agents
                        .iter()
                        .copied()
                        .filter(|it| before.contains(it) && !newcomers.contains(it))
                        .collect::<Vec<_>>()
                };
                let now = kept(&[users.clone(), waiting.clone()].concat());
                assert!(
                    now.is_sorted_by_key(|agent| before.iter().position(|it| it == agent)),
                    "{at}: {before:?} to {users:?}, {waiting:?}"
                );
                if !has_meddled && !kept(&waiting).is_empty() {
                    assert!(
                        users.iter().all(|user| !newcomers.contains(user)),
                        "{at}: a newcomer has jumped the queue"
                    );
                }
                served_from_queues += kept(&users).len();
            }
        }
    }
    assert!(served_from_queues > 30, "{served_from_queues}");
}

/// The agents whose outermost `use` has only just started.
fn claims_made_this_tick(sim: &Sim) -> Vec<u32> {
    let has_just_asked = |path: String| path.split('/').find(|part| part.starts_with("use")) == Some("use:ask");
    let is_new = |id| {
        let Some(ActivityReport::Running(root)) = sim.inspector().agent(id).unwrap().activity else { return false };
        has_just_asked(sim.activity(id))
            && matches!(root.children.first(), Some(ActivityReport::Running(job)) if job.elapsed == 0.0)
    };
    sim.poses().map(|pose| pose.id).filter(|&id| is_new(id)).map(|id| id.number()).collect()
}

#[test]
fn claims_are_alike_on_any_number_of_threads_and_after_a_rewind() {
    let pack = Pack::new(&SCENARIO.replace("RATE", "20").replace("count = 14", "count = 300\nsolid = false"))
        .script("main", SCRIPT);
    let hash_on = |threads| {
        let mut sim = Sim::new(&pack.project().threads(threads), 1).unwrap();
        sim.run(150);
        sim.hash()
    };
    assert_eq!(hash_on(1), hash_on(4));

    let mut sim = pack.sim();
    let mut history = History::new(&mut sim, usize::MAX);
    for _ in 0..150 {
        history.step(&mut sim);
    }
    for tick in [37, 149, 101] {
        history.seek(&mut sim, tick);
        history.seek(&mut sim, 150);
        assert_eq!(sim.hash(), hash_on(1));
    }
}
