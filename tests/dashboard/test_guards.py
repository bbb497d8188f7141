"""What is typed into an address, and what the server will not do whatever it is asked."""

import asyncio
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import dashboard
from dashboard.app import create_app
from dashboard.guard import LONGEST_QUERY, MOST_KEYS
from runner.paths import BUILTIN_PLUGINS
from tests.dashboard.decisions import write_decision, write_primitives
from tests.dashboard.drawing import draw

QUESTION = {"n": "1000000", "subset": "100000", "curve": "p256", "scheme": "quick,fair"}


@pytest.fixture
def stored(site):
    write_primitives(site.db)
    write_decision(site.db)


def test_fields_are_read_as_the_command_line_reads_them(stored, client):
    def ask(**changes):
        return client.get("/api/recommendation", params=QUESTION | changes).json()

    clean = ask()
    assert [each["scheme"] for each in clean["ranking"]] == ["quick", "fair"]
    for changes in (
        {"n": "1,000,000", "subset": "10 %"},
        {"n": "1 000 000", "subset": "1/10"},
        {"N": "10^6", "curve": "P-256", "scheme": "[Quick, FAIR]"},
    ):
        assert ask(**changes) == clean
    assert "curve=bls12_381" in ask(curve="BLS12-381")["command"]
    assert clean["headline"] in draw(client, "/advisor?N=1,000,000&subset=10+%25&curve=P256")

    view = client.get("/api/compare?x=Subset&at=N%3D1e3").json()
    assert (view["held"], view["notes"][1:]) == ({"n": "1k"}, [])
    assert client.get("/api/measurements?operation=deserialize_header,case").status_code == 200
    rows = client.get("/api/measurements?scheme=QUICK&curve=P-256&operation=Setup,header").json()
    assert {(row["scheme"], row["operation"]) for row in rows} == {
        ("quick", "setup"),
        ("quick", "header"),
    }


def test_a_misspelt_name_gets_the_nearest_and_no_default_stands_in_silently(stored, client):
    for address, hint in {
        "/api/recommendation?scheme=quik": "Did you mean quick?",
        "/api/recommendation?curve=bls12_831": "Did you mean bls12_381?",
        "/api/recommendation?subest=5": "Did you mean subset?",
        "/api/recommendation?n=1,500": "is ambiguous",
        "/api/measurements?scheme=quik": "Did you mean quick?",
        "/api/measurements?curve=p265": "Did you mean p256?",
        "/api/measurements?operation=encrpyt": "Did you mean encrypt?",
        "/api/measurements?status=timout": "Did you mean timeout?",
    }.items():
        answer = client.get(address)
        assert (answer.status_code, hint in answer.json()["detail"]) == (422, True), address
    page = draw(client, "/compare?scheme=quik&x=subset&at.n=77")
    assert "scheme=quik is not here. Did you mean quick?" in page
    assert "n=77 was not measured, so this is at 10k." in page


def test_a_request_past_a_limit_is_refused(stored, client):
    for search, message in {
        "n=" + "1" * LONGEST_QUERY: "over 32,000 characters",
        "&".join(f"k{number}=1" for number in range(MOST_KEYS + 1)): "over 50 keys",
        "&".join(f"max.{'setup%2B' * n}setup=1s" for n in range(10)): "over 48 terms",
        "n=2^63&subset=1": "too large",
    }.items():
        answer = client.get(f"/api/recommendation?{search}")
        assert (answer.status_code, message in answer.json()["detail"]) == (422, True)
        assert message in draw(client, f"/advisor?{search}")
    assert client.get("/api/recommendation?n=2^62&subset=10%25").json()["predicted"]
    assert client.post("/_dash-update-component", content=b" " * 200_000).status_code == 413


def test_only_reading_is_served_and_only_our_scripts_may_run(client):
    for method in ("POST", "PUT", "DELETE"):
        assert client.request(method, "/api/runs").status_code == 405
    policy = client.get("/").headers["Content-Security-Policy"]
    scripts = next(part for part in policy.split(";") if "script-src" in part)
    assert "'self'" in scripts
    assert "unsafe-inline" not in scripts


@pytest.mark.parametrize("host", [b"rebound.example", b"localhost"])
def test_no_websocket_is_accepted(tmp_path, host):
    sent = []

    async def receive():
        return {"type": "websocket.connect"}

    async def send(message):
        sent.append(message)

    scope = {"type": "websocket", "path": "/_dash-ws-callback", "headers": [(b"host", host)]}
    loop = asyncio.new_event_loop()
    with ThreadPoolExecutor() as pool:  # Playwright may hold this thread's loop
        app = create_app(tmp_path / "r.sqlite")
        pool.submit(loop.run_until_complete, app(scope, receive, send)).result()
    loop.close()
    assert sent[0].get("status") == 400 or sent[0]["type"] == "websocket.close"
    assert (sent[0].get("status") == 400) == (host != b"localhost")


WATCHED = """
import os, sys
from pathlib import Path
from fastapi.testclient import TestClient
from dashboard.app import create_app
from tests.dashboard.drawing import draw, every_address

def watch(event, arguments):
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if writes or event.startswith(("subprocess.", "os.exec", "os.fork", "os.posix_spawn")):
        print(event, arguments)
    if event in ("os.system", "os.mkdir", "os.remove", "os.rename", "socket.connect"):
        print(event, arguments)

client = TestClient(create_app(Path("results.sqlite").resolve()), base_url="http://localhost")
sys.addaudithook(watch)
for address in [*every_address(client, "quick"), "/advisor?n=190M", "/schemes/mine"]:
    if address.startswith("/api/"):
        assert client.get(address).status_code == 200, address
    else:
        assert "This cannot be" not in draw(client, address), address
print(*(name for name in sys.modules if name.startswith(("plugins", "ray", "runner._native"))))
"""


@pytest.mark.slow
def test_no_view_writes_launches_or_imports_a_plugin(tmp_path):
    path, plugin = tmp_path / "results.sqlite", tmp_path / "plugins/broadcast/mine"
    write_primitives(path)
    write_decision(path)
    plugin.mkdir(parents=True)
    (plugin / "scheme.py").write_text("print('imported')")
    shutil.copy(BUILTIN_PLUGINS / "broadcast/elgamal/plugin.yaml", plugin)

    def files():
        return {file: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()}

    before = files()
    environment = os.environ | {"PYTHONPATH": str(Path(dashboard.__file__).parents[1])}
    command = [sys.executable, "-B", "-c", WATCHED]
    ended = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (ended.returncode, ended.stdout.strip()) == (0, ""), ended.stderr
    assert files() == before
