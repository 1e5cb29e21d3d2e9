//! `zaroff tune`, ranges in a sweep, and a test's `overall`.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::Value as Json;
use zaroff_engine::{Builtins, Diagnostic, Project};
use zaroff_trials::tuning::{Goal, Keeper, Question, tune};
use zaroff_trials::{Row, Workers};

use crate::pack::Pack;

/// Its metrics have means that `Case::truth` knows. `luck` depends on the seed alone, and `jitter` on the settings too.
const RULES: &str = "return rules { params = { a = 0.5, b = 0.5, c = 0.5, d = 0.5, idle = 0 },
  start = function(self)
    assert(self.idle < 8, 'too idle')
    local luck = math.random()
    for _ = 1, 1 + (self.a * 1009 + self.b * 2003 + self.c * 3001 + self.d * 4001) * 7 % 61 do self.jitter = math.random() end
    local a, b, c, d = self.a, self.b, self.c, self.d
    local lean = 6 * (a - 0.3) + 3 * (b - 0.5) - 4 * (c - 0.5) + 8 * (d - 0.5) * (a + 0.2)
    local off = (a - 0.3) ^ 2 + 2 * (b - 0.5) ^ 2 + (c - 0.5) ^ 2 + (d - 0.5) ^ 2 + (a - 0.3) * (b - 0.5)
    self.win = self.jitter < 1 / (1 + math.exp(-lean))
    self.score = math.exp(-3 * off) + 0.5 * (luck - 0.5) + 0.5 * (self.jitter - 0.5)
  end,
  metrics = function(self) return { win = self.win, score = self.score, crowd = #world:agents() } end }";
const SCENARIO: &str = "# Keep me.\nrules = 'game'\nduration = 0\n[groups.people]\ncount = 0 # And me.\n";
/// Each is searched over a range whose middle is not the answer.
const RANGES: [&str; 4] = ["a=0..1", "b=0.2..1", "c=0..0.7", "d=0.3..1.3"];

fn pack() -> Pack {
    Pack::new(SCENARIO).script("game", RULES)
}

#[track_caller]
fn expect(pack: &Pack, command: &str, status: i32, words: &str) {
    let (code, out, err) = pack.zaroff(command);
    let said = out + &err;
    assert!(code == status && said.contains(words), "{code}: {said}");
}

#[test]
fn the_answer_is_confirmed_and_written_and_does_not_depend_on_threads() {
    let pack = pack();
    let command = "tune . --vary params.game.a=0..1 --vary params.game.idle=0..1 --maximize score --runs 240";
    let answer = pack.json(&format!("{command} --threads 1"));
    assert_eq!(pack.json(&format!("{command} --threads 3 --write")), answer);
    let best = answer["best"]["params.game.a"].as_f64().unwrap();
    assert!((best - 0.3).abs() < 0.12 && answer["low"].as_f64() < answer["high"].as_f64(), "{answer}");
    assert_eq!(
        (&answer["no_difference"], &answer["runs"]),
        (&zaroff::json!(["params.game.idle"]), &zaroff::json!(240))
    );
    let written = pack.read("test.toml");
    assert!(written.starts_with(SCENARIO) && written.contains(&format!("a = {best}")), "{written}");
    assert_eq!(pack.path("").read_dir().unwrap().count(), 2, "it leaves no file behind");
}

#[test]
fn a_whole_setting_stays_whole_and_a_target_that_is_out_of_reach_is_not_written() {
    let pack = pack();
    expect(&pack, "tune . --vary groups.people.count=0..20 --until crowd=7 --runs 100", 0, "groups.people.count = 7\n");
    let with_a_setting = "tune . --vary params.game.a=0..1 --maximize score --runs 100 --set params.game.b=1 --write";
    expect(&pack, with_a_setting, 0, "`--set params.game.b=1`, which is not written");
    expect(
        &pack,
        "tune . --vary groups.people.count=0..20 --until crowd=30 --runs 100 --write",
        1,
        "cannot be reached",
    );
    assert!(pack.read("test.toml").starts_with(SCENARIO));
}

#[test]
fn mistakes_are_named_and_finished_runs_are_not_done_again() {
    let pack = pack();
    for (arguments, words) in [
        ("--vary params.game.a=1..1 --until win=0.5", "this range is empty"),
        ("--vary params.game.a=1..0 --until win=0.5", "this range is reversed; write 0..1"),
        ("--vary params.game.a=1,2 --until win=0.5", "expected `dotted.key=low..high`"),
        ("--vary params.game.idel=0..1 --until win=0.5", "did you mean `idle`?"),
        ("--vary params.game.a=0..1 --until win", "expected `metric=number`"),
        ("--vary params.game.a=0..1 --until win=0.5 --runs 20", "needs 100 runs for each setting"),
        (
            "--vary params.game.a=0..1 --until wni=0.5 --runs 100 --threads 1",
            "no metric `wni` that is a number; it has crowd, score",
        ),
    ] {
        expect(&pack, &format!("tune . {arguments}"), 2, words);
    }
    expect(&pack, "tune . --vary params.game.a=0..1 --until win=0.5 --runs 100", 0, "resumed with 1 run done");
    expect(&pack, "tune . --vary params.game.idle=0..10 --minimize score --runs 100", 1, "failed: ");
    expect(&pack, "tune . --vary params.game.idle=0..10 --minimize score --runs 100", 1, "resumed with");
    expect(&pack, "tune tag --vary groups.it.speed=1..3 --maximize tags --write", 2, "--write needs a scenario's file");
}

#[test]
fn a_sweep_takes_a_range_and_prints_json() {
    let pack = pack();
    let summary = pack.json("sweep . --vary params.game.a=0.1..0.9:5 --vary groups.people.count=2,3 --seeds 1..3");
    let variants = summary["variants"].as_array().unwrap();
    let values: Vec<f64> =
        variants.iter().step_by(2).map(|it| it["settings"]["params.game.a"].as_f64().unwrap()).collect();
    assert_eq!(values, [0.1, 0.3, 0.5, 0.7, 0.9]);
    let crowd = &variants[3]["metrics"]["crowd"];
    assert_eq!(
        [&crowd["mean"], &crowd["runs"], &crowd["difference"]["mean"]].map(Json::as_f64),
        [3.0, 3.0, 0.0].map(Some)
    );
    expect(&pack, "sweep . --vary params.game.a=1..0:3", 2, "reversed");
    expect(&pack, "sweep . --vary params.game.a=0..1:1", 2, "from 2 to 10,000");
    expect(&pack, "sweep . --vary params.game.a=0..1", 2, "add how many values to try");
}

#[test]
fn overall_holds_or_fails_over_all_the_seeds() {
    let rules = "return rules { start = function(self) self.roll = math.random(100) end,
      metrics = function(self) return { roll = self.roll, word = 'six' } end }";
    let pack = Pack::new("rules = 'game'\nduration = 0").script("game", rules);
    let roll = |seed| zaroff::Sim::new(&pack.project(), seed).unwrap().metrics()["roll"].as_f64().unwrap();
    let mut rolls = [1, 2, 3, 4].map(roll);
    rolls.sort_by(f64::total_cmp);
    let [least, second, third, most] = rolls;
    let with = |line: &str| {
        pack.write("tests/all.toml", &format!("extends = 'test'\n[test]\nseeds = '1..4'\noverall = [\"{line}\"]"))
    };
    let mean = (least + second + third + most) / 4.0;
    with(&format!(
        "mean(roll) == {mean} and median (roll) == {} and math.min(min(roll), 999) == {least} and max((roll + 1) * 2) == {} and mean(roll == {most}) == 0.25",
        (second + third) / 2.0,
        (most + 1.0) * 2.0
    ));
    expect(&pack, "test .", 0, "1 passed");
    for (line, status, words) in [
        ("mean(roll) > 100", 1, format!("`mean(roll) > 100` does not hold, with mean(roll) = {mean}")),
        ("mean(rol) > 0", 1, "did you mean `roll`?".into()),
        ("mean(word) > 0", 1, "must come to a number".into()),
        ("mean(roll)", 1, "`mean(roll)` must come to true or false".into()),
        ("roll > 0", 2, "`roll` must be inside `mean`".into()),
        ("mean(roll > 0", 2, "is not a Lua expression".into()),
    ] {
        with(line);
        expect(&pack, "test .", status, &words);
    }
}

struct Forgetful;

impl Keeper for Forgetful {
    fn earlier(&mut self, _: &str, _: u64) -> Option<Row> {
        None
    }

    fn finished(&mut self, _: &str, _: u64, _: &Row) -> Result<(), Diagnostic> {
        Ok(())
    }
}

#[derive(Clone, Copy, Debug)]
struct Case {
    settings: usize,
    goal: Goal,
    /// How far the true mean at the answer may be from the goal's.
    tolerance: f64,
}

impl Case {
    const WIN_RATE: f64 = 0.6;

    /// The mean that `RULES` gives, with any settings that are left out at their defaults.
    fn truth(self, values: &[f64]) -> f64 {
        let [a, b, c, d] = std::array::from_fn(|index| values.get(index).copied().unwrap_or(0.5));
        let lean = 6.0 * (a - 0.3) + 3.0 * (b - 0.5) - 4.0 * (c - 0.5) + 8.0 * (d - 0.5) * (a + 0.2);
        let off =
            (a - 0.3).powi(2) + 2.0 * (b - 0.5).powi(2) + (c - 0.5).powi(2) + (d - 0.5).powi(2) + (a - 0.3) * (b - 0.5);
        if self.goal == Goal::Most { (-3.0 * off).exp() } else { 1.0 / (1.0 + (-lean).exp()) }
    }

    fn error(self, values: &[f64]) -> f64 {
        (self.truth(values) - if self.goal == Goal::Most { 1.0 } else { Self::WIN_RATE }).abs()
    }

    /// The root of the mean square of the errors of a grid that takes its best-looking point. It draws the pack's noise
    /// here, to be quick. A seed's `luck` is left out, since it is the same at every point.
    fn error_of_grid(self, side: usize, runs: usize, random: &mut Pcg32) -> f64 {
        const REPEATS: usize = 200;
        let ends = RANGES.map(|range| {
            range[2..].split_once("..").map(|(low, high)| [low, high].map(|it| it.parse::<f64>().unwrap())).unwrap()
        });
        let count = side.pow(self.settings as u32);
        let mut squares = 0.0;
        for _ in 0..REPEATS {
            // Where a grid's lines fall is luck, so each repeat has them somewhere else.
            let offsets = [(); 4].map(|()| random.random::<f64>());
            let mut try_point = |index: usize| {
                let share = |setting: usize| {
                    ((index / side.pow(setting as u32) % side) as f64 + offsets[setting]) / side as f64
                };
                let values: Vec<f64> =
                    (0..self.settings).map(|it| ends[it][0] + (ends[it][1] - ends[it][0]) * share(it)).collect();
                let truth = self.truth(&values);
                let run = |jitter: f64| {
                    if self.goal == Goal::Most { truth + 0.5 * (jitter - 0.5) } else { f64::from(jitter < truth) }
                };
                let mean = (0..runs / count).map(|_| run(random.random())).sum::<f64>() / (runs / count) as f64;
                (if self.goal == Goal::Most { -mean } else { (mean - Self::WIN_RATE).abs() }, self.error(&values))
            };
            let (_, error) =
                (0..count).map(&mut try_point).min_by(|first, second| first.0.total_cmp(&second.0)).unwrap();
            squares += error * error;
        }
        (squares / REPEATS as f64).sqrt()
    }
}

#[test]
#[ignore = "it does 104,000 runs"]
fn it_lands_within_tolerance_with_a_third_of_a_grids_runs_and_its_intervals_hold_the_truth() {
    let pack = pack();
    // With no standard library to compile, a run takes next to no time.
    let project = Project::find(pack.path("").to_str().unwrap(), &Builtins::new([])).unwrap();
    let mut covered = 0;
    let mut shortfalls = Vec::new();
    for (settings, goal) in
        [1, 4].into_iter().flat_map(|count| [(count, Goal::Target(Case::WIN_RATE)), (count, Goal::Most)])
    {
        let case = Case { settings, goal, tolerance: 0.05 };
        let varied: Vec<String> = RANGES[..settings].iter().map(|range| format!("params.game.{range}")).collect();
        let question =
            Question::new(&project, &varied, if goal == Goal::Most { "score" } else { "win" }, goal, None).unwrap();
        let mut errors = Vec::new();
        for repeat in 0..20 {
            let answer =
                tune(&question, 1 + 10_000 * repeat, &Workers::new(None, Default::default()), &mut Forgetful).unwrap();
            errors.push(case.error(&answer.values));
            covered += usize::from((answer.interval.low..=answer.interval.high).contains(&case.truth(&answer.values)));
        }
        let landed = errors.iter().filter(|&&error| error <= case.tolerance).count();
        let error = (errors.iter().map(|error| error * error).sum::<f64>() / 20.0).sqrt();
        let sides = (2..=60usize).filter(|side| side.pow(settings as u32) <= 3 * question.runs);
        let mut random = Pcg32::seed_from_u64(1);
        let best_grid =
            sides.map(|side| case.error_of_grid(side, 3 * question.runs, &mut random)).fold(f64::MAX, f64::min);
        let report = format!(
            "{case:?}: {landed} of 20 in {} runs, error {error:.4}; the best grid of 3 times the runs has {best_grid:.4}",
            question.runs
        );
        println!("{report}");
        shortfalls.extend((landed < 18 || error > best_grid).then_some(report));
    }
    println!("{covered} of 80 intervals hold the truth");
    assert!(shortfalls.is_empty() && covered >= 71, "{shortfalls:#?}, and {covered} of 80");
}
