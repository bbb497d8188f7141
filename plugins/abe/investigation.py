"""Measures a trace: of a leaked key, or of a decoder that can only be asked."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from runner.sdk.workload import Bench, Trial, expect, expect_refusal, unless_refused

from .deployment import user_name
from .messages import Messages
from .parties import Member, System, identity

Decoder = Callable[[Any], bytes | None]
_MOST_TRACES = 3


def decoder_of(system: System, member: Member, policy: Any) -> Decoder:
    return lambda ciphertext: unless_refused(lambda: system.decrypt(member, policy, ciphertext))


def trace_arguments(
    system: System, policy: Any, suspects: Sequence[str], decoder: Decoder
) -> tuple[Any, ...]:
    return system.pk, *system.for_encrypt, policy, list(suspects), decoder


def fits_the_time(bench: Bench, operations: Sequence[str], step: Callable[[], object]) -> bool:
    """Whether `step` can be taken for each of the n users. If not, it skips the operations."""
    start = time.monotonic()
    step()
    needed = (time.monotonic() - start) * bench.params["n"]
    if needed <= bench.timeout / 4:
        return True
    for operation in operations:
        bench.skip(
            operation,
            f"n={bench.params['n']} users take about {needed:,.0f} s, which "
            f"limits.timeout={bench.timeout:g}s does not leave",
        )
    return False


def measure_key_trace(bench: Bench, messages: Messages) -> None:
    system = messages.system

    def trial(index: int) -> Trial:
        user = user_name(index)
        return Trial(
            (system.pk, system.keygen(user, system.universe, index)),
            lambda uid: expect(uid == identity(user), "the trace names another user"),
        )

    bench.time("trace", trial)
    framing = bench.call("pose_as", messages.holders.member(0).key, "innocent")
    expect_refusal(lambda: bench.call("trace", system.pk, framing), "the trace names an innocent")


def measure_decoder_trace(bench: Bench, messages: Messages) -> None:
    system, policy, n = messages.system, messages.policy, bench.params["n"]

    def trial(index: int, count: int = n) -> Trial:
        guilty = messages.holders.member(index)
        suspects = [f"innocent {i}" for i in range(count)]
        suspects[bench.rng("trace", index).below(count)] = guilty.user
        decoder = bench.untimed(decoder_of(system, guilty, policy))
        return Trial(
            trace_arguments(system, policy, suspects, decoder),
            lambda accused: expect(accused == (guilty.user,), f"the trace names {accused}"),
        )

    if fits_the_time(bench, ["trace"], lambda: bench.call("trace", *trial(0, 1).arguments)):
        bench.time("trace", trial, most=_MOST_TRACES)
        bench.report("trace", "queries", "", [n], exact=True)
