"""Carries out a plan, or with dry_run prints it."""

from contextlib import suppress
from typing import NamedTuple

from db.errors import StoreError
from db.files import check_writable
from runner.catalog.index import Catalog
from runner.catalog.locate import fingerprint, source_hash
from runner.cli.progress import Progress, describe_job
from runner.errors import PluginError
from runner.execute.capacity import Refusals, fit_to_memory, require_a_case
from runner.execute.commits import find_commits
from runner.execute.driver import Driver
from runner.execute.fleet import Fleet
from runner.execute.opening import open_fleet
from runner.execute.processes.signals import StopRequest
from runner.execute.recorder import Recorder
from runner.execute.resuming import PluginRecord, stored_progress
from runner.execute.rounds import Turn
from runner.jobs import Plan
from runner.measure import host
from runner.render.terminal.summary import print_comparison, print_summary
from runner.render.terminal.view import print_json
from runner.reports import CaseReport
from runner.results import export_rows
from runner.terminal import printable, tell
from runner.units import format_bytes, format_params

MOST_TABULATED_CASES = 1000


class Measured(NamedTuple):
    run: int
    failed: bool  # whether any case did, or any plugin's build


def carry_out(plan: Plan, catalog: Catalog, command: list[str], *, as_json: bool) -> int:
    if plan.dry_run:
        check_writable(plan.db)
        _print_plan(plan, catalog, as_json)
        return 0
    measured = measure(plan, catalog, command)
    if as_json:
        print_json(export_rows(plan.db, measured.run))
    elif sum(len(job.cases) for job in plan.jobs) > MOST_TABULATED_CASES:
        print_summary(plan.db, measured.run)
    else:
        print_comparison(plan.db, measured.run)
    return 1 if measured.failed else 0


def measure(plan: Plan, catalog: Catalog, command: list[str]) -> Measured:
    """Stores a run, and prints only its progress. Raises KeyboardInterrupt if it is stopped."""
    check_writable(plan.db)
    with StopRequest(at_once=True) as stop, open_fleet(plan, tell) as fleet:
        return _measure_on(fleet, plan, catalog, command, stop)


def _measure_on(
    fleet: Fleet, plan: Plan, catalog: Catalog, command: list[str], stop: StopRequest
) -> Measured:
    free = [node.memory for node in fleet.serving if node.memory is not None]
    plan, refusals = fit_to_memory(plan, catalog, max(free, default=None))
    require_a_case(plan, refusals)
    records = _records(plan.scheme_names, catalog)
    commits = find_commits({name: catalog.scheme(name).folder for name in records})
    broken = fleet.build(catalog)
    if not _records(fleet.compiled, catalog).items() <= records.items():
        raise PluginError("a plugin was edited while it was compiled", "Run the command again.")
    workers = fleet.workers
    if plan.workers and plan.workers > (cores := sum(node.slots for node in fleet.serving)):
        tell(f"note: workers={plan.workers} is more than the {cores} cores, each of which gets one")
    stop.listen()
    recorder = Recorder(
        plan,
        command=command,
        host=fleet.sites[0].host,
        environment=fleet.environment(),
        plugins=records,
        commits=commits,
        sites=fleet.sites,
        former=fleet.former,
    )
    try:
        _record_broken(plan, broken, recorder)
        with Progress(plan.jobs, workers) as progress:
            _record_refused(refusals, recorder, progress)
            Driver(plan, fleet, recorder, progress).run(stop)
    except BaseException as error:
        # Ray, while it starts, answers SIGTERM by exiting.
        stop.made |= isinstance(error, SystemExit)
        with suppress(StoreError):  # the first fault is the one to tell, and the run shows as dead
            recorder.finish("interrupted")
        if not stop.made:
            raise
    recorder.finish("interrupted" if stop.made else "finished")
    if stop.made:
        tell(f"Interrupted. What finished is in {plan.db}; add resume=true to measure the rest.")
        raise KeyboardInterrupt
    return Measured(recorder.run_id, bool(recorder.failed_cases or broken))


def _records(names: set[str], catalog: Catalog) -> dict[str, PluginRecord]:
    return {
        scheme.name: PluginRecord(
            scheme.snapshot().model_dump(exclude_unset=True),
            source_hash(scheme, catalog),
            fingerprint(scheme, catalog),
        )
        for scheme in map(catalog.scheme, sorted(names))
    }


def _record_broken(plan: Plan, broken: dict[str, PluginError], recorder: Recorder) -> None:
    for index, job in enumerate(plan.jobs):
        if job.scheme in broken:
            lines = broken[job.scheme].message.splitlines()
            reason = " ".join([lines[0], *[line for line in lines if "error" in line][:1]])
            for case in range(len(job.cases)):
                recorder.record(index, CaseReport(case, 0, "crashed", reason), concurrent_jobs=0)


def _record_refused(refusals: Refusals, recorder: Recorder, progress: Progress) -> None:
    for (job, case), reason in refusals.items():
        if not recorder.rounds_done(job, case):
            report = CaseReport(case, 0, "out_of_memory", f"not started: it {reason}")
            recorder.record(job, report, concurrent_jobs=0)
            progress.failed(Turn(job, 0), report)


def _print_plan(plan: Plan, catalog: Catalog, as_json: bool) -> None:
    stored = {}
    if plan.resume:
        with open_fleet(plan, tell) as fleet:
            stored = stored_progress(
                plan,
                host=fleet.sites[0].host,
                plugins=_records(plan.scheme_names, catalog),
                sites=fleet.sites,
                former=fleet.former,
            )
    free = None if plan.address else host.available_memory()
    plan, refusals = fit_to_memory(plan, catalog, free)
    cases = [
        (job, case, (i, j) in stored and stored[i, j].complete, refusals.get((i, j)))
        for i, job in enumerate(plan.jobs)
        for j, case in enumerate(job.cases)
    ]
    if as_json:
        rows = [
            {"scheme": job.scheme, "curve": job.curve, "params": case.params, "stored": kept}
            | ({"refused": refusal} if refusal and not kept else {})
            for job, case, kept, refusal in cases
        ]
        print_json({"cases": rows, "skipped": plan.skipped})
        return
    for job, case, kept, refusal in cases:
        needs = f"up to {job.effort.rounds} rounds, about {format_bytes(job.expected_memory)}"
        outlook = f"refused, as it {refusal}" if refusal else needs
        print(f"{describe_job(job, case.params)}: {'already stored' if kept else outlook}")
    for skipped in plan.skipped:
        words = filter(None, (skipped.scheme, skipped.curve, format_params(skipped.params)))
        print(printable(f"{' '.join(words)}: skipped, {skipped.reason}"))
    missing = sum(not (kept or refusal) for *_, kept, refusal in cases)
    print(f"\nCases to measure: {missing}. Jobs: {len(plan.jobs)}. Results would go to {plan.db}.")
