"""Prints the end of a run, with the commands that lead on from it."""

import shlex
import shutil
import sys
from pathlib import Path

from db.files import StorePath
from runner.papers import count_matches, find_ratios
from runner.render.terminal.view import print_view
from runner.results import open_results
from runner.terminal import tell
from runner.views.blocks import Command, Notes
from runner.views.papers import ratios_view
from runner.views.show import figures_view, run_view


def print_comparison(db_path: StorePath, run_id: int | None = None) -> None:
    """Prints that run, or the latest, on standard output."""
    with open_results(db_path) as results:
        run = results.run(run_id)
        ratios = find_ratios(results, run.id)
        papers = list(ratios_view(ratios.tables))
        if published := count_matches(results, run.id):
            line = f"Published figures that match this run: {published}. See `show --published`."
            papers.append(Notes("", [line]))
        view = list(run_view(results, run, figures_view(results, run), papers))
    for warning in ratios.warnings:
        tell(f"warning: {warning}")
    print_view([*view, _way_on(db_path)])


def print_summary(db_path: StorePath, run_id: int) -> None:
    """For a sweep whose tables would fill hundreds of screens."""
    with open_results(db_path) as results:
        view = list(run_view(results, results.run(run_id)))
    command = f"pairbench show --run {run_id} {_db_flag(db_path)}"
    print_view(
        [*view, Command("Its tables are long. This prints them:", command), _way_on(db_path)]
    )


def _db_flag(db_path: StorePath) -> str:
    path = str(db_path)
    return f"--db={shlex.quote(path)}" if path.startswith("-") else f"--db {shlex.quote(path)}"


def _way_on(db_path: StorePath) -> Command:
    return Command("Explore these results:", f"{_dashboard_program()} {_db_flag(db_path)}")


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
