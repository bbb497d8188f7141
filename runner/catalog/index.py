"""Everything that was found, and looking it up by a name as typed."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from runner.catalog.adapters import SEPARATOR, adapt
from runner.catalog.curves import Curve
from runner.catalog.families import Family
from runner.catalog.schemes import Scheme
from runner.catalog.vocabulary import Vocabulary
from runner.errors import PluginError, UsageError
from runner.inputs.text import BadValue, choose, fold, nearest, quotation


@dataclass(frozen=True)
class Problem:
    """Something that was found but cannot be used."""

    kind: str  # "scheme", "family", "vocabulary" or "package"
    name: str
    path: Path
    message: str  # the cause, and on a second line the fix


@dataclass(frozen=True)
class Catalog:
    cwd: Path
    roots: list[Path]  # the working directory's first, the built-in one last
    families: dict[str, Family]
    schemes: dict[str, Scheme]
    problems: list[Problem]
    curves: dict[str, Curve]
    vocabulary: Vocabulary

    @cached_property
    def adapted(self) -> dict[str, Scheme]:
        """Each scheme as every family that adapts it sees it, named `<family>:<scheme>`."""
        made = (
            adapt(scheme, family)
            for family in self.families.values()
            for scheme in self.schemes.values()
            if scheme.family.name in family.adapts
        )
        return {scheme.name: scheme for scheme in made}

    def adapted_named(self, text: str) -> tuple[Scheme, ...]:
        """`<family>:<scheme>`, or `<family>:<other family>` for all of that one's schemes."""
        outer, _, inner = map(fold, text.partition(SEPARATOR))
        self._refuse_broken("family", outer)
        adapting = [name for name, family in self.families.items() if family.adapts]
        family = self.families[choose(outer, adapting, "led by a family that adapts others")]
        self._refuse_broken("scheme", inner)
        offered = [scheme for scheme in self.adapted.values() if scheme.family is family]
        if found := [s for s in offered if inner in (s.origin.name, s.origin.family.name)]:
            return tuple(found)
        if inner in self.schemes or inner in self.families:
            fix = f"The family {outer} adapts the schemes of {', '.join(family.adapts)}."
            raise BadValue("cannot be adapted", fix)
        raise BadValue("names no scheme", nearest(text, (scheme.name for scheme in offered)))

    def select(self, text: str) -> tuple[Scheme, ...]:
        """The sound schemes that a name stands for, be it a scheme's or a family's."""
        if SEPARATOR in text:
            try:
                return self.adapted_named(text)
            except BadValue as bad:
                raise UsageError(f"{quotation(text)} {bad.problem}", bad.fix) from None
        if fold(text) in self.names("family") - self.names("scheme"):
            family = self.family(text)
            return tuple(scheme for scheme in self.schemes.values() if scheme.family is family)
        if fold(text) not in self.names("scheme"):
            known = [*self.schemes, *self.families]
            raise UsageError(f"{quotation(text)} is not a scheme or a family", nearest(text, known))
        return (self.scheme(text),)

    def scheme(self, name: str) -> Scheme:
        if fold(name) in self.adapted:
            return self.adapted[fold(name)]
        self._refuse_broken("scheme", name)
        if fold(name) not in self.schemes:
            raise UsageError(f"{quotation(name)} is not a scheme", nearest(name, self.schemes))
        return self.schemes[fold(name)]

    def family(self, name: str) -> Family:
        self._refuse_broken("family", name)
        if fold(name) not in self.families:
            raise UsageError(f"{quotation(name)} is not a family", nearest(name, self.families))
        return self.families[fold(name)]

    def names(self, kind: str) -> set[str]:
        """The names of the schemes or of the families, broken ones included."""
        broken = {fold(problem.name) for problem in self.problems if problem.kind == kind}
        return broken.union(self.schemes if kind == "scheme" else self.families)

    def _refuse_broken(self, kind: str, name: str) -> None:
        for problem in self.problems:
            if problem.kind == kind and fold(problem.name) == fold(name):
                raise PluginError(problem.message)
