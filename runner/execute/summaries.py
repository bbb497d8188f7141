"""Keeps a case's medians, intervals and flags in step with its samples."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeVar

from db.reader import REFERENCE_LOOP
from runner.analysis.flags import SAMPLING_FLAGS
from runner.analysis.steady import loop_behind
from runner.analysis.summary import summarize


class _Summarized(Protocol):
    """A measurement, as the ORM or a plain statement reads it."""

    operation: Any
    metric: Any
    params: Any
    exact: Any
    status: Any
    reason: Any
    flags: Any
    value: Any
    raw: Any


M = TypeVar("M", bound=_Summarized)


def refresh_summaries(stored: Sequence[M], changed: Mapping[M, Sequence[str]]) -> list[M]:
    """`stored` is all of one case. `changed` gives the flags that a workload newly raised.

    Returns those that it changed.
    """
    changed = dict(changed)
    # A skip in any round is the whole operation's: the rounds that did finish are the lucky ones.
    for skipped in [each for each in stored if each.status == "skipped"]:
        for each in stored:
            if (each.operation, each.params) == (skipped.operation, skipped.params):
                each.status, each.reason = skipped.status, skipped.reason
                changed.setdefault(each, ())
    cpu_times = [each for each in stored if each.metric == "cpu_time"]
    for measurement, raised in changed.items():
        summary = summarize(
            [] if measurement.status == "skipped" else [raw.per_call for raw in measurement.raw],
            exact=measurement.exact,
            cpu_rounds=[
                raw.per_call
                for cpu in (cpu_times if measurement.metric == "time" else ())
                if (cpu.operation, cpu.params) == (measurement.operation, measurement.params)
                for raw in cpu.raw
            ],
        )
        kept = [flag for flag in measurement.flags or () if flag not in SAMPLING_FLAGS]
        flags = list(dict.fromkeys([*summary.flags, *kept, *raised]))
        for name, value in (vars(summary) | {"flags": flags}).items():
            setattr(measurement, name, value)
    for loop in (each for each in changed if each.metric == REFERENCE_LOOP):
        _align(loop, stored)
    return list(changed)


def _align(loop: M, stored: Sequence[M]) -> None:
    """Its value becomes the one that belongs to its time's, so that readers need no samples."""
    place = loop.operation, "time", loop.params
    time = next(
        (each for each in stored if (each.operation, each.metric, each.params) == place), None
    )
    if time and time.value:
        samples, loops = ([x for raw in each.raw for x in raw.per_call] for each in (time, loop))
        if len(samples) == len(loops) and min(*samples, *loops) > 0:
            loop.value = loop_behind(time.value, samples, loops)
