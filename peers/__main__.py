"""`python -m peers`, which `make peers` runs."""

import argparse
import sys
from pathlib import Path
from statistics import median

from peers import driver
from peers.comparison import Round, compare
from peers.ours import Ours
from peers.suites import PRIMITIVES, YARDSTICK, YARDSTICK_OPERATION, Suite, load_suites
from peers.table import print_table
from runner import _native
from runner.catalog.discovery import load_catalog
from runner.errors import PairbenchError
from runner.jobs import Effort
from runner.measure import host

_BUILD = Path(__file__).parent.parent / "build/peers"
_SECONDS_AN_OPERATION = 0.05  # in a round, which is short so that its two sides are close in time


def _effort(rounds: int) -> Effort:
    budget = _SECONDS_AN_OPERATION * rounds
    return Effort("peers", rounds, warm_up=0.005, shortest_sample=0.001, samples=10, budget=budget)


def _run(suites: dict[str, Suite], effort: Effort) -> None:
    features = ", ".join(host.notable_features())
    conditions = f"Our arithmetic is {_native.arithmetic()}. The CPU has {features}."
    program = str(driver.build(_BUILD))
    catalog = load_catalog()
    ours = {name: Ours(name, suite, catalog, effort) for name, suite in suites.items()}
    yardstick = Ours(PRIMITIVES, YARDSTICK, catalog, effort)
    cpu = host.measuring_cpus()[-1]
    if cpu is not None:
        host.pin(cpu)

    rounds: dict[str, list[Round]] = {name: [] for name in suites}
    yardsticks = []
    for number in range(effort.rounds):
        print(f"round {number + 1} of {effort.rounds}", file=sys.stderr)
        yardsticks.append(yardstick.measure(number, cpu)[YARDSTICK_OPERATION])
        for name, suite in suites.items():
            # The sides take turns to go first.
            first = ours[name].measure(number, cpu) if number % 2 else None
            peer = driver.measure([program, name, *suite.settings], effort)
            rounds[name].append(Round(peer, first or ours[name].measure(number, cpu)))
    print_table(compare(suites, rounds, median(yardsticks)), suites, conditions)


def main(arguments: list[str]) -> int:
    suites = load_suites()
    parser = argparse.ArgumentParser("python -m peers", description="Times peers beside us.")
    parser.add_argument("suites", nargs="*", help=f"of {', '.join(suites)}; by default all")
    parser.add_argument("--rounds", type=int, default=9, help="an interval needs 6 (default: 9)")
    flags = parser.parse_args(arguments)
    if unknown := [name for name in flags.suites if name not in suites]:
        parser.error(f"there is no suite {unknown[0]}: choose from {', '.join(suites)}")
    if flags.rounds < 1:
        parser.error(f"--rounds {flags.rounds} is less than 1")
    try:
        _run({name: suites[name] for name in flags.suites or suites}, _effort(flags.rounds))
    except PairbenchError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
