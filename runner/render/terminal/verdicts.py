"""Prints each paper's claims with their verdicts."""

from collections.abc import Sequence

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from runner.papers import VERDICTS, ClaimVerdict, PaperVerdict, Verdict
from runner.render.terminal.console import make_console, plain, print_notes

_STYLES: dict[Verdict, str] = {
    "holds": "green",
    "differs": "yellow",
    "inconclusive": "cyan",
    "not testable": "dim",
    "not run": "dim",
}
_MARGIN = max(map(len, VERDICTS)) + 2
_INDENT = 4


def print_verdicts(verdicts: Sequence[PaperVerdict]) -> None:
    console = make_console()
    for verdict in verdicts:
        _print_paper(console, verdict)
    summary = Table(box=None, padding=(0, 0, 0, 2), pad_edge=False, header_style="bold")
    summary.add_column("paper")
    summary.add_column("conclusion")
    for name in VERDICTS:
        summary.add_column(name, justify="right")
    for verdict in verdicts:
        conclusion = plain(verdict.conclusion, _STYLES[verdict.conclusion])
        summary.add_row(plain(verdict.paper.name), conclusion, *map(str, verdict.tally.values()))
    console.print()
    console.print(summary)


def _print_paper(console: Console, verdict: PaperVerdict) -> None:
    paper = verdict.paper
    console.print()
    console.print(plain(f"{paper.name}: {paper.title}", "bold cyan"))
    console.print(plain(paper.citation))
    console.print(plain(f"Published on {paper.machine}."))
    if verdict.machines:
        runs = f"run{'s' * (len(verdict.runs) > 1)} {', '.join(map(str, verdict.runs))}"
        console.print(plain(f"Measured on {' and '.join(verdict.machines)}, in {runs}."))
    if verdict.lacks_rows:
        console.print(plain(f"`pairbench reproduce {paper.name}` measures what is not run."))
    if paper.implied:
        console.print(plain(f"Unless a test says otherwise: {' '.join(paper.implied)}"))
    for claim in verdict.claims:
        _print_claim(console, claim)
    console.print()
    console.print(_headed(verdict.conclusion, f"Conclusion: {paper.conclusion}", verdict.grounds))
    print_notes(console, "Notes", verdict.notes)


def _print_claim(console: Console, verdict: ClaimVerdict) -> None:
    claim = verdict.claim
    console.print()
    console.print(_headed(verdict.verdict, claim.says, f"({claim.source}; {claim.name})"))
    if verdict.findings:
        table = Table(box=None, padding=(0, 0, 0, 2), pad_edge=False, header_style="dim")
        table.add_column("test", overflow="fold")
        table.add_column("published", justify="right", overflow="fold")
        table.add_column("measured", justify="right", overflow="fold")
        table.add_column("", no_wrap=True)
        for each in verdict.findings:
            cells = map(plain, (each.label, each.check.published, each.measured))
            table.add_row(*cells, plain(each.verdict, _STYLES[each.verdict]))
        console.print(_indented(table))
    for reason in verdict.reasons:
        console.print(_indented(plain(f"Why: {reason}")))


def _headed(verdict: Verdict, text: str, aside: str) -> Table:
    grid = Table.grid()
    grid.add_column(width=_MARGIN)
    grid.add_column(overflow="fold")
    words = Text(" ").join([plain(text, "bold"), plain(aside)])
    grid.add_row(plain(verdict, f"bold {_STYLES[verdict]}"), words)
    return grid


def _indented(content: RenderableType) -> Padding:
    return Padding(content, (0, 0, 0, _INDENT), expand=False)
