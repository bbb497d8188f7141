"""Keeps a mean and its clock error beside each median time, for the families that ask."""

import time

from sqlalchemy import select
from sqlalchemy.orm import Session

from db import models
from runner.stats import ERROR, MEAN, mean_time

_CLOCK_RESOLUTION = time.get_clock_info("perf_counter").resolution


def store_means(session: Session, case: models.Case) -> None:
    """Call it after each round. It goes by all the samples stored so far."""
    stored = list(session.scalars(select(models.Measurement).filter_by(case_id=case.id)))
    for timed in stored:
        if (timed.metric, timed.origin) != ("time", "measured") or timed.value is None:
            continue
        found = mean_time(((raw.batch, raw.per_call) for raw in timed.raw), _CLOCK_RESOLUTION)
        for metric, value in zip((MEAN, ERROR), found, strict=True):
            identity = timed.operation, metric, timed.params
            row = next((m for m in stored if (m.operation, m.metric, m.params) == identity), None)
            if row is None:
                row = models.Measurement(
                    case_id=case.id,
                    operation=timed.operation,
                    metric=metric,
                    unit=timed.unit,
                    params=timed.params,
                )
                session.add(row)
            row.value, row.samples, row.rounds = value, timed.samples, timed.rounds
