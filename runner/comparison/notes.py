"""What a reader must know before trusting a difference, and how to get a clearer one."""

from collections.abc import Iterator

from runner.comparison.changes import Change
from runner.comparison.matching import Matches
from runner.results import FAILURES, RunInfo, differing_facts
from runner.units import format_ratio

_SOFTWARE = ("compiler", "plugin_compiler", "flags", "libraries", "python", "executor", "workers")


def write_notes(
    before: RunInfo, after: RunInfo, changes: list[Change], matches: Matches, swing: float
) -> list[str]:
    notes = list(_about_runs(before, after))
    if any(row.status in FAILURES for row in matches.only_after):
        notes.append("A case fails in the second run that the first lacks, so it has no verdict.")
    if swing > 1:
        notes.append(
            "The host's speed was not steady: the reference loop took up to "
            f"{format_ratio(swing)} as long at some times as at others."
        )
    if any(change.adjusted for change in changes):
        notes.append(
            "Where the host's speed differed, the ratio is adjusted to equal speed, "
            "and so is not the quotient of the two medians."
        )
    return notes + list(dict.fromkeys(change.remedy for change in changes if change.remedy))


def why_unlike(before: RunInfo, after: RunInfo, old_host: str, new_host: str) -> str | None:
    """Why the times of these hosts get no verdict. A cluster's like nodes stand for each other."""
    old, new = before.hosts_like(old_host), after.hosts_like(new_host)
    differences = [differing_facts(one, other) for one in old for other in new]
    if [] in differences:
        return None
    return (
        "the levels of arithmetic differ" if ["arithmetic"] in differences else "the hosts differ"
    )


def _about_runs(before: RunInfo, after: RunInfo) -> Iterator[str]:
    for name, run in (("first", before), ("second", after)):
        if run.state != "finished":
            yield f"The {name} run did not finish ({run.state}): {run.case_summary}."
    if why_unlike(before, after, str(before.host.get("name")), str(after.host.get("name"))):
        differing = differing_facts(before.host, after.host)
        if "arithmetic" in differing:
            differing.remove("arithmetic")
            yield (
                f"The levels of arithmetic differ ({before.host['arithmetic']} against "
                f"{after.host['arithmetic']}), so times get a ratio but no verdict. "
                "Measure both runs with one value of `arithmetic`."
            )
        if facts := [f"{f} {before.host.get(f)} against {after.host.get(f)}" for f in differing]:
            yield (
                f"The hosts differ ({'; '.join(facts)}), so times get a ratio but no verdict. "
                "Measure both runs on one machine."
            )
    old, new = before.environment, after.environment
    if changed := [key.replace("_", " ") for key in _SOFTWARE if old.get(key) != new.get(key)]:
        yield f"The runs also differ in: {', '.join(changed)}."
