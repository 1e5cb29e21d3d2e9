//! Archives, and what a pack from a stranger cannot do.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::pack::Pack;

const LEVEL: &str = "type octile\nheight 2\nwidth 3\nmap\n...\n.@.\n";

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        match bytes.strip_prefix(b"-> ") {
            Some(target) => {
                archive.add_symlink(*name, str::from_utf8(target).unwrap(), SimpleFileOptions::DEFAULT).unwrap()
            }
            None => archive
                .start_file(*name, SimpleFileOptions::DEFAULT)
                .and_then(|()| Ok(archive.write_all(bytes)?))
                .unwrap(),
        }
    }
    archive.finish().unwrap().into_inner()
}

/// A folder with the guard pack in `guard`, and in `mine` one that extends it.
fn workshop() -> Pack {
    let guard = Pack::sample("guard");
    let folder = Pack::empty();
    assert_eq!(guard.command("pack . --out").arg(folder.path("guard.zip")).output().unwrap().status.code(), Some(0));
    zip::ZipArchive::new(std::fs::File::open(folder.path("guard.zip")).unwrap())
        .unwrap()
        .extract(folder.path("guard"))
        .unwrap();
    folder.write(
        "mine/pack.toml",
        "[dependencies]\nguard = { path = '../guard' } # the original\ntag = { builtin = 'tag' }",
    );
    folder.write("mine/night.toml", "extends = 'guard/yard'\n[groups.guards]\nspeed = 1.7");
    folder.write("mine/tests/quiet.toml", "extends = 'night'\n[test]\nexpect = ['arrests <= 1']");
    folder
}

#[test]
fn an_archive_is_reproducible_and_runs_alike_without_its_sources() {
    let folder = workshop();
    let hash = folder.json("run mine")["hash"].clone();
    folder.zaroff("pack mine");
    folder.write("mine/results.csv", "seed\n1\n");
    folder.write("mine/scripts/.night.lua.swp", "litter");
    folder.write("mine/night.toml", &folder.read("mine/night.toml"));
    folder.zaroff("pack mine --out again.zip");
    assert_eq!(std::fs::read(folder.path("mine.zip")).unwrap(), std::fs::read(folder.path("again.zip")).unwrap());

    for source in ["mine", "guard"] {
        std::fs::remove_dir_all(folder.path(source)).unwrap();
    }
    let elsewhere = Pack::empty();
    std::fs::copy(folder.path("mine.zip"), elsewhere.path("game.zip")).unwrap();
    zip::ZipArchive::new(std::fs::File::open(folder.path("mine.zip")).unwrap())
        .unwrap()
        .extract(elsewhere.path("unzipped"))
        .unwrap();
    // Two copies of one dependency are one pack.
    elsewhere
        .write("more/pack.toml", "[dependencies]\ngame = { path = '../game.zip' }\nguard = { path = '../guard.zip' }");
    elsewhere.write("more/more.toml", "extends = 'game/night'");
    std::fs::copy(folder.path("guard.zip"), elsewhere.path("guard.zip")).unwrap();
    assert_eq!(elsewhere.zaroff("pack more").0, 0);
    for target in ["game.zip", "game.zip/night", "unzipped", "more", "more.zip"] {
        assert_eq!(elsewhere.json(&format!("run {target}"))["hash"], hash, "{target}");
    }
    let (status, out, _) = elsewhere.zaroff("test game.zip");
    assert!(status == 0 && out.contains("quiet"), "{out}");
}

#[test]
fn a_pack_that_does_not_load_is_not_packed() {
    let folder = workshop();
    folder.write("mine/scripts/broken.lua", "return (");
    assert!(folder.zaroff("pack mine").0 == 2 && !folder.path("mine.zip").exists());
}

#[test]
fn a_folder_zipped_by_hand_runs() {
    let folder = Pack::empty();
    let files: [(&str, &[u8]); 3] = [
        ("my pack\\yard.toml", "[world]\nmap = 'maps/café.map'".as_bytes()),
        ("my pack/maps/cafe\u{301}.map", LEVEL.as_bytes()),
        ("__MACOSX/my pack/._yard.toml", b"\0\x05"),
    ];
    std::fs::write(folder.path("pack.zip"), zipped(&files)).unwrap();
    assert_eq!(folder.zaroff("run pack.zip --ticks 1").0, 0);
}

#[test]
fn unsafe_archives_are_refused() {
    let folder = Pack::empty();
    let yard = ("yard.toml", &b"[world]\nsize = [9, 9]"[..]);
    let refusal = |bytes: Vec<u8>| {
        std::fs::write(folder.path("pack.zip"), bytes).unwrap();
        let (status, _, err) = folder.zaroff("run pack.zip");
        assert_eq!(status, 2);
        err
    };
    for name in ["../up.lua", "scripts/../../up.lua", "/top.lua", "C:\\top.lua", "..\\up.lua"] {
        assert!(refusal(zipped(&[yard, (name, b"")])).contains("leads outside it"), "{name}");
    }
    assert!(refusal(zipped(&[yard, ("scripts/a.lua", b"-> ../../secret")])).contains("is a link"));
    assert!(refusal(zipped(&[yard, ("./yard.toml", b"")])).contains("twice"));
    assert!(
        refusal(zipped(&[yard, ("pack.toml", b"[dependencies]\nup = { path = '..' }")]))
            .contains("outside this archive")
    );
    assert!(refusal(zipped(&[yard])[..40].to_vec()).contains("not a zip archive"));
    let mut bomb = zipped(&[yard, ("maps/big", &vec![0; 257 << 20])]);
    assert!(refusal(bomb.clone()).contains("expands to more than 256 MB"));
    // The same, claiming to be small.
    let stated = (257u32 << 20).to_le_bytes();
    while let Some(at) = bomb.windows(4).position(|bytes| bytes == stated) {
        bomb[at..at + 4].copy_from_slice(&9u32.to_le_bytes());
    }
    assert!(refusal(bomb).contains("archive"));
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
fn a_pack_reads_only_itself_and_its_dependencies() {
    let folder = Pack::empty();
    folder.write("levels/a.map", LEVEL);
    folder.write("levels/other.toml", "[world]\nsize = [9, 9]");
    let absolute = folder.path("levels/a.map").display().to_string();
    let sized = "[world]\nsize = [9, 9]";
    for (scenario, words) in [
        ("[world]\nmap = '../levels/a.map'".to_owned(), "outside this pack"),
        ("[world]\nmap = 'maps/../../levels\\a.map'".to_owned(), "outside this pack"),
        (format!("[world]\nmap = '{absolute}'"), "outside this pack"),
        (format!("learned = '../levels/other.toml'\n{sized}"), "outside this pack"),
        (format!("{sized}\n[roadmap]\nfile = '../levels/other.toml'"), "outside this pack"),
        ("extends = '../levels/other'".to_owned(), "add `levels` to [dependencies]"),
    ] {
        folder.write("mine/yard.toml", &scenario);
        let (status, _, err) = folder.zaroff("run mine");
        assert!(status == 2 && err.contains(words), "{scenario}: {err}");
    }
    folder.write("mine/yard.toml", sized);
    assert_eq!(folder.zaroff("run mine --ticks 1 --set world.map=../levels/a.map").0, 0);
    folder.write("mine/pack.toml", "[dependencies]\nlevels = { path = '../levels' }");
    for path in ["../levels/a.map", "levels/a.map"] {
        folder.write("mine/yard.toml", &format!("[world]\nmap = '{path}'"));
        assert_eq!([folder.zaroff("pack mine").0, folder.zaroff("run mine.zip --ticks 1").0], [0, 0]);
    }
}

#[cfg(unix)]
#[test]
fn a_link_does_not_lead_out_of_a_pack() {
    for (link, target) in
        [("mine/scripts/a.lua", "private/a.lua"), ("mine/scripts/sub", "private"), ("mine/maps/b", "private/a.lua")]
    {
        let folder = Pack::empty();
        folder.write("private/a.lua", "secret words");
        folder.write("mine/yard.toml", "[world]\nsize = [9, 9]");
        std::fs::create_dir_all(folder.path(link).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(folder.path(target), folder.path(link)).unwrap();
        let (status, _, err) = folder.zaroff("pack mine");
        assert!(status == 2 && err.contains("outside its pack") && !err.contains("secret"), "{link}: {err}");
    }
}

#[test]
fn untidy_files_run_as_clean_ones_do() {
    let clean = Pack::sample("guard");
    let untidy = Pack::empty();
    let scripts = std::fs::read_dir(clean.path("scripts"))
        .unwrap()
        .map(|file| format!("scripts/{}", file.unwrap().file_name().display()));
    for file in scripts.chain(["yard.toml".into()]) {
        let text = clean.read(&file).replace("\r\n", "\n").replace('\n', "\r\n");
        untidy.write(&format!("mon jeu é/{}", file.replace("yard", "la cour à")), &format!("\u{feff}{text}"));
    }
    for litter in [
        "stylua.toml",
        "._yard.toml",
        "scripts/._guard.lua",
        "scripts/.guard.lua.swp",
        "scripts/guard.lua~",
        "scripts/#guard.lua#",
    ] {
        untidy.write(&format!("mon jeu é/{litter}"), "\0 = = =");
    }
    let output = untidy
        .command("run --json --set groups.guards.speed=2 --set tick_rate=20.0")
        .arg("mon jeu é")
        .output()
        .unwrap();
    let found: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(found["hash"], clean.json("run . --set groups.guards.speed=2.0")["hash"]);
}
