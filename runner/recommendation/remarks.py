"""A recommendation's headline, and what a reader must know of its figures."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from runner.catalog.receiver import DEVICE
from runner.inputs.needs import UNPROVEN
from runner.jobs import RECEIVER_STORAGE
from runner.recommendation.answer import Contender, Recommendation
from runner.recommendation.precomputation import describe_counting, describe_precomputation
from runner.recommendation.steps import with_decoding
from runner.recommendation.wording import joined
from runner.results import mixed_levels, mixed_timings
from runner.stats import describe_flag

_TELLING_FLAGS = ("preempted", "scaled", "assumed", "no_precomputation")


def write_headline(answer: Recommendation) -> str:
    unproven = {
        each.scheme
        for each in answer.winners
        if any(caveat.kind == UNPROVEN for caveat in each.caveats)
    }
    warning = f" There is no proof of security for {joined(sorted(unproven))}." if unproven else ""
    return _decision(answer) + warning


def write_further_costs(answer: Recommendation) -> list[str]:
    def costs(each: Contender) -> Iterator[str]:
        totals = each.card.family_info.totals
        for name, total in totals.items():
            if total in answer.beside and (whole := each.figures.get(total)):
                yield f"{name} is what one receiver gets. All that is sent is {whole.stated}."
        if stored := each.figures.get(RECEIVER_STORAGE):
            yield f"A receiver stores {stored.stated}."
        yield from describe_precomputation(each)

    return [*_of_winners(answer, costs), *describe_counting(answer)]


def write_caveats(answer: Recommendation) -> list[str]:
    return _of_winners(answer, lambda each: (c.note or c.mark for c in each.caveats))


def _of_winners(answer: Recommendation, say: Callable[[Contender], Iterable[str]]) -> list[str]:
    """In a tie each sentence names those that it holds for."""
    holders = defaultdict(list)
    for each in answer.winners:
        for sentence in say(each):
            holders[sentence].append(each.label)
    is_tie = len(answer.winners) > 1
    return [f"{joined(labels)}: " * is_tie + sentence for sentence, labels in holders.items()]


def _with_levels(winners: list[Contender]) -> str:
    if len({each.security for each in winners}) > 1:
        return joined((f"{each.label} ({each.security} bits)" for each in winners), "or")
    names = joined((each.label for each in winners), "or")
    return f"{names} ({winners[0].security} bits of security)"


def _may_fit(answer: Recommendation) -> list[str]:
    """The schemes that only a lack of figures keeps out of the ranking."""
    ranked = {each.scheme for each in answer.ranking}
    return sorted({each.scheme for each in answer.unmeasured if each.lacks_data} - ranked)


def _decision(answer: Recommendation) -> str:
    if not answer.ranking:
        if answer.relaxations:
            which = "scheme that was measured" if _may_fit(answer) else "scheme"
            return f"No {which} meets these needs. {answer.relaxations[0].text}"
        if any(each.lacks_data for each in answer.excluded):
            return "No scheme can be recommended: too little was measured for this workload."
        return "No scheme meets these needs."
    winner, objective = answer.ranking[0], answer.objective
    names, cost = _with_levels(answer.winners), winner.figures[objective].stated
    if len(answer.winners) > 1:
        # Weak evidence can leave figures tied that lie far apart.
        most = answer.winners[-1].figures[objective].stated
        span = cost if most == cost else f"{cost} to {most}"
        return f"Use {names}: they tie for the lowest {objective}, at {span}."
    if (second := answer.runner_up) is None:
        only = "measured scheme" if _may_fit(answer) else "scheme"
        return f"Use {names}, the only {only} that meets the needs. Its {objective} is {cost}."
    rival = f"{second.figures[objective].text} for {second.label}"
    return f"Use {names}: its {objective} is {cost}, against {rival}."


def write_notes(answer: Recommendation) -> Iterator[str]:
    judged = [each for each in (*answer.ranking, *answer.excluded) if each.figures]
    used = [(c, row) for c in judged for figure in c.figures.values() for row in figure.rows]
    if answer.ranking and (unknown := _may_fit(answer)):
        yield f"Too little was measured to judge {joined(unknown)}, which may do better."
    if answer.needs.minimize is None:
        yield f"The ranking is by {answer.objective}; minimize= chooses another cost."
    if predicted := {
        c.scheme for c, r in used if r.origin == "predicted" and DEVICE not in r.params
    }:
        yield (
            "This workload was not measured for every scheme. Predicted from other sizes: "
            f"{', '.join(sorted(predicted))}."
        )
    if on_device := sorted({row.operation for _, row in used if DEVICE in row.params}):
        yield (
            f"Predicted for {answer.workload[DEVICE]} from operation counts, with the time on its "
            f"link: {', '.join(on_device)}. Other times are the measuring host's."
        )
    if simulated := sorted({row.operation for _, row in used if row.origin == "simulated"}):
        yield f"Simulated from measured times and sizes: {', '.join(simulated)}."
    yield from _decoding(answer, {row.operation for _, row in used})
    for name in sorted({row.operation for c, row in used if row.operation in c.card.unranked}):
        yield f"{name} does not mean the same for every scheme: require the features that you need."
    for note in mixed_levels((each.card, each.curve) for each in answer.ranking):
        yield f"{note} security= sets the least that counts."
    yield from mixed_timings([row for c, row in used if c.rank and row.unit == "s"])
    if stale := {each.scheme for each in judged if each.is_stale}:
        yield f"Measured with an earlier version of the plugin: {', '.join(sorted(stale))}."
    for flag in _TELLING_FLAGS:
        if flagged := sorted({c.scheme for c, row in used if c.rank and flag in row.flags}):
            yield f"A figure of {joined(flagged)} is flagged {flag}: {describe_flag(flag).meaning}."


def _decoding(answer: Recommendation, used: set[str]) -> Iterator[str]:
    card = answer.cards[0]
    for operation in card.operations:
        whole = with_decoding(card, operation)
        if whole != operation and (whole in used or used.issuperset(card.derived[whole])):
            reads = any(part.startswith("deserialize_") for part in card.derived[whole])
            coding = "decoding what arrives" if reads else "encoding what is sent"
            yield f"{operation} includes {coding}, so it is the row {whole}."
