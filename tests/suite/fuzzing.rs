//! The promise: a damaged file loads, or is refused with a place and a reason. It never panics or hangs.
//! `ZAROFF_CASES` multiplies the number of tries.

use std::panic::{AssertUnwindSafe, catch_unwind};

use zaroff::Sim;

use crate::dice::Dice;
use crate::pack::Pack;

/// Each file of the `formats` pack, and a scenario that reads it.
const FILES: [(&str, &str); 13] = [
    ("pack.toml", "drawn"),
    ("drawn.toml", "drawn"),
    ("known.toml", "drawn"),
    ("nodes.toml", "drawn"),
    ("tests/still.toml", "tests/still"),
    ("tmx.toml", "tmx"),
    ("maps/a.tmx", "tmx"),
    ("maps/t.tsx", "tmx"),
    ("maps/rock.tx", "tmx"),
    ("maps/a.tmj", "tmj"),
    ("maps/a.ldtk", "ldtk"),
    ("maps/a/Two.ldtkl", "ldtk"),
    ("maps/a.map", "grid"),
];
const NUMBERS: &str = "0 -1 1 3 0.001 1e-30 -0.5 999 65536 2147483647 -2147483649 4294967295 9223372036854775807 1e19 3e38 -1e300 nan inf";
const OTHERS: [&str; 10] = ["", "\"\"", "[]", "{}", "null", "true", "é", "\n", "[[0, 0]]", "\"../..\""];

/// One to three changes, most of which leave the syntax whole so that they get past the first check.
fn mutated(text: &str, dice: &mut Dice) -> String {
    let kind = |c: char| (c.is_ascii_digit() || c == '.', c.is_alphabetic() || c == '_');
    let characters: Vec<char> = text.chars().collect();
    let words = characters.chunk_by(|&a, &b| kind(a) == kind(b) && kind(a) != (false, false));
    let mut words: Vec<String> = words.map(String::from_iter).collect();
    let numbers: Vec<usize> = (0..words.len()).filter(|&at| words[at].parse::<f64>().is_ok()).collect();
    let extremes: Vec<&str> = NUMBERS.split(' ').collect();
    for _ in 0..=dice.below(3) {
        let at = dice.below(words.len());
        let other = dice.below(words.len());
        match dice.below(10) {
            0..6 if !numbers.is_empty() => words[dice.pick(&numbers)] = dice.pick(&extremes).into(),
            6 if !numbers.is_empty() => words[dice.pick(&numbers)] = dice.pick(&OTHERS).into(),
            7 => words[at] = words[other].clone(),
            8 => {
                for word in words.iter_mut().skip(at).take(dice.below(12)) {
                    word.clear();
                }
            }
            _ => words[at] = dice.pick(&OTHERS).into(),
        }
    }
    words.concat()
}

/// `Ok` with whether it loaded.
fn attempt(target: &std::path::Path) -> std::thread::Result<bool> {
    catch_unwind(AssertUnwindSafe(|| {
        let sim = zaroff::project(target.to_str().unwrap()).and_then(|project| Sim::new(&project.threads(1), 1));
        let stepped = sim.map(|mut sim| {
            let ticks = if sim.poses().count() < 100 { 3 } else { 0 };
            for _ in 0..ticks {
                sim.step();
            }
            assert!(sim.poses().all(|pose| pose.position.is_finite()));
        });
        stepped.map_err(|problems| assert!(problems.0.iter().all(|it| !it.file.is_empty()), "{problems}")).is_ok()
    }))
}

#[test]
fn damaged_scenarios_levels_and_utilities_load_or_are_refused() {
    let pack = Pack::sample("formats");
    let mut outcomes = [0; 2];
    let mut panics = Vec::new();
    for (seed, mut dice) in Dice::cases(260) {
        let (file, scenario) = FILES[seed as usize % FILES.len()];
        let whole = pack.read(file);
        let damaged = mutated(&whole, &mut dice);
        pack.write(file, &damaged);
        match attempt(&pack.path(&format!("{scenario}.toml"))) {
            Ok(loaded) => outcomes[usize::from(loaded)] += 1,
            Err(_) => {
                panics.push((seed, file, damaged.lines().filter(|line| !whole.contains(line)).collect::<String>()))
            }
        }
        pack.write(file, &whole);
    }
    assert!(panics.is_empty(), "{panics:#?}");
    assert!(outcomes[0] > 50 && outcomes[1] > 50, "{outcomes:?}");
}

#[test]
fn damaged_archives_and_queries_load_or_are_refused() {
    let pack = Pack::sample("formats");
    assert_eq!(pack.zaroff("pack . --out whole.zip").0, 0);
    let archive = std::fs::read(pack.path("whole.zip")).unwrap();
    let queries = pack.read("queries.tsv");
    for (seed, mut dice) in Dice::cases(20) {
        let mut bytes = archive.clone();
        for _ in 0..3 {
            bytes[dice.below(archive.len())] = dice.pick(&[0, 1, 127, 255]);
        }
        std::fs::write(pack.path("damaged.zip"), bytes).unwrap();
        assert!(attempt(&pack.path("damaged.zip")).is_ok(), "seed {seed}");
        pack.write("queries.tsv", &mutated(&queries, &mut dice));
        let (status, _, err) = pack.zaroff("path grid.toml --queries queries.tsv");
        assert!(status == 0 || (status == 2 && err.contains("queries.tsv:")), "seed {seed}: {err}");
    }
}
