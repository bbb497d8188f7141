"""Operation counts as papers give them, which do not say how each operation was computed."""

from dataclasses import replace

from runner.results import Results, Row, Selection

_FROM_TABLES_OR_SUMS = ("fixed", "fixed_batch", "msm_terms")


def _counts(group: str, *ways: str) -> tuple[str, ...]:
    return tuple(f"count_{group}_{way}" for way in ways)


# Each metric, and the stored counts whose sum it is.
TOTALS = {
    "pairings": ("count_pairing", "count_pairing_fixed"),
    "g1_powers": _counts("g1", "mul", "mul_batch", *_FROM_TABLES_OR_SUMS),
    "g2_powers": _counts("g2", "mul", "mul_batch", *_FROM_TABLES_OR_SUMS),
    "gt_powers": _counts("gt", "pow", "pow_batch", *_FROM_TABLES_OR_SUMS),
    "g1_products": _counts("g1", "add", "sum"),
    "g2_products": _counts("g2", "add", "sum"),
    "gt_products": _counts("gt", "mul", "sum"),
}


def total_row(results: Results, timed: Row, metric: str) -> Row:
    """A count of zero is not stored, so it is `timed` that shows that the operation ran."""
    same_calls = Selection(
        operations=[timed.operation], metrics=TOTALS[metric], cases=[timed.case or 0]
    )
    counts = [row for row in results.stored_rows(same_calls) if row.params == timed.params]
    total = replace(timed, metric=metric, unit="", exact=True, ci_low=None, ci_high=None, flags=[])
    total.value = sum(row.value or 0 for row in counts)
    return total
