"""The points of a grid, with shares resolved and impossible combinations marked."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from runner.catalog.schemes import Scheme
from runner.errors import UsageError
from runner.inputs.policy import named_attributes
from runner.inputs.text import quotation
from runner.jobs import Params
from runner.spec.grids import DEFAULT, Grid

MAX_NODES = 16  # each is two processes, and all share this host's cores


@dataclass(frozen=True)
class Impossible:
    """A combination of values that makes no sense, whatever the scheme."""

    reason: str
    origin: str
    fix: str

    def error(self) -> UsageError:
        return UsageError(f"{self.reason} ({self.origin})", self.fix)


def points(grid: Grid) -> Iterator[Params]:
    for values in product(*(axis.values for axis in grid.axes.values())):
        chosen = dict(zip(grid.axes, values, strict=True))
        params: Params = {}
        for name, value in chosen.items():
            if not isinstance(value, Fraction):
                params[name] = value
                continue
            of = grid.scheme.parameters[name].of
            if isinstance(whole := chosen.get(of or ""), int):
                params[name] = math.ceil(value * whole)
            elif (axis := grid.axes[name]).origin != DEFAULT:
                message = f"{axis.key} is a share of {of}, which is not set ({axis.origin})"
                raise UsageError(message, f"Set {of}, or give {axis.key} as a count.")
        for _, of, named in _naming_policies(grid.scheme, params):
            if of in grid.axes and grid.axes[of].origin == DEFAULT:
                params[of] = named
        yield params


def _naming_policies(scheme: Scheme, params: Params) -> Iterator[tuple[str, str, int]]:
    """Each policy that names attributes, the parameter that counts those, and how many it names."""
    for name, parameter in scheme.parameters.items():
        is_set = parameter.kind == "policy" and name in params
        if is_set and parameter.of and (named := named_attributes(str(params[name]))):
            yield name, parameter.of, named


def impossibility(grid: Grid, params: Params) -> Impossible | None:
    for name, reason, fix in _conflicts(grid.scheme, params):
        return Impossible(reason, grid.axes[name].origin, fix)
    return None


def is_possible(scheme: Scheme, params: Params) -> bool:
    """Whether a spec with these values would get a case of the scheme."""
    return not any(_conflicts(scheme, params)) and scheme.refusal(params) is None


def _conflicts(scheme: Scheme, params: Params) -> Iterator[tuple[str, str, str]]:
    """Each parameter that is at odds with the others, with the reason and the fix."""
    for name, of, named in _naming_policies(scheme, params):
        if named > int(params.get(of, named)):
            policy = f"{name}={quotation(str(params[name]))}"
            reason = f"{policy} names {named} attributes, more than {of}={params[of]}"
            yield name, reason, f"Raise {of}, or leave it out."
    for name in params:
        parameter = scheme.parameters.get(name)  # a swept setting is none
        if parameter and (conflict := parameter.conflict(name, params, scheme.spec_key)):
            yield name, *conflict


def idle_notes(grids: Iterable[Grid]) -> list[str]:
    """For each key that is set, but matters only together with another that is not."""
    lacking: dict[str, str] = {}
    used: set[str] = set()
    for grid in grids:
        in_use = grid.scheme.in_use(dict.fromkeys(grid.axes, 0))
        used.update(in_use)
        for name, axis in grid.axes.items():
            together = next((on for on in grid.scheme.depends.values() if name in on), None)
            if together and name not in in_use and axis.origin != DEFAULT:
                lacking[name] = " and ".join(other for other in together if other not in grid.axes)
    return [
        f"{name} has no effect without {keys}" for name, keys in lacking.items() if name not in used
    ]


def node_counts(scheme: Scheme, params: Params) -> dict[str, int]:
    """The parameters whose value makes the workload start nodes, each with how many."""
    return {
        name: int(params[count])
        for name, value in params.items()
        if name in scheme.parameters
        and (count := scheme.parameters[name].nodes.get(str(value))) is not None
        and count in params
    }


def unfit_for_nodes(grid: Grid, params: Params, executor: str) -> Impossible | None:
    for name, count in node_counts(grid.scheme, params).items():
        chosen, origin = f"{name}={params[name]}", grid.axes[name].origin
        if executor != "ray":
            reason = f"{chosen} runs its nodes as Ray actors, which executor={executor} lacks"
            return Impossible(reason, origin, f"Use executor=ray, or another {name}.")
        if count > MAX_NODES:
            reason = f"{chosen} runs at most {MAX_NODES} nodes on one host, not {count}"
            return Impossible(reason, origin, f"Use fewer, or another {name}.")
    return None
