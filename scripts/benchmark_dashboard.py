"""Times the first load of every page and API route on files of 100,000 measurements.

    python scripts/benchmark_dashboard.py results.sqlite [--shape SHAPE] [--only WORD]

The files are grown from copies of the one given. Each is touched before every request, so the
server remembers nothing of it, as while a run is writing. With two runs in it, a difference has
real work to do. Exits 1 if a request takes over 1 s.
"""

import argparse
import json
import math
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import Any
from urllib.parse import quote

import httpx
import psutil

from dashboard.app import create_app
from dashboard.routes import PAGES
from runner.results import open_results

MEASUREMENTS = 100_000
LIMIT = 1.0  # seconds
SHAPES = {
    "runs": "its runs, repeated",
    "sweep": "its latest run, at many more sizes",
    "sweeps": "all of its runs, at many more sizes",
    "schemes": "its latest run, with many more schemes",
}
# Beside each page's own address, the choices that make it do other work.
VIEWS = [
    "/advisor?n=190M&subset=10%25",
    "/compare?run=all&baseline={name}",
    "/compare?predict=190M",
    "/matrix?family=all",
    "/schemes/{name}",
    "/papers?paper={paper}",
    "/runs?run={run}",
    "/runs?run={run}&view=samples",
    "/runs?run={run}&view=difference",
    "/api/recommendation?n=190M&subset=10%25",
    "/runs?run={run}&view=difference&verdict=all",
    "/api/runs/{run}/difference?other={other}&format=csv",
    "/api/compare?run=all&predict=190M",
    "/api/measurements?format=csv",
    "/api/measurements?offset=99000",
    "/api/measurements?offset=99000&published=true",
]
REQUIRED = {
    "/api/runs/{run}/difference": "?other={other}",
    "/api/runs/{run}/samples": "?scheme={name}&operation=encrypt",
    "/api/security": "?family={family}&operation=encrypt",
}


def grow(source: Path, target: Path, shape: str) -> None:
    with (
        closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as original,
        closing(sqlite3.connect(target)) as db,
    ):
        original.backup(db)
        db.create_function("enlarged", 2, _enlarged)

        def one(query: str) -> int:
            return int(db.execute(query).fetchone()[0])

        def copy(table: str, where: str, **changes: str) -> None:
            names = [column[1] for column in db.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(changes.get(name, f'"{name}"') for name in names)
            db.execute(f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {where}")

        runs, cards, cases, rows = (
            one(f"SELECT max(id) FROM {table}")
            for table in ("runs", "cards", "cases", "measurements")
        )
        places = one("SELECT max(position) + 1 FROM run_cases")
        sized = "" if shape == "runs" else "AND params LIKE '%\"n\":%'"
        sized += "" if shape in ("runs", "sweeps") else f" AND run_id = {runs}"
        of_cases = f"IN (SELECT id FROM cases WHERE id <= {cases} {sized})"
        of_rows = f"IN (SELECT id FROM measurements WHERE case_id {of_cases})"
        each = one(f"SELECT count(*) FROM measurements WHERE case_id {of_cases}")
        missing = MEASUREMENTS - one("SELECT count(*) FROM measurements")
        for k in range(1, math.ceil(missing / each) + 1):
            run = f"run_id + {k * runs}" if shape == "runs" else "run_id"
            card = f"card_id + {k * cards}" if shape == "schemes" else "card_id"
            params = f"enlarged(params, {k})" if shape.startswith("sweep") else "params"
            case = f"case_id + {k * cases}"
            if shape == "runs":
                copy("runs", f"id <= {runs}", id=f"id + {k * runs}", uuid=f"uuid || '-{k}'")
            if shape == "schemes":
                copy(
                    "cards",
                    f"id IN (SELECT card_id FROM cases WHERE id {of_cases})",
                    id=f"id + {k * cards}",
                    digest=f"digest || '-{k}'",
                    scheme=f"scheme || '_{k}'",
                    snapshot=f"json_set(snapshot, '$.name', scheme || '_{k}')",
                )
            new = {"run_id": run, "card_id": card, "params": params, "case_id": case}
            copy("cases", f"id {of_cases}", id=f"id + {k * cases}", **new)
            copy("run_cases", f"case_id {of_cases}", position=f"position + {k * places}", **new)
            copy("rounds", f"case_id {of_cases}", **new)
            copy("measurements", f"case_id {of_cases}", id=f"id + {k * rows}", **new)
            moved = f"measurement_id + {k * rows}"
            copy("samples", f"measurement_id {of_rows}", measurement_id=moved)
        planned = "SELECT count(*) FROM run_cases WHERE run_id = runs.id"
        db.execute(f"UPDATE runs SET planned_cases = ({planned})")
        db.commit()


def _enlarged(params: str, percent: int) -> str:
    """`n` and its shares grow together."""
    values = json.loads(params)
    for name in values.keys() & {"n", "subset", "threshold"}:
        values[name] = math.ceil(values[name] * (100 + percent) / 100)
    return json.dumps(values)


def addresses(path: Path) -> list[str]:
    """Found without the server, whose first request must be a timed one."""
    with open_results(path) as results:
        *earlier, latest = results.runs
        card = results.cards()[latest.schemes[0]]
    repeats = [run for run in earlier if run.specs == latest.specs]
    names = {
        "run": latest.id,
        "other": (repeats or earlier or [latest])[-1].id,
        "name": quote(card.name),
        "family": card.family,
        "paper": "chtv22",
    }
    routes = [route + REQUIRED.get(route, "") for route in create_app(path).openapi()["paths"]]
    return [address.format(**names) for address in (*PAGES, *routes, *VIEWS)]


def load(client: httpx.Client, address: str) -> httpx.Response:
    return client.get(address) if address.startswith("/api/") else load_page(client, address)


def load_page(client: httpx.Client, address: str) -> httpx.Response:
    """A page is drawn by the one callback that the server has."""
    route, _, search = address.partition("?")
    body: dict[str, Any] = {
        "output": "..page.children...navigation.children..",
        "outputs": [{"id": name, "property": "children"} for name in ("page", "navigation")],
        "inputs": [
            {"id": "address", "property": "pathname", "value": route},
            {"id": "address", "property": "search", "value": f"?{search}"},
            {"id": "redraw", "property": "data"},
        ],
        "changedPropIds": ["address.pathname"],
    }
    return client.post("/_dash-update-component", json=body)


def count_misses(path: Path, words: list[str]) -> int:
    command = [sys.executable, "-m", "dashboard", "--db", str(path), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            found = re.search(r"http://[\d.:]+", server.stdout.readline() if server.stdout else "")
            if not found:
                sys.exit("the dashboard did not start")
            with httpx.Client(base_url=found[0], trust_env=False, timeout=600) as client:
                chosen = [a for a in addresses(path) if not words or any(w in a for w in words)]
                process = psutil.Process(server.pid)
                return sum(_is_missed(client, process, path, address) for address in chosen)
        finally:
            server.terminate()


def _is_missed(client: httpx.Client, server: psutil.Process, path: Path, address: str) -> bool:
    path.touch()
    cpu, start = sum(server.cpu_times()[:2]), time.perf_counter()
    answer = load(client, address)
    cpu, wall = sum(server.cpu_times()[:2]) - cpu, time.perf_counter() - start
    refused = answer.is_error or b"This cannot be shown" in answer.content
    verdict = "REFUSED" if refused else "SLOW" if wall > LIMIT else ""
    print(f"{wall:6.2f}{cpu:6.2f}{len(answer.content) // 1024:7} {verdict:8}{address}", flush=True)
    return bool(verdict)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("results", type=Path, help="a file whose latest run is video_streaming")
    parser.add_argument("--shape", action="append", choices=SHAPES, help="default: each")
    parser.add_argument("--only", action="append", default=[], help="a part of an address")
    options = parser.parse_args()
    misses = 0
    for shape in options.shape or SHAPES:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "results.sqlite")
            grow(options.results, path, shape)
            print(f"\n{options.results.name}: {SHAPES[shape]}\n  wall   CPU    KiB")
            misses += count_misses(path, options.only)
    print(f"\n{misses} requests were refused or took over {LIMIT:g} s.")
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main())
