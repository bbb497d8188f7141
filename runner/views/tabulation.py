"""How a comparison divides into tables, and the words that every rendering of it uses."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from runner.results import PREPARE, WHOLE_CASE, CaseInfo
from runner.units import format_params
from runner.views.summary import RANKED_METRICS, Column

OTHER = "other"  # the table of a family's own metrics
SUBJECTS = ("time", PREPARE, "size", OTHER)
MANY_COLUMNS = 8  # past this, a table with fewer schemes than columns reads better on its side
UNFINISHED = {
    "running": "This run is still going.",
    "interrupted": "This run was interrupted. Repeat its command with resume=true to finish it.",
    "died": "This run's driver died. Repeat its command with resume=true to finish it.",
}
_OWN_TABLE = 4  # an operation with this many metrics of its own gets a table to itself
_CASES_NAMED = 3  # for each reason to skip


def divide_columns(columns: list[Column]) -> dict[str, list[Column]]:
    """By one of SUBJECTS, or by the name of an operation that has a table to itself."""
    own = Counter(column.operation for column in columns if subject_of(column) == OTHER)
    tables: dict[str, list[Column]] = {subject: [] for subject in SUBJECTS}
    for column in columns:
        subject = subject_of(column)
        is_apart = subject == OTHER and own[column.operation] >= _OWN_TABLE
        tables.setdefault(column.operation if is_apart else subject, []).append(column)
    return {subject: chosen for subject, chosen in tables.items() if chosen}


def subject_of(column: Column) -> str:
    if column.metric not in RANKED_METRICS:
        return OTHER
    return PREPARE if (column.operation, column.metric) == (PREPARE, "time") else column.metric


def column_title(column: Column, subject: str) -> str:
    if subject not in SUBJECTS:
        return column.metric
    title = f"for {column.serves}" if column.serves else column.operation
    if column.serves and subject != PREPARE:
        title = f"{column.operation} {title}"
    return f"{title} {column.metric}" if subject == OTHER else title


def describe_failure(case: CaseInfo) -> str:
    during = f" in {case.operation}" if case.operation else ""
    status = case.status.replace("_", " ")
    return f"{case.card.name} {_describe_case(case)}: {status}{during}: {case.reason}"


def describe_skips(cases: Iterable[CaseInfo]) -> Iterator[str]:
    by_reason = defaultdict(list)
    for case in cases:
        what = case.card.name + ("" if case.operation == WHOLE_CASE else f" {case.operation}")
        by_reason[what, case.reason].append(_describe_case(case))
    for (what, reason), places in by_reason.items():
        more = f"; and {len(places) - _CASES_NAMED} more" if len(places) > _CASES_NAMED else ""
        yield f"{what} {'; '.join(places[:_CASES_NAMED])}{more}: {reason}"


def _describe_case(case: CaseInfo) -> str:
    return " ".join(filter(None, [case.curve, format_params(case.params, case.card.parameters)]))
