"""Runs the evacuation pack's larger scenarios in both gaits, against the RiMEA and IMO verification tests."""

from itertools import pairwise
from statistics import mean

from harness import GAITS, Checks, Metrics, Result, in_parallel, metrics, metrics_by_seed, seeds

SEEDS = seeds(full=5, sample=1)
GAP_SEEDS = seeds(full=50, sample=4)


def run_seeds(scenario: str, gait: str, settings: list[str], wanted: range = SEEDS) -> list[Metrics]:
    groups = ["people", "opposing"] if scenario in ("counterflow", "gap") else ["people"]
    gaits = [f"groups.{group}.gait={gait}" for group in groups]
    return metrics_by_seed(f"evacuation/{scenario}", gaits + settings, wanted)


def everyone_left(runs: list[Metrics]) -> bool:
    return all(run["inside"] == 0 for run in runs)


def rises(values: list[float]) -> bool:
    return all(earlier < later for earlier, later in pairwise(values))


def check_door(gait: str) -> Result:
    widths = [0.8, 1.0, 1.2, 1.6, 2.0]
    runs_by_width = {}
    for width in widths:
        runs_by_width[width] = run_seeds("door", gait, [f"walls.south.rect=[8, {2 + width}, 0.2, {3 - width}]"])
    flows = [mean(run["flow"] for run in runs) for runs in runs_by_width.values()]
    all_left = all(map(everyone_left, runs_by_width.values()))
    plausible_at_one_metre = all(1.2 <= run["flow"] <= 2.1 for run in runs_by_width[1.0])
    return Result(
        passed=all_left and rises(flows) and plausible_at_one_metre,
        description=f"{gait}: doors of {widths} m let through {[round(flow, 2) for flow in flows]} a second",
    )


def check_counterflow(gait: str) -> Result:
    counts = [0, 10, 50, 100]
    runs_by_count = [run_seeds("counterflow", gait, [f"groups.opposing.count={count}"]) for count in counts]
    times = [mean(run["seconds"] for run in runs) for runs in runs_by_count]
    return Result(
        passed=all(map(everyone_left, runs_by_count)) and rises(times),
        description=f"{gait}: against {counts}, the last is across in {[round(time) for time in times]} s",
    )


def check_gap(gait: str) -> Result:
    runs = run_seeds("gap", gait, [], GAP_SEEDS)
    times = [run["seconds"] for run in runs]
    return Result(
        passed=everyone_left(runs),
        description=f"{gait}: 25 get through 25 in {mean(times):.0f} s, and at worst {max(times):.0f} s",
    )


def check_exits(gait: str) -> Result:
    runs = in_parallel(lambda name: metrics(f"evacuation/{name}", f"groups.people.gait={gait}"), ["hall", "two-exits"])
    by_four, by_two = (run["seconds"] for run in runs)
    ratio = by_two / by_four
    return Result(
        passed=everyone_left(runs) and 1.6 <= ratio <= 2.4,
        description=f"{gait}: the hall empties in {by_four:.0f} s by four exits and {by_two:.0f} s by two: "
        f"{ratio:.2f} times",
    )


def main() -> None:
    checks = Checks("crowds")
    for check in (check_door, check_counterflow, check_gap, check_exits):
        for gait in GAITS:
            checks.add(check(gait))
    checks.finish()


if __name__ == "__main__":
    main()
