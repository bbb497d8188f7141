"""No party's work is left out: its `preprocess`, and the tables that it relies on."""

from collections import Counter

import pytest

from runner.catalog.locate import locate
from runner.measure.loading import family_module
from runner.measure.seeds import derive_seed
from runner.results.preparations import preparations_for
from runner.sdk import read_counts, reset_counts
from runner.sdk.workload import Wrong
from tests.support.commands import measure, only
from tests.support.plugins import builtin_catalog, caller

SILENT = ["ste", "ste_cca", "ste_broadcast", "ste_flexible", "ste_forward", "sts"]
COMMITTEES = [
    name
    for name, scheme in builtin_catalog().schemes.items()
    if scheme.family.name in ("threshold", "signature", "coin")
]


class Tally:
    """Runs each script once, and adds up what its calls count."""

    def __init__(self, live):
        self._live = live
        self.counts, self.calls, self.sizes = {}, {}, {}

    def __getattr__(self, name):
        return getattr(self._live, name)

    def size(self, name, measure):
        self.sizes[name] = measure()

    def is_costly(self, *_):
        return False

    def time_calls(self, row, script, most=None):
        counts, calls = self.counts[row], self.calls[row] = Counter(), []

        def call(operation, *arguments, index=None, times=1):
            reset_counts()
            result = self._live._invoke(
                operation, arguments, derive_seed("check", "call", operation, index)
            )
            counts.update({name: times * value for name, value in read_counts().items()})
            calls.append(operation)
            return result

        script(0, call)


def preprocessing(name, n, members):
    bench = Tally(caller(name, "bn_snark", {"tree_depth": 2}, n=n))
    from plugins.threshold.silent.preprocess import Preprocessing
    from plugins.threshold.silent.users import Users

    users = Users(bench, 0)
    universe = users.universe(list(members))
    return bench, users, lambda: Preprocessing(bench, users, universe).measure()


@pytest.mark.parametrize("name", SILENT)
def test_preprocess_decodes_and_verifies_the_string_and_every_hint(name):
    bench, users, run = preprocessing(name, 7, [2, 3, 7])
    run()
    whole = bench.counts["preprocess"]
    hint = 8 if name == "ste_flexible" else 8 + 4
    assert whole["g1_decode"] >= 3 * hint + 9
    assert whole["g2_decode"] >= 9
    assert whole["final_exp"] == 1
    assert whole > bench.counts["verify_hints"] + bench.counts["aggregate_hints"]
    published = [("crs", users.crs), *(("hint", each) for each in users.hints([2, 3, 7]))]
    assert bench.sizes["preprocess_download"] == sum(len(bench.encode(*each)) for each in published)


def test_preprocess_is_wrong_if_a_hint_does_not_verify():
    _, users, run = preprocessing("ste", 7, [2, 3, 7])
    users._hints[3] = users.hint(2)
    with pytest.raises(Wrong, match="refuses"):
        run()


@pytest.mark.parametrize("name", ["ste", "ste_broadcast", "ste_flexible"])
def test_a_scaled_preprocess_counts_the_work_of_a_whole_one(name, monkeypatch):
    bench, _, run = preprocessing(name, 40, range(1, 37))
    run()
    whole, calls = bench.counts["preprocess"], bench.calls["preprocess"]
    from plugins.threshold.silent import preprocess

    monkeypatch.setattr(preprocess, "BATCH_POINTS", 12 * 40)
    monkeypatch.setattr(preprocess, "DECODED_POINTS", 5 * 40)
    run()
    scaled = bench.counts["preprocess"]
    assert calls.count("deserialize_hint") == 36
    assert bench.calls["preprocess"].count("deserialize_hint") == 5
    assert (whole["final_exp"], scaled["final_exp"]) == (1, 3)  # one equation for each batch
    bulk = [kind for kind, count in whole.items() if kind.startswith("g1_") and count >= 36 * 20]
    assert {"g1_decode", "g1_msm_terms"} <= set(bulk)
    for kind in bulk:
        assert scaled[kind] == pytest.approx(whole[kind], rel=0.02), kind


@pytest.mark.slow
def test_preprocess_has_a_figure_for_a_thousand_users(tmp_path):
    rows = measure("scheme=ste", "curve=bn_snark", "n=[15,1023]", "threshold=2", cwd=tmp_path)
    assert {row["status"] for row in rows} == {"ok"}
    for n in (15, 1023):
        decoded = only(rows, operation="preprocess", metric="count_g1_decode", n=n)
        assert decoded["value"] == n * (n + 5) + 2 * (n + 2)
        for operation in ("verify_hints", "aggregate_hints", "preprocess"):
            row = only(rows, operation=operation, metric="time", n=n)
            assert row["value"] > 0
            assert ("scaled" in row["flags"]) == (n == 1023)


@pytest.mark.parametrize("name", COMMITTEES)
def test_a_members_work_names_every_preparation_that_it_uses(name):
    scheme = builtin_catalog().scheme(name)
    curve = "rsa1024" if name == "sh00" else "bn254"
    bench = Tally(caller(name, curve, {"tree_depth": 2}, n=4, subset=4, threshold=3))
    workload = family_module(locate(scheme, builtin_catalog(), print), "workload").WORKLOAD(bench)
    bench.time = lambda *_, **__: None
    workload.stages_type(bench, workload.committee, 32).measure_member()
    card = scheme.snapshot()
    for row, calls in bench.calls.items():
        used = {operation for operation in calls if bench.has(f"prepare_{operation}")}
        assert used <= set(preparations_for(card, [row])), row
    if not bench.has("commit"):
        assert set(preparations_for(card, ["member_work"])) - {"commit"} == set(
            preparations_for(card, ["request"])
        )


def test_a_frost_coordinator_reads_the_commitments_and_writes_the_package():
    bench = Tally(caller("frost", n=4, threshold=3))
    from plugins.signature.workload import WORKLOAD

    workload = WORKLOAD(bench)
    workload.stages_type(bench, workload.committee, 32).measure_member()
    calls = Counter(bench.calls["member_work"])
    assert (calls["deserialize_commitment"], calls["serialize_signing_package"]) == (2, 1)
