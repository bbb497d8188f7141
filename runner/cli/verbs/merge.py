"""`pairbench merge`: other results files into this one."""

from runner.cli.arguments import VerbParser
from runner.terminal import printable, tell


def main(arguments: list[str]) -> int:
    parser = VerbParser(
        "merge", "Add what other results files hold to the --db file. Repeating it adds nothing."
    )
    parser.add_argument("sources", nargs="+", metavar="FILE", help="is read, and never changed")
    parser.add_db()
    parser.add_format("table", "json")
    options = parser.parse_args(arguments)

    from db.merging import merge
    from runner.render.terminal.view import print_json
    from runner.stats import summarize_case

    merged = merge(options.sources, options.db, summarize_case, tell)
    if options.format == "json":
        print_json(merged)
        return 0
    for source in merged:
        print(printable(source.source) + (":" if source.runs else ": no runs"))
        for run in source.runs:
            added = f"{_counted(run.cases, 'case')} and {_counted(run.rounds, 'round')} added"
            said = "already there" if run.outcome == "present" else f"{run.outcome}, {added}"
            later = "; it has not ended, so merge again if it goes on" if run.unfinished else ""
            print(
                f"  run {run.source_id} is run {run.id} of {printable(options.db)}: {said}{later}"
            )
    return 0


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
