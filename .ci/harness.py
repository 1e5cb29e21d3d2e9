"""What the check scripts share. Each is run as `SCRIPT ZAROFF SHARED [--sample]`."""

import argparse
import json
import subprocess
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn, TypeVar

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")
Metrics = dict[str, Any]

GAITS = ["steps", "forces"]
WORKERS = 2


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser()
    parser.add_argument("zaroff", help="the program to check")
    parser.add_argument("shared", type=Path, help="the folder of example packs and other people's levels")
    parser.add_argument("--sample", action="store_true", help="run a few seeds, and skip what needs many")
    return parser.parse_args()


ARGUMENTS = parse_arguments()
ZAROFF: str = ARGUMENTS.zaroff
SHARED: Path = ARGUMENTS.shared
SAMPLE: bool = ARGUMENTS.sample


@dataclass(frozen=True)
class Result:
    passed: bool
    description: str


class Checks:
    """Prints each result as it comes, and says what was skipped."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.passed = 0
        self.failed = 0
        self.skipped = 0

    def add(self, *results: Result) -> None:
        for result in results:
            if result.passed:
                self.passed += 1
            else:
                self.failed += 1
            print("ok     " if result.passed else "FAILED ", result.description, flush=True)

    def has_shared(self, what: str) -> bool:
        """Whether the shared folder is there. If it is not, `what` is reported as skipped."""
        if not SHARED.is_dir():
            self.skip(f"{what}: {SHARED} is missing")
        return SHARED.is_dir()

    def has_many_seeds(self, what: str) -> bool:
        """Whether this is a full run. If it is only a sample, `what` is reported as skipped."""
        if SAMPLE:
            self.skip(f"{what}: .ci/full runs this")
        return not SAMPLE

    def skip(self, description: str) -> None:
        self.skipped += 1
        print("SKIPPED", description, flush=True)

    def finish(self) -> NoReturn:
        print(f"{self.name}: {self.passed} passed, {self.failed} failed, {self.skipped} skipped")
        sys.exit(1 if self.failed else 0)


def seeds(*, full: int, sample: int, first: int = 1) -> range:
    count = sample if SAMPLE else full
    return range(first, first + count)


def in_parallel(work: Callable[[Item], Outcome], items: Iterable[Item]) -> list[Outcome]:
    with ThreadPoolExecutor(WORKERS) as pool:
        return list(pool.map(work, items))


def zaroff(*arguments: object) -> str:
    """The program's standard output. If the program fails, so does the script."""
    done = subprocess.run([ZAROFF, *map(str, arguments)], capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"zaroff {arguments} ended with {done.returncode}:\n{done.stderr}")
    return done.stdout


def metrics(target: object, *settings: str, seed: int = 1, trace: Path | None = None) -> Metrics:
    """The metrics at the end of one run."""
    arguments = ["run", target, "--json", "--threads", 1, "--seed", seed]
    for setting in settings:
        arguments += ["--set", setting]
    if trace:
        arguments += ["--trace", trace]
    found: Metrics = json.loads(zaroff(*arguments))["metrics"]
    return found


def metrics_by_seed(target: object, settings: list[str], run_seeds: range) -> list[Metrics]:
    return in_parallel(lambda seed: metrics(target, *settings, seed=seed), run_seeds)


def published_lengths(table: Path) -> list[float]:
    """The last column of a table of `sx sy gx gy length`, which has a header."""
    rows = table.read_text().splitlines()[1:]
    return [float(row.split()[4]) for row in rows]
