"""Repeats the two experiments of the 2005 paper, and checks that shards run by GNU parallel add up to the whole sweep."""

import csv
import math
import statistics
import subprocess
import tempfile
from pathlib import Path

from harness import SHARED, ZAROFF, Result, metrics, report, zaroff

SEEDS = 200
# Student's t for 199 degrees of freedom.
T = 1.972


def sweep(pack: str, scenarios: list[str], folder: Path) -> list[list[dict[str, str]]]:
    """The rows of each scenario, in the order of their seeds."""
    out = folder / f"{pack}.csv"
    zaroff("sweep", pack, "--seeds", f"1..{SEEDS}", "--vary", f"scenario={','.join(scenarios)}", "--out", out)
    rows = list(csv.DictReader(out.read_text().splitlines()))
    return [[row for row in rows if row["scenario"] == scenario] for scenario in scenarios]


def pursuit(folder: Path) -> Result:
    before, after = (
        statistics.mean(float(row["survived"]) for row in rows) for rows in sweep("pursuit", ["random", "least-visited"], folder)
    )
    return after >= 0.7 and after >= 2.5 * before, f"the predator survives {before:.1%}, and {after:.1%} with least-visited search"


def laser_tag(folder: Path) -> list[Result]:
    alone, following = sweep("laser-tag", ["alone", "following"], folder)
    results = []
    for metric, sign in [("snipers_killed", 1), ("infantry_lost", -1)]:
        changes = [float(b[metric]) - float(a[metric]) for a, b in zip(alone, following, strict=True)]
        mean, margin = statistics.mean(changes), T * statistics.stdev(changes) / math.sqrt(SEEDS)
        results.append((sign * mean > margin, f"following changes {metric} by {mean:+.2f} ± {margin:.2f}"))
    return results


def shards(folder: Path) -> Result:
    command = ["sweep", "laser-tag", "--seeds", "1..9", "--vary", "scenario=alone,following"]
    each = [ZAROFF, *command, "--threads", "1", "--shard", "{}/4", "--out", folder / "shard{}.csv"]
    subprocess.run(["parallel", "--halt", "now,fail=1", "--quote", *each, ":::", *"1234"], check=True, stdout=subprocess.DEVNULL)
    zaroff(*command, "--out", folder / "whole.csv")
    header, *whole = (folder / "whole.csv").read_text().splitlines()
    parts = [(folder / f"shard{number}.csv").read_text().splitlines() for number in "1234"]
    same = all(part[0] == header for part in parts) and sorted(row for part in parts for row in part[1:]) == sorted(whole)
    return same and len(whole) == 18, f"4 shards hold the same {len(whole)} rows as the whole sweep"


def foragers() -> Result:
    least = min(metrics(SHARED / "examples/foragers", seed=seed)["share_picking"] for seed in range(1, 11))
    return least >= 0.85, f"the foragers pick at least {least:.1%} of the time on 10 seeds"


with tempfile.TemporaryDirectory() as name:
    report("experiments", [foragers(), shards(Path(name)), pursuit(Path(name)), *laser_tag(Path(name))])
