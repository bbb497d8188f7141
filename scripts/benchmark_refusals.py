"""Times the command on input past each limit of docs/reference/limits.md. Use an idle machine.

Arguments keep only the inputs whose names hold one of them. It exits with 1 if an input is not
refused for its limit, or if the refusal takes 2 s or 300 MiB. No peak reads lower than this
script's own.
"""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

MOST_SECONDS, MOST_MIB = 2, 300


@dataclass(frozen=True)
class Input:
    said: str  # part of the refusal
    arguments: list[str]
    files: dict[str, str] = field(default_factory=dict)


def many(form: str, count: int, between: str = "") -> str:
    return between.join(form.format(number) for number in range(1, count + 1))


def typed(said: str, *arguments: str) -> Input:
    return Input(said, ["scheme=broadcast", "dry_run=true", *arguments])


def saved(said: str, text: str, *arguments: str) -> Input:
    return Input(said, [*typed(said, *arguments).arguments, "+experiment=a.yaml"], {"a.yaml": text})


def chain(said: str, text: str) -> Input:
    files = {f"{i}.yaml": f"defaults: [{i + 1}]\n{text}" for i in range(40)}
    return Input(said, ["+experiment=0.yaml"], files)


def inputs() -> dict[str, Input]:
    long_list = f"n: [{many('{}k', 59_000, ', ')}]"
    entries = "cases:\n" + many("- {{n: {0}k, subset: {0}}}\n", 9_999)
    wide_policy = many("a{}", 10_000, " or ")
    row = f"[{'1ms,' * 200}1ms]"
    claim = (
        "title: a\ncitation: a\nmachine: a\ngrid: [{n: 1}]\nconclusion: {says: a, rests_on: a}\n"
        "claims: {a: {says: a, source: a, tests: [%s]}}"
    )
    return {
        "no limit: a typed mistake": typed("is zero", "n=0"),
        "no limit: a saved mistake": saved("is zero", "n: 0"),
        "file size": saved("1 MiB", "#" * (2**20 + 1)),
        "nesting, saved": saved("20 levels", "n: " + "[" * 500_000),
        "nesting, typed": typed("20 levels", "n=" + "[" * 100_000),
        "aliases": saved("aliases", f"n: &a [{'1,' * 999}1]\nsubset: [{'*a,' * 100_000}]"),
        "values in a list": saved("60,000 values", f"n: [{many('{}k', 100_000, ', ')}]"),
        "values in cases": saved("60,000 values", "cases:\n" + many("- {{n: {}}}\n", 60_000)),
        "values in several files": chain("60,000 values", long_list),
        "files": chain("32 files", ""),
        "entries of cases": saved("10,000 entries", "cases:\n" + many("- {{n: {}}}\n", 19_000)),
        "bounds": saved("100 bounds", "max:\n" + many("  c{}: 1\n", 29_000)),
        "references": saved("too far", f"description: {'a' * 1000}\ndb: {'${description}' * 101}"),
        "values of one key": saved("100,000 values", "n: " + "1," * 500_000),
        "values of all keys": typed(
            "300,000", *(f"{key}=range(1,1e5)" for key in ("n", "subset", "depth", "bits"))
        ),
        "cases, from ranges": typed("cases", "n=range(1,1e5)", "subset=range(1,1e5)"),
        "cases, from a list": saved("cases", long_list),
        "cases, from entries": saved("cases", entries + "- {n: 'range(1,20000)'}"),
        "cases, from typed entries": typed(
            "cases", "subset=1,2", f"cases=[{many('{{n:{}}}', 10_001, ',')}]"
        ),
        "cases, from a multirun": saved("cases", entries, "-m", "seed=range(1000)"),
        "specs": typed("specs", "-m", "seed=range(1e5)"),
        "count": typed("too large", "n=2^63"),
        "count, after a long list": saved("too large", f"depth: [{many('{}k', 59_000, ',')},2^63]"),
        "exponent": typed("power of a power", "n=10^10^10"),
        "policy length": saved("200,000 characters", "policy: " + "a" * 10**6),
        "policy attributes": saved("10,000 attributes", f"policy: {wide_policy} or a"),
        "policy depth": typed("100 brackets", "policy=" + "(" * 100_000),
        "cost": typed("16 parts", "minimize=" + "encrypt+" * 10_000 + "encrypt"),
        "rounds": typed("1,000", "profile.rounds=1001"),
        "timeout": typed("480h", "limits.timeout=481h"),
        "sites": Input(
            "200 sites",
            ["scheme=threshold", "network=a", "dry_run=true"],
            {"conf/network/a.yaml": "round_trip:\n" + many("  s{}: " + row + "\n", 201)},
        ),
        "formula": Input(
            "200 characters",
            ["scheme=probe"],
            {
                "plugins/broadcast/probe/scheme.py": "",
                "plugins/broadcast/probe/plugin.yaml": "title: a\nfamily: broadcast\nmemory: "
                + "n+" * 500_000,
            },
        ),
        "rows of a claim": Input(
            "100 items",
            ["reproduce", "a"],
            {"conf/claims/a.yaml": claim % f"{{order: {{n: [{many('{}', 59_000, ',')}]}}}}"},
        ),
        "lines of a CSV file": Input(
            "20,000 lines", ["show", "--peers", "a.csv"], {"a.csv": "a\n" * 500_000}
        ),
    }


def refuse(given: Input) -> tuple[str, float, float, int]:
    """What went wrong, if anything; seconds of wall and CPU time; and the peak in MiB."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in given.files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text)
        began = time.monotonic()
        command = [sys.executable, "-m", "runner", *given.arguments]
        with subprocess.Popen(
            command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
        ) as process:
            assert process.stderr is not None
            said = process.stderr.read()
            _, status, used = os.wait4(process.pid, 0)
        wall = time.monotonic() - began
    is_refused = os.waitstatus_to_exitcode(status) == 2 and given.said in said
    fault = "" if is_refused else f"not refused for its limit: {said[-300:]!r}"
    return fault, wall, used.ru_utime + used.ru_stime, used.ru_maxrss >> 10


def main() -> int:
    failed = False
    print(f"{'':28}{'wall s':>7}{'CPU s':>7}{'MiB':>5}")
    for name, given in inputs().items():
        if any(word in name for word in sys.argv[1:] or [""]):
            fault, wall, cpu, peak = refuse(given)
            fault = fault or ("over" if wall >= MOST_SECONDS or peak >= MOST_MIB else "")
            print(f"{name:28}{wall:7.2f}{cpu:7.2f}{peak:5}  {fault}".rstrip(), flush=True)
            failed |= bool(fault)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
