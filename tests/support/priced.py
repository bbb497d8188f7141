"""Synthetic runs with counts, primitives, and the reference loop beside each sample."""

from runner.jobs import Case, Job
from runner.reports import CaseReport, Reading
from tests.support.results import EFFORT, FAMILY, card, start

LOOP = 1e-5
PRICES = {"empty": 1e-12, "g1_mul": 1e-4, "g1_add": 1e-6, "box": 2e-6}
PARAMS = {"n": 1000, "subset": 100}
_PRIMITIVES = {"parameters": {}, "operations": {name: [] for name in PRICES}}
_OPERATIONS = FAMILY["operations"] | {"prepare": ["n"], "keygen": ["n"]}
CARDS = [
    card("alpha", family_info=FAMILY | {"operations": _OPERATIONS}),
    card("units", family="primitives", family_info=_PRIMITIVES),
]


def timing(operation, seconds, *, params=PARAMS, loops=(LOOP,) * 5, **counts):
    """`seconds` is one time, or one for each of the `loops`."""
    times = list(seconds) if isinstance(seconds, list) else [seconds] * len(loops)
    return [
        Reading(operation, "time", "s", params, times),
        Reading(operation, "reference_loop", "s", params, list(loops)),
        *(
            Reading(operation, f"count_{name}", "", params, [count], exact=True)
            for name, count in counts.items()
        ),
    ]


def primitives(curve="bn254", slower=1):
    timings = [timing(name, slower * seconds, params={}) for name, seconds in PRICES.items()]
    return "units", curve, timings


def alpha(*timings, curve="bn254"):
    return "alpha", curve, timings


def write(path, *measured, **options):
    """One run, with a job of one round for each of `measured`."""
    families = {each["name"]: each["family"] for each in CARDS}
    jobs = [
        Job(name, families[name], curve, [Case(PARAMS if name == "alpha" else {}, {})], EFFORT)
        for name, curve, _ in measured
    ]
    recorder = start(path, jobs, cards=CARDS, **options)
    for index, (_, _, timings) in enumerate(measured):
        readings = [reading for each in timings for reading in each]
        recorder.record(index, CaseReport(0, 0, "ok", readings=readings), concurrent_jobs=1)
    recorder.finish("finished")
