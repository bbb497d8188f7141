"""One family's scheme as a member of another, whose `adapter.py` does the work."""

import re
from dataclasses import dataclass, replace

from runner.catalog.cards import Card
from runner.catalog.families import Adaptation, Family
from runner.catalog.schemes import Scheme
from runner.inputs.formula import evaluate, formula_names
from runner.jobs import Params

SEPARATOR = ":"


@dataclass(frozen=True, eq=False)
class AdaptedScheme(Scheme):
    wrapped: Scheme

    @property
    def origin(self) -> Scheme:
        return self.wrapped

    def refusal(self, params: Params) -> str | None:
        sets = self.family.adapts[self.wrapped.family.name].sets
        given = {name: round(evaluate(formula, params)) for name, formula in sets.items()}
        if reason := self.wrapped.refusal(params | given):
            return f"wraps {self.wrapped.name}, which {reason}"
        return None

    def snapshot(self, source_hash: str = "", fingerprint: str = "") -> Card:
        return super().snapshot(source_hash, fingerprint).changed(wraps=self.wrapped.name)


def adapt(scheme: Scheme, family: Family) -> AdaptedScheme:
    """The parameters that it keeps become options, since the family's own schemes lack them."""
    adaptation, card = family.adapts[scheme.family.name], scheme.card
    theirs = scheme.family.parameters
    costs = {ours: card.costs.get(name) for ours, name in adaptation.costs.items()}
    changes: dict[str, object] = {
        "family": family.name,
        "parameters": {},
        "depends": {},
        "features": [term for term in card.features if term not in adaptation.loses],
        "requirements": list(dict.fromkeys([*card.requirements, *adaptation.requires])),
        "options": {name: theirs[name] for name in adaptation.keeps if name in theirs}
        | card.options,
        "costs": {name: _restated(cost, adaptation) for name, cost in costs.items() if cost},
        "memory": card.memory and _restated(card.memory, adaptation),
    }
    if card.security:
        powers = [_restated(formula, adaptation) for formula in card.security.powers]
        changes["security"] = card.security.model_copy(update={"powers": powers})
    return AdaptedScheme(
        f"{family.name}{SEPARATOR}{scheme.name}",
        scheme.folder,
        scheme.language,
        card.model_copy(update=changes),
        replace(scheme.context, family=family),
        scheme,
    )


def _restated(estimate: str, adaptation: Adaptation) -> str:
    """In the adapting family's parameters. For an estimate, n + 1 is as good as n."""

    ours = {
        name: min(formula_names(formula), default=formula)
        for name, formula in adaptation.sets.items()
    }
    return re.sub(r"\w+", lambda word: ours.get(word[0], word[0]), estimate)
