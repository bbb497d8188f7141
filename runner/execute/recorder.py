"""Writes a run to its results file, one transaction for each report."""

import socket
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from itertools import accumulate
from typing import Any, Literal, TypeVar
from uuid import uuid4

import psutil
from sqlalchemy import select, update
from sqlalchemy.orm import Session

from db import models
from db.files import check_writable
from db.reader import Reader
from db.writer import Writer, storable
from runner.execute.means import store_means
from runner.execute.nodes import Node, Site, digest
from runner.execute.readings import add_readings, end_case
from runner.execute.resuming import (
    CaseProgress,
    PluginRecord,
    case_settings,
    kept_cases,
    resume_key,
    stored_progress,
    tell_why_none_is_kept,
)
from runner.execute.unlinking import unlink_case
from runner.jobs import Job, Params, Plan, Skipped
from runner.reports import CaseReport
from runner.results import Commit
from runner.terminal import tell

__all__ = ["CaseProgress", "PluginRecord", "Recorder", "check_writable", "stored_progress"]

_Shared = TypeVar("_Shared", models.Host, models.Card)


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
            with self._writer.transaction() as session:
                for site in sites:
                    self._add_site(session, site)
                self.run_id = self._add_run(session, command)
                self._add_commits(session, commits or {})
                reader = Reader(session)
                for kept in kept_cases(reader, plan, plugins, sites, former):
                    self._link(session, self._positions[kept.job] + kept.number, kept.case)
                    self._progress[kept.job, kept.number] = kept.progress(reader)
                    if not kept.case.complete:
                        self.homes[kept.job] = kept.site.key
                if plan.resume and not self._progress:
                    tell_why_none_is_kept(reader, plan, plugins, sites)
                for position, skipped in enumerate(plan.skipped, self._positions[-1]):
                    self._link(session, position, self._skipped_case(session, skipped))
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
        with self._writer.transaction() as session:
            case = self._case(session, job_index, report.case, site or self._first_site)
            done = Reader(session).round_numbers(case.id)
            if case.status == "ok" and report.round not in done:
                done.add(report.round)
                self._add_round(session, case, report, concurrent_jobs)
                if report.status == "ok":
                    job = self._plan.jobs[job_index]
                    add_readings(session, case, report)
                    if self._plugins[job.scheme].card.get("family_info", {}).get("mean_time"):
                        store_means(session, case)
                    wanted = range(job.effort.rounds)
                    case.complete = case.complete or report.final or done.issuperset(wanted)
                else:
                    end_case(session, case, report.status, report.reason, report.operation)
                self._update_run(session)
            progress = CaseProgress(done, case.complete, case.status not in ("ok", "skipped"))
        self._progress[job_index, report.case] = progress

    def start_over(self, job_index: int) -> None:
        """Drops the job's unfinished cases, whose other rounds would come from another host."""
        with self._writer.transaction() as session:
            for index in range(len(self._plan.jobs[job_index].cases)):
                if not self.is_complete(job_index, index):
                    self._progress.pop((job_index, index), None)
                    unlink_case(session, self.run_id, self._positions[job_index] + index)

    def list_nodes(self, nodes: Sequence[Node]) -> None:
        """After some have died, or stood in for the dead."""
        with self._writer.transaction() as session:
            for node in nodes:
                self._add_site(session, node.site)
            listed = {"nodes": [node.listed() for node in nodes]}
            self._update_run(session, environment=self._environment | listed)

    def finish(self, state: Literal["finished", "interrupted"]) -> None:
        """Ends the run and leaves the file whole. Only the first call counts."""
        if self._finished:
            return
        self._finished = True
        try:
            with self._writer.transaction() as session:
                self._update_run(session, state=state)
        finally:
            self._writer.close()

    def _add_site(self, session: Session, site: Site) -> None:
        if (site.key, None) not in self._ids:
            name = storable(site.host["name"])
            self._ids[site.key, None] = _shared_id(session, models.Host, name=name, facts=site.host)
            for scheme, plugin in self._plugins.items():
                self._ids[site.key, scheme] = _card_id(session, scheme, plugin.at(site))

    def _add_run(self, session: Session, command: list[str]) -> int:
        plan, driver, now = self._plan, psutil.Process(), _now()
        run = models.Run(
            uuid=str(uuid4()),
            host_id=self._ids[self._first_site.key, None],
            state="running",
            started_at=now,
            updated_at=now,
            experiment=plan.experiment and storable(plan.experiment),
            description=storable(plan.description),
            command=command,
            specs=plan.specs,
            environment=self._environment,
            planned_cases=self._positions[-1] + len(plan.skipped),
            driver_machine=storable(socket.gethostname()),
            driver_pid=driver.pid,
            driver_started=driver.create_time(),
        )
        session.add(run)
        session.flush()
        return run.id

    def _add_commits(self, session: Session, commits: Mapping[str, Commit]) -> None:
        session.add_all(
            models.Commit(run_id=self.run_id, scheme=scheme, **asdict(commit))
            for scheme, commit in commits.items()
        )

    def _update_run(self, session: Session, **values: object) -> None:
        this_run = update(models.Run).where(models.Run.id == self.run_id)
        session.execute(this_run.values(updated_at=_now(), **values))

    def _link(self, session: Session, position: int, case: models.Case) -> None:
        session.add(models.RunCase(run_id=self.run_id, position=position, case_id=case.id))

    def _case(self, session: Session, job_index: int, case_index: int, site: Site) -> models.Case:
        position = self._positions[job_index] + case_index
        if link := session.get(models.RunCase, (self.run_id, position)):
            return session.get_one(models.Case, link.case_id)
        job = self._plan.jobs[job_index]
        planned = job.cases[case_index]
        key = resume_key(job, planned, site, self._plugins[job.scheme])
        settings = case_settings(job, planned)
        case = self._add_case(session, site, job, key, planned.params, settings, planned.reports)
        self._link(session, position, case)
        return case

    def _skipped_case(self, session: Session, skipped: Skipped) -> models.Case:
        site = self._first_site
        key = digest([site.host, self._plugins[skipped.scheme].card, asdict(skipped)])
        if self._plan.resume and (earlier := Reader(session).resumable_cases(key)):
            return earlier[0]
        case = self._add_case(session, site, skipped, key, skipped.params, {}, {})
        end_case(session, case, "skipped", skipped.reason, None)
        return case

    def _add_case(
        self,
        session: Session,
        site: Site,
        source: Job | Skipped,
        key: str,
        params: Params,
        settings: dict[str, Any],
        reports: dict[str, Params],
    ) -> models.Case:
        case = models.Case(
            run_id=self.run_id,
            host_id=self._ids[site.key, None],
            card_id=self._ids[site.key, source.scheme],
            resume_key=key,
            curve=source.curve,
            params=params,
            settings=settings,
            reports=reports,
            status="ok",
            complete=False,
        )
        session.add(case)
        session.flush()
        return case

    def _add_round(
        self, session: Session, case: models.Case, report: CaseReport, concurrent_jobs: int
    ) -> None:
        session.add(
            models.Round(
                case_id=case.id,
                number=report.round,
                run_id=self.run_id,
                host_id=case.host_id,
                status=report.status,
                finished_at=_now(),
                concurrent_jobs=concurrent_jobs,
                peak_memory=report.peak_memory,
                reference_loop=report.reference_loop,
            )
        )


def _now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


def _shared_id(session: Session, table: type[_Shared], **values: Any) -> int:
    """The row with these values, which is added unless an earlier run stored it."""
    key = digest(values)
    row = session.scalar(select(table).where(table.digest == key))
    if row is None:
        row = table(digest=key, **values)
        session.add(row)
        session.flush()
    return row.id


def _card_id(session: Session, scheme: str, plugin: PluginRecord) -> int:
    return _shared_id(
        session,
        models.Card,
        scheme=scheme,
        family=plugin.card["family"],
        source_hash=plugin.source_hash,
        fingerprint=plugin.fingerprint,
        snapshot=plugin.card,
    )
