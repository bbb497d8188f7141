"""The stored rows that a prediction starts from."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from math import log

from runner.prediction.scaling import Scaling
from runner.results import Place, Results, Row, Selection, at_usual_speed

MOST_SIZES = 12  # a sweep with more is thinned
_SPACING = 2  # between the sizes that it keeps: a slope between close ones is mostly noise
_KEPT = 6


def rows_along(
    results: Results, scaling: Scaling, curve: str | None, source: str = "", run: int | None = None
) -> list[Row]:
    """The latest of each, at the host's usual speed. An empty `source` hash is any."""
    scheme = Selection(run, schemes=[scaling.card.name], statuses=["ok"], latest=True)
    places = [
        ((card.fingerprint, results.host_pools[place.case.host_id]), place)
        for card, place in results.places(scheme)
        if place.case.curve == curve and source in ("", card.source_hash)
    ]
    selection = replace(scheme, params=_needed(places, scaling))

    def find() -> list[Row]:
        latest = {
            (r.card, r.host_id, r.operation, r.metric, r.origin, *r.params.items()): r
            for r in sorted(results.stored_rows(selection), key=lambda row: row.run)
            if r.value is not None and r.curve == curve and source in ("", r.card.source_hash)
        }
        return at_usual_speed(results, latest.values())

    return results.remembered(("training", selection.key, curve, source), find) if places else []


def _needed(
    places: Sequence[tuple[object, Place]], scaling: Scaling
) -> set[frozenset[tuple[str, object]]]:
    sizes = {
        key: scaling.position(params)
        for key, params in {p.key: p.params for _, p in places}.items()
    }
    sweeps: dict[object, set[float]] = defaultdict(set)
    # Other rows tell only which operations a scheme has, so one of each kind will do.
    examples = {}
    for build, place in places:
        if place.case.status == "ok":
            names = frozenset(place.params)
            if size := sizes[place.key]:
                sweeps[build, names].add(size)
            elif size is None:
                examples[names] = place.key
    dense = {size for sweep in sweeps.values() if len(sweep) > MOST_SIZES for size in sweep}
    dropped = dense.difference(*(_thinned(sweep, scaling.size) for sweep in sweeps.values()))
    in_proportion = (key for key, size in sizes.items() if size is not None and size not in dropped)
    return {*in_proportion, *examples.values()}


def _thinned(sizes: Collection[float], target: float) -> Collection[float]:
    """The nearest to the target that lie well apart, and the farthest."""
    if len(sizes) <= MOST_SIZES:
        return sizes
    ordered = sorted(sizes, key=lambda size: abs(log(size / target)))
    kept: list[float] = []
    for size in ordered:
        if len(kept) < _KEPT and all(max(size / k, k / size) >= _SPACING for k in kept):
            kept.append(size)
    return {*kept, min(sizes), max(sizes)}
