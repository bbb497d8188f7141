"""The pieces that pages share."""

import re
import shlex
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, TypeAlias
from urllib.parse import quote, urlencode

import dash_mantine_components as dmc
from dash import dcc, html

from dashboard.typed import typed_names
from runner.jobs import Params
from runner.results import FIRST_COMMAND, Card, Results
from runner.views.palette import Look
from runner.views.table import Label

Component: TypeAlias = Any  # Mantine's components carry no types
Query: TypeAlias = Mapping[str, str]
Options: TypeAlias = Mapping[str, str] | Sequence[Any]  # titles by value, plain values, or groups

_ALL_ROWS = {"limit": "all"}
_LONGEST_FILE_NAME = 80
_STATE_COLORS = {"finished": "teal", "running": "blue", "interrupted": "orange"}


def control_id(key: str, shown: object) -> dict[str, str]:
    """Ties a control to a key of the address. Its value is written there once it differs."""
    # Dash cannot parse an id that holds a dot or a brace, and stored names may.
    return {"query": key.encode().hex(), "shown": str(shown).encode().hex()}


def select(
    key: str, label: str, options: Options, value: str, *, searchable: bool = False
) -> Component:
    return dmc.Select(
        id=control_id(key, value),
        label=label,
        data=_listed(options),
        value=value,
        allowDeselect=False,
        searchable=searchable,
        clearSearchOnFocus=searchable,
        openOnFocus=False,
        maxDropdownHeight=380,
        comboboxProps={"shadow": "md"},
    )


def multi_select(
    key: str, label: str, options: Options, values: Sequence[str], placeholder: str = ""
) -> Component:
    control = dmc.MultiSelect(
        id=control_id(key, ",".join(values)),
        label=label,
        data=_listed(options),
        value=list(values),
        placeholder="" if values else placeholder,
        searchable=True,
        openOnFocus=False,
        maxDropdownHeight=380,
        comboboxProps={"shadow": "md"},
    )
    return html.Div(control, className="wide")


def chosen(query: Query, key: str) -> list[str]:
    """The values of a `multi_select`."""
    return list(typed_names([query.get(key, "")]))


def text_input(
    key: str, label: str, value: str, placeholder: str = "", description: str | None = None
) -> Component:
    """It writes to the address on Enter, or when it is left."""
    return dmc.TextInput(
        id=control_id(key, value),
        label=label,
        value=value,
        placeholder=placeholder,
        description=description,
        debounce=True,
    )


def refresh(seconds: float) -> Component:
    """The page is drawn again at this interval for as long as it holds this."""
    return dcc.Interval(id={"refresh": "page"}, interval=round(1000 * seconds))


def group(title: str, options: Options) -> dict[str, Any]:
    return {"group": title, "items": _listed(options)}


def _listed(options: Options) -> Sequence[Any]:
    if isinstance(options, Mapping):
        return [{"value": value, "label": title} for value, title in options.items()]
    return options


def address(route: str, query: Mapping[str, Any]) -> str:
    """Empty values are left out, and a list repeats its key."""
    given = {key: value for key, value in query.items() if value not in (None, "", [], ())}
    return f"{route}?{urlencode(given, doseq=True)}" if given else route


def link(text: Component, href: str) -> Component:
    return dcc.Link(text, href=href, className="link")


def tabs(label: str, entries: Iterable[tuple[str, str, bool]]) -> Component:
    """A row of links. Each entry is a text, its address, and whether it is the current one."""
    links = [
        dmc.Anchor(text, href=href, underline="never", **{"aria-current": str(current).lower()})
        for text, href, current in entries
    ]
    described: dict[str, Any] = {"aria-label": label}
    return html.Nav(links, className="tabs", **described)


def downloads(route: str, query: Mapping[str, Any], csv: bool = True) -> Component:
    """Links to the API's route that holds all of a view's data."""
    name = re.sub(r"\W+", "-", route.removeprefix("/api/"), flags=re.ASCII)[:_LONGEST_FILE_NAME]
    links = [
        html.A(
            [html.Span(className="icon download"), kind.upper()],
            href=address(route, {**query, **({"format": "csv"} if kind == "csv" else _ALL_ROWS)}),
            download=f"pairbench-{name}.{kind}",
            title=f"Download this view's data as {kind.upper()}",
        )
        for kind in (["csv", "json"] if csv else ["json"])
    ]
    return html.Div(links, className="downloads")


def muted(text: Component) -> Component:
    return html.P(text, className="caption")


def heading(title: str, subtitle: Component, *actions: Component) -> Component:
    words = html.Div([html.H1(title), html.P(subtitle, className="subtitle")])
    return html.Div([words, *_actions(actions)], className="headline")


def _actions(actions: Sequence[Component]) -> list[Component]:
    return [html.Div(list(actions), className="actions")] if actions else []


def panel(
    *children: Component, title: str | None = None, actions: Sequence[Component] = ()
) -> Component:
    top = [*([html.H2(title)] if title else []), *_actions(actions)]
    head = [html.Div(top, className="headline")] if top else []
    return dmc.Paper([*head, *children], withBorder=True, className="panel")


def columns(*panels: Component) -> Component:
    """Side by side where there is room."""
    return html.Div(list(panels), className="columns")


def stats(figures: Mapping[str, Component]) -> Component:
    tiles = [html.Div([html.Dt(name), html.Dd(value)]) for name, value in figures.items()]
    return html.Dl(tiles, className="stats")


def folded(summary: str, *children: Component) -> Component:
    return html.Details([html.Summary(summary), *children])


def controls(members: Sequence[Component]) -> Component:
    return html.Div(list(members), className="controls")


def controls_panel(members: Sequence[Component]) -> Component:
    return panel(controls(members))


def graph(name: str, chart: dict[str, Any], label: str = "Chart") -> Component:
    """`label` is what a screen reader says of it."""
    layout = dict(chart["layout"])
    style = {"height": layout.pop("height")}
    config: Any = {"displayModeBar": False}
    figure = chart | {"layout": layout}
    drawn = dcc.Graph(id=name, figure=figure, responsive=True, config=config, style=style)
    described: dict[str, Any] = {"aria-label": label}
    return html.Div(drawn, role="img", **described)


def notes(sentences: Sequence[str]) -> list[Component]:
    return [html.Ul(list(map(html.Li, sentences)), className="notes")] if sentences else []


def problem(title: str, text: str) -> Component:
    return dmc.Alert(text, title=title, color="red", style={"whiteSpace": "pre-wrap"})


def command(line: str) -> Component:
    return dmc.Group(
        [
            dmc.Code(line, block=True, className="command"),
            dmc.CopyButton(
                "Copy", value=line, copiedChildren="Copied", variant="default", size="xs"
            ),
        ],
        wrap="nowrap",
        gap="xs",
    )


def state_badge(state: str) -> Component:
    return badge(state, _STATE_COLORS.get(state, "red"))


def badge(text: str, color: str) -> Component:
    return dmc.Badge(text.replace("_", " "), color=color, variant="light", className="whole-badge")


def swatch(color: str, dark_color: str | None = None) -> Component:
    shade = f"light-dark({color}, {dark_color or color})"
    return html.Span(className="swatch", style={"background": shade})


def scheme_address(name: str) -> str:
    return f"/schemes/{quote(name, safe=':')}"


def marks(kinds: Iterable[str]) -> list[Component]:
    """A badge for each kind of caveat."""
    return [
        html.Span(mark, className="caveat broken" if mark == "broken" else "caveat")
        for mark in kinds
    ]


def scheme(
    card: Card, looks: Mapping[str, Look], text: str | None = None, params: Params | None = None
) -> Component:
    """Its colour, its name as a link to its page, and its marks."""
    for mark in card.bracketed_marks_at(params or {}):
        # A line's label spells out what the badges say.
        text = text and text.replace(f" {mark}", "")
    return named(Label(text or card.name, "", tuple(card.marks_at(params or {})), card.name), looks)


def named(label: Label, looks: Mapping[str, Look]) -> Component:
    look = looks.get(label.scheme or "")
    dot = [swatch(look.color, look.dark_color)] if look else []
    name = dcc.Link([*dot, label.text], href=scheme_address(label.scheme or ""))
    return html.Span([name, *marks(label.caveats)], className="scheme")


def table(
    head: Sequence[Component],
    body: Iterable[Sequence[Component] | html.Tr],
    min_width: int = 0,
    numeric: Collection[int] = (),
) -> Component:
    """It scrolls sideways below `min_width`. With one, each row is a labelled block on a phone."""
    kinds: list[dict[str, Any]] = [
        {"className": "number"} if at in numeric else {} for at in range(len(head))
    ]
    labelled = [
        kind | {"data-label": title} if min_width and isinstance(title, str) else kind
        for kind, title in zip(kinds, head, strict=True)
    ]
    top = [html.Th(title, scope="col", **kind) for title, kind in zip(head, kinds, strict=True)]
    rows = [
        row
        if isinstance(row, html.Tr)
        else html.Tr([html.Td(cell, **kind) for cell, kind in zip(row, labelled, strict=True)])
        for row in body
    ]
    parts = [html.Thead(html.Tr(top)), html.Tbody(rows)]
    classes = "listing blocks" if min_width else "listing"
    return scroller(html.Table(parts, className=classes, style={"minWidth": min_width}))


def scroller(wide: Component) -> Component:
    return html.Div(wide, className="scroller")


def facts(entries: Mapping[str, Component]) -> Component:
    """Names and values, leaving out the values that are empty."""
    pairs = [(html.Dt(name), html.Dd(value)) for name, value in entries.items() if value != ""]
    return html.Dl([part for pair in pairs for part in pair], className="facts")


def nothing_measured(results: Results) -> list[Component]:
    target = shlex.quote(f"db={results.path}")
    return [
        heading("No results yet", f"{results.path} holds no measurements."),
        panel(
            dmc.Text("Measure something, then reload this page. This takes a few minutes:"),
            command(f"{FIRST_COMMAND} {target}"),
            dmc.Text("For a first look in seconds:"),
            command(f"{FIRST_COMMAND} n=1000 profile=quick {target}"),
            link("Meanwhile, see what each scheme offers", "/matrix"),
        ),
    ]
