"""The plugin protocol: a table of named operations over opaque, serializable objects."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import make_dataclass
from functools import partial
from inspect import signature
from typing import Any, Protocol, TypeAlias

from runner._native import Rng, start_heap_watch, stop_heap_watch
from runner.sdk.serialize import from_bytes, to_bytes

# A call's arguments, and the seed of the generator that it receives if it takes one.
Input: TypeAlias = tuple[Sequence[Any], bytes]
# Wall seconds and CPU seconds of all calls, the heap's peak if it was watched, and the results.
Timed: TypeAlias = tuple[float, float, int | None, list[Any]]


class OperationTable(Protocol):
    """What workloads and checks see of a plugin, whatever its language."""

    def operations(self) -> list[str]: ...

    def kind_of(self, value: object, /) -> str | None:
        """The name under which this value's type was declared an object."""

    def time_batch(self, operation: str, inputs: Iterable[Input], watch_heap: bool, /) -> Timed: ...


def takes(function: Callable[..., Any], parameter: str) -> bool:
    return parameter in signature(function).parameters


class Plugin:
    """A Python plugin's table. Its `scheme.py` leaves one in the variable PLUGIN."""

    def __init__(self) -> None:
        self._operations: dict[str, tuple[Callable[..., Any], bool]] = {}
        self._kinds: dict[type, str] = {}

    def operation(self, name: str, function: Callable[..., Any]) -> None:
        """A parameter named `rng` receives the call's generator."""
        self._operations[name] = function, takes(function, "rng")

    def methods(self, scheme: Any, *names: str, **renamed: str) -> None:
        """Adds those of these methods that the scheme has. A keyword names the operation."""
        for name, method in ({name: name for name in names} | renamed).items():
            if hasattr(scheme, method):
                self.operation(name, getattr(scheme, method))

    def ciphertext(self, header: type) -> type:
        """Adds the object `ciphertext`, of a `header` and a sealed `box`, and returns its type."""
        kind = make_dataclass("Ciphertext", [("header", header), ("box", bytes)])
        self.object("ciphertext", kind)
        self.operation("serialize_header", lambda ciphertext: to_bytes(ciphertext.header))
        return kind

    def kind_of(self, value: object, /) -> str | None:
        return self._kinds.get(type(value))

    def object(self, name: str, kind: type) -> None:
        """Adds the operations serialize_<name> and deserialize_<name>."""
        self.operation(f"serialize_{name}", partial(to_bytes, kind=kind))
        self.operation(f"deserialize_{name}", partial(from_bytes, kind))
        self._kinds.setdefault(kind, name)

    def operations(self) -> list[str]:
        return list(self._operations)

    def time_batch(self, operation: str, inputs: Iterable[Input], watch_heap: bool, /) -> Timed:
        if operation not in self._operations:
            raise ValueError(f"the plugin has no operation {operation}")
        function, takes_rng = self._operations[operation]
        calls = [
            partial(function, *arguments, **({"rng": Rng(seed)} if takes_rng else {}))
            for arguments, seed in inputs
        ]

        if watch_heap:
            start_heap_watch()
        cpu_start = time.process_time_ns()
        start = time.perf_counter_ns()
        try:
            results = [call() for call in calls]
            wall = time.perf_counter_ns() - start
            cpu = time.process_time_ns() - cpu_start
        finally:
            heap = stop_heap_watch() if watch_heap else None
        return wall / 1e9, cpu / 1e9, heap, results
