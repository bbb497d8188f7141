"""What is remembered of a file, or of the plugins, must never outlive a change."""

import pytest

from runner.paths import BUILTIN_PLUGINS
from runner.results.installed import installed
from runner.results.reading import Selection, open_results
from tests.support.results import job, measure, start, write_run


def rows(path):
    with open_results(path) as results:
        return results.rows(Selection(operations=["setup"], metrics=["time"]))


@pytest.fixture
def settled(monkeypatch):
    monkeypatch.setattr("db.reading.snapshot._SETTLING_SECONDS", -1)


def test_rows_are_kept_until_a_running_run_writes(tmp_path, settled):
    path, jobs = tmp_path / "r.sqlite", [job(), job("beta")]
    recorder = start(path, jobs)
    measure(recorder, 0, jobs[0])
    assert rows(path)[0] is rows(path)[0]
    measure(recorder, 1, jobs[1])
    assert [row.card.name for row in rows(path)] == ["alpha", "beta"]
    recorder.finish("finished")


def test_nothing_is_kept_of_a_fresh_file(tmp_path, monkeypatch):
    monkeypatch.setattr("db.reading.snapshot._SETTLING_SECONDS", 3600)
    write_run(tmp_path / "r.sqlite", [job()])
    assert rows(tmp_path / "r.sqlite")[0] is not rows(tmp_path / "r.sqlite")[0]


def test_an_edited_card_is_read_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "plugins" / "broadcast" / "mine"
    folder.mkdir(parents=True)
    (folder / "scheme.cpp").touch()
    text = (BUILTIN_PLUGINS / "broadcast" / "elgamal" / "plugin.yaml").read_text()
    (folder / "plugin.yaml").write_text(text)
    assert installed() is installed()
    (folder / "plugin.yaml").write_text(text.replace("title: ", "title: My ", 1))
    assert installed().cards["mine"].title.startswith("My ")
