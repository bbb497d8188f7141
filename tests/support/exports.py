"""Results files for the tests of tables, figures and reports."""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace

from runner.jobs import Case, Job
from runner.reports import CaseReport
from tests.support.results import EFFORT, FAMILY, HOST, card, job, measure, start, write_run

HOSTILE = (
    r"[1]$\nosuch$ \input{x}^^5c%&#_~}]--><script>alert(1)</script><img src=x>"
    "\"'{{7*7}}\x1b[31m\n\né日\uffff"
)
_SPEEDS = {"alpha": 1e-6, "beta": 4e-6, "gamma": 1e-7}


def set_needs(path, **needs):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE runs SET specs = ?", [json.dumps([needs | {"security": [100]}])])


def write_sweep(path):
    """alpha is faster than beta and has the longer header. gamma is the fastest, and broken."""
    jobs = [
        job(name, n, (n // 10,), "p256" if name == "beta" else "bn254")
        for name in _SPEEDS
        for n in (1000, 10_000, 100_000)
    ]
    write_run(
        path,
        jobs,
        seconds=lambda each: _SPEEDS[each.scheme] * each.cases[0].params["n"],
        size=lambda each: 2048 if each.scheme == "alpha" else 96,
        cards=[card("gamma", caveats=[{"kind": "broken", "note": "Anyone can decrypt."}])],
    )
    set_needs(path, minimize="encrypt", max={"decrypt": "1s"})
    return path


def write_hostile(path):
    """Every text that a file can hold is HOSTILE."""
    parameters = {"n": {"kind": "count", "title": HOSTILE}, HOSTILE: {"kind": "choice"}}
    family = FAMILY | {
        "title": HOSTILE,
        "parameters": parameters,
        "operations": {HOSTILE: list(parameters)},
        "objects": {},
        "headline": [HOSTILE],
    }
    texts = dict.fromkeys(["title", "citation", "language", "family"], HOSTILE)
    caveats = [{"kind": HOSTILE, "note": HOSTILE * 40}]
    names = [HOSTILE, f"_{HOSTILE}"]
    cards = [card(name, **texts, caveats=caveats, family_info=family) for name in names]
    grid = [{"n": n, HOSTILE: HOSTILE} for n in (10, 100, 1000)]
    jobs = [
        Job(name, HOSTILE, HOSTILE, [Case(params, {HOSTILE: params})], EFFORT)
        for name in names
        for params in grid
    ]
    host = HOST | {"name": HOSTILE, "cpu": HOSTILE}
    recorder = start(path, jobs, cards=cards, host=host, description=HOSTILE)
    for index, planned in enumerate(jobs[:-1]):
        measure(recorder, index, planned)
    recorder.record(len(jobs) - 1, CaseReport(0, 0, "crashed", reason=HOSTILE), concurrent_jobs=1)
    recorder.finish("finished")
    with closing(sqlite3.connect(path)) as connection, connection:
        values = [HOSTILE, json.dumps([HOSTILE]), json.dumps([{HOSTILE: HOSTILE}])]
        connection.execute("UPDATE runs SET experiment = ?, command = ?, specs = ?", values)
        values = [HOSTILE, json.dumps([HOSTILE])]
        connection.execute("UPDATE measurements SET unit = ?, flags = ?", values)
    return path


def write_wide(path, schemes, operations, sizes):
    """`encrypt` depends on n, and the other operations on nothing."""
    names = [f"a_long_operation_{index}" for index in range(operations)]
    declared = {"encrypt": ["n"]} | {name: [] for name in names}
    family = FAMILY | {"operations": declared, "objects": {}, "headline": list(declared)}
    cards = [card(f"scheme_{index}", family_info=family) for index in range(schemes)]
    cases = [
        Case({"n": n}, {"encrypt": {"n": n}} | {name: {} for name in names if n == 1})
        for n in range(1, sizes + 1)
    ]
    jobs = [
        Job(each["name"], "broadcast", "bn254", cases, replace(EFFORT, rounds=1)) for each in cards
    ]
    write_run(path, jobs, cards=cards)
    return path
