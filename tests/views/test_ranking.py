"""The ranking is built once, for every medium."""

import csv
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from runner.cli.main import main
from runner.recommendation import columns
from tests.dashboard.decisions import write_decision
from tests.support.commands import measure

NEW_COLUMN = 'Column("shout", "Shouted", str, lambda each: each.scheme.upper(), "{}!".format),'
# Loads the edited file in place of ours, and writes what each medium then shows.
PROGRAM = """
import contextlib, io, json, sys, types
edited = sys.modules["runner.recommendation.columns"] = types.ModuleType("columns")
exec(sys.stdin.read(), vars(edited))

from pathlib import Path
from fastapi.testclient import TestClient
from dashboard.app import create_app
from runner.cli.main import main
from tests.dashboard.drawing import draw

def printed(line):
    with contextlib.redirect_stdout(io.StringIO()) as text:
        assert main(line.split()) == 0
    return text.getvalue()

question = "scheme=elgamal n=4 subset=2 minimize=header"
query = question.replace(" ", "&")
client = TestClient(create_app(Path("results.sqlite")), base_url="http://127.0.0.1")
printed("export --output report.html")
json.dump({
    "terminal": printed(f"recommend {question} --no-measure"),
    "latex": printed("export --format latex"),
    "report": Path("report.html").read_text(),
    "page": draw(client, f"/advisor?{query}"),
    "json": printed(f"recommend {question} --no-measure --format json"),
    "api": client.get(f"/api/recommendation?{query}").text,
    "csv": client.get(f"/api/recommendation?{query}&format=csv").text,
    "schema": client.get("/openapi.json").text,
}, sys.stdout)
"""


@pytest.mark.slow
def test_a_new_column_is_one_edit_and_appears_in_every_medium(tmp_path):
    measure("scheme=elgamal", "n=4", "subset=2", "minimize=header", cwd=tmp_path)
    source = Path(columns.__file__).read_text().replace("COLUMNS = [", f"COLUMNS = [{NEW_COLUMN}")
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM],
        input=source,
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    shown = json.loads(done.stdout)
    for medium in ("terminal", "latex", "report", "page"):
        assert re.search(r"Shouted.*ELGAMAL\{?!", shown[medium], re.DOTALL), medium
    for medium in ("json", "api"):
        assert json.loads(shown[medium])["ranking"][0]["shout"] == "ELGAMAL", medium
    assert next(csv.DictReader(shown["csv"].splitlines()))["shout"] == "ELGAMAL"
    assert '"shout"' in shown["schema"]


@pytest.mark.parametrize("width", [80, 100])
def test_a_ranking_with_three_costs_is_one_table(tmp_path, monkeypatch, capsys, width):
    needs = {"max": {"decrypt": "1s", "header": "1MB"}, "minimize": "encrypt+decrypt+setup"}
    write_decision(tmp_path / "r.sqlite", needs)
    monkeypatch.setenv("COLUMNS", str(width))
    assert main(["show", "--db", str(tmp_path / "r.sqlite")]) == 0
    ranking = capsys.readouterr().out.partition("\nRanking by")[2].partition("\n\n")[0]
    assert max(map(len, ranking.splitlines())) <= width
    assert re.search(r"\n3\. small .* 40\.0 ms +96 B +128 bits +IND-CPA +yes\n", ranking)
    assert re.search(r"(\n   |small )p256 \[reconstructed\]", ranking)
