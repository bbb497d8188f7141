"""`pairbench runs`: the runs in a results file."""

from runner.cli.arguments import VerbParser


def main(arguments: list[str]) -> int:
    parser = VerbParser("runs", "List the runs in a results file, oldest first.")
    parser.add_db()
    parser.add_format("table", "json")
    options = parser.parse_args(arguments)

    from runner.render.terminal.view import print_json, print_view
    from runner.results import FIRST_COMMAND, open_results
    from runner.views.run import runs_view

    with open_results(options.db) as results:
        results.require_file()
        runs = results.runs
    if options.format == "json":
        print_json(runs)
    elif not runs:
        print(f"No runs yet. Start one: {FIRST_COMMAND}")
    else:
        print_view(runs_view(runs))
    return 0
