"""What is predicted and not measured: for a larger case, and on a device."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from runner.jobs import Params
from runner.metrics import DEVICE_METRICS
from runner.prediction import Prediction
from runner.results import PREPARE, Row, value_order
from runner.units import format_parameter
from runner.views.blocks import Heading, View
from runner.views.headlines.columns import sectioned, table_key
from runner.views.legend import Legend
from runner.views.operations import case_label, operation_title
from runner.views.table import Cell, Label, Line, Table, scheme_label, tabulate
from runner.views.text import sentence


def prediction_view(prediction: Prediction) -> View:
    scaling, first = prediction.scaling, prediction.rows[0]
    sizes = ", ".join(format_parameter(round(size)) for size in prediction.sizes)
    source = f" from {scaling.axis}={sizes}" if sizes else ""
    title = str(case_label(replace(first, params=scaling.target)))
    yield Heading(title, [f"Predicted for {first.host}{source}; not measured."], minor=True)
    order = [*scaling.card.headline, PREPARE]
    rows = [row for row in prediction.rows if row.operation in order]
    rows.sort(key=lambda row: order.index(row.operation))
    for metric in ("time", "size", "memory"):
        shown = [(operation_title(row), Cell(row)) for row in rows if row.metric == metric]
        if lines := [(name, [cell.text, cell.interval]) for name, cell in shown]:
            yield tabulate("", [metric, "predicted", "interval"], lines)


def devices_view(predictions: Sequence[Row]) -> View:
    if tables := list(device_tables(predictions)):
        yield Heading("On devices: predicted from operation counts, not measured")
        yield from tables
        yield Legend(*tables)


def device_tables(predictions: Iterable[Row]) -> Iterator[Table]:
    subjects: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in predictions:
        subjects[row.card.family, row.operation].append(row)
    for (family, operation), rows in sorted(subjects.items()):
        card = rows[0].card
        at, sections = sectioned(_device_workloads(rows), card.parameters)
        reasons = (sentence(f"{row.card.name}: {row.reason}") for row in rows if row.reason)
        yield Table(
            f"{card.family_title}: {operation} on a device, predicted from operation counts{at}",
            Label("scheme"),
            [Label(metric) for metric in DEVICE_METRICS],
            sections,
            list(dict.fromkeys(reasons)),
            table_key(family, operation, "device"),
            origin="predicted",
        )


def _device_workloads(rows: list[Row]) -> list[tuple[Params, list[Line]]]:
    found: dict[tuple[Any, ...], dict[Label, dict[str, Cell]]] = defaultdict(dict)
    for row in sorted(rows, key=lambda row: (row.card.name, row.curve or "")):
        workload = tuple(row.card.without_options(row.params).items())
        cells = found[workload].setdefault(scheme_label(row.card, row.curve, row.params), {})
        cells[row.metric] = Cell(row)
        if row.status == "out_of_memory":
            cells[row.metric] = Cell(row, words="too large", tone="bad")
    return [
        (
            dict(workload),
            [
                Line(label, [cells.get(metric, Cell()) for metric in DEVICE_METRICS])
                for label, cells in found[workload].items()
            ],
        )
        for workload in sorted(found, key=lambda items: [value_order(v) for _, v in items])
    ]
