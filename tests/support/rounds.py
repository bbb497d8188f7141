"""Rows made straight from the medians of their rounds."""

import json
from dataclasses import replace
from statistics import median
from types import SimpleNamespace

from runner.results import Row


def timed(medians, loops=None, cpu=None, slept=False, **changes):
    """Its interval spans the rounds, or with a single one is that round's value."""
    count, card = len(medians), SimpleNamespace(name="alpha")
    place = 1, "host", 1, card, None, {}, "encrypt", "time", "s", False
    figures = median(medians), min(medians), max(medians), 10 * count, count
    rounds = [1, slept, list(range(count)), medians, cpu or medians, loops or [1.0] * count]
    row = Row(*place, *figures, [], "ok", None, "measured", by_round=json.dumps(rounds))
    return replace(row, **changes)
