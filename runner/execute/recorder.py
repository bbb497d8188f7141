"""Hands each report of a run to the store, and knows which rounds each case still needs."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import partial
from itertools import accumulate
from typing import Any, Literal

from db.digests import digest
from db.sampling import Measured, Taken
from db.writing import CaseState, Transaction, Writer
from runner.execute.nodes import Node, Site
from runner.execute.resuming import (
    CaseProgress,
    PluginRecord,
    case_settings,
    kept_cases,
    resume_key,
    tell_why_none_is_kept,
)
from runner.jobs import Job, Plan, Skipped
from runner.reports import CaseReport, Reading
from runner.results import Commit
from runner.stats import summarize_case
from runner.terminal import tell


class Recorder:
    """Starts a run in `plan.db`. `plugins` covers every scheme of the plan, skipped ones too.

    On a cluster, `sites` are those that measure, and `former` those that did and are gone.
    """

    def __init__(
        self,
        plan: Plan,
        *,
        command: list[str],
        host: dict[str, Any],
        environment: dict[str, Any],
        plugins: dict[str, PluginRecord],
        commits: Mapping[str, Commit] | None = None,
        sites: Sequence[Site] = (),
        former: Sequence[Site] = (),
    ) -> None:
        sites = sites or [Site(host)]
        self._plan = plan
        self._first_site = sites[0]
        self._environment = environment
        self._ids: dict[tuple[str, str | None], int] = {}  # of each site's host, and of its cards
        self.homes: dict[int, str] = {}  # the site of each job that has kept some of its rounds
        self._plugins = plugins
        # Where each job's cases begin in the plan. The last entry is where skipped cases do.
        self._positions = [0, *accumulate(len(job.cases) for job in plan.jobs)]
        self._progress: dict[tuple[int, int], CaseProgress] = {}
        self._finished = False
        self._writer = Writer(plan.db, tell)
        try:
            with self._writer.transaction() as store:
                for site in sites:
                    self._add_site(store, site)
                self.run_id = store.add_run(
                    host_id=self._ids[self._first_site.key, None],
                    experiment=plan.experiment,
                    description=plan.description,
                    command=command,
                    specs=plan.specs,
                    environment=environment,
                    planned_cases=self._positions[-1] + len(plan.skipped),
                )
                for scheme, commit in (commits or {}).items():
                    store.add_commit(run_id=self.run_id, scheme=scheme, **vars(commit))
                for kept in kept_cases(store.reader, plan, plugins, sites, former):
                    position = self._positions[kept.job] + kept.number
                    store.link_case(self.run_id, position, kept.case.id)
                    self._progress[kept.job, kept.number] = kept.progress(store.reader)
                    if not kept.case.complete:
                        self.homes[kept.job] = kept.site.key
                if plan.resume and not self._progress:
                    tell_why_none_is_kept(store.reader, plan, plugins, sites)
                for position, skipped in enumerate(plan.skipped, self._positions[-1]):
                    store.link_case(self.run_id, position, self._skipped_case(store, skipped))
        except BaseException:
            self._writer.close()
            raise

    @property
    def failed_cases(self) -> int:
        return sum(progress.failed for progress in self._progress.values())

    def rounds_done(self, job_index: int, case_index: int) -> set[int]:
        return set(self._progress.get((job_index, case_index), CaseProgress()).rounds)

    def is_complete(self, job_index: int, case_index: int) -> bool:
        return self._progress.get((job_index, case_index), CaseProgress()).complete

    def has_failed(self, job_index: int, case_index: int) -> bool:
        return self._progress.get((job_index, case_index), CaseProgress()).failed

    def record(
        self, job_index: int, report: CaseReport, *, concurrent_jobs: int, site: Site | None = None
    ) -> None:
        """Stores one round of one case. Storing it again changes nothing."""
        job = self._plan.jobs[job_index]
        with self._writer.transaction() as store:
            case = self._case(store, job_index, report.case, site or self._first_site)
            done = store.reader.round_numbers(case.id)
            status, complete = case.status, case.complete
            if status == "ok" and report.round not in done:
                done.add(report.round)
                store.add_round(
                    case_id=case.id,
                    number=report.round,
                    run_id=self.run_id,
                    host_id=case.host_id,
                    status=report.status,
                    concurrent_jobs=concurrent_jobs,
                    peak_memory=report.peak_memory,
                    reference_loop=report.reference_loop,
                )
                status, complete = report.status, True
                if status == "ok":
                    means = self._plugins[job.scheme].card.get("family_info", {}).get("mean_time")
                    measured = [_measured(reading, report.round) for reading in report.readings]
                    store.add_samples(case.id, measured, partial(summarize_case, means=means))
                    has_all = done.issuperset(range(job.effort.rounds))
                    if complete := case.complete or report.final or has_all:
                        store.complete_case(case.id)
                else:
                    store.end_case(case.id, status, report.reason, report.operation)
                store.update_run(self.run_id)
        failed = status not in ("ok", "skipped")
        self._progress[job_index, report.case] = CaseProgress(done, complete, failed)

    def start_over(self, job_index: int) -> None:
        """Drops the job's unfinished cases, whose other rounds would come from another host."""
        with self._writer.transaction() as store:
            for index in range(len(self._plan.jobs[job_index].cases)):
                if not self.is_complete(job_index, index):
                    self._progress.pop((job_index, index), None)
                    store.unlink_case(self.run_id, self._positions[job_index] + index)

    def list_nodes(self, nodes: Sequence[Node]) -> None:
        """After some have died, or stood in for the dead."""
        with self._writer.transaction() as store:
            for node in nodes:
                self._add_site(store, node.site)
            listed = {"nodes": [node.listed() for node in nodes]}
            store.update_run(self.run_id, environment=self._environment | listed)

    def finish(self, state: Literal["finished", "interrupted"]) -> None:
        """Ends the run and leaves the file whole. Only the first call counts."""
        if self._finished:
            return
        self._finished = True
        try:
            with self._writer.transaction() as store:
                store.update_run(self.run_id, state=state)
        finally:
            self._writer.close()

    def _add_site(self, store: Transaction, site: Site) -> None:
        if (site.key, None) not in self._ids:
            self._ids[site.key, None] = store.host_id(site.host)
            for scheme, plugin in self._plugins.items():
                self._ids[site.key, scheme] = store.card_id(
                    scheme=scheme,
                    family=plugin.card["family"],
                    source_hash=plugin.source_hash,
                    fingerprint=plugin.at(site).fingerprint,
                    snapshot=plugin.card,
                )

    def _case(self, store: Transaction, job_index: int, case_index: int, site: Site) -> CaseState:
        position = self._positions[job_index] + case_index
        if case := store.case_at(self.run_id, position):
            return case
        job = self._plan.jobs[job_index]
        planned = job.cases[case_index]
        case = store.add_case(
            resume_key=resume_key(job, planned, site, self._plugins[job.scheme]),
            params=planned.params,
            settings=case_settings(job, planned),
            reports=planned.reports,
            **self._origin(site, job),
        )
        store.link_case(self.run_id, position, case.id)
        return case

    def _skipped_case(self, store: Transaction, skipped: Skipped) -> int:
        site = self._first_site
        key = digest([site.host, self._plugins[skipped.scheme].card, asdict(skipped)])
        if self._plan.resume and (earlier := store.reader.resumable_cases(key, "skipped")):
            return earlier[0].id
        origin = self._origin(site, skipped)
        case = store.add_case(
            resume_key=key, params=skipped.params, settings={}, reports={}, **origin
        )
        store.end_case(case.id, "skipped", skipped.reason, None)
        return case.id

    def _origin(self, site: Site, source: Job | Skipped) -> dict[str, Any]:
        host, card = self._ids[site.key, None], self._ids[site.key, source.scheme]
        return {"run_id": self.run_id, "host_id": host, "card_id": card, "curve": source.curve}


def _measured(reading: Reading, number: int) -> Measured:
    what = reading.operation, reading.metric, reading.params, reading.unit
    measured = Measured(*what, reading.origin, reading.exact, flags=reading.flags)
    if reading.skip_reason is not None:
        measured.status, measured.reason = "skipped", reading.skip_reason
    elif reading.values:
        measured.raw.append(Taken(number, reading.batch, reading.values))
    return measured
