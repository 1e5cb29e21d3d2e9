"""Runs the evacuation pack's larger scenarios in both gaits, against the RiMEA and IMO verification tests."""

from concurrent.futures import ThreadPoolExecutor
from statistics import mean

from harness import GAITS, Result, metrics, report

SEEDS = range(1, 6)
POOL = ThreadPoolExecutor(2)


def runs(scenario: str, gait: str, *settings: str, seeds: range = SEEDS) -> list[dict[str, float]]:
    groups = ["people", "opposing"] if scenario in ("counterflow", "gap") else ["people"]
    gaits = [f"groups.{group}.gait={gait}" for group in groups]
    return list(POOL.map(lambda seed: metrics(f"evacuation/{scenario}", *gaits, *settings, seed=seed), seeds))


def cleared(*series: list[dict[str, float]]) -> bool:
    return all(run["inside"] == 0 for one in series for run in one)


def rises(values: list[float]) -> bool:
    return all(a < b for a, b in zip(values, values[1:]))


def door(gait: str) -> Result:
    widths = [0.8, 1.0, 1.2, 1.6, 2.0]
    series = [runs("door", gait, f"walls.south.rect=[8, {2 + width}, 0.2, {3 - width}]") for width in widths]
    flows = [mean(run["flow"] for run in one) for one in series]
    passed = cleared(*series) and rises(flows) and all(1.2 <= run["flow"] <= 2.1 for run in series[1])
    return passed, f"{gait}: doors of {widths} m let through {[round(flow, 2) for flow in flows]} a second"


def counterflow(gait: str) -> Result:
    counts = [0, 10, 50, 100]
    series = [runs("counterflow", gait, f"groups.opposing.count={count}") for count in counts]
    times = [mean(run["seconds"] for run in one) for one in series]
    return cleared(*series) and rises(times), f"{gait}: against {counts}, the last is across in {[round(time) for time in times]} s"


def gap(gait: str) -> Result:
    series = runs("gap", gait, seeds=range(1, 51))
    times = [run["seconds"] for run in series]
    return cleared(series), f"{gait}: 25 get through 25 in {mean(times):.0f} s, and at worst {max(times):.0f} s"


def exits(gait: str) -> Result:
    four, two = POOL.map(lambda name: metrics(f"evacuation/{name}", f"groups.people.gait={gait}"), ["hall", "two-exits"])
    ratio = two["seconds"] / four["seconds"]
    passed = cleared([four, two]) and 1.6 <= ratio <= 2.4
    return passed, f"{gait}: the hall empties in {four['seconds']:.0f} s by four exits and {two['seconds']:.0f} s by two: {ratio:.2f} times"


report("crowds", [check(gait) for check in (door, counterflow, gap, exits) for gait in GAITS])
