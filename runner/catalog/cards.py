"""A scheme's card, whether stored in a results file or fresh from the catalog."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Self, TypeVar

from pydantic import Field, StrictInt, ValidationError

from db.errors import MalformedError
from runner.catalog.families import FamilyInfo, codec_operations
from runner.catalog.moduli import named_modulus
from runner.catalog.parameters import UNDECLARED, Constraint, Parameter
from runner.catalog.vocabulary import TermInfo
from runner.inputs.costs import Part
from runner.inputs.models import STORED, Model, Name, one_of
from runner.inputs.text import BadValue, quotation
from runner.jobs import Params

_Rule = TypeVar("_Rule", Parameter, Constraint)
_CAVEATS = (
    *("reconstructed", "asymmetric", "repaired", "extended", "trust"),
    *("unproven", "weakened", "stand_in", "broken"),
)


class Security(Model):
    notion: str = ""
    assumption: str = ""
    model: str = ""
    status: Annotated[str, one_of("proven", "unproven", "broken")] | None = None


class Caveat(Model):
    kind: Annotated[str, one_of(*_CAVEATS)]
    note: str
    when: dict[Name, str] = Field(default_factory=dict)  # the options under which it holds

    @property
    def mark(self) -> str:
        """Its kind as it is shown: `stand-in`."""
        return self.kind.replace("_", "-")

    def __str__(self) -> str:
        return f"{self.mark}: {self.note}" if self.note else self.mark


class Card(Model):
    """A scheme, with all that it takes to read its rows. An older card lacks some fields."""

    name: str
    family: str
    title: str = ""
    citation: str = ""
    language: str = "c++"
    curves: list[str] = Field(default_factory=list)  # the first is the default
    curve_patterns: list[str] = Field(default_factory=list)
    features: list[str] = Field(default_factory=list)
    requirements: list[str] = Field(default_factory=list)
    notes: dict[str, str] = Field(default_factory=dict)  # by term
    security: Security | None = None
    level: StrictInt | None = None
    powers: list[str] = Field(default_factory=list)
    caveats: list[Caveat] = Field(default_factory=list)
    costs: dict[str, str] = Field(default_factory=dict)
    options: dict[str, Parameter] = Field(default_factory=dict)  # this scheme's own parameters
    constraints: dict[str, Constraint] = Field(default_factory=dict)
    provenance: str = ""
    family_info: FamilyInfo = Field(default_factory=FamilyInfo)
    terms: dict[str, TermInfo] = Field(default_factory=dict)
    not_applicable: list[str] = Field(default_factory=list)
    curve_security: dict[str, StrictInt | None] = Field(default_factory=dict)
    wraps: str = ""  # the scheme that it adapts
    # Of the build that was measured. The file keeps them beside the card.
    source_hash: str = Field("", exclude=True)
    fingerprint: str = Field("", exclude=True)

    # Rows are grouped by their card, so it is equal only to itself.
    __eq__ = object.__eq__
    __hash__ = object.__hash__

    @classmethod
    def read(cls, stored: Mapping[str, Any], source_hash: str = "", fingerprint: str = "") -> Self:
        build = {"source_hash": source_hash, "fingerprint": fingerprint}
        return cls.model_validate({**stored, **build}, context=STORED)

    def changed(self, **changes: Any) -> Self:
        """Unlike `model_copy`, it leaves the cached properties behind."""
        kept = {name: value for name, value in self if name in self.model_fields_set}
        return self.model_construct(**kept | changes)

    @property
    def family_title(self) -> str:
        return self.family_info.title or self.family

    @property
    def offered_curves(self) -> list[str]:
        return [*self.curves, *self.curve_patterns]

    @property
    def listed_terms(self) -> dict[str, TermInfo]:
        """Its features and requirements. One that it does not describe has its name as a title."""
        return {
            name: self.terms.get(name, _bare_term(name)).model_copy(update={"kind": kind})
            for kind, names in (("feature", self.features), ("requirement", self.requirements))
            for name in names
        }

    def lists(self, term: str) -> bool:
        return term in self.features or term in self.requirements

    @property
    def caveat_sentences(self) -> list[str]:
        """With those that hold only under an option."""
        return [
            "".join(f"With {name}={value}, " for name, value in caveat.when.items()) + str(caveat)
            for caveat in self.caveats
        ]

    def caveats_at(self, params: Params) -> list[Caveat]:
        """Those that hold for these options, without their conditions."""
        return [
            Caveat.model_construct(kind=each.kind, note=each.note) if each.when else each
            for each in self.caveats
            if each.when.items() <= params.items()
        ]

    def marks_at(self, params: Params) -> list[str]:
        """Each kind of caveat once."""
        return list(dict.fromkeys(caveat.mark for caveat in self.caveats_at(params)))

    def bracketed_marks_at(self, params: Params) -> list[str]:
        """As they follow a name in plain text: `[stand-in]`."""
        return [f"[{mark}]" for mark in self.marks_at(params)]

    def options_in(self, params: Params) -> Params:
        return {name: params[name] for name in self.options if name in params}

    def without_options(self, params: Params) -> Params:
        return {name: value for name, value in params.items() if name not in self.options}

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        """The family's parameters and the scheme's options."""
        return self.family_info.parameters | self.options

    def parameter(self, name: str) -> Parameter:
        return self.parameters.get(name, UNDECLARED)

    @cached_property
    def checked_parameters(self) -> dict[str, Parameter]:
        """To read and bound values with. Showing rows needs less, and so does not check them."""
        return self._checked(self.parameters, "parameter")

    @cached_property
    def checked_constraints(self) -> dict[str, Constraint]:
        return self._checked(self.constraints, "constraint on")

    def _checked(self, rules: dict[str, _Rule], what: str) -> dict[str, _Rule]:
        for name, rule in rules.items():
            try:
                rule.model_validate(rule.model_dump(exclude_unset=True))
            except ValidationError as error:
                cause = error.errors()[0]
                bad = cause.get("ctx", {}).get("error")
                fix = bad.fix or bad.problem if isinstance(bad, BadValue) else cause["msg"]
                where = f"in the card of {quotation(self.name)}, the {what} {quotation(name)}"
                raise MalformedError(f"{where} cannot be read. {quotation(fix)}") from None
        return rules

    def scales(self, params: Params) -> dict[str, str]:
        """The family's counts and sizes that `params` sets, with their kinds, in its own order."""
        return {
            name: declared.kind
            for name, declared in self.parameters.items()
            if declared.kind in ("count", "bytes") and params.get(name) and name not in self.options
        }

    @property
    def receiver_operations(self) -> dict[str, list[str]]:
        """What a device does, each with the objects that arrive for it."""
        return self.family_info.receiver.operations if self.family_info.receiver else {}

    @property
    def operations(self) -> list[str]:
        return list(self.family_info.operations)

    @property
    def objects(self) -> list[str]:
        return list(self.family_info.objects)

    @cached_property
    def derived(self) -> dict[str, list[str]]:
        return {name: [each.name for each in parts] for name, parts in self.summands.items()}

    @cached_property
    def summands(self) -> dict[str, list[Part]]:
        """The parts of each derived time."""
        derived = self.family_info.derived
        return {name: list(map(Part.summand, parts)) for name, parts in derived.items()}

    @property
    def reportable(self) -> list[str]:
        """Every name that a row's operation may have, but for that of a whole case."""
        return [*self.operations, *self.derived, *self.objects, *codec_operations(self.objects)]

    @property
    def headline(self) -> list[str]:
        return self.family_info.headline or [*self.operations, *self.derived, *self.objects]

    @property
    def unranked(self) -> list[str]:
        """The operations whose figures mean different things for different schemes."""
        return self.family_info.unranked

    def depends_on(self, operation: str) -> list[str]:
        return self.family_info.operations.get(operation, [])

    @property
    def notion(self) -> str:
        return self.security.notion if self.security else ""

    @property
    def status(self) -> str | None:
        """`proven`, `unproven` or `broken`, if the card says."""
        return self.security.status if self.security else None

    @property
    def stated_security(self) -> dict[str, str]:
        return {name: getattr(self.security, name, "") or "" for name in Security.model_fields}

    def security_level(self, curve: str | None) -> int | None:
        """Nominal bits: the curve's, at most the card's own, which alone counts without a curve."""
        if curve is None:
            return self.level
        level = self.curve_level(curve)
        return level and min(level, self.level or level)

    def curve_level(self, curve: str | None) -> int | None:
        level = self.curve_security.get(curve or "")
        if level is None and curve is not None and (modulus := named_modulus(curve)):
            return modulus.nominal_security
        return level


def _bare_term(name: str) -> TermInfo:
    return TermInfo.model_construct(title=name, description="")


def cost_formula(cost: str) -> str:
    """The formula inside `O(...)`."""
    if match := re.fullmatch(r"[Oo] ?\((.+)\)", cost.strip()):
        return match[1]
    raise BadValue("is not an asymptotic cost", "Write it as O(1), O(n) or O(n * log(n)).")
