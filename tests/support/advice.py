"""Synthetic files for the advisor, whose right answers are known."""

from dataclasses import replace
from math import ceil

from runner.execute.recorder import Recorder
from runner.jobs import Case, Job
from runner.recommendation.asking import needs_of, recommend
from runner.reports import CaseReport, Reading
from runner.results.reading import open_results
from tests.support.results import EFFORT, HOST, card, plan, plugins, timed

CASE = ["n", "subset"]
FAMILY = {
    "title": "Casting",
    "parameters": {
        "n": {"kind": "count", "default": "1000"},
        "subset": {"kind": "share", "of": "n", "default": "10%"},
    },
    "operations": {"setup": ["n"], "keygen": ["n"], "prepare": ["n"], "seal": CASE, "open": CASE},
    "objects": {"header": CASE},
    "derived": {"both": ["seal", "open"], "take": ["deserialize_header", "open"]},
    "headline": ["setup", "seal", "open", "header"],
}
SIZES = (1000, 10_000, 100_000)
USUAL = {"setup": 1, "keygen": 1e-3, "seal": 0.01, "open": 0.01, "deserialize_header": 1e-6}
SCHEMES = {
    "lean": {"seal": lambda n: 1e-6 * n, "open": 0.002, "header": 96},
    "flat": {"seal": 0.030, "open": 0.002, "header": lambda n: n // 10},
    "catcher": {"seal": 0.5, "open": 0.004, "header": 50_000},
    # Its decryption is the quickest only while nobody counts reading the header.
    "lazy": {"seal": 0.2, "open": 0.001, "deserialize_header": 0.05, "header": 4000},
}
CARDS = {"catcher": {"features": ["tracing"]}, "flat": {"requirements": []}}


def write(path, schemes, cards=None, sizes=SIZES, spec=None, failures=None, **settings):
    """`schemes` gives each figure, or its law. A name may be `scheme/curve`; `-` is none."""
    options, jobs = settings.get("options", {}), []
    for name in schemes:
        scheme, _, curve = name.partition("/")
        for n in sizes:
            params = {"n": n, "subset": ceil(n * settings.get("share", 0.1))} | options
            case = Case(params, dict.fromkeys(FAMILY["operations"], params))
            jobs.append(
                (
                    name,
                    Job(scheme, "cast", {"": "p256", "-": None}.get(curve, curve), [case], EFFORT),
                )
            )
    planned = replace(plan(path, [job for _, job in jobs]), specs=[spec or {}])
    snapshots = [
        card(
            job.scheme,
            **{"family": "cast", "family_info": FAMILY} | (cards or {}).get(job.scheme, {}),
        )
        for _, job in jobs
    ]
    recorder = Recorder(
        planned,
        command=[],
        host=HOST | settings.get("host", {}),
        environment={},
        plugins=plugins(planned, snapshots, settings.get("build", "build")),
    )
    for index, (name, job) in enumerate(jobs):
        params = job.cases[0].params
        if status := (failures or {}).get((name, params["n"])):
            recorder.record(index, CaseReport(0, 0, status, "it broke", "open"), concurrent_jobs=1)
            continue
        readings = list(readings_of(USUAL | {"header": 96} | schemes[name], params))
        recorder.record(
            index, CaseReport(0, 0, "ok", readings=readings, final=True), concurrent_jobs=1
        )
    recorder.finish("finished")
    return path


def readings_of(figures, params):
    for name, law in figures.items():
        value = law(params["n"]) if callable(law) else law
        operation, _, detail = name.partition(".")
        shared = operation in ("setup", "keygen", "prepare")
        at = {key: v for key, v in params.items() if not (shared and key == "subset")}
        if operation in ("header", "all_headers", "receiver_storage"):
            yield Reading(operation, "size", "B", at, [value], exact=True)
        elif detail and operation != "prepare":
            yield Reading(operation, detail, "", at, [value], exact=True)
        else:
            samples = [value * (1 + step / 200) for step in (0, 1, -1, 2, -2, 3, -3)]
            yield Reading(operation, "time", "s", at | ({"for": detail} if detail else {}), samples)


def with_primitives(path):
    """Predictions need this host's prices, though these schemes count no primitive."""
    family = {"title": "Basics", "operations": {"empty": [], "g1_mul": []}}
    job = Job("basics", "basics", "p256", [Case({}, {"empty": {}, "g1_mul": {}})], EFFORT)
    planned = plan(path, [job])
    records = plugins(planned, [card("basics", family="basics", family_info=family)])
    recorder = Recorder(planned, command=[], host=HOST, environment={}, plugins=records)
    readings = [*timed("empty", {}, 1e-9), *timed("g1_mul", {}, 1e-4)]
    recorder.record(0, CaseReport(0, 0, "ok", readings=readings, final=True), concurrent_jobs=1)
    recorder.finish("finished")
    return path


def ask(path, fields=None, schemes=(), curves=(), **workload):
    with open_results(path) as results:
        return recommend(results, workload, needs_of(results, fields or {}), schemes, curves)


def names(contenders):
    return [each.scheme for each in contenders]


def reasons(contenders, scheme):
    (found,) = [each for each in contenders if each.scheme == scheme]
    return " ".join(found.reasons)
