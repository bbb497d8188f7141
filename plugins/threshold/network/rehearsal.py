"""What a node's stages cost: real members serve real requests, from bytes to a verified answer."""

import time
from collections import defaultdict
from functools import partial
from typing import Any

from runner.sdk.workload import Bench, expect

from ..committee import Committee
from ..member import Member
from .model import stage_of
from .simulation import STAGES_OF_EACH_SHARE, Costs

_WARM = 1.0  # seconds: in a first request this long, warming up is lost


def rehearse(bench: Bench, committee: Committee, *, batch: bool) -> Costs:
    effort, began = bench.effort, time.perf_counter()
    first = _serve(bench, committee, 0, batch)
    served = [first] if sum(map(sum, first.seconds.values())) > _WARM else []
    while not served or (
        len(served) < effort.samples and time.perf_counter() - began < effort.budget / effort.rounds
    ):
        served.append(_serve(bench, committee, len(served) + 1, batch))
    seconds = {
        stage: [sample for costs in served for sample in costs.seconds[stage]]
        for stage in first.seconds
    }
    return Costs(seconds, first.request_size, first.share_size, first.reply_size)


def _serve(bench: Bench, committee: Committee, index: int, batch: bool) -> Costs:
    request = committee.request(("network", index))
    data = committee.write_request(request)
    number, *others = request.signers
    sent = {other: committee.write("share", committee.share(request, other)) for other in others}
    calls: dict[str, list[float]] = defaultdict(list)
    member = Member(committee, number, request, partial(_clocked, bench, calls))

    member.receive(data)
    share = member.share()
    if batch:
        kept = not member.take_all(sent)
    else:
        kept = all(member.take(sender, theirs) for sender, theirs in sent.items())
    expect(kept, "a member refuses a valid share")
    answer = member.combine()
    committee.expect_answer(request, answer)

    seconds = {
        stage: samples if stage in STAGES_OF_EACH_SHARE else [sum(samples)]
        for stage, samples in calls.items()
    }
    return Costs(seconds, len(data), len(share), len(answer))


def _clocked(
    bench: Bench,
    calls: dict[str, list[float]],
    operation: str,
    *arguments: Any,
    index: object = None,
) -> Any:
    began = time.process_time()
    result, seconds = bench.clock(operation, *arguments, index=index)
    # A node has a core of its own, so what other programs took of this one is not its cost.
    calls[stage_of(operation)].append(min(seconds, time.process_time() - began))
    return result
