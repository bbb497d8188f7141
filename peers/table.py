"""Prints the comparison."""

from collections import Counter
from collections.abc import Iterator, Mapping

from rich.table import Table

from peers.comparison import Line
from peers.driver import pinned_version
from peers.suites import PRIMITIVES, Suite
from runner.render.terminal.console import make_console, print_notes
from runner.stats import FEWEST_VALUES
from runner.units import format_count

_FIGURES = ("peer", "ours", "prepare", "ours/peer", "95%")
_WIDTH = 110  # of a file or a pipe, which Rich would take to be 80


def _ratio(ratio: float) -> str:
    return f"{ratio:.2f}" if ratio >= 0.1 else f"{ratio:.3f}"


def _verdict(line: Line) -> str:
    if line.allowance is None or line.verdict not in ("within", "slower"):
        return line.verdict or ""
    word = "within" if line.verdict == "within" else "slower, beyond"
    return f"{word} {line.allowance.primitive}'s {_ratio(line.allowance.ratio)}"


def _cells(line: Line, suite: Suite) -> list[str]:
    return [
        "  " + " + ".join([line.operation, *suite.rows[line.operation].plus]),
        format_count(line.peer),
        format_count(line.ours),
        "" if line.prepare is None else format_count(line.prepare),
        _ratio(line.ratio),
        "-".join(map(_ratio, line.interval or ())),
        _verdict(line),
    ]


def _notes(suites: Mapping[str, Suite]) -> Iterator[str]:
    for name, suite in suites.items():
        case = f"{name} on {suite.curve}, {' '.join(suite.settings)}"
        yield f"{case}, against {suite.peer} {pinned_version(suite.peer)}. {suite.note}"
        yield from (f"- {each}: {row.note}" for each, row in suite.rows.items() if row.note)


def summary(lines: list[Line]) -> str:
    verdicts = Counter(line.verdict for line in lines if line.scheme != PRIMITIVES)
    if None in verdicts:
        return f"A verdict takes {FEWEST_VALUES} rounds."
    return (
        f"Of {verdicts.total()} scheme operations, {verdicts['faster']} are faster, "
        f"{verdicts['level']} level, {verdicts['within']} within the ratio of a primitive "
        f"and {verdicts['slower']} slower."
    )


def print_table(lines: list[Line], suites: Mapping[str, Suite], conditions: str) -> None:
    table = Table(box=None, pad_edge=False)
    table.add_column("in yardsticks")
    for heading in _FIGURES:
        table.add_column(heading, justify="right", no_wrap=True)
    table.add_column("ours is")
    for name, suite in suites.items():
        table.add_row(f"{name} against {suite.peer}", style="bold")
        for line in lines:
            if line.scheme == name:
                table.add_row(*_cells(line, suite))
    console = make_console()
    if not console.is_terminal:
        console.width = _WIDTH
    console.print(table)
    print_notes(console, "What is compared", _notes(suites))
    console.print(f"\n{conditions}\n{summary(lines)}")
