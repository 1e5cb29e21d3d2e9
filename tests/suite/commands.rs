//! The program's commands and the files that they write.

use serde_json::json;

use crate::pack::{Pack, on_enter, on_update};

#[test]
fn a_profile_counts_the_calls_of_each_script_and_changes_no_run() {
    let pack = Pack::solo(&on_update("agent:steer(vec(1, 0))"), "");
    let (status, out, err) = pack.zaroff("run . --json --ticks 10 --profile");
    let result: serde_json::Value = serde_json::from_str(&out).unwrap();
    assert_eq!((status, &result["hash"]), (0, &pack.json("run . --ticks 10")["hash"]));
    let row: Vec<&str> = err.lines().find(|line| line.ends_with("main")).unwrap().split_whitespace().collect();
    assert!(row[1..] == ["1.0", "main"] && err.contains("sense and move"), "{err}");
}

#[test]
fn a_profile_tells_of_the_worst_tick_and_what_was_called_in_it() {
    let pack = Pack::solo(&on_update("agent:steer(vec(1, 0))"), "");
    let (_, out, err) = pack.zaroff("run . --json --ticks 10 --profile");
    let (_, worst) = err.split_once("The worst tick was tick ").expect(&err);
    assert!(worst.contains("sense and move") && worst.contains("main"), "{err}");
    let (_, next) = worst.split_once("mostly\n").expect(&err);
    let times: Vec<f64> = next.lines().map(|row| row.split_whitespace().next().unwrap().parse().unwrap()).collect();
    assert!(times.len() == 5 && times.is_sorted_by(|a, b| a >= b), "{err}");
    let result: serde_json::Value = serde_json::from_str(&out).unwrap();
    let [worst, all] = ["worst_tick_seconds", "step_seconds"].map(|key| result[key].as_f64().unwrap());
    assert!(all / 10.0 <= worst && worst <= all, "{result}");
}

#[test]
fn a_save_that_is_given_as_the_target_is_sent_to_its_flag() {
    let pack = Pack::solo(&on_update(""), "");
    pack.zaroff("run . --ticks 1 --save my.save");
    let (status, _, err) = pack.zaroff("run my.save");
    assert!(status == 2 && err.contains("my.save") && err.contains("--load"), "{err}");
}

#[test]
fn a_key_of_a_group_that_is_set_on_the_scenario_is_sent_to_its_place() {
    let (_, _, err) = Pack::solo(&on_update(""), "").zaroff("run . --set think_rate=5");
    assert!(err.contains("write `groups.NAME.think_rate`") && !err.contains("tick_rate"), "{err}");
}

#[test]
fn json_is_alone_on_standard_output_and_the_status_tells_what_went_wrong() {
    let pack = Pack::solo(&on_update("print('hello') if world.tick == 2 then error('oops') end"), "");
    let (status, out, err) = pack.zaroff("run . --json --ticks 5");
    let result: serde_json::Value = serde_json::from_str(&out).unwrap();
    let error = &result["errors"][0];
    assert_eq!(
        (status, &result["ticks"], &error["line"], &error["message"], &error["count"]),
        (1, &json!(5), &json!(2), &json!("oops"), &json!(1))
    );
    assert!(
        err.contains("hello")
            && result["step_seconds"].is_f64()
            && error["file"].as_str().unwrap().ends_with("main.lua")
    );
    assert_eq!(pack.zaroff("run . --ticks 1").0, 0);
    for bad in [
        "run nowhere",
        "run . --set duration=soon",
        "run . --set groups.heor.speed=2",
        "run . --load none",
        "run . --trace no/such.csv",
        "run . --picture a.jpg",
    ] {
        let (status, out, _) = pack.zaroff(&format!("{bad} --json"));
        assert_eq!((status, out.as_str()), (2, ""), "{bad}");
    }
}

#[test]
fn a_trace_starts_at_tick_0_and_events_carry_their_data() {
    let pack = Pack::solo(&on_enter("agent:emit('met', { who = agent, at = vec(1, 2), list = { 1, 'a' } })"), "");
    assert_eq!(pack.zaroff("run . --ticks 1 --trace t.csv --events e.jsonl").0, 0);
    assert_eq!(
        pack.read("t.csv"),
        "tick,agent,group,x,y,heading,activity\n0,1,hero,5.0,5.0,0.0,main\n1,1,hero,5.0,5.0,0.0,main\n"
    );
    let event: serde_json::Value = serde_json::from_str(&pack.read("e.jsonl")).unwrap();
    assert_eq!(
        event,
        json!({ "tick": 1, "agent": 1, "name": "met", "data": { "who": 1, "at": [1.0, 2.0], "list": [1, "a"] } })
    );
}

#[test]
fn pictures_show_the_level_and_the_agents() {
    let pack = Pack::solo(
        &on_enter(""),
        "color = \"#ff0000\"\nradius = 2\n[walls.w]\nrect = [10, 10, 5, 5]\ncolor = \"#00ff00\"",
    );
    assert_eq!(
        (pack.zaroff("run . --ticks 10 --picture p.png").0, pack.zaroff("run . --ticks 10 --picture p.gif").0),
        (0, 0)
    );
    let png = tiny_skia::Pixmap::load_png(pack.path("p.png")).unwrap();
    let at = |x: u32, y: u32| png.pixel(10 + x * 59, 10 + y * 59).map(|pixel| (pixel.red(), pixel.green())).unwrap();
    // A wall has two fifths of the ground's colour, which is (30, 34).
    assert_eq!((at(4, 5), at(12, 12)), ((255, 0), (12, 166)));
    assert_eq!(gif::Decoder::new(std::fs::File::open(pack.path("p.gif")).unwrap()).unwrap().into_iter().count(), 6);
}

#[test]
fn a_scenario_extends_another_and_may_change_a_shape() {
    let pack = Pack::solo(
        &on_enter("print(agent.speed, agent.radius, world:place('p').position)"),
        "speed = 2\nradius = 0.5\n[places.p]\nrect = [0, 0, 2, 2]",
    );
    pack.write("other.toml", "extends = \"test\"\n[groups.hero]\nspeed = 3\n[places.p]\ncircle = [7, 7, 1]");
    assert!(pack.zaroff("run other.toml --ticks 1").1.contains("3\t0.5\tvec(7, 7)"));
    assert!(pack.zaroff("run .").2.contains("several scenarios"));
    pack.write("pack.toml", "default = \"test\"");
    assert!(pack.zaroff("run . --ticks 1").1.contains("2\t0.5\tvec(1, 1)"));
}

#[test]
fn check_finds_mistakes_on_lines_that_never_run() {
    let pack = Pack::solo(&on_update("if false then agent:atract(vce(1, 1)) end"), "");
    let (status, _, err) = pack.zaroff("check .");
    assert!(status == 2 && err.contains("`attract`") && err.contains("`vec`"), "{err}");
    assert_eq!(pack.zaroff("run . --ticks 1").0, 0);
}

#[test]
fn new_writes_a_working_pack_and_never_overwrites() {
    let here = Pack::empty();
    assert_eq!((here.zaroff("new fresh").0, here.zaroff("check fresh").0), (0, 0));
    assert!(here.json("run fresh --ticks 2000")["metrics"]["barks"].as_u64().unwrap() > 0);
    assert!(
        here.read("fresh/.luarc.json").contains(".zaroff")
            && here.read("fresh/.zaroff/types/agent.d.lua").contains("Agent:sees")
    );
    here.write("fresh/scripts/dog.lua", "mine");
    assert_eq!((here.zaroff("new fresh").0, here.read("fresh/scripts/dog.lua").as_str()), (2, "mine"));
    here.zaroff("new copy --from tag");
    assert_eq!(here.json("run copy --ticks 50")["hash"], here.json("run tag --ticks 50")["hash"]);
}

#[test]
fn every_listed_scenario_passes_check() {
    let here = Pack::empty();
    let (_, listing, _) = here.zaroff("list");
    assert!(listing.contains("tag/playground") && listing.contains("flocking/starlings"));
    for name in listing.lines().filter_map(|line| line.split(' ').next()) {
        assert_eq!(here.zaroff(&format!("check {name} --quiet")).1, "ok: no mistakes in 1 scenario\n");
    }
}

#[test]
fn path_reads_a_bare_level_and_tables_as_people_write_them() {
    let here = Pack::empty();
    here.write("level.map", "\u{feff}type octile\r\nheight 3\r\nwidth 5\r\nmap\r\n.@.@.\r\n.@.@.\r\n...@.\r\n");
    for queries in [
        "1 0 2 0\n0 0 5 0\n",
        "sx\tsy\tgx\tgy\tlength\r\n1\t0\t2\t0\t5\r\n\r\n0\t0\t5\t0\t0",
        "id,gx,gy,sx,sy\n1,2,0,1,0\n2,5,0,0,0",
    ] {
        here.write("q.tsv", queries);
        assert_eq!(here.zaroff("path level.map --queries q.tsv").1, "5.00000\ninf\n", "{queries}");
    }
    here.write("q.tsv", "0.5 0.5 2.5 0.5");
    assert_eq!(here.zaroff("path level.map --queries q.tsv --clearance 0.6").1, "inf\n");
    here.write("q.tsv", "0 0 1 1\n0,5\t0\t1\t1");
    assert!(here.zaroff("path level.map --queries q.tsv").2.contains("q.tsv:2"));
}

#[cfg(all(unix, not(target_os = "macos")))]
#[test]
fn with_no_display_plain_zaroff_says_so_and_plays_in_the_terminal() {
    let (status, out, err) = Pack::empty().zaroff("");
    assert!(status == 0 && err.contains("display") && out.contains('#') && out.contains("rounds = "), "{out}{err}");
}

#[test]
fn open_carries_on_from_a_save_and_finds_its_scenario() {
    let pack = Pack::solo(&on_enter(""), "");
    pack.write("other.toml", "world.size = [9, 9]\n[groups.strangers]");
    assert_eq!(pack.zaroff("run test.toml --seed 7 --ticks 1190 --save late.save").0, 0);
    for command in ["open late.save", "open test.toml --load late.save"] {
        let (status, out, err) = pack.zaroff(command);
        assert!(status == 0 && err.contains("/test plays in the terminal") && out.contains("seed 7"), "{out}{err}");
    }
    let (status, _, err) = pack.zaroff("open other.toml --load late.save");
    assert!(status == 2 && err.contains("this save is of another scenario") && err.contains("late.save"), "{err}");
}

#[test]
fn check_warns_of_a_door_that_a_wall_blocks() {
    let door = "[doors.front]\nline = [[10, 4], [10, 5]]\n[walls.north]\nline = [[10, 0], [10, END]]";
    let warnings = |end: &str| Pack::solo(&on_enter(""), &door.replace("END", end)).zaroff("check .").2;
    assert!(warnings("9").contains("the door `front` is blocked by the wall `north`"));
    assert_eq!(warnings("4.1"), "");
}
