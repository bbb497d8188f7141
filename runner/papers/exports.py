"""What the JSON, the CSV and the API say of verdicts, ratios, published figures and peers."""

from collections.abc import Iterator

from runner.exporting import Export, at
from runner.jobs import Params
from runner.papers.claims.verdicts import PaperVerdict, Verdict
from runner.papers.published.pairs import PublishedRow
from runner.results import CaveatExport, Measurement


class _Outcome(Export):
    kind: str | None = at("check.kind")
    test: str | None = at("label")
    published: str | None = at("check.published")
    measured: str | None
    accepted: str | None
    verdict: Verdict
    why: str | None
    value: float | None
    low: float | None
    high: float | None


class _Test(_Outcome):
    rows: list[Measurement]


class _Named(Export):
    claim: str = at("claim.name")
    says: str = at("claim.says")
    source: str = at("claim.source")


class _Claim(_Named):
    verdict: Verdict
    reasons: list[str]
    tests: list[_Test] = at("findings")


class _Conclusion(Export):
    says: str = at("paper.conclusion")
    rests_on: list[str] = at("paper.rests_on")
    verdict: Verdict = at("conclusion")


class _OfPaper(Export):
    paper: str = at("paper.name")


class PaperExport(_OfPaper):
    title: str = at("paper.title")
    citation: str = at("paper.citation")
    published_on: str = at("paper.machine")
    measured_on: list[str] = at("machines")
    runs: list[int]
    conclusion: _Conclusion = at("itself")
    claims: list[_Claim]
    notes: list[str]


class ClaimLine(_Outcome, _Named, _OfPaper):
    """One test, or a claim that has none."""

    published_on: str = at("paper.machine")
    measured_on: str


def claim_lines(verdict: PaperVerdict) -> Iterator[ClaimLine]:
    shared = {"paper": verdict.paper, "measured_on": "; ".join(verdict.machines)}
    for each in verdict.claims:
        for finding in each.findings:
            yield ClaimLine.of(finding, claim=each.claim, **shared)
        if not each.findings:
            blank = dict.fromkeys(["label", "measured", "accepted", "value", "low", "high"])
            check = {"kind": None, "published": None}
            yield ClaimLine.of(each, check=check, why=each.claim.untested, **blank, **shared)


class _Ratio(Export):
    ratio: float | None


class _Times(_Ratio):
    slow: Measurement | None
    fast: Measurement | None


class _Step(Export):
    operation: str = at("slow.operation")
    published: _Ratio
    predicted: _Times
    measured: _Times
    note: str = at("check.note")


class _Side(Export):
    scheme: str = at("card.name")
    curve: str | None


class RatioTableExport(Export):
    citation: str = at("paper.citation")
    title: str = at("slow.card.family_title")
    slow: _Side
    fast: _Side
    params: Params
    notes: list[str]
    steps: list[_Step]


class PairExport(Export):
    measured: Measurement = at("ours")
    published: PublishedRow
    prepare: list[Measurement] = at("prepares")
    ratio: float | None
    no_ratio: str | None


class _Race(Export):
    host: str = at("ours.host")
    scheme: str = at("ours.card.name")
    curve: str | None = at("ours.curve")
    params: Params = at("ours.params")
    operation: str = at("ours.operation")
    flags: list[str] = at("ours.flags")
    caveats: list[CaveatExport] = at("ours.caveats")
    source: str = at("figure.source.name")
    peer: float = at("figure.stated.number")
    ours: float = at("ours.value")
    speed_up: float = at("ratio")
    prepare: float | None
    note: str = at("figure.note")


class StandingExport(Export):
    run: int = at("run.id")
    arithmetic: str | None
    yardstick: float
    mean_speed_up: float | None
    rows: list[_Race] = at("pairs")
    unmatched: list[str]
