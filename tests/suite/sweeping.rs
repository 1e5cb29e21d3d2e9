//! `zaroff sweep`.

use std::process::Stdio;
use std::time::Duration;

use crate::pack::Pack;

const RULES: &str = "return rules { params = { bonus = 0, label = '=a,b', toil = 0 },
  start = function(self) self.die = math.random(6) assert(self.bonus >= 0 or self.die > 3, 'too low') end,
  update = function(self) for _ = 1, self.toil do end end,
  metrics = function(self) return { score = (self.die or 0) + self.bonus, more = { label = self.label } } end }";

fn dice() -> Pack {
    Pack::new("rules = 'game'\nduration = 1").script("game", RULES)
}

#[test]
fn each_row_is_what_run_gives_and_the_table_compares_seed_by_seed() {
    let pack = dice();
    let (status, out, _) = pack.zaroff(
        "sweep . --seeds 1..8 --vary params.game.bonus=0,2 --vary world.size=[9,9],[5,5] --out r.csv --plot r.png",
    );
    let csv = pack.read("r.csv");
    let score = &pack.json("run . --seed 8 --set params.game.bonus=2")["metrics"]["score"];
    assert_eq!((status, csv.lines().count()), (0, 33));
    assert_eq!(csv.lines().next().unwrap(), "seed,params.game.bonus,world.size,more.label,score");
    assert_eq!(csv.lines().last().unwrap(), format!("8,2,\"[5,5]\",\"'=a,b\",{score}"));
    assert!(out.lines().count() == 5 && out.ends_with("+2.00 (+2.00 to +2.00)\n"), "{out}");
    assert!(std::fs::read(pack.path("r.png")).unwrap().starts_with(b"\x89PNG") && !pack.path("r.csv.partial").exists());
}

#[test]
fn a_failed_run_is_a_marked_row_that_the_means_leave_out() {
    let pack = dice();
    let (status, out, err) = pack.zaroff("sweep . --seeds 1..20 --vary params.game.bonus=-1,oops --out r.csv");
    let csv = pack.read("r.csv");
    let failed = |why: &str| csv.lines().filter(|row| row.contains(why)).count();
    assert!(
        status == 1 && csv.lines().next().unwrap().ends_with(",error") && failed("must be a number") == 20,
        "{csv}"
    );
    let counted: usize = out.lines().nth(1).unwrap().split_whitespace().nth(1).unwrap().parse().unwrap();
    assert!(
        (1..20).contains(&counted) && counted + failed("too low") == 20 && err.contains("of 40 runs failed"),
        "{out}{err}"
    );
}

#[test]
fn shards_together_are_the_unsharded_sweep() {
    let pack = dice();
    let sweep = "sweep . --seeds 1..7 --vary params.game.bonus=0,1";
    let (_, table, _) = pack.zaroff(&format!("{sweep} --out all.csv"));
    let mut rows = Vec::new();
    for shard in 0..3 {
        pack.zaroff(&format!("{sweep} --shard {shard}/3 --out {shard}.csv"));
        rows.extend(pack.read(&format!("{shard}.csv")).lines().skip(1).map(String::from));
    }
    let mut whole: Vec<String> = pack.read("all.csv").lines().skip(1).map(String::from).collect();
    rows.sort();
    whole.sort();
    assert_eq!(rows, whole);
    assert_eq!(pack.zaroff(&format!("{sweep} --merge 0.csv 1.csv 2.csv --out merged.csv")).1, table);
    assert_eq!(pack.read("merged.csv"), pack.read("all.csv"));
    assert!(pack.zaroff(&format!("{sweep} --merge 0.csv")).2.contains("with 4 of 14 runs done"));
    let (status, _, err) = pack.zaroff(&format!("{sweep} --merge 0.csv --set params.game.label=other"));
    assert!(status == 2 && err.contains("now gives another `more.label`"), "{err}");
}

#[test]
fn a_killed_sweep_resumes_unless_the_pack_has_changed() {
    let pack = dice();
    let sweep = "sweep . --seeds 1..12 --set params.game.toil=1e6 --threads 1 --out r.csv";
    let mut child = pack.command(sweep).stdout(Stdio::null()).spawn().unwrap();
    let ledger = loop {
        match std::fs::read_to_string(pack.path("r.csv.partial")) {
            Ok(text) if text.lines().count() > 3 => break text,
            _ => assert!(child.try_wait().unwrap().is_none()),
        }
        std::thread::sleep(Duration::from_millis(2));
    };
    child.kill().and_then(|()| child.wait()).unwrap();
    let torn = &ledger[..ledger.len() - 5];
    pack.write("r.csv.partial", torn);
    assert!(pack.zaroff(sweep).2.contains("resuming with"));
    let resumed = pack.read("r.csv");
    assert!(!pack.zaroff(sweep).2.contains("resuming") && pack.read("r.csv") == resumed);

    pack.write("r.csv.partial", torn);
    pack.edit("scripts/game.lua", "bonus = 0", "bonus = 10");
    assert!(pack.zaroff(sweep).2.contains("starts afresh"));
    assert!(pack.read("r.csv").lines().skip(1).all(|row| row.rsplit(',').next().unwrap().len() == 2));
}

#[test]
fn a_sweep_that_cannot_work_is_refused_before_it_starts() {
    for (flags, advice) in [
        ("--vary params.game.bonsu=1,2", "did you mean `bonus`?"),
        ("--vary scenario=tset", "did you mean `test`?"),
        ("--vary duration", "dotted.key=a,b,c"),
        ("--vary duration=1,1", "listed twice"),
        ("--seeds many", "1..20"),
        ("--shard 4/3", "K from 1 to N"),
        ("--out no/such.csv", "there is no folder"),
        ("--plot a.svg", ".png"),
        ("--merge test.toml", "must have the columns seed"),
    ] {
        let (status, out, err) = dice().zaroff(&format!("sweep . {flags}"));
        assert!(status == 2 && out.is_empty() && err.contains(advice), "{flags}: {err}");
    }
}
