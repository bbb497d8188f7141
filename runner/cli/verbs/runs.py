"""`pairbench runs`: the runs in a results file."""

import sys

from runner.cli.arguments import VerbParser


def main(arguments: list[str]) -> int:
    parser = VerbParser("runs", "List the runs in a results file, oldest first.")
    parser.add_db()
    parser.add_format("table", "json")
    options = parser.parse_args(arguments)

    from rich.table import Table

    from runner.render.data import to_json
    from runner.render.terminal.console import make_console, plain, print_notes
    from runner.results import FIRST_COMMAND, open_results

    with open_results(options.db) as results:
        results.require_file()
        runs = results.runs
    if options.format == "json":
        sys.stdout.write(to_json([run.exported() for run in runs]))
    elif not runs:
        print(f"No runs yet. Start one: {FIRST_COMMAND}")
    else:
        table = Table(box=None, pad_edge=False, header_style="bold")
        for heading in ("run", "started", "state", "measured", "arithmetic", "cases"):
            table.add_column(heading, overflow="fold")
        for run in runs:
            started = f"{run.started_at.astimezone():%Y-%m-%d %H:%M}"
            measured = run.experiment or ", ".join(run.schemes)
            level = run.host.get("arithmetic", "")
            cells = run.id, started, run.state, measured, level, run.case_summary
            table.add_row(*map(plain, cells))
        console = make_console()
        console.print(table)
        # Not a column, in which a narrow terminal would break each hash.
        print_notes(
            console, "Commits", [f"run {r.id}: {r.commit_summary}" for r in runs if r.commits]
        )
    return 0
