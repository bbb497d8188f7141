"""Operations beside their floors."""

from collections import defaultdict

from runner.prediction import Floor, Floors
from runner.units import format_ratio, format_time
from runner.views.blocks import Command, Notes, View
from runner.views.operations import label_rows
from runner.views.run import run_heading
from runner.views.table import Label, tabulate

FLOOR_LEGEND = (
    "The floor is what one call counted, at the times of the primitives, and a percentage is a"
    " primitive's share of it. Far above the floor there is overhead or uncounted work; at it,"
    " only a better algorithm or kernel helps.",
    "Times and prices are brought to the host's usual speed, so they can differ from those"
    " of `show`.",
)


def floor_figures(floor: Floor) -> tuple[str, str, str]:
    """The time, its floor and their ratio. The last two are empty if it has no floor."""
    if floor.seconds is None or floor.ratio is None:
        return format_time(floor.time), "", ""
    return format_time(floor.time), format_time(floor.seconds), format_ratio(floor.ratio)


def floors_view(found: Floors, total: int) -> View:
    """`total` is the number of operations before any was filtered out."""
    yield from run_heading(found.run)
    if found.prices is not found.run:
        yield Notes("", [f"The prices are those of run {found.prices.id}."])
    by_scheme = defaultdict(list)
    for floor in found.floors:
        by_scheme[floor.row.card.name, floor.row.curve or ""].append(floor)
    for _, floors in sorted(by_scheme.items()):
        title, labelled = label_rows(floors, lambda floor: floor.row)
        lines = [(label, [*floor_figures(floor), _mostly(floor)]) for label, floor in labelled]
        yield tabulate(title, ["", "time", "floor", "ratio", Label("mostly", prose=True)], lines)
    if not total:
        yield Notes("", ["This run timed no operation of a scheme."])
    elif len(found.floors) < total:
        yield Notes("", [f"{len(found.floors)} of {total} operations are over the limits."])
    if found.floors:
        yield Notes("Legend", FLOOR_LEGEND)
    if found.missing:
        yield Command("Prices are missing", found.missing)


def _mostly(floor: Floor) -> str:
    shares = (f"{name} {share:.0%}" for name, share in floor.dominant.items())
    return floor.no_ratio or ", ".join(shares)
