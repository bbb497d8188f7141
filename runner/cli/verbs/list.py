"""`pairbench list`: the schemes, or the experiments."""

import json
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from rich.console import Console
from rich.table import Table

from runner.cli.arguments import VerbParser
from runner.inputs.lists import split_names
from runner.terminal import tell

if TYPE_CHECKING:
    from runner.catalog.cards import Caveat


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

    catalog = load_catalog()
    warnings = [problem.message for problem in catalog.problems]
    named = dict.fromkeys(scheme for name in names for scheme in catalog.select(name))
    shown = named if names else catalog.schemes.values()
    groups = {
        name: members
        for name, family in catalog.families.items()
        if (members := [scheme for scheme in shown if scheme.family is family]) or not names
    }
    if as_json:
        cards = [scheme.snapshot() for group in groups.values() for scheme in group]
        print(json.dumps([card.model_dump(exclude_unset=True) for card in cards], indent=2))
        return warnings
    for name, schemes in groups.items():
        table = _table()
        for scheme in schemes:
            card = scheme.card
            details = {
                "curves": [*card.curves, *card.curve_patterns],
                "features": card.features,
                "requires": card.requirements,
                "options": list(card.options),
            }
            lines = [f"{card.title} ({scheme.language})"]
            lines += [f"{label}: {', '.join(items)}" for label, items in details.items() if items]
            lines += [f"on {term}: {note}" for term, note in card.notes.items()]
            table.add_row(scheme.name, "\n".join([*lines, *map(_caveat_line, scheme.caveats)]))
        if not names and (others := catalog.families[name].adapts):
            text = f"Any scheme of {', '.join(others)}, adapted. It keeps its card."
            table.add_row(f"{name}:NAME", text)
        _print(f"{name}: {catalog.families[name].title}", table)
    return warnings


def _caveat_line(caveat: "Caveat") -> str:
    when = "".join(f" with {name}={value}" for name, value in caveat.when.items())
    return f"{caveat.mark.upper()}{when}: {caveat.note}"


def _show_experiments(*, as_json: bool) -> list[str]:
    from runner.spec.experiments import find_experiments

    experiments, warnings = find_experiments(Path.cwd())
    if as_json:
        rows = [vars(experiment) | {"path": str(experiment.path)} for experiment in experiments]
        print(json.dumps(rows, indent=2))
        return warnings
    table = _table()
    for experiment in experiments:
        table.add_row(experiment.name, experiment.description)
    _print("Experiments, to run with `pairbench +experiment=NAME`", table)
    return warnings


def _table() -> Table:
    table = Table(box=None, show_header=False, padding=(0, 0, 1, 2))
    table.add_column(style="cyan", no_wrap=True)
    table.add_column(overflow="fold")
    return table


def _print(heading: str, table: Table) -> None:
    # Cards are other people's text, so none of it is read as Rich's markup.
    console = Console(markup=False, emoji=False, highlight=False)
    with console.capture() as captured:
        console.print(heading, style="bold")
        console.print(table)
    print("\n".join(line.rstrip() for line in captured.get().rstrip().splitlines()), end="\n\n")
