"""The two halves of a silent scheme's `combine`. A steady quorum pays the first only once."""

from functools import partial
from typing import Any

from runner.sdk.trials import measure_size
from runner.sdk.workload import UNBATCHED, Trial

from ..committee import Committee, Request
from ..stages import Stages
from .keys import is_addressed


def witness(committee: Committee, request: Request) -> Any:
    return committee.call("witness", request, request.body, request.signers)


def cached_arguments(committee: Committee, request: Request, found: Any) -> tuple[Any, ...]:
    """Those of `combine_cached`, for the witness `found`."""
    prepared = committee.keys.prepared_for("combine_cached")
    return found, *prepared, request.body, committee.shares(request, request.signers)


def measure_silent_stages(stages: Stages) -> None:
    bench, committee = stages.bench, stages.committee

    def finding(index: int) -> Trial:
        request = stages.answered(index)

        def verify(found: Any) -> None:
            result = bench.call("combine_cached", *cached_arguments(committee, request, found))
            committee.expect_result(request, result)

        return stages.trial("witness", request, (request.body, request.signers), verify)

    def finishing(index: int) -> Trial:
        request = stages.answered(index)
        arguments = cached_arguments(committee, request, witness(committee, request))
        return Trial(arguments, partial(committee.expect_result, request))

    for operation, trial in (("witness", finding), ("combine_cached", finishing)):
        stages.measure_preparation(operation, trial)
        bench.time(operation, trial, most=UNBATCHED)
    if is_addressed(bench):
        measure_size(bench, "recipient_set", stages.request(0).body)
