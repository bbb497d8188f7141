"""A run whose three schemes trade time against size."""

from dataclasses import replace

from runner.execute.recorder import Recorder
from runner.jobs import Case, Job
from tests.support.results import EFFORT, FAMILY, HOST, card, job, measure, plan, plugins, write_run

SECONDS = {"quick": 0.01, "fair": 0.02, "small": 0.04}  # at n=10k, and in proportion to n
BYTES = {"quick": 8192, "fair": 512, "small": 96}
PARAMETERS = FAMILY["parameters"] | {"subset": FAMILY["parameters"]["subset"] | {"of": "n"}}


def write_primitives(path, curve="p256"):
    """Nothing is predicted without them."""
    family = {"operations": {"empty": [], "g1_mul": []}}
    jobs = [Job("basics", "basics", curve, [Case({}, {"empty": {}, "g1_mul": {}})], EFFORT)]
    write_run(path, jobs, cards=[card("basics", family="basics", family_info=family)])


def write_decision(path, spec=None, environment=None):
    family = FAMILY | {"parameters": PARAMETERS}
    caveat = {"kind": "reconstructed", "note": "<b>From a sketch.</b>"}
    cards = [
        card("quick", family_info=family),
        card("fair", family_info=family),
        card("small", family_info=family, caveats=[caveat], requirements=[]),
    ]
    jobs = [job(name, n, (n // 10,), "p256") for name in SECONDS for n in (100, 1000, 5000, 10_000)]
    planned = replace(plan(path, jobs), specs=[spec or {}])
    recorder = Recorder(
        planned,
        command=["+experiment=demo"],
        host=HOST,
        environment=environment or {},
        plugins=plugins(planned, cards),
    )
    for index, each in enumerate(jobs):
        seconds = SECONDS[each.scheme] * each.cases[0].params["n"] / 10_000
        measure(recorder, index, each, seconds=seconds, size=BYTES[each.scheme])
    recorder.finish("finished")
