"""All that `show` and the end of a run say, in order."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

from runner.results import PREPARE, Results, RunInfo, Selection
from runner.units import format_params
from runner.views.answer import advise, answer_view
from runner.views.blocks import Block, Heading, Notes, View
from runner.views.headlines.columns import SUBJECTS, divide_columns
from runner.views.headlines.groups import CohortComparison, compare_run
from runner.views.headlines.tables import workload_table
from runner.views.legend import Legend
from runner.views.predictions import devices_view
from runner.views.run import failures, find_problems, run_heading, skips
from runner.views.table import Table

_EXPLAINED = 3  # schemes in the answer
_PREPARE_NOTE = (
    "prepare is precomputation, paid once: the time of the operation that it serves"
    " does not include it."
)


def figures_view(results: Results, run: RunInfo) -> View:
    cohorts = compare_run(results, run.id).cohorts
    blocks = [block for compared in cohorts for block in _cohort(compared)]
    tables = [block for block in blocks if isinstance(block, Table)]
    notes = ["Times are medians for one call."] * any(table.rows for table in tables)
    notes += [_PREPARE_NOTE] * any(c.operation == PREPARE for each in cohorts for c in each.columns)
    yield from (*blocks, Legend(*tables, notes=notes))
    yield from devices_view(results.predictions(Selection(run.id)))


def run_view(results: Results, run: RunInfo, figures: View = (), beside_papers: View = ()) -> View:
    """By itself it reads few of the rows."""
    problems = find_problems(results, run.id)
    yield from (*run_heading(run), *figures, failures(problems), skips(problems), *beside_papers)
    if isinstance(advice := advise(results, run), str):
        yield Notes("No recommendation", [advice], "warn")
    elif advice:
        yield from answer_view(advice, _EXPLAINED)


def _cohort(compared: CohortComparison) -> Iterator[Block]:
    yield Heading(compared.cohort.title)
    shown: set[Hashable] = set()
    for group in compared.groups:
        title = format_params(group.params, compared.cohort.parameters)
        divided = divide_columns(compared.columns_of(group.entries))
        # A failed case has nothing to show, so it is named in the first table alone.
        entries = group.entries
        for subject, columns in (divided or {"": []}).items():
            table = workload_table(compared, entries, columns, subject)
            # Cases that differ only in what has a table of its own would repeat all the others.
            content = frozenset(map(id, table.rows))
            if content not in shown or divided.keys() <= set(SUBJECTS):
                shown.add(content)
                yield replace(table, title=title)
                title, entries = "", [entry for entry in entries if entry.cells]
    yield Notes("Notes", compared.notes, "warn")
