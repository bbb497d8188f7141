"""Draws a table of runner.views as components."""

from collections.abc import Mapping

from dash import html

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

    def figure(cell: Cell) -> list[Component]:
        parts = [_toned(cell.text, "good" if cell.best else cell.tone, title=cell.interval)]
        if marks := table.origin_mark(cell) + legend.marks(cell):
            parts.append(html.Sup(marks, title=", ".join(cell.row.flags if cell.row else [])))
        origin = cell.row.origin if cell.row and table.origin_mark(cell) else ""
        return [*parts, html.Small(origin), html.Small(cell.interval)] if intervals else parts

    def row(line: Line) -> Component:
        name = draw_label(line.label, looks)
        if line.failure:
            return html.Tr(
                [html.Td(name), html.Td(line.failure, className="bad", colSpan=span - 1)]
            )
        return [name, *(figure(cell) if cell.text else None for cell in line.cells)]

    body = []
    for section in table.sections:
        if section.label.text:
            title = html.Th(draw_label(section.label, looks), colSpan=span, scope="rowgroup")
            body.append(html.Tr(title, className="section"))
        for line in section.lines:
            body.append(row(line))
            if line.remark:
                body.append(html.Tr(html.Td(line.remark, colSpan=span), className="remark"))
    labels = [table.corner, *table.headings]
    head = [draw_label(each, looks) if each.scheme or each.tone else str(each) for each in labels]
    numeric = [at for at, each in enumerate(table.headings, 1) if not each.prose]
    drawn = html.Div(ui.table(head, body, 600 * blocks, numeric), className="drawn")
    caption = [f"Bold: {legend.best}."] if legend.best else []
    caption += [f"{mark}: {meaning}." for mark, meaning in table.other_origins]
    caption += [*table.notes, *legend.sentences()]
    return [drawn, *([ui.muted(" ".join(caption))] if caption else [])]


def draw_label(label: Label, looks: Mapping[str, Look]) -> list[Component]:
    name = ui.named(label, looks) if label.scheme else _toned(label.text, label.tone)
    return [name, html.Small(label.detail)] if label.detail else [name]


def _toned(text: str, tone: str, title: str = "") -> Component:
    return html.Span(text, className=_CLASSES.get(tone, tone), title=title or None)
