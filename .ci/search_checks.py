"""Measures searching and hiding over many seeds. docs/planning.md gives the figures."""

import csv
import math
import shutil
import statistics
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness import SHARED, Checks, Metrics, Result, in_parallel, metrics, metrics_by_seed, seeds
from houses import house

HOUSE_SEEDS = seeds(full=200, sample=10, first=0)
SEEDS = seeds(full=100, sample=4)
LONGEST_SECONDS = 1200
TICKS_A_SECOND = 20

# It ends inside the hider's group, so that a house can say where the hider stands.
PLAYERS = f"""
rules = "found"
duration = {LONGEST_SECONDS}
[groups.seeker]
run = "seek"
gait = "steps"
sight = {{ range = 10, fov_deg = 120 }}
[groups.hider]
"""
SCRIPTS = {
    "seek": 'return behavior { run = { "go_to", target = find("hider") } }',
    "roam": """return machine { start = "roam", states = {
      roam = { run = function(self) return self.by == "wander" and { "wander", pause = 0 } or "stagger" end,
        transitions = { { when = function(_, agent) return agent:sees("hider") end, to = "go" } } },
      go = { run = { "go_to", target = "hider" } } } }""",
    # A random walk: a random heading, for two seconds, again and again.
    "stagger": """return machine { start = "leg", states = { leg = { transitions = { { after = 2, to = "leg" } },
      enter = function(_, agent) agent:steer(vec(1, 0):rotate(2 * math.pi * math.random())) end } } }""",
    "found": """local function found() return world:agents("seeker")[1]:reached("hider") end
      return rules { finished = found, metrics = function() return { found = found(), seconds = world.time } end }""",
}


@dataclass(frozen=True)
class TracePoint:
    """Where a player was at one tick."""

    tick: int
    position: tuple[float, float]


@dataclass(frozen=True)
class Game:
    metrics: Metrics
    longest_stall: float


def median_seconds(runs: list[Metrics]) -> float:
    return statistics.median(float(run["seconds"]) for run in runs)


def check_houses(pack: Path) -> Result:
    def search(seed: int) -> Metrics:
        scenario = pack / f"house{seed}.toml"
        scenario.write_text(PLAYERS + house(seed))
        return metrics(scenario, seed=seed)

    runs = in_parallel(search, HOUSE_SEEDS)
    missed = [seed for seed, run in zip(HOUSE_SEEDS, runs, strict=True) if not run["found"]]
    return Result(
        passed=not missed,
        description=f"found in {len(runs) - len(missed)} of {len(runs)} houses, "
        f"in a median {median_seconds(runs):.0f} s; missed seeds {missed}",
    )


def check_level(pack: Path, name: str) -> Result:
    shutil.copy(SHARED / f"levels/movingai/{name}.map", pack)
    scenario = pack / f"{name}.toml"
    scenario.write_text(f'{PLAYERS}[world]\nmap = "{name}.map"\n')

    def median_roaming(by: str) -> float:
        settings = ["groups.seeker.run=roam", f"groups.seeker.args.by={by}"]
        return median_seconds(metrics_by_seed(scenario, settings, SEEDS))

    searches = metrics_by_seed(scenario, ["groups.seeker.run=seek"], SEEDS)
    found = sum(run["found"] for run in searches)
    searching = median_seconds(searches)
    random_walk = median_roaming("stagger")
    wandering = median_roaming("wander")
    return Result(
        passed=found == len(SEEDS) and searching < random_walk / 2,
        description=f"{name}: found {found} of {len(SEEDS)}, in a median {searching:.0f} s; "
        f"a random walk takes {random_walk:.0f} s, and `wander` {wandering:.0f} s",
    )


def longest_stall(trace: Path) -> float:
    """The most seconds that any player stayed within a metre of one spot while it was trying to get somewhere."""
    stall_starts: dict[str, TracePoint] = {}
    longest = 0
    with trace.open() as rows:
        for row in csv.DictReader(rows):
            now = TracePoint(tick=int(row["tick"]), position=(float(row["x"]), float(row["y"])))
            start = stall_starts.get(row["agent"], now)
            walking = any(word in row["activity"] for word in ("go_to", "chase:", "find:"))
            stalled = walking and math.dist(start.position, now.position) < 1
            if not stalled:
                start = now
            stall_starts[row["agent"]] = start
            longest = max(longest, now.tick - start.tick)
    return longest / TICKS_A_SECOND


def check_games(folder: Path, scenario: str) -> Result:
    def play(seed: int) -> Game:
        trace = folder / f"{seed}.csv"
        found = metrics(f"hide-and-seek/{scenario}", "params.game.last_round=2", seed=seed, trace=trace)
        game = Game(metrics=found, longest_stall=longest_stall(trace))
        trace.unlink()
        return game

    games = in_parallel(play, SEEDS)
    safe = sum(game.metrics["safe"] for game in games)
    tagged = sum(game.metrics["tagged"] for game in games)
    share_safe = safe / (safe + tagged)
    finished = sum(game.metrics["rounds"] == 2 for game in games)
    stall = max(game.longest_stall for game in games)
    return Result(
        passed=0.2 <= share_safe <= 0.8 and finished == len(games) and stall < 15,
        description=f"{scenario}: {share_safe:.0%} of hiders got home; "
        f"{finished} of {len(games)} games finished two rounds; longest stall {stall:.1f} s",
    )


def mean_seconds_to_find(cunning: int) -> float:
    """There is one hider and it never runs, so every spot is searched for until it is found."""
    settings = [
        "groups.hiders.count=1",
        "params.game.last_round=1",
        "duration=1200",
        "params.hider.keep_watch.nerve=3600",
        "params.hider.keep_watch.head_start=3600",
        f"params.hider.lie_low.cunning={cunning}",
    ]
    runs = metrics_by_seed("hide-and-seek/village", settings, SEEDS)
    return statistics.mean(float(run["seconds_to_find"]) for run in runs)


def check_hiding_spots() -> Result:
    chosen = mean_seconds_to_find(cunning=1)
    random = mean_seconds_to_find(cunning=0)
    return Result(
        passed=chosen >= 1.5 * random,
        description=f"village: chosen spots take {chosen:.0f} s to find and random ones {random:.0f} s, "
        f"{chosen / random:.2f} times",
    )


def main() -> None:
    checks = Checks("search")
    with tempfile.TemporaryDirectory() as folder:
        pack = Path(folder)
        (pack / "scripts").mkdir()
        for script, source in SCRIPTS.items():
            (pack / f"scripts/{script}.lua").write_text(source)
        checks.add(check_houses(pack))
        if checks.has_shared("searches of Moving AI levels"):
            checks.add(check_level(pack, "room-32-32-4"))
            checks.add(check_level(pack, "maze-32-32-2"))
        checks.add(check_games(pack, "village"))
        checks.add(check_games(pack, "mansion"))
    if checks.has_many_seeds("chosen hiding spots against random ones"):
        checks.add(check_hiding_spots())
    checks.finish()


if __name__ == "__main__":
    main()
