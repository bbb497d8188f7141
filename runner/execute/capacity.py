"""Finds the cases that cannot fit in memory, so that none of them is started."""

from dataclasses import replace

from runner.catalog.index import Catalog
from runner.errors import UsageError
from runner.jobs import Job, Plan
from runner.spec.estimates import INTERPRETER_BYTES, expected_memory
from runner.units import format_bytes, format_params

Refusals = dict[tuple[int, int], str]  # the reason, by job and case

# Estimates are rough, and a limit is enforced anyway, so under one a doubtful case gets its try.
_DOUBT = 2


def fit_to_memory(plan: Plan, catalog: Catalog, free: int | None) -> tuple[Plan, Refusals]:
    """In the plan that it returns, jobs reserve nothing for their refused cases."""
    jobs = []
    refusals: Refusals = {}
    for index, job in enumerate(plan.jobs):
        if _excess(job, job.expected_memory, free):
            needs = [expected_memory(catalog.scheme(job.scheme), [case]) for case in job.cases]
            reasons = [_excess(job, need, free) for need in needs]
            refusals |= {(index, case): reason for case, reason in enumerate(reasons) if reason}
            fitting = (need for need, reason in zip(needs, reasons, strict=True) if not reason)
            job = replace(job, expected_memory=max(fitting, default=0))
        jobs.append(job)
    return replace(plan, jobs=jobs), refusals


def require_a_case(plan: Plan, refusals: Refusals) -> None:
    """Under limits.memory it is a result that nothing fits. Without one, it is a mistake."""
    if len(refusals) < sum(len(job.cases) for job in plan.jobs) or plan.resume:
        return
    if not any(job.memory_limit for job in plan.jobs):
        job = plan.jobs[-1]
        case = f"{job.scheme} {format_params(job.cases[0].params)}"
        raise UsageError(
            f"no case can run: {case} {refusals[len(plan.jobs) - 1, 0]}",
            "Use smaller values; `pairbench predict` gives the costs at any scale.",
        )


def _excess(job: Job, need: int, free: int | None) -> str | None:
    limit = job.memory_limit
    if limit is not None and (free is None or limit <= free):
        fits = need - INTERPRETER_BYTES <= _DOUBT * limit
        room = f"limits.memory={format_bytes(limit)}"
    else:
        fits = free is None or need <= free
        room = f"the {format_bytes(free or 0)} that are free"
    return None if fits else f"would need about {format_bytes(need)} of memory, more than {room}"
