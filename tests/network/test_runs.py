import pytest

from runner.results.reading import export_rows
from tests.support.commands import QUICK, measure, only, pairbench


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("network")
    cases = (
        "cases=[{scheme:[sg02,bls04,cks05,ste,frost]},"
        "{scheme:sg02,rate:[1,1M]},{scheme:bz03,checking:batch},"
        "{scheme:[sg02,tdh_elgamal],faulty:2,fault:[silent,bad_shares]},{scheme:sg02,faulty:[3,5]}]"
    )
    printed = pairbench(*QUICK, "n=7", "network=global", cases, cwd=folder).stdout
    return export_rows(folder / "results.sqlite"), printed


def request(run, scheme, operation="request", **changes):
    wanted = {"rate": 0, "faulty": 0, "fault": "silent"} | changes
    return {
        row["metric"]: row
        for row in run[0]
        if (row["scheme"], row["operation"]) == (scheme, operation)
        and wanted.items() <= row["params"].items()
    }


@pytest.mark.parametrize("scheme", ["sg02", "bls04", "cks05", "ste"])
@pytest.mark.slow
def test_each_family_gets_latencies_that_no_message_could_beat(run, scheme):
    rows = request(run, scheme)
    first, quorum, everyone = (
        rows[f"latency_{name}"]["value"] for name in ("first", "quorum", "all")
    )
    # The round trips to the third, fifth and last of the seven sites.
    assert (0.020 < first < quorum < everyone) and quorum > 0.112 and everyone > 0.191
    assert rows["throughput"]["value"] == rows["capacity"]["value"] > 0
    assert {row["origin"] for row in rows.values()} == {"simulated"}
    assert only(run[0], scheme=scheme, operation="combine", metric="time")["origin"] == "measured"


def test_stages_are_those_that_the_scheme_has(run):
    def work(scheme, **changes):
        stages = request(run, scheme, "stage", **changes)
        return [name for name in stages if name not in ("deliver", "queue", "wait", "reply")]

    checked = ["share", "deserialize_share", "verify_share", "combine"]
    assert work("cks05") == checked
    assert work("sg02") == ["deserialize", "verify_ciphertext", *checked]
    assert work("tdh_elgamal", faulty=2) == ["deserialize", "share", "deserialize_share", "combine"]
    assert work("bz03")[-2:] == ["verify_shares", "combine"]


def test_throughput_follows_the_rate_up_to_saturation(run):
    low, high = request(run, "sg02", rate=1), request(run, "sg02", rate=10**6)
    assert low["throughput"]["value"] == 1
    assert high["throughput"]["value"] == high["capacity"]["value"] < 10**6
    assert high["latency_quorum"]["value"] > low["latency_quorum"]["value"]
    assert "saturated" in high["latency_quorum"]["flags"]
    assert "saturated" not in low["latency_quorum"]["flags"]


@pytest.mark.parametrize(
    ("scheme", "fault"), [("sg02", "silent"), ("sg02", "bad_shares"), ("tdh_elgamal", "silent")]
)
def test_with_f_faulty_nodes_the_quorum_is_all_the_others(run, scheme, fault):
    rows = request(run, scheme, faulty=2, fault=fault)
    assert rows["latency_quorum"]["value"] == rows["latency_all"]["value"] > 0.124


def test_with_more_than_f_faulty_nodes_there_is_no_quorum(run):
    rows = request(run, "sg02", faulty=3)
    assert "latency_first" in rows and "latency_quorum" not in rows


@pytest.mark.parametrize(
    ("scheme", "changes", "reason"),
    [
        ("frost", {}, "two rounds"),
        ("tdh_elgamal", {"faulty": 2, "fault": "bad_shares"}, "not robust"),
        ("sg02", {"faulty": 5}, "leaves 2 of 7 members, fewer than threshold=3"),
    ],
)
def test_what_cannot_complete_is_skipped_with_its_reason(run, scheme, changes, reason):
    (row,) = request(run, scheme, **changes).values()
    assert (row["status"], row["value"]) == ("skipped", None)
    assert reason in row["reason"]


def test_the_comparison_marks_what_is_simulated(run):
    for text in "request (simulated)", "stage (simulated)", "latency_quorum", "throughput":
        assert text in run[1]


def test_shares_that_come_before_their_request_are_used(tmp_path, detour):
    rows = measure("scheme=cks05", "n=4", "network=detour", cwd=tmp_path)
    assert only(rows, metric="early_shares")["value"] == 1
    assert only(rows, metric="latency_all")["value"] > 0.8
