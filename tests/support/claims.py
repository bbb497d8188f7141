"""Made-up rows of the built-in grids that agree with a claim, or say its opposite.

The figures follow from what the paper states alone, and never from the tolerances under test.
"""

import math
from collections import defaultdict
from dataclasses import replace
from statistics import fmean

from runner.papers.claims.totals import TOTALS
from runner.reports import CaseReport, Reading
from tests.support.results import start

UPPER_BOUNDS, LOWER_BOUNDS = ("at_most", "below"), ("at_least", "above")
GAP = 1.2  # by which a row keeps or breaks a bound or an order


def place(subject, card, plan):
    """The job, the case and the parameters of the subject's row, or of each part of its sum."""
    parts = [part.name for part in card.summands.get(subject.operation, [])]
    return tuple(
        next(
            (index, number, operation, tuple(case.reports[operation].items()))
            for index, job in enumerate(plan.jobs)
            for number, case in enumerate(job.cases)
            if job.scheme == subject.scheme
            and operation in case.reports
            and subject.is_at(card, job.curve, case.reports[operation])
        )
        for operation in parts or [subject.operation]
    )


def condition(check, sizes, agree):
    """Weights for the logarithms of its rows, and the least and greatest sum that will do."""
    if check.kind == "order":
        gap = math.log(GAP)
        return [1, -1], *((-math.inf, -gap) if agree else (gap, math.inf))
    stated = check.stated[0]
    if check.kind == "growth":
        offsets = [math.log(size) - fmean(map(math.log, sizes)) for size in sizes]
        weights = [offset / sum(each**2 for each in offsets) for offset in offsets]
        # The next class: a square root for constant or linear, and linear for a square root.
        slope = stated.number if agree else stated.number + (0.5 if stated.number < 1 else -0.5)
        return weights, slope, slope
    number = stated.number
    if stated.qualifier in UPPER_BOUNDS + LOWER_BOUNDS:
        number *= 1 / GAP if agree == (stated.qualifier in UPPER_BOUNDS) else GAP
    elif not agree:  # "the same" for "more" or "less", and otherwise twice as much
        number = 1 if check.kind == "ratio" and number != 1 else 2 * number or 1
    target = math.log(number or 1e-9)  # which rounds to a count of zero
    return [1, -1][: len(check.subjects)], target, target


def solve(conditions):
    """Logarithms that meet all conditions, by projecting onto each in turn."""
    logs = defaultdict(lambda: math.log(1e6))
    for _ in range(500):
        for keys, weights, least, greatest in conditions:
            now = sum(weight * logs[key] for key, weight in zip(keys, weights, strict=True))
            step = (min(max(now, least), greatest) - now) / sum(w**2 for w in weights)
            for key, weight in zip(keys, weights, strict=True):
                logs[key] += step * weight
    return logs


def write_evidence(path, checks, plan, cards, *, agree, spread=0.0):
    """One run. Its times lie as far as the factor 1 + `spread` to either side of their median."""
    conditions = []
    for check in checks:
        keys, sizes = [], []
        for subject in check.subjects:
            card = cards[subject.scheme]
            where = place(subject, card, plan)
            keys.append((where, subject.operation, subject.metric_for(card)))
            sizes.append(dict(where[-1][3]).get(getattr(check, "axis", None)))
        conditions.append((keys, *condition(check, sizes, agree)))
    values = defaultdict(dict)
    for (where, operation, metric), log in solve(conditions).items():
        summands = cards[plan.jobs[where[0][0]].scheme].summands.get(operation, [])
        for part, (index, number, name, params) in enumerate(where):
            times = summands and summands[part].times
            value = math.exp(log) / len(where) / (dict(params)[times] if times else 1)
            values[index, number][name, metric, params] = value
    used = sorted({index for index, _ in values})
    jobs = [plan.jobs[index] for index in used]
    recorder = start(path, jobs, cards=[cards[job.scheme].model_dump() for job in jobs])
    for (index, number), rows in values.items():
        for turn, power in enumerate([0, 0, -1, -1, 1, 1]):
            factor = (1 + spread) ** power
            found = {
                (each.operation, each.metric, *each.params.items()): each
                for key, value in rows.items()
                for each in readings(*key, value, factor)
                if turn == 0 or not each.exact
            }
            report = CaseReport(number, turn, "ok", readings=list(found.values()))
            recorder.record(used.index(index), report, concurrent_jobs=1)
    recorder.finish("finished")


def readings(operation, metric, params, value, factor):
    timed = Reading(operation, metric, "s", dict(params), [value * factor] * 10)
    exact = replace(timed, unit="B", values=[round(value)], exact=True)
    if metric in TOTALS:
        count = replace(exact, metric=TOTALS[metric][0], unit="")
        return [replace(timed, metric="time"), *[count] * bool(round(value))]
    return [exact if metric in ("size", "memory") else timed]
