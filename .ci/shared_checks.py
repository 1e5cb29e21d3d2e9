"""Checks the program against the examples, levels and published path lengths in the shared folder.

usage: shared_checks.py ZAROFF SHARED
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ZAROFF, SHARED = sys.argv[1], Path(sys.argv[2])
GAITS = ["steps", "forces"]

CROSSING = """
rules = "count"
duration = 600
[world]
map = "room-64-64-8.map"
[places.start]
rect = [1, 1, 7, 7]
[places.goal]
rect = [57, 57, 7, 7]
[groups.walkers]
count = 100
spawn = "start"
run = "go_to"
args = { target = "goal" }
"""
COUNT = """
return rules {
  start = function(self) self.there, self.arrived = {}, 0 end,
  update = function(self)
    for _, agent in ipairs(world:agents()) do
      if not self.there[agent] and world:place("goal"):contains(agent) then
        self.there[agent], self.arrived = true, self.arrived + 1
      end
    end
  end,
  finished = function(self) return self.arrived == 100 end,
  metrics = function(self) return { arrived = self.arrived, seconds = world.time } end,
}
"""


def zaroff(*arguments: object) -> str:
    return subprocess.run([ZAROFF, *map(str, arguments)], check=True, stdout=subprocess.PIPE, text=True).stdout


def metrics(target: Path, *arguments: object) -> dict[str, float]:
    return json.loads(zaroff("run", target, "--json", *arguments))["metrics"]


def guard(gait: str) -> tuple[bool, str]:
    pack = SHARED / "examples/guard"
    zaroff("check", pack)
    found = metrics(pack, "--set", f"groups.guards.gait={gait}", "--set", f"groups.thieves.gait={gait}")
    return found["arrests"] == 1 and found["seconds"] < 90, f"the guard with {gait}: {found}"


def lengths(name: str) -> tuple[bool, str]:
    table = SHARED / f"levels/lengths/{name}.tsv"
    published = [float(line.split()[4]) for line in table.read_text().splitlines()[1:]]
    ours = map(float, zaroff("path", SHARED / f"levels/movingai/{name}.map", "--queries", table).split())
    worst = max(abs(mine - theirs) / max(theirs, 1e-9) for mine, theirs in zip(ours, published, strict=True))
    return worst <= 0.001, f"{len(published)} paths on {name}: worst relative error {worst:.1e}"


def crossing(gait: str) -> tuple[bool, str]:
    with tempfile.TemporaryDirectory() as folder:
        pack = Path(folder)
        shutil.copy(SHARED / "levels/movingai/room-64-64-8.map", pack)
        (pack / "crossing.toml").write_text(CROSSING)
        (pack / "scripts").mkdir()
        (pack / "scripts/count.lua").write_text(COUNT)
        found = metrics(pack, "--set", f"groups.walkers.gait={gait}")
    return found["arrived"] == 100, f"100 agents across room-64-64-8 with {gait}: {found}"


results = [*map(guard, GAITS), *map(lengths, ["arena", "maze512-2-5", "Milan_1_1024"]), *map(crossing, GAITS)]
for passed, description in results:
    print("ok    " if passed else "FAILED", description)
failures = sum(not passed for passed, _ in results)
print(f"shared: {len(results) - failures} passed, {failures} failed")
sys.exit(failures > 0)
