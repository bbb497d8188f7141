"""`check`: the conformance suite."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict

from runner.catalog.curves import curve_name
from runner.catalog.discovery import load_catalog
from runner.catalog.index import Catalog
from runner.catalog.locate import locate
from runner.catalog.schemes import Scheme
from runner.cli.arguments import VerbParser, read_flag
from runner.conformance.cases import label
from runner.conformance.digests import FILE_NAME, store_digests
from runner.conformance.suite import Finding, Report, check_scheme
from runner.errors import PluginError, UsageError
from runner.inputs.lists import split_names
from runner.inputs.text import display_path, fold
from runner.render.terminal.view import print_json
from runner.terminal import tell

_MARKS = {"passed": "ok", "failed": "FAIL", "untested": "-"}


def _parse(arguments: list[str]) -> Namespace:
    parser = VerbParser("check", "Tests schemes for conformance. Exits with 1 if one fails.")
    parser.add_argument("names", nargs="+", metavar="NAME", help="a scheme, or a family")
    parser.add_argument(
        "--curve", action="append", help="repeat it, or give `all`; default: the card's first"
    )
    parser.add_argument(
        "--record", action="store_true", help=f"store the seeded outputs' digest in {FILE_NAME}"
    )
    parser.add_format("text", "json")
    return parser.parse_args(arguments)


def main(arguments: list[str]) -> int:
    flags = _parse(arguments)
    catalog = load_catalog()
    wanted = _curves(flags.curve, catalog)
    typed_names = split_names(flags.names) or flags.names
    names = list(dict.fromkeys(name for typed in typed_names for name in _expand(typed, catalog)))
    reports = []
    for name in names:
        for report in _check(name, wanted, catalog, flags.record):
            reports.append(report)
            if flags.format == "text":
                _print(report)
    if not reports:
        raise UsageError(
            f"{', '.join(names)} runs on none of {', '.join(flags.curve)}",
            "`pairbench list` shows each scheme's curves.",
        )
    if flags.format == "json":
        print_json([asdict(r) | {"passed": not r.failures} for r in reports])
    return 1 if any(report.failures for report in reports) else 0


def _curves(typed: list[str] | None, catalog: Catalog) -> list[str] | None:
    if typed is None:
        return None
    read = read_flag("--curve", lambda text: curve_name(text, catalog.curves))
    return ["all" if fold(text) == "all" else read(text) for text in split_names(typed) or typed]


def _expand(typed: str, catalog: Catalog) -> list[str]:
    """Broken schemes are kept, so that each gets its own failure."""
    if fold(typed) in catalog.names("scheme"):
        return [fold(typed)]
    if fold(typed) not in catalog.names("family"):
        return [scheme.name for scheme in catalog.select(typed)]  # adapted, or else it raises
    family = catalog.family(typed)
    members = [name for name, scheme in catalog.schemes.items() if scheme.family is family]
    broken = [p for p in catalog.problems if p.kind == "scheme"]
    members += [problem.name for problem in broken if problem.path.parent.name == family.name]
    if not members:
        fix = f"Start one with `pairbench new-plugin NAME --family {family.name}`."
        raise UsageError(f"the family {family.name} has no scheme", fix)
    return members


def _check(name: str, wanted: list[str] | None, catalog: Catalog, record: bool) -> Iterator[Report]:
    try:
        scheme = catalog.scheme(name)
        located = locate(scheme, catalog, lambda: tell(f"compiling {name}"))
        others = (other for other in catalog.adapted.values() if other.origin is scheme)
        adapted = [(other, locate(other, catalog, lambda: None)) for other in others]
        for curve in _curves_of(scheme, wanted):
            report = check_scheme(scheme, located, curve, recording=record, adapted=adapted)
            if record and scheme.origin is not scheme:
                tell(f"{name} is adapted, and has no digest of its own")
            elif record and not report.failures:
                store_digests(scheme.folder, curve, report.digests)
                tell(f"recorded {display_path(scheme.folder / FILE_NAME)}")
            yield report
    except PluginError as error:
        yield Report(name, None, [Finding("its files are sound", "failed", str(error))])


def _curves_of(scheme: Scheme, wanted: list[str] | None) -> list[str | None]:
    if not scheme.card.curves:
        return [None]
    if wanted is None:
        return [scheme.card.curves[0]]
    listed = scheme.card.curves if "all" in wanted else []
    named = (curve for curve in wanted if curve != "all" and scheme.card.runs_on(curve))
    return list(dict.fromkeys([*listed, *named]))


def _print(report: Report) -> None:
    subject = f"{report.scheme} on {report.curve}" if report.curve else report.scheme
    print(f"{subject}: {'FAILED' if report.failures else 'passed'}")
    for finding in report.findings:
        print(f"  {_MARKS[finding.outcome]:<4} {finding.property}")
        lines = finding.detail.splitlines()
        if finding.case is not None:
            lines.append(f"smallest case: {label(finding.case)}")
        for line in lines:
            print(f"         {line}")
    sys.stdout.flush()
