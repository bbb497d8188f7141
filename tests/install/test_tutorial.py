import csv
import json
import sys
from pathlib import Path

import pytest

from tests.support.plugins import edit, scaffold
from tests.support.tutorial import environment_of, follow, follow_tutorial, shell, steps_of

pytestmark = pytest.mark.slow

COMMIT = "git add . && git -c user.name=a -c user.email=a@example.org commit -qm change"


@pytest.fixture
def environment():
    return environment_of(Path(sys.executable).parent)


def test_tutorial_leads_from_an_empty_folder_to_a_plot(tmp_path, environment):
    assert follow_tutorial(tmp_path, environment) == {"mine", "bgw05_special", "gw09_semistatic"}
    assert "mine" in (tmp_path / "tables.tex").read_text()
    assert (tmp_path / "keygen.pdf").read_bytes().startswith(b"%PDF")


def test_engineers_guide_leads_to_a_decision_on_one_page(tmp_path, environment):
    follow(steps_of("choose-a-scheme"), tmp_path, environment)
    assert "Use bgw05_special" in (tmp_path / "decision.html").read_text()


def test_maintainers_gate_stops_a_larger_key(tmp_path, environment):
    (project := tmp_path / "project").mkdir()
    source = scaffold(project, "mine") / "scheme.py"
    (project / ".gitignore").write_text("__pycache__\n")
    shell(f"git init -q && {COMMIT}", project, environment)
    shell("git update-ref refs/remotes/origin/main HEAD", project, environment)
    edit(source, "d: G2\n", "d: G2\n        spare: Fr\n")
    edit(source, "msk.x[i - 1]))", "msk.x[i - 1]), msk.x[i - 1])")
    shell(COMMIT, project, environment)

    measure, (gate, _), keep = steps_of("catch-regressions")
    _, history = follow([measure, keep], project, environment)
    verdicts = json.loads(shell(f"{gate.strip()} --format json", project, environment, status=1))
    sizes = {r["operation"]: r["verdict"] for r in verdicts["rows"] if r["metric"] == "size"}
    assert (sizes["secret_key"], sizes["header"]) == ("regression", "unchanged")
    commits = shell("git log --format=%H", project, environment).split()
    assert [commit[:12] in history for commit in commits] == [True, True]


def test_reviewers_guide_leads_to_verdicts_and_published_figures(tmp_path, environment):
    (measure, shown), *rest = steps_of("reproduce-a-paper")
    follow([(f"{measure.strip()} profile=quick", shown), *rest], tmp_path, environment)
    (paper,) = json.loads((tmp_path / "verdicts.json").read_text())
    verdicts = {claim["verdict"] for claim in paper["claims"]}
    assert "holds" in verdicts and "not run" not in verdicts
    rows = csv.DictReader((tmp_path / "figures.csv").read_text().splitlines())
    assert {"measured", "published"} <= {row["origin"] for row in rows}
