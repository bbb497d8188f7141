"""A results file may come from anyone."""

import csv
import json
import sqlite3
from contextlib import closing
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from dashboard.routes import PAGES
from runner.jobs import Skipped
from runner.reports import CaseReport
from tests.dashboard.decisions import write_decision, write_primitives
from tests.dashboard.drawing import draw, every_address
from tests.support.networks import network_job, write_network_run
from tests.support.results import job, start

HOSTILE = '<img src=x onerror=alert(1)><a href="javascript:alert(1)">[a](javascript:b)%{x}&lt;</a>'
# Every name and every sentence that the file below holds.
WORDS = [
    *("quick", "fair", "small", "alpha", "committees", "p256", "c++", "demo"),
    *("constant_header", "trusted_setup", "reconstructed", "setup", "header", "combine", "world"),
    *("Quick", "Fair", "Small", "A. Author, 2005", "IND-CPA", "DDH", "O(1)", "users", "recipients"),
    *("Broadcast encryption", "One ciphertext for a chosen subset of users.", "It never grows."),
    *("Constant header", "Trusted setup", "A dealer makes keys.", "<b>From a sketch.</b>", "drift"),
    *("bench", "Example CPU", "avx2", "Linux", "g++ 12", "mcl", "+experiment=demo", "a reason"),
    *("saturated", "1/s", "a description", "sensor", "a source", "a title"),
]
FIGURE = {"value": 1e6, "assumed": True, "source": "a source"}
DEVICE = {"title": "a title", "speeds": {}} | dict.fromkeys(
    ("memory", "power", "link", "link_power"), FIGURE
)
COMPONENT = {"namespace": "dash_html_components", "type": "Iframe", "props": {"srcDoc": HOSTILE}}


def execute(path, statement, *values):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement, values)


def write_everything(path):
    write_primitives(path)
    write_network_run(path, [network_job(n=4, rates=(0, 10, 1000))])
    skipped = [Skipped("fair", "p256", {}, "a reason")]
    recorder = start(path, [job("quick")], skipped=skipped, description="a description")
    recorder.record(0, CaseReport(0, 0, "crashed", "a reason", "setup"), concurrent_jobs=1)
    recorder.finish("finished")
    for _ in range(2):
        write_decision(path, {"description": "a description"}, {"devices": {"sensor": DEVICE}})
    execute(path, """UPDATE measurements SET flags = '["drift"]' WHERE operation = 'decrypt'""")


def poison(path):
    def poisoned(value):
        if not isinstance(value, str):
            return value
        if value in WORDS:
            return f"={value}{HOSTILE}"
        for word in WORDS if value.startswith(("{", "[")) else ():
            value = value.replace(json.dumps(word), json.dumps(poisoned(word)))
        return value

    with closing(sqlite3.connect(path)) as db, db:
        db.create_function("poisoned", 1, poisoned)
        for table in ("hosts", "cards", "runs", "cases", "measurements"):
            names = [column[1] for column in db.execute(f"PRAGMA table_info({table})")]
            db.execute(
                f"UPDATE {table} SET " + ", ".join(f'"{n}" = poisoned("{n}")' for n in names)
            )


def test_stored_text_stays_text_on_every_page(page, site):
    write_everything(site.db)
    poison(site.db)
    dialogs = []
    page.on("dialog", lambda dialog: (dialogs.append(dialog.message), dialog.dismiss()))
    scheme = quote(f"=small{HOSTILE}", safe="")
    views = ["/runs?run=3", "/runs?run=5&view=samples", "/runs?run=5&other=4&verdict=all"]
    page.goto("/nowhere")
    expect(page.get_by_role("alert")).to_be_visible()
    for address in [*PAGES, f"/schemes/{scheme}", *views]:
        with page.expect_response(lambda answer: "_dash-update-component" in answer.url):
            page.evaluate(GO, address)
        page.wait_for_function(DRAWN)
        shown = "Whether each paper" if address == "/papers" else HOSTILE  # it has no row of theirs
        expect(page.locator("#page"), address).to_contain_text(shown)
        for chart in page.locator("#page .js-plotly-plot").all():
            chart.evaluate("chart => Plotly.Fx.hover(chart, [{curveNumber: 0, pointNumber: 0}])")
        if address == "/compare":
            for part in (".legendtext", ".hovertext", ".ag-cell"):
                expect(page.locator(part).first).to_contain_text(HOSTILE)
        expect(page.get_by_text("This cannot be"), address).to_have_count(0)
        expect(page.locator("#page :is(img, iframe, script), .main-svg a")).to_have_count(0)
        for href, name in page.eval_on_selector_all("#page a", LINKS):
            assert href.startswith(f"{site.url}/")
            assert set(name) <= set("abcdefghijklmnopqrstuvwxyzABCDEF0123456789-_.")
    assert dialogs == []


GO = """address => {
  history.pushState({}, '', address);
  dispatchEvent(new CustomEvent('_dashprivate_pushstate'));
}"""
DRAWN = """!document.querySelector('[data-dash-is-loading]')
  && [...document.querySelectorAll('#page [role=img]')].every(c => c.querySelector('.main-svg'))"""
LINKS = "links => links.map(link => [link.href, link.download])"


def test_no_download_holds_a_formula(site, client):
    write_everything(site.db)
    poison(site.db)
    cells = set()
    for address in every_address(client, f"=small{HOSTILE}"):
        if address.startswith("/api/") and address != "/api/runs/5":
            answer = client.get(f"{address}{'&' if '?' in address else '?'}format=csv")
            assert answer.status_code == 200, address
            cells.update(cell for row in csv.reader(answer.text.splitlines()) for cell in row)
    assert f"'=small{HOSTILE}" in cells
    assert [cell for cell in cells if cell.startswith(("=", "+", "@"))] == []


def in_json(table, column, place, value):
    return f"UPDATE {table} SET {column} = json_set({column}, '$.{place}', json(?))", value


@pytest.mark.parametrize(
    ("statement", "value", "message"),
    [
        (*in_json("cards", "snapshot", "citation", COMPONENT), "citation has the wrong type"),
        (*in_json("cards", "snapshot", "caveats", [{}]), "caveats.0.kind is missing"),
        (*in_json("cards", "snapshot", "name", "other"), "names another scheme"),
        (
            *in_json("cards", "snapshot", "family_info.parameters.subset", {"kind": "share"}),
            "the parameter subset cannot be read. A share needs `of:`",
        ),
        (
            *in_json("runs", "environment", "devices.x", DEVICE | {"title": COMPONENT}),
            "in run 1, environment.devices.x.title has the wrong type",
        ),
        (*in_json("cases", "params", "n", COMPONENT), "parameters are not plain values"),
        ("UPDATE runs SET specs = ?", [{"max": 5}], "specs.0.max has the wrong type"),
        ("UPDATE cards SET snapshot = substr(?, 2)", {}, "JSON cannot be read"),
        ("UPDATE measurements SET flags = ?", [COMPONENT], "flags are not a list of names"),
        ("UPDATE measurements SET value = ?", "much", "something that this view cannot read"),
    ],
)
def test_what_is_malformed_is_named(site, client, statement, value, message):
    write_decision(site.db)
    execute(site.db, statement, json.dumps(value))
    assert message in draw(client, "/advisor")
    if "cases" not in statement:  # which this question does not read
        answer = client.get("/api/recommendation?n=10k&subset=10%25")
        assert (answer.status_code, message in answer.json()["detail"]) == (503, True)
