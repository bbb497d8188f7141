"""`pairbench reproduce`: measures the papers' reduced grids, and judges their claims."""

from dataclasses import replace
from pathlib import Path

from runner.catalog.discovery import load_catalog
from runner.catalog.index import Catalog
from runner.cli.arguments import VerbParser
from runner.inputs.lists import split_names
from runner.jobs import Plan
from runner.papers import Paper, PaperExport, check_coverage, chosen_files, judge, read_paper
from runner.render.terminal.view import print_json, print_view
from runner.results import open_results
from runner.spec.cases import plan_cases
from runner.terminal import tell
from runner.views.papers import verdicts_view

_PROFILE = "profile=light"  # the verdicts allow for what it leaves out


def main(arguments: list[str]) -> int:
    parser = VerbParser(
        "reproduce", "Measure the papers' reduced grids as one run, and judge their main claims."
    )
    parser.add_argument(
        "words",
        nargs="*",
        metavar="PAPER|KEY=VALUE",
        help="a file of conf/claims, by default all; or a setting such as profile=standard",
    )
    parser.add_argument("--db", metavar="FILE", help="the same as db=FILE")
    parser.add_argument("--no-measure", action="store_true", help="judge what the file holds")
    parser.add_argument("--run", metavar="ID", help="judge only that stored run")
    parser.add_format("table", "json")
    options = parser.parse_args(arguments)
    names = split_names(word for word in options.words if "=" not in word)
    settings = [_PROFILE, *(word for word in options.words if "=" in word)]
    settings += [f"db={options.db}"] if options.db else []
    as_json = options.format == "json"

    papers = list(map(read_paper, chosen_files(Path.cwd(), names)))
    catalog = load_catalog()
    plan = plan_papers(papers, settings, catalog)
    run, failed = options.run, False
    if not options.no_measure and run is None:
        from runner.cli.measuring import carry_out, measure

        command = ["reproduce", *arguments]
        if plan.dry_run:
            return carry_out(plan, catalog, command, as_json=as_json)
        tell(plan.description)
        run, failed = measure(plan, catalog, command)

    with open_results(plan.db) as results:
        results.require_file()
        run_id = None if run is None else results.run(run).id
        verdicts = [judge(results, paper, run_id) for paper in papers]
    if as_json:
        print_json(list(map(PaperExport.of, verdicts)))
    else:
        print_view(verdicts_view(verdicts))
    return 1 if failed else 0


def plan_papers(papers: list[Paper], settings: list[str], catalog: Catalog) -> Plan:
    """One plan for all their grids. Each paper's own must give the rows of its claims."""
    for paper in papers:
        own = plan_cases(paper.grid, settings, catalog)
        schemes = {job.scheme for job in own.jobs}
        cards = {name: catalog.scheme(name).snapshot() for name in sorted(schemes)}
        check_coverage(paper, own, cards)
    plan = plan_cases([case for paper in papers for case in paper.grid], settings, catalog)
    names = ", ".join(paper.name for paper in papers)
    return replace(plan, description=f"The reduced grids of {names}.")
