"""Whatever a plugin does, its case gets a status and the other cases are stored."""

import json
import os

import pytest

from tests.support.commands import measure, only, pairbench, processes_marked
from tests.support.plugins import scaffold

DECRYPT = "return pair(header.C[S.rank(i)], sk.d)"
ENCRYPT = "t = rng.scalar()"


def before_encrypt(code):
    return [(ENCRYPT, f"{code}\n        {ENCRYPT}")]


FAULTS = {
    "bad_algebra": ([(DECRYPT, DECRYPT + " ** 2")], "wrong", "does not open"),
    "open_to_all": (
        [(DECRYPT, "return pk.Z"), ("pk.Z**t", "pk.Z")],
        "wrong",
        "an outsider decrypts",
    ),
    "seventh_call": (
        [
            ("class SeventhCallScheme:", "CALLS = []\n\n\nclass SeventhCallScheme:"),
            (DECRYPT, f"CALLS.append(1)\n        {DECRYPT} ** (1 + (len(CALLS) == 7))"),
        ],
        "wrong",
        "does not open",
    ),
    "throws": (before_encrypt("1 / 0"), "crashed", "ZeroDivisionError"),
    "exits": (before_encrypt("__import__('os')._exit(0)"), "crashed", "exited with status 0"),
    "unloadable": ([("PLUGIN = ", "PLUGIN = (")], "crashed", "SyntaxError"),
    "greedy": (before_encrypt("bytearray(1 << 30)"), "out_of_memory", "limits.memory"),
}


def statuses(rows, scheme):
    return {row["status"] for row in rows if row["scheme"] == scheme}


def test_faulty_plugins_get_their_statuses_and_no_timing(tmp_path):
    for name, (edits, _, _) in FAULTS.items():
        scaffold(tmp_path, name, edits=edits)
    segfault = "*static_cast<volatile int*>(nullptr) = 1;\n    const Fr t"
    scaffold(tmp_path, "segfaults", "c++", edits=[("const Fr t", segfault)])
    expected = FAULTS | {"segfaults": (None, "crashed", "Segmentation fault")}

    schemes = ",".join([*expected, "bgw05_special"])
    rows = measure(f"scheme={schemes}", "n=9", "limits.memory=500MiB", cwd=tmp_path, status=1)
    for name, (_, status, reason) in expected.items():
        row = only(rows, scheme=name)
        assert (row["status"], row["value"]) == (status, None), row
        assert reason in row["reason"]
    assert statuses(rows, "bgw05_special") == {"ok"}


def test_outsider_check_has_a_wrong_party_even_when_everyone_receives(tmp_path):
    scaffold(tmp_path, "open_to_all", edits=FAULTS["open_to_all"][0])
    (row,) = measure("scheme=open_to_all", "n=3", "subset=all", cwd=tmp_path, status=1)
    assert (row["status"], row["reason"]) == ("wrong", "a key from another setup decrypts")


def test_crash_in_one_case_spares_the_others_of_its_job(tmp_path):
    scaffold(tmp_path, "mine", edits=before_encrypt("len(S) == 50 and __import__('os').abort()"))
    rows = measure("scheme=mine", "n=100", "subset=[2,50,60]", cwd=tmp_path, status=1)
    encrypts = [only(rows, operation="encrypt", metric="time", subset=k) for k in (2, 50, 60)]
    assert [row["status"] for row in encrypts] == ["ok", "crashed", "ok"]


def test_hang_times_out_keeps_finished_cases_and_leaves_no_process(tmp_path):
    hang = "if len(S) == 50: __import__('os').fork(); __import__('time').sleep(600)"
    scaffold(tmp_path, "hangs", edits=before_encrypt(hang))
    keys = "scheme=hangs", "n=100", "subset=[2,50]", "limits.timeout=8"
    rows = measure(*keys, cwd=tmp_path, status=1)
    assert only(rows, operation="encrypt", metric="time", subset=2)["status"] == "ok"
    assert only(rows, subset=50)["status"] == "timeout"
    assert not processes_marked(tmp_path)


def test_plugin_that_prints_does_not_disturb_the_output(tmp_path):
    scaffold(tmp_path, "chatty", edits=before_encrypt("print('x' * 100_000)"))
    assert statuses(measure("scheme=chatty", "n=4", cwd=tmp_path), "chatty") == {"ok"}


def test_skipped_case_has_its_reason_and_exits_0(tmp_path):
    rows = measure("scheme=elgamal", "n=[10,100]", "subset=50", cwd=tmp_path)
    skipped = only(rows, n=10)
    assert (skipped["status"], skipped["value"]) == ("skipped", None)
    assert "more than n=10" in skipped["reason"]


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="needs a CPU to leave out")
@pytest.mark.slow
def test_jobs_stay_on_the_one_cpu_that_the_run_may_use(tmp_path):
    cpu = max(os.sched_getaffinity(0))
    scaffold(
        tmp_path,
        "mine",
        edits=before_encrypt(f"assert __import__('os').sched_getaffinity(0) == {{{cpu}}}"),
    )
    confined = {"preexec_fn": lambda: os.sched_setaffinity(0, {cpu})}
    measure("scheme=mine", "n=[4,5]", cwd=tmp_path, **confined)
    listed = pairbench("runs", "--format", "json", cwd=tmp_path).stdout
    assert '"workers": 1' in listed


@pytest.mark.parametrize("fault", ["1 / 0", "__import__('os')._exit(3)"])
@pytest.mark.slow
def test_next_case_reports_the_setup_when_the_first_fails(tmp_path, fault):
    scaffold(tmp_path, "mine", edits=before_encrypt(f"len(S) == 50 and {fault}"))
    rows = measure("scheme=mine", "n=100", "subset=[50,60,70]", cwd=tmp_path, status=1)
    assert only(rows, subset=50)["status"] == "crashed"
    assert only(rows, operation="setup", metric="time")["status"] == "ok"
    assert only(rows, operation="public_key")["value"] == 2 + 100 * 48 + 576  # on bls12_381


@pytest.mark.slow
def test_plugin_edited_between_rounds_is_not_pooled(tmp_path):
    scaffold(tmp_path, "mine", edits=before_encrypt("open(__file__, 'a').write('#')"))
    keys = "scheme=mine", "n=2", "executor=local", "--format", "json"
    (row,) = json.loads(pairbench(*keys, cwd=tmp_path, status=1).stdout)
    assert "scheme.py was edited during the run" in row["reason"]


def test_stray_files_neither_replace_the_workload_nor_stop_the_run(tmp_path):
    folder = scaffold(tmp_path, "mine")
    (folder.parent / "workload.py").write_text("raise SystemExit('a workload of my own')")
    (folder / ".#scheme.py").symlink_to("an editor's lock")
    assert statuses(measure("scheme=mine", "n=2", cwd=tmp_path), "mine") == {"ok"}
