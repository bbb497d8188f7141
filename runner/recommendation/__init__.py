"""Which schemes suit a workload and a user's needs. It reads results, and never measures."""

from runner.recommendation.answer import Contender, Figure, Margin, Recommendation
from runner.recommendation.asking import (
    Choices,
    needs_choices,
    needs_of,
    recommend,
    recommend_cases,
    recommend_run,
    recommend_stated,
)
from runner.recommendation.columns import COLUMNS
from runner.recommendation.exports import RecommendationExport, Standing
from runner.recommendation.field import (
    describe_choice,
    family_defaults,
    find_fields,
    find_workloads,
)
from runner.recommendation.steps import default_objective, find_steps
from runner.recommendation.wording import describe_excess, joined

__all__ = [
    "COLUMNS",
    "Choices",
    "Contender",
    "Figure",
    "Margin",
    "Recommendation",
    "RecommendationExport",
    "Standing",
    "default_objective",
    "describe_choice",
    "describe_excess",
    "family_defaults",
    "find_fields",
    "find_steps",
    "find_workloads",
    "joined",
    "needs_choices",
    "needs_of",
    "recommend",
    "recommend_cases",
    "recommend_run",
    "recommend_stated",
]
