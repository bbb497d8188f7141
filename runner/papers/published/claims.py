"""Reads the YAML files of conf/published/: the ratios that a paper claims, and its counts."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field

from runner.catalog.curves import curve_name, read_curves
from runner.inputs.formula import evaluate, formula_names
from runner.inputs.models import Listed, Model, Name, read_model
from runner.inputs.text import BadValue
from runner.papers.published.figures import published_files


def _checked_formula(formula: str) -> str:
    formula_names(formula)
    return formula


def _checked_ratio(formula: str) -> str:
    if evaluate(formula, {}) <= 0:
        raise BadValue("is not a ratio", "Write a positive number, or a quotient of two.")
    return formula


Formula = Annotated[str, AfterValidator(_checked_formula)]
CurveName = Annotated[str, AfterValidator(lambda text: curve_name(text, read_curves()))]
# How often a step does each operation of the scheme that gives the unit times.
Counts = dict[Name, Formula]


class Side(Model):
    scheme: Name
    curves: Listed[CurveName]
    options: dict[Name, str] = Field(default_factory=dict)  # any other must be unset

    def has_options(self, options: Mapping[str, object]) -> bool:
        return {name: str(value).lower() for name, value in options.items()} == {
            name: text.lower() for name, text in self.options.items()
        }


class Step(Model):
    published: Annotated[str, AfterValidator(_checked_ratio)]
    slow: Counts
    fast: Counts
    note: str = ""


class Claim(Model):
    """That one scheme takes so many times as long as another."""

    title: str
    slow: Side
    fast: Side
    at: dict[Name, str] = Field(default_factory=dict)  # where the published ratios hold
    steps: dict[Name, Step]


class Paper(Model):
    citation: str
    note: str = ""
    unit_times: Name  # the scheme whose operations the counts are of
    claims: list[Claim]


def claim_files(cwd: Path) -> list[Path]:
    return published_files(cwd, (".yaml", ".yml"))


def read_paper(path: Path) -> Paper:
    return read_model(Paper, path)
