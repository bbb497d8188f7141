"""A family's `family.yaml`: its parameters, and what depends on which."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Self

from pydantic import Field, ValidationInfo, model_validator

from runner.catalog.parameters import Parameter, check_declarations, check_formula, titled
from runner.catalog.receiver import DEVICE, Receiver
from runner.inputs.costs import CostNames, Part, parse_cost
from runner.inputs.models import (
    STORED,
    BadField,
    Listed,
    Model,
    Name,
    check_members,
    field_at,
    read_model,
)
from runner.inputs.text import choose, nearest
from runner.jobs import RECEIVER_STORAGE


class Adaptation(Model):
    """How a family's `adapter.py` uses the schemes of another family."""

    # The other family's parameters: those that a spec sets, and formulas in ours for the rest.
    keeps: Listed[Name] = Field(default_factory=list)
    sets: dict[Name, str] = Field(default_factory=dict)
    requires: Listed[Name] = Field(default_factory=list)  # beyond the scheme's own requirements
    loses: Listed[Name] = Field(default_factory=list)  # features that the adapter does not keep
    # Our operations and objects, each with the one of theirs whose cost it has.
    costs: dict[Name, Name] = Field(default_factory=dict)


class FamilyInfo(Model):
    """What a card says of its family."""

    title: str = ""
    description: str = ""
    parameters: dict[Name, Parameter] = Field(default_factory=dict)
    operations: dict[Name, Listed[Name]] = Field(default_factory=dict)
    objects: dict[Name, Listed[Name]] = Field(default_factory=dict)
    derived: dict[Name, Listed[str]] = Field(default_factory=dict)
    # `prepare_<name>`, with the operations that it serves if it serves several.
    prepared_together: dict[Name, Listed[Name]] = Field(default_factory=dict)
    # For an object that reaches one of many receivers, the one that is all that is sent.
    totals: dict[Name, Name] = Field(default_factory=dict)
    headline: Listed[Name] = Field(default_factory=list)
    unranked: Listed[Name] = Field(default_factory=list)
    minimize: str | None = None  # the cost that a recommendation ranks by, unless told another
    receiver: Receiver | None = None
    mean_time: bool = False  # each median time has the mean and its clock error beside it


class Family(FamilyInfo):
    title: str = Field()
    operations: dict[Name, Listed[Name]] = Field()
    randomised: Listed[Name] = Field(default_factory=list)
    adapts: dict[Name, Adaptation] = Field(default_factory=dict)  # by the other family

    _folder: Path

    @property
    def folder(self) -> Path:
        return self._folder

    @property
    def name(self) -> str:
        return self._folder.name

    @property
    def depends(self) -> dict[str, list[str]]:
        """Each operation and object, with the parameters that it depends on."""
        return self.operations | self.objects

    @cached_property
    def info(self) -> FamilyInfo:
        stated = self.model_dump(include={*FamilyInfo.model_fields})
        return FamilyInfo.model_validate(
            stated | {"parameters": titled(self.parameters)}, context=STORED
        )

    @model_validator(mode="after")
    def _consistent(self, info: ValidationInfo) -> Self:
        assert isinstance(info.context, Path)
        self._folder = info.context
        with field_at("parameters"):
            check_declarations(self.parameters, self.parameters)
        for section, entries in (("operations", self.operations), ("objects", self.objects)):
            for name, parameters in entries.items():
                with field_at(section, name):
                    check_members(parameters, self.parameters, "a parameter")
        for name in self.objects.keys() & self.operations.keys():
            if set(self.objects[name]) != set(self.operations[name]):
                problem = "differs from the operation of the same name"
                raise BadField(["objects", name], problem, "Give both the same parameters.")
        timed = [*self.operations, *codec_operations(self.objects)]
        for name, summands in self.derived.items():
            with field_at("derived", name):
                self._check_summands(list(map(Part.summand, summands)), timed)
        for name, served in self.prepared_together.items():
            with field_at("prepared_together", name):
                check_members(served, self.operations, "an operation")
        for name, total in self.totals.items():
            with field_at("totals", name):
                for each in (name, total):
                    choose(each, self.objects, "an object")
        if self.minimize:
            with field_at("minimize"):
                parse_cost(self.minimize, cost_names([self]))
        if self.receiver:
            with field_at("receiver"):
                self.receiver.check([*timed, *self.derived], self.objects)
            self._declare_storage(self.receiver.stored(self.receiver.stores_if))
        if bool(self.receiver) != (DEVICE in self.parameters):
            fix = "Declare `device: {kind: profile}` and `receiver`, or neither."
            raise BadField(["receiver"], "goes together with the parameter device", fix)
        for other, adaptation in self.adapts.items():
            with field_at("adapts", other, "costs"):
                check_members(adaptation.costs, self.depends, "an operation or object")
            for name, formula in adaptation.sets.items():
                with field_at("adapts", other, "sets", name):
                    check_formula(formula, self.parameters)
        with field_at("headline"):
            shown = [*timed, *self.objects, *self.derived]
            check_members(self.headline, shown, "an operation or object")
        for section, names in (("unranked", self.unranked), ("randomised", self.randomised)):
            with field_at(section):
                check_members(names, self.operations, "an operation")
        return self

    def _declare_storage(self, parts: list[str]) -> None:
        if parts and RECEIVER_STORAGE not in self.objects:
            depends = {name for part in parts for name in self.objects[part]}
            self.objects[RECEIVER_STORAGE] = [name for name in self.parameters if name in depends]
            if self.headline and RECEIVER_STORAGE not in self.headline:
                self.headline.append(RECEIVER_STORAGE)

    def _check_summands(self, summands: list[Part], timed: list[str]) -> None:
        check_members([summand.name for summand in summands], timed, "an operation")
        for index, (operation, _, times) in enumerate(summands):
            depends = self.operations.get(operation, [])
            counts = [name for name in depends if self.parameters[name].kind in ("count", "share")]
            if times is not None and times not in counts:
                problem = f"needs a count that {operation} depends on"
                raise BadField([index], problem, nearest(times, counts))


def read_family(path: Path) -> Family:
    return read_model(Family, path, context=path.parent)


def cost_names(families: Iterable[FamilyInfo]) -> CostNames:
    timed: set[str] = set()
    objects: set[str] = set()
    counts: set[str] = set()
    for family in families:
        objects.update(family.objects)
        timed.update(family.operations, family.derived, codec_operations(family.objects))
        declared = family.parameters.items()
        counts.update(name for name, each in declared if each.kind in ("count", "share"))
    return CostNames(frozenset(timed), frozenset(objects), frozenset(counts))


def codec_operations(objects: Iterable[str]) -> dict[str, str]:
    """The operations that write and read each object, with that object."""
    return {f"{verb}_{name}": name for name in objects for verb in ("serialize", "deserialize")}
