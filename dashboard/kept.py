"""Analyses that are slow on a large file, kept until it changes. Requests share what they give."""

from runner.analysis.advice import Recommendation, recommend_run
from runner.analysis.difference import Difference, find_difference
from runner.analysis.results import Results
from runner.analysis.runs import RunInfo


def answer_of(results: Results, run: RunInfo) -> Recommendation | None:
    key = "answer", run.id
    return results.remembered(key, lambda: [recommend_run(results, run.id, default=True)])[0]


def difference_of(
    results: Results, before: RunInfo, after: RunInfo, threshold: float
) -> Difference:
    # A run dies without a write to the file, and the notes tell of it.
    key = "difference", before.id, before.state, after.id, after.state, threshold
    return results.remembered(
        key, lambda: [find_difference(results, before.id, results, after.id, threshold)]
    )[0]
