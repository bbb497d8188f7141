"""Results files made through the recorder from synthetic reports."""

from runner.execute.recorder import Recorder
from runner.execute.resuming import PluginRecord
from runner.jobs import Case, Effort, Job, Plan
from runner.reports import CaseReport, Reading

EFFORT = Effort("standard", rounds=6, warm_up=0.02, shortest_sample=0.001, samples=10, budget=2)
HOST = {
    "name": "bench",
    "cpu": "Example CPU",
    "cpu_features": ["avx2"],
    "cores": 2,
    "memory": 8 << 30,
    "system": "Linux",
    "governor": None,
}
FAMILY = {
    "title": "Broadcast encryption",
    "description": "One ciphertext for a chosen subset of users.",
    "parameters": {
        "n": {"kind": "count", "title": "users"},
        "subset": {"kind": "share", "title": "recipients"},
    },
    "operations": {"setup": ["n"], "encrypt": ["n", "subset"], "decrypt": ["n", "subset"]},
    "objects": {"header": ["n", "subset"]},
    "derived": {},
    "headline": ["setup", "encrypt", "decrypt", "header"],
}


def card(name, **changes):
    return {
        "name": name,
        "family": "broadcast",
        "title": name.title(),
        "citation": "A. Author, 2005",
        "language": "c++",
        "curves": ["bn254", "p256"],
        "features": ["constant_header"],
        "requirements": ["trusted_setup"],
        "security": {"notion": "IND-CPA", "assumption": "DDH", "model": "standard"},
        "caveats": [],
        "costs": {"header": "O(1)"},
        "options": {},
        "provenance": "",
        "family_info": FAMILY,
        "terms": {
            "constant_header": {"title": "Constant header", "description": "It never grows."},
            "trusted_setup": {"title": "Trusted setup", "description": "A dealer makes keys."},
        },
        "curve_security": {"bn254": 100, "p256": 128},
    } | changes


def job(scheme="alpha", n=1000, subsets=(100,), curve="bn254", effort=EFFORT, **settings):
    cases = []
    for subset in subsets:
        params = {"n": n, "subset": subset} | settings.get("options", {})
        shared = {} if cases else {"setup": {k: v for k, v in params.items() if k != "subset"}}
        cases.append(Case(params, shared | dict.fromkeys(["encrypt", "decrypt", "header"], params)))
    return Job(scheme, "broadcast", curve, cases, effort, **settings)


def plan(path, jobs, skipped=(), resume=False, description=""):
    return Plan(
        list(jobs),
        list(skipped),
        [{}],
        "demo",
        description,
        [],
        str(path),
        "local",
        1,
        resume,
        False,
    )


def plugins(planned, cards=(), fingerprint="build"):
    given = {snapshot["name"]: snapshot for snapshot in cards}
    names = {item.scheme for item in [*planned.jobs, *planned.skipped]}
    return {
        name: PluginRecord(given.get(name) or card(name), f"{fingerprint}-source", fingerprint)
        for name in sorted(names)
    }


def start(path, jobs, *, cards=(), host=HOST, fingerprint="build", **options):
    planned = plan(path, jobs, **options)
    return Recorder(
        planned,
        command=["+experiment=demo"],
        host=host,
        environment={"compiler": "g++ 12", "libraries": {"mcl": "3.08"}},
        plugins=plugins(planned, cards, fingerprint),
    )


def timed(operation, params, seconds, number=0):
    """Ten samples whose median is `seconds`, moved by 0.2% for each round."""
    values = [seconds * (1 + 0.002 * (number - 2.5))] * 10
    return [Reading(operation, metric, "s", params, values) for metric in ("time", "cpu_time")]


def report(planned, case=0, number=0, seconds=0.01, size=96, extra=(), **fields):
    readings = list(extra)
    for name, params in planned.cases[case].reports.items():
        if name != "header":
            readings += timed(name, params, seconds, number)
        elif number == 0:
            readings.append(Reading(name, "size", "B", params, [size], exact=True))
    return CaseReport(case, number, "ok", readings=readings, **fields)


def measure(recorder, index, planned, **values):
    """Records every round that the job still lacks."""
    for case in range(len(planned.cases)):
        for number in sorted(set(range(planned.effort.rounds)) - recorder.rounds_done(index, case)):
            recorder.record(index, report(planned, case, number, **values), concurrent_jobs=1)


def write_run(path, jobs, seconds=lambda job: 0.01, size=lambda job: 96, **options):
    recorder = start(path, jobs, **options)
    for index, planned in enumerate(jobs):
        measure(recorder, index, planned, seconds=seconds(planned), size=size(planned))
    recorder.finish("finished")
    return recorder.run_id
