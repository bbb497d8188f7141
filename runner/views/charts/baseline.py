"""A plot's lines as multiples of one of them."""

from dataclasses import replace

from runner.results import Row
from runner.views.charts.plots import Plot
from runner.views.charts.series import Series

TIMES = "\N{MULTIPLICATION SIGN}"


def relative_to(plot: Plot, baseline: Series) -> Plot:
    """A point is left out where the baseline has no value, or zero."""
    axis = plot.view.axis or ""
    measured = {row.params.get(axis): row for row in baseline.rows}
    extended = {row.params.get(axis): row for row in plot.beyond.get(baseline.label, [])}
    series, beyond = [], {}
    for line in plot.view.series:
        near: list[Row] = []
        far: list[Row] = []
        for rows, target in ((line.rows, near), (plot.beyond.get(line.label, []), far)):
            for row in rows:
                at = row.params.get(axis)
                base = measured.get(at) or extended.get(at) or measured.get(None)
                if base and base.value:
                    (far if at in extended else target).append(_ratio(row, base))
        if near:
            series.append(Series(line.label, near))
            if far:
                beyond[line.label] = far
    return replace(plot, view=replace(plot.view, series=series), beyond=beyond)


def _ratio(row: Row, base: Row) -> Row:
    """The interval sets each end against the baseline's other end, which errs on the wide side."""
    low = high = None
    least, most = (base.value, base.value) if base.exact else (base.ci_low, base.ci_high)
    if row is not base and least and most:
        low, high = row.ci_low and row.ci_low / most, row.ci_high and row.ci_high / least
    return replace(
        row,
        unit=TIMES,
        exact=row.exact and base.exact,
        value=(row.value or 0) / (base.value or 1),
        ci_low=low,
        ci_high=high,
        flags=list(dict.fromkeys([*row.flags, *base.flags])),
        origin=base.origin if row.origin == "measured" else row.origin,
    )
