"""Measures searching and hiding over many seeds. docs/planning.md gives the figures."""

import csv
import math
import random
import shutil
import statistics
import tempfile
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from harness import SHARED, Result, metrics, report, zaroff

T = TypeVar("T")
ROOM, ROOMS_ACROSS, DOOR = 5, 4, 1.0
LONGEST = 1200

PLAYERS = f"""
rules = "found"
duration = {LONGEST}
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


def each(work: Callable[[int], T], seeds: Iterable[int]) -> list[T]:
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(work, seeds))


def house(seed: int) -> str:
    """Sixteen rooms, joined by closed doors along a random spanning tree and a few more. Every other hider is in a corner."""
    draw = random.Random(seed)
    rooms = [(x, y) for x in range(ROOMS_ACROSS) for y in range(ROOMS_ACROSS)]
    sides = [((x, y), other) for x, y in rooms for other in ((x + 1, y), (x, y + 1)) if other in rooms]
    draw.shuffle(sides)
    wing = {room: room for room in rooms}
    x, y = draw.choice(rooms)
    inset = [draw.choice([0.36, ROOM - 0.36]) if seed % 2 else draw.uniform(0.4, ROOM - 0.4) for _ in "xy"]
    text = f"at = [[{x * ROOM + inset[0]}, {y * ROOM + inset[1]}]]\n[world]\nsize = {[ROOM * ROOMS_ACROSS] * 2}\n"
    for number, (a, b) in enumerate(sides):

        def along(metres: float) -> list[float]:
            return [b[0] * ROOM + metres * (b[1] - a[1]), b[1] * ROOM + metres * (b[0] - a[0])]

        if wing[a] == wing[b] and draw.random() > 0.2:
            text += f"[walls.w{number}]\nline = {[along(0), along(ROOM)]}\n"
            continue
        wing = {room: wing[a] if label == wing[b] else label for room, label in wing.items()}
        gap = draw.uniform(0.5, ROOM - 0.5 - DOOR)
        text += f"[walls.w{number}]\nline = {[along(0), along(gap)]}\n[walls.v{number}]\nline = {[along(gap + DOOR), along(ROOM)]}\n"
        text += f"[doors.d{number}]\nline = {[along(gap), along(gap + DOOR)]}\n"
    return text


def houses(pack: Path) -> Result:
    def run(seed: int) -> dict[str, Any]:
        (pack / f"house{seed}.toml").write_text(PLAYERS + house(seed))
        return metrics(pack / f"house{seed}.toml", seed=seed)

    runs = each(run, range(200))
    missed = [seed for seed, run in enumerate(runs) if not run["found"]]
    median = statistics.median(run["seconds"] for run in runs)
    return not missed, f"found in {200 - len(missed)} of 200 houses, in a median {median:.0f} s; missed seeds {missed}"


def level(pack: Path, name: str) -> Result:
    shutil.copy(SHARED / f"levels/movingai/{name}.map", pack)
    (pack / f"{name}.toml").write_text(f'{PLAYERS}[world]\nmap = "{name}.map"\n')
    ways = [["groups.seeker.run=seek"], *(["groups.seeker.run=roam", f"groups.seeker.args.by={by}"] for by in ("stagger", "wander"))]
    runs = [each(lambda seed: metrics(pack / f"{name}.toml", *way, seed=seed), range(1, 101)) for way in ways]
    found = sum(run["found"] for run in runs[0])
    ours, walk, wander = (statistics.median(run["seconds"] for run in some) for some in runs)
    text = f"{name}: found {found} of 100, in a median {ours:.0f} s; a random walk takes {walk:.0f} s, and `wander` {wander:.0f} s"
    return found == 100 and ours < walk / 2, text


def longest_stall(trace: Path) -> float:
    """The longest that any player stayed within a metre of one spot while it was trying to get somewhere, in seconds."""
    anchors: dict[str, tuple[int, tuple[float, float]]] = {}
    longest = 0
    with trace.open() as rows:
        for row in csv.DictReader(rows):
            now = int(row["tick"]), (float(row["x"]), float(row["y"]))
            walking = any(word in row["activity"] for word in ("go_to", "chase:", "find:"))
            since = anchors.get(row["agent"], now)
            anchors[row["agent"]] = since if walking and math.dist(since[1], now[1]) < 1 else now
            longest = max(longest, now[0] - anchors[row["agent"]][0])
    return longest / 20


def village(pack: Path) -> Result:
    def run(seed: int) -> tuple[dict[str, Any], float]:
        trace = pack / f"{seed}.csv"
        text = zaroff("run", "hide-and-seek/village", "--threads", 1, "--seed", seed, "--trace", trace, "--set", "params.game.last_round=2")
        stall = longest_stall(trace)
        trace.unlink()
        return {name.strip(): float(value) for name, value in (line.split("=") for line in text.splitlines()[1:])}, stall

    runs = each(run, range(1, 101))
    safe, tagged = (sum(found[name] for found, _ in runs) for name in ("safe", "tagged"))
    share, whole, stall = safe / (safe + tagged), sum(found["rounds"] == 2 for found, _ in runs), max(stall for _, stall in runs)
    text = f"village: {share:.0%} of hiders got home; {whole} of 100 games finished two rounds; longest stall {stall:.1f} s"
    return 0.2 <= share <= 0.8 and whole == 100 and stall < 15, text


def cunning() -> Result:
    """One hider that never runs, so that every spot is searched for until it is found."""
    still = ["groups.hiders.count=1", "params.game.last_round=1", "duration=1200"]
    still += ["params.hider.keep_watch.nerve=3600", "params.hider.keep_watch.head_start=3600"]

    def mean_search(cunning: int) -> float:
        runs = each(lambda seed: metrics("hide-and-seek/village", *still, f"params.hider.lie_low.cunning={cunning}", seed=seed), range(1, 101))
        return statistics.mean(run["seconds_to_find"] for run in runs)

    chosen, chance = mean_search(1), mean_search(0)
    return chosen >= 1.5 * chance, f"village: chosen spots take {chosen:.0f} s to find and random ones {chance:.0f} s, {chosen / chance:.2f} times"


with tempfile.TemporaryDirectory() as folder:
    pack = Path(folder)
    (pack / "scripts").mkdir()
    for script, source in SCRIPTS.items():
        (pack / f"scripts/{script}.lua").write_text(source)
    report("search", [houses(pack), level(pack, "room-32-32-4"), level(pack, "maze-32-32-2"), village(pack), cunning()])
