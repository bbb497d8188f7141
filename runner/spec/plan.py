"""From the arguments of a run to its plan."""

from dataclasses import asdict

from runner.catalog.index import Catalog
from runner.catalog.receiver import DEVICE
from runner.errors import UsageError
from runner.jobs import Params, Plan, Skipped
from runner.spec.counting import CaseCounter
from runner.spec.grids import Grid, GridReader
from runner.spec.invocation import Invocation, parse_invocation
from runner.spec.points import Impossible, idle_notes, impossibility, points, unfit_for_nodes
from runner.spec.profiles import ProfileReader
from runner.spec.schedule import Schedule
from runner.spec.settings import RunSettings
from runner.spec.specs import Spec, check_case_count, read_specs


def make_plan(arguments: list[str], catalog: Catalog) -> Plan:
    """Raises a `PairbenchError` for any mistake. It reads files, and changes none."""
    return plan_invocation(parse_invocation(arguments, catalog), catalog)


def plan_invocation(invocation: Invocation, catalog: Catalog) -> Plan:
    reader = GridReader(catalog, invocation.keys)
    reader.check_early(invocation.entries)
    specs = read_specs(invocation, CaseCounter(GridReader(catalog, invocation.keys)).count)
    files = ProfileReader(invocation.folders)
    grids = [(spec, files.resolved(grid)) for spec, grid in _grids(specs, reader)]
    schedule = _schedule(grids, _swept_settings(specs))
    notes = reader.notes() + idle_notes(grid for _, grid in grids)
    jobs, skipped = schedule.jobs(files.profiles), schedule.skipped()
    if not jobs:
        raise _nothing_to_run(skipped)
    experiments = dict.fromkeys(spec.experiment for spec in specs if spec.experiment)
    return Plan(
        jobs=jobs,
        skipped=skipped,
        specs=[spec.as_json(reader, invocation.keys) for spec in specs],
        experiment=",".join(experiments) or None,
        description="\n".join(dict.fromkeys(s.description for s in specs if s.description)),
        notes=notes,
        devices=files.profiles.get(DEVICE, {}),
        config_dirs=list(map(str, invocation.folders.config_dirs)),
        **asdict(_agreed_run_settings(specs)),
    )


def _grids(specs: list[Spec], reader: GridReader) -> list[tuple[Spec, Grid]]:
    """Counts again, since a reference to a swept setting can make a later spec larger."""
    grids = []
    cases = 0
    for spec in specs:
        for entries in spec.cases or [spec.base]:
            for grid in reader.grids(entries):
                grids.append((spec, grid))
                cases += grid.size
            check_case_count(cases)
    return grids


def _labels(spec: Spec) -> Params:
    job = spec.job
    return {"seed": job.seed, "profile": job.effort.name, "key_loading": job.key_loading}


def _swept_settings(specs: list[Spec]) -> list[str]:
    """The settings that rows must carry, or those of two specs could not be told apart."""
    labels = [_labels(spec) for spec in specs]
    return [key for key in labels[0] if len({each[key] for each in labels}) > 1]


def _schedule(grids: list[tuple[Spec, Grid]], swept_settings: list[str]) -> Schedule:
    schedule = Schedule()
    possible: set[str] = set()
    impossible: dict[str, Impossible] = {}
    for spec, grid in grids:
        scheme = grid.scheme
        swept = {key: _labels(spec)[key] for key in swept_settings}
        for params in points(grid):
            used = scheme.in_use(params)
            fault = impossibility(grid, params) or unfit_for_nodes(grid, used, spec.run.executor)
            if fault:
                impossible.setdefault(scheme.family.name, fault)
            else:
                possible.add(scheme.family.name)
            reason = fault.reason if fault else grid.no_curve or scheme.refusal(params)
            for curve in grid.curves:
                if reason:
                    schedule.skip(scheme, curve, used | swept, reason)
                else:
                    schedule.add(scheme, curve, used, spec.job, swept)
    # A mistake even if another family, which ignores the key, has something to run.
    for family, fault in impossible.items():
        if family not in possible:
            raise fault.error()
    return schedule


def _nothing_to_run(skipped: list[Skipped]) -> UsageError:
    if not skipped:
        return UsageError(
            "no case can run: every operation depends on a parameter that is not set",
            "`pairbench --help` lists the parameters.",
        )
    return UsageError(
        f"no case can run: {skipped[0].scheme} {skipped[0].reason}",
        "Change that value, or choose another scheme; `pairbench list` shows them.",
    )


def _agreed_run_settings(specs: list[Spec]) -> RunSettings:
    first = asdict(specs[0].run)
    for spec in specs:
        for key, value in asdict(spec.run).items():
            if value != first[key]:
                raise UsageError(
                    f"the swept specs disagree on {key}: {first[key]} and {value}",
                    f"A multirun is one run, so set {key} on the command line.",
                )
    return specs[0].run
