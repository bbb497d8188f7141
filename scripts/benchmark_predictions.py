"""Predicts the broadcast schemes at a million users from n up to 100,000, and counts the misses.

    python scripts/benchmark_predictions.py results.sqlite [...]

Each file holds a run of video_streaming. A time is set against the measurement as it is stored, and
against that at the host's usual speed, for which it is predicted. Exits 1 if, at that speed, under
nine times of ten are within 25%, or if a size is not within 1%.
"""

import argparse
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from runner.errors import PairbenchError
from runner.jobs import Params
from runner.prediction import Scaling, host_prices, predict_from, rows_along
from runner.results import SERVES, Results, Row, Selection, derive, open_results

SCHEMES = ("elgamal", "bgw05_special", "bgw05_general", "gw09_semistatic", "wat09")
TARGET: Params = {"n": 1_000_000, "subset": 100_000, "message_size": 32}
LARGEST_FITTED = 100_000
TOLERANCES = {"time": 0.25, "size": 0.01, "memory": 0.25}
SHARE_OF_TIMES = 0.9


class Trial(NamedTuple):
    predicted: Row
    stored: float
    steady: float

    def error(self, measured: float) -> float:
        return (self.predicted.value or 0) / measured - 1

    def meets(self, measured: float) -> bool:
        return abs(self.error(measured)) <= TOLERANCES[self.predicted.metric]

    @property
    def is_bounded(self) -> bool:
        return (self.predicted.ci_low or 0) <= self.steady <= (self.predicted.ci_high or 0)


def trials(results: Results, scheme: str) -> Iterator[Trial]:
    if (card := results.cards().get(scheme)) is None:
        raise PairbenchError(f"{results.path} holds no {scheme}", "Run video_streaming.")
    scaling = Scaling.through(card, TARGET)
    curve = scaling.card.curves[0]
    rows = rows_along(results, scaling, curve)
    small = [row for row in rows if int(row.params["n"]) <= LARGEST_FITTED]
    selection = Selection(schemes=[scheme], curves=[curve], statuses=["ok"], latest=True)
    stored, steady = _at_target(results.rows(selection)), _at_target([*rows, *derive(rows)])
    for row in predict_from(small, scaling, partial(host_prices, results, curve=curve)).rows:
        if row.metric in TOLERANCES and (key := _quantity(row)) in steady:
            yield Trial(row, stored[key], steady[key])


def _at_target(rows: Iterable[Row]) -> dict[object, float]:
    return {
        _quantity(row): row.value
        for row in rows
        if row.value and not row.card.options_in(row.params)
        if all(TARGET.get(name, value) == value for name, value in row.params.items())
    }


def _quantity(row: Row) -> object:
    return row.operation, row.metric, row.params.get(SERVES)


def report(path: Path) -> bool:
    with open_results(path) as results:
        results.require_file()
        found = [trial for scheme in SCHEMES for trial in trials(results, scheme)]
    print(f"\n{path.name}\n  stored  steady")
    for each in found:
        if not (each.meets(each.stored) and each.meets(each.steady)):
            row = each.predicted
            name = " ".join(map(str, filter(None, [row.operation, row.params.get(SERVES)])))
            errors = f"{each.error(each.stored):+8.0%}{each.error(each.steady):+8.0%}"
            print(f"{errors}  {row.card.name} {name} {row.metric}")
    shares = {}
    for metric, tolerance in TOLERANCES.items():
        own = [each for each in found if each.predicted.metric == metric]
        stored, steady = (sum(t.meets(getattr(t, kind)) for t in own) for kind in Trial._fields[1:])
        print(
            f"{metric}: of {len(own)}, within {tolerance:.0%} are {stored} as stored and {steady}"
            f" at the usual speed; {sum(each.is_bounded for each in own)} lie in their interval"
        )
        shares[metric] = steady / len(own) if own else 0
    return shares["time"] >= SHARE_OF_TIMES and shares["size"] == 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("results", type=Path, nargs="+", help="a file that holds video_streaming")
    try:
        return int(not all(list(map(report, parser.parse_args().results))))
    except PairbenchError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
