"""Prints a recommendation."""

from collections import defaultdict
from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from runner.errors import UsageError
from runner.recommendation import Contender, Recommendation, recommend_stated
from runner.render.terminal.console import plain, print_notes
from runner.render.terminal.tables import Cell, fitted_tables
from runner.results import Results

_EXPLAINED = 3  # schemes, at the end of a run


def advise_run(results: Results, run_id: int) -> Recommendation | str | None:
    """The run's recommendation, or why it has none though its spec states needs."""
    try:
        return recommend_stated(results, results.run(run_id))
    except UsageError as error:
        return f"The spec's needs do not suit this run: {error.message}."


def print_advice(console: Console, advice: Recommendation | str | None) -> None:
    if isinstance(advice, str):
        print_notes(console, "No recommendation", [advice], "bold yellow")
    elif advice is not None:
        console.print()
        print_recommendation(console, advice, explained=_EXPLAINED)


def print_recommendation(
    console: Console, answer: Recommendation, explained: int | None = None
) -> None:
    """It ends with the decision, which is what stays on the screen."""
    console.print(plain(f"Recommendation for {answer.workload_text}", "bold underline"))
    if words := answer.needs.words():
        console.print(plain(f"Needs: {' '.join(words)}"))
    if answer.ranking:
        _print_ranking(console, answer)
    reasons = (f"{each.label}: {' '.join(each.reasons)}" for each in answer.ranking[:explained])
    print_notes(console, "Why", reasons)
    print_notes(console, "Ruled out", _ruled_out([*answer.excluded, *answer.passed_over]))
    print_notes(console, "Ways out", (each.text for each in answer.relaxations))
    print_notes(console, "What would change the answer", answer.changes)
    if answer.growth:
        print_notes(console, f"As {answer.growth[0].axis} grows", (s.text for s in answer.growth))
    others = (f"{each.workload_text}: {each.headline}" for each in answer.others)
    print_notes(console, "Other workloads", others)
    print_notes(console, "Notes", answer.notes, "bold yellow")
    decision = [answer.headline, *answer.further_costs, *(f"Caveat: {c}" for c in answer.caveats)]
    print_notes(console, "Answer", decision, "bold green" if answer.ranking else "bold red")


def _print_ranking(console: Console, answer: Recommendation) -> None:
    headings = ("scheme", *answer.columns, "security", "notion", "Pareto")
    grid = [[Cell(plain(text)) for text in headings]]
    for each in answer.ranking:
        place = f"{each.rank}{'=' if each.tied else '.'}"
        figures = map(each.figures.get, answer.columns)
        grid.append(
            [
                Cell(plain(f"{place:>3} {each.label}", "bold" if each.rank == 1 else "")),
                *(
                    Cell(plain(f.text), " P" * f.predicted) if f else Cell(Text("-"))
                    for f in figures
                ),
                Cell(plain(f"{each.security} bits")),
                Cell(plain(each.card.notion or "not stated")),
                Cell(Text("yes" if each.on_front else "-")),
            ]
        )
    for table in fitted_tables(grid, console.width):
        console.print()
        console.print(table)
    legend = ["= a tie"] * any(each.tied for each in answer.ranking)
    legend += ["P predicted, not measured"] * any(cell.marks for line in grid for cell in line)
    legend.append("Pareto: no other scheme here is as good in every cost and better in one")
    console.print(plain("; ".join(legend), "dim"))


def _ruled_out(contenders: list[Contender]) -> Iterator[str]:
    """Those with the same reasons share a line."""
    alike: dict[str, list[str]] = defaultdict(list)
    for each in contenders:
        alike[" ".join(each.reasons)].append(each.label)
    return (f"{', '.join(labels)}: {reasons}" for reasons, labels in alike.items())
