"""The keys of a spec that take a list, read into one grid for each scheme."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar, cast

from runner.catalog.curves import curve_name
from runner.catalog.index import Catalog
from runner.catalog.moduli import least_modulus
from runner.catalog.parameters import Parameter
from runner.catalog.schemes import Scheme
from runner.errors import UsageError
from runner.inputs.lists import check_length, count_values, parse_range, split_values
from runner.inputs.policy import split_policies
from runner.inputs.quantities import format_share, parse_count
from runner.inputs.references import has_reference
from runner.inputs.text import BadValue, Node, Text, choose, fold, spell
from runner.jobs import Value
from runner.spec.interpolation import resolve
from runner.spec.keys import Entries, Entry, Keys

T = TypeVar("T")

MAX_LISTED = 300_000  # values in all the lists of a run, counting ranges and references

DEFAULT = "the default"  # the origin of a value that the spec leaves out


@dataclass(frozen=True)
class Axis:
    """The values of one parameter or option."""

    key: str
    values: Sequence[Value | Fraction]
    origin: str


@dataclass(frozen=True)
class Grid:
    scheme: Scheme
    curves: list[str | None]
    no_curve: str | None  # why the scheme can run on none of the curves that were asked for
    axes: dict[str, Axis]  # by the name that rows use

    @property
    def size(self) -> int:
        return len(self.curves) * math.prod(len(axis.values) for axis in self.axes.values())


class GridReader:
    """Reads each entry once, however many schemes, cases and specs share it."""

    def __init__(self, catalog: Catalog, keys: Keys) -> None:
        self._catalog = catalog
        self._keys = keys
        self._read: dict[tuple[object, ...], Sequence[Any]] = {}
        self._listed = 0
        self._used: set[str] = set()
        self._unused: dict[str, None] = {}
        self._left_out: dict[str, None] = {}

    def grids(self, entries: Entries) -> list[Grid]:
        grids = [self._grid(scheme, entries) for scheme in self.schemes(entries)]
        for key in entries:
            if key not in self._used and self._keys.is_grid(key):
                self._distinct(key, entries)  # a key that nothing uses must still be valid
                self._unused[key] = None
        return grids

    def schemes(self, entries: Entries) -> list[Scheme]:
        if "scheme" not in entries:
            example = next(iter(self._catalog.schemes), "NAME")
            raise UsageError(
                "no scheme is chosen",
                f"Try `pairbench +experiment=video_streaming` or `pairbench scheme={example}`; "
                "`pairbench list` shows the schemes and `pairbench --help` the keys.",
            )
        return list(dict.fromkeys(chain(*self._values("scheme", entries, self._named))))

    def check_early(self, typed: Entries) -> None:
        """Finds the mistakes on a command line that no file can mend, without waiting for Hydra."""
        for key, entry in typed.items():
            families = self._catalog.families.values()
            kinds = {f.parameters[key].reading for f in families if key in f.parameters}
            stands_alone = entry.value is not None and not has_reference(entry.value)
            if self._keys.is_grid(key) and stands_alone and len(kinds) <= 1:
                self._distinct(key, {key: entry})

    def notes(self) -> list[str]:
        """Call after the last grid."""
        unused = [key for key in self._unused if key not in self._used]
        return [*self._left_out, *(f"no chosen scheme uses {key}" for key in unused)]

    def canonical(self, key: str, entries: Entries) -> list[Value]:
        """The values of `key` as JSON, spelt so that a spec could hold them."""
        values = self._distinct(key, entries)
        return [format_share(value) if isinstance(value, Fraction) else value for value in values]

    def _distinct(self, key: str, entries: Entries) -> Sequence[Value | Fraction]:
        if key == "scheme":
            return [scheme.name for scheme in self.schemes(entries)]
        if key == "curve":
            return self._curves(entries)
        if key == "security":
            return self._levels(entries)
        chosen = self.schemes(entries) if "scheme" in entries else ()
        declared = (s.family.parameters[key] for s in chosen if key in s.family.parameters)
        return self._parameter(key, entries, next(declared, self._keys.declared[key]))

    def _grid(self, scheme: Scheme, entries: Entries) -> Grid:
        axes = {}
        for name, parameter in scheme.parameters.items():
            key = scheme.spec_key(name)
            if key in entries:
                values = self._parameter(key, entries, parameter)
                axes[name] = Axis(key, values, entries[key].origin)
                self._used.add(key)
            elif parameter.default is not None:
                axes[name] = Axis(key, [parameter.parse(parameter.default)], DEFAULT)
        self._used |= {"scheme", "security"}
        if scheme.card.curves:
            self._used.add("curve")
        return Grid(scheme, *self.curves_for(scheme, entries), axes)

    def curves_for(self, scheme: Scheme, entries: Entries) -> tuple[list[str | None], str | None]:
        """With the reason, if the scheme can run on none that was asked for."""
        card = scheme.card
        if not card.curves:
            return [None], None
        asked = self._curves(entries) if "curve" in entries else card.curves
        shared = [curve for curve in asked if card.runs_on(curve)]
        if not shared:
            supported = ", ".join([*card.curves, *card.curve_patterns])
            return [asked[0]], f"runs on {supported}, not on {' or '.join(asked)}"
        strong: list[str | None] = []
        most = card.security.level if card.security and card.security.level else math.inf
        levels = self._levels(entries) if "security" in entries else [0]
        for level in (each for each in levels if each <= most):
            enough = [curve for curve in shared if self._catalog.curves[curve].security >= level]
            if "curve" in entries:
                strong += enough
            else:
                sized = (least_modulus(pattern, level) for pattern in card.curve_patterns)
                strong += islice(chain(enough, (m.name for m in sized if m)), 1)
        if not strong:
            best = max(shared, key=lambda curve: self._catalog.curves[curve].security)
            bits = min(self._catalog.curves[best].security, most)
            return [best], f"reaches {bits} bits on {best}, below security={min(levels)}"
        return list(dict.fromkeys(strong)), None

    def _named(self, text: str) -> tuple[Scheme, ...]:
        catalog = self._catalog
        if ":" in text:
            return catalog.adapted_named(text)
        schemes = catalog.names("scheme")
        name = choose(text, schemes | catalog.names("family"), "a scheme or a family")
        if name in schemes:
            return (catalog.scheme(name),)
        family = catalog.family(name)
        for problem in catalog.problems:
            if problem.kind == "scheme" and fold(problem.path.parent.name) == name:
                self._left_out[f"left out: {problem.message}"] = None
        members = tuple(s for s in catalog.schemes.values() if s.family is family)
        if not members:
            raise BadValue("is a family without a usable scheme", "See `pairbench list`.")
        return members

    def _curves(self, entries: Entries) -> Sequence[str]:
        return self._values("curve", entries, partial(curve_name, curves=self._catalog.curves))

    def _levels(self, entries: Entries) -> Sequence[int]:
        return self._values("security", entries, parse_count)

    def _parameter(
        self, key: str, entries: Entries, parameter: Parameter
    ) -> Sequence[Value | Fraction]:
        return self._values(key, entries, parameter.parse, parameter)

    def _values(
        self, key: str, entries: Entries, parse: Callable[[str], T], kind: Parameter | None = None
    ) -> Sequence[T]:
        """The distinct values of `key`. Two families may declare one key with different kinds."""
        reading = kind and kind.reading
        if (known := self._read.get((entries[key], reading))) is not None:
            return cast(Sequence[T], known)
        entry = resolve(key, entries)
        form = kind.kind if kind else None
        self._count(key, entry, count_items(key, entry, form))
        is_number = kind and kind.is_numeric and isinstance(entry.value, Text)
        if is_number and (numbers := parse_range(spell(entry.value))):
            # It stays a range, so that too large a grid is refused before anything is expanded.
            _parsed(key, [Text(str(end), entry.origin) for end in (numbers[0], numbers[-1])], parse)
            values = cast(Sequence[T], numbers)
        else:
            values = _parsed(key, _items(key, entry, form), parse)
        if entry is entries[key]:  # a reference may mean something else in the next case
            self._read[entry, reading] = values
        return values

    def _count(self, key: str, entry: Entry, values: int) -> None:
        self._listed += values
        if self._listed > MAX_LISTED:
            raise UsageError(
                f"with {key}, the spec lists more than {MAX_LISTED:,} values ({entry.origin})",
                "List fewer, or split the run.",
            )


def count_items(key: str, entry: Entry, kind: str | None) -> int:
    """How many values an entry lists, repeats included. A list of the wrong shape is refused."""
    try:
        texts = _texts(key, entry.value)
        if kind == "policy":
            count = sum(len(split_policies(text)) if "," in text else 1 for text in texts)
        elif kind == "text":
            count = len(texts)
        else:
            count = sum([count_values(t) if "," in t or "(" in t else 1 for t in texts])
        if not count:
            raise BadValue("has no value", "Give it one, or leave it out.")
        check_length(count)
    except BadValue as bad:
        raise bad.at(key, spell(entry.value), entry.origin) from None
    return count


def _parsed(key: str, items: list[Text], parse: Callable[[str], T]) -> list[T]:
    values: dict[tuple[type, T], T] = {}  # by type too, since a count of 1 equals all, 1/1
    for text in dict.fromkeys(items):
        try:
            value = parse(text)
        except BadValue as bad:
            raise bad.at(key, text, text.origin) from None
        values[type(value), value] = value
    return list(values.values())


def _items(key: str, entry: Entry, kind: str | None) -> list[Text]:
    """Of an entry that `count_items` has passed."""
    texts = [text or Text("", entry.origin) for text in _texts(key, entry.value)]
    if kind == "text":
        return texts
    return list(chain(*map(split_policies if kind == "policy" else split_values, texts)))


def _texts(key: str, node: Node) -> list[Text]:
    if isinstance(node, Text):
        return [node]
    if not isinstance(node, list):
        raise BadValue("must be a value or a list of values", f"Write `{key}: [a, b]`.")
    texts = []
    for item in node:
        if isinstance(item, Text):
            texts.append(item)
        else:
            texts += _texts(key, item)
    return texts
