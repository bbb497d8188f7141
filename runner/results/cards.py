"""Typed access to a card's snapshot, whether stored in a file or fresh from the catalog."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from pydantic import ValidationError

from db.errors import MalformedError
from runner.catalog.families import codec_operations
from runner.catalog.moduli import named_modulus
from runner.catalog.parameters import Constraint, Parameter
from runner.inputs.summands import Summand, read_summand
from runner.inputs.text import BadValue, quotation
from runner.jobs import Params

_Model = TypeVar("_Model", Parameter, Constraint)


def caveat_mark(caveat: dict[str, str]) -> str:
    return caveat["kind"].replace("_", "-")


def describe_caveat(caveat: dict[str, str]) -> str:
    kind = caveat_mark(caveat)
    return f"{kind}: {caveat['note']}" if caveat.get("note") else kind


@dataclass(frozen=True, eq=False)
class Card:
    snapshot: dict[str, Any]
    source_hash: str = ""
    fingerprint: str = ""

    @cached_property
    def name(self) -> str:
        return str(self.snapshot["name"])

    @property
    def title(self) -> str:
        return str(self.snapshot.get("title") or self.name)

    @cached_property
    def family(self) -> str:
        return str(self.snapshot["family"])

    @property
    def family_title(self) -> str:
        return str(self.family_info.get("title") or self.family)

    @property
    def family_description(self) -> str:
        return str(self.family_info.get("description") or "")

    @cached_property
    def language(self) -> str:
        return str(self.snapshot.get("language") or "c++")

    @property
    def caveats(self) -> list[dict[str, str]]:
        """Those that hold whatever the options. Each has a `kind` and a `note`."""
        return self.caveats_at({})

    @property
    def caveat_sentences(self) -> list[str]:
        """With those that hold only under an option."""
        return [
            "".join(f"With {name}={value}, " for name, value in caveat.get("when", {}).items())
            + describe_caveat(caveat)
            for caveat in self.snapshot.get("caveats") or []
        ]

    @property
    def curves(self) -> list[str]:
        """Names, then patterns."""
        return [
            name for key in ("curves", "curve_patterns") for name in self.snapshot.get(key) or []
        ]

    def caveats_at(self, params: Params) -> list[dict[str, str]]:
        return [
            {"kind": caveat["kind"], "note": caveat["note"]}
            for caveat in self.snapshot.get("caveats") or []
            if caveat.get("when", {}).items() <= params.items()
        ]

    def marks_at(self, params: Params) -> list[str]:
        """Each kind of caveat once, as it is shown: `stand-in`."""
        return list(dict.fromkeys(map(caveat_mark, self.caveats_at(params))))

    def bracketed_marks_at(self, params: Params) -> list[str]:
        """As they follow a name in plain text: `[stand-in]`."""
        return [f"[{mark}]" for mark in self.marks_at(params)]

    @cached_property
    def options(self) -> dict[str, dict[str, Any]]:
        """The parameters that belong to this scheme alone."""
        return dict(self.snapshot.get("options") or {})

    def options_in(self, params: Params) -> Params:
        return {name: params[name] for name in self.options if name in params}

    def without_options(self, params: Params) -> Params:
        return {name: value for name, value in params.items() if name not in self.options}

    @cached_property
    def parameters(self) -> dict[str, dict[str, Any]]:
        """The family's parameters and the scheme's options, each with a `kind` and a `title`."""
        return dict(self.family_info.get("parameters") or {}) | self.options

    def parameter(self, name: str) -> Parameter:
        """One of `parameters`, which can read and bound a value."""
        return self._checked(Parameter, "parameter", name, self.parameters[name])

    @cached_property
    def constraints(self) -> dict[str, Constraint]:
        stated = (self.snapshot.get("constraints") or {}).items()
        return {name: self._checked(Constraint, "constraint on", name, c) for name, c in stated}

    def _checked(self, model: type[_Model], what: str, name: str, stored: object) -> _Model:
        if (model, name) not in self._models:
            try:
                self._models[model, name] = model.model_validate(stored)
            except ValidationError as error:
                cause = error.errors()[0]
                bad = cause.get("ctx", {}).get("error")
                fix = bad.fix if isinstance(bad, BadValue) else cause["msg"]
                where = f"in the card of {quotation(self.name)}, the {what} {quotation(name)}"
                raise MalformedError(f"{where} cannot be read. {quotation(fix)}") from None
        found: _Model = self._models[model, name]
        return found

    @cached_property
    def _models(self) -> dict[object, Any]:
        return {}

    def scales(self, params: Params) -> dict[str, str]:
        """The family's counts and sizes that `params` sets, with their kinds, in its own order."""
        return {
            name: declared["kind"]
            for name, declared in self.parameters.items()
            if declared.get("kind") in ("count", "bytes")
            and params.get(name)
            and name not in self.options
        }

    @property
    def receiver(self) -> dict[str, Any]:
        """What a device does and stores. It is empty if the family has no such party."""
        return self.family_info.get("receiver") or {}

    @property
    def receiver_operations(self) -> dict[str, list[str]]:
        """Each with the objects that arrive for it."""
        return self.receiver.get("operations") or {}

    @property
    def operations(self) -> list[str]:
        return list(self.family_info.get("operations") or [])

    @property
    def objects(self) -> list[str]:
        return list(self.family_info.get("objects") or [])

    @cached_property
    def derived(self) -> dict[str, list[str]]:
        return {name: [each.operation for each in parts] for name, parts in self.summands.items()}

    @cached_property
    def summands(self) -> dict[str, list[Summand]]:
        """The parts of each derived time."""
        derived = self.family_info.get("derived") or {}
        return {name: list(map(read_summand, parts)) for name, parts in derived.items()}

    @property
    def reportable(self) -> list[str]:
        """Every name that a row's operation may have, but for that of a whole case."""
        return [*self.operations, *self.derived, *self.objects, *codec_operations(self.objects)]

    @property
    def headline(self) -> list[str]:
        declared = self.family_info.get("headline")
        return list(declared or [*self.operations, *self.derived, *self.objects])

    @property
    def unranked(self) -> list[str]:
        """The operations whose figures mean different things for different schemes."""
        return list(self.family_info.get("unranked") or [])

    def depends_on(self, operation: str) -> list[str]:
        return list(self.family_info.get("operations", {}).get(operation, []))

    @property
    def notion(self) -> str:
        return str((self.snapshot.get("security") or {}).get("notion") or "")

    @property
    def status(self) -> str | None:
        """`proven`, `unproven` or `broken`, if the card says."""
        status: str | None = (self.snapshot.get("security") or {}).get("status")
        return status

    def security_level(self, curve: str | None) -> int | None:
        """Nominal bits: the curve's, at most the card's own, which alone counts without a curve."""
        own: int | None = self.snapshot.get("level")
        if curve is None:
            return own
        level = self.curve_level(curve)
        return level and min(level, own or level)

    def curve_level(self, curve: str | None) -> int | None:
        level: int | None = (self.snapshot.get("curve_security") or {}).get(curve)
        if level is None and curve is not None and (modulus := named_modulus(curve)):
            return modulus.nominal_security
        return level

    @cached_property
    def family_info(self) -> dict[str, Any]:
        return self.snapshot.get("family_info") or {}
