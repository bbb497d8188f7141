"""Readies the process to serve, and does what the first request would otherwise wait for."""

import gc
from contextlib import suppress
from pathlib import Path

from dash import html
from plotly.io.json import to_json_plotly  # type: ignore[import-untyped]

from db.reading import spare_running_runs
from runner.errors import PairbenchError
from runner.papers import chosen_files, published_files, read_figures, read_paper
from runner.results import installed_cards

_ALLOCATIONS_A_COLLECTION = 500_000  # Python's 700 would walk a view's rows again and again


def warm_up() -> None:
    spare_running_runs()
    to_json_plotly(html.Div())  # which imports its encoders
    installed_cards()
    with suppress(PairbenchError):
        for path in chosen_files(Path.cwd(), []):
            read_paper(path)
        for path in published_files(Path.cwd()):
            read_figures(path)
    gc.freeze()  # or each collection walks all the libraries' objects
    gc.set_threshold(_ALLOCATIONS_A_COLLECTION)
