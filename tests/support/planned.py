"""A results file for a real spec, with made-up times."""

from runner.reports import CaseReport
from runner.spec.plan import make_plan
from tests.support.plugins import builtin_catalog
from tests.support.results import start, timed


def write_planned(path, arguments, seconds, rounds=1):
    """`seconds(job, operation)` is each time. Returns the run."""
    catalog = builtin_catalog()
    jobs = make_plan([*arguments, "profile=quick"], catalog).jobs
    recorder = start(
        path, jobs, cards=[catalog.schemes[job.scheme].snapshot().model_dump() for job in jobs]
    )
    for index, job in enumerate(jobs):
        operations = catalog.schemes[job.scheme].family.operations
        for number, case in enumerate(job.cases):
            readings = [
                reading
                for name, params in case.reports.items()
                if name in operations
                for reading in timed(name, params, seconds(job, name), 2.5)
            ]
            for turn in range(rounds):
                report = CaseReport(number, turn, "ok", readings=readings)
                recorder.record(index, report, concurrent_jobs=1)
    recorder.finish("finished")
    return recorder.run_id
