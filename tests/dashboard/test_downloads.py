"""Downloads are whole, and serving a file neither changes it nor holds up a run."""

import asyncio
import csv
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime

import httpx
import pytest
from fastapi import FastAPI

from dashboard.api import add_api
from dashboard.api.listing import Paging
from dashboard.api.schemes import FloorsQuery
from dashboard.routes import PAGES
from db import files
from runner.reports import Reading
from runner.results.runs import Commit
from tests.dashboard.drawing import draw, every_address
from tests.support.results import EFFORT, job, report, start, write_run
from tests.support.stores import write_commits, write_format_0001
from tests.support.sweeps import wait_for

VIEWS = [*PAGES, "/schemes/elgamal", "/runs?run=1&view=samples", "/runs?run=2&other=1"]


def get_here(server, address):
    """In a thread, since a browser of another test may hold this one's event loop."""
    client = httpx.AsyncClient(transport=httpx.ASGITransport(server), base_url="http://localhost")
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, client.get(address)).result()


@pytest.mark.slow
def test_a_download_of_12000_rows_has_them_all(site, client):
    planned = job(effort=replace(EFFORT, rounds=1))
    sizes = [Reading("key", "size", "B", {"n": n}, [n], exact=True) for n in range(12_000 - 7)]
    recorder = start(site.db, [planned])
    recorder.record(0, report(planned, extra=sizes), concurrent_jobs=1)
    recorder.finish("finished")
    table = client.get("/api/measurements?format=csv").text
    assert len(list(csv.DictReader(table.splitlines()))) == 12_000
    assert len(client.get("/api/measurements?limit=all").json()) == 12_000
    page = client.get("/api/measurements")
    assert (len(page.json()), "next" in page.links) == (10_000, True)


def test_no_link_of_any_page_and_no_csv_is_cut_at_the_size_of_a_page(site, client, monkeypatch):
    write_format_0001(site.db)
    links = {
        link for view in VIEWS for link in re.findall(r"'href': '(/api/[^']*)'", draw(client, view))
    }
    assert len(links) >= len(VIEWS)
    routes = [each for each in every_address(client, "elgamal") if each.startswith("/api/")]
    links |= {f"{each}{'&' if '?' in each else '?'}format=csv" for each in routes}
    add_api(server := FastAPI(), site.db)
    whole = {link: get_here(server, link) for link in links}
    for query in (Paging, FloorsQuery):
        monkeypatch.setattr(query, "usual_page", 1)
    assert "next" in get_here(server, "/api/runs").links
    for link, answer in whole.items():
        assert (answer.status_code, get_here(server, link).text) == (200, answer.text), link


def test_every_page_and_route_shows_format_0001_and_leaves_it_as_it_is(site, client):
    before = write_format_0001(site.db).read_bytes()
    for address in {*every_address(client, "elgamal"), *VIEWS}:
        if address.startswith("/api/"):
            assert client.get(address).status_code == 200, address
        else:
            assert "This cannot be shown" not in draw(client, address), address
    assert [file.read_bytes() for file in site.folder.glob("results.*")] == [before]


def test_pages_and_the_api_show_the_commits_of_the_plugins(site, client):
    for letter in "ab":
        commit = Commit(letter * 40, letter == "b", datetime(2026, 1, 2, tzinfo=UTC), "Add it")
        write_commits(site.db, [job()], {"alpha": commit})
    for view in ("/runs", "/runs?run=2&other=1"):
        assert re.search(f"commit {'a' * 12}", shown := draw(client, view))
        assert f"commit {'b' * 12}-dirty" in shown
    assert "a" * 12 in draw(client, "/runs?run=1")
    assert client.get("/api/runs/2").json()["commits"]["alpha"] == {
        "hash": "b" * 40,
        "dirty": True,
        "committed_at": "2026-01-02T00:00:00+00:00",
        "subject": "Add it",
    }


@pytest.mark.slow
@pytest.mark.parametrize("make", [write_format_0001, lambda path: write_run(path, [job()])])
def test_20_clients_that_loop_over_the_api_lock_no_run_out(site, client, monkeypatch, make):
    make(site.db)
    routes = ["/api/runs", "/api/measurements", "/api/schemes", "/api/headlines"] * 5
    done, statuses = threading.Event(), []

    def loop(route):
        while not done.is_set():
            statuses.append(client.get(route).status_code)

    monkeypatch.setattr(files, "BUSY_SECONDS", 1)
    with ThreadPoolExecutor(20) as pool:
        loops = pool.map(loop, routes)
        try:
            wait_for(lambda: len(statuses) > 40)
            added = write_run(site.db, [job("beta", n) for n in range(200, 210)])
        finally:
            done.set()
        list(loops)
    assert set(statuses) == {200}
    # The dashboard may lag a moment behind a run.
    wait_for(lambda: client.get(f"/api/runs/{added}").json().get("complete_cases") == 10)
