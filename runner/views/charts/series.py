"""One quantity against one parameter, with every other parameter held fixed."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from runner.catalog.parameters import UNDECLARED, Parameter
from runner.inputs.quantities import format_share
from runner.inputs.text import fold
from runner.jobs import Value
from runner.results import SERVES, Row, common_shares, share_of, spelt_value, value_order
from runner.units import format_parameter, format_params


@dataclass(frozen=True)
class Setting:
    """A value at which a parameter can be held: a constant, or a share of the axis."""

    parameter: str
    value: Value | Fraction
    text: str
    of: str | None = None

    def admits(self, row: Row) -> bool:
        actual = row.params.get(self.parameter)
        if actual is None:
            return True  # the row holds for every value
        if not isinstance(self.value, Fraction):
            return actual == self.value
        whole = row.params.get(self.of or "")
        return isinstance(whole, int) and actual == share_of(self.value, whole)


@dataclass(frozen=True)
class Selector:
    settings: list[Setting]
    chosen: Setting


@dataclass(frozen=True)
class Series:
    """Rows of one build of one scheme on one host, in the order of the axis."""

    label: str
    rows: list[Row]


@dataclass(frozen=True)
class Sweep:
    parameters: dict[str, Parameter]  # those that can be the axis, with kinds and titles
    axis: str | None
    selectors: dict[str, Selector]
    series: list[Series]

    @property
    def rows(self) -> list[Row]:
        return [row for series in self.series for row in series.rows]


def held_words(selectors: Mapping[str, Selector]) -> list[str]:
    return [f"{name}={selector.chosen.text}" for name, selector in selectors.items()]


def sweep(rows: list[Row], axis: str | None, held: Mapping[str, str]) -> Sweep:
    """`rows` share an operation and a metric. A choice that they cannot meet gets the default."""
    rows = [row for row in rows if row.value is not None]
    cards = {row.card for row in rows}
    declared = {name: entry for card in cards for name, entry in card.parameters.items()}
    names = dict.fromkeys(name for row in rows for name in row.params if name != SERVES)
    parameters = {name: declared.get(name, UNDECLARED) for name in names}
    # Options tell one scheme's lines apart, and so are not held.
    shared = [n for n in names if not any(n in card.options for card in cards)]
    if axis not in names:
        axis = _default_axis(rows, parameters, shared)
    selectors, held = {}, {fold(name): text for name, text in held.items()}
    for name in shared:
        if name != axis and (settings := _settings(rows, name, parameters[name], axis)):
            texts, kind = [each.text for each in settings], parameters[name].kind
            wanted = spelt_value(held[name], kind, texts) if name in held else None
            selectors[name] = Selector(settings, _choose(settings, wanted, rows))
            rows = [row for row in rows if selectors[name].chosen.admits(row)]
    return Sweep(parameters, axis, selectors, _series(rows, axis, set(selectors)))


def values_of(rows: list[Row], name: str) -> list[Value]:
    return sorted({row.params[name] for row in rows if name in row.params}, key=value_order)


def _default_axis(
    rows: list[Row], parameters: dict[str, Parameter], shared: list[str]
) -> str | None:
    def merit(name: str) -> tuple[bool, bool, int]:
        count = len(values_of(rows, name))
        # A share takes more values than its whole, yet only a few for each of them.
        return count > 1, name in shared and parameters[name].kind != "share", count

    return max(parameters, key=merit, default=None)


def _settings(rows: list[Row], name: str, declared: Parameter, axis: str | None) -> list[Setting]:
    kind = declared.kind
    constants = [Setting(name, v, format_parameter(v, kind)) for v in values_of(rows, name)]
    if kind != "share" or axis is None or declared.of not in (None, axis):
        return constants
    pairs = {(row.params.get(name), row.params.get(axis)) for row in rows}
    shares = common_shares((a, b) for a, b in pairs if isinstance(a, int) and isinstance(b, int))
    return [Setting(name, share, format_share(share), axis) for share in shares] + constants


def _choose(settings: list[Setting], wanted: str | None, rows: list[Row]) -> Setting:
    """The one asked for, or else the largest of those that leave the most to see."""
    for setting in settings:
        if wanted in (setting.text, str(setting.value)):
            return setting
    counts = Counter(row.params.get(settings[0].parameter) for row in rows)

    def shown(setting: Setting) -> int:
        if isinstance(setting.value, Fraction):
            return sum(map(setting.admits, rows))
        return counts[setting.value] + counts[None]

    return max(reversed(settings), key=shown)


def _series(rows: list[Row], axis: str | None, held: set[str]) -> list[Series]:
    lines: dict[str, dict[object, dict[Value | None, Row]]] = defaultdict(lambda: defaultdict(dict))
    # Of several runs that measured one point with one build, the latest is shown.
    rows = sorted(rows, key=lambda row: row.run)
    latest = {name: content for row in rows for name, content in _profiles(row).items()}
    for row in rows:
        edited = tuple(
            content for name, content in _profiles(row).items() if content != latest[name]
        )
        build = (row.host_id, row.card.source_hash, row.card.fingerprint, edited)
        lines[_label(row, {axis, *held})][build][row.params.get(axis or "")] = row
    series = []
    for label, builds in sorted(lines.items()):
        for points in builds.values():
            ordered = [points[x] for x in sorted(points, key=value_order)]
            run = f" (run {max(row.run for row in ordered)})" if len(builds) > 1 else ""
            series.append(Series(label + run, ordered))
    return series


def _profiles(row: Row) -> dict[tuple[str, str], str]:
    """The content of each file that the row depends on."""
    return {
        (parameter, name): repr(content)
        for parameter, files in (row.profiles or {}).items()
        for name, content in files.items()
        if parameter in row.params
    }


def _label(row: Row, omitted: set[str | None]) -> str:
    rest = {name: value for name, value in row.params.items() if name not in omitted}
    words = [
        row.card.name,
        row.curve,
        format_params(rest, row.card.parameters),
        row.card.language != "c++" and f"({row.card.language})",
        row.origin != "measured" and f"({row.origin})",
        *row.card.bracketed_marks_at(row.params),
    ]
    return " ".join(word for word in words if word)
