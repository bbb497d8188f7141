"""`pairbench compare`: what changed between two runs, as a gate for CI."""

import sys

from db.files import locate, translated_errors
from runner.cli.arguments import VerbParser, read_flag
from runner.errors import UsageError
from runner.inputs.quantities import parse_margin
from runner.terminal import discard

_RUN = "a run of --db such as 3, a file for its latest run, or FILE:3"


def main(arguments: list[str]) -> int:
    parser = VerbParser(
        "compare", "Compare run B with run A. Exit 1 on a regression, and 2 if no row matches."
    )
    parser.add_argument("before", metavar="A", help=f"the baseline: {_RUN}")
    parser.add_argument("after", metavar="B", help="the run to judge, named in the same ways")
    parser.add_db()
    parser.add_argument(
        "--threshold",
        type=read_flag("--threshold", parse_margin),
        metavar="SHARE",
        help="the slowdown to allow, as 10%% or 0.1; default: 5%%",
    )
    parser.add_argument(
        "--all", action="store_true", help="also list equal sizes, memory, CPU times and counts"
    )
    parser.add_format("table", "json")
    options = parser.parse_args(arguments)

    from runner.comparison import THRESHOLD, DifferenceExport, find_difference
    from runner.render.terminal.view import print_json, print_view
    from runner.render.terminal.wrapping import line_width
    from runner.results import open_results
    from runner.views.difference import difference_view

    threshold = THRESHOLD if options.threshold is None else options.threshold
    old_file, old_id = _read_run(options.before, options.db)
    new_file, new_id = _read_run(options.after, options.db)
    with open_results(old_file) as old, open_results(new_file) as new:
        difference = find_difference(old, old_id, new, new_id, threshold)

    try:
        if options.format == "json":
            print_json(DifferenceExport.of(difference, rows=difference.changes))
        elif difference.changes:
            view = difference_view(difference, (old_file, new_file), everything=options.all)
            print_view(view, width=line_width())
        sys.stdout.flush()
    except BrokenPipeError:  # as after `| head`, which must not open the gate
        discard(sys.stdout)
    if not difference.changes:
        before, after = difference.before, difference.after
        raise UsageError(
            f"no row matches between run {before.id} of {old_file} "
            f"({', '.join(before.schemes) or 'no case'}) and run {after.id} of {new_file} "
            f"({', '.join(after.schemes) or 'no case'})",
            "Rows match on scheme, curve, parameters and operation: run one spec on both sides.",
        )
    return int(difference.regressed)


def _read_run(text: str, db: str) -> tuple[str, str | None]:
    """The file, and the run's id unless it is the latest."""
    if text.isdecimal():
        return db, text
    file, _, run = text.rpartition(":")
    if _exists(text) or not (file and run.isdecimal()):
        file, run = text, ""
    if not _exists(file):
        raise UsageError(f"there is no results file {file}", f"Name {_RUN}.")
    return file, run or None


def _exists(path: str) -> bool:
    file = locate(path)
    with translated_errors(file):
        return file.exists()
