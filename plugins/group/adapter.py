"""Makes a group scheme's table of a 1-to-n scheme's.

An operation's time is the sum of the wrapped calls that it makes, each on the wrapped table's own
clock. So the Python between them costs an adapted scheme nothing.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from runner.sdk.compiled import CompiledTable
from runner.sdk.plugin import Input, OperationTable, Timed

from .wrapped import Card, Meter, Wrapped
from .wrapped_policies import Policies
from .wrapped_sets import NamedSets, NumberedSets

# The wrapped plugin's objects pass through bytes under their own names, after this.
_WRAPPED = "wrapped_"
_EVENTS = ("create", "join", "leave")
_PREPARATIONS = {"keygen": "keygen", "rekey": "encrypt", "receive": "decrypt", "excerpt": "excerpt"}


class AdaptedTable:
    def __init__(self, table: OperationTable, wrapped: Wrapped) -> None:
        self._table = table
        traffic = CompiledTable(Path(__file__).parent).table
        theirs = table.operations()
        # These go to another table as they are, whole batches at a time.
        self._passed: dict[str, tuple[OperationTable, str]] = {
            **{name: (traffic, name) for name in traffic.operations()},
            **{name: (table, name) for name in ("serialize_secret_key", "deserialize_secret_key")},
            **{
                name.replace("serialize_", f"serialize_{_WRAPPED}"): (table, name)
                for name in theirs
                if "serialize_" in name
            },
        }
        self._composed = {
            **{name: getattr(wrapped, name) for name in (*wrapped.operations, *_EVENTS)},
            **{f"receive_{event}": wrapped.receive for event in _EVENTS},
            **{
                f"prepare_{ours}": getattr(wrapped, f"prepare_{ours}")
                for ours, served in _PREPARATIONS.items()
                if f"prepare_{served}" in theirs
            },
        }

    def operations(self) -> list[str]:
        return [*self._passed, *self._composed]

    def kind_of(self, value: object, /) -> str | None:
        kind = self._table.kind_of(value)
        return kind and _WRAPPED + kind

    def time_batch(self, operation: str, inputs: Iterable[Input], watch_heap: bool, /) -> Timed:
        if operation in self._passed:
            table, name = self._passed[operation]
            return table.time_batch(name, inputs, watch_heap)
        if operation not in self._composed:
            raise ValueError(f"the plugin has no operation {operation}")
        meter = Meter(self._table, watch_heap)
        results: list[Any] = []
        for arguments, seed in inputs:
            meter.reseed(seed)
            results.append(self._composed[operation](meter, *arguments))
        return meter.wall, meter.cpu, meter.heap, results


def adapt(table: OperationTable, scheme: Card) -> AdaptedTable:
    kinds = {"broadcast": NumberedSets, "tracing": NumberedSets, "ibbe": NamedSets, "abe": Policies}
    return AdaptedTable(table, kinds[scheme.family](table, scheme))
