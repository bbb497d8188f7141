"""What is said of a run itself: its name, its machine, and the cases that gave no figure."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from runner.results import FAILURES, WHOLE_CASE, CaseInfo, Results, RunInfo, Selection
from runner.units import format_bytes, format_count, format_time
from runner.views.blocks import Heading, Notes, View
from runner.views.operations import case_label
from runner.views.table import Cell, Label, Table, Tone, tabulate

_RESUME = "Repeat its command with resume=true to finish it."
_UNFINISHED = {
    "running": "This run is still going.",
    "interrupted": f"This run was interrupted. {_RESUME}",
    "died": f"This run's driver died. {_RESUME}",
}
_CASES_NAMED = 3  # for each reason to skip


def run_title(run: RunInfo) -> str:
    return f"Run {run.id}" + (f": {run.experiment}" if run.experiment else "")


def started(run: RunInfo) -> str:
    return f"{run.started_at.astimezone():%Y-%m-%d %H:%M}"


def outcome(run: RunInfo) -> str:
    return f"Cases: {run.case_summary}. {format_time(run.seconds)} on {run.machine}."


def unfinished(run: RunInfo) -> list[str]:
    return [_UNFINISHED[run.state]] if run.state in _UNFINISHED else []


def run_heading(run: RunInfo) -> View:
    yield Heading(run_title(run), [run.description.strip(), outcome(run)])
    yield Notes("", unfinished(run), "warn")


def runs_view(runs: Sequence[RunInfo]) -> View:
    def cells(run: RunInfo) -> list[str]:
        measured = run.experiment or ", ".join(run.schemes)
        return [started(run), run.state, measured, run.host.get("arithmetic", ""), run.case_summary]

    titles = ("started", "state", "measured", "arithmetic", "cases")
    headings = [Label(title, prose=True) for title in titles]
    yield tabulate("", ["run", *headings], [(str(run.id), cells(run)) for run in runs])
    # Not a column, in which a narrow terminal would break each hash.
    yield Notes("Commits", [f"run {run.id}: {run.commit_summary}" for run in runs if run.commits])


def machine_facts(values: Mapping[str, object]) -> dict[str, str]:
    """A host or an environment, in words."""
    return {
        name.replace("_", " ").replace("cpu", "CPU"): (
            format_bytes(value) if name == "memory" and isinstance(value, int) else _fact(value)
        )
        for name, value in values.items()
    }


def _fact(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {_fact(each)}" for name, each in value.items())
    if isinstance(value, list):
        return " ".join(map(_fact, value))
    if isinstance(value, float):
        return format_count(value)
    return "unavailable" if value is None else str(value)


def find_problems(results: Results, run_id: int) -> list[CaseInfo]:
    """A run's failed cases, then its skipped cases and operations."""
    skips = {
        (row.card.name, row.curve, tuple(row.params.items()), row.operation): CaseInfo(
            row.card, row.curve, row.params, row.status, row.reason, row.operation
        )
        for row in results.stored_rows(Selection(run_id, statuses=["skipped"]))
    }
    return [*results.cases(run_id, FAILURES), *skips.values()]


def _status(case: CaseInfo) -> str:
    status = case.status.replace("_", " ")
    if case.operation in (None, WHOLE_CASE):
        return status
    return f"{case.operation} skipped" if status == "skipped" else f"{status} in {case.operation}"


def failures(problems: Sequence[CaseInfo]) -> Notes:
    named = ((case_label(case), case) for case in problems if case.status != "skipped")
    texts = [f"{name.text} {name.detail}: {_status(case)}: {case.reason}" for name, case in named]
    return Notes("Failed", texts, "bad")


def skips(problems: Sequence[CaseInfo]) -> Notes:
    """Each reason once."""
    by_reason, texts = defaultdict(list), []
    for case in (case for case in problems if case.status == "skipped"):
        what = case.card.name + ("" if case.operation == WHOLE_CASE else f" {case.operation}")
        by_reason[what, case.reason].append(case_label(case).detail)
    for (what, reason), places in by_reason.items():
        more = f"; and {len(places) - _CASES_NAMED} more" if len(places) > _CASES_NAMED else ""
        texts.append(f"{what} {'; '.join(places[:_CASES_NAMED])}{more}: {reason}")
    return Notes("Skipped", texts)


def problems_table(problems: Sequence[CaseInfo]) -> Table:
    def cells(case: CaseInfo) -> list[Cell | str]:
        tone: Tone = "faint" if case.status == "skipped" else "bad"
        return [Cell(words=_status(case), tone=tone), case.reason or ""]

    headings = [Label(title, prose=True) for title in ("case", "status", "reason")]
    return tabulate("Failed and skipped", headings, [(case_label(c), cells(c)) for c in problems])
