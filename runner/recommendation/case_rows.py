"""One variant's rows, arranged so that a case is found without passing over a whole sweep."""

from collections import defaultdict
from operator import attrgetter

from runner.jobs import Params
from runner.results import SERVES, Card, Row

_Kind = tuple[Card, int, tuple[str, ...]]


class CaseRows:
    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        # By build and the parameters that they depend on, and then by the values of those.
        self._kinds: dict[_Kind, dict[tuple[object, ...], list[Row]]] = defaultdict(dict)
        self._latest: dict[_Kind, Row] = {}
        for row in sorted(rows, key=attrgetter("run")):
            settings = settings_of(row)
            kind = row.card, row.host_id, tuple(settings)
            self._kinds[kind].setdefault(tuple(settings.values()), []).append(row)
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
            values = tuple(map(params.get, kind[-1]))
            found += by_values.get(values) or [self._latest[kind]]
        return found


def settings_of(row: Row) -> Params:
    """Its parameters, without `for` and the settings that a multirun sweeps."""
    params, declared = row.params, row.card.parameters
    if params.keys() <= declared.keys():
        return params
    return {name: value for name, value in params.items() if name in declared}


def case_in(rows: list[Row], params: Params) -> list[Row]:
    """Empty unless the case itself was run: a setup that it shares proves nothing."""
    width, case, names, items = 0, {}, params.keys(), params.items()
    for row in rows:
        settings = settings_of(row)
        if len(settings) > width and settings.keys() <= names:
            width = len(settings)
        if settings.items() <= items:
            case[row.operation, row.metric, row.params.get(SERVES)] = row
    is_whole = any(len(settings_of(row)) == width for row in reversed(case.values()))
    return list(case.values()) if is_whole else []
