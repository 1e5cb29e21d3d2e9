"""Checks the program against the examples, levels, path lengths and plans in the shared folder."""

import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

from harness import GAITS, SHARED, Checks, Result, metrics, metrics_by_seed, published_lengths, seeds, zaroff

Json = dict[str, Any]

PLANNING_PACK = Path(__file__).parent / "htn"
CROSSING_SCENARIO = """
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
CROSSING_RULES = """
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
ERRANDS_SCENARIO = """
rules = "count"
duration = 900
[world]
map = "level.map"
[groups.walkers]
count = 100
run = "errand"
"""
ERRAND = """
return behavior {
  enter = function(self) self.target = world:random_point() end,
  run = function(self) return { "go_to", target = self.target } end,
  exit = function(self, agent, ending)
    agent:emit(ending == "done" and agent:sense(self.target) < 1.5 and "arrived" or "gave_up")
  end,
}
"""
ERRANDS_RULES = """
return rules {
  start = function(self) self.arrived, self.gave_up = 0, 0 end,
  on = {
    arrived = function(self) self.arrived += 1 end,
    gave_up = function(self) self.gave_up += 1 end,
  },
  finished = function(self) return self.arrived + self.gave_up == 100 end,
  metrics = function(self) return { arrived = self.arrived, seconds = world.time } end,
}
"""
ERRAND_LEVELS = ["warehouse-10-20-10-2-1", "room-32-32-4", "maze-32-32-2"]


def check_guard(gait: str) -> Result:
    pack = SHARED / "examples/guard"
    zaroff("check", pack)
    found = metrics(pack, f"groups.guards.gait={gait}", f"groups.thieves.gait={gait}")
    return Result(
        passed=found["arrests"] == 1 and found["seconds"] < 90,
        description=f"the guard with {gait}: {found}",
    )


def check_path_lengths(level: str) -> Result:
    table = SHARED / f"levels/lengths/{level}.tsv"
    published = published_lengths(table)
    output = zaroff("path", SHARED / f"levels/movingai/{level}.map", "--queries", table)
    pairs = zip(map(float, output.split()), published, strict=True)
    worst = max(abs(ours - theirs) / max(theirs, 1e-9) for ours, theirs in pairs)
    return Result(
        passed=worst <= 0.001,
        description=f"{len(published)} paths on {level}: worst relative error {worst:.1e}",
    )


def check_crossing(gait: str) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        pack = Path(folder)
        shutil.copy(SHARED / "levels/movingai/room-64-64-8.map", pack)
        (pack / "crossing.toml").write_text(CROSSING_SCENARIO)
        (pack / "scripts").mkdir()
        (pack / "scripts/count.lua").write_text(CROSSING_RULES)
        found = metrics(pack, f"groups.walkers.gait={gait}")
    return Result(
        passed=found["arrived"] == 100,
        description=f"100 agents across room-64-64-8 with {gait}: {found}",
    )


def check_errands(level: str, gait: str) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        pack = Path(folder)
        shutil.copy(SHARED / f"levels/movingai/{level}.map", pack / "level.map")
        (pack / "errands.toml").write_text(ERRANDS_SCENARIO)
        (pack / "scripts").mkdir()
        (pack / "scripts/errand.lua").write_text(ERRAND)
        (pack / "scripts/count.lua").write_text(ERRANDS_RULES)
        runs = metrics_by_seed(pack, [f"groups.walkers.gait={gait}"], seeds(full=10, sample=1))
    arrived = sum(run["arrived"] for run in runs)
    slowest = max(run["seconds"] for run in runs)
    return Result(
        passed=arrived == 100 * len(runs),
        description=f"{level} with {gait}: {arrived} of {100 * len(runs)} reach a random point, within {slowest:.0f} s",
    )


def check_traveller() -> Result:
    found = metrics(SHARED / "examples/travel")
    return Result(
        passed=found == {"plan": "call_taxi ride pay", "cash": 14.5},
        description=f"the traveller: {found}",
    )


def to_toml(value: object) -> str:
    if isinstance(value, dict):
        fields = [f"{json.dumps(key)} = {to_toml(item)}" for key, item in value.items()]
        return "{" + ", ".join(fields) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(to_toml, value)) + "]"
    return json.dumps(value)


def task(name: str, **args: str) -> Json:
    return {"name": name, "args": args}


def check_plan(state: Json, tasks: list[Json], published: str) -> Result:
    arguments = to_toml({"state": state, "tasks": tasks})
    plan = metrics(PLANNING_PACK, f"groups.planner.args={arguments}")["plan"]
    names = " ".join(task["name"] for task in tasks)
    shown = plan if len(plan) < 100 else f"{len(plan.split(';'))} steps"
    return Result(passed=plan == published, description=f"{names}: {shown}")


def blocks_state(problem: Json) -> Json:
    return {"on": problem["initial_on"], "goal": problem["goal_on"], "order": problem["scan_order"]}


def check_blocks_plans() -> list[Result]:
    problems = json.loads((SHARED / "outside/blocks.json").read_text())
    whole_problems = [
        check_plan(blocks_state(problem), [task("blocks.achieve")], "; ".join(problem["expected_plan"]))
        for problem in problems
    ]
    state = blocks_state(problems[0])
    return [
        *whole_problems,
        check_plan(state, [task("blocks.pickup", b="a")], "no plan"),
        check_plan(state, [task("blocks.pickup", b="b")], "no plan"),
        check_plan(state, [task("blocks.take", b="b")], "no plan"),
        check_plan(state, [task("blocks.pickup", b="c")], "pickup c"),
        check_plan(state, [task("blocks.take", b="c")], "pickup c"),
        check_plan(state, [task("blocks.take", b="a")], "unstack a b"),
        check_plan(state, [task("blocks.take", b="a"), task("blocks.put", b="a", d="table")], "unstack a b; putdown a"),
    ]


def check_backtracking_plans() -> list[Result]:
    flag_by_need = {"need0": 0, "need01": 0, "need10": 0, "need1": 1}
    return [
        check_plan({"flag": -1}, [task("flag.put_it"), task(f"flag.{need}")], f"putv {flag}; getv {flag}; getv {flag}")
        for need, flag in flag_by_need.items()
    ]


def check_travel_plans() -> list[Result]:
    town = {
        "at": {"alice": "home_a", "bob": "home_b", "taxi1": "park"},
        "cash": {"alice": 20, "bob": 15},
        "owes": {"alice": 0, "bob": 0},
        "distance": {"home_a-park": 8, "home_b-park": 2},
    }
    alice = task("trip.travel", p="alice", y="park")
    bob = task("trip.travel", p="bob", y="park")
    by_taxi = "call_taxi alice home_a; ride_taxi alice park; pay_driver alice park"
    return [
        check_plan(town, [alice], by_taxi),
        check_plan(town, [alice, bob], f"{by_taxi}; walk bob home_b park"),
        check_plan(town, [alice, alice], by_taxi),
    ]


def main() -> None:
    checks = Checks("shared")
    if checks.has_shared("the example packs, paths and crowds on Moving AI levels, and the blocks-world plans"):
        checks.add(*map(check_guard, GAITS))
        checks.add(*map(check_path_lengths, ["arena", "maze512-2-5", "Milan_1_1024"]))
        checks.add(*map(check_crossing, GAITS))
        checks.add(*(check_errands(level, gait) for level in ERRAND_LEVELS for gait in GAITS))
        checks.add(check_traveller())
        checks.add(*check_blocks_plans())
    checks.add(*check_backtracking_plans())
    checks.add(*check_travel_plans())
    checks.finish()


if __name__ == "__main__":
    main()
