"""All that a party does between its keys and the air is inside some row's clock."""

from importlib import import_module

import pytest

from runner.recommendation.steps import with_decoding
from runner.results.preparations import preparations_for
from runner.sdk.workload import Caller
from tests.support.commands import measure, only
from tests.support.plugins import builtin_catalog, caller, scaffold

SET_PARTS = ["encrypt", "serialize_ciphertext", "serialize_recipient_set"]


class WatchingBench:
    """Takes one sample of each operation, and notes whose `prepare` made its arguments."""

    key_loading, timeout = False, 600

    def __init__(self, plugin):
        self._plugin = plugin
        self._made = {}
        self.uses, self.timed_preparations = set(), set()

    def __getattr__(self, name):
        return getattr(self._plugin, name)

    def call(self, operation, *arguments, index=None):
        result = self._plugin.call(operation, *arguments, index=index)
        if operation.startswith("prepare_") and operation != "prepare_excerpt":
            self._made[id(result)] = operation.removeprefix("prepare_"), result
        return result

    def _timed(self, operation, *arguments, index=None):
        self.uses |= {(operation, self._made[id(a)][0]) for a in arguments if id(a) in self._made}
        return self.call(operation, *arguments, index=index)

    def time(self, operation, trial, most=None):
        if self.has(operation):
            if operation.startswith("prepare_"):
                self.timed_preparations.add(operation.removeprefix("prepare_"))
            arguments, verify, _ = trial(0)
            verify(self._timed(operation, *arguments, index=0))

    def time_calls(self, operation, script, most=None):
        script(0, self._timed)

    def clock(self, operation, *arguments):
        return self.call(operation, *arguments), 0

    def untimed(self, function):
        return function

    def _ignore(self, *arguments, **keywords):
        return False

    prepare = Caller.prepare
    size = report = skip = is_costly = _ignore


def card_of(scheme):
    return builtin_catalog().scheme(scheme).snapshot()


def value(rows, operation, metric="time", **params):
    return only(rows, operation=operation, metric=metric, **params)["value"]


@pytest.mark.parametrize(
    ("spec", "parts"),
    [
        (("scheme=bgw05_special", "n=30"), SET_PARTS),
        (("scheme=del07", "n=30"), SET_PARTS),
        (("scheme=gksw10", "n=4"), SET_PARTS),
        (("scheme=fabeo", "attributes=2"), SET_PARTS[:2]),
        (("scheme=lewko12", "depth=1"), SET_PARTS[:2]),
        (("scheme=freeman10", "bits=2"), SET_PARTS[:2]),
    ],
)
def test_sending_is_encrypting_and_encoding_all_that_goes_on_air(tmp_path, spec, parts):
    rows = measure(*spec, "curve=bn254", cwd=tmp_path)
    assert value(rows, "send") == pytest.approx(sum(value(rows, part) for part in parts))
    assert with_decoding(card_of(rows[0]["scheme"]), "encrypt") == "send"


def test_a_dense_set_is_listed_by_the_call_that_reads_it(tmp_path):
    """Listing takes eight bytes a member, which shows in the memory of the call that does it."""
    lists = "assert S[len(S) - 1]\n        "
    edits = [
        ("t = rng.scalar()", f"{lists}t = rng.scalar()"),
        ("return pair(header.C[S.rank(i)], sk.d)", f"{lists}return pair(header.C[0], sk.d)"),
        ("select(pk.h, S)", "pk.h[:1]"),
        ("rng.scalar(), rng.scalars(n)", "rng.scalar(), rng.scalars(1)"),
        ("msk.x[i - 1]", "msk.x[0]"),
    ]
    scaffold(tmp_path, "mine", edits=edits)
    rows = measure("scheme=mine", "n=50k", "subset=100%", "curve=bn254", cwd=tmp_path)
    assert min(value(rows, name, "memory") for name in ("encrypt", "decrypt")) >= 8 * 50_000


def test_a_receiver_of_a_dense_set_lists_only_its_own_row(tmp_path):
    rows = measure("scheme=bgw05_general", "n=40k", "subset=99%", "curve=bn254", cwd=tmp_path)
    assert value(rows, "decrypt", "memory") < 8 * 40_000 / 4


@pytest.mark.parametrize(("scheme", "parses"), [("fabeo", 1), ("lrzw09", 0)])
def test_a_member_pays_for_reading_the_policy_unless_it_is_hidden(scheme, parses):
    plugin = caller(scheme)
    from plugins.abe.deployment import Holders
    from plugins.abe.messages import Messages
    from plugins.abe.parties import System

    plugin.is_costly = lambda _: True
    messages = Messages(plugin, Holders(plugin, System.set_up(plugin, ["a"])), "a")
    timed = []

    def call(operation, *arguments):
        timed.append(operation)
        return plugin.call(operation, *arguments)

    messages.read(0, call)
    assert timed == [*["deserialize_access_policy"] * parses, "deserialize_ciphertext"]


def test_a_revocation_is_timed_from_the_authoritys_keys_to_the_members(tmp_path):
    rows = measure("scheme=yu19", "attributes=2", "n=2", "curve=bn254", cwd=tmp_path)
    for operation, whole, codec in (
        ("revoke", "send_notice", "serialize_notice"),
        ("refresh", "receive_notice", "deserialize_notice"),
    ):
        assert with_decoding(card_of("yu19"), operation) == whole
        assert value(rows, whole) == pytest.approx(value(rows, operation) + value(rows, codec))


@pytest.mark.parametrize("scheme", ["bsw07", "fame", "fabeo", "zlml18"])
def test_hashing_each_attribute_is_in_the_precomputation_that_an_operation_names(tmp_path, scheme):
    rows = measure(f"scheme={scheme}", "attributes=5", "curve=bn254", cwd=tmp_path)
    for operation in ("keygen", "send"):
        served = preparations_for(card_of(scheme), [operation])
        hashes = [
            row["value"]
            for row in rows
            if row["metric"] in ("count_g1_hash", "count_g2_hash")
            and row["params"].get("for") in served
        ]
        assert sum(hashes) >= 5


@pytest.mark.parametrize(
    ("scheme", "params"),
    [
        ("bgw05_special", {"n": 3, "subset": 2}),
        ("gw19", {"n": 3, "subset": 2}),
        ("gksw09", {"n": 2, "subset": 2, "traitors": 1, "decoder": "any_key"}),
        ("lrzw09", {"attributes": 1, "policy": "and", "n": 2}),
        ("yu19", {"attributes": 1, "policy": "and", "n": 2}),
        ("nishat", {"n": 2}),
        ("lewko12", {"depth": 1}),
        ("freeman10", {"bits": 2}),
    ],
)
def test_every_precomputation_that_a_timed_call_receives_is_attributed_to_it(scheme, params):
    bench = WatchingBench(caller(scheme, **params))
    family = builtin_catalog().scheme(scheme).family.name
    import_module(f"plugins.{family}.workload").WORKLOAD(bench).measure()
    assert bench.uses
    for operation, served in bench.uses:
        assert served in bench.timed_preparations
        assert preparations_for(card_of(scheme), [operation]) == (served,)
