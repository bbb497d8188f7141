"""The points of a comparison as a sortable grid."""

from typing import Any

import dash_ag_grid as dag

from dashboard import components as ui
from dashboard.components import Component
from runner.metrics import metric_title
from runner.results import Row, value_order
from runner.units import format_interval, format_parameter, format_ratio, format_value
from runner.views.charts.exploring import Exploration

_PAGE = 20
_MOST_RECORDS = 2000
# A label that was cut short would lose its curve and its marks.
_WRAPPED = {
    "wrapText": True,
    "autoHeight": True,
    "cellStyle": {"lineHeight": "18px", "paddingBlock": "8px"},
}


def grid(found: Exploration) -> list[Component]:
    view, points = found.plot.view, found.points()
    points.sort(
        key=lambda point: (value_order(point[1].params.get(view.axis or "")), point[1].value)
    )
    shown = points[:_MOST_RECORDS]
    rows = [row for _, row, _ in shown]
    # A parameter that is the same on every line is in the chart's title.
    varying = {
        name: declared.kind
        for name, declared in view.parameters.items()
        if len({row.params.get(name) for row in rows}) > 1
    }
    longest = max(len(label) for label, _, _ in shown)
    parameters = [_formatted(f"param{index}", name) for index, name in enumerate(varying)]
    parameters.sort(key=lambda column: column["headerName"] != view.axis)
    columns = [
        {"field": "scheme", "flex": 1 + longest / 15, "minWidth": 150, **_WRAPPED},
        *parameters[:1],  # so that a phone has room for the value
        _formatted("value", metric_title(found.plot.metric))
        | {"cellClass": "ag-right-aligned-cell strong", "minWidth": 100},
        *([_formatted("ratio", "ratio")] if found.ratios else []),
        *parameters[1:],
        *_evidence_columns(rows),
    ]
    table = dag.AgGrid(
        id="grid",
        rowData=[_record(*point, varying) for point in shown],
        columnDefs=[{"headerName": column["field"]} | column for column in columns],
        defaultColDef={"flex": 1, "minWidth": 100, "resizable": False},
        dashGridOptions={
            "domLayout": "autoHeight",
            "rowHeight": 36,
            "headerHeight": 40,
            "pagination": len(shown) > _PAGE,
            "paginationPageSize": _PAGE,
            "paginationPageSizeSelector": False,
            "enableCellTextSelection": True,
            "suppressMovableColumns": True,
            "animateRows": False,
        },
        style={"height": None},
    )
    more = f"The first {len(shown):,} of {len(points):,}. The download has the rest."
    return [table, *([ui.muted(more)] if len(points) > len(shown) else [])]


def _evidence_columns(rows: list[Row]) -> list[dict[str, Any]]:
    columns: list[dict[str, Any]] = []
    if any(row.ci_low is not None for row in rows):
        columns.append({"field": "interval", "minWidth": 170, "sortable": False})
    if any(row.origin != "measured" for row in rows):
        columns.append({"field": "origin"})
    if not all(row.exact for row in rows):
        columns += [
            {"field": name, "type": "rightAligned", "minWidth": 84}
            for name in ("samples", "rounds")
        ]
    if any(row.flags for row in rows):
        columns.append(
            {"field": "flags", "minWidth": 120, "cellClass": "flagged", "tooltipField": "flags"}
        )
    if len({row.run for row in rows}) > 1:
        columns += [{"field": "run", "type": "rightAligned"}, {"field": "host"}]
    return columns


def _formatted(field: str, title: str) -> dict[str, Any]:
    """A column that sorts by the number and shows it in human units."""
    return {
        "field": field,
        "headerName": title,
        "type": "rightAligned",
        "minWidth": max(80, 54 + 8 * len(title)),
        "cellDataType": False,
        "valueFormatter": {"function": f"params.data.{field}_text"},
    }


def _record(label: str, row: Row, ratio: Row | None, kinds: dict[str, Any]) -> dict[str, Any]:
    record: dict[str, Any] = {
        "scheme": label,
        "value": row.value,
        "value_text": format_value(row.value or 0, row.unit),
        "ratio": ratio.value if ratio else None,
        "ratio_text": format_ratio(ratio.value or 0) if ratio else "",
        "interval": format_interval(row.ci_low, row.ci_high, row.unit) or "none",
        "origin": row.origin,
        "samples": row.samples or None,
        "rounds": row.rounds or None,
        "flags": ", ".join(row.flags),
        "run": row.run,
        "host": row.host,
    }
    for index, (name, kind) in enumerate(kinds.items()):
        value = row.params.get(name)
        text = "" if value is None else format_parameter(value, kind)
        record |= {f"param{index}": value, f"param{index}_text": text}
    return record
