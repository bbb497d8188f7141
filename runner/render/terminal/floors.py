"""Prints operations beside their floors."""

from collections import defaultdict

from runner.prediction import Floor, Floors
from runner.render.terminal.console import make_console, plain, print_notes
from runner.render.terminal.figures import label_rows, print_table
from runner.render.terminal.summary import print_heading
from runner.units import format_ratio, format_time

_LEGEND = (
    "floor is what one call counted, at the times of the primitives. Far above it there is"
    " overhead or uncounted work; at it, only a better algorithm or kernel helps.",
    "Times and prices are brought to the host's usual speed, so they can differ from those"
    " of `show`.",
)


def print_floors(found: Floors, total: int) -> None:
    """`total` is the number of operations before any was filtered out."""
    console = make_console()
    print_heading(console, found.run)
    if found.prices is not found.run:
        console.print(plain(f"The prices are those of run {found.prices.id}."))
    by_scheme = defaultdict(list)
    for floor in found.floors:
        by_scheme[floor.row.card.name, floor.row.curve or ""].append(floor)
    for _, floors in sorted(by_scheme.items()):
        title, labelled = label_rows(floors, lambda floor: floor.row)
        lines = [[label, *_figures(floor)] for label, floor in labelled]
        print_table(console, title, ["", "time", "floor", "ratio", "mostly"], lines, words=[4])
    if not total:
        console.print("\nThis run timed no operation of a scheme.")
    elif len(found.floors) < total:
        console.print(f"\n{len(found.floors)} of {total} operations are over the limits.")
    if found.floors:
        print_notes(console, "Legend", _LEGEND)
    if found.missing:  # not wrapped, so that its commands can be copied
        console.print()
        console.print(plain(found.missing, "yellow"), soft_wrap=True)


def _figures(floor: Floor) -> list[str]:
    time = format_time(floor.time)
    if floor.seconds is None or floor.ratio is None:
        return [time, "-", "-", floor.no_ratio or ""]
    mostly = ", ".join(f"{name} {share:.0%}" for name, share in floor.dominant.items())
    return [time, format_time(floor.seconds), format_ratio(floor.ratio), mostly]
