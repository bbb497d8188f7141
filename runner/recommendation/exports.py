"""A recommendation as JSON."""

from typing import Any

from pydantic import Field, create_model

from runner.exporting import Export, Number, at
from runner.jobs import Params
from runner.recommendation.answer import Margin, Relaxation, Stage
from runner.recommendation.columns import COLUMNS
from runner.results import CaveatExport


class FigureExport(Export):
    value: Number
    ci_low: Number | None = at("low")
    ci_high: Number | None = at("high")
    unit: str
    origin: str
    flags: list[str] = at("total.flags")


class PreparationExport(Export):
    serves: str = Field(serialization_alias="for")
    time: FigureExport
    memory: Number | None


class Variant(Export):
    scheme: str
    curve: str | None
    options: Params


class _Standing(Export):
    """The fields of type Any only keep a place for one of `COLUMNS`. Further ones go last."""

    scheme: str
    curve: str | None
    reasons: list[str]
    family: str = at("card.family")
    options: Params
    security: Any
    notion: Any
    rank: int | None
    tied: bool
    pareto: Any
    costs: dict[str, FigureExport] = at("figures")
    margins: list[Margin]
    precomputation: list[PreparationExport]
    caveats: list[CaveatExport]


_COLUMNS: dict[str, Any] = {c.key: (c.kind, at(f"columns.{c.key}")) for c in COLUMNS}
Standing: Any = create_model("Standing", __base__=_Standing, **_COLUMNS)


class RecommendationExport(Export):
    ranking: list[Standing]
    excluded: list[Standing]
    headline: str
    further_costs: list[str]
    caveats: list[str]
    workload: Params
    families: list[str]
    needs: dict[str, str] = at("stated_needs")
    minimize: str = at("objective")
    predicted: bool
    pareto: list[Variant]
    relaxations: list[Relaxation]
    changes: list[str]
    growth: list[Stage]
    notes: list[str]
    passed_over: list[Standing]
    others: list["RecommendationExport"]
