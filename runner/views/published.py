"""Our measurements beside the figures that papers print, and beside other implementations."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from runner.papers import EXPERIMENT, Pair, Source, Standing
from runner.results import RunInfo
from runner.units import format_count, format_ratio, format_time
from runner.views.blocks import Heading, Notes, View
from runner.views.legend import Legend
from runner.views.operations import label_rows
from runner.views.run import run_heading
from runner.views.table import Cell, Label, Section, Table, tabulate

RATIO = (
    "ratio is published / ours, so above 1 ours costs less. Between times it compares machines and"
    " implementations together, and says nothing of which scheme is better."
)
PREPARE = (
    "prepare is precomputation, paid once, that our time relies on. Neither that time nor the"
    " comparison includes it."
)
_YARDSTICKS = (
    "Figures are in yardsticks: times over that of one g1_mul on bn254 on the same machine. Ours"
    " are taken at the host's usual speed."
)
_NO_MATCH = (
    "No published figure matches a measurement of this run: scheme, curve and parameters must all"
    " agree. Your own figures go in conf/published/."
)
_OF_PEERS = ("peer", "ours", "speed-up", "prepare")
_WORST_SHOWN = 8


class Citations:
    """Numbers notes in the order in which the lines of tables cite them."""

    heading = Label("notes", prose=True)

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def cite(self, notes: Iterable[str | None]) -> str:
        cited = sorted(self._numbers.setdefault(n, len(self._numbers) + 1) for n in notes if n)
        return f"[{','.join(map(str, cited))}]" if cited else ""

    @property
    def notes(self) -> list[str]:
        return [f"[{number}] {note}" for note, number in self._numbers.items()]


def published_view(run: RunInfo, pairs: Sequence[Pair]) -> View:
    yield from run_heading(run)
    tables = []
    for source, members in _by_source(pairs).items():
        machines = [f"Published: on {source.hardware}.", f"Ours: on {run.machine}."]
        table, notes = figures_table(members)
        yield from (
            Heading(source.citation, [*machines, source.note]),
            table,
            Notes("Notes", notes),
        )
        tables.append(table)
    prepared = [PREPARE] if any(pair.prepares for pair in pairs) else []
    yield Legend(*tables, notes=[RATIO, *prepared]) if pairs else Notes("", [_NO_MATCH])


def figures_table(pairs: Sequence[Pair]) -> tuple[Table, list[str]]:
    """With the notes that it cites."""

    def cells(pair: Pair) -> list[str | Cell]:
        ratio = Cell(words=format_ratio(pair.ratio), tone="strong") if pair.ratio else "-"
        prepare = format_time(pair.prepare) if pair.prepare else ""
        return [Cell(pair.ours), str(pair.figure.stated), ratio, prepare, pair.figure.table]

    return _by_scheme(pairs, ("ours", "published", "ratio", "prepare", "table"), cells)


def peers_view(standing: Standing) -> View:
    yield from run_heading(standing.run)
    for source, pairs in _by_source(standing.pairs).items():
        table, notes = _by_scheme(pairs, _OF_PEERS, _in_yardsticks)
        yield from (Heading(source.citation, [source.note]), table, Notes("Notes", notes))
    summary = []
    if mean := standing.mean_speed_up:
        lines = [(_as_stated(p), _in_yardsticks(p)) for p in standing.of_schemes[:_WORST_SHOWN]]
        yield tabulate("The least speed-ups", ["", *_OF_PEERS], lines)
        yield Legend(notes=[_YARDSTICKS, PREPARE])
        summary.append(
            f"The geometric mean of the speed-up is {format_ratio(mean)}, over the"
            f" {len(standing.of_schemes)} figures that time a scheme."
        )
    arithmetic = standing.arithmetic or "not recorded"
    summary.append(f"A yardstick was {format_time(standing.yardstick)}. Arithmetic: {arithmetic}.")
    if standing.unmatched:
        summary.append(
            f"Figures without a partner in this run: {len(standing.unmatched)}."
            f" `pairbench +experiment={EXPERIMENT}` measures those of the built-in files."
        )
    yield Notes("In all", summary)


def _as_stated(pair: Pair) -> str:
    row, params = pair.ours, (f"{name}={text}" for name, text in pair.figure.params.items())
    return " ".join(filter(None, [row.card.name, row.curve, row.operation, *params]))


def _in_yardsticks(pair: Pair) -> list[str]:
    peer, ours, prepare = (
        format_count(float(f"{value:.3g}")) if value else ""
        for value in (pair.figure.stated.number, pair.ours.value, pair.prepare)
    )
    return [peer, ours, format_ratio(pair.ratio or 0), prepare]


def _by_source(pairs: Iterable[Pair]) -> dict[Source, list[Pair]]:
    by_source = defaultdict(list)
    for pair in pairs:
        by_source[pair.figure.source].append(pair)
    return by_source


def _by_scheme(
    pairs: Iterable[Pair], headings: Sequence[str], cells: Callable[[Pair], Sequence[str | Cell]]
) -> tuple[Table, list[str]]:
    """A section for each scheme and curve, and the notes that their lines cite."""
    by_scheme, cited = defaultdict(list), Citations()
    for pair in pairs:
        by_scheme[pair.ours.card.name, pair.ours.curve].append(pair)
    lines, sections = [], []
    for members in by_scheme.values():
        title, labelled = label_rows(members, lambda pair: pair.ours)
        uses = Counter((label, pair.ours.metric) for label, pair in labelled)
        for label, pair in labelled:
            row, figure = pair.ours, pair.figure
            words = [label] if row.metric in ("time", "size") else [label, row.metric]
            if uses[label, row.metric] > 1:  # by parameters that our operation does not depend on
                words += [f"{k}={v}" for k, v in figure.params.items() if k not in row.params]
            notes = cited.cite([*figure.notes, pair.no_ratio])
            lines.append((" ".join(words), [*cells(pair), notes]))
        sections.append((Label(title), slice(len(lines) - len(members), len(lines))))
    table = tabulate("", ["", *headings, Citations.heading], lines)
    table = replace(table, sections=[Section(name, table.lines[part]) for name, part in sections])
    return table, cited.notes
