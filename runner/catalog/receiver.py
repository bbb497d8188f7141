"""The part of a family that runs on the receiving side, for `device=` to predict."""

from collections.abc import Collection, Iterable

from pydantic import Field

from runner.inputs.models import Listed, Model, Name, check_members, field_at
from runner.inputs.text import choose

DEVICE = "device"  # the parameter. Nothing that is measured depends on it.


class Receiver(Model):
    operations: dict[Name, Listed[Name]]  # each with the objects that arrive for it
    stores: Listed[Name] = Field(default_factory=list)
    stores_if: dict[Name, Listed[Name]] = Field(default_factory=dict)  # by a card's requirement

    def stored(self, requirements: Iterable[str]) -> list[str]:
        """The objects that add up to `receiver_storage` for a card with these requirements."""
        added = (name for term in requirements for name in self.stores_if.get(term, ()))
        return list(dict.fromkeys([*self.stores, *added]))

    def check(self, timed: Collection[str], objects: Collection[str]) -> None:
        for operation in self.operations:
            with field_at("operations", operation):
                choose(operation, timed, "an operation")
        with field_at("stores"):
            check_members(self.stores, objects, "an object")
        for section, lists in (("stores_if", self.stores_if), ("operations", self.operations)):
            for key, names in lists.items():
                with field_at(section, key):
                    check_members(names, objects, "an object")
