"""The difference of two runs, as a table for each verdict."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from runner.comparison import VERDICTS, Change, Difference
from runner.results import Row
from runner.units import format_ratio
from runner.views.blocks import Notes, View
from runner.views.operations import case_label, operation_title
from runner.views.run import started
from runner.views.table import Cell, Label, Line, Section, Table

TITLES = {
    "regression": Label("Regressions", tone="bad"),
    "improvement": Label("Improvements", tone="good"),
    "inconclusive": Label("Inconclusive", tone="warn"),
    "unchanged": Label("Unchanged"),
    "not_judged": Label("Not judged"),
}


def change_tables(changes: Sequence[Change], names: Sequence[str]) -> Iterator[Table]:
    """The gravest first, each with a section for each case. `names` are those of the two runs."""
    headings = [*map(Label, names), Label("ratio"), Label("95% interval")]
    for verdict in VERDICTS:
        cases: dict[Label, list[Line]] = defaultdict(list)
        for change in (change for change in changes if change.verdict == verdict):
            cases[case_label(change.after)].append(_line(change))
        if cases:
            yield Table("", TITLES[verdict], headings, [Section(*each) for each in cases.items()])


def _line(change: Change) -> Line:
    ends = [_end(end) for end in (change.ci_low, change.ci_high) if end is not None]
    ratio = "" if change.ratio is None else format_ratio(change.ratio)
    cells = [Cell(words=text) for text in (_value(change.before), _value(change.after), ratio)]
    cells.append(Cell(words=" to ".join(ends)))
    remark = "; ".join(filter(None, [change.reason, "adjusted" * change.adjusted]))
    return Line(Label(_title(change.after)), cells, remark=remark)


def _title(row: Row) -> str:
    return operation_title(row) + ("" if row.metric == "time" else f" {row.metric}")


def _end(ratio: float) -> str:
    return format_ratio(ratio).removesuffix("x")


def _value(row: Row) -> str:
    return Cell(row, words="" if row.status == "ok" else row.status.replace("_", " ")).text


def difference_view(difference: Difference, files: Sequence[str], *, everything: bool) -> View:
    """What matters most is at the end."""
    yield Notes("", list(_sides(difference, files)))
    yield Notes("Only in A", list(_unmatched(difference.only_before)))
    yield Notes("Only in B", list(_unmatched(difference.only_after)))
    listed = [change for change in difference.changes if everything or _is_notable(change)]
    yield from reversed(list(change_tables(listed, "AB")))
    yield Notes("Notes", difference.notes)
    yield Notes("", [difference.headline], "bad" if difference.regressed else "strong")


def _sides(difference: Difference, files: Sequence[str]) -> Iterator[str]:
    runs = difference.before, difference.after
    builds = [run.environment.get("commit") for run in runs]
    for name, file, run, build in zip("AB", files, runs, builds, strict=True):
        facts = [started(run), run.machine]
        facts += [f"commit {run.commit_summary}"] if run.commits else []
        if build and builds[0] != builds[1] and build != run.commit_summary:
            facts.append(f"pairbench {build}")
        yield f"{name}: run {run.id} of {file}, {', '.join(facts)}"


def _is_notable(change: Change) -> bool:
    row = change.after
    if row.metric == "time" or change.verdict not in ("unchanged", "not_judged"):
        return True
    if row.exact:
        return row.metric != "memory" and row.value != change.before.value
    return change.ci_low is not None


def _unmatched(rows: list[Row]) -> Iterator[str]:
    cases: dict[Label, list[str]] = defaultdict(list)
    for row in rows:
        status = "" if row.status == "ok" else f" ({row.status.replace('_', ' ')})"
        cases[case_label(row)].append(_title(row) + status)
    for case, titles in cases.items():
        # An operation that is missing whole is named once, without each of its metrics.
        named = [each for each in dict.fromkeys(titles) if each.rpartition(" ")[0] not in titles]
        yield f"{case}: {', '.join(named)}"
