"""Holds a paper's tests against the plan of its grid, before anything is measured."""

from collections.abc import Iterator, Mapping
from itertools import product

from runner.catalog.receiver import DEVICE
from runner.errors import UsageError
from runner.inputs.formula import formula_names
from runner.inputs.text import BadValue, Text, choose, nearest
from runner.jobs import Job, Params, Plan
from runner.papers.claims.checks import Check, Growth, Ratio, Value
from runner.papers.claims.reading import Paper
from runner.papers.claims.subjects import Subject
from runner.papers.claims.totals import TOTALS
from runner.papers.values import UNITS
from runner.results import SERVES, Card


def check_coverage(paper: Paper, plan: Plan, cards: Mapping[str, Card]) -> None:
    """Raises a `UsageError` for a row that the grid would not give. `cards` are its schemes'."""
    for subject in paper.subjects:
        _require("scheme", subject.scheme, list(cards), "a scheme of the grid")
        card = cards[subject.scheme]
        what = f"an operation or object of {card.family}"
        _require("operation", subject.operation, card.reportable, what)
        if subject.metric in TOTALS:  # a sum of times or an object has no counts
            _require("operation", subject.operation, card.operations, "an operation with counts")
    _require_known_parameters(paper.subjects, cards)
    for check in paper.checks:
        _require_rows(check, plan, cards)
    for check in paper.counted:
        _require_counts(check, Text(paper.unit_times, check.origin), cards)


def _require(key: str, text: Text, known: list[str], what: str) -> None:
    try:
        choose(text, known, what)
    except BadValue as bad:
        raise bad.at(key, text, text.origin) from None


def _require_known_parameters(subjects: list[Subject], cards: Mapping[str, Card]) -> None:
    """A key may be shared by several schemes, of which one must have it."""
    offered: dict[tuple[str, str], set[str]] = {}
    for subject in subjects:
        for name, text in subject.params.items():
            offered.setdefault((name, text.origin), {SERVES}).update(
                cards[subject.scheme].parameters
            )
    for (name, origin), known in offered.items():
        if name not in known:
            message = f"{name} is no parameter of the schemes that it is given to ({origin})"
            raise UsageError(message, nearest(name, sorted(known)))


def _require_rows(check: Check, plan: Plan, cards: Mapping[str, Card]) -> None:
    seen = []
    for subject in check.subjects:
        card = cards[subject.scheme]
        params = next(_planned(subject, card, plan), None)
        if params is None:
            fix = "Add its case to `grid`, and name each parameter that is not at its default."
            raise UsageError(f"the grid does not measure {subject} ({check.origin})", fix)
        metric = subject.metric_for(card)
        row = (subject.scheme, subject.curve, subject.operation, metric, params)
        if row in seen or (isinstance(check, Growth) and check.axis not in params):
            fix = f"Vary something that {subject.operation} depends on."
            raise UsageError(f"the test compares a row with itself ({check.origin})", fix)
        seen.append(row)
        unit = UNITS.get(metric)
        if isinstance(check, Value) and unit and not check.stated[0].is_in(unit):
            fix = "Give it that unit, or name another `metric`."
            raise UsageError(f"the published figure is not a {metric} ({check.origin})", fix)


def _require_counts(check: Ratio, unit_times: Text, cards: Mapping[str, Card]) -> None:
    _require("unit_times", unit_times, list(cards), "a scheme of the grid")
    for subject, counts in zip(check.subjects, check.counts, strict=True):
        card = cards[subject.scheme]
        for unit, formula in counts.items():
            what = f"an operation of {unit_times}"
            _require("counts", Text(unit, check.origin), cards[unit_times].operations, what)
            for name in formula_names(formula):
                what = f"a parameter of {card.name}"
                _require(unit, Text(name, check.origin), list(card.parameters), what)


def _planned(subject: Subject, card: Card, plan: Plan) -> Iterator[Params]:
    """The parameters of the plan's rows that are the subject's."""
    jobs = [job for job in plan.jobs if job.scheme == subject.scheme]
    values = subject.case(card).values
    served: Params = {SERVES: subject.params[SERVES]} if SERVES in values else {}
    labels = [served, *(served | {DEVICE: name} for name in plan.devices)]
    for job in jobs:
        for params, label in product(_reported(job, card, subject.operation), labels):
            if subject.is_at(card, job.curve, params | label):
                yield params | label


def _reported(job: Job, card: Card, operation: str) -> Iterator[Params]:
    for case in job.cases:
        if operation in case.reports:
            yield case.reports[operation]
        elif parts := card.derived.get(operation):
            used = {name for part in parts for name in case.reports.get(part, ())}
            yield {name: value for name, value in case.params.items() if name in used}
