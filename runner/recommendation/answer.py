"""A recommendation as every view sees it."""

import shlex
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from runner.catalog.cards import Caveat
from runner.catalog.parameters import Parameter
from runner.exporting import Number
from runner.inputs.needs import Needs
from runner.jobs import Params
from runner.recommendation.columns import COLUMNS
from runner.results import Card, Row
from runner.stats import is_different
from runner.units import format_parameter, format_params, format_value


@dataclass(frozen=True)
class Figure:
    """One cost of one scheme."""

    total: Row  # the sum of `rows`
    rows: list[Row]

    @property
    def value(self) -> float:
        return self.total.value or 0

    @property
    def low(self) -> float | None:
        return self.total.ci_low

    @property
    def high(self) -> float | None:
        return self.total.ci_high

    @property
    def unit(self) -> str:
        return self.total.unit

    @property
    def predicted(self) -> bool:
        return any(row.origin == "predicted" for row in self.rows)

    @property
    def origin(self) -> str:
        origins = {row.origin for row in self.rows}
        return next((each for each in ("predicted", "simulated") if each in origins), "measured")

    @property
    def text(self) -> str:
        return format_value(self.value, self.unit)

    @property
    def stated(self) -> str:
        """For a sentence."""
        return self.text + " (predicted)" * self.predicted

    def beats(self, other: "Figure") -> bool:
        """Whether it is lower by more than the evidence leaves open."""
        return self.value < other.value and is_different(self.total, other.total)


@dataclass(frozen=True)
class Margin:
    """How a figure stands to its bound."""

    cost: str
    limit: Number
    value: Number
    unit: str
    met: bool
    share: float | None  # value / limit, unless the limit is zero
    text: str


class Obstacle(NamedTuple):
    text: str
    key: str | None = None  # the need that makes it one; with None, no need can lift it
    term: str = ""  # of `require`, `avoid` or `allow`
    capacity: float | None = None  # where the key is a rate that it cannot keep up with


class Preparation(NamedTuple):
    """Precomputation for one operation, or for several that share it."""

    serves: str
    time: Figure
    memory: float | None


@dataclass(eq=False)
class Contender:
    """A scheme on one curve, with one value for each option."""

    card: Card
    curve: str | None
    options: Params
    security: int | None = None  # nominal bits, at this workload
    caveats: list[Caveat] = field(default_factory=list)
    figures: dict[str, Figure] = field(default_factory=dict)  # by cost
    precomputation: list[Preparation] = field(default_factory=list)  # which those leave out
    with_precomputation: dict[str, Figure] = field(default_factory=dict)
    margins: list[Margin] = field(default_factory=list)
    obstacles: list[Obstacle] = field(default_factory=list)
    lacks_data: bool = False
    is_stale: bool = False  # its rows come from another version of its source
    is_eligible: bool = False  # as far as its card tells
    rank: int | None = None
    tied: bool = False
    on_front: bool = False
    reasons: list[str] = field(default_factory=list)

    @property
    def scheme(self) -> str:
        return self.card.name

    @property
    def only_bounds_matter(self) -> bool:
        """Whether it has no obstacle but the bounds that it misses."""
        return len(self.obstacles) == sum(not margin.met for margin in self.margins)

    @cached_property
    def label(self) -> str:
        """With the options that differ from their defaults."""
        declared = self.card.options
        chosen = {
            name: value
            for name, value in self.options.items()
            if format_parameter(value) != declared[name].default
        }
        curve = f" on {self.curve}" if self.curve else ""
        return self.scheme + curve + (f" with {format_params(chosen)}" if chosen else "")

    @property
    def columns(self) -> dict[str, Any]:
        return {column.key: column.value(self) for column in COLUMNS}


@dataclass(frozen=True)
class Stage:
    """A range of sizes with the same winners. It starts at `size`."""

    axis: str
    size: int
    winners: list[str]  # empty where nothing meets the needs
    predicted: bool
    text: str


@dataclass(frozen=True)
class Relaxation:
    fields: dict[str, str]  # new values for keys; an empty one drops its key
    scheme: str  # which then meets the needs
    text: str


@dataclass
class Recommendation:
    cards: list[Card]  # the first speaks for the workload
    workload: Params
    needs: Needs
    objective: str
    costs: dict[str, str]  # with their units, the objective first
    headline: str
    ranking: list[Contender]
    excluded: list[Contender]  # one for each scheme that is ruled out
    passed_over: list[Contender]  # the other curves and options that are
    beside: list[str] = field(default_factory=list)  # sizes that are shown, but decide nothing
    further_costs: list[str] = field(default_factory=list)  # what else the winners pay
    caveats: list[str] = field(default_factory=list)  # the winners'
    curves: list[str] = field(default_factory=list)  # if only some were asked for
    relaxations: list[Relaxation] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)  # what would change the answer
    growth: list[Stage] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    others: list["Recommendation"] = field(default_factory=list)  # for a spec's other workloads

    @property
    def families(self) -> list[str]:
        return sorted({card.family for card in self.cards})

    @property
    def columns(self) -> list[str]:
        """The costs that a ranking shows."""
        return [*self.costs, *self.beside]

    @property
    def winner(self) -> Contender | None:
        return next(iter(self.ranking), None)

    @property
    def winners(self) -> list[Contender]:
        """The winner, and all that tie with it."""
        return [each for each in self.ranking if each.rank == 1]

    @property
    def runner_up(self) -> Contender | None:
        return next((each for each in self.ranking if each.scheme != self.ranking[0].scheme), None)

    @property
    def pareto(self) -> list[Contender]:
        return [each for each in self.ranking if each.on_front]

    @property
    def predicted(self) -> bool:
        judged = (*self.ranking, *self.excluded)
        return any(figure.predicted for each in judged for figure in each.figures.values())

    @property
    def unmeasured(self) -> list[Contender]:
        """Those that could compete, but have no current figures."""
        everyone = [*self.ranking, *self.excluded, *self.passed_over]
        return [e for e in everyone if e.is_eligible and (e.lacks_data or e.is_stale)]

    @property
    def stated_needs(self) -> dict[str, str]:
        return self.needs.fields()

    @property
    def workload_text(self) -> str:
        return format_params(self.workload, self._declared)

    @property
    def command(self) -> str:
        """Asks the same question."""
        schemes = ",".join(sorted(card.name for card in self.cards))
        workload = [format_params({key: v}, self._declared) for key, v in self.workload.items()]
        curves = [f"curve={','.join(self.curves)}"] * bool(self.curves)
        words = [f"scheme={schemes}", *curves, *workload, *self.needs.words()]
        return shlex.join(["pairbench", "recommend", *words])

    @property
    def _declared(self) -> dict[str, Parameter]:
        return {name: entry for card in self.cards for name, entry in card.parameters.items()}
