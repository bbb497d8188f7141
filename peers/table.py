"""Prints the comparison."""

from collections import Counter
from collections.abc import Iterator, Mapping

from peers.comparison import Line
from peers.driver import pinned_version
from peers.suites import PRIMITIVES, Suite
from runner.render.terminal.view import print_view
from runner.render.terminal.wrapping import line_width
from runner.stats import FEWEST_VALUES
from runner.units import format_count
from runner.views import table as tables
from runner.views.blocks import Notes
from runner.views.table import Cell, Label, Section, Table

_FIGURES = ("peer", "ours", "prepare", "ours/peer", "95%")


def _ratio(ratio: float) -> str:
    return f"{ratio:.2f}" if ratio >= 0.1 else f"{ratio:.3f}"


def _verdict(line: Line) -> str:
    if line.allowance is None or line.verdict not in ("within", "slower"):
        return line.verdict or ""
    word = "within" if line.verdict == "within" else "slower, beyond"
    return f"{word} {line.allowance.primitive}'s {_ratio(line.allowance.ratio)}"


def _line(line: Line, suite: Suite) -> tables.Line:
    cells = [
        format_count(line.peer),
        format_count(line.ours),
        "" if line.prepare is None else format_count(line.prepare),
        _ratio(line.ratio),
        "-".join(map(_ratio, line.interval or ())),
        _verdict(line),
    ]
    name = " + ".join([line.operation, *suite.rows[line.operation].plus])
    return tables.Line(Label(name), [Cell(words=text) for text in cells])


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
    sections = [
        Section(
            Label(f"{name} against {suite.peer}"),
            [_line(each, suite) for each in lines if each.scheme == name],
        )
        for name, suite in suites.items()
    ]
    headings = [*map(Label, _FIGURES), Label("ours is", prose=True)]
    table = Table("", Label("in yardsticks"), headings, sections)
    notes = Notes("What is compared", list(_notes(suites))), Notes("", [conditions, summary(lines)])
    print_view([table, *notes], width=line_width())
