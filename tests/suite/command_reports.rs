//! What `check` says of inferred settings, and the codes in `run --json`.

use crate::pack::{Pack, on_enter};

#[test]
fn check_shows_what_each_group_is_inferred_to_remember_and_why() {
    let groups = "[groups.guards]\nrun = 'guard'\n[groups.sheep]\n[groups.spies]\nrun = 'guard'\nremember = []";
    let guard = "return behavior {\n  enter = function(self, agent)\n    agent:last_seen(agent)\n  end,\n}";
    let pack = Pack::new(&format!("[world]\nsize = [10, 10]\n{groups}")).script("guard", guard);
    let (status, out, err) = pack.zaroff("check .");
    let lines: Vec<&str> = out.lines().collect();
    assert_eq!((status, lines.len()), (0, 4), "{out}{err}");
    assert!(lines[0].starts_with("# The group guards is inferred to remember sightings (`last_seen` at "), "{out}");
    assert!(lines[0].ends_with("guard.lua:3)"), "{out}");
    assert_eq!(lines[1], "# The group sheep is inferred to remember nothing");
    assert_eq!(pack.zaroff("check . --quiet").1, "ok: no mistakes in 1 scenario\n");
}

#[test]
fn each_error_in_the_json_of_a_run_has_its_code() {
    let result = Pack::solo(&on_enter("error('no')"), "").json("run . --ticks 2");
    assert_eq!(result["errors"][0]["code"], "script_error", "{result}");
}
