"""What is drawn over a chart's lines."""

import math
from collections.abc import Sequence

from dashboard.chart import INK, Spec, escaped
from runner.views.crossovers import Crossover
from runner.views.exponents import Fit

_MOST_MARKS = 24  # more would hide the lines


def crossover_marks(crossovers: Sequence[Crossover], layout: Spec) -> list[Spec]:
    """They are interpolated on logarithmic axes, and so meet the lines only on those."""
    if len(crossovers) > _MOST_MARKS or {layout[a]["type"] for a in ("xaxis", "yaxis")} != {"log"}:
        return []
    return [
        {
            "x": math.log10(crossover.at),
            "y": math.log10(crossover.value),
            "text": "\N{WHITE CIRCLE}",
            "font": {"size": 34},
            "opacity": 0.55,
            "showarrow": False,
            "hovertext": escaped(f"{crossover.before.label} passes {crossover.after.label}"),
        }
        for crossover in crossovers
    ]


def claim_line(fit: Fit, claim: str) -> Spec:
    return {
        "type": "scatter",
        "mode": "lines",
        "name": escaped(f"{claim}, through the last point"),
        "x": [row.params[fit.view.axis or ""] for row in fit.view.rows],
        "y": fit.shape,
        "line": {"color": INK, "width": 1.5, "dash": "dash"},
        "hoverinfo": "skip",
    }
