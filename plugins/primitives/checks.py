"""Each primitive agrees with another way to compute it."""

from functools import partial

from runner.sdk import G1, Wire
from runner.sdk.checks import Checks, only_if
from runner.sdk.workload import Caller, expect_refusal

from .trials import makers, sizes

_LONG_SUM = "g1_sum_long"


def _keeps_its_result(operation: str) -> bool:
    """Such a result has no encoding, and cannot be verified in another process."""
    return operation.endswith(("_table", "miller_loop", "lines"))


def _verify(caller: Caller, kept_results: bool) -> None:
    chosen = {
        name: make
        for name, make in makers(caller).items()
        if _keeps_its_result(name) == kept_results and name != _LONG_SUM
    }
    only_if(chosen or not kept_results)
    for operation, make in chosen.items():
        trial = make(caller.rng(operation))
        trial.verify(caller.call(operation, *trial.arguments))


def long_sums_are_right(caller: Caller) -> None:
    """Apart from the round trip, which is repeated many times: this sum is long in every case."""
    only_if(caller.has(_LONG_SUM))
    trial = makers(caller)[_LONG_SUM](caller.rng(_LONG_SUM))
    trial.verify(caller.call(_LONG_SUM, *trial.arguments))


def malformed_points_fail(caller: Caller) -> None:
    only_if(caller.has("g1_decode"))
    data = bytes(G1.generator())
    for wrong, how in ((data[:-1], "a short"), (b"\xff" * len(data), "an out-of-range")):
        expect_refusal(partial(caller.call, "g1_decode", Wire(wrong)), f"{how} one passes")


CHECKS = Checks(
    cases=[{"terms": 1, "pairs": 1}, {"terms": 17, "pairs": 2}, {"terms": 130, "pairs": 3}],
    round_trip=lambda caller: _verify(caller, kept_results=False),
    properties={
        "tables and Miller loops are right": lambda caller: _verify(caller, kept_results=True),
        "a long sum is right": long_sums_are_right,
        "a malformed point is refused": malformed_points_fail,
    },
    sizes=sizes,
)
