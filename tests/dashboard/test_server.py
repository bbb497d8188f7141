import csv
import socket

import pytest

from dashboard.api import LARGEST_PAGE
from runner.cli.main import main
from runner.jobs import Skipped
from runner.papers import PublishedRow
from runner.results import Measurement
from runner.results.reading import export_rows
from tests.support.results import job, write_run


def test_the_api_serves_the_export_rows_page_by_page(site, client):
    write_run(site.db, [job()], skipped=[Skipped("alpha", None, {}, "no")])
    write_run(site.db, [job("beta")])
    rows, following = [], "/api/measurements?limit=4"
    while following:
        response = client.get(following)
        assert len(response.json()) <= 4
        rows += response.json()
        following = response.links.get("next", {}).get("url")
    assert rows == export_rows(site.db, "all")
    assert {key for row in rows for key in row} == set(Measurement.model_fields)


def test_a_list_is_counted_paged_and_served_as_csv(site, client):
    write_run(site.db, [job(), job("beta"), job("gamma")])
    response = client.get("/api/compare?limit=2&format=csv")
    assert response.headers["X-Total-Count"] == "3"
    rest = client.get(response.links["next"]["url"])
    pages = [list(csv.DictReader(each.text.splitlines())) for each in (response, rest)]
    assert [[row["scheme"] for row in rows] for rows in pages] == [["alpha", "beta"], ["gamma"]]
    assert (pages[1][0]["params.n"], rest.links) == ("1000", {})


def test_filters_narrow_the_rows(site, client):
    write_run(site.db, [job(), job("beta"), job("gamma")])
    write_run(site.db, [job()])
    query = "run=1&scheme=alpha&scheme=gamma&operation=setup&metric=time"
    rows = client.get(f"/api/measurements?{query}").json()
    assert [(row["run"], row["scheme"]) for row in rows] == [(1, "alpha"), (1, "gamma")]


def test_runs_schemes_and_the_description_of_the_api_are_served(site, client):
    assert client.get("/api/runs").json() == client.get("/api/measurements").json() == []
    write_run(site.db, [job()])
    assert [run["state"] for run in client.get("/api/runs").json()] == ["finished"]
    assert {"alpha", "elgamal"} <= {card["name"] for card in client.get("/api/schemes").json()}
    paths = client.get("/openapi.json").json()["paths"]
    assert paths.keys() >= {f"/api/{name}" for name in ("schemes", "runs", "measurements")}
    assert {method for methods in paths.values() for method in methods} == {"get"}


@pytest.mark.parametrize(
    ("address", "status"),
    [
        (f"/api/measurements?limit={LARGEST_PAGE + 1}", 422),
        ("/api/measurements?offset=-1", 422),
        ("/api/measurements?schem=alpha", 422),
        (f"/api/measurements?run={10**30}", 404),
        ("/api/nothing", 404),
        ("/api/schemes/nothing", 404),
        ("/api/matrix?require=nothing", 422),
        ("/api/compare?predict=lots", 422),
        ("/api/compare?format=xml", 422),
    ],
)
def test_a_bad_request_is_refused(site, client, address, status):
    write_run(site.db, [job()])
    assert client.get(address).status_code == status


def test_a_file_that_goes_bad_while_it_is_served_is_reported(site, client):
    site.db.write_text("not a database")
    response = client.get("/api/runs")
    assert response.status_code == 503
    assert "not a pairbench results file" in response.json()["detail"]


@pytest.mark.parametrize("address", ["/", "/api/runs", "/_dash-layout"])
def test_a_foreign_host_header_is_refused(client, address):
    assert client.get(address, headers={"Host": "localhost:8050"}).status_code == 200
    assert client.get(address, headers={"Host": "rebound.example"}).status_code == 400


def test_a_taken_port_is_an_error_that_names_the_flag(tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["dashboard", "--db", str(tmp_path / "r.sqlite"), "--port", str(port)]) == 2
    assert f"--port {port} is taken" in capsys.readouterr().err


def test_a_file_that_is_not_ours_is_refused_before_serving(tmp_path, capsys):
    (tmp_path / "notes").write_text("not a database")
    assert main(["dashboard", "--db", str(tmp_path / "notes"), "--port", "0"]) == 2
    assert "not a pairbench results file" in capsys.readouterr().err


@pytest.mark.slow
def test_published_rows_follow_the_measured_ones_only_when_asked_for(site, client):
    write_run(site.db, [job()])
    figures = site.folder / "conf/published/mine.csv"
    figures.parent.mkdir(parents=True, exist_ok=True)
    figures.write_text("scheme,n,operation,value\nalpha,1k,setup,1 s\nalpha,1k,encrypt,2 s")
    measured = client.get("/api/measurements").json()
    rows, following = [], "/api/measurements?published=true&limit=1"
    while following:
        response = client.get(following)
        rows += response.json()
        following = response.links.get("next", {}).get("url")
    assert rows[:-2] == measured
    assert [row["value"] for row in rows if row["origin"] == "published"] == [1, 2]
    assert set(rows[-1]) == set(PublishedRow.model_fields) - {"reason"}
    figures.write_text("nonsense")
    assert client.get("/api/measurements?published=true").status_code == 503
    assert client.get("/api/measurements").json() == measured
    figures.unlink()


def test_paging_is_read_as_on_the_command_line(site, client):
    write_run(site.db, [job()])
    clean = client.get("/api/measurements?limit=1000&offset=2&format=csv").text
    assert client.get("/api/measurements?limit=1,000&offset=2^1&format=CSV").text == clean
    refused = client.get("/api/measurements?limit=1,500")
    assert refused.status_code == 422
    assert refused.json()["detail"].startswith("limit=1,500 is ambiguous")
