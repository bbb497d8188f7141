"""What a family's `checks.py` tells the conformance suite."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar

from runner.sdk.workload import Caller

Scene = TypeVar("Scene")

# Some parameters, written as in a spec. The others take their defaults.
Point: TypeAlias = Mapping[str, int | str]
# Raises Wrong if the property does not hold in the caller's case.
Scenario: TypeAlias = Callable[[Caller], None]


class NotApplicable(Exception):
    """A property has nothing to test in this case, such as outsiders when all are recipients."""


def only_if(applies: object) -> None:
    if not applies:
        raise NotApplicable


def staged(scene: Callable[[Caller], Scene], scenario: Callable[[Scene], None]) -> Scenario:
    """The scenario gets a new scene in each case: the keys and messages that it starts from."""
    return lambda caller: scenario(scene(caller))


def sizes_of(caller: Caller, **objects: Any) -> dict[str, int]:
    """The length in bytes of each object, by its kind."""
    return {kind: len(caller.encode(kind, value)) for kind, value in objects.items()}


@dataclass(frozen=True)
class Checks:
    # Edge sizes, smallest first. Those that a card rules out are left out.
    cases: Sequence[Point]
    # The right parties use every operation and get the right results. It also runs with each call
    # in a process of its own, so it must pass the plugin's objects on without looking inside.
    round_trip: Scenario
    # What else must hold, above all what must fail, by the sentence that names it.
    properties: Mapping[str, Scenario]
    # The length in bytes of each object whose growth a card may claim.
    sizes: Callable[[Caller], Mapping[str, int]]
    # Series of three cases. In each, what varies grows by the same factor twice.
    growth: Sequence[Sequence[Point]] = ()
    # The features that claim a constant size, each with its object.
    constant: Mapping[str, str] = field(default_factory=dict)
    # Whether the scheme has each of some terms, which its card must then list or leave out.
    features: Callable[[Caller], Mapping[str, bool]] | None = None
    # What must hold if the card lists a feature, also of a scheme that this family can adapt.
    claims: Mapping[str, Scenario] = field(default_factory=dict)
