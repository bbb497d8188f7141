"""Where a run was measured, and the devices for which it predicts."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from dash import html

from dashboard import components as ui
from dashboard.components import Component
from runner.results import RunInfo
from runner.units import format_bytes, format_value
from runner.views.run import machine_facts


def _watts(power: float) -> str:
    return f"{power:.3g} W" if power >= 1 else f"{1000 * power:.3g} mW"


def _bits_a_second(rate: float) -> str:
    bits = 8 * rate
    scale, prefix = next(((s, p) for s, p in ((1e9, "G"), (1e6, "M")) if bits >= s), (1e3, "k"))
    return f"{format_value(bits / scale, '', trim=True).strip()} {prefix}bit/s"


_FIGURES: dict[str, tuple[str, Callable[[float], str]]] = {
    "memory": ("memory", format_bytes),
    "power": ("power while computing", _watts),
    "link": ("link", _bits_a_second),
    "link_power": ("power while receiving", _watts),
}


def machine_panels(run: RunInfo) -> list[Component]:
    devices = run.environment.get("devices") or {}
    return [
        ui.columns(
            ui.panel(ui.facts(machine_facts(run.host)), title="Host"),
            ui.panel(ui.facts(machine_facts(run.shown_environment)), title="Environment"),
        ),
        *(_device(name, profile) for name, profile in devices.items()),
    ]


def _device(name: str, profile: Mapping[str, Any]) -> Component:
    body = [
        [title, written(figure["value"]), *_origin(figure["assumed"], figure["source"])]
        for key, (title, written) in _FIGURES.items()
        if (figure := profile.get(key))
    ]
    sources: dict[tuple[bool, str], list[str]] = defaultdict(list)
    for curve, speeds in profile.get("speeds", {}).items():
        for speed in speeds.values():
            sources[speed["assumed"], speed["source"]].append(curve)
    for origin, curves in sources.items():
        where = ", ".join(curve or "no curve" for curve in dict.fromkeys(curves))
        body.append([f"primitives on {where}", f"{len(curves)} in all", *_origin(*origin)])
    table = ui.table(["Figure", "Value", "Origin", "Source, or why it is assumed"], body, 720, [1])
    return ui.panel(ui.muted(profile.get("title")), table, title=f"Device: {name}")


def _origin(assumed: bool, source: str) -> list[Component]:
    return [html.Span("assumed", className="caveat") if assumed else "sourced", source]
