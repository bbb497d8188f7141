"""Requests that arrive at random, at a given rate, whether or not the committee keeps up."""

from itertools import accumulate
from math import ceil
from random import Random

from .model import Outcome
from .simulation import Simulation

# For each sample of the sampling profile. A request costs the model about n events.
_LEAST_REQUESTS = 3
_NODE_REQUESTS = 100


def under_load(
    simulation: Simulation, rate: float, alone: list[Outcome], samples: int, random: Random
) -> list[Outcome]:
    """The requests of a Poisson stream that follow its warm-up. `alone` met an idle committee."""
    layout, capacity = simulation.layout, simulation.capacity(alone)
    counted = samples * max(_LEAST_REQUESTS, _NODE_REQUESTS // layout.n)
    in_flight = min(rate, capacity) * max(outcome.latency(layout.correct) for outcome in alone)
    # A queue at utilisation u forgets that it began empty after about 1/(1-u)^2 requests.
    settling = min(counted, (1 - rate / capacity) ** -2) if rate < capacity else counted
    # Drawn from the last backwards, so that all schemes and rates count the same stream.
    gaps = [random.expovariate(rate) for _ in range(counted + ceil(in_flight + settling))]
    return simulation.run(list(accumulate(reversed(gaps))))[-counted:]
