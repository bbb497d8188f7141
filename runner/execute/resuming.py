"""Which stored cases a resumed run keeps."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple

from db.digests import digest
from db.reading import Reader, Resumable, read
from runner.execute.nodes import Site
from runner.jobs import Case, Job, Plan
from runner.results import differing_facts, listed_nodes
from runner.terminal import tell


@dataclass(frozen=True)
class PluginRecord:
    card: dict[str, Any]  # the catalog's snapshot
    source_hash: str
    fingerprint: str  # of everything that its timings depend on, but the host

    def at(self, site: Site) -> "PluginRecord":
        """As built by that site's software."""
        if not site.software:
            return self
        return replace(self, fingerprint=digest([self.fingerprint, site.software])[:16])


@dataclass(frozen=True, slots=True)
class CaseProgress:
    rounds: set[int] = field(default_factory=set)
    complete: bool = False
    failed: bool = False


class Kept(NamedTuple):
    job: int
    number: int  # among the job's cases
    case: Resumable
    site: Site

    def progress(self, reader: Reader) -> CaseProgress:
        return CaseProgress(reader.round_numbers(self.case.id), self.case.complete)


def stored_progress(
    plan: Plan,
    *,
    host: dict[str, Any],
    plugins: dict[str, PluginRecord],
    sites: Sequence[Site] = (),
    former: Sequence[Site] = (),
) -> dict[tuple[int, int], CaseProgress]:
    """What a run of `plan` would keep, by job and case index. Writes nothing."""
    with read(plan.db) as reader:
        kept = kept_cases(reader, plan, plugins, sites or [Site(host)], former)
        return {(each.job, each.number): each.progress(reader) for each in kept}


def earlier_listings(plan: Plan) -> list[list[dict[str, Any]]]:
    """The nodes of each run on a cluster that `plan` may resume, the latest run first."""
    if not plan.resume:
        return []
    with read(plan.db) as reader:
        return [nodes for run in reader.runs()[::-1] if (nodes := listed_nodes(run.environment))]


def case_settings(job: Job, case: Case) -> dict[str, Any]:
    settings = {"effort": asdict(job.effort), "seed": job.seed, "key_loading": job.key_loading}
    # Whole, since the file may be edited or lost while its name stays in the rows.
    profiles = job.profiles_of(case.params)
    return settings | {"profiles": profiles} if profiles else settings


def resume_key(job: Job, case: Case, site: Site, plugin: PluginRecord) -> str:
    build = [plugin.source_hash, plugin.at(site).fingerprint]
    settings = case_settings(job, case)
    return digest([site.host, build, settings, job.scheme, job.curve, job.options, case.params])


def kept_cases(
    reader: Reader,
    plan: Plan,
    plugins: dict[str, PluginRecord],
    sites: Sequence[Site],
    former: Sequence[Site],
) -> Iterator[Kept]:
    """A job's unfinished cases are kept from one of `sites`, where their other rounds can run."""
    if not plan.resume:
        return
    known = [host.facts for host in reader.hosts().values()]
    searched = [site for site in (*sites, *former) if site.host in known]
    for job_index, job in enumerate(plan.jobs):
        homes = sites
        for index, case in enumerate(job.cases):
            best = None
            for site in searched:
                key = resume_key(job, case, site, plugins[job.scheme])
                # One that was skipped may run now, as when OpenSSL has gained its curve.
                stored = _covering(reader.resumable_cases(key, "ok"), case)
                if stored and (stored.complete or (best is None and site in homes)):
                    best = Kept(job_index, index, stored, site)
                    if stored.complete:
                        break
            if best:
                homes = homes if best.case.complete else [best.site]
                yield best


def tell_why_none_is_kept(
    reader: Reader, plan: Plan, plugins: dict[str, PluginRecord], sites: Sequence[Site]
) -> None:
    """As after an upgrade, which changes the build and may change a default curve."""
    cards, hosts, schemes = reader.cards(), reader.hosts(), {job.scheme for job in plan.jobs}
    stored = [
        head
        for head in reader.case_heads().values()
        if head.status == "ok" and cards[head.card_id].scheme in schemes
    ]
    builds = {plugins[scheme].at(site).fingerprint for scheme in schemes for site in sites}
    curves = {head.curve for head in stored}
    differences = []
    if builds.isdisjoint(cards[head.card_id].fingerprint for head in stored):
        differences.append("by another build of pairbench or the plugin")
    if all(differing_facts(hosts[h.host_id].facts, site.host) for h in stored for site in sites):
        differences.append("on a host with other facts")
    if curves.isdisjoint(job.curve for job in plan.jobs):
        differences.append(f"with curve={','.join(sorted(map(str, curves)))}")
    if stored and differences:
        tell(
            f"note: every case is measured anew, since those in {plan.db} were measured "
            f"{', and '.join(differences)}. They stay in the file."
        )


def _covering(stored: Sequence[Resumable], case: Case) -> Resumable | None:
    return next((each for each in stored if case.reports.items() <= each.reports.items()), None)
