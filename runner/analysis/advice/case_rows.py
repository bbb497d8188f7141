"""One variant's rows, arranged so that a case is found without passing over a whole sweep."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from runner.analysis.comparison import SERVES
from runner.analysis.rows import Row
from runner.jobs import Params


class CaseRows:
    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        # By build and the parameters that they depend on, and then by the values of those.
        self._kinds: dict[tuple[object, ...], dict[tuple[object, ...], list[Row]]] = {}
        self._latest: dict[tuple[object, ...], Row] = {}
        names_in = cache(lambda card, names: tuple(n for n in names if n in card.parameters))
        for row in sorted(rows, key=lambda row: row.run):
            names = names_in(row.card, tuple(row.params))
            kind = row.card, row.host_id, *names
            by_values = self._kinds.setdefault(kind, defaultdict(list))
            by_values[tuple(map(row.params.get, names))].append(row)
            self._latest[kind] = row

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def settings(self) -> list[Params]:
        """The different parameters that its rows have."""
        return [rows[0].params for kind in self._kinds.values() for rows in kind.values()]

    def around(self, params: Params) -> list[Row]:
        """Those that hold at `params`, and one of each other kind, which `case_in` must see."""
        found = []
        for kind, by_values in self._kinds.items():
            values = tuple(params.get(str(name)) for name in kind[2:])
            found += by_values.get(values) or [self._latest[kind]]
        return found


def settings_of(row: Row) -> Iterator[str]:
    """Its parameters, without `for` and the settings that a multirun sweeps."""
    declared = row.card.parameters
    return (name for name in row.params if name in declared)


def case_in(rows: list[Row], params: Params) -> list[Row]:
    """Empty unless the case itself was run: a setup that it shares proves nothing."""
    width, case = 0, {}
    for row in rows:
        names = list(settings_of(row))
        if all(name in params for name in names):
            width = max(width, len(names))
            if all(params[name] == row.params[name] for name in names):
                case[row.operation, row.metric, row.params.get(SERVES)] = row
    is_whole = any(len(list(settings_of(row))) == width for row in case.values())
    return list(case.values()) if is_whole else []
