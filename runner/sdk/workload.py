"""What a family's `workload.py` is written against. It alone decides what is timed and correct."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from runner._native import Refused, Rng, Wire
from runner.jobs import Effort
from runner.sdk.curves import curve_in_use
from runner.sdk.nodes import RunNodes

T = TypeVar("T")

# For `most`: as many inputs as are wanted, but one in each sample.
UNBATCHED = 1 << 62


class Wrong(Exception):
    """The right party got a wrong result, or a wrong party the right one."""


def expect(condition: bool, otherwise: str) -> None:
    if not condition:
        raise Wrong(otherwise)


def expect_refusal(attempt: Callable[[], object], otherwise: str) -> None:
    try:
        attempt()
    except Refused:
        return
    raise Wrong(otherwise)


def unless_refused(attempt: Callable[[], T]) -> T | None:
    try:
        return attempt()
    except Refused:
        return None


class Caller(ABC):
    """A plugin and the case at hand."""

    params: Mapping[str, Any]  # the family's parameters
    options: Mapping[str, Any]  # those of the card's options that are set
    terms: Sequence[str] = ()  # in a run, the card's features and requirements

    @abstractmethod
    def has(self, operation: str) -> bool: ...

    @abstractmethod
    def call(self, operation: str, *arguments: Any, index: object = None) -> Any:
        """Calls without timing. The same operation and `index` get the same randomness."""

    @abstractmethod
    def rng(self, subject: str, index: object = None) -> Rng:
        """Randomness for inputs. It varies with the parameters that `subject` depends on."""

    def encode(self, kind: str, value: Any) -> bytes:
        data: bytes = self.call(f"serialize_{kind}", value)
        return data

    def decode(self, kind: str, data: bytes | Wire) -> Any:
        return self.call(f"deserialize_{kind}", Wire(data) if isinstance(data, bytes) else data)

    def prepare(self, served: str, *arguments: Any) -> tuple[Any, ...]:
        """The extra argument that `served` takes if the scheme precomputes for it."""
        operation = f"prepare_{served}"
        return (self.call(operation, *arguments),) if self.has(operation) else ()

    def factors(self) -> list[int]:
        """The primes of a curve that is drawn from the seed, or none: for `setup` alone."""
        return list(curve_in_use().drawn.factors)


class Call(Protocol):
    def __call__(self, operation: str, *arguments: Any, index: object = None) -> Any: ...


class TimedCall(Protocol):
    def __call__(
        self, operation: str, *arguments: Any, index: object = None, times: float = 1
    ) -> Any:
        """With `times` it stands for that many like it, and the row is flagged `scaled`."""


class Trial(NamedTuple):
    """One call's input, and the test of its result, which raises Wrong."""

    arguments: Sequence[Any]
    verify: Callable[[Any], object]
    size: int = 0  # bytes that this input keeps alive, if they are many


class Bench(Caller):
    """A Caller that also measures. It ignores what another case or round reports."""

    @abstractmethod
    def time(
        self, operation: str, trial: Callable[[int], Trial], *, most: int | None = None
    ) -> None:
        """Samples an operation. `trial(index)` makes a fresh input, outside the timed region.

        The call has the randomness of `call(operation, ..., index=index)`, so a workload can keep
        a result or make it again. `most` limits costly inputs, which are then not batched.
        `prepare_<operation>` is reported as `prepare`, and only if the scheme has it.
        """

    @abstractmethod
    def time_calls(
        self, operation: str, script: Callable[[int, TimedCall], object], *, most: int = UNBATCHED
    ) -> None:
        """Samples as one operation the calls that `script(index, call)` makes with `call`.

        Their times and counts add up. Whatever else the script does, such as verifying, is untimed.
        """

    @abstractmethod
    def time_prime_search(self) -> None:
        """Times the search for the primes of a curve that has them, as `find_primes`."""

    @abstractmethod
    def clock(self, operation: str, *arguments: Any, index: object = None) -> tuple[Any, float]:
        """Like `call`, with the seconds that it took. Nothing is reported."""

    @abstractmethod
    def samples(self, operation: str) -> Sequence[float]:
        """The seconds that `time` has found in this round, for this case's parameters, or none."""

    @abstractmethod
    def profile(self, parameter: str) -> Mapping[str, Any]:
        """The contents of the file that this case names in a parameter of the kind `profile`."""

    @abstractmethod
    def untimed(self, function: Callable[..., T]) -> Callable[..., T]:
        """Wraps another party's function that a timed call will call back, such as an oracle.

        Its time and operation counts are left out of that call's. Its allocations cannot be, so
        the call's memory is reported as unavailable.
        """

    @abstractmethod
    def size(self, name: str, measure: Callable[[], int]) -> None:
        """Reports an object's length in bytes."""

    @abstractmethod
    def report(
        self,
        operation: str,
        metric: str,
        unit: str,
        values: Sequence[float],
        *,
        origin: Literal["measured", "simulated"] = "measured",
        exact: bool = False,
        flags: Sequence[str] = (),
    ) -> None:
        """Reports this round's samples of a metric of the family's own, or its one exact value."""

    @abstractmethod
    def skip(self, operation: str, reason: str) -> None:
        """Reports that one operation of a sound case is not measured."""

    @abstractmethod
    def is_costly(self, operation: str, seconds: float = 0.1) -> bool:
        """Whether a call has taken over `seconds`, so that its results are worth reusing."""

    effort: Effort
    run_nodes: RunNodes
    key_loading: bool  # whether the user wants the serialization of keys timed
    timeout: float  # seconds that the round may take in all


class Workload(ABC):
    """Made once for each round of a job, so it can keep a setup for all of the job's cases."""

    def __init__(self, bench: Bench) -> None:
        self.bench = bench

    @abstractmethod
    def measure(self) -> None:
        """Measures and verifies the case in `bench.params`."""
