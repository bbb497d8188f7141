"""Draws a table of runner.views as components."""

from collections.abc import Mapping
from typing import Any

from dash import dcc, html

from dashboard import components as ui
from dashboard.components import Component
from runner.views.legend import Legend
from runner.views.palette import Look
from runner.views.table import Cell, Label, Line, Table

_CLASSES = {"faint": "muted", "good": "good strong", "bad": "bad strong"}


def draw_table(
    table: Table, looks: Mapping[str, Look], *, intervals: bool = False, blocks: bool = True
) -> list[Component]:
    """With its legend and notes. With `blocks`, each line is a labelled block on a phone."""
    legend, span = Legend(table), len(table.headings) + 1

    def kind(heading: Label) -> dict[str, Any]:
        return {"className": "" if heading.prose else "number", "data-label": heading.text}

    def figure(cell: Cell) -> list[Component]:
        parts = [_toned(cell.text, "good" if cell.best else cell.tone, title=cell.interval)]
        if marks := table.origin_mark(cell) + legend.marks(cell):
            parts.append(html.Sup(marks, title=", ".join(cell.row.flags if cell.row else [])))
        origin = cell.row.origin if cell.row and table.origin_mark(cell) else ""
        below = ", ".join(filter(None, [origin, cell.interval]))
        return [*parts, html.Small(below)] if intervals else parts

    def rows(line: Line) -> list[Component]:
        pairs = zip(line.cells, table.headings, strict=True)
        cells = [html.Td(figure(cell) if cell.text else None, **kind(head)) for cell, head in pairs]
        if line.failure:
            cells = [html.Td(line.failure, className="bad", colSpan=span - 1)]
        first = html.Tr([html.Td(draw_label(line.label, looks)), *cells])
        remark = html.Tr(html.Td(line.remark, colSpan=span), className="remark")
        return [first, remark] if line.remark else [first]

    body = []
    for section in table.sections:
        if section.label.text:
            title = html.Th(draw_label(section.label, looks), colSpan=span, scope="rowgroup")
            body.append(html.Tr(title, className="section"))
        body += [row for line in section.lines for row in rows(line)]
    head = [html.Th(draw_label(table.corner, looks), scope="col")]
    head += [html.Th(draw_label(each, looks), scope="col", **kind(each)) for each in table.headings]
    classes = "listing drawn" + " blocks" * blocks
    drawn = html.Table([html.Thead(html.Tr(head)), html.Tbody(body)], className=classes)
    caption = [f"Bold: {legend.best}."] if legend.best else []
    caption += [f"{mark}: {meaning}." for mark, meaning in table.other_origins]
    caption += [*table.notes, *legend.sentences()]
    return [ui.scroller(drawn), *([ui.muted(" ".join(caption))] if caption else [])]


def draw_label(label: Label, looks: Mapping[str, Look]) -> list[Component]:
    name = _toned(label.text, label.tone)
    if label.scheme:
        look = looks.get(label.scheme)
        dot = [ui.swatch(look.color, look.dark_color)] if look else []
        link = dcc.Link([*dot, label.text], href=ui.scheme_address(label.scheme))
        name = html.Span([link, *ui.marks(label.caveats)], className="scheme")
    return [name, html.Small(label.detail)] if label.detail else [name]


def _toned(text: str, tone: str, title: str = "") -> Component:
    return html.Span(text, className=_CLASSES.get(tone, tone), title=title or None)
