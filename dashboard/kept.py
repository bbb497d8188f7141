"""Analyses that are slow on a large file, kept until it changes. Requests share what they give."""

from dataclasses import replace

from runner.comparison import Difference, find_difference
from runner.recommendation import Recommendation, recommend_run
from runner.results import Results, RunInfo, Selection

MOST_COMPARED = 20_000  # stored rows of two runs
_LEFT_OUT = (
    "These runs are large, so counts, memory and CPU times, which get no verdict, are left out."
    " Ask for the rows that are not judged to have them."
)


def answer_of(results: Results, run: RunInfo) -> Recommendation | None:
    key = "answer", run.id
    return results.remembered(key, lambda: [recommend_run(results, run.id, default=True)])[0]


def difference_of(
    results: Results, before: RunInfo, after: RunInfo, threshold: float, *, whole: bool
) -> Difference:
    """Unless it is to be `whole`, that of large runs is brief, and says so."""

    def find() -> Difference:
        found = find_difference(results, before.id, results, after.id, threshold, brief=brief)
        return replace(found, notes=[*found.notes, _LEFT_OUT]) if brief else found

    sizes = (results.stored_count(Selection(run.id)) for run in (before, after))
    brief = not whole and sum(sizes) > MOST_COMPARED
    # A run dies without a write to the file, and the notes tell of it.
    key = "difference", before.id, before.state, after.id, after.state, threshold, brief
    return results.remembered(key, lambda: [find()])[0]
