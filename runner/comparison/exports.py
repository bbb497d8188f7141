"""The difference of two runs as JSON."""

from runner.comparison.changes import Verdict
from runner.exporting import Export, Number, at
from runner.jobs import Params
from runner.results import Measurement, RunInfo


class ChangeExport(Export):
    family: str = at("after.card.family")
    scheme: str = at("after.card.name")
    curve: str | None = at("after.curve")
    params: Params = at("after.params")
    operation: str = at("after.operation")
    metric: str = at("after.metric")
    unit: str = at("after.unit")
    origin: str = at("after.origin")
    before: Number | None = at("before.exported_value")
    after: Number | None = at("after.exported_value")
    before_status: str = at("before.status")
    after_status: str = at("after.status")
    ratio: Number | None
    ci_low: Number | None
    ci_high: Number | None
    p_value: Number | None
    adjusted: bool
    verdict: Verdict
    reason: str
    remedy: str | None


class DifferenceExport(Export):
    headline: str
    regressed: bool
    threshold: Number
    counts: dict[Verdict, int]
    notes: list[str]
    before: RunInfo
    after: RunInfo
    rows: list[ChangeExport]
    only_before: list[Measurement]
    only_after: list[Measurement]
