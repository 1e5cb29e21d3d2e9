"""Loads every level in the shared folder, and compares paths on the Tiled and LDtk ones with the published lengths."""

import json
import shutil
import tempfile
from pathlib import Path

from harness import SHARED, Result, metrics, report, zaroff

LEVELS = SHARED / "levels"
FIXTURES = "tiled/rs-tiled/tiled_"
TWINS = [f"{FIXTURES}{name}.tmx" for name in ("csv", "base64_zlib", "base64_gzip", "base64_zstandard")]
SOLID = {
    "ldtk/Typical_TopDown_example.ldtk": ["layer:Collisions"],
    "ldtk/SeparateLevelFiles.ldtk": ["layer:IntGrid"],
    "tiled/kidscancode/level1.tmx": ["name:wall"],
    "tiled/navmesh/map.tmx": ["layer:walls"],
    "tiled/navmesh/map.json": ["layer:walls"],
    "tiled/phaser-matter/level.tmx": ["property:collides"],
    "tiled/bevy_ecs_tiled/maps/orthogonal/group_layers.tmx": ["layer:Collisions"],
    "tiled/bevy_ecs_tiled/maps/orthogonal/infinite.tmx": ["layer:Collisions", "name:collision"],
    "tiled/sti/tmx/objects.tmx": ["property:collidable"],
    "tiled/bonfire/top_down/map.json": ["layer:wall"],
    "tiled/bonfire/tiled_example.tmj": ["layer:walls"],
    "tiled/sticker-knight/sandbox.tmx": ["property:bodyType=static"],
    **{twin: ["layer:Tile Layer 1", "layer:Object group"] for twin in TWINS},
    f"{FIXTURES}base64_zlib_infinite.tmx": ["layer:Ground"],
    f"{FIXTURES}object_template.tmx": ["property:property"],
    f"{FIXTURES}object_capsule.tmx": ["layer:Object Layer 1"],
    "tiled/pytiled_parser/infinite_map_b64/map.tmx": ["layer:Tile Layer 1"],
}
TABLES = {
    "tiled/kidscancode/level1.tmx": "kidscancode",
    "tiled/navmesh/map.tmx": "navmesh",
    "tiled/navmesh/map.json": "navmesh",
    "ldtk/Typical_TopDown_example.ldtk": "ldtk-topdown",
}


def target(level: str, solid: list[str]) -> list[object]:
    return [LEVELS / level, "--set", f"world.solid={json.dumps(solid)}"]


def picture(level: str, solid: list[str]) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        zaroff("run", *target(level, solid), "--ticks", 0, "--picture", Path(folder) / "level.png")
        return (Path(folder) / "level.png").read_bytes()


def has_walls(level: str) -> Result:
    return picture(level, SOLID[level]) != picture(level, []), f"{level} loads, and has walls"


def lengths(level: str) -> Result:
    table = LEVELS / f"lengths/{TABLES[level]}.tsv"
    published = [float(line.split()[4]) for line in table.read_text().splitlines()[1:]]
    ours = map(float, zaroff("path", *target(level, SOLID[level]), "--queries", table, "--clearance", 0.01).split())
    worst = max(abs(mine - theirs) / theirs for mine, theirs in zip(ours, published, strict=True))
    return worst <= 0.005, f"{len(published)} paths on {level}: worst relative error {worst:.1e}"


def shipped() -> Result:
    with tempfile.TemporaryDirectory() as folder:
        guard, mine, archive = (Path(folder) / name for name in ("guard", "mine", "mine.zip"))
        shutil.copytree(SHARED / "examples/guard", guard, copy_function=shutil.copyfile)
        mine.mkdir()
        (mine / "pack.toml").write_text('[dependencies]\nguard = { path = "../guard" }\n')
        (mine / "night.toml").write_text('extends = "guard/yard"\n[groups.guards]\nspeed = 2.2\n')
        before = json.loads(zaroff("run", mine, "--json"))["hash"]
        zaroff("pack", mine, "--out", archive)
        shutil.rmtree(guard)
        shutil.rmtree(mine)
        after = json.loads(zaroff("run", archive, "--json"))["hash"]
        return before == after, f"a pack on top of the guard has the hash {before}, and zipped {after}: {metrics(archive)}"


for grid in LEVELS.glob("movingai/*.map"):
    zaroff("check", grid)
alike = len({picture(twin, SOLID[twin]) for twin in TWINS}) == 1, "the four encodings of one map give one picture"
report("levels", [*map(has_walls, SOLID), alike, *map(lengths, TABLES), shipped()])
