"""The peer's side: builds the drivers, and samples them as the product samples a plugin.

A driver prints the name of each operation in turn, and then serves batches until it is asked for
0 calls. It waits for a line before each step, so the reference loop runs right beside the calls:

    <calls>  ->  it makes the inputs     ->  ready
    0        ->  it makes the calls      ->  <wall seconds> <CPU seconds>
    0        ->  it checks every result  ->  verified
"""

import shutil
import subprocess
import sys
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import IO

from peers.costs import Costs, steady_cost
from runner.errors import PairbenchError
from runner.jobs import Effort
from runner.measure import speed
from runner.measure.sampling import Batch, sample

_SOURCES = Path(__file__).with_name("drivers")


def pinned_version(crate: str) -> str:
    entry = tomllib.loads((_SOURCES / "Cargo.toml").read_text())["dependencies"][crate]
    return str(entry if isinstance(entry, str) else entry["version"]).removeprefix("=")


def build(folder: Path) -> Path:
    """Cargo writes its lock file beside the manifest, so it works on a copy."""
    cargo = shutil.which("cargo") or shutil.which("cargo", path=Path.home() / ".cargo/bin")
    if cargo is None:
        raise PairbenchError("the peers need cargo", "Install it with rustup.")
    print("building the peers; the first time takes a few minutes", file=sys.stderr)
    shutil.copytree(_SOURCES, folder, dirs_exist_ok=True)
    command = [cargo, "build", "--quiet", "--release", "--target-dir", "target"]
    if subprocess.run(command, cwd=folder).returncode:
        raise PairbenchError("the peers did not build", "Cargo's messages are above.")
    return folder / "target/release/drivers"


class _Conversation:
    def __init__(self, requests: IO[bytes], answers: IO[bytes]) -> None:
        self._requests = requests
        self._answers = answers

    def hear(self) -> str:
        return self._answers.readline().decode().strip()

    def tell(self, count: int) -> None:
        self._requests.write(b"%d\n" % count)

    def _ask(self, count: int = 0) -> str:
        self.tell(count)
        if answer := self.hear():
            return answer
        raise BrokenPipeError

    def batch(self, calls: int) -> Batch:
        self._ask(calls)
        speed.start_watch()
        wall, cpu = map(float, self._ask().split())
        loop = speed.stop_watch()
        self._ask()
        return Batch(wall, cpu, loop=loop)


def measure(command: list[str], effort: Effort) -> Costs:
    """One round. The driver inherits this process's CPU, where the reference loop runs."""
    costs: Costs = {}
    pipe = subprocess.PIPE
    with subprocess.Popen(command, bufsize=0, stdin=pipe, stdout=pipe, stderr=pipe) as process:
        assert process.stdin and process.stdout and process.stderr
        driver = _Conversation(process.stdin, process.stdout)
        with suppress(BrokenPipeError):
            while operation := driver.hear():
                samples = sample(driver.batch, effort, effort.budget / effort.rounds)
                costs[operation] = steady_cost(samples.wall, samples.cpu, samples.loop)
                driver.tell(0)
        said = process.stderr.read().decode(errors="replace").strip()
    if process.returncode:
        raise PairbenchError(f"the driver `{' '.join(command[1:])}` failed: {said}")
    return costs
