"""A device profile: its speed for each primitive, its power, memory and link, and their sources."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from pydantic import Field, model_validator

from runner.catalog.curves import curve_name, installed_curves
from runner.inputs.models import BadField, Model, Name, field_at, read_model
from runner.inputs.quantities import parse_bytes, parse_count, parse_measure, parse_seconds
from runner.inputs.text import BadValue
from runner.spec.profiles.network import bytes_a_second

_WATTS = {"W": 1, "w": 1, "mW": 1e-3, "mw": 1e-3, "kW": 1e3, "kw": 1e3}


def parse_watts(text: str) -> float:
    fix = "Write it as 220 mW or 4.5 W."
    number = text.rstrip("mkwW")
    unit = text.removeprefix(number)
    if unit not in _WATTS or (watts := parse_measure(number.strip()))[1] or not watts[0]:
        raise BadValue("is not a power", fix)
    return watts[0] * _WATTS[unit]


FIGURES: dict[str, Callable[[str], float]] = {
    "memory": parse_bytes,
    "power": parse_watts,
    "link": bytes_a_second,
    "link_power": parse_watts,
}


class _Sourced(Model):
    source: str = ""  # where the figure was measured or published
    assumed: str = ""  # or why it is a fair guess

    @model_validator(mode="after")
    def _has_one_origin(self) -> Self:
        if bool(self.source) == bool(self.assumed):
            raise BadValue(
                "needs either `source` or `assumed`",
                "Say where the figure comes from, or why you assume it.",
            )
        return self

    @property
    def origin(self) -> dict[str, Any]:
        return {"assumed": bool(self.assumed), "source": self.source or self.assumed}


class _Figure(_Sourced):
    value: str


class _Speeds(_Sourced):
    curve: str = ""  # none for work that belongs to no group
    times: dict[Name, Any]


class Device(Model):
    title: str = ""
    memory: _Figure
    power: _Figure  # while it computes
    link: _Figure
    link_power: _Figure  # while it receives
    speeds: list[_Speeds] = Field(min_length=1)

    _plain: dict[str, Any]

    @model_validator(mode="after")
    def _resolve(self) -> Self:
        self._plain = {"title": self.title, "speeds": {}}
        for name, parse in FIGURES.items():
            figure: _Figure = getattr(self, name)
            with field_at(name, "value"):
                self._plain[name] = figure.origin | {"value": parse(figure.value)}
        for index, block in enumerate(self.speeds):
            with field_at("speeds", index, "curve"):
                curve = block.curve and curve_name(block.curve, installed_curves())
            known = self._plain["speeds"].setdefault(curve, {})
            for primitive, times in block.times.items():
                with field_at("speeds", index, "times", primitive):
                    if primitive in known:
                        raise BadValue("is given twice", "Keep one of them.")
                    known[primitive] = block.origin | {"times": _times(times)}
        return self


def read(path: Path) -> dict[str, Any]:
    """Seconds, bytes and watts. A primitive's times are pairs of a size and seconds."""
    return read_model(Device, path)._plain


def _times(written: object) -> list[tuple[int, float]]:
    if not isinstance(written, dict):
        return [(1, _seconds(written))]
    times = {}
    for size, text in written.items():
        with field_at(size):
            if (count := parse_count(size)) in times:
                raise BadValue("is given twice", "Keep one of them.")
            times[count] = _seconds(text)
    if not times:
        raise BadField([], "has no time", "Write it as {16: 2 ms, 1024: 60 ms}.")
    return sorted(times.items())


def _seconds(text: object) -> float:
    if not isinstance(text, str):
        raise BadValue("must be a time", "Write it as 740 us, or by size: {16: 2 ms}.")
    seconds = parse_seconds(text)
    if not text.strip()[-1].isalpha():
        raise BadValue("has no unit", f"Write {text} ms for milliseconds.")
    return seconds
