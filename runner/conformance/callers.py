"""The same scenario runs on callers that let less and less pass from one call to the next."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from runner import _native
from runner._native import Refused, Rng, Set, Wire
from runner.conformance.isolation import in_own_process
from runner.jobs import Params
from runner.measure.seeds import derive_seed
from runner.sdk.plugin import OperationTable
from runner.sdk.serialize import from_bytes, to_bytes
from runner.sdk.workload import Caller, expect

CALL_TIMEOUT = 60.0
_PLAIN = (bytes, str, int, float, type(None))


@dataclass(frozen=True)
class Sent:
    """One of the plugin's objects, as bytes."""

    kind: str
    data: bytes


@dataclass(frozen=True)
class SdkValue:
    """A scalar, an element, an array or a set, which can be rebuilt without the plugin."""

    type_name: str
    data: bytes
    universe: int = 0

    def rebuild(self) -> Any:
        kind = getattr(_native, self.type_name)
        return Set.decode(self.universe, self.data) if kind is Set else from_bytes(kind, self.data)


@dataclass(frozen=True)
class Private:
    """A result that never leaves its party, such as a table."""


@dataclass(frozen=True)
class Recipe:
    """How a party makes its private result again."""

    operation: str
    arguments: Sequence[Any]
    seed: bytes
    path: tuple[int, ...]  # its place in a result that is a tuple


class Entry(NamedTuple):
    """What one call gave and did."""

    operation: str
    result: Any  # in the forms above
    counts: dict[str, int]


class LiveCaller(Caller):
    """Results reach the next call as they are."""

    def __init__(self, table: OperationTable, params: Params, options: Params) -> None:
        self._table = table
        self.params = params
        self.options = options
        self.transcript: list[Entry] = []

    def has(self, operation: str) -> bool:
        return operation in self._table.operations()

    def rng(self, subject: str, index: object = None) -> Rng:
        return Rng(derive_seed("check", "input", subject, index))

    def call(self, operation: str, *arguments: Any, index: object = None) -> Any:
        seed = derive_seed("check", "call", operation, index)
        result, entry = self._perform(operation, arguments, seed)
        self.transcript.append(entry)
        return result

    def _perform(self, operation: str, arguments: Sequence[Any], seed: bytes) -> tuple[Any, Entry]:
        _native.reset_counts()
        result = self._invoke(operation, arguments, seed)
        # Rows are decoded by the first call that reads them, whichever that is.
        counts = {k: v for k, v in _native.read_counts().items() if not k.endswith("_decode")}
        return result, Entry(operation, self._describe(result), counts)

    def _invoke(self, operation: str, arguments: Sequence[Any], seed: bytes = bytes(32)) -> Any:
        return self._table.time_batch(operation, [(arguments, seed)], False)[3][0]

    def _describe(self, result: Any) -> Any:
        if isinstance(result, _PLAIN):
            return result
        if isinstance(result, tuple | list) and self._table.kind_of(result) is None:
            return tuple(map(self._describe, result))
        if isinstance(result, Set):
            return SdkValue("Set", result.encode(), result.universe)
        if type(result).__module__ == _native.__name__ and hasattr(result, "write"):
            return SdkValue(type(result).__name__, to_bytes(result))
        if kind := self._table.kind_of(result):
            return Sent(kind, self._invoke(f"serialize_{kind}", [result]))
        return Private()

    def _receive(self, sent: Sent) -> Any:
        return self._invoke(f"deserialize_{sent.kind}", [Wire(sent.data)])


class BytesCaller(LiveCaller):
    """Every object is written and read again before it is used."""

    def _perform(self, operation: str, arguments: Sequence[Any], seed: bytes) -> tuple[Any, Entry]:
        result, entry = super()._perform(operation, arguments, seed)
        if operation.startswith("deserialize_"):
            return result, entry
        return self._through_bytes(result, entry.result), entry

    def _through_bytes(self, result: Any, described: Any) -> Any:
        if isinstance(described, tuple):
            return tuple(map(self._through_bytes, result, described))
        return self._receive(described) if isinstance(described, Sent) else result


class RepeatingCaller(BytesCaller):
    """Makes every call twice. A second that does less, or gives something else, found a cache."""

    def _perform(self, operation: str, arguments: Sequence[Any], seed: bytes) -> tuple[Any, Entry]:
        result, first = super()._perform(operation, arguments, seed)
        _, second = LiveCaller._perform(self, operation, arguments, seed)
        expect(first.result == second.result, f"{operation} gives another result when repeated")
        expect(first.counts == second.counts, f"{operation} does other work when repeated")
        return result, first


class ReseedingCaller(LiveCaller):
    """Makes the calls that must be randomised again with another seed."""

    randomised: Collection[str] = ()

    def _perform(self, operation: str, arguments: Sequence[Any], seed: bytes) -> tuple[Any, Entry]:
        result, first = super()._perform(operation, arguments, seed)
        if operation in self.randomised:
            _, second = super()._perform(operation, arguments, derive_seed("other", seed))
            expect(first.result != second.result, f"{operation} gives one result for two seeds")
        return result, first


class IsolatedCaller(LiveCaller):
    """Each call has a process of its own, in which the plugin has never run. Only bytes pass."""

    explain: Callable[[Exception], Exception]  # makes an error fit to leave its process

    def _perform(self, operation: str, arguments: Sequence[Any], seed: bytes) -> tuple[Any, Entry]:
        def alone() -> Entry | Exception:
            try:
                return LiveCaller._perform(self, operation, self._unpack(arguments), seed)[1]
            except Refused as refusal:
                return refusal
            except Exception as error:
                return self.explain(error)

        entry = in_own_process(alone, CALL_TIMEOUT)
        if isinstance(entry, Exception):
            raise entry
        return _handles(entry.result, Recipe(operation, arguments, seed, ())), entry

    def _unpack(self, value: Any) -> Any:
        if isinstance(value, tuple | list):
            return type(value)(map(self._unpack, value)) if type(value) in (tuple, list) else value
        if isinstance(value, Sent):
            return self._receive(value)
        if isinstance(value, Recipe):
            made = self._invoke(value.operation, self._unpack(value.arguments), value.seed)
            for place in value.path:
                made = made[place]
            return made
        return value


def _handles(described: Any, recipe: Recipe) -> Any:
    """What a scenario holds of a result that was made in another process."""
    if isinstance(described, tuple):
        return tuple(
            _handles(
                part, Recipe(recipe.operation, recipe.arguments, recipe.seed, (*recipe.path, i))
            )
            for i, part in enumerate(described)
        )
    if isinstance(described, SdkValue):
        return described.rebuild()
    return recipe if isinstance(described, Private) else described
