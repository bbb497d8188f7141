"""One scheme: its card, its family and its source."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from runner.catalog.cards import Card, CardContext, Security
from runner.catalog.families import Family, codec_operations
from runner.catalog.parameters import Parameter
from runner.catalog.receiver import DEVICE
from runner.errors import PluginError
from runner.inputs.models import read_model
from runner.inputs.text import display_path
from runner.inputs.yaml_file import find_yaml
from runner.jobs import RECEIVER_STORAGE, Params

SOURCES = {"c++": "scheme.cpp", "python": "scheme.py"}
_STATUS_NOTES = {"unproven": "It has no proof of security.", "broken": "It is reported broken."}


@dataclass(frozen=True, eq=False)
class Scheme:
    name: str
    folder: Path
    language: str  # "c++" or "python"
    card: Card
    context: CardContext

    @property
    def family(self) -> Family:
        return self.context.family

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        """The family's parameters and the card's options."""
        return self.family.parameters | self.card.options

    @property
    def origin(self) -> "Scheme":
        """The scheme whose folder holds the code: itself, unless it is adapted."""
        return self

    def spec_key(self, name: str) -> str:
        """The key that sets one of its parameters or options."""
        return option_key(self.origin.name, name) if name in self.origin.card.options else name

    @cached_property
    def depends(self) -> dict[str, list[str]]:
        """Each operation and object, with the parameters that it depends on."""
        depends = self.family.depends | self.card.depends
        if RECEIVER_STORAGE in depends and RECEIVER_STORAGE not in self.card.depends:
            # It is made of the keys, which a card may let depend on more than its family does.
            parts = (RECEIVER_STORAGE, "secret_key", "public_key")
            used = {name for part in parts for name in depends.get(part, ())}
            depends[RECEIVER_STORAGE] = [name for name in self.family.parameters if name in used]
        for operation, name in codec_operations(self.family.objects).items():
            depends.setdefault(operation, depends[name])
        return depends

    @property
    def caveats(self) -> list[dict[str, Any]]:
        """The card's caveats, and its security status if that is one."""
        caveats = [caveat.model_dump(exclude_defaults=True) for caveat in self.card.caveats]
        status = self.card.security.status if self.card.security else None
        always = {caveat.kind for caveat in self.card.caveats if not caveat.when}
        if status in _STATUS_NOTES and status not in always:
            caveats.append({"kind": status, "note": _STATUS_NOTES[status]})
        return caveats

    def in_use(self, params: Params) -> Params:
        """Without the parameters that matter only together with one that is not set."""
        idle = {name for names in self.depends.values() for name in names}
        for names in self.depends.values():
            if all(name in params for name in names):
                idle -= set(names)
        idle.add(DEVICE)  # nothing that is measured depends on it
        return {name: value for name, value in params.items() if name not in idle}

    def refusal(self, params: Params) -> str | None:
        """Why the card rules out a grid point, if it does."""
        for name, constraint in self.card.parameters.items():
            if name in params and (wanted := constraint.unmet(name, self.parameters[name], params)):
                because = f": {constraint.reason}" if constraint.reason else ""
                return f"needs {name} to be {wanted}, not {params[name]}{because}"
        return None

    def snapshot(self) -> dict[str, Any]:
        """JSON that describes the scheme to a reader who has neither the plugin nor `conf/`."""
        card, family, vocabulary = self.card, self.family, self.context.vocabulary
        security = card.security or Security()
        named = {*card.terms, *card.notes}
        terms = {
            name: term for name, term in vocabulary.terms.items() if term.topic or name in named
        }
        return {
            "name": self.name,
            "family": family.name,
            "title": card.title,
            "citation": card.citation,
            "language": self.language,
            "curves": list(card.curves),
            "curve_patterns": list(card.curve_patterns),
            "features": list(card.features),
            "requirements": list(card.requirements),
            "notes": dict(card.notes),
            "security": card.security and security.model_dump(exclude={"level", "powers"}),
            "level": security.level,
            "powers": list(security.powers),
            "caveats": self.caveats,
            "costs": dict(card.costs),
            "options": _described(card.options),
            "constraints": {
                name: constraint.model_dump(exclude_defaults=True)
                for name, constraint in card.parameters.items()
            },
            "provenance": card.provenance,
            "family_info": family.model_dump(exclude={"randomised", "adapts"})
            | {"parameters": _described(family.parameters)},
            "terms": {
                name: term.model_dump(include={"title", "description", "topic", "answers"})
                | {"kind": "feature" if name in vocabulary.features else "requirement"}
                for name, term in terms.items()
            },
            "not_applicable": [
                name
                for name, term in terms.items()
                if not term.applies(name, family.name, card.terms)
            ],
            "curve_security": {name: self.context.curves[name].security for name in card.curves},
        }


def option_key(scheme: str, option: str) -> str:
    return f"options.{scheme}.{option}"


def read_scheme(folder: Path, context: CardContext) -> Scheme:
    path = find_yaml(folder, "plugin")
    if path is None:
        raise PluginError(f"{display_path(folder)} has no card", "Add a plugin.yaml.")
    card = read_model(Card, path, context)
    languages = [language for language, name in SOURCES.items() if (folder / name).is_file()]
    if len(languages) != 1:
        raise PluginError(
            f"{display_path(folder)} has {'two sources' if languages else 'no source'}",
            f"Keep either {' or '.join(SOURCES.values())} beside the card.",
        )
    return Scheme(folder.name, folder, languages[0], card, context)


def _described(parameters: dict[str, Parameter]) -> dict[str, dict[str, Any]]:
    return {
        name: parameter.model_dump(exclude_defaults=True) | {"title": parameter.title or name}
        for name, parameter in parameters.items()
    }
