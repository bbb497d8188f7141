"""A results file as typed runs, cards and rows, with the rows that follow from the stored ones."""

from db.sampling import WHOLE_CASE
from runner.catalog.cards import Card
from runner.results import devices
from runner.results.cohorts import Cohort, find_cohorts
from runner.results.derived import derive
from runner.results.devices import Profile
from runner.results.fairness import fairness_notes, mixed_levels, mixed_timings
from runner.results.installed import installed, installed_cards
from runner.results.pools import differing_facts, listed_nodes
from runner.results.preparations import preparations_for
from runner.results.pricing import OF_TABLES, PriceList, Speed, Unpriced
from runner.results.reading import (
    FIRST_COMMAND,
    Place,
    Results,
    Selection,
    export_rows,
    open_results,
)
from runner.results.rows import (
    PREPARE,
    SERVES,
    CaveatExport,
    Measurement,
    Row,
    export_row,
    value_order,
)
from runner.results.runs import FAILURES, CaseInfo, Commit, Problem, RunInfo
from runner.results.samples import Sampled, SampleExport, find_samples, sampled_quantities
from runner.results.shares import common_shares, share_of
from runner.results.spelling import spelt_curve, spelt_value
from runner.results.usual_speed import at_usual_speed, is_measured, steady_times

__all__ = [
    "FAILURES",
    "FIRST_COMMAND",
    "OF_TABLES",
    "PREPARE",
    "SERVES",
    "WHOLE_CASE",
    "Card",
    "CaseInfo",
    "CaveatExport",
    "Cohort",
    "Commit",
    "Measurement",
    "Place",
    "PriceList",
    "Problem",
    "Profile",
    "Results",
    "Row",
    "RunInfo",
    "SampleExport",
    "Sampled",
    "Selection",
    "Speed",
    "Unpriced",
    "at_usual_speed",
    "common_shares",
    "derive",
    "devices",
    "differing_facts",
    "export_row",
    "export_rows",
    "fairness_notes",
    "find_cohorts",
    "find_samples",
    "installed",
    "installed_cards",
    "is_measured",
    "listed_nodes",
    "mixed_levels",
    "mixed_timings",
    "open_results",
    "preparations_for",
    "sampled_quantities",
    "share_of",
    "spelt_curve",
    "spelt_value",
    "steady_times",
    "value_order",
]
