"""The sanitizers do catch a plugin's faults, in the processes in which plugins run."""

import os
import sys
from pathlib import Path

import pytest

from runner.sdk import use_curve
from tests.support.plugins import scaffold

if "PAIRBENCH_SANITIZED_CORE" not in os.environ:
    pytest.skip("`make sanitize` runs these", allow_module_level=True)

from tests.sanitizers.build import FOLDER
from tests.sanitizers.watch import watch

# Without sanitizers, none of them changes a result.
FAULTS = """
    const std::string fault = std::getenv("FAULT");
    std::vector<Word> words(3);
    words.reserve(8);
    volatile Word sink = 0;
    volatile Index past = 3;
    if (fault == "overflow") sink = bases.packed().slot(bases.size())[0];
    if (fault == "spare capacity") sink = words.data()[past];
    if (fault == "index") sink = words[past];
    if (fault == "shift") sink = Word{1} << (61 + past);
"""
CHECK = ["check", "planted"]
MEASURE = ["scheme=planted", "curve=bn254", "executor=local", "profile=quick", "workers=1"]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("planted")
    scaffold(
        folder, "planted", "c++", "primitives", [("    G1 result;", FAULTS + "    G1 result;")]
    )
    return lambda arguments: watch(
        [sys.executable, "-m", "runner", *arguments], cwd=folder, capture_output=True, text=True
    )


def test_only_the_sanitized_core_is_loaded():
    use_curve("bn254")
    maps = Path("/proc/self/maps").read_text().splitlines()
    files = {Path(line.split(maxsplit=5)[5]) for line in maps if "libpairbench" in line}
    assert files == {FOLDER / "lib/libpairbench.so"}


def test_without_a_fault_nothing_is_found(run, monkeypatch):
    monkeypatch.setenv("FAULT", "none")
    process, reports = run(CHECK)
    assert (process.returncode, reports) == (0, [])


@pytest.mark.parametrize(
    ("arguments", "fault", "finding"),
    [
        (CHECK, "overflow", "heap-buffer-overflow"),
        (CHECK, "spare capacity", "container-overflow"),
        (CHECK, "index", "__glibcxx_assert_fail"),
        (CHECK, "shift", "__ubsan_handle_shift_out_of_bounds"),
        (MEASURE, "overflow", "heap-buffer-overflow"),
    ],
)
def test_a_planted_fault_is_reported_with_its_place(run, monkeypatch, arguments, fault, finding):
    monkeypatch.setenv("FAULT", fault)
    process, reports = run(arguments)
    assert process.returncode == 1
    assert reports
    assert all(finding in report and "planted/scheme.cpp" in report for report in reports)
