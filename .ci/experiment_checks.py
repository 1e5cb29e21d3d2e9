"""Repeats the two experiments of the 2005 paper, and checks that the shards of a sweep add up to the whole of it."""

import csv
import json
import math
import statistics
import subprocess
import tempfile
from pathlib import Path

import pursuit_levels
from harness import SHARED, ZAROFF, Checks, Result, metrics_by_seed, seeds, zaroff

Row = dict[str, str]

EXPERIMENT_SEEDS = 200
# For a 95% interval, with 199 degrees of freedom.
STUDENTS_T = 1.972
GENERATED_LEVELS = 20
SEEDS_FOR_LEVEL = 10
# The same, with 19.
STUDENTS_T_FOR_LEVELS = 2.093
FORAGER_SEEDS = seeds(full=10, sample=2)
SHARDS = ["1", "2", "3", "4"]


def sweep(pack: str, scenarios: list[str], folder: Path) -> list[list[Row]]:
    """The rows of each scenario, in the order of their seeds."""
    out = folder / f"{pack}.csv"
    varied = f"scenario={','.join(scenarios)}"
    zaroff("sweep", pack, "--seeds", f"1..{EXPERIMENT_SEEDS}", "--vary", varied, "--out", out)
    rows = list(csv.DictReader(out.read_text().splitlines()))
    return [[row for row in rows if row["scenario"] == scenario] for scenario in scenarios]


def survival_rate(rows: list[Row]) -> float:
    return statistics.mean(float(row["survived"]) for row in rows)


def check_pursuit(folder: Path) -> Result:
    before, after = map(survival_rate, sweep("pursuit", ["random", "least-visited"], folder))
    return Result(
        passed=after >= 0.7 and after >= 2.5 * before,
        description=f"the predator survives {before:.1%}, and {after:.1%} with least-visited search",
    )


def survival_on_level(pack: Path, scenario: str, number: int) -> float:
    file = pack / f"{scenario}-{number}.toml"
    file.write_text(f'extends = "{scenario}"\n{pursuit_levels.level(number)}')
    summary = json.loads(zaroff("sweep", file, "--seeds", f"1..{SEEDS_FOR_LEVEL}", "--json"))
    return float(summary["variants"][0]["metrics"]["survived"]["mean"])


def check_pursuit_on_generated_levels(folder: Path) -> Result:
    pack = folder / "pursuit"
    zaroff("new", pack, "--from", "pursuit")
    numbers = range(1, GENERATED_LEVELS + 1)
    before = [survival_on_level(pack, "random", number) for number in numbers]
    after = [survival_on_level(pack, "least-visited", number) for number in numbers]
    gains = [new - old for old, new in zip(before, after, strict=True)]
    gain = statistics.mean(gains)
    margin = STUDENTS_T_FOR_LEVELS * statistics.stdev(gains) / math.sqrt(GENERATED_LEVELS)
    return Result(
        passed=gain > margin,
        description=(
            f"on generated levels the predator survives {statistics.mean(before):.1%}, and "
            f"{statistics.mean(after):.1%} with least-visited search: {gain:+.1%} ± {margin:.1%}, "
            f"from {min(gains):+.0%} to {max(gains):+.0%} on a level"
        ),
    )


def check_laser_tag(folder: Path) -> list[Result]:
    alone, following = sweep("laser-tag", ["alone", "following"], folder)
    expected_signs = {"snipers_killed": 1, "infantry_lost": -1}
    results = []
    for metric, sign in expected_signs.items():
        pairs = zip(alone, following, strict=True)
        changes = [float(after[metric]) - float(before[metric]) for before, after in pairs]
        mean = statistics.mean(changes)
        margin = STUDENTS_T * statistics.stdev(changes) / math.sqrt(EXPERIMENT_SEEDS)
        description = f"following changes {metric} by {mean:+.2f} ± {margin:.2f}"
        results.append(Result(passed=sign * mean > margin, description=description))
    return results


def check_shards(folder: Path) -> Result:
    command = ["sweep", "laser-tag", "--seeds", "1..9", "--vary", "scenario=alone,following"]
    shard_command = [ZAROFF, *command, "--threads", "1", "--shard", "{}/4", "--out", str(folder / "shard{}.csv")]
    parallel = ["parallel", "--halt", "now,fail=1", "--quote", *shard_command, ":::", *SHARDS]
    subprocess.run(parallel, check=True, stdout=subprocess.DEVNULL)
    zaroff(*command, "--out", folder / "whole.csv")

    header, *whole = (folder / "whole.csv").read_text().splitlines()
    shards = [(folder / f"shard{number}.csv").read_text().splitlines() for number in SHARDS]
    same_headers = all(shard[0] == header for shard in shards)
    same_rows = sorted(row for shard in shards for row in shard[1:]) == sorted(whole)
    return Result(
        passed=same_headers and same_rows and len(whole) == 18,
        description=f"4 shards hold the same {len(whole)} rows as the whole sweep",
    )


def check_foragers() -> Result:
    runs = metrics_by_seed(SHARED / "examples/foragers", [], FORAGER_SEEDS)
    least = min(run["share_picking"] for run in runs)
    return Result(
        passed=least >= 0.85,
        description=f"the foragers pick at least {least:.1%} of the time on {len(runs)} seeds",
    )


def main() -> None:
    checks = Checks("experiments")
    if checks.has_shared("the foragers' learning"):
        checks.add(check_foragers())
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        checks.add(check_shards(folder))
        if checks.has_many_seeds("the pursuit and laser-tag experiments"):
            checks.add(check_pursuit(folder))
            checks.add(check_pursuit_on_generated_levels(folder))
            checks.add(*check_laser_tag(folder))
    checks.finish()


if __name__ == "__main__":
    main()
