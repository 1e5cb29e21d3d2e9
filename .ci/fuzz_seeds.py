"""Writes the inputs that the fuzzing of each reader starts from, out of the project's own sample files.

Usage: fuzz_seeds.py ZAROFF CORPUS_FOLDER. `fuzz/src/readers.rs` says how an input is laid out.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
FORMATS = ROOT / "tests/data/packs/formats"
LEVELS = ROOT / "tests/data/packs/levels"
SEPARATOR = "\n=====\n"
SAVE_HEADER_BYTES = 24
ORIENTATIONS = ["isometric", "staggered", "hexagonal"]
LARGEST_SCRIPT_BYTES = 3000
LUAU = """const N = 2
@[deprecated] local function f(t: { n: number }) t.n ^= N; t[1] /= vec(1, 2) return `{t.n < t.m}` end
return behavior { enter = function(_, agent) print(("%s"):format(agent:nearest("a", 3)), pcall(f, { n = 1 })) end }
"""


def first_text(folder: Path, pattern: str) -> str:
    return next((file.read_text() for file in sorted(folder.rglob(pattern))), "")


def compact(text: str) -> str:
    return json.dumps(json.loads(text), separators=(",", ":")) if text.lstrip().startswith("{") else text


def level_seeds(extension: str, other_files: list[str]) -> list[str]:
    seeds = []
    for scenario in sorted([*FORMATS.glob("*.toml"), *LEVELS.glob("*/*.toml")]):
        lines = scenario.read_text().split("[world]\n")[-1].splitlines()
        map_line = next((line for line in lines if line.startswith("map") and f".{extension}" in line), None)
        if map_line:
            selectors = ";".join(line for line in lines if line != map_line and not line.startswith("run"))
            level = (scenario.parent / map_line.split("=")[1].strip(" \"'")).read_text()
            for template in scenario.parent.rglob("*.tx"):
                level = level.replace(template.name, "a.tx")
            parts = [level, *(first_text(scenario.parent, pattern) for pattern in other_files)]
            seeds.append(f"{selectors}\n" + SEPARATOR.join(map(compact, parts)).replace("a/Two.ldtkl", "two.ldtkl"))
    return seeds + [seeds[0].replace("orthogonal", it) for it in ORIENTATIONS if "orthogonal" in seeds[0]]


def world_seeds() -> list[str]:
    maps = [first_text(LEVELS / "tile-order", "*.tmx"), first_text(LEVELS / "tmj-class-members", "*.tmx")]
    listed = {"maps": [{"fileName": "m_0_0.tmx", "x": -128, "y": 0}, {"fileName": "m_1_0.tmx", "x": 0, "y": 16}]}
    pattern = {"patterns": [{"regexp": r"m_(\d+)_(\d+)", "multiplierX": 128, "multiplierY": 64, "offsetX": 1}]}
    selectors = "solid='layer:Starts';places='layer:P'\n"
    worlds = [selectors + SEPARATOR.join([json.dumps(world), *maps]) for world in (listed, pattern)]
    return worlds + [worlds[0].replace("orthogonal", orientation) for orientation in ORIENTATIONS]


def scenario_seeds() -> list[str]:
    sidecars = [(FORMATS / name).read_text() for name in ("known.toml", "nodes.toml")]
    base = "world.size = [9, 9]\ngroups.b = { count = 2, speed = { min = 1, max = 2 } }"
    scenarios = [FORMATS / "drawn.toml", ROOT / "fuzz/saved/s.toml", *sorted(ROOT.glob("scenarios/*/*.toml"))]
    texts = ["extends = 'base'\nremove = ['groups.b.speed']\ngroups.c.extends = 'base/b'"]
    for file in scenarios:
        lines = file.read_text().splitlines()
        texts.append("\n".join(line for line in lines if not line.startswith(("#", "run", "rules"))))
    return [SEPARATOR.join([text, "format = 1\nversion = '1.0.0'", base, *sidecars]) for text in texts]


def made_by_zaroff(program: str, arguments: list[str]) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "made.zip"
        subprocess.run([program, *arguments, file], check=True, capture_output=True)
        return file.read_bytes()


def all_seeds(program: str) -> dict[str, list[bytes]]:
    scripts = [file.read_text() for file in sorted([*ROOT.glob("scripts/*.lua"), *ROOT.glob("fuzz/saved/*/*.lua")])]
    texts = {
        "tmx": level_seeds("tmx", ["*.tsx", "*.tx", "*.tiled-project"]),
        "tmj": level_seeds("tmj", ["*.tsx", "*.tiled-project"]),
        "world": world_seeds(),
        "ldtk": level_seeds("ldtk", ["*.ldtkl"]),
        "map": [first_text(FORMATS, "*.map")],
        "scenario": scenario_seeds(),
        "script": [LUAU, *(text for text in scripts if len(text) <= LARGEST_SCRIPT_BYTES)],
        "queries": [first_text(FORMATS, "*.tsv"), 'id,gx,gy,sx,sy\n"a",1,2,3,#N/A', "version 1\n0 m 4 4 0 0 1 1 1"],
    }
    seeds = {reader: [text.encode() for text in inputs] for reader, inputs in texts.items()}
    saved = str(ROOT / "fuzz/saved")
    seeds["zip"] = [made_by_zaroff(program, ["pack", saved, "--out"])]
    seeds["save"] = [made_by_zaroff(program, ["run", saved, "--ticks", "20", "--save"])[SAVE_HEADER_BYTES:]]
    return seeds


def main() -> None:
    program, corpus = sys.argv[1:]
    for reader, inputs in all_seeds(program).items():
        folder = Path(corpus) / reader
        folder.mkdir(parents=True, exist_ok=True)
        for number, contents in enumerate(inputs):
            (folder / f"seed-{number}").write_bytes(contents)


if __name__ == "__main__":
    main()
