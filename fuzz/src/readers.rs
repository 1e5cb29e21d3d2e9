//! How an input becomes the files of a pack, for each reader.

use std::path::Path;
use std::sync::LazyLock;

use tempfile::TempDir;
use xxhash_rust::xxh3::xxh3_64;
use zaroff_engine::{Builtins, Problems, Project, Sim};

use crate::queries::QueryFile;

pub type Reader = fn(&[u8]);

/// Parts the files of one input.
const SEPARATOR: &str = "\n=====\n";
const TICKS: usize = 2;
/// A larger run is only loaded, since stepping it would be slow and is no reading.
const MOST_AGENTS_STEPPED: usize = 50;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().expect("there is a folder for temporary files"));

pub fn named(name: &str) -> Option<Reader> {
    Some(match name {
        "tmx" => |bytes| level(bytes, &["m.tmx", "t.tsx", "a.tx", "m.tiled-project"]),
        "tmj" => |bytes| level(bytes, &["m.tmj", "t.tsx", "m.tiled-project"]),
        "world" => |bytes| level(bytes, &["m.world", "m_0_0.tmx", "m_1_0.tmx", "t.tsx"]),
        "ldtk" => |bytes| level(bytes, &["m.ldtk", "two.ldtkl"]),
        "map" => moving_ai,
        "scenario" => scenario,
        "script" => script,
        "queries" => |bytes| drop(QueryFile::parse(&String::from_utf8_lossy(bytes), Path::new("q.tsv"))),
        "zip" => archive,
        "save" => save,
        _ => return None,
    })
}

fn write(path: &str, contents: impl AsRef<[u8]>) {
    let file = FOLDER.path().join(path);
    std::fs::create_dir_all(file.parent().expect("it is in the folder")).expect("the folder can be made");
    std::fs::write(file, contents).expect("the file can be written");
}

/// Writes a part of the text to each of the files. Those for which there is none are left empty.
fn write_parts(text: &str, paths: &[&str]) {
    let mut parts = text.split(SEPARATOR);
    for path in paths {
        write(path, parts.next().unwrap_or_default());
    }
}

/// It has no standard library, which would take most of the time to compile.
fn project(target: &str) -> Result<Project, Problems> {
    Project::find(&FOLDER.path().join(target).to_string_lossy(), &Builtins::default())
}

fn run(target: &str) {
    step(project(target).and_then(|project| Sim::new(&project, 1)));
}

fn step(loaded: Result<Sim, Problems>) {
    let Ok(mut sim) = loaded else { return };
    if sim.poses().count() <= MOST_AGENTS_STEPPED {
        for _ in 0..TICKS {
            sim.step();
        }
    }
    assert!(sim.poses().all(|pose| pose.position.is_finite()));
}

/// The first line is the rest of `[world]`, with semicolons for its line breaks.
fn level(bytes: &[u8], paths: &[&str]) {
    let text = String::from_utf8_lossy(bytes);
    let (selectors, files) = text.split_once('\n').unwrap_or_default();
    write("s.toml", format!("[world]\nmap = '{}'\n{}", paths[0], selectors.replace(';', "\n")));
    write_parts(files, paths);
    run("s.toml");
}

fn moving_ai(bytes: &[u8]) {
    write("m.map", bytes);
    run("m.map");
}

fn scenario(bytes: &[u8]) {
    write("scripts/life.lua", "return { a = behavior {}, all = repertoire { behaviors = { 'a' } } }");
    write_parts(&String::from_utf8_lossy(bytes), &["s.toml", "pack.toml", "base.toml", "known.toml", "nodes.toml"]);
    run("s.toml");
}

fn script(bytes: &[u8]) {
    write("s.toml", "world.size = [9, 9]\nplaces.home.point = [1, 1]\ngroups.a = { count = 2, run = 'main' }");
    write("scripts/main.lua", bytes);
    run("s.toml");
}

fn archive(bytes: &[u8]) {
    write("a.zip", bytes);
    run("a.zip");
}

/// The input is a save of `fuzz/saved` without its header. It is given a true checksum, or nothing would get past that.
fn save(bytes: &[u8]) {
    let pack = concat!(env!("CARGO_MANIFEST_DIR"), "/saved");
    let project = Project::find(pack, &Builtins::default()).expect("the pack is there");
    let header = [b"zaroff save\n".as_slice(), &2u32.to_le_bytes(), &xxh3_64(bytes).to_le_bytes()].concat();
    drop(Sim::load(&project, &[&header, bytes].concat()));
}
