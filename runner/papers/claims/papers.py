"""Reads the files of conf/claims/, one for each paper."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, model_validator

from runner.errors import UsageError
from runner.inputs.models import BadField, Listed, Model, Name, read_model
from runner.inputs.text import BadValue, Node, choose, nearest, quotation
from runner.inputs.yaml_file import SUFFIXES
from runner.papers.builtin import once_if_builtin
from runner.papers.claims.checks import Check
from runner.papers.claims.notation import Keys, OneRow, WrittenTest
from runner.paths import BUILTIN_CONF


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
    conclusion: _Conclusion
    claims: dict[Name, _Claim]

    @model_validator(mode="after")
    def _conclusion_rests_on_claims(self) -> Self:
        for index, name in enumerate(self.conclusion.rests_on):
            if name not in self.claims:
                place = ("conclusion", "rests_on", index)
                raise BadField(place, "is not one of the claims", nearest(name, self.claims))
        return self


def claims_files(cwd: Path) -> dict[str, Path]:
    """The built-in files, and those of `cwd`/conf/claims, which hide any of the same name."""
    return {
        path.stem: path
        for conf in (BUILTIN_CONF, cwd / "conf")
        for path in sorted((conf / "claims").glob("[!.~]*"))
        if path.suffix.lower() in SUFFIXES
    }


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
    )
