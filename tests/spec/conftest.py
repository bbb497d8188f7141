"""A small catalog of its own, so that these tests do not change with the built-in plugins."""

from dataclasses import replace
from textwrap import dedent

import pytest

from runner.catalog.discovery import load_catalog
from runner.cli.main import main
from runner.spec import compose
from runner.spec.plan import make_plan
from tests.support.folders import contents

PLUGINS = {
    "cast/family.yaml": """
        title: Broadcast
        parameters:
          n: {kind: count, default: 1000}
          subset: {kind: share, of: n, default: 10%}
          message_size: {kind: bytes, default: 32}
          traitors: {kind: count, max: n}
        operations:
          setup: [n]
          keygen: []
          encrypt: [n, subset, message_size]
          trace: [n, traitors]
        objects:
          header: [n, subset]
        """,
    "cast/paired/plugin.yaml": """
        title: Needs a pairing
        family: cast
        curves: [bn254, bls12_381, bn_snark]
        options:
          row_length: {kind: count, max: n}
        costs: {setup: O(n), encrypt: O(subset), header: O(n^2)}
        memory: 700 * n
        """,
    "cast/plain_one/plugin.yaml": """
        title: Needs no pairing
        family: cast
        curves: [p256, bn254]
        """,
    "cast/picky/plugin.yaml": """
        title: Serves everyone or no one
        family: cast
        curves: [bn254]
        parameters:
          n: {max: 10k}
          subset: {equals: n, reason: it cannot revoke}
        options:
          groups: {kind: choice, choices: [plain, swapped], default: plain}
        """,
    "quorum/family.yaml": """
        title: Threshold
        parameters:
          n: {kind: count, default: 4}
          threshold: {kind: share, of: n, default: 50%}
          faulty: {kind: count, min: 0, default: 0}
          label: {kind: text, default: none}
          batched: {kind: flag, default: no}
        operations:
          combine: [n, threshold, faulty, label, batched]
        """,
    "quorum/curveless/plugin.yaml": "{title: Has no curve, family: quorum}",
    "basics/family.yaml": "{title: Basics, operations: {mul: []}}",
    "basics/basics/plugin.yaml": "{title: Basics, family: basics, curves: [bn254, p256]}",
}


@pytest.fixture(scope="session")
def plugin_root(tmp_path_factory):
    root = tmp_path_factory.mktemp("plugins")
    for name, text in PLUGINS.items():
        path = root / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(dedent(text))
        if path.name == "plugin.yaml":
            path.with_name("scheme.py").touch()
    return root


@pytest.fixture(scope="session")
def merge_once():
    """Hydra sees keys but no values, so most tests give it the same slow work."""
    merge, merged = compose._merge, {}

    def remembered(*arguments):
        if (key := repr(arguments)) not in merged:
            merged[key] = merge(*arguments)
        return merged[key]

    return remembered


@pytest.fixture(scope="session")
def loaded(plugin_root):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("runner.catalog.discovery.BUILTIN_PLUGINS", plugin_root)
        patch.setattr("runner.catalog.discovery.entry_points", lambda group: [])
        return load_catalog(plugin_root)


@pytest.fixture
def catalog(loaded, merge_once, tmp_path, monkeypatch):
    monkeypatch.setattr(compose, "_merge", merge_once)
    monkeypatch.chdir(tmp_path)
    return replace(loaded, cwd=tmp_path)


@pytest.fixture
def plan(catalog):
    return lambda *arguments: make_plan(list(arguments), catalog)


@pytest.fixture
def refusal(catalog, tmp_path, monkeypatch, capsys):
    """The one message with which a command line exits with 2, having changed no file."""
    monkeypatch.setattr("runner.cli.verbs.run.load_catalog", lambda: catalog)

    def refused(*arguments):
        before = contents(tmp_path)
        assert main(list(arguments)) == 2
        printed, said = capsys.readouterr()
        assert (printed, contents(tmp_path)) == ("", before)
        message, *fix = said.removesuffix("\n").split("\n")
        assert message.startswith("error: ")
        assert fix and all(line.startswith("  ") for line in fix), said
        return said

    return refused


@pytest.fixture
def values(plan):
    """The distinct values that a parameter takes in a plan, in ascending order."""

    def taken(key, *arguments):
        return sorted({case.params[key] for job in plan(*arguments).jobs for case in job.cases})

    return taken


@pytest.fixture
def save(tmp_path):
    """Writes an experiment, or any other file below conf/."""

    def saved(content, name="experiment/mine.yaml"):
        path = tmp_path / "conf" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
        return f"+experiment={path.stem}"

    return saved
