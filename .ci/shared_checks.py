"""Checks the program against the examples, levels, path lengths and plans in the shared folder."""

import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

from harness import GAITS, SHARED, Result, metrics, report, zaroff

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


def guard(gait: str) -> Result:
    pack = SHARED / "examples/guard"
    zaroff("check", pack)
    found = metrics(pack, f"groups.guards.gait={gait}", f"groups.thieves.gait={gait}")
    return found["arrests"] == 1 and found["seconds"] < 90, f"the guard with {gait}: {found}"


def lengths(name: str) -> Result:
    table = SHARED / f"levels/lengths/{name}.tsv"
    published = [float(line.split()[4]) for line in table.read_text().splitlines()[1:]]
    ours = map(float, zaroff("path", SHARED / f"levels/movingai/{name}.map", "--queries", table).split())
    worst = max(abs(mine - theirs) / max(theirs, 1e-9) for mine, theirs in zip(ours, published, strict=True))
    return worst <= 0.001, f"{len(published)} paths on {name}: worst relative error {worst:.1e}"


def crossing(gait: str) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        pack = Path(folder)
        shutil.copy(SHARED / "levels/movingai/room-64-64-8.map", pack)
        (pack / "crossing.toml").write_text(CROSSING)
        (pack / "scripts").mkdir()
        (pack / "scripts/count.lua").write_text(COUNT)
        found = metrics(pack, f"groups.walkers.gait={gait}")
    return found["arrived"] == 100, f"100 agents across room-64-64-8 with {gait}: {found}"


def travel() -> Result:
    found = metrics(SHARED / "examples/travel")
    return found == {"plan": "call_taxi ride pay", "cash": 14.5}, f"the traveller: {found}"


def toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {toml(item)}" for key, item in value.items()) + "}"
    return "[" + ", ".join(map(toml, value)) + "]" if isinstance(value, list) else json.dumps(value)


def plan(state: dict[str, Any], tasks: list[tuple[str, dict[str, str]]], published: str) -> Result:
    arguments = {"state": state, "tasks": [{"name": name, "args": args} for name, args in tasks]}
    found = metrics(Path(__file__).parent / "htn", f"groups.planner.args={toml(arguments)}")["plan"]
    shown = found if len(found) < 100 else f"{len(found.split(';'))} steps"
    return found == published, f"{' '.join(name for name, _ in tasks)}: {shown}"


def plans() -> list[Result]:
    results = []
    problems = json.loads((SHARED / "outside/blocks.json").read_text())
    states = [{"on": problem["initial_on"], "goal": problem["goal_on"], "order": problem["scan_order"]} for problem in problems]
    for problem, state in zip(problems, states):
        results.append(plan(state, [("blocks.achieve", {})], "; ".join(problem["expected_plan"])))
    for task, block, published in [
        ("pickup", "a", "no plan"),
        ("pickup", "b", "no plan"),
        ("take", "b", "no plan"),
        ("pickup", "c", "pickup c"),
        ("take", "c", "pickup c"),
        ("take", "a", "unstack a b"),
    ]:
        results.append(plan(states[0], [(f"blocks.{task}", {"b": block})], published))
    results.append(plan(states[0], [("blocks.take", {"b": "a"}), ("blocks.put", {"b": "a", "d": "table"})], "unstack a b; putdown a"))
    for need, v in [("need0", 0), ("need01", 0), ("need10", 0), ("need1", 1)]:
        results.append(plan({"flag": -1}, [("flag.put_it", {}), (f"flag.{need}", {})], f"putv {v}; getv {v}; getv {v}"))
    town = {
        "at": {"alice": "home_a", "bob": "home_b", "taxi1": "park"},
        "cash": {"alice": 20, "bob": 15},
        "owes": {"alice": 0, "bob": 0},
        "distance": {"home_a-park": 8, "home_b-park": 2},
    }
    alice, bob = (("trip.travel", {"p": name, "y": "park"}) for name in ("alice", "bob"))
    by_taxi = "call_taxi alice home_a; ride_taxi alice park; pay_driver alice park"
    for tasks, published in [([alice], by_taxi), ([alice, bob], f"{by_taxi}; walk bob home_b park"), ([alice, alice], by_taxi)]:
        results.append(plan(town, tasks, published))
    return results


tables = map(lengths, ["arena", "maze512-2-5", "Milan_1_1024"])
report("shared", [*map(guard, GAITS), *tables, *map(crossing, GAITS), travel(), *plans()])
