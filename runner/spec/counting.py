"""How many cases a spec asks for, from the lengths of its lists. No value is parsed."""

import math
from collections import Counter

from runner.inputs.references import has_reference
from runner.spec.grids import GridReader, count_items
from runner.spec.interpolation import resolve
from runner.spec.keys import GRID_KEYS, Entries, Entry

_Axes = tuple[tuple[str, str], ...]  # the key and the kind of each of a scheme's parameters


class CaseCounter:
    """Works out once what many entries of `cases` share. A value that repeats counts each time."""

    def __init__(self, reader: GridReader) -> None:
        self._reader = reader
        self._spellings: dict[Entry | None, str | None] = {None: "null"}
        self._choices: dict[tuple[str | None, ...], Counter[_Axes]] = {}
        self._lengths: dict[tuple[Entry, str], int] = {}

    def count(self, entries: Entries) -> int:
        return sum(
            curves * math.prod([self._length(k, kind, entries) for k, kind in axes if k in entries])
            for axes, curves in self._chosen(entries).items()
        )

    def _chosen(self, entries: Entries) -> Counter[_Axes]:
        """How many pairs of a scheme and a curve have each set of axes."""
        asked = tuple([self._spelling(entries.get(key)) for key in GRID_KEYS])
        if None in asked or asked not in self._choices:
            chosen = self._choices[asked] = Counter[_Axes]()
            for scheme in self._reader.schemes(entries):
                axes = tuple((scheme.spec_key(k), p.kind) for k, p in scheme.parameters.items())
                chosen[axes] += len(self._reader.curves_for(scheme, entries)[0])
        return self._choices[asked]

    def _spelling(self, entry: Entry | None) -> str | None:
        """None for a reference, which may mean something else in the next case."""
        if entry is not None and entry not in self._spellings:
            self._spellings[entry] = None if has_reference(entry.value) else repr(entry.value)
        return self._spellings[entry]

    def _length(self, key: str, kind: str, entries: Entries) -> int:
        if isinstance(value := entries[key].value, str) and value.isalnum():
            return 1
        if (length := self._lengths.get((entries[key], kind))) is None:
            entry = resolve(key, entries)
            length = count_items(key, entry, kind)
            if entry is entries[key]:
                self._lengths[entry, kind] = length
        return length
