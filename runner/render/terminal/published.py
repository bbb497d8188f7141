"""Prints a run's measurements beside the published figures that they match."""

from collections import defaultdict
from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from runner.jobs import Params
from runner.papers import Pair, Source
from runner.render.terminal.console import make_console, plain, print_notes
from runner.render.terminal.figures import variant_name
from runner.render.terminal.summary import print_heading
from runner.render.terminal.tables import Cell, fitted_tables
from runner.results import RunInfo, value_order
from runner.stats import describe_flag
from runner.units import format_params, format_ratio, format_time, format_value


def print_published(run: RunInfo, pairs: list[Pair]) -> None:
    console = make_console()
    print_heading(console, run)
    if not pairs:
        console.print(
            "\nNo published figure matches a measurement of this run: scheme, curve and parameters"
            " must all agree. Your own figures go in conf/published/."
        )
        return
    by_source = defaultdict(list)
    for pair in pairs:
        by_source[pair.figure.source].append(pair)
    everywhere = set.intersection(
        *[set(pair.ours.flags) for pair in pairs if not pair.ours.exact] or [set()]
    )
    for source, members in by_source.items():
        _print_source(console, run, source, members, everywhere)
    print_notes(console, "Legend", _legend(pairs, everywhere))


def _print_source(
    console: Console, run: RunInfo, source: Source, pairs: list[Pair], everywhere: set[str]
) -> None:
    console.print()
    console.print(plain(source.citation, "bold underline"))
    console.print(plain(f"Published: on {source.hardware}."))
    console.print(plain(f"Ours: on {run.machine}."))
    if source.note:
        console.print(plain(source.note))
    by_variant = defaultdict(list)
    for pair in sorted(pairs, key=_order):
        by_variant[_variant(pair)].append(pair)
    numbers: dict[str, int] = {}
    for variant, members in sorted(by_variant.items()):
        common = _common_params(members)
        title = f"{variant} {format_params(common, members[0].ours.card.parameters)}"
        console.print()
        console.print(plain(title.strip(), "bold cyan"))
        headings = ("", "ours", "published", "ratio", "prepare", "table", "notes")
        grid = [[Cell(plain(heading)) for heading in headings]]
        grid += [_line(pair, common, everywhere, numbers) for pair in members]
        labels, *columns = zip(*grid, strict=True)
        filled = [column for column in columns if any(cell.text for cell in column[1:])]
        grid = [list(line) for line in zip(labels, *filled, strict=True)]
        for index, table in enumerate(fitted_tables(grid, console.width)):
            if index:
                console.print()
            console.print(table)
    print_notes(console, "Notes", (f"[{n}] {note}" for note, n in numbers.items()), "bold yellow")


def _order(pair: Pair) -> tuple[object, ...]:
    row = pair.ours
    declared = [*row.card.operations, *row.card.derived, *row.card.objects]
    place = declared.index(row.operation) if row.operation in declared else len(declared)
    return place, row.operation, row.metric, [value_order(v) for v in row.params.values()]


def _variant(pair: Pair) -> str:
    return variant_name(pair.ours.card, pair.ours.curve, pair.ours.params)


def _family_params(pair: Pair) -> Params:
    return pair.ours.card.without_options(pair.ours.params)


def _common_params(pairs: list[Pair]) -> Params:
    """Those with one value on all the lines that have them, which the heading can give."""
    values = defaultdict(set)
    for pair in pairs:
        for name, value in _family_params(pair).items():
            values[name].add(value)
    return {name: seen.pop() for name, seen in values.items() if len(seen) == 1}


def _line(pair: Pair, common: Params, everywhere: set[str], numbers: dict[str, int]) -> list[Cell]:
    row, figure = pair.ours, pair.figure
    varying = {name: value for name, value in _family_params(pair).items() if name not in common}
    metric = "" if row.metric in ("time", "size") else row.metric
    label = [row.operation, metric, format_params(varying, row.card.parameters)]
    marks = "".join(describe_flag(flag).mark for flag in row.flags if flag not in everywhere)
    prepared = sum(prepare.value or 0 for prepare in pair.prepares)
    notes = filter(None, [*figure.notes, pair.no_ratio])
    cited = sorted(numbers.setdefault(note, len(numbers) + 1) for note in notes)
    return [
        Cell(plain(" ".join(filter(None, label)))),
        Cell(plain(format_value(row.value or 0, row.unit)), marks),
        Cell(plain(figure.stated)),
        Cell(Text("-", "dim") if pair.ratio is None else plain(format_ratio(pair.ratio), "bold")),
        Cell(plain(format_time(prepared) if pair.prepares else "")),
        Cell(plain(figure.table)),
        Cell(plain(f"[{','.join(map(str, cited))}]" if cited else "", "yellow")),
    ]


def _legend(pairs: list[Pair], everywhere: set[str]) -> Iterable[str]:
    yield (
        "ratio is published / ours, so above 1 ours costs less. Between times it compares machines"
        " and implementations together, and says nothing of which scheme is better."
    )
    if any(pair.prepares for pair in pairs):
        yield (
            "prepare is precomputation, paid once, that our time relies on. Neither that time nor"
            " the ratio includes it."
        )
    for name in sorted({flag for pair in pairs for flag in pair.ours.flags}):
        flag = describe_flag(name)
        lead = f"Every time of ours is {name}" if name in everywhere else f"{flag.mark} {name}"
        yield f"{lead}: {flag.meaning}. {flag.remedy}"
