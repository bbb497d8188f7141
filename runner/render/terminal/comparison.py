"""Prints the difference of two runs, with what matters most at the end."""

from collections import defaultdict
from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from runner.comparison import VERDICTS, Change, Difference
from runner.render.terminal.console import make_console, plain, print_notes
from runner.render.terminal.wrapping import line_width, wrapped
from runner.results import SERVES, Row
from runner.units import format_params, format_ratio, format_value

_TITLES = {
    "regression": ("Regressions", "bold red"),
    "improvement": ("Improvements", "bold green"),
    "inconclusive": ("Inconclusive", "bold yellow"),
    "unchanged": ("Unchanged", "bold"),
    "not_judged": ("Not judged", "bold"),
}
_HEADINGS = ("A", "B", "B/A", "95% interval")


def print_difference(difference: Difference, files: tuple[str, str], *, everything: bool) -> None:
    console = make_console()
    runs = difference.before, difference.after
    builds = [run.environment.get("commit") for run in runs]
    for name, file, run, build in zip("AB", files, runs, builds, strict=True):
        facts = [f"{run.started_at.astimezone():%Y-%m-%d %H:%M}", run.machine]
        facts += [f"commit {run.commit_summary}"] if run.commits else []
        if build and builds[0] != builds[1] and build != run.commit_summary:
            facts.append(f"pairbench {build}")
        _print(console, f"{name}: run {run.id} of {file}, {', '.join(facts)}")
    print_notes(console, "Only in A", _unmatched(difference.only_before))
    print_notes(console, "Only in B", _unmatched(difference.only_after))
    listed = [change for change in difference.changes if everything or _is_notable(change)]
    for verdict in reversed(VERDICTS):
        if changes := [change for change in listed if change.verdict == verdict]:
            _print_section(console, changes, *_TITLES[verdict])
    print_notes(console, "Notes", difference.notes)
    console.print()
    style = "bold red" if difference.regressed else "bold"
    _print(console, difference.headline, style)


def _print(console: Console, line: str, style: str = "") -> None:
    console.print(Text(wrapped(plain(line).plain), style), soft_wrap=True)


def _is_notable(change: Change) -> bool:
    row = change.after
    if row.metric == "time" or change.verdict not in ("unchanged", "not_judged"):
        return True
    if row.exact:
        return row.metric != "memory" and row.value != change.before.value
    return change.ci_low is not None


def _print_section(console: Console, changes: list[Change], title: str, style: str) -> None:
    cases: dict[str, list[tuple[list[str], str]]] = defaultdict(list)
    for change in changes:
        cases[_case(change.after)].append((_cells(change), change.reason))
    lines = [cells for rows in cases.values() for cells, _ in rows]
    widths = [max(map(len, column)) for column in zip([title[2:], *_HEADINGS], *lines, strict=True)]

    def figures(cells: list[str] | tuple[str, ...]) -> str:
        return "".join(f"  {cell:>{width}}" for cell, width in zip(cells, widths[1:], strict=True))

    # In a narrow terminal a long label gets a line of its own, and so does a long reason.
    width = line_width()
    room = max(0, min(widths[0] + 2, width - len(figures(_HEADINGS))))

    def print_row(label: str, cells: str, reason: str = "", style: str = "") -> None:
        lines = [label.ljust(room) + cells] if len(label) <= room else [label, " " * room + cells]
        if len(lines[-1]) + 2 + len(reason) <= width:
            lines[-1] += f"  {reason}"
        else:
            lines.append(f"      {reason}")
        for line in filter(None, map(str.rstrip, lines)):
            _print(console, line, style)

    console.print()
    print_row(title, figures(_HEADINGS), style=style)
    for case, rows in cases.items():
        _print(console, case, "bold")
        for (label, *cells), reason in rows:
            print_row(f"  {label}", figures(cells), reason)


def _case(row: Row) -> str:
    params = {name: value for name, value in row.params.items() if name != SERVES}
    words = row.card.name, row.curve, format_params(params, row.card.parameters)
    return " ".join(filter(None, words))


def _label(row: Row) -> str:
    served = f" for {row.params[SERVES]}" if SERVES in row.params else ""
    return f"{row.operation}{served}" + ("" if row.metric == "time" else f" {row.metric}")


def _cells(change: Change) -> list[str]:
    low, high = change.ci_low, change.ci_high
    return [
        _label(change.after),
        _value(change.before),
        _value(change.after),
        "-" if change.ratio is None else format_ratio(change.ratio),
        "-" if low is None or high is None else f"{_end(low)} to {_end(high)}",
    ]


def _end(ratio: float) -> str:
    return f"{ratio:.2f}" if 0.1 <= ratio < 10 else f"{ratio:.3g}"


def _value(row: Row) -> str:
    if row.value is None:
        return row.status.replace("_", " ") if row.status != "ok" else "-"
    return format_value(row.value, row.unit)


def _unmatched(rows: list[Row]) -> Iterator[str]:
    cases: dict[str, list[str]] = defaultdict(list)
    for row in rows:
        status = "" if row.status == "ok" else f" ({row.status.replace('_', ' ')})"
        cases[_case(row)].append(_label(row) + status)
    for case, labels in cases.items():
        # An operation that is missing whole is named once, without each of its metrics.
        named = [each for each in dict.fromkeys(labels) if each.rpartition(" ")[0] not in labels]
        yield f"{case}: {', '.join(named)}"
