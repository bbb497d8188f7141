"""What is settled before Ray is started: the address, the token, the level and what travels."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version

import pytest

from runner import _native
from runner.catalog.discovery import load_catalog
from runner.errors import PluginError, UsageError
from runner.execute.environment import describe_host
from runner.execute.ray import connection, shipment, survey
from runner.spec.plan import make_plan
from tests.support.commands import measure, only, pairbench
from tests.support.plugins import builtin_catalog, scaffold


def planned(*keys):
    return make_plan(["scheme=elgamal", *keys], builtin_catalog())


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("Head.example:7000", "head.example:7000"), ("head", "head:6379"), ("[::1]:70", "[::1]:70")],
)
def test_an_address_is_a_host_and_a_port(typed, meant):
    assert planned(f"executor.address={typed}").address == meant


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("executor.address=ray://head:10001", "is a URL"),
        ("executor.address=auto", "is not an address"),
        ("executor.address=6379", "is not an address"),
        ("executor.address=head:70000", "has a port outside"),
        ("executor.address=head executor=local", "the executor is local"),
        ("arithmetic=avx2", "is not a level of arithmetic"),
    ],
)
def test_a_bad_address_or_level_is_refused(keys, said):
    with pytest.raises(UsageError, match=said):
        planned(*keys.split())


@pytest.mark.parametrize("form", ["executor.address: {}", "executor:\n  address: {}"])
def test_a_file_sends_nothing_off_this_machine_unless_the_user_agrees(tmp_path, monkeypatch, form):
    monkeypatch.delenv("RAY_ADDRESS", raising=False)
    spec = f"+experiment={tmp_path / 'shared.yaml'}"
    (tmp_path / "shared.yaml").write_text(form.format("head.example:6379"))
    with pytest.raises(UsageError, match=r"would get your Ray token.*shared\.yaml"):
        planned(spec)
    assert planned(spec, "executor.address=head.example").address == "head.example:6379"
    assert planned(spec, "executor.address=null").address is None
    assert planned(spec, "executor=local").address is None
    monkeypatch.setenv("RAY_ADDRESS", "head.example:6379")
    assert planned(spec).address == "head.example:6379"
    assert planned().address is None
    (tmp_path / "shared.yaml").write_text(form.format("127.0.0.1:7000"))
    assert planned(spec).address == "127.0.0.1:7000"


@pytest.fixture
def port(monkeypatch):
    """A loopback port that is ours, and closed until the test listens."""
    monkeypatch.setenv("RAY_AUTH_TOKEN", "secret")
    monkeypatch.delenv("RAY_AUTH_MODE", raising=False)
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield bound


def address_of(port):
    return f"127.0.0.1:{port.getsockname()[1]}"


def test_a_closed_port_is_one_error_and_makes_no_file(port, tmp_path):
    keys = "scheme=elgamal", f"executor.address={address_of(port)}"
    said = pairbench(*keys, cwd=tmp_path, status=2).stderr
    assert said.startswith(f"error: {keys[1]} is unreachable: connection refused")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("answer", "said"), [(b"", "nothing answered"), (b"HTTP/1.1 400\r\n", "not the head of a Ray")]
)
def test_a_silent_or_foreign_port_gets_no_token(port, monkeypatch, answer, said):
    heard = []

    def serve():
        with port.accept()[0] as link:
            link.sendall(answer)
            heard.extend(iter(lambda: link.recv(4096), b""))

    monkeypatch.setattr(connection, "_PATIENCE", 2 if answer else 0.2)
    port.listen()
    (server := threading.Thread(target=serve)).start()
    with pytest.raises(UsageError, match=said), connection.connected(address_of(port)):
        pass
    server.join()
    assert heard
    assert b"secret" not in b"".join(heard)


def test_a_missing_token_is_named_before_anything_is_sent(port, monkeypatch, tmp_path):
    monkeypatch.delenv("RAY_AUTH_TOKEN")
    monkeypatch.delenv("RAY_AUTH_TOKEN_PATH", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    missing = pytest.raises(UsageError, match=r"needs the cluster's token, but .*\.ray/auth_token")
    with missing, connection.connected(address_of(port)):
        pass


def test_a_node_with_other_sources_is_refused(monkeypatch):
    ask = survey.question("auto")
    survey.check_package(ask(), "127.0.0.1")
    monkeypatch.setattr(survey, "sources_hash", lambda: "edited")
    with pytest.raises(
        UsageError, match=f"has pairbench {version('pairbench')} from other sources"
    ):
        survey.check_package(ask(), "127.0.0.1")


def test_a_level_that_the_cpu_lacks_is_refused(monkeypatch):
    monkeypatch.setattr(_native, "available_arithmetic", lambda: ["portable"])
    with pytest.raises(UsageError, match="arithmetic=ifma needs instructions"):
        describe_host("ifma")
    assert "arithmetic=ifma" in survey.describe("ifma")["unfit"]


@pytest.mark.slow
def test_the_forced_level_is_the_one_that_runs_and_is_shown(tmp_path):
    check = "assert __import__('runner._native')._native.arithmetic() == 'portable'"
    scaffold(tmp_path, "mine", edits=[("t = rng.scalar()", f"{check}; t = rng.scalar()")])
    rows = measure("scheme=mine", "n=4", "arithmetic=portable", cwd=tmp_path)
    assert only(rows, operation="encrypt", metric="time")["status"] == "ok"
    assert "portable" in pairbench("runs", cwd=tmp_path).stdout


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("PAIRBENCH_CACHE", str(tmp_path / "cache"))
    (folder := tmp_path / "project").mkdir()
    return folder


def test_plugins_travel_with_links_and_outside_headers_and_compile_once(project, monkeypatch):
    include = '#include "../../../common/near.hpp"\n#include <broadcast/family.hpp>'
    folder = scaffold(project, "mine", "c++", edits=[("#include <broadcast/family.hpp>", include)])
    for name, text in {"near.hpp": '#include "far.hpp"', "far.hpp": "// far", "notes": ""}.items():
        (project / "common").mkdir(exist_ok=True)
        (project / "common" / name).write_text(text)
    (project / "table.bin").write_text("linked")
    (folder / "table.bin").symlink_to(project / "table.bin")
    (folder / ".env").write_text("hidden")
    compiler = project.parent / "compiler"
    compiler.write_text(f'#!/bin/sh\necho >> "{compiler}.log"\nexec c++ -E "$@"\n')
    compiler.chmod(0o755)
    monkeypatch.setenv("CXX", str(compiler))

    sent = shipment.pack(["mine", "group:mine"], load_catalog(project))
    project.rename(project.with_name("elsewhere"))
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(lambda _: (shipment.unpack(sent), shipment.build(sent))[1], "ab")
    assert first == second
    assert first["group:mine"].wraps.library == first["mine"].library
    assert (project.parent / "compiler.log").read_text() == "\n"
    assert shipment.unpack(sent) == []
    assert sent.on_node(str(folder / "table.bin")).read_text() == "linked"
    assert not [path for path in sent.files if path.endswith((".env", "common/notes"))]


def test_own_plugins_stay_behind_unless_used_and_have_a_limit(project):
    folder = scaffold(project, "mine")
    with (folder / "huge.bin").open("w") as file:
        file.truncate(shipment.MAX_BYTES)
    catalog = load_catalog(project)
    assert not [path for path in shipment.pack(["elgamal"], catalog).files if str(project) in path]
    with pytest.raises(PluginError, match=r"the most that travels to a cluster, at .*huge\.bin"):
        shipment.pack(["mine"], catalog)
