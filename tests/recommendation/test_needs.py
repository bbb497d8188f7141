"""Needs as they are typed, in a form, a file or a command."""

import json

import pytest

from runner.errors import UsageError
from runner.inputs.costs import CostNames
from runner.inputs.needs import read_needs, stored_fields
from runner.spec.plan import make_plan
from tests.support.plugins import builtin_catalog

NAMES = CostNames(frozenset({"encrypt", "decrypt"}), frozenset({"on_air"}), frozenset({"n"}))
TERMS = ["tracing", "adaptive", "trusted_setup"]


def test_needs_are_read_whatever_their_spelling_and_written_back():
    fields = {
        "require": "Tracing, adaptive,tracing",
        "avoid": ["trusted-setup"],
        "security": "128",
        "max.Decrypt": "10 ms",
        "max.on-air": "100KB",
        "max.decrypt.energy": "5mJ",
        "max.encrypt": "",
        "minimize": "encrypt + n * decrypt",
    }
    needs = read_needs(fields, NAMES, TERMS)
    assert (needs.require, needs.avoid) == (("tracing", "adaptive"), ("trusted_setup",))
    assert [(b.limit, b.unit) for b in needs.bounds] == [(0.01, "s"), (1e5, "B"), (0.005, "J")]
    assert str(needs.minimize) == "encrypt+n*decrypt"
    assert read_needs(needs.fields(), NAMES, TERMS) == needs
    assert read_needs(stored_fields(needs.as_spec() | {"security": [128]}), NAMES, TERMS) == needs


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"require": "traceing"}, "Did you mean tracing?"),
        ({"require": "tracing", "avoid": "tracing"}, "both required and avoided"),
        ({"require": {"a": "b"}}, "is not a list"),
        ({"minimise": "encrypt"}, "Did you mean minimize?"),
        ({"minimize": "encrypt+on_air"}, "encrypt is a time and on_air is a size"),
        ({"minimize": "encrypt+"}, "is not a cost"),
        ({"minimize": ["encrypt", "decrypt"]}, "must be one value"),
        ({"minimize": "m*encrypt"}, "no parameter that counts"),
        ({"minimize": "encrypt.size"}, "asks for the size of encrypt"),
        ({"max.decript": "1s"}, "Did you mean decrypt?"),
        ({"max.decrypt": "10KB"}, "is a size, but decrypt is a time"),
        ({"max.on_air": "10ms"}, "is a time, but on_air is a size"),
        ({"max.on_air": "10M"}, "is ambiguous"),
        ({"max.decrypt": "-1s"}, "is negative"),
        ({"max.decrypt": "soon"}, "is not a number"),
        ({"security": "high"}, "is not a number"),
    ],
)
def test_mistakes_are_named(fields, message):
    with pytest.raises(UsageError) as caught:
        read_needs(fields, NAMES, TERMS)
    assert message in str(caught.value)


def resolved(*arguments):
    (spec,) = make_plan(list(arguments), builtin_catalog()).specs
    return spec


def test_a_command_line_is_laid_over_a_files_needs_and_the_result_can_be_saved(tmp_path):
    file = tmp_path / "mine.yaml"
    file.write_text("scheme: elgamal\navoid: adaptive\nmax: {decrypt: 1s, header: 1KB}\n")
    typed = ["require=[tracing,revocation]", "max.header=null", "max.decrypt.memory=1MB"]
    spec = resolved(f"+experiment={file}", *typed, "minimize=encrypt+decrypt")
    assert stored_fields(spec) == {
        "require": ["tracing", "revocation"],
        "avoid": ["adaptive"],
        "max.decrypt": "1s",
        "max.decrypt.memory": "1MB",
        "minimize": "encrypt+decrypt",
    }
    file.write_text(json.dumps(spec))
    assert resolved(f"+experiment={file}") == spec


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("require: [tracin]", "mine.yaml"),
        ("max: 10ms", "as in max.decrypt=10ms"),
        ("cases: [{minimize: header}]", "cannot differ between cases"),
    ],
)
def test_a_mistake_in_a_file_stops_the_run_before_it_starts(tmp_path, line, message):
    (tmp_path / "mine.yaml").write_text(f"scheme: elgamal\n{line}\n")
    with pytest.raises(UsageError) as caught:
        resolved(f"+experiment={tmp_path / 'mine.yaml'}")
    assert message in str(caught.value)


def test_a_typed_cost_must_be_the_chosen_schemes_but_an_experiments_need_not():
    with pytest.raises(UsageError, match="names decrypt, which is neither"):
        resolved("scheme=sg02", "max.decrypt=1s")
    assert resolved("+experiment=ibbe_scaling", "scheme=primitives")["minimize"]
