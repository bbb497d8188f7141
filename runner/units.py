"""Numbers as people read them."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from runner.jobs import Value

_TIME_UNITS = ((1e-9, "ns"), (1e-6, "µs"), (1e-3, "ms"), (1, "s"), (60, "min"), (3600, "h"))
_ENERGY_UNITS = ((1e-6, "µJ"), (1e-3, "mJ"), (1, "J"))
_BYTE_UNITS = ((1, "B"), (2**10, "KiB"), (2**20, "MiB"), (2**30, "GiB"), (2**40, "TiB"))


def _three_digits(number: float) -> str:
    rounded = abs(float(f"{number:.3g}"))
    if 0 < rounded < 1:
        return f"{number:.3g}"
    return f"{number:.{0 if rounded >= 100 or rounded == 0 else 1 if rounded >= 10 else 2}f}"


def _scaled(number: float, units: Sequence[tuple[float, str]]) -> str:
    # The margin keeps 999.7 ms from being printed as 1000 ms.
    reach = abs(number) / 0.9995
    size, name = next((unit for unit in reversed(units) if reach >= unit[0]), units[0])
    return f"{_three_digits(number / size)} {name}"


def format_time(seconds: float) -> str:
    return _scaled(seconds, _TIME_UNITS) if seconds else "0 s"


def format_bytes(size: float) -> str:
    return f"{size:.0f} B" if size < 1024 else _scaled(size, _BYTE_UNITS)


def format_count(count: float) -> str:
    return f"{count:,.0f}" if count == int(count) or count >= 1000 else _three_digits(count)


def format_value(value: float, unit: str, *, trim: bool = False) -> str:
    """A measured value, to three digits. `trim` drops trailing zeros, as on an axis."""
    if trim:
        number, space, name = format_value(value, unit).partition(" ")
        return (number.rstrip("0").rstrip(".") if "." in number else number) + space + name
    if unit == "s":
        return format_time(value)
    if unit == "J" and value:
        return _scaled(value, _ENERGY_UNITS)
    if unit == "B":
        return format_bytes(value)
    return format_count(value) if unit in ("", "1", "count") else f"{format_count(value)} {unit}"


def format_ratio(ratio: float) -> str:
    return f"{ratio:.2f}x" if 0.1 <= ratio < 10 else f"{format_count(float(f'{ratio:.3g}'))}x"


def format_interval(low: float | None, high: float | None, unit: str) -> str:
    """Empty where there is none."""
    if low is None or high is None:
        return ""
    return f"{format_value(low, unit)} to {format_value(high, unit)}"


def format_parameter(value: Value, kind: str | None = None) -> str:
    """A parameter's value, never rounded, in a form that a spec accepts."""
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, int):
        return str(value)
    units = [(10**6, "M"), (10**3, "k")]
    if kind == "bytes":
        units = [(2**30, "GiB"), (2**20, "MiB"), (2**10, "KiB"), (10**6, "MB"), (10**3, "KB")]
        units.append((1, "B"))
    for size, name in units:
        if value and value % size == 0:
            return f"{value // size}{name}"
    return str(value)


class _Declared(Protocol):
    @property
    def kind(self) -> str: ...


def format_params(
    params: Mapping[str, Value], declared: Mapping[str, _Declared] | None = None
) -> str:
    """`n=1M message_size=1KiB`. `declared` gives each parameter's kind, as a family does."""
    kinds = {name: entry.kind for name, entry in (declared or {}).items()}
    return " ".join(
        f"{name}={format_parameter(value, kinds.get(name))}" for name, value in params.items()
    )
