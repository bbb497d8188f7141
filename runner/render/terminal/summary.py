"""Prints a run's comparison. Its own text is ASCII, so that no locale can garble it."""

import shlex
import shutil
import sys
from collections import Counter
from collections.abc import Hashable, Iterable
from pathlib import Path

from rich.console import Console
from rich.text import Text

from db.files import StorePath
from runner.papers import count_matches, find_ratios
from runner.render.terminal.console import make_console, plain, print_notes
from runner.render.terminal.devices import print_predictions
from runner.render.terminal.ratios import print_ratios
from runner.render.terminal.recommendation import advise_run, print_advice
from runner.render.terminal.tables import Cell, fitted_tables
from runner.render.terminal.wrapping import wrapped
from runner.results import PREPARE, CaseInfo, RunInfo, Selection, fairness_notes, open_results
from runner.stats import describe_flag
from runner.terminal import printable
from runner.units import format_params, format_time, format_value
from runner.views.summary import (
    CohortComparison,
    Column,
    Comparison,
    Entry,
    Group,
    compare_run,
    find_problems,
)
from runner.views.tabulation import (
    MANY_COLUMNS,
    SUBJECTS,
    UNFINISHED,
    column_title,
    describe_failure,
    describe_skips,
    divide_columns,
    subject_of,
)


def print_comparison(db_path: StorePath, run_id: int | None = None) -> None:
    """Prints that run, or the latest, on standard output."""
    with open_results(db_path) as results:
        comparison = compare_run(results, run_id)
        published = count_matches(results, comparison.run.id)
        predictions = results.predictions(Selection(comparison.run.id))
        ratios = find_ratios(results, comparison.run.id)
        advice = advise_run(results, comparison.run.id)
    console = make_console()
    print_heading(console, comparison.run)
    everywhere = _flags_on_every_time(comparison)
    for compared in comparison.cohorts:
        _print_cohort(console, compared, everywhere)
    print_predictions(console, predictions)
    print_notes(console, "Legend", _legend(comparison, everywhere))
    _print_problems(console, comparison.problems)
    print_ratios(console, ratios)
    if published:
        line = f"\nPublished figures that match this run: {published}. See `show --published`."
        console.print(wrapped(line), soft_wrap=True)
    print_advice(console, advice)
    _print_way_on(console, db_path)


def print_summary(db_path: StorePath, run_id: int) -> None:
    """For a sweep whose tables would fill hundreds of screens. It reads few of the rows."""
    with open_results(db_path) as results:
        run = results.run(run_id)
        problems = find_problems(results, run_id)
        advice = advise_run(results, run_id)
    console = make_console()
    print_heading(console, run)
    _print_problems(console, problems)
    print_advice(console, advice)
    console.print("\nIts tables are long. This prints them:")
    command = f"  pairbench show --run {run_id} {_db_flag(db_path)}"
    console.print(Text(printable(command)), soft_wrap=True)
    _print_way_on(console, db_path)


def _print_problems(console: Console, problems: list[CaseInfo]) -> None:
    failures = [case for case in problems if case.status != "skipped"]
    print_notes(console, "Failed", map(describe_failure, failures), "bold red")
    skips = [case for case in problems if case.status == "skipped"]
    print_notes(console, "Skipped", describe_skips(skips))


def _db_flag(db_path: StorePath) -> str:
    path = str(db_path)
    return f"--db={shlex.quote(path)}" if path.startswith("-") else f"--db {shlex.quote(path)}"


def _print_way_on(console: Console, db_path: StorePath) -> None:
    flag = _db_flag(db_path)
    console.print("\nExplore these results:")
    console.print(Text(printable(f"  {_dashboard_program()} {flag}"), "bold"), soft_wrap=True)


def _dashboard_program() -> str:
    """A command that works in the user's shell, where our environment may not be active."""
    ours = Path(sys.executable).with_name("pairbench")
    found = shutil.which("pairbench")
    if found and ours.exists() and ours.samefile(found):
        return "pairbench dashboard"
    python = Path(sys.executable)
    if python.is_relative_to(Path.cwd()) and python.parent != Path.cwd():
        python = python.relative_to(Path.cwd())
    return f"{shlex.quote(str(python))} -m dashboard"


def print_heading(console: Console, run: RunInfo) -> None:
    console.print(
        plain(f"Run {run.id}" + (f": {run.experiment}" if run.experiment else ""), "bold")
    )
    if run.description:
        console.print(plain(run.description.strip()))
    console.print(plain(f"Cases: {run.case_summary}. {format_time(run.seconds)} on {run.machine}."))
    if run.state in UNFINISHED:
        console.print(plain(UNFINISHED[run.state], "yellow"))


def _print_cohort(console: Console, compared: CohortComparison, everywhere: set[str]) -> None:
    console.print()
    console.print(plain(compared.cohort.title, "bold underline"))
    printed: set[Hashable] = set()
    for group in compared.groups:
        console.print()
        if group.params:
            console.print(
                plain(format_params(group.params, compared.cohort.parameters), "bold cyan")
            )
        _print_group(console, compared, group, everywhere, printed)
    notes = fairness_notes([row for entry in compared.entries for row in entry.cells.values()])
    print_notes(console, "Notes", notes, "bold yellow")


def _print_group(
    console: Console,
    compared: CohortComparison,
    group: Group,
    everywhere: set[str],
    printed: set[Hashable],
) -> None:
    entries = [entry for entry in group.entries if entry.cells]
    columns = [c for c in compared.columns if any(c in entry.cells for entry in entries)]
    names = _entry_names(entries, compared)
    widest = max(Counter(map(subject_of, compared.columns)).values(), default=0)
    on_its_side = widest > max(MANY_COLUMNS, len(entries))
    blocks = []
    tables = divide_columns(columns)
    for subject, chosen in tables.items():
        rows = [entry.cells[c] for entry in entries for c in chosen if c in entry.cells]
        # Cases that differ only in what has a table of its own would repeat all the others.
        if (content := tuple(map(id, rows))) in printed and tables.keys() - set(SUBJECTS):
            continue
        printed.add(content)
        origins = {row.origin for row in rows}
        origin = origins.pop() if len(origins) == 1 else "measured"
        title = subject if origin == "measured" else f"{subject} ({origin})"
        headings = (Cell(plain(column_title(column, subject))) for column in chosen)
        grid = [[Cell(plain(title)), *headings]]
        for entry, name in zip(entries, names, strict=True):
            label = Cell(Text("\n" if on_its_side else " ").join(map(plain, name)))
            grid.append([label, *(_cell(entry, column, everywhere, origin) for column in chosen)])
        if on_its_side:
            grid = [list(line) for line in zip(*grid, strict=True)]
        blocks += fitted_tables(grid, console.width)
    for index, table in enumerate(blocks):
        if index:
            console.print()
        console.print(table)
    for entry in group.entries:
        if entry.case.status != "ok":
            failed = " ".join(_entry_names([entry], compared)[0])
            console.print(plain(f"{failed}: {entry.case.status.replace('_', ' ')}", "red"))


def _entry_names(entries: list[Entry], compared: CohortComparison) -> list[list[str]]:
    """The words that tell entries apart. A family's only scheme is named by its curves."""
    names = []
    for entry in entries:
        card, curve = entry.case.card, entry.case.curve
        words = [
            "" if curve and [card.name] == compared.cohort.families else card.name,
            curve or "",
            format_params(entry.options, card.options),
            "" if card.language == "c++" else f"({card.language})",
            *card.bracketed_marks_at(entry.case.params),
        ]
        names.append([word for word in words if word])
    return names


def _cell(entry: Entry, column: Column, everywhere: set[str], origin: str) -> Cell:
    """`origin` is the table's. A figure of another says so."""
    row = entry.cells.get(column)
    if row is None or row.value is None:
        return Cell(Text("-", "dim"))
    marks = "".join(describe_flag(flag).mark for flag in row.flags if flag not in everywhere)
    best = column in entry.best
    text = "" if row.origin == origin else f"({row.origin}) "
    text += "*" * best + format_value(row.value, row.unit)
    value = plain(text, "bold green" if best else "")
    return Cell(value, marks)


def _flags_of_times(comparison: Comparison) -> list[set[str]]:
    return [
        set(row.flags)
        for compared in comparison.cohorts
        for entry in compared.entries
        for row in entry.cells.values()
        if not row.exact
    ]


def _flags_on_every_time(comparison: Comparison) -> set[str]:
    """These are said once in the legend, instead of marking every cell."""
    flags = _flags_of_times(comparison)
    return set.intersection(*flags) if flags else set()


def _legend(comparison: Comparison, everywhere: set[str]) -> Iterable[str]:
    if any(entry.best for compared in comparison.cohorts for entry in compared.entries):
        yield "* the best, or too close to it to tell. Times are medians for one call."
    if any(c.operation == PREPARE for compared in comparison.cohorts for c in compared.columns):
        yield (
            "prepare is precomputation, paid once: the time of the operation that it serves"
            " does not include it."
        )
    for name in sorted(set().union(*_flags_of_times(comparison))):
        flag = describe_flag(name)
        lead = f"Every time is {name}" if name in everywhere else f"{flag.mark} {name}"
        yield f"{lead}: {flag.meaning}. {flag.remedy}"
