"""A family's edge sizes as cases that one scheme can serve."""

from runner.catalog.schemes import Scheme
from runner.jobs import Params
from runner.sdk.checks import Point
from runner.spec.grids import DEFAULT, Axis, Grid
from runner.spec.points import is_possible, points


def resolve(scheme: Scheme, point: Point) -> Params | None:
    """Fills in defaults and shares. None if the card rules the case out."""
    if unknown := point.keys() - scheme.parameters.keys():
        raise LookupError(f"checks.py names {min(unknown)}, which is not in family.yaml")
    axes = {
        name: Axis(name, [parameter.parse(str(text))], DEFAULT)
        for name, parameter in scheme.parameters.items()
        if (text := point.get(name, parameter.default)) is not None
    }
    (params,) = points(Grid(scheme, [None], None, axes))
    return params if is_possible(scheme, params) else None


def label(params: Params) -> str:
    return " ".join(f"{name}={value}" for name, value in params.items())
