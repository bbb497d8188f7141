"""What a measurement's rounds come to, for readers that set many against each other."""

from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Connection, func, select

from db.errors import MalformedError
from db.models import Case, Round
from db.selection import fetch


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


def read_origins(link: Connection) -> dict[int, Origin]:
    seeds = fetch(link, select(Case.id, func.json_extract(Case.settings, "$.seed")))
    found = {key: Origin(seed, {}) for key, seed in seeds}
    for key, number, loop in fetch(link, select(Round.case_id, Round.number, Round.reference_loop)):
        found[key].first_loops[number] = loop
    return found
