"""The part of a family that runs on the receiving side, for `device=` to predict."""

from collections.abc import Collection, Iterable

from pydantic import Field

from runner.inputs.models import BadField, Listed, Model, Name
from runner.inputs.text import nearest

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
            if operation not in timed:
                fix = nearest(operation, timed)
                raise BadField(["operations", operation], "is not an operation", fix)
        lists: list[tuple[list[str], list[str]]] = [
            (["stores"], self.stores),
            *((["stores_if", term], names) for term, names in self.stores_if.items()),
            *((["operations", name], names) for name, names in self.operations.items()),
        ]
        for place, names in lists:
            for index, name in enumerate(names):
                if name not in objects:
                    raise BadField([*place, index], "is not an object", nearest(name, objects))
