"""A recommendation's ranking and sections, each under its one title."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from runner.errors import UsageError
from runner.recommendation import (
    COLUMNS,
    Contender,
    Figure,
    Recommendation,
    recommend_run,
    recommend_stated,
)
from runner.results import Results, RunInfo
from runner.views.blocks import Heading, Notes, View
from runner.views.table import Cell, Label, Line, Section, Table, scheme_label

RULED_OUT = "Ruled out"


def advise(results: Results, run: RunInfo, *, default: bool = False) -> Recommendation | str | None:
    """The answer to the run's needs, or why they have none. With `default` it need state none."""
    try:
        stated = recommend_stated(results, run)
        return stated or (recommend_run(results, run.id, default=True) if default else None)
    except UsageError as error:
        return f"The spec's needs do not suit this run: {error.message}."


def contender_label(each: Contender) -> Label:
    return scheme_label(each.card, each.curve, each.options)


def figure_cell(figure: Figure | None, best: bool = False) -> Cell:
    return Cell(replace(figure.total, origin=figure.origin), best) if figure else Cell()


def ranking_table(
    answer: Recommendation, shown: Sequence[Contender] | None = None, *, explained: bool = False
) -> Table:
    def line(each: Contender) -> Line:
        label, is_first = contender_label(each), each.rank == 1
        text = f"{each.rank}{'=' if each.tied else '.'} {label.text}"
        cells = [
            figure_cell(each.figures.get(cost), is_first and cost == answer.objective)
            for cost in answer.columns
        ]
        cells += [Cell(words=column.text(column.value(each))) for column in COLUMNS]
        label = replace(label, text=text, tone="strong" if is_first else "")
        return Line(label, cells, remark=" ".join(each.reasons) if explained else "")

    notes = [f"{column.title}: {column.note}." for column in COLUMNS if column.note]
    return Table(
        f"Ranking by {answer.objective}",
        Label("scheme"),
        [*map(Label, answer.columns), *(Label(c.title, prose=c.kind is str) for c in COLUMNS)],
        [Section(Label(""), list(map(line, answer.ranking if shown is None else shown)))],
        notes + ["= marks a tie."] * any(each.tied for each in answer.ranking),
        key="ranking",
        best="the winner, and any that ties with it",
    )


def role_of(each: Contender) -> str:
    return "Runner-up" if each.rank != 1 else "Tied for first" if each.tied else "Winner"


def unstated_needs(answer: Recommendation) -> list[str]:
    text = (
        "The run states no needs that suit its schemes, so this ranking is by "
        f"{answer.objective} alone. The best scheme for you may be another."
    )
    return [] if answer.needs.are_stated else [text]


def consequences(answer: Recommendation) -> list[Notes]:
    return [Notes("What else it costs", answer.further_costs), Notes("Caveats", answer.caveats)]


def alternatives(answer: Recommendation) -> list[Notes]:
    changes = [*(way.text for way in answer.relaxations), *answer.changes]
    stages = [stage.text for stage in answer.growth]
    growth = [Notes(f"As {stage.axis} grows", stages) for stage in answer.growth[:1]]
    return [Notes("What would change the answer", changes), *growth]


def other_workloads(answer: Recommendation) -> Notes:
    return Notes("Other workloads", [f"{e.workload_text}: {e.headline}" for e in answer.others])


def by_reasons(contenders: Sequence[Contender]) -> dict[str, list[Contender]]:
    """Those that are ruled out alike stand together."""
    alike: dict[str, list[Contender]] = defaultdict(list)
    for each in contenders:
        alike[" ".join(each.reasons)].append(each)
    return alike


def answer_view(answer: Recommendation, explained: int | None = None) -> View:
    """It ends with the decision, which is what stays on the screen."""
    needs = [f"Needs: {' '.join(words)}"] if (words := answer.needs.words()) else []
    yield Heading(f"Recommendation for {answer.workload_text}", needs)
    if answer.ranking:
        yield ranking_table(answer)
    yield Notes("Why", [f"{e.label}: {' '.join(e.reasons)}" for e in answer.ranking[:explained]])
    missed = by_reasons([*answer.excluded, *answer.passed_over]).items()
    yield Notes(RULED_OUT, [f"{', '.join(e.label for e in alike)}: {why}" for why, alike in missed])
    yield from (*alternatives(answer), other_workloads(answer))
    yield Notes("Notes", answer.notes, "warn")
    decision = [answer.headline, *answer.further_costs, *(f"Caveat: {c}" for c in answer.caveats)]
    yield Notes("Answer", decision, "good" if answer.ranking else "bad")
