"""A scheme's card, `plugin.yaml`, checked against its family, the curves and the vocabulary."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import AfterValidator, Field, ValidationInfo, field_validator, model_validator

from runner.catalog.cards import Caveat, Security, cost_formula
from runner.catalog.curves import Curve, curve_name, fits_pattern
from runner.catalog.families import Family, codec_operations
from runner.catalog.moduli import curve_pattern
from runner.catalog.parameters import Constraint, Parameter, check_declarations, check_formula
from runner.catalog.vocabulary import Vocabulary
from runner.inputs.models import BadField, Listed, Model, Name, check_members, field_at
from runner.inputs.text import choose


@dataclass(frozen=True)
class CardContext:
    """What the names on a card refer to."""

    family: Family
    curves: Mapping[str, Curve]
    vocabulary: Vocabulary


class StatedSecurity(Security):
    level: Annotated[int, Field(gt=0)] | None = None  # nominal bits, at most; with no curve, all
    # How many powers of one secret are public. The first formula whose names are set counts.
    powers: Listed[str] = Field(default_factory=list)


class CardFile(Model):
    title: str
    citation: str = ""
    family: Name
    curves: Listed[str] = Field(default_factory=list)  # the first is the default
    # Any size of these may be asked for.
    curve_patterns: Listed[Annotated[str, AfterValidator(curve_pattern)]] = Field(
        default_factory=list
    )
    parameters: dict[Name, Constraint] = Field(default_factory=dict)
    options: dict[Name, Parameter] = Field(default_factory=dict)
    depends: dict[Name, Listed[Name]] = Field(default_factory=dict)
    security: StatedSecurity | None = None
    caveats: list[Caveat] = Field(default_factory=list)
    features: Listed[Name] = Field(default_factory=list)
    requirements: Listed[Name] = Field(default_factory=list)
    notes: dict[Name, str] = Field(default_factory=dict)  # on a term, whether listed or not
    costs: dict[Name, str] = Field(default_factory=dict)
    memory: str | None = None
    provenance: str = ""

    @field_validator("curves")
    @classmethod
    def _our_curve_names(cls, curves: list[str], info: ValidationInfo) -> list[str]:
        assert isinstance(info.context, CardContext)
        names = []
        for index, text in enumerate(curves):
            with field_at(index):
                names.append(curve_name(text, info.context.curves))
        return list(dict.fromkeys(names))

    @model_validator(mode="after")
    def _fits_its_context(self, info: ValidationInfo) -> Self:
        assert isinstance(info.context, CardContext)
        family, vocabulary = info.context.family, info.context.vocabulary
        if self.family != family.name:
            fix = f"Write `family: {family.name}`, or move the scheme's folder."
            raise BadField(["family"], "is not the family whose folder holds the card", fix)
        if self.curve_patterns and not self.curves:
            raise BadField(["curve_patterns"], "needs a default curve", "List one under `curves`.")
        with field_at("features"):
            check_members(self.features, vocabulary.features, "a feature in the vocabulary")
        with field_at("requirements"):
            known = vocabulary.requirements
            check_members(self.requirements, known, "a requirement in the vocabulary")
        for term in self.notes:
            with field_at("notes", term):
                choose(term, vocabulary.terms, "a term in the vocabulary")
        self._check_parameters(family)
        self._check_operations(family)
        self._check_caveats()
        return self

    @property
    def terms(self) -> list[str]:
        return [*self.features, *self.requirements]

    def runs_on(self, curve: str) -> bool:
        return curve in self.curves or fits_pattern(curve, self.curve_patterns)

    def _check_caveats(self) -> None:
        choices = {name: option for name, option in self.options.items() if option.choices}
        for index, caveat in enumerate(self.caveats):
            for name, text in caveat.when.items():
                with field_at("caveats", index, "when", name):
                    option = choices[choose(name, choices, "an option with choices")]
                    caveat.when[name] = str(option.parse(text))

    def _check_parameters(self, family: Family) -> None:
        known = family.parameters | self.options
        for name in self.options.keys() & family.parameters.keys():
            raise BadField(["options", name], "is already a parameter of the family", "Rename it.")
        with field_at("options"):
            check_declarations(self.options, known)
        for name, constraint in self.parameters.items():
            with field_at("parameters", name):
                constraint.check(known[choose(name, known, "a parameter of the family")], known)
        if self.memory is not None:
            with field_at("memory"):
                check_formula(self.memory, known, choices=True)
        for index, formula in enumerate(self.security.powers if self.security else []):
            with field_at("security", "powers", index):
                check_formula(formula, known, choices=True)

    def _check_operations(self, family: Family) -> None:
        names = [*family.depends, *codec_operations(family.objects)]
        for name, parameters in self.depends.items():
            with field_at("depends", name):
                choose(name, names, "an operation or object of the family")
                check_members(parameters, family.parameters, "a parameter of the family")
        for name, cost in self.costs.items():
            with field_at("costs", name):
                choose(name, names, "an operation or object of the family")
                check_formula(cost_formula(cost), family.parameters | self.options)
