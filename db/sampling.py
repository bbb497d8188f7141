"""The samples of a whole run: fetched as one text for each measurement, and read when needed."""

from typing import NamedTuple

from pydantic_core import from_json
from sqlalchemy import Connection, case, func, select

from db.models import Case, Measurement, Round, Samples
from db.selection import fetch

_ROUND = func.printf('"%d":', Samples.round).concat(Samples.per_call)
_ROUNDS = (
    select(func.printf("[%d,{%s}]", func.max(Samples.batch), func.group_concat(_ROUND)))
    .where(Samples.measurement_id == Measurement.id)
    .group_by(Samples.measurement_id)
)
SAMPLES_TEXT = case((~Measurement.exact, _ROUNDS.scalar_subquery()))


class Origin(NamedTuple):
    """What the measurements of a case share."""

    case_id: int
    seed: int | None  # a skipped case has none
    first_loops: dict[str, float | None]  # by round: the reference loop as its process began


def read_samples(text: str) -> tuple[int, dict[str, list[float]]]:
    """From a `SAMPLES_TEXT`: the largest batch, and each round's values for one call."""
    batch, rounds = from_json(text)
    return batch, rounds


def read_origins(link: Connection) -> dict[int, Origin]:
    seeds = fetch(link, select(Case.id, func.json_extract(Case.settings, "$.seed")))
    found = {key: Origin(key, seed, {}) for key, seed in seeds}
    for key, number, loop in fetch(link, select(Round.case_id, Round.number, Round.reference_loop)):
        found[key].first_loops[str(number)] = loop
    return found
