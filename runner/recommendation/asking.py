"""The ways to ask for a recommendation: by a workload, by a spec's cases, or by a run."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product

from runner.catalog.curves import curve_name, installed_curves
from runner.catalog.parameters import Parameter
from runner.catalog.receiver import DEVICE
from runner.catalog.vocabulary import TermInfo
from runner.errors import UsageError
from runner.inputs.costs import Cost, Part
from runner.inputs.needs import Needs, read_needs, stored_fields
from runner.inputs.text import BadValue, choose, fold, nearest, quotation
from runner.jobs import Params, Value
from runner.recommendation.answer import Contender, Recommendation
from runner.recommendation.field import describe_choice, find_fields, find_workloads, read_workload
from runner.recommendation.safety import as_known_today, with_default_level
from runner.recommendation.stated import Limits, Specs, grids_of
from runner.recommendation.steps import costs_of, default_objective
from runner.recommendation.weighing import Contest, check_loads
from runner.results import FAILURES, FIRST_COMMAND, Card, CaseInfo, Profile, Results, RunInfo

_MOST_WORKLOADS = 24  # of one spec
_MOST_JUDGED = 400  # workloads times contenders


@dataclass(frozen=True)
class Choices:
    """What a form can offer."""

    parameters: dict[str, Parameter]
    terms: dict[str, TermInfo]  # those that some card lists
    costs: dict[str, str]  # with their units
    devices: list[str]
    minimize: str


def needs_choices(results: Results, families: Collection[str] = ()) -> Choices:
    cards = sorted(_named(results, families), key=lambda card: card.family)
    names = costs_of(*cards)
    listed = (name for card in cards for name in (*card.headline, *card.derived, *card.objects))
    return Choices(
        {n: p for card in cards for n, p in card.parameters.items() if n not in card.options}
        | {n: p for n, p in cards[0].parameters.items() if n not in cards[0].options},
        _terms(cards),
        {name: names.unit(Cost((Part(name),))) or "" for name in listed},
        list(_profiles(results)) if any(card.receiver_operations for card in cards) else [],
        str(default_objective(cards[0])),
    )


def needs_of(results: Results, fields: Mapping[str, object]) -> Needs:
    """Reads the keys of a spec, as text. Names are checked against the file's cards."""
    cards = _named(results, ())
    described = {name for card in cards for name in card.terms}
    return read_needs(fields, costs_of(*cards), described.union(_terms(cards)))


def recommend(
    results: Results,
    workload: Mapping[str, Value | None],
    needs: Needs,
    schemes: Collection[str] = (),
    curves: Collection[str] = (),
    run: int | None = None,
) -> Recommendation:
    """`workload` holds values or their text, and `schemes` the names of schemes or families."""
    given = {fold(k): value for k, value in workload.items() if value is not None and value != ""}
    cards = _named(results, schemes)
    curves = _known_curves(cards, curves)
    if run is not None:
        cards = [card for card in cards if card.name in results.run(run).schemes] or cards
    fields = find_fields(cards, given, needs)
    field, profiles = fields[0], _profiles(results)
    params = read_workload(field, given)
    if DEVICE in params:
        try:
            params[DEVICE] = choose(device := str(params[DEVICE]), profiles, "stored")
        except BadValue as bad:
            message = f"no run in {results.path} holds the device {quotation(device)}"
            fix = f"{bad.fix} `pairbench recommend` takes any device's profile."
            raise UsageError(message, fix) from None
    needs = with_default_level(needs, product(field, curves))
    contest = Contest(results, field, needs, run, profiles, Limits())
    entrants = [
        Contender(card, curve, options)
        for card in field
        for curve, options in _variants(contest, card, params, curves, needs.security)
    ]
    answer = contest.weigh(entrants, params)
    answer.curves = list(curves)
    if not schemes:
        answer.notes.insert(0, describe_choice(fields))
    return answer


def recommend_run(
    results: Results, run_id: int | None = None, *, default: bool = False
) -> Recommendation | None:
    """From the needs in the run's spec. With `default`, a run without usable ones is ranked too."""
    run = results.run(run_id)
    with suppress(UsageError):
        if answer := recommend_stated(results, run):
            return answer
    with suppress(UsageError):
        if default and len((answer := _of_run(results, run, {})).ranking) > 1:
            return answer
    return None


def recommend_stated(results: Results, run: RunInfo) -> Recommendation | None:
    """Raises a UsageError if the needs do not suit the schemes, as when those were replaced."""
    stated = [fields for fields in map(stored_fields, run.specs) if fields.keys() - {"security"}]
    if not stated:
        return None
    answer = _of_run(results, run, stated[0])
    if any(fields != stated[0] for fields in stated):
        answer.notes.append("The run's specs differ in their needs; these are the first one's.")
    return answer


def _of_run(results: Results, run: RunInfo, fields: Mapping[str, object]) -> Recommendation:
    if not (cases := results.cases(run.id, ["ok", "skipped", *FAILURES])):
        raise UsageError(f"run {run.id} has finished no case")
    cards = as_known_today({case.card for case in cases})
    cases = [replace(case, card=cards[case.card]) for case in cases]
    needs = read_needs(fields, costs_of(*cards), None)
    devices = run.environment.get("devices") or {}
    return recommend_cases(results, cases, needs, run.specs, devices, run=run.id)


def recommend_cases(
    results: Results,
    cases: Sequence[CaseInfo],
    needs: Needs,
    specs: Specs,
    profiles: Mapping[str, Profile],
    *,
    run: int | None = None,
) -> Recommendation:
    """For the largest workload of `cases`, on each of the devices, with the rest as `others`.

    Without `run`, the file's other curves and options compete too, unless `specs` set those keys.
    """
    cards = {case.card.name: case.card for case in cases}
    skipped = [case for case in cases if case.status == "skipped"]
    answers: list[Recommendation] = []
    for field in find_fields(cards.values(), (), needs):
        if answers and not needs.minimize:
            break  # each would be ranked by a cost of its own
        own = [case for case in cases if cards[case.card.name] in field]
        grids = grids_of(specs, {card.name for card in field})
        for grid in grids:
            check_loads(field[0], {key: _is_set(values) for key, values in grid.items()})
        leveled = with_default_level(needs, _named_curves(own, grids))
        contest = Contest(results, field, leveled, run, profiles, Limits.of(specs), skipped)
        fixed = {key for g in grids for keys in (g, *g.get("options", {}).values()) for key in keys}
        entrants = _entrants(contest, own, fixed if run is None else None)
        devices: list[Params] = [
            {DEVICE: name} for name in profiles if field[0].receiver_operations
        ]
        workloads = [each | at for each in find_workloads(own, field[0]) for at in devices or [{}]]
        most = min(_MOST_WORKLOADS, max(1, _MOST_JUDGED // len(entrants)))
        for workload in workloads[:most]:
            answers.append(contest.weigh(entrants, workload, growth=not answers))
        if len(workloads) > most:
            answers[0].notes.append(f"Of {len(workloads)} workloads, only the largest are weighed.")
    answers[0].others = answers[1:]
    return answers[0]


def _is_set(values: object) -> bool:
    return any(values) if isinstance(values, list) else bool(values)


def _named_curves(cases: Iterable[CaseInfo], grids: Specs) -> set[tuple[Card, str | None]]:
    """Those that the spec chose, by their name or by their level."""
    choosing = [grid for grid in grids if grid.keys() & {"curve", "security"}]
    names = {name for grid in choosing for name in grid.get("scheme", ())}
    return {(c.card, c.curve) for c in cases if c.card.name in names and c.status != "skipped"}


def _entrants(
    contest: Contest, cases: Sequence[CaseInfo], fixed: Collection[str] | None
) -> list[Contender]:
    def distinct(contenders: Iterable[Contender]) -> list[Contender]:
        return list({(c.scheme, c.curve, *c.options.items()): c for c in contenders}.values())

    cards = {case.card.name: case.card for case in cases}
    planned = distinct(
        Contender(cards[case.card.name], case.curve, case.card.options_in(case.params))
        for case in cases
    )
    if fixed is None:
        return planned
    stored = (
        Contender(each.card, curve, options)
        for each in planned
        for curve, options in contest.evidence.variants(each.card)
        if "curve" not in fixed or curve == each.curve
        if all(options.get(name) == value for name, value in each.options.items() if name in fixed)
    )
    return distinct([*planned, *stored])


def _variants(
    contest: Contest, card: Card, params: Params, curves: Collection[str], level: int | None
) -> list[tuple[str | None, Params]]:
    """A scheme that was never run on these curves or at this level is named, as lacking data."""
    asked = card.options_in(params)
    found = [
        (curve, options)
        for curve, options in contest.evidence.variants(card)
        if (not curves or curve in (None, *curves)) and asked.items() <= options.items()
    ]
    offered = list(curves or card.curves)
    found = found or [(next(iter(offered), None), asked)]

    def is_strong(curve: str | None) -> bool:
        return (card.security_level(curve) or 0) >= (level or 0)

    if not any(is_strong(curve) for curve, _ in found):
        found += [
            (each, asked) for each in offered if each in card.offered_curves and is_strong(each)
        ][:1]
    return found


def _named(results: Results, names: Collection[str]) -> list[Card]:
    cards = list(as_known_today(results.cards().values()).values())
    if not cards:
        raise UsageError(f"{results.path} holds no results", f"Start a run: {FIRST_COMMAND}")
    known = {name for card in cards for name in (card.name, card.family)}
    wanted = set(map(fold, names))
    for name in sorted(wanted - known):
        raise UsageError(f"{results.path} holds nothing of {quotation(name)}", nearest(name, known))
    return [card for card in cards if not wanted or wanted & {card.name, card.family}]


def _known_curves(cards: Iterable[Card], typed: Iterable[str]) -> list[str]:
    """A stored card may know a curve that this installation does not."""
    stored, curves = {curve for card in cards for curve in card.offered_curves}, []
    for text in typed:
        try:
            curves.append(text if text in stored else curve_name(text, installed_curves()))
        except BadValue as bad:
            raise UsageError(f"curve={quotation(text)} {bad.problem}", bad.fix) from None
    return list(dict.fromkeys(curves))


def _terms(cards: Collection[Card]) -> dict[str, TermInfo]:
    return {name: term for card in cards for name, term in card.listed_terms.items()}


def _profiles(results: Results) -> dict[str, Profile]:
    stored = (run.environment.get("devices") or {} for run in results.runs)
    return {name: profile for profiles in stored for name, profile in profiles.items()}
