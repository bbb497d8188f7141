"""`pairbench list`: the schemes, or the experiments."""

from functools import partial
from itertools import chain
from pathlib import Path

from runner.cli.arguments import VerbParser
from runner.inputs.lists import split_names
from runner.render.terminal.view import print_json, print_view
from runner.terminal import tell
from runner.views.blocks import Heading, Notes


def main(arguments: list[str]) -> int:
    parser = VerbParser("list", "List the schemes, with their curves, features and caveats.")
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help="only these schemes or families, adapted ones too"
    )
    parser.add_argument("--experiments", action="store_true", help="list the experiments instead")
    parser.add_format("table", "json")
    options = parser.parse_args(arguments)
    names = split_names(options.names)
    show = _show_experiments if options.experiments else partial(_show_schemes, names)
    for warning in show(as_json=options.format == "json"):
        tell(f"warning: {warning}")
    return 0


def _show_schemes(names: list[str], *, as_json: bool) -> list[str]:
    from runner.catalog.discovery import load_catalog
    from runner.views.cards import family_view

    catalog = load_catalog()
    warnings = [problem.message for problem in catalog.problems]
    named = dict.fromkeys(scheme for name in names for scheme in catalog.select(name))
    shown = named if names else catalog.schemes.values()
    groups = {
        name: members
        for name, family in catalog.families.items()
        if (members := [each.snapshot() for each in shown if each.family is family]) or not names
    }
    if as_json:
        everyone = [card for cards in groups.values() for card in cards]
        print_json([card.model_dump(exclude_unset=True) for card in everyone])
    else:
        views = (family_view(catalog.families[n], c, whole=not names) for n, c in groups.items())
        print_view(chain(*views))
    return warnings


def _show_experiments(*, as_json: bool) -> list[str]:
    from runner.spec.experiments import find_experiments

    experiments, warnings = find_experiments(Path.cwd())
    if as_json:
        rows = [vars(experiment) | {"path": str(experiment.path)} for experiment in experiments]
        print_json(rows)
        return warnings
    heading = Heading("Experiments, to run with `pairbench +experiment=NAME`")
    print_view([heading, *(Notes(each.name, [each.description]) for each in experiments)])
    return warnings
