"""The whole protocol on a network: a client asks all members, and they answer it together."""

import gc
from collections.abc import Hashable, Sequence
from functools import cache, partial
from random import Random
from statistics import fmean, median
from typing import Literal

from runner.sdk.workload import Bench

from ..committee import Committee
from .actors import run_actors
from .load import under_load
from .model import Layout, Outcome
from .rehearsal import rehearse
from .simulation import Costs, Simulation

_OWN_PARAMETERS = ("network", "engine", "rate", "faulty", "fault")
# Of the requests that meet an idle committee. In a large one they hardly differ, and cost more.
_MOST_NODE_REQUESTS = 1000
_LEAST_REQUESTS = 3
_MOST_OVERDUE = 0.05  # of the latency


def measure_network(bench: Bench, committee: Committee) -> None:
    params, terms = bench.params, committee.draft("network", 0).terms
    layout = Layout(
        bench.profile("network"),
        len(terms.members),
        terms.threshold,
        params["faulty"],
        bad_shares=params["faulty"] > 0 and params["fault"] == "bad_shares",
    )
    batch = params["checking"] == "batch" and bench.has("verify_shares")
    if reason := _obstacle(bench, committee, layout, batch):
        bench.skip("request", reason)
    elif params["engine"] == "actors":
        _enact(bench, committee, layout, batch)
    else:
        _simulate(bench, committee, layout, batch)
        gc.collect()  # it is off while anything is timed


def _obstacle(bench: Bench, committee: Committee, layout: Layout, batch: bool) -> str | None:
    if committee.has_two_rounds:
        return "it takes two rounds among signers fixed beforehand, and this protocol has one"
    if layout.correct < layout.threshold:
        return (
            f"no request completes: faulty={layout.faulty} leaves {max(layout.correct, 0)} of"
            f" {layout.n} members, fewer than threshold={layout.threshold}"
        )
    if layout.bad_shares and not bench.has("verify_share"):
        return "it is not robust: one bad share spoils the result, and nobody can tell whose it was"
    if layout.bad_shares and batch:
        return "the search of a batch for its bad shares is not modelled: use checking=each"
    if bench.params["engine"] == "actors" and bench.params["rate"]:
        return "under load, actors would compete for this host's cores: use engine=simulation"
    return None


def _enact(bench: Bench, committee: Committee, layout: Layout, batch: bool) -> None:
    outcomes = run_actors(bench, committee, layout, batch=batch)
    overdue = median(outcome.overdue / outcome.latency(layout.correct) for outcome in outcomes)
    _report(bench, layout, outcomes, "measured", ["late"] if overdue > _MOST_OVERDUE else [])


@cache
def _costs(bench: Bench, committee: Committee, batch: bool, case: Hashable) -> Costs:
    """Cases that differ in the network alone share these, so that nothing else parts them."""
    return rehearse(bench, committee, batch=batch)


def _simulate(bench: Bench, committee: Committee, layout: Layout, batch: bool) -> None:
    case = tuple(item for item in bench.params.items() if item[0] not in _OWN_PARAMETERS)
    random = partial(_random, bench)
    simulation = Simulation(layout, _costs(bench, committee, batch, case), random("durations"))
    rate, samples = bench.params["rate"], bench.effort.samples
    count = _LEAST_REQUESTS if rate else max(_LEAST_REQUESTS, _MOST_NODE_REQUESTS // layout.n)
    outcomes = [simulation.run([0.0])[0] for _ in range(min(samples, count))]
    capacity = simulation.capacity(outcomes)
    if rate:
        outcomes = under_load(simulation, rate, outcomes, samples, random("arrivals"))
    flags = ["saturated"] if rate >= capacity else []
    _report(bench, layout, outcomes, "simulated", flags)
    for metric, value in ("throughput", min(rate or capacity, capacity)), ("capacity", capacity):
        bench.report("request", metric, "1/s", [value], origin="simulated")


def _random(bench: Bench, purpose: str) -> Random:
    return Random(bench.rng("network", purpose).seed())


def _report(
    bench: Bench,
    layout: Layout,
    outcomes: Sequence[Outcome],
    origin: Literal["measured", "simulated"],
    flags: Sequence[str] = (),
) -> None:
    def report(operation: str, metric: str, values: list[float]) -> None:
        # Requests that queue behind one another are not independent, and so make one sample.
        samples = [fmean(values)] if bench.params["rate"] else values
        bench.report(operation, metric, "s", samples, origin=origin, flags=flags)

    for metric, replies in layout.awaited.items():
        report("request", metric, [outcome.latency(replies) for outcome in outcomes])
    report("request", "latency_server", [outcome.server_latency for outcome in outcomes])
    stages = [outcome.stages() for outcome in outcomes]
    for name in stages[0]:
        report("stage", name, [each[name] for each in stages])
    early = [sum(service.early for service in outcome.services) for outcome in outcomes]
    bench.report("request", "early_shares", "", [fmean(early)], origin=origin)
