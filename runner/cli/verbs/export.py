"""`pairbench export`: measurements as data, LaTeX tables, a figure or a report."""

import sys
from argparse import Namespace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from db.files import locate
from runner.cli.arguments import VerbParser, read_flag
from runner.errors import UsageError
from runner.inputs.lists import split_names
from runner.inputs.quantities import parse_measure
from runner.inputs.text import BadValue, fold, quotation
from runner.terminal import tell
from runner.writing import write_whole

if TYPE_CHECKING:
    from runner.results import Results

_DATA, _FIGURES = ("json", "csv"), ("svg", "pdf")
_FORMATS = (*_DATA, "latex", *_FIGURES, "html")
_SUFFIXES = {f".{name}": name for name in _FORMATS} | {".tex": "latex", ".htm": "html"}
_UNWRITTEN = (".png", ".jpg", ".jpeg", ".eps", ".xlsx", ".md", ".tsv")
_FIGURE_FLAGS = ("operation", "metric", "x", "at", "scheme", "curve", "predict", "scale", "width")
_SERVED_BY = {"published": _DATA, "standalone": ("latex",)} | dict.fromkeys(_FIGURE_FLAGS, _FIGURES)
_INCHES = {"in": 1, "cm": 1 / 2.54, "mm": 1 / 25.4, "pt": 1 / 72.27}


def _parser() -> VerbParser:
    parser = VerbParser("export", "Write a run as data, LaTeX tables, a figure or a report.")
    parser.add_db()
    parser.add_argument(
        "--format",
        type=str.lower,
        choices=_FORMATS,
        help="default: by the suffix of --output, or else json",
    )
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--run", type=int, metavar="ID", help="default: the latest")
    which.add_argument("--all", action="store_true", help="every run in the file")
    parser.add_argument("--output", metavar="FILE", help="default: standard output")
    parser.add_argument_group("json and csv").add_argument(
        "--published",
        action="store_true",
        help="add the published figures that match, and the times that papers' counts predict",
    )
    parser.add_argument_group("latex").add_argument(
        "--standalone", action="store_true", help="a whole document, not a fragment to \\input"
    )
    add = parser.add_argument_group("svg and pdf").add_argument
    add("--operation", metavar="NAME", help="or an object, such as header; default: the main one")
    add("--metric", metavar="NAME", help="default: time, or an object's size")
    add("--x", metavar="PARAMETER", help="default: the one with the most values")
    add("--at", action="extend", nargs="+", metavar="KEY=VALUE", help="hold, such as subset=10%%")
    add("--scheme", action="append", metavar="NAMES", help="only these schemes or families")
    add("--curve", action="append", metavar="NAMES", help="only these curves")
    add("--predict", metavar="SIZE", help="continue the lines this far, such as 190M")
    add(
        "--scale",
        type=lambda text: fold(text).replace("_", "-"),
        choices=("log", "log-x", "log-y", "linear"),
        help="default: log",
    )
    add("--width", metavar="LENGTH", help="such as 12cm or 7in; default: 3.33in, one column")
    return parser


def main(arguments: list[str]) -> int:
    options = _parser().parse_args(arguments)
    output = None if options.output in (None, "-") else locate(options.output)
    kind = _choose_format(options, output)
    if kind == "pdf" and output is None and sys.stdout.isatty():
        raise UsageError("a PDF cannot be shown in a terminal", "Add --output figure.pdf.")

    from runner.results import open_results

    with open_results(options.db) as results:
        results.require_file()
        content = _render(results, kind, options)
    if output is not None:
        _write(output, content, locate(options.db))
    elif isinstance(content, str):
        sys.stdout.write(content)
    else:
        sys.stdout.buffer.write(content)
    return 0


def _choose_format(options: Namespace, output: Path | None) -> str:
    suffix = output.suffix.lower() if output else ""
    if options.format is None and suffix in _UNWRITTEN:
        fix = f"End it in one of {' '.join(_SUFFIXES)}, or give --format."
        raise UsageError(f"--output {options.output}: there is no format for {suffix}", fix)
    kind: str = options.format or _SUFFIXES.get(suffix, "json")
    for flag, formats in _SERVED_BY.items():
        if getattr(options, flag) not in (None, False) and kind not in formats:
            fix = f"Leave it out, or use --format {' or '.join(formats)}."
            raise UsageError(f"--{flag} does not apply to the format {kind}", fix)
    return kind


def _render(results: "Results", kind: str, options: Namespace) -> str | bytes:
    if kind in _DATA:
        return _data(results, kind, options)
    run = results.run(options.run)
    if kind in _FIGURES:
        return _figure(results, None if options.all else run.id, kind, options)
    runs = results.runs if options.all else [run]
    if kind == "latex":
        from runner.render.latex import to_latex

        return to_latex(results, runs, standalone=options.standalone)

    from runner.render.report import to_html

    return to_html(results, runs)


def _data(results: "Results", kind: str, options: Namespace) -> str:
    from runner.exporting import as_data, to_json
    from runner.render.data import to_csv
    from runner.results import Selection, export_row

    selection = Selection(None if options.all else results.run(options.run).id)
    rows = [export_row(row) for row in results.rows(selection)]
    if options.published:
        from runner.papers import find_matches, find_ratios

        matches = find_matches(results, selection)
        rows += [as_data(pair.published) for pair in matches.pairs]
        warnings = matches.warnings
        for run in results.runs if options.all else [results.run(options.run)]:
            ratios = find_ratios(results, run.id)
            rows += [export_row(row) for row in ratios.predictions]
            warnings += ratios.warnings
        for warning in dict.fromkeys(warnings):
            tell(f"warning: {warning}")
    return to_csv(rows) if kind == "csv" else to_json(rows)


def _figure(results: "Results", run_id: int | None, kind: str, options: Namespace) -> bytes:
    """Its caption goes to standard error, since a paper sets that in its own type."""
    from runner.views.charts.plots import Request, choose_plot
    from runner.views.palette import looks_of

    held = dict(map(_held, options.at or []))
    schemes, curves = split_names(options.scheme or []), split_names(options.curve or [])
    request = Request(options.operation, options.metric, options.x, held, schemes, curves)
    width = None if options.width is None else read_flag("--width", _inches)(options.width)
    plot = choose_plot(results, run_id, request)
    if options.predict is not None:
        from runner.views.charts.extension import extend_plot, read_size

        size = read_flag("--predict", partial(read_size, plot))(options.predict)
        plot = extend_plot(results, plot, size)

    from runner.render.figure import COLUMN_INCHES, Style, draw

    scale = options.scale or "log"
    style = Style(width or COLUMN_INCHES, scale in ("log", "log-x"), scale in ("log", "log-y"))
    content = draw(plot, looks_of(results), kind, style)
    for line in (f"Figure: {plot.title}. {plot.caption}", *(f"note: {n}" for n in plot.notes)):
        tell(line)
    return content


def _held(text: str) -> tuple[str, str]:
    name, _, value = text.partition("=")
    if not (name and value):
        raise UsageError(
            f"--at {quotation(text)} is not KEY=VALUE", "Write it like --at subset=10%."
        )
    return name, value


def _inches(text: str) -> float:
    number, unit = parse_measure(text)
    inches = number * _INCHES.get(unit, 0)
    if not 2 <= inches <= 20:
        fix = "Give it with a unit, such as 8.5cm, 7in or 241pt."
        raise BadValue("is not a length from 2in to 20in", fix)
    return inches


def _write(output: Path, content: str | bytes, db: Path) -> None:
    try:
        if output.exists() and output.samefile(db):
            raise UsageError(f"--output {output} is the results file itself", "Name another file.")
        write_whole(output, content.encode() if isinstance(content, str) else content)
    except OSError as error:
        raise UsageError(f"--output {output}: {error.strerror}", "Name another file.") from error
