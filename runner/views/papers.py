"""The papers' claims with their verdicts, and the ratios that their counts predict."""

from collections.abc import Sequence
from itertools import groupby

from runner.papers import (
    VERDICTS,
    ClaimVerdict,
    Finding,
    Paper,
    PaperVerdict,
    RatioTable,
    Step,
    Verdict,
)
from runner.units import format_params, format_ratio
from runner.views.blocks import Heading, Notes, View
from runner.views.published import Citations
from runner.views.table import Cell, Label, Table, Tone, scheme_label, tabulate

_TONES: dict[Verdict, Tone] = {"holds": "good", "differs": "warn", "inconclusive": "strong"}
_OF_TESTS = ("test", "published", "measured", "agrees if", Label("verdict", prose=True))
_OF_RATIOS = ("", "published", "predicted", "measured", "slow", "fast", Citations.heading)
_RATIOS = (
    "Each ratio is the first scheme's time over the second's, at one speed of the host. slow and"
    " fast are those times as measured, without prepare. published is the paper's. predicted is the"
    " paper's operation counts at this run's unit times, and needs scheme={0.unit_times} on both"
    " curves. `pairbench reproduce {0.name}` gives the verdicts."
)


def verdicts_view(verdicts: Sequence[PaperVerdict]) -> View:
    for verdict in verdicts:
        yield from _paper(verdict)
    yield tabulate(
        "",
        ["paper", Label("conclusion", prose=True), *VERDICTS],
        [(v.paper.name, [_cell(v.conclusion), *map(str, v.tally.values())]) for v in verdicts],
    )


def _paper(verdict: PaperVerdict) -> View:
    paper = verdict.paper
    about = [paper.citation, f"Published on {paper.machine}."]
    if verdict.machines:
        runs = f"run{'s' * (len(verdict.runs) > 1)} {', '.join(map(str, verdict.runs))}"
        about.append(f"Measured on {' and '.join(verdict.machines)}, in {runs}.")
    if verdict.lacks_rows:
        about.append(f"`pairbench reproduce {paper.name}` measures what is not run.")
    yield Heading(f"{paper.name}: {paper.title}", [*about, implied(paper)])
    for each in verdict.claims:
        title = f"[{each.verdict}] {each.claim.says} ({source_of(each)})"
        yield tests_table(each, title) if each.findings else Heading(title, each.reasons, True)
    yield Heading(f"[{verdict.conclusion}] Conclusion: {paper.conclusion}", [verdict.grounds], True)
    yield Notes("Notes", verdict.notes)


def implied(paper: Paper) -> str:
    return f"Unless a test says otherwise: {' '.join(paper.implied)}." if paper.implied else ""


def source_of(verdict: ClaimVerdict) -> str:
    return f"{verdict.claim.source}; {verdict.claim.name}"


def tests_table(verdict: ClaimVerdict, title: str = "") -> Table:
    lines = [(each.label, _test(each)) for each in verdict.findings]
    return tabulate(title, _OF_TESTS, lines, ["Why:", *verdict.reasons] if verdict.reasons else [])


def _test(finding: Finding) -> list[str | Cell]:
    check = finding.check
    agrees = finding.accepted if check.has_tolerance else None
    return [check.published, finding.measured or "", agrees or "", _cell(finding.verdict)]


def _cell(verdict: Verdict) -> Cell:
    return Cell(words=verdict, tone=_TONES.get(verdict, "faint"))


def ratios_view(tables: Sequence[RatioTable]) -> View:
    for paper, own in groupby(tables, key=lambda table: table.paper):
        yield Heading(f"Ratios against {paper.citation}")
        cited = Citations()
        for table in own:
            sides = table.slow, table.fast
            slow, fast = (scheme_label(row.card, row.curve, row.params) for row in sides)
            params = format_params(table.params, table.slow.card.parameters)
            title = ", ".join(filter(None, [f"{slow} over {fast}", params]))
            lines = [(step.slow.operation, _ratios(step, cited)) for step in table.steps]
            yield tabulate(title, _OF_RATIOS, lines, table.notes)
        yield Notes("Notes", [*filter(None, [_RATIOS.format(paper), paper.note]), *cited.notes])


def _ratios(step: Step, cited: Citations) -> list[str | Cell]:
    return [
        step.check.published if step.is_published else "-",
        format_ratio(step.predicted.ratio) if step.predicted.ratio else "-",
        Cell(words=format_ratio(step.measured.ratio or 0), tone="strong"),
        Cell(step.slow),
        Cell(step.fast),
        cited.cite([step.check.note]),
    ]
