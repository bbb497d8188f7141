"""Whether a paper's claims hold on the rows of a results file."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, Self, get_args

from runner.papers.claims.checks import Check, Estimate, Order, Unjudgeable
from runner.papers.claims.evidence import Evidence
from runner.papers.claims.reading import Claim, Paper
from runner.results import Card, Results, Row, fairness_notes, installed_cards

Verdict = Literal["holds", "differs", "inconclusive", "not testable", "not run"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
# Of several parts, the first of these that any has speaks for all.
_PRECEDENCE: tuple[Verdict, ...] = ("differs", "not testable", "not run", "inconclusive", "holds")

_UNEXPLAINED = "The claims file knows of no cause for this."
_BUSY = "The machine was busy, and disturbed some times. Run it again when it is idle."
_CLOSE = "Where a test is inconclusive, profile=precise may narrow its interval."


@dataclass(frozen=True)
class Finding:
    """The outcome of one check."""

    check: Check
    label: str
    verdict: Verdict
    why: str | None = None  # it does not hold
    measured: str | None = None
    accepted: str | None = None
    rows: list[Row] = field(default_factory=list)
    value: float | None = None
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class ClaimVerdict:
    claim: Claim
    findings: list[Finding]

    @property
    def verdict(self) -> Verdict:
        """What a stand-in does can neither prove a claim nor refute it."""
        found = {finding.verdict for finding in self.findings}
        return "not testable" if "not testable" in found or not found else _together(found)

    @property
    def reasons(self) -> list[str]:
        reasons = [self.claim.untested, *(finding.why for finding in self.findings)]
        return list(dict.fromkeys(filter(None, reasons)))


@dataclass(frozen=True)
class PaperVerdict:
    paper: Paper
    claims: list[ClaimVerdict]
    runs: list[int]  # those whose rows were used
    machines: list[str]
    notes: list[str]

    @property
    def conclusion(self) -> Verdict:
        return _together(claim.verdict for claim in self._decisive)

    @property
    def grounds(self) -> str:
        parts = (f"{each.claim.name} ({each.verdict})" for each in self._decisive)
        return f"It rests on: {', '.join(parts)}."

    @property
    def _decisive(self) -> list[ClaimVerdict]:
        return [each for each in self.claims if each.claim.name in self.paper.rests_on]

    @property
    def lacks_rows(self) -> bool:
        """Whether measuring it could decide more."""
        return any(claim.verdict == "not run" for claim in self.claims)

    @property
    def tally(self) -> dict[Verdict, int]:
        counts = Counter(claim.verdict for claim in self.claims)
        return {verdict: counts[verdict] for verdict in VERDICTS}

    @property
    def itself(self) -> Self:
        """For the export, which gathers some of these fields under one key."""
        return self


def judge(
    results: Results, paper: Paper, run: int | None = None, cards: Mapping[str, Card] | None = None
) -> PaperVerdict:
    """On the rows of one run, or by default on the latest that the file has for each test.

    `cards`, by default the installed ones, may mark a stand-in that the file does not.
    """
    cards = installed_cards() if cards is None else cards
    evidence = Evidence(results, paper.subjects, run)
    claims = [
        ClaimVerdict(claim, [_find(check, evidence, paper, cards) for check in claim.checks])
        for claim in paper.claims
    ]
    rows = [row for claim in claims for finding in claim.findings for row in finding.rows]
    runs = sorted({row.run for row in rows})
    machines = dict.fromkeys(each.machine for each in results.runs if each.id in runs)
    is_close = any(claim.verdict == "inconclusive" for claim in claims)
    notes = [paper.note, *fairness_notes(rows), _CLOSE if is_close else ""]
    notes.append(_BUSY if any("preempted" in row.flags and not row.exact for row in rows) else "")
    return PaperVerdict(paper, claims, runs, list(machines), list(filter(None, notes)))


def _find(check: Check, evidence: Evidence, paper: Paper, cards: Mapping[str, Card]) -> Finding:
    finding = _compare(check, evidence, check.label(paper.implied))
    marked = [(row.card, row.params) for row in finding.rows]
    marked += [(cards[s.scheme], {**s.params}) for s in check.subjects if s.scheme in cards]
    stand_ins = {
        card.name
        for card, params in marked
        if any(caveat.kind == "stand_in" for caveat in card.caveats_at(params))
    }
    if not stand_ins:
        return finding
    why = f"It rests on a stand-in for the paper's scheme: {', '.join(sorted(stand_ins))}."
    return Finding(check, finding.label, "not testable", why, finding.measured, rows=finding.rows)


def _compare(check: Check, evidence: Evidence, label: str) -> Finding:
    try:
        rows = evidence.rows(check.subjects)
        ours = check.measure(rows)
    except Unjudgeable as reason:
        return Finding(check, label, "not run", str(reason))
    verdict, why = _decide(check, ours, rows)
    # An order's figure is a difference, which means little without its rows.
    figure = (None, None, None) if isinstance(check, Order) else ours
    shown = check.shown(ours.value, rows), check.criterion(rows)
    return Finding(check, label, verdict, why, *shown, rows, *figure)


def _decide(check: Check, ours: Estimate, rows: list[Row]) -> tuple[Verdict, str | None]:
    """Only an interval that lies wholly on one side decides."""
    least, greatest = check.accepted(rows)
    if least <= ours.low and ours.high <= greatest:
        return "holds", None
    if ours.high < least or ours.low > greatest:
        why = check.explanations.get("lower" if ours.high < least else "higher")
        return "differs", why or _UNEXPLAINED
    return "inconclusive", check.doubt(ours, rows)


def _together(verdicts: Iterable[Verdict]) -> Verdict:
    return min(verdicts, key=_PRECEDENCE.index)
