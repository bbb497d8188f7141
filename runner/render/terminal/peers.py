"""Prints a run's times beside those of other implementations."""

import sys
from collections import Counter, defaultdict
from pathlib import Path

from rich.console import Console

from runner.papers import EXPERIMENT, Race, Source, Standing, race_peers, read_peers
from runner.render.data import to_json
from runner.render.terminal.console import make_console, plain, print_notes
from runner.render.terminal.figures import label_rows, print_table
from runner.render.terminal.summary import print_heading
from runner.results import open_results
from runner.units import format_count, format_ratio, format_time

_WORST_SHOWN = 8
_HEADINGS = ("", "peer", "ours", "speed-up", "prepare")
_LEGEND = (
    "Figures are in yardsticks: times over that of one g1_mul on bn254 on the same machine. Ours"
    " are taken at the host's usual speed.",
    "prepare is precomputation, paid once, that our time relies on. The speed-up leaves it out.",
)


def show_peers(db: str, run_id: int | None, files: list[str], *, as_json: bool) -> None:
    figures = read_peers(list(map(Path, files)))
    with open_results(db) as results:
        standing = race_peers(results, run_id, figures)
    if as_json:
        sys.stdout.write(to_json(standing.exported()))
    else:
        _print_standing(standing)


def _print_standing(standing: Standing) -> None:
    console = make_console()
    print_heading(console, standing.run)
    by_source = defaultdict(list)
    for race in standing.races:
        by_source[race.figure.source].append(race)
    for source, races in by_source.items():
        _print_source(console, source, races)
    if worst := standing.of_schemes[:_WORST_SHOWN]:
        lines = [[_whole_name(race), *_figures(race)] for race in worst]
        print_table(console, "The least speed-ups", _HEADINGS, lines)
        print_notes(console, "Legend", _LEGEND)
    print_notes(console, "In all", _summary(standing))


def _print_source(console: Console, source: Source, races: list[Race]) -> None:
    console.print()
    console.print(plain(source.citation, "bold underline"))
    if source.note:
        console.print(plain(source.note))
    by_scheme = defaultdict(list)
    for race in races:
        by_scheme[race.row.card.name, race.row.curve].append(race)
    numbers: dict[str, int] = {}
    for members in by_scheme.values():
        title, labelled = label_rows(members, lambda race: race.row)
        lines, uses = [], Counter(label for label, _ in labelled)
        for label, race in labelled:
            cited = [numbers.setdefault(note, len(numbers) + 1) for note in race.figure.notes]
            notes = f"[{','.join(map(str, sorted(cited)))}]" if cited else ""
            lines.append([label if uses[label] == 1 else _as_stated(race), *_figures(race), notes])
        print_table(console, title, [*_HEADINGS, "notes"], lines)
    print_notes(console, "Notes", (f"[{n}] {note}" for note, n in numbers.items()), "bold yellow")


def _whole_name(race: Race) -> str:
    return " ".join(filter(None, [race.row.card.name, race.row.curve, _as_stated(race)]))


def _as_stated(race: Race) -> str:
    """With the figure's parameters, on which our operation may not all depend."""
    params = (f"{name}={value}" for name, value in race.figure.params.items())
    return " ".join([race.row.operation, *params])


def _figures(race: Race) -> list[str]:
    peer, ours = _yardsticks(race.figure.stated.number), _yardsticks(race.ours)
    return [peer, ours, format_ratio(race.speed_up), _yardsticks(race.prepare)]


def _yardsticks(value: float | None) -> str:
    return "" if value is None else format_count(float(f"{value:.3g}"))


def _summary(standing: Standing) -> list[str]:
    lines = []
    if mean := standing.mean_speed_up:
        lines.append(
            f"The geometric mean of the speed-up is {format_ratio(mean)}, over the"
            f" {len(standing.of_schemes)} figures that time a scheme."
        )
    lines.append(
        f"A yardstick was {format_time(standing.yardstick)}."
        f" Arithmetic: {standing.arithmetic or 'not recorded'}."
    )
    if standing.unmatched:
        lines.append(
            f"Figures without a partner in this run: {len(standing.unmatched)}."
            f" `pairbench +experiment={EXPERIMENT}` measures those of the built-in files."
        )
    return lines
