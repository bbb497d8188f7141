"""Measures the runner itself, on a plugin fresh from a template. Use an idle machine."""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from runner.catalog.discovery import load_catalog
from runner.catalog.scaffold import new_plugin
from runner.spec.plan import make_plan

# One sample of each operation, so that nearly all of a round is overhead.
_LEAST_EFFORT = "defaults: [quick]\nwarm_up: 0s\nshortest_sample: 0.001ms\nsamples: 1\n"


@dataclass
class Watched:
    """A run as seen from outside. The lists have an entry for the end of each round."""

    began: float
    ended: float = 0.0
    times: list[float] = field(default_factory=list)
    resident: list[int] = field(default_factory=list)  # bytes, of the driver
    peak: int = 0

    @property
    def seconds_a_round(self) -> float:
        return (self.times[-1] - self.times[0]) / (len(self.times) - 1)


@dataclass(frozen=True)
class Bench:
    folder: Path
    scale: float
    executor: str

    def sized(self, count: int) -> int:
        return max(4, round(count * self.scale))

    def run(self, *keys: str) -> Watched:
        results = self.folder / "results.sqlite"
        results.unlink(missing_ok=True)
        command = [sys.executable, "-m", "runner", "scheme=probe", f"executor={self.executor}"]
        watched, said = Watched(time.monotonic()), []
        with subprocess.Popen(
            [*command, *keys], cwd=self.folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        ) as process:
            assert process.stderr is not None
            driver = psutil.Process(process.pid)
            for line in process.stderr:
                if not line.startswith(b"["):
                    said.append(line.decode())
                    continue
                watched.times.append(time.monotonic())
                watched.resident.append(driver.memory_info().rss)
                if b" left" not in line:
                    break
            while process.poll() is None:
                watched.peak = max(watched.peak, driver.memory_info().rss)
                time.sleep(0.02)
            said.append(process.stderr.read().decode())
        if process.returncode:
            sys.exit("".join(said))
        watched.ended = time.monotonic()
        return watched


def _values(key: str, first: int, count: int) -> str:
    return f"{key}=[{','.join(map(str, range(first, first + count)))}]"


def _sweep(cases: int) -> list[str]:
    return [_values("n", 10, cases // 10), _values("subset", 1, 10), "profile=least"]


def planning(bench: Bench) -> None:
    catalog = load_catalog(bench.folder)
    cases = 10 * bench.sized(500)
    taken: dict[int, list[float]] = {cases: [], 10 * cases: []}
    for count in [*taken] * 3:
        began = time.process_time()
        make_plan(["scheme=probe", *_sweep(count)], catalog)
        taken[count].append(time.process_time() - began)
    few, many = map(min, taken.values())
    print(f"planning {cases} cases: {few:.3f} s; ten times as many: {many / few:.1f} times as long")


def overhead(bench: Bench) -> None:
    watched = bench.run(_values("n", 2, bench.sized(40)), "profile=least_of_six", "workers=1")
    print(
        f"a tiny case, measured and stored, a round: {1000 * watched.seconds_a_round:.0f} ms"
        f" (mean of {len(watched.times)} on one worker)"
    )


def memory(bench: Bench) -> None:
    cases = 10 * bench.sized(500)
    watched = bench.run(*_sweep(cases))
    fifths = (watched.resident[(len(watched.resident) - 1) * k // 5] for k in range(1, 6))
    print(
        f"{cases} cases in {watched.ended - watched.began:.0f} s,"
        f" {watched.ended - watched.times[-1]:.1f} s of them after the last round\n"
        f"  driver's MiB after each fifth: {', '.join(f'{size / 2**20:.0f}' for size in fifths)};"
        f" at most {watched.peak / 2**20:.0f} while it prints the comparison"
    )


def workers(bench: Bench) -> None:
    jobs = _values("n", 20_000, bench.sized(110)), "subset=1000", "profile=quick"
    one, two = (bench.run(*jobs, f"workers={count}") for count in (1, 2))
    alone, together = one.ended - one.began, two.ended - two.began
    print(
        f"{len(one.times)} equal jobs: {alone:.1f} s on one worker and {together:.1f} s on two,"
        f" {alone / together:.2f} times as fast"
        f" ({one.seconds_a_round / two.seconds_a_round:.2f} without the start and the end)"
    )


_PARTS: dict[str, Callable[[Bench], None]] = {
    part.__name__: part for part in (planning, overhead, memory, workers)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=_PARTS)
    parser.add_argument("--scale", type=float, default=1.0, help="of every size; default: 1")
    parser.add_argument("--executor", choices=("ray", "local"), default="ray")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        new_plugin("probe", "broadcast", "python", load_catalog(folder))
        profiles = folder / "conf" / "profile"
        profiles.mkdir(parents=True)
        (profiles / "least.yaml").write_text(_LEAST_EFFORT)
        (profiles / "least_of_six.yaml").write_text(f"{_LEAST_EFFORT}rounds: 6\n")
        for part in options.only or _PARTS:
            _PARTS[part](Bench(folder, options.scale, options.executor))
            sys.stdout.flush()


if __name__ == "__main__":
    main()
