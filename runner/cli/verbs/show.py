"""`pairbench show`: a run's comparison."""

from pathlib import Path

from runner.cli.arguments import VerbParser
from runner.terminal import tell


def main(arguments: list[str]) -> int:
    parser = VerbParser("show", "Print a run's comparison of times and sizes.")
    parser.add_db()
    parser.add_argument("--run", type=int, metavar="ID", help="default: the latest")
    parser.add_argument(
        "--published", action="store_true", help="set the run beside the figures that papers print"
    )
    parser.add_argument(
        "--peers",
        nargs="*",
        metavar="FILE",
        help="set it beside other implementations, in yardsticks; default: the built-in figures",
    )
    parser.add_format("table", "json")
    options = parser.parse_args(arguments)
    if options.peers is not None:
        if options.published:
            parser.error("--peers and --published are two views: choose one")
        _show_peers(options.db, options.run, options.peers, as_json=options.format == "json")
        return 0
    if options.published:
        _show_published(options.db, options.run, as_json=options.format == "json")
        return 0

    from runner.papers import RatioTableExport, find_ratios
    from runner.render.terminal.summary import print_comparison
    from runner.render.terminal.view import print_json
    from runner.results import open_results
    from runner.views.headlines.groups import compare_run, export_comparison

    if options.format == "json":
        with open_results(options.db) as results:
            comparison = compare_run(results, options.run)
            ratios = find_ratios(results, comparison.run.id)
        for warning in ratios.warnings:
            tell(f"warning: {warning}")
        tables = list(map(RatioTableExport.of, ratios.tables))
        print_json(dict(export_comparison(comparison)) | {"ratios": tables})
    else:
        print_comparison(options.db, options.run)
    return 0


def _show_published(db: str, run_id: int | None, *, as_json: bool) -> None:
    from runner.papers import PairExport, find_matches
    from runner.render.terminal.view import print_json, print_view
    from runner.results import Selection, open_results
    from runner.views.published import published_view

    with open_results(db) as results:
        run = results.run(run_id)
        matches = find_matches(results, Selection(run.id))
    for warning in matches.warnings:
        tell(f"warning: {warning}")
    if as_json:
        pairs = list(map(PairExport.of, matches.pairs))
        print_json({"run": run, "pairs": pairs})
    else:
        print_view(published_view(run, matches.pairs))


def _show_peers(db: str, run_id: int | None, files: list[str], *, as_json: bool) -> None:
    from runner.papers import StandingExport, race_peers, read_peers
    from runner.render.terminal.view import print_json, print_view
    from runner.results import open_results
    from runner.views.published import peers_view

    figures = read_peers(list(map(Path, files)))
    with open_results(db) as results:
        standing = race_peers(results, run_id, figures)
    if as_json:
        print_json(StandingExport.of(standing))
    else:
        print_view(peers_view(standing))
