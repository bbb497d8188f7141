"""Counts the false alarms of `compare`, and the slowdowns that it catches. Use an idle machine.

It measures a plugin fresh from the template: alone, beside programs that keep every core and the
caches busy, and with a `decrypt` that is 30% slower. Each run is compared with every idle one.
Exits 1 if over one pair in twenty raises a false alarm, or if over one in twenty misses.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from itertools import permutations, product
from pathlib import Path

from runner.catalog.discovery import load_catalog
from runner.catalog.scaffold import new_plugin
from runner.comparison import find_difference
from runner.results import open_results

SPEC = ["scheme=probe", "n=100,1000", "profile=standard", "executor=local", "workers=1"]
ORDER = ["idle", "loaded", "idle", "slower"]  # in turns, so that no kind has a calm spell to itself
ALLOWED = 1 / 20
_SLOWER = """
def slower(self, *arguments, decrypt=ProbeScheme.decrypt, clock=__import__("time").thread_time):
    start = clock()
    key = decrypt(self, *arguments)
    end = start + 1.3 * (clock() - start)
    while clock() < end:
        pass
    return key
"""
# Products and copies in turn. It ends by itself if this script is killed.
_LOAD = """
import os
parent, data = os.getppid(), bytearray(64 << 20)
while os.getppid() == parent:
    pow(3, 1 << 20_000, (1 << 2048) - 1), bytes(data)
"""


@contextmanager
def load() -> Iterator[None]:
    programs = [subprocess.Popen([sys.executable, "-c", _LOAD]) for _ in os.sched_getaffinity(0)]
    try:
        yield
    finally:
        for program in programs:
            program.kill()
            program.wait()


def write_plugin(project: Path, *, slower: bool) -> None:
    project.mkdir()
    source = new_plugin("probe", "broadcast", "python", load_catalog(project)) / "scheme.py"
    if slower:
        scheme, plugin = source.read_text().split("PLUGIN =")
        source.write_text(f"{scheme}{_SLOWER}\nProbeScheme.decrypt = slower\nPLUGIN ={plugin}")


def measure(folder: Path, turns: int) -> None:
    with tempfile.TemporaryDirectory() as projects:
        for name in "plain", "slower":
            write_plugin(Path(projects, name), slower=name == "slower")
        for number, kind in enumerate(ORDER * turns):
            print(f"run {number + 1} of {len(ORDER) * turns}: {kind}", file=sys.stderr)
            command = [sys.executable, "-m", "runner", *SPEC, f"db={folder}/{kind}-{number}.sqlite"]
            project = Path(projects, "slower" if kind == "slower" else "plain")
            with load() if kind == "loaded" else nullcontext():
                done = subprocess.run(command, cwd=project, capture_output=True, check=False)
            if done.returncode:
                sys.exit(done.stderr.decode())


def regressions(before: Path, after: Path) -> set[str]:
    """The operations that `compare` calls slower."""
    with open_results(before) as old, open_results(after) as new:
        changes = find_difference(old, None, new, None, brief=True).changes
    return {change.after.operation for change in changes if change.verdict == "regression"}


def report(folder: Path) -> bool:
    idle, loaded, slower = (sorted(folder.glob(f"{k}-*")) for k in ("idle", "loaded", "slower"))
    either_first = [*product(idle, loaded), *product(loaded, idle)]
    errors = {
        "false alarms, both runs idle": [bool(regressions(*p)) for p in permutations(idle, 2)],
        "false alarms, one run loaded": [bool(regressions(*p)) for p in either_first],
        "missed 30% in decrypt": ["decrypt" not in regressions(*p) for p in product(idle, slower)],
    }
    for title, pairs in errors.items():
        print(f"{title}: {sum(pairs)} of {len(pairs)} pairs")
    return all(pairs and sum(pairs) <= ALLOWED * len(pairs) for pairs in errors.values())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--turns", type=int, default=4, help=f"of the runs {', '.join(ORDER)}")
    parser.add_argument("--keep", type=Path, help="a folder for the runs; with any, none is made")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (arguments.keep or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        if not any(folder.iterdir()):
            measure(folder, arguments.turns)
        return int(not report(folder))


if __name__ == "__main__":
    sys.exit(main())
