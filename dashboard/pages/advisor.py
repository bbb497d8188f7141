"""Which scheme suits a workload and its needs."""

from collections.abc import Sequence

from dashboard import components as ui
from dashboard.advice.decision import decision
from dashboard.advice.form import Form
from dashboard.advice.pareto import AGAINST, pareto_panel
from dashboard.advice.question import ask, command_line, workload_fields
from dashboard.advice.standings import ranking, ruled_out
from dashboard.components import Component, Query
from runner.errors import UsageError
from runner.inputs.text import fold
from runner.recommendation import (
    Recommendation,
    default_objective,
    find_steps,
    find_workloads,
    joined,
    needs_choices,
)
from runner.results import Card, Cohort, Results, RunInfo, find_cohorts
from runner.views.charts.exploring import latest_measured
from runner.views.palette import looks_of


def render(results: Results, query: Query) -> list[Component]:
    if not (latest := latest_measured(results)):
        return ui.nothing_measured(results)
    cohorts = find_cohorts(results.cards().values())
    cohort = _cohort(results, latest, cohorts, query)
    cards = [card for card in results.cards().values() if card.family in cohort.families]
    question = {"family": cohort.name, **_measured_workload(results, cards, cohort), **query}
    question = {key: text for key, text in question.items() if key not in (AGAINST, "page")}
    try:
        shown, error = _answer(results, ask(results, question), question, query), None
    except UsageError as bad:
        shown, error = [], bad
    form = Form(question, needs_choices(results, cohort.families), error.message if error else "")
    # Links, since one family's keys mean nothing to another.
    families = [
        (each.title, ui.address("/advisor", {"family": each.name}), each is cohort)
        for each in cohorts
    ]
    return [
        ui.heading(
            "Advisor",
            "State a workload and what you need, as in a spec: 190M, 10%, 10ms. "
            "Sizes that were not measured are predicted.",
        ),
        ui.tabs("Family", families),
        *ui.notes(_left_out(cohort, question)),
        ui.panel(
            form.workload(),
            form.needs(cards),
            form.bounds(cohort),
            *([ui.problem("This cannot be answered", str(error))] if error else []),
        ),
        *shown,
    ]


def _left_out(cohort: Cohort, question: Query) -> list[str]:
    """The tab names the whole cohort, of which an address may choose a part."""
    named = set(map(fold, ui.chosen(question, "family")))
    if ui.chosen(question, "scheme") or named.isdisjoint(cohort.families):
        return []
    rest = [family for family in cohort.families if family not in named]
    return [f"This address leaves out {joined(rest)}. The tab above has them all."] if rest else []


def _answer(
    results: Results, answer: Recommendation, question: Query, query: Query
) -> list[Component]:
    looks = looks_of(results)
    hint = "Without --no-measure it first measures what this file lacks. This page only reads."
    return [
        decision(answer, looks, [ui.downloads("/api/recommendation", question)]),
        *ranking(answer, looks, query),
        *pareto_panel(answer, looks, query.get(AGAINST)),
        *ruled_out(answer, looks),
        ui.panel(ui.command(command_line(results, answer)), ui.muted(hint), title="In a terminal"),
    ]


def _cohort(results: Results, latest: RunInfo, cohorts: Sequence[Cohort], query: Query) -> Cohort:
    """That of the schemes or families named; or else the largest in the latest run."""
    cards = results.cards()
    named = {*ui.chosen(query, "scheme"), *ui.chosen(query, "family")}

    def merit(cohort: Cohort) -> tuple[bool, int, int]:
        own = {name for name, card in cards.items() if card.family in cohort.families}
        is_named = not named.isdisjoint([*own, *cohort.families])
        return is_named, len(query.keys() & cohort.parameters), len(own & {*latest.schemes})

    return max(cohorts, key=merit)


def _measured_workload(results: Results, cards: Sequence[Card], cohort: Cohort) -> dict[str, str]:
    """The form starts from the largest workload of the latest run that has these schemes."""
    names = {card.name for card in cards}
    for run in reversed(results.runs):
        cases = results.cases(run.id, ["ok"]) if names.intersection(run.schemes) else []
        if own := [case for case in cases if case.card.name in names]:
            lead = own[0].card
            steps = find_steps(lead, default_objective(lead), device=False)
            # An optional parameter is left out, since an empty field could not unset it.
            needed = {name for step in steps for name in lead.depends_on(step.operation)}
            needed |= {name for name, entry in lead.parameters.items() if entry.default is not None}
            fields = workload_fields(find_workloads(own, lead)[0], cohort.parameters)
            return {name: text for name, text in fields.items() if name in needed}
    return {}
