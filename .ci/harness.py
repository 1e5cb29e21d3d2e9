"""What the check scripts share. Each is run as `SCRIPT ZAROFF SHARED`."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any, NoReturn

ZAROFF, SHARED = sys.argv[1], Path(sys.argv[2])
GAITS = ["steps", "forces"]

Result = tuple[bool, str]


def zaroff(*arguments: object) -> str:
    done = subprocess.run([ZAROFF, *map(str, arguments)], capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"zaroff {arguments} ended with {done.returncode}:\n{done.stderr}")
    return done.stdout


def metrics(target: object, *settings: str, seed: int = 1) -> dict[str, Any]:
    overrides = [word for setting in settings for word in ("--set", setting)]
    return json.loads(zaroff("run", target, "--json", "--threads", 1, "--seed", seed, *overrides))["metrics"]


def report(name: str, results: list[Result]) -> NoReturn:
    for passed, description in results:
        print("ok    " if passed else "FAILED", description)
    failures = sum(not passed for passed, _ in results)
    print(f"{name}: {len(results) - failures} passed, {failures} failed")
    sys.exit(failures > 0)
