"""Reads the files of conf/claims/, one for each paper."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

from pydantic import AfterValidator, Field, model_validator

from runner.errors import UsageError
from runner.inputs.models import BadField, Listed, Model, Name, read_model
from runner.inputs.text import BadValue, Node, choose, display_path, nearest, quotation
from runner.inputs.yaml_file import SUFFIXES
from runner.papers.claims.checks import Check, Ratio
from runner.papers.claims.notation import Keys, OneRow, WrittenTest
from runner.papers.claims.subjects import Subject
from runner.papers.files import files_in, once_if_builtin
from runner.papers.matching import named_curve

T = TypeVar("T")
_Curve = Annotated[str, AfterValidator(named_curve)]


@dataclass(frozen=True)
class Claim:
    name: str
    says: str
    source: str  # its table or section
    checks: list[Check]
    untested: str  # why it has no checks


@dataclass(frozen=True)
class Paper:
    name: str
    title: str
    citation: str
    machine: str
    note: str
    grid: list[Node]  # the `cases` of a spec
    at: Keys
    conclusion: str
    rests_on: list[str]
    claims: list[Claim]
    unit_times: str  # the scheme whose operations a ratio's `counts` are of
    also_on: dict[str, str]  # for a curve of those ratios, a second one to show them on

    @property
    def checks(self) -> list[Check]:
        return [check for claim in self.claims for check in claim.checks]

    @property
    def subjects(self) -> list[Subject]:
        return [subject for check in self.checks for subject in check.subjects]

    @property
    def counted(self) -> list[Ratio]:
        """The ratios that come with the operation counts behind them."""
        return [check for check in self.checks if isinstance(check, Ratio) and check.counts]

    @property
    def implied(self) -> list[str]:
        """What holds for every row, unless its test says otherwise."""
        return [f"{key}={text}" for key, text in self.at.items() if text]


def _cases(node: Any) -> Any:
    if not (
        node and isinstance(node, list) and all(case and isinstance(case, dict) for case in node)
    ):
        raise BadValue("is not a list of partial grids", "Write `grid: [{scheme: NAME, n: 10}]`.")
    return node


class _Claim(Model):
    says: str
    source: str
    at: OneRow = Field(default_factory=dict)
    tests: list[WrittenTest] = Field(default_factory=list)
    untested: str = ""

    @model_validator(mode="after")
    def _is_tested_or_says_why(self) -> Self:
        if bool(self.tests) == bool(self.untested):
            raise BadValue("needs either `tests` or `untested`", "Give one of the two.")
        return self


class _Conclusion(Model):
    says: str
    rests_on: Annotated[Listed[Name], Field(min_length=1)]


class _File(Model):
    title: str
    citation: str
    machine: str
    note: str = ""
    grid: Annotated[Any, AfterValidator(_cases)]
    at: OneRow = Field(default_factory=dict)
    unit_times: Name = ""
    also_on: dict[_Curve, _Curve] = Field(default_factory=dict)
    conclusion: _Conclusion
    claims: dict[Name, _Claim]

    @model_validator(mode="after")
    def _conclusion_rests_on_claims(self) -> Self:
        for index, name in enumerate(self.conclusion.rests_on):
            if name not in self.claims:
                place = ("conclusion", "rests_on", index)
                raise BadField(place, "is not one of the claims", nearest(name, self.claims))
        return self

    @model_validator(mode="after")
    def _counts_have_unit_times(self) -> Self:
        for name, claim in self.claims.items():
            if not self.unit_times and any(test.counts for test in claim.tests):
                fix = "Add `unit_times:` to the file, with the scheme whose operations are counted."
                raise BadField(("claims", name), "has counts of no scheme's operations", fix)
        return self


def claims_files(cwd: Path) -> dict[str, Path]:
    """With any among the figures, so that it is refused and not passed over."""
    return files_in(cwd, "claims", SUFFIXES) | files_in(cwd, "published", SUFFIXES)


def chosen_files(cwd: Path, names: list[str]) -> list[Path]:
    """No name means every paper."""
    files = claims_files(cwd)
    chosen = []
    for name in names or files:
        try:
            stem = Path(name).stem if name.lower().endswith(SUFFIXES) and "/" not in name else name
            chosen.append(files[choose(stem, files, "a known paper")])
        except BadValue as bad:
            raise UsageError(f"{quotation(name)} {bad.problem}", bad.fix) from None
    return list(dict.fromkeys(chosen))


@once_if_builtin
def read_paper(path: Path) -> Paper:
    if path.parent.name == "published":
        raise UsageError(
            f"a paper's ratios belong in conf/claims/{path.name} ({display_path(path)})",
            "Write each there as a `ratio` test with `counts`, as the built-in guillevic13.yaml"
            " does, and delete this file.",
        )
    file = read_model(_File, path)
    claims = [
        Claim(
            name,
            claim.says,
            claim.source,
            [check for test in claim.tests for check in test.checks(file.at | claim.at)],
            claim.untested,
        )
        for name, claim in file.claims.items()
    ]
    return Paper(
        name=path.stem,
        title=file.title,
        citation=file.citation,
        machine=file.machine,
        note=file.note,
        grid=file.grid,
        at=file.at,
        conclusion=file.conclusion.says,
        rests_on=file.conclusion.rests_on,
        claims=claims,
        unit_times=file.unit_times,
        also_on=file.also_on,
    )


def for_papers(names: list[str], use: Callable[[Paper], T]) -> tuple[list[T], list[UsageError]]:
    """On those so named, or all. A mistake in one file does not hide the others."""
    found, errors = [], []
    for path in chosen_files(Path.cwd(), names):
        try:
            found.append(use(read_paper(path)))
        except UsageError as error:
            errors.append(error)
    return found, errors
