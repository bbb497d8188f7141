"""`pairbench recommend`: the schemes that suit a workload and its needs, best first."""

from dataclasses import replace

from runner.catalog.discovery import load_catalog
from runner.catalog.families import cost_names
from runner.catalog.index import Catalog
from runner.cli.arguments import VerbParser
from runner.cli.supplying import planned_cards, supply_plan
from runner.errors import UsageError
from runner.inputs.needs import NEED_KEYS, read_needs, stored_fields
from runner.jobs import Case, Job, Plan
from runner.recommendation import (
    Recommendation,
    RecommendationExport,
    describe_choice,
    family_defaults,
    find_fields,
    recommend_cases,
)
from runner.render.terminal.view import print_json, print_view
from runner.results import CaseInfo, open_results
from runner.spec.grids import GridReader
from runner.spec.invocation import parse_invocation
from runner.spec.needs import spec_needs
from runner.spec.plan import make_plan
from runner.spec.specs import read_specs
from runner.terminal import tell
from runner.views.answer import answer_view


def main(arguments: list[str]) -> int:
    parser = VerbParser(
        "recommend",
        "Rank schemes for a workload and its needs, both given as KEY=VALUE or by +experiment=.",
    )
    parser.epilog = " ".join(f"{key}: {text}." for key, text in NEED_KEYS.items())
    parser.add_argument("--db", metavar="FILE", help="the same as db=FILE")
    parser.add_argument("--no-measure", action="store_true", help="use only what the file holds")
    parser.add_format("table", "json")
    options, keys = parser.parse_with_keys(arguments)
    if not keys:
        raise UsageError(
            "recommend needs a workload or a need",
            "Try `pairbench recommend n=10k subset=10% max.on_air=100KB`, or add +experiment=NAME.",
        )
    catalog = load_catalog()
    keys, choice = _completed([*keys, *([f"db={options.db}"] if options.db else [])], catalog)
    plan = make_plan(keys, catalog)
    for note in plan.notes:
        tell(f"note: {note}")

    answer = _answer(plan, catalog)
    if _has_stronger_curves(answer):
        plan = make_plan([*keys, f"security={answer.needs.security}"], catalog)
        answer = _answer(plan, catalog)
    if not (options.no_measure or plan.dry_run) and (jobs := _missing_jobs(plan, answer)):
        supply_plan(replace(plan, jobs=jobs), catalog)
        answer = _answer(plan, catalog)
    elif not answer.ranking and answer.unmeasured:
        with open_results(plan.db) as results:
            results.require_file()
    answer.notes[:0] = choice
    if options.format == "json":
        print_json(RecommendationExport.of(answer))
    else:
        print_view(answer_view(answer))
    return 0


def _completed(keys: list[str], catalog: Catalog) -> tuple[list[str], list[str]]:
    """With the schemes, if none is named, and the same defaults for all. Also says which."""
    invocation = parse_invocation(keys, catalog)
    spec, *more = read_specs(invocation)
    if more or any("scheme" in case for case in spec.cases):
        return keys, []
    given = spec.base
    reader = GridReader(catalog, invocation.keys)
    is_named = "scheme" in given
    names = map(str, reader.canonical("scheme", given)) if is_named else catalog.schemes
    cards = [catalog.scheme(name).snapshot() for name in names]
    stated = {key for entries in (given, *spec.cases) for key in entries}
    parameters = [key for key in stated if key in invocation.keys.declared and "." not in key]
    with open_results(spec.run.db) as results:
        measured = results.cards().keys()
    needs = spec_needs(given, catalog, [card.name for card in cards])
    fields = find_fields(cards, [] if is_named else sorted(parameters), needs, measured)
    added = [
        f"{name}={default}"
        for name, default in family_defaults(fields[0][0]).items()
        if name not in stated
        and any(family_defaults(card).get(name, default) != default for card in fields[0])
    ]
    if is_named:
        return [*keys, *added], []
    families = ",".join(dict.fromkeys(card.family for card in fields[0]))
    return [*keys, *added, f"scheme=[{families}]"], [describe_choice(fields)]


def _answer(plan: Plan, catalog: Catalog) -> Recommendation:
    cards = planned_cards(plan, catalog)
    cases = [
        CaseInfo(cards[job.scheme], job.curve, case.params, "ok", None, None)
        for job in plan.jobs
        for case in job.cases
    ]
    cases += [
        CaseInfo(cards[each.scheme], each.curve, each.params, "skipped", each.reason, None)
        for each in plan.skipped
    ]
    needs = read_needs(stored_fields(plan.specs[0]), cost_names(catalog.families.values()), None)
    with open_results(plan.db) as results:
        return recommend_cases(results, cases, needs, plan.specs, plan.devices)


def _has_stronger_curves(answer: Recommendation) -> bool:
    """Whether a card's first curve is too weak to compete, and another of its curves is not."""
    wanted = answer.needs.security or 0
    return any(
        (each.security or 0) < wanted <= (each.card.security_level(curve) or 0)
        for each in answer.excluded
        for curve in each.card.curves
    )


def _missing_jobs(plan: Plan, answer: Recommendation) -> list[Job]:
    """The cases of the schemes that only a lack of figures, or old ones, keep from competing."""
    wanted = [
        (each, asked.workload) for asked in (answer, *answer.others) for each in asked.unmeasured
    ]

    def is_wanted(job: Job, case: Case) -> bool:
        return any(
            (each.scheme, each.curve) == (job.scheme, job.curve)
            and each.options == each.card.options_in(case.params)
            and case.params.items() <= (workload | each.options).items()
            for each, workload in wanted
        )

    jobs = (replace(job, cases=[c for c in job.cases if is_wanted(job, c)]) for job in plan.jobs)
    return [job for job in jobs if job.cases]
