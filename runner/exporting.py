"""The base of the models that state what the JSON, the CSV and the API say of a thing."""

import json
from typing import Any, Self, TypeAlias

from pydantic import AliasPath, BaseModel, ConfigDict, Field, TypeAdapter

Number: TypeAlias = int | float  # `float` alone would write 96 bytes as 96.0

_ANY: TypeAdapter[Any] = TypeAdapter(Any)


class Export(BaseModel):
    """Each field is a key, and is read from the attribute of that name unless `at` says where."""

    model_config = ConfigDict(from_attributes=True, defer_build=True)

    @classmethod
    def of(cls, source: object, /, **attributes: object) -> Self:
        """`attributes` add to those of `source`, or stand in for them."""
        return cls.model_validate(_Overlay(source, attributes) if attributes else source)

    @classmethod
    def paths(cls) -> dict[str, str]:
        """Where each key that is never left out is read from."""
        aliases = {
            key: f.validation_alias for key, f in cls.model_fields.items() if f.is_required()
        }
        return {
            key: ".".join(map(str, alias.path)) if isinstance(alias, AliasPath) else key
            for key, alias in aliases.items()
        }


def at(path: str, description: str | None = None, *, optional: bool = False) -> Any:
    """A field that is read from `card.name`, say. If optional, a None on the way leaves it out."""
    alias = AliasPath(*path.split("."))
    return Field(None if optional else ..., validation_alias=alias, description=description)


def as_data(value: object) -> Any:
    """Plain lists and dictionaries in place of the models in `value`."""
    return _ANY.dump_python(value, by_alias=True, exclude_unset=True)


def as_json(value: object) -> bytes:
    """Compact. A generator is an array, whose items need not all exist at once."""
    return _ANY.dump_json(value, by_alias=True, exclude_unset=True)


def to_json(value: object) -> str:
    """For a terminal or a file."""
    return json.dumps(as_data(value), indent=2) + "\n"


class _Overlay:
    def __init__(self, source: object, attributes: dict[str, object]) -> None:
        vars(self).update(attributes, _source=source)

    def __getattr__(self, name: str) -> object:
        return getattr(self._source, name)
