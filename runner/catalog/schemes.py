"""One scheme: its card, its family and its source."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from runner.catalog.card_file import CardContext, CardFile, StatedSecurity
from runner.catalog.cards import Card, Caveat, Security
from runner.catalog.families import Family, codec_operations
from runner.catalog.parameters import Parameter, titled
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
    card: CardFile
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
    def caveats(self) -> list[Caveat]:
        """The card's caveats, and its security status if that is one."""
        caveats = list(self.card.caveats)
        status = self.card.security.status if self.card.security else None
        always = {caveat.kind for caveat in self.card.caveats if not caveat.when}
        if status in _STATUS_NOTES and status not in always:
            caveats.append(Caveat(kind=status, note=_STATUS_NOTES[status]))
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
            if name in params and (why := constraint.refusal(name, self.parameters[name], params)):
                return why
        return None

    def snapshot(self, source_hash: str = "", fingerprint: str = "") -> Card:
        """Describes the scheme to a reader who has neither the plugin nor `conf/`."""
        card, vocabulary = self.card, self.context.vocabulary
        security, named = card.security or StatedSecurity(), {*card.terms, *card.notes}
        terms = {
            name: term for name, term in vocabulary.described.items() if term.topic or name in named
        }
        added = {
            "name": self.name,
            "language": self.language,
            "security": card.security and security.model_dump(include={*Security.model_fields}),
            "level": security.level,
            "powers": security.powers,
            "caveats": self.caveats,
            "options": titled(card.options),
            "constraints": card.parameters,
            "family_info": self.family.info,
            "terms": terms,
            "not_applicable": [
                name
                for name, term in vocabulary.terms.items()
                if name in terms and not term.applies(name, card.family, card.terms)
            ],
            "curve_security": {name: self.context.curves[name].security for name in card.curves},
        }
        stated = {name: value for name, value in card if name in Card.model_fields}
        return Card.read(stated | added, source_hash, fingerprint)


def option_key(scheme: str, option: str) -> str:
    return f"options.{scheme}.{option}"


def read_scheme(folder: Path, context: CardContext) -> Scheme:
    path = find_yaml(folder, "plugin")
    if path is None:
        raise PluginError(f"{display_path(folder)} has no card", "Add a plugin.yaml.")
    card = read_model(CardFile, path, context)
    languages = [language for language, name in SOURCES.items() if (folder / name).is_file()]
    if len(languages) != 1:
        raise PluginError(
            f"{display_path(folder)} has {'two sources' if languages else 'no source'}",
            f"Keep either {' or '.join(SOURCES.values())} beside the card.",
        )
    return Scheme(folder.name, folder, languages[0], card, context)
