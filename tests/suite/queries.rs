//! The queries of `zaroff path`, as people and spreadsheets save them. No row or column is misread in silence.

use crate::pack::Pack;

const ANSWERS: &str = "5.00000\n7.50000\n";

fn path(queries: &str) -> (i32, String, String) {
    let pack = Pack::new("");
    pack.write("q.txt", queries);
    pack.zaroff("path . --queries q.txt")
}

#[test]
fn every_way_of_writing_a_table_gives_the_same_answers() {
    for queries in [
        "1 1 4 5\n2 2 2 9.5",
        "\u{feff}sx,sy,gx,gy\r\n1, 1, 4, 5\r\n,,,\r\n2,2,2,9.5\r\n",
        "sep=;\nRun 3, of 2024\n\nid;GY;gx;sx;sy\n7;5;4;1;1\n8;9.5;2;2;2",
        "note,Start X (m),Start Y (m),Goal X (m),Goal Y (m)\n\"a; b, c\",1,1,4,5\n#N/A,2,2,2,9.5",
        "id\tx1\ty1\tx2\ty2\n9\t1\t1\t4\t5\n# 9\t0\t0\t0\t0\n#9\t0\t0\t0\t0\n9\t2\t2\t2\t9.5",
        "run,sx,sy,gx,gy\n#1,1,1,4,5\n#2,2,2,2,9.5",
        "########\n# sx gx sy gy\n1 4 1 5 # one, two, 3, 4\n2 2\t2 9.5",
    ] {
        assert_eq!(path(queries), (0, ANSWERS.into(), String::new()), "{queries}");
    }
}

#[test]
fn a_row_that_cannot_be_read_is_refused_with_its_line_and_the_cause() {
    for (queries, cause) in [
        ("sx\tsy\tgx\tgy\n#N/A\t1\t4\t5", "a spreadsheet's error"),
        ("1,1,4,5\n#DIV/0!,#REF!,####,#NAME?", "a spreadsheet's error"),
        ("sx sy gx gy\nNaN NaN NaN NaN", "not a number"),
        ("sx;sy;gx;gy\n1,5;1;4;5", "a comma may mark decimals"),
        ("sx,sy,gx,gy\n1,5,1,4,5", "more cells than the 4 of its header"),
        ("sx,sy,gx,gy\n1,,4,5", "has no `sy`"),
        ("# title\nid,sx,sy,gx,goal\n1,1,1,4,5", "not all of `sx sy gx gy`"),
        ("# title\nsx,sy,gx,gy,sx\n1,1,1,4,5", "two columns are called `sx`"),
    ] {
        let (status, out, err) = path(queries);
        assert!(status == 2 && out.is_empty() && err.contains(cause) && err.contains("q.txt:2"), "{queries}: {err}");
    }
}

#[test]
fn what_may_not_be_meant_is_answered_with_a_warning() {
    for (queries, warning) in [
        ("1 1 4 5 5\n2 2 2 9.5 7.5", "the first four are taken"),
        ("sx sy gx gy\nm m m m\n1 1 4 5\n2 2 2 9.5", "gets no answer"),
    ] {
        let (status, out, err) = path(queries);
        assert!(status == 0 && out == ANSWERS && err.contains(warning), "{queries}: {err}");
    }
}

#[test]
fn a_file_in_another_encoding_and_a_point_off_the_map_are_named_as_such() {
    assert!(path("1 1 400 5").2.contains("is outside the world"));
    let pack = Pack::new("");
    std::fs::write(pack.path("q.txt"), b"d\xe9part\n1 1 4 5").unwrap();
    assert!(pack.zaroff("path . --queries q.txt").2.contains("save it again as \"CSV UTF-8\""));
}

#[test]
fn a_moving_ai_scenario_runs_between_the_middles_of_cells() {
    let pack = Pack::empty();
    pack.write("m.map", "type octile\nheight 4\nwidth 4\nmap\n...@\n..@.\n.@..\n@...\n");
    pack.write("m.scen", "version 1\n0\tmy m.map\t4\t4\t0\t0\t1\t1\t1.41421356\n0 m.map 4 4 0 0 3 3 0\n");
    assert_eq!(pack.zaroff("path m.map --queries m.scen").1, "1.41421\ninf\n");
    assert_eq!(pack.zaroff("path m.map --queries m.scen --set world.cell=2").1, "2.82843\ninf\n");
    pack.edit("m.scen", "3 3 0", "3 x 0");
    assert!(pack.zaroff("path m.map --queries m.scen").2.contains("m.scen:3"));
}
