"""A measurement's samples and their summary, as plain data for the statistics."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from pydantic import TypeAdapter, ValidationError

from db.errors import MalformedError

# This metric times the host beside each sample. It says nothing of a scheme, so it is read by name.
REFERENCE_LOOP = "reference_loop"
WHOLE_CASE = "case"  # the operation of a row that stands for a whole skipped or failed case


class Taken(NamedTuple):
    """One round's samples."""

    round: int
    batch: int
    per_call: list[float]


@dataclass(eq=False)
class Measured:
    """A row of `measurements`, with its samples."""

    operation: str
    metric: str
    params: dict[str, Any]
    unit: str
    origin: str = "measured"
    exact: bool = False
    status: str = "ok"
    reason: str | None = None
    value: float | None = None
    ci_low: float | None = None
    ci_high: float | None = None
    samples: int = 0
    rounds: int = 0
    flags: list[str] = field(default_factory=list)
    by_round: list[Any] | None = None
    raw: list[Taken] = field(default_factory=list)

    @property
    def identity(self) -> tuple[object, ...]:
        """Within its case."""
        return self.metric, self.operation, frozenset(self.params.items())


# Takes all measurements of a case, and those with new samples, each with the flags that came too.
# It brings their summaries up to date, and returns those that it changed or made.
Summarize: TypeAlias = Callable[[Sequence[Measured], Mapping[Measured, list[str]]], list[Measured]]


class ByRound(NamedTuple):
    """The lists run in step. The last two are empty for a value that a workload reported."""

    batch: int  # the largest
    slept: bool  # the operation gave up the CPU by itself
    numbers: list[int]
    medians: list[float]
    cpu_times: list[float]
    loops: list[float]  # the reference loop, at the speed of each median


class Origin(NamedTuple):
    """What the measurements of a case share."""

    seed: int | None  # a skipped case has none
    first_loops: dict[int, float | None]  # by round: the reference loop as its process began


_read_lists = TypeAdapter(
    tuple[int, bool, list[int], list[float], list[float], list[float]]
).validator.validate_json
_UNREADABLE = "a measurement's rounds cannot be read"


def read_by_round(text: str) -> ByRound:
    try:
        found = ByRound._make(_read_lists(text))
    except ValidationError:
        raise MalformedError(_UNREADABLE) from None
    size = len(found.numbers)
    if (
        not size
        or size != len(found.medians)
        or {len(found.cpu_times), len(found.loops)} - {0, size}
    ):
        raise MalformedError(_UNREADABLE)
    return found
