"""Who competes, and for which workloads."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from math import ceil

from runner.errors import UsageError
from runner.inputs.needs import Needs
from runner.inputs.text import BadValue, fold, nearest, quotation
from runner.jobs import Params, Value
from runner.recommendation.growth import main_axis
from runner.recommendation.safety import card_obstacles
from runner.recommendation.steps import costs_of
from runner.recommendation.wording import joined
from runner.results import Card, CaseInfo, find_cohorts, value_order
from runner.units import format_parameter


def find_fields(
    cards: Iterable[Card], keys: Collection[str], needs: Needs, measured: Collection[str] = ()
) -> list[list[Card]]:
    """The cohorts whose families have all of `keys` and of the costs, the likeliest first.

    In each, the first card is of the first family that has the features, and gives the defaults.
    """
    cards = list(cards)
    for key in keys:
        if all(key not in card.parameters for card in cards):
            known = {name for card in cards for name in card.parameters}
            raise UsageError(
                f"{quotation(key)} is no parameter of these schemes", nearest(key, known)
            )
    fitting = [
        card
        for card in cards
        if all(key in card.parameters for key in keys) and all(map(costs_of(card).has, needs.costs))
    ]
    if not fitting:
        wanted = joined([*keys, *map(str, needs.costs)])
        raise UsageError(
            f"no family of these schemes has {wanted}",
            "Leave one out, or choose others with scheme=; `pairbench list` shows them.",
        )

    def is_out(card: Card) -> bool:
        return any(card_obstacles(card, {}, needs))

    def merit(field: list[Card]) -> tuple[bool, bool, int]:
        able = [card for card in field if not is_out(card)]
        return bool(able), any(card.name in measured for card in field), len(able or field)

    ordered = sorted(fitting, key=lambda card: (is_out(card), card.family, card.name))
    fields = [
        [card for card in ordered if card.family in cohort.families]
        for cohort in find_cohorts(fitting)
    ]
    return sorted(fields, key=merit, reverse=True)


def describe_choice(fields: Sequence[Sequence[Card]]) -> str:
    chosen, *others = (sorted({card.family for card in field}) for field in fields)
    text = f"No scheme was named, so all of {joined(chosen)} compete."
    if others:
        ways = joined((f"scheme={','.join(families)}" for families in others), "or")
        text += f" The question also fits others: add {ways}."
    return text


def family_defaults(card: Card) -> dict[str, str]:
    declared = card.parameters.items()
    return {n: p.default for n, p in declared if p.default is not None and n not in card.options}


def read_workload(cards: Sequence[Card], given: Mapping[str, Value]) -> Params:
    """One case for the whole field, since its families may differ in their defaults."""
    declared = {name: card for card in reversed(cards) for name in card.parameters}
    texts = family_defaults(cards[0]) | {fold(k): format_parameter(v) for k, v in given.items()}
    parameters = {name: declared[name].checked_parameters[name] for name in texts}
    values = {}
    for name in sorted(texts, key=[*cards[0].parameters, *declared].index):
        try:
            values[name] = parameters[name].parse(texts[name])
        except BadValue as bad:
            raise UsageError(f"{name}={quotation(texts[name])} {bad.problem}", bad.fix) from None
    workload: Params = {}
    for name, value in values.items():
        if isinstance(value, Fraction):
            of = parameters[name].of or ""
            if not isinstance(whole := values.get(of), int):
                raise UsageError(f"{name} is a share of {of}, which is not set", f"Set {of}.")
            value = ceil(value * whole)
        workload[name] = value
    for name in workload:
        if conflict := parameters[name].conflict(name, workload):
            raise UsageError(*conflict)
    return workload


def find_workloads(cases: Iterable[CaseInfo], lead: Card) -> list[Params]:
    """Those at which schemes meet, the largest first; or all, if each has only one scheme."""
    entered: dict[frozenset[tuple[str, Value]], set[str]] = defaultdict(set)
    workloads = {}
    for case in cases:
        shared = case.card.parameters.keys() - case.card.options.keys()
        workload = {
            name: case.params[name]
            for name in case.card.parameters
            if name in shared & case.params.keys()
        }
        workloads[key := frozenset(workload.items())] = workload
        entered[key].update([case.card.name] * (case.status != "skipped"))
    # One family's case may be another's with a few parameters less.
    kinds = {frozenset(workload) for workload in workloads.values()}
    parts = {
        key: {frozenset(item for item in key if item[0] in kind) for kind in kinds} & entered.keys()
        for key in entered
    }
    contained = {part for key in parts for part in parts[key] if part != key}
    schemes = {
        key: {name for part in parts[key] for name in entered[part]}
        for key in entered
        if key not in contained
    }
    least = min(2, max(map(len, schemes.values())))

    def order(key: frozenset[tuple[str, Value]]) -> tuple[object, ...]:
        workload = workloads[key]
        size = value_order(workload.get(main_axis(lead, workload) or ""))
        return size, len(schemes[key]), [value_order(value) for value in workload.values()]

    contested = (key for key, names in schemes.items() if len(names) >= least)
    return [workloads[key] for key in sorted(contested, key=order, reverse=True)]
