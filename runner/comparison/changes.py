"""The difference of two runs as every view sees it."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal, TypeAlias

from runner.results import Row, RunInfo

Verdict: TypeAlias = Literal["regression", "improvement", "inconclusive", "unchanged", "not_judged"]
VERDICTS: dict[Verdict, str] = {
    "regression": "slower past the threshold and beyond doubt, larger, or newly failing",
    "improvement": "faster past the threshold and beyond doubt, smaller, or no longer failing",
    "inconclusive": "the evidence shows neither a change nor that there is none",
    "unchanged": "within the threshold, on evidence that would have shown a change",
    "not_judged": "only the ratio is given",
}


@dataclass(slots=True)
class Change:
    before: Row
    after: Row
    verdict: Verdict
    reason: str
    ratio: float | None = None  # after to before
    ci_low: float | None = None
    ci_high: float | None = None
    p_value: float | None = None  # after Holm's correction
    adjusted: bool = False  # the ratio is at equal host speed, and so not that of the two values
    remedy: str | None = None  # for an inconclusive one


def plain_ratio(before: Row, after: Row) -> float | None:
    if before.value is None or after.value is None:
        return None
    return after.value / before.value if before.value else None if after.value else 1.0


def format_share(share: float) -> str:
    return f"{100 * share:.6g}%"


@dataclass(frozen=True)
class Difference:
    before: RunInfo
    after: RunInfo
    threshold: float
    changes: list[Change]  # in the order of VERDICTS, and the largest first
    only_before: list[Row]
    only_after: list[Row]
    notes: list[str]

    @property
    def counts(self) -> dict[Verdict, int]:
        found = Counter(change.verdict for change in self.changes)
        return {verdict: found[verdict] for verdict in VERDICTS}

    @property
    def regressed(self) -> bool:
        return self.counts["regression"] > 0

    @property
    def headline(self) -> str:
        if not self.changes:
            return "No row matches: the runs share no scheme, curve, parameters and operation."
        counts = self.counts
        worse, better = counts["regression"], counts["improvement"]
        parts = [_counted(worse, "regression") if worse else "No regression found"]
        parts += [_counted(better, "improvement")] if better else []
        parts += [
            f"{counts[verdict]} {verdict.replace('_', ' ')}"
            for verdict in ("inconclusive", "unchanged", "not_judged")
            if counts[verdict]
        ]
        return f"{', '.join(parts)} (threshold {format_share(self.threshold)})."


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
