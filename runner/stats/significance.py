"""The one rule for whether two figures differ, in `compare`, rankings, advice and claims."""

from collections.abc import Sequence
from math import exp, sqrt
from typing import NamedTuple, TypeVar

from runner.stats.host_speed import Measurement, Rounds, Trend, fit_powers, power_error, rounds_of
from runner.stats.interval import FEWEST_VALUES

Row = TypeVar("Row", bound=Measurement)

LEVEL = 0.05
THRESHOLD = 0.05
_Z = 1.96  # of a normal error, at that level
_GROSS = 1.5
LUCK_OF_A_PROCESS = 1e-6  # seconds: a few cache misses can multiply a shorter time
_LUCK_OF_A_SAMPLE = 100e-6  # seconds: what cold caches or an interrupt can add to a lone call
_NOTHING = 1e-12  # a logarithm that is only rounding


class Ratio(NamedTuple):
    """Of one figure to another, at one speed of the host."""

    value: float
    low: float
    high: float
    p_value: float | None  # after Holm's correction; None with too few rounds for a test
    differs: bool
    loop: float  # the ratio of the reference loops, which was taken out
    adjusted: bool  # and that moved it by over 1%


class _Contrast(NamedTuple):
    """The logarithm of a ratio."""

    shift: float
    error: float  # its standard error; without a test, only that of the host's part in it
    freedom: float  # zero without a test
    loop: float | None
    by_host: float


def is_different(first: Measurement, second: Measurement, threshold: float = THRESHOLD) -> bool:
    """Whether the row with the higher value is the higher one beyond doubt."""
    lower, higher = sorted((first, second), key=lambda row: row.value or 0)
    return are_above([higher], lower, threshold)[0]


def are_above(
    rows: Sequence[Measurement], lowest: Measurement, threshold: float = THRESHOLD
) -> list[bool]:
    """For each of the rows, allowing for their number."""
    # Zero has no logarithm, and exact figures need no test.
    above = [_ends(row)[0] > _ends(lowest)[1] for row in rows]
    if (least := lowest.value or 0) <= 0:
        return above
    tested = [
        i for i, row in enumerate(rows) if row is not lowest and not (row.exact and lowest.exact)
    ]
    base = rounds_of(lowest)
    ratios = ratios_of([_on_hosts(base, rounds_of(rows[i])) for i in tested], threshold)
    for index, ratio in zip(tested, ratios, strict=True):
        above[index] = ratio.differs and ratio.value > 1 and (rows[index].value or 0) > least
    return above


def best_rows(rows: Sequence[Row]) -> list[Row]:
    """The lowest row and all that tie with it. A row without a rival wins nothing."""
    ranked = [row for row in rows if row.value is not None]
    if len(ranked) < 2:
        return []
    above = are_above(ranked, min(ranked, key=lambda row: row.value or 0))
    return [row for row, loses in zip(ranked, above, strict=True) if not loses]


def ratio_of(before: Measurement, after: Measurement, threshold: float = THRESHOLD) -> Ratio:
    """After to before, for two rows of one file. Both values must be positive."""
    if before.exact and after.exact:
        value = (after.value or 0) / (before.value or 0)
        return Ratio(value, value, value, None, value != 1, 1, adjusted=False)
    return ratios_of([_on_hosts(rounds_of(before), rounds_of(after))], threshold)[0]


def bounds_of(row: Measurement) -> tuple[float, float]:
    """What a row may be, for setting it against a constant. They hold its value."""
    value = row.value or 0
    if row.exact or value <= 0:
        return _ends(row)
    trend = Trend.of(rounds_of(row))
    if trend.rounds >= FEWEST_VALUES:
        error = sqrt(trend.variance(fit_powers([trend])[trend.kind]))
        ((_, reach),) = _student([_Contrast(0, error, trend.rounds - 1, None, 0)])
        low, high = exp(trend.y - reach), exp(trend.y + reach)
    else:
        middle, share = exp(trend.y), sqrt(_gross(row))
        low, high = (end * middle / value for end in _ends(row))
        low, high = min(low, middle / share), max(high, middle * share)
    return min(low, value), max(high, value)


def ratios_of(
    pairs: Sequence[tuple[Rounds, Rounds]],
    threshold: float = THRESHOLD,
    margins: Sequence[float] = (),
) -> list[Ratio]:
    """After to before. It takes all pairs at once, since each test must allow for the others.

    `margins` has a factor for each pair that the host may have caused, unseen by the loop.
    """
    trends = {id(side): Trend.of(side) for pair in pairs for side in pair}
    powers = fit_powers(trends.values())
    contrasts = []
    for before, after in pairs:
        old, new = trends[id(before)], trends[id(after)]
        is_tested = all(len(s.times) >= FEWEST_VALUES or s.row.exact for s in (before, after))
        contrasts.append(_contrast(old, new, powers[old.kind], powers[new.kind], is_tested))
    tests = _student([each for each in contrasts if each.freedom])
    outcomes = zip(holm([p for p, _ in tests]), (reach for _, reach in tests), strict=True)
    ratios = []
    for (before, after), contrast, unseen in zip(
        pairs, contrasts, margins or [1] * len(pairs), strict=True
    ):
        shift, error, freedom, loop, by_host = contrast
        value, p_value = exp(shift), None
        if freedom:
            p_value, reach = next(outcomes)
            low, high, is_sure = exp(shift - reach), exp(shift + reach), p_value <= LEVEL
        else:
            down, up = _untested(before.row, after.row)
            low, high = value * down / exp(_Z * error), value * up * exp(_Z * error)
            is_sure = low > unseen or high < 1 / unseen
        differs = is_sure and max(value, 1 / value) > (1 + threshold) * unseen
        ratios.append(
            Ratio(value, low, high, p_value, differs, exp(loop or 0), abs(by_host) > 0.01)
        )
    return ratios


def _on_hosts(before: Rounds, after: Rounds) -> tuple[Rounds, Rounds]:
    """A slower machine is not a slow spell, so its loop corrects nothing."""
    return before, after if before.row.host_id == after.row.host_id else after._replace(loops=[])


def _contrast(
    before: Trend, after: Trend, old_power: float, new_power: float, is_tested: bool
) -> _Contrast:
    """Welch's statistic, with both sides brought to the speed halfway between theirs."""
    loop = None if before.x is None or after.x is None else after.x - before.x
    by_host = (old_power * before.busy + new_power * after.busy) / 2 * (loop or 0)
    shift, doubt = after.y - before.y - by_host, (power_error(before, after) * (loop or 0)) ** 2
    if not is_tested:
        return _Contrast(shift, sqrt(doubt), 0, loop, by_host)
    old, new = (
        each + _NOTHING**2 for each in (before.variance(old_power), after.variance(new_power))
    )
    total = old + new + doubt
    freedom = total**2 / (old**2 / max(1, before.rounds - 1) + new**2 / max(1, after.rounds - 1))
    return _Contrast(shift, sqrt(total), min(freedom, 1 / _NOTHING), loop, by_host)


def _student(contrasts: list[_Contrast]) -> list[tuple[float, float]]:
    """Each one's p, and how far its interval reaches."""
    if not contrasts:
        return []
    from scipy.special import stdtr, stdtrit

    freedoms = [each.freedom for each in contrasts]
    tails = stdtr(freedoms, [-abs(each.shift) / (each.error or _NOTHING) for each in contrasts])
    reaches = stdtrit(freedoms, 1 - LEVEL / 2) * [each.error for each in contrasts]
    return list(zip((2 * tails).tolist(), reaches.tolist(), strict=True))


def holm(p_values: Sequence[float]) -> list[float]:
    """Corrected so that, where nothing changed, any at all is under a level only that often."""
    corrected, highest = list(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        corrected[index] = highest = max(highest, min(1, p_values[index] * (len(p_values) - rank)))
    return corrected


def _untested(before: Measurement, after: Measurement) -> tuple[float, float]:
    """The factors by which a ratio may be off: to the far ends of both intervals, or grossly."""
    old_low, old_high, new_low, new_high = (
        max(end / (row.value or 0), _NOTHING) for row in (before, after) for end in _ends(row)
    )
    gross = max(_gross(before), _gross(after))
    return min(new_low / old_high, 1 / gross), max(new_high / old_low, gross)


def _gross(row: Measurement) -> float:
    """The factor that luck does not reach, where the row's own interval may leave luck out."""
    # A prediction has no rounds, and its interval comes from its own errors.
    if row.exact or (row.ci_low is not None and not 0 < row.rounds < FEWEST_VALUES):
        return 1
    luck = _LUCK_OF_A_SAMPLE if row.ci_low is None else LUCK_OF_A_PROCESS
    is_timed = row.unit == "s" and row.rounds > 0
    return max(_GROSS, 1 + is_timed * luck / (row.value or 0))


def _ends(row: Measurement) -> tuple[float, float]:
    if row.exact or row.ci_low is None or row.ci_high is None:
        return row.value or 0, row.value or 0
    return row.ci_low, row.ci_high
