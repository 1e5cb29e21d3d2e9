"""Loads every level in the shared folder, and compares paths on the Tiled and LDtk ones with the published lengths."""

import json
import shutil
import tempfile
from pathlib import Path

from harness import SHARED, Checks, Result, metrics, published_lengths, zaroff

LEVELS = SHARED / "levels"
FIXTURES = "tiled/rs-tiled/tiled_"
# One map in four encodings.
ENCODED_MAPS = [f"{FIXTURES}{name}.tmx" for name in ("csv", "base64_zlib", "base64_gzip", "base64_zstandard")]
# The selectors for each level's walls.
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
    **{level: ["layer:Tile Layer 1", "layer:Object group"] for level in ENCODED_MAPS},
    f"{FIXTURES}base64_zlib_infinite.tmx": ["layer:Ground"],
    f"{FIXTURES}object_template.tmx": ["property:property"],
    f"{FIXTURES}object_capsule.tmx": ["layer:Object Layer 1"],
    "tiled/pytiled_parser/infinite_map_b64/map.tmx": ["layer:Tile Layer 1"],
}
LENGTH_TABLES = {
    "tiled/kidscancode/level1.tmx": "kidscancode",
    "tiled/navmesh/map.tmx": "navmesh",
    "tiled/navmesh/map.json": "navmesh",
    "ldtk/Typical_TopDown_example.ldtk": "ldtk-topdown",
}


def level_arguments(level: str, solid: list[str]) -> list[object]:
    return [LEVELS / level, "--set", f"world.solid={json.dumps(solid)}"]


def picture(level: str, solid: list[str]) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "level.png"
        zaroff("run", *level_arguments(level, solid), "--ticks", 0, "--picture", file)
        return file.read_bytes()


def check_walls(level: str) -> Result:
    return Result(
        passed=picture(level, SOLID[level]) != picture(level, []),
        description=f"{level} loads, and has walls",
    )


def check_encodings() -> Result:
    pictures = {picture(level, SOLID[level]) for level in ENCODED_MAPS}
    return Result(passed=len(pictures) == 1, description="the four encodings of one map give one picture")


def check_path_lengths(level: str) -> Result:
    table = LEVELS / f"lengths/{LENGTH_TABLES[level]}.tsv"
    published = published_lengths(table)
    output = zaroff("path", *level_arguments(level, SOLID[level]), "--queries", table, "--clearance", 0.01)
    pairs = zip(map(float, output.split()), published, strict=True)
    worst = max(abs(ours - theirs) / theirs for ours, theirs in pairs)
    return Result(
        passed=worst <= 0.005,
        description=f"{len(published)} paths on {level}: worst relative error {worst:.1e}",
    )


def final_hash(target: Path) -> str:
    return str(json.loads(zaroff("run", target, "--json"))["hash"])


def check_archive() -> Result:
    """A pack with a dependency runs alike from its archive, once both folders have been deleted."""
    with tempfile.TemporaryDirectory() as folder:
        dependency = Path(folder) / "guard"
        pack = Path(folder) / "mine"
        archive = Path(folder) / "mine.zip"
        shutil.copytree(SHARED / "examples/guard", dependency, copy_function=shutil.copyfile)
        pack.mkdir()
        (pack / "pack.toml").write_text('[dependencies]\nguard = { path = "../guard" }\n')
        (pack / "night.toml").write_text('extends = "guard/yard"\n[groups.guards]\nspeed = 2.2\n')
        before = final_hash(pack)
        zaroff("pack", pack, "--out", archive)
        shutil.rmtree(dependency)
        shutil.rmtree(pack)
        after = final_hash(archive)
        return Result(
            passed=before == after,
            description=f"a pack on top of the guard has the hash {before}, and zipped {after}: {metrics(archive)}",
        )


def main() -> None:
    checks = Checks("levels")
    if checks.has_shared("other people's levels, their path lengths, and an archive of the guard"):
        for grid in LEVELS.glob("movingai/*.map"):
            zaroff("check", grid)
        checks.add(*map(check_walls, SOLID))
        checks.add(check_encodings())
        checks.add(*map(check_path_lengths, LENGTH_TABLES))
        checks.add(check_archive())
    checks.finish()


if __name__ == "__main__":
    main()
