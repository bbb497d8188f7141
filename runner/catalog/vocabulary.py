"""The features and requirements that cards may name."""

from collections.abc import Collection
from functools import cached_property
from pathlib import Path

from pydantic import Field, ValidationInfo, model_validator

from runner.inputs.models import BadField, Listed, Model, Name, read_model


class Wording(Model):
    title: str
    description: str
    topic: str = ""  # with one, the term is answered for every scheme, under that heading
    answers: Listed[str] = Field(default=["yes", "no"], min_length=2, max_length=2)


class TermInfo(Wording):
    """A term as a card describes it."""

    kind: str = "feature"  # or "requirement"


class Term(Wording):
    families: Listed[Name] = Field(default_factory=list)  # where it applies; with none, everywhere
    only_with: Name | None = None  # the feature without which it means nothing

    def applies(self, name: str, family: str, listed: Collection[str]) -> bool:
        """Whether a card that lists these terms has an answer to this one."""
        in_family = not self.families or family in self.families
        return name in listed or (in_family and self.only_with in (None, *listed))


class Vocabulary(Model):
    features: dict[Name, Term] = Field(default_factory=dict)
    requirements: dict[Name, Term] = Field(default_factory=dict)

    @property
    def terms(self) -> dict[str, Term]:
        return self.features | self.requirements

    @cached_property
    def described(self) -> dict[str, TermInfo]:
        return {
            name: TermInfo.model_construct(
                kind=kind, **term.model_dump(include={*Wording.model_fields})
            )
            for kind, terms in (("feature", self.features), ("requirement", self.requirements))
            for name, term in terms.items()
        }

    def extended(self, path: Path) -> "Vocabulary":
        """These terms and those of a file, which may repeat one but not change it."""
        more = read_model(Vocabulary, path, context=self)
        return Vocabulary.model_construct(
            features=self.features | more.features,
            requirements=self.requirements | more.requirements,
        )

    @model_validator(mode="after")
    def _one_meaning_a_term(self, info: ValidationInfo) -> "Vocabulary":
        earlier = info.context if isinstance(info.context, Vocabulary) else self
        for section, terms, same, opposite in (
            ("features", self.features, earlier.features, earlier.requirements | self.requirements),
            ("requirements", self.requirements, earlier.requirements, earlier.features),
        ):
            for name, term in terms.items():
                if name in opposite or same.get(name, term) != term:
                    raise BadField([section, name], "already has a meaning", "Rename it.")
        return self
