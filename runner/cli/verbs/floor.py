"""`pairbench floor`: each operation's time beside the price of what it counted."""

from contextlib import suppress

from runner.cli.arguments import VerbParser, read_flag
from runner.inputs.lists import split_names
from runner.inputs.quantities import parse_measure
from runner.inputs.text import BadValue, choose


def main(arguments: list[str]) -> int:
    parser = VerbParser(
        "floor", "Set each operation's time beside its counts, priced by the run's primitives."
    )
    parser.add_argument("schemes", nargs="*", metavar="SCHEME", help="or a family; default: all")
    parser.add_db()
    parser.add_argument("--run", type=int, metavar="ID", help="default: the latest")
    parser.add_argument("--prices", type=int, metavar="ID", help="use another run's primitives")
    parser.add_argument(
        "--over-time",
        type=read_flag("--over-time", _seconds),
        default=0.0,
        metavar="TIME",
        help="such as 1ms",
    )
    parser.add_argument(
        "--over-ratio",
        type=read_flag("--over-ratio", _ratio),
        default=0.0,
        metavar="RATIO",
        help="to the floor, such as 1.5",
    )
    parser.add_format("table", "json")
    options = parser.parse_args(arguments)

    from runner.prediction import FloorsExport, find_floors
    from runner.render.terminal.view import print_json, print_view
    from runner.results import Selection, open_results
    from runner.views.floors import floors_view

    with open_results(options.db) as results:
        run = results.run(options.run)
        families = {name: results.cards()[name].family for name in run.schemes}
        selection = Selection(run.id, schemes=_chosen(options.schemes, families, run.id))
        found = find_floors(results, selection, options.prices)
    shown = found.exceeding(options.over_time, options.over_ratio)
    if options.format == "json":
        print_json(FloorsExport.of(shown))
    else:
        print_view(floors_view(shown, len(found.floors)))
    return 0


def _chosen(words: list[str], families: dict[str, str], run_id: int) -> list[str]:
    read = read_flag(
        "", lambda word: choose(word, {*families, *families.values()}, f"in run {run_id}")
    )
    names = map(read, split_names(words))
    return [
        scheme for name in names for scheme, family in families.items() if name in (scheme, family)
    ]


def _seconds(text: str) -> float:
    number, unit = parse_measure(text)
    if unit != "s" and (number, unit) != (0, ""):
        raise BadValue("is not a time", "Give it a unit, as in 1ms.")
    return number


def _ratio(text: str) -> float:
    with suppress(BadValue):
        number, unit = parse_measure(text)
        if unit in ("", "x"):
            return number
    raise BadValue("is not a ratio", "Write a number, such as 1.5.")
