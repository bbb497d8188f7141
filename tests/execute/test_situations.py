"""What misleads a harness: flaky plugins, slow calls, and a heavy or confined driver."""

import json
import os
import subprocess
import sys

import pytest

from runner import load_rows
from tests.support.commands import QUICK, measure, only, pairbench
from tests.support.plugins import scaffold

pytestmark = pytest.mark.slow

DECRYPT = "return pair(header.C[S.rank(i)], sk.d)"
ENCRYPT = "t = rng.scalar()"
NAP = {
    "family.yaml": "{title: Naps, operations: {nap: []}}",
    "workload.py": (
        "from runner.sdk.workload import Trial, Workload\n"
        "class Naps(Workload):\n"
        "    def measure(self):\n"
        "        self.bench.time('nap', lambda _: Trial((), lambda _: None))\n"
        "WORKLOAD = Naps\n"
    ),
    "sleeper/plugin.yaml": "{title: Sleeper, family: naps}",
    "sleeper/scheme.py": (
        "import time\n"
        "from runner.sdk import Plugin\n"
        "PLUGIN = Plugin()\n"
        "PLUGIN.operation('nap', lambda: time.sleep(5))\n"
    ),
}
HEAVY_DRIVER = (
    "import sys; held = b'x' * (500 << 20)\n"
    "from runner.cli.main import main; sys.exit(main(sys.argv[1:]))"
)


def test_plugin_that_throws_or_errs_on_its_7th_call_is_in_no_ranking_or_fit(tmp_path):
    seventh = f"self.calls.append(1)\n        {DECRYPT} ** (1 + (len(self.calls) == 7))"
    counter = "class FlakyScheme:", "class FlakyScheme:\n    calls = []"
    scaffold(tmp_path, "flaky", edits=[counter, (DECRYPT, seventh)])
    scaffold(tmp_path, "throws", edits=[(ENCRYPT, "t = 1 / 0")])
    keys = "scheme=flaky,throws,elgamal", "curve=bn254"
    rows = measure(*keys, "n=8,32,128", "subset=2", cwd=tmp_path, status=1)
    failed = {
        (row["scheme"], row["status"], row["value"]) for row in rows if row["scheme"] != "elgamal"
    }
    assert failed == {("flaky", "wrong", None), ("throws", "crashed", None)}

    def printed(*arguments):
        return json.loads(pairbench(*arguments, "--format", "json", cwd=tmp_path).stdout)

    best = {
        row["scheme"] for table in printed("show")["tables"] for row in table["rows"] if row["best"]
    }
    assert best <= {"elgamal"}
    advice = printed("recommend", *keys, "n=32", "subset=2", "--no-measure")
    assert [each["scheme"] for each in advice["ranking"]] == ["elgamal"]
    for name in ("flaky", "throws"):
        refused = pairbench(
            "predict", f"scheme={name}", "n=1k", "subset=2", "--no-measure", cwd=tmp_path, status=2
        )
        assert name in refused.stderr


def test_five_second_operation_has_one_sample_and_no_interval(tmp_path):
    for name, text in NAP.items():
        (path := tmp_path / "plugins/naps" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    row = only(measure("scheme=sleeper", cwd=tmp_path), operation="nap", metric="time")
    assert (row["samples"], row["ci_low"], row["ci_high"]) == (1, None, None)
    assert row["value"] >= 5


def test_heavy_local_driver_reads_the_memory_that_ray_does_on_one_cpu_in_a_long_folder(tmp_path):
    folder = tmp_path / "long name é".ljust(max(11, 119 - len(str(tmp_path))), "x")
    folder.mkdir()
    cpu = max(os.sched_getaffinity(0))
    pinned = f"assert __import__('os').sched_getaffinity(0) == {{{cpu}}}\n        {ENCRYPT}"
    scaffold(folder, "mine", edits=[(ENCRYPT, pinned)])
    options = {
        "cwd": folder,
        "env": os.environ | {"TMPDIR": str(folder)},
        "preexec_fn": lambda: os.sched_setaffinity(0, {cpu}),
    }
    keys = "scheme=mine", "n=[200,300]", "subset=2"
    pairbench(*keys, "profile=quick", "db=ray.sqlite", **options)
    command = [sys.executable, "-c", HEAVY_DRIVER, *keys, *QUICK, "db=local.sqlite"]
    subprocess.run([*command, "limits.memory=400MiB"], check=True, capture_output=True, **options)

    def memory(name):
        rows = load_rows(folder / f"{name}.sqlite")
        assert {row["status"] for row in rows} == {"ok"}
        return [only(rows, operation="setup", metric="memory", n=n)["value"] for n in (200, 300)]

    assert memory("local") == pytest.approx(memory("ray"), rel=0.01)
    assert (
        '"workers": 1'
        in pairbench("runs", "--db", "ray.sqlite", "--format", "json", cwd=folder).stdout
    )
