"""The changes that a run or a merge makes. Keyword arguments are the columns of `db.models`."""

import socket
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any, NamedTuple
from uuid import uuid4

import psutil
from sqlalchemy import Connection, bindparam, delete, insert, select, update

from db.digests import digest
from db.models import Base, Card, Case, Commit, Host, Measurement, Round, Run, RunCase
from db.reading import Reader
from db.sampling import WHOLE_CASE, Measured, Summarize
from db.writing.measurements import add_samples, delete_measurements, storable


class CaseState(NamedTuple):
    id: int
    host_id: int
    status: str
    complete: bool


_CASE_AT = (
    select(Case.id, Case.host_id, Case.status, Case.complete)
    .join(RunCase)
    .where(RunCase.run_id == bindparam("run"), RunCase.position == bindparam("position"))
)


def _storable(columns: dict[str, Any]) -> dict[str, Any]:
    return {name: storable(v) if isinstance(v, str) else v for name, v in columns.items()}


def _now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


class Transaction:
    def __init__(self, link: Connection) -> None:
        self.link = link
        self.reader = Reader(link)

    def add(self, model: type[Base], **columns: Any) -> int:
        """Returns the new id that the row gets."""
        columns.pop("id", None)
        return self.link.execute(insert(model), _storable(columns)).lastrowid

    def add_all(self, model: type[Base], rows: list[dict[str, Any]]) -> None:
        if rows:
            self.link.execute(insert(model), rows)

    def change(self, model: type[Run | Case], key: int, **columns: Any) -> None:
        self.link.execute(update(model).filter_by(id=key), _storable(columns))

    def shared_id(self, model: type[Host | Card], **columns: Any) -> int:
        """Of the row with this digest, which is added unless an earlier run stored it."""
        known: int | None = self.link.scalar(select(model.id).filter_by(digest=columns["digest"]))
        return self.add(model, **columns) if known is None else known

    def host_id(self, facts: dict[str, Any]) -> int:
        columns = {"name": storable(facts["name"]), "facts": facts}
        return self.shared_id(Host, digest=digest(columns), **columns)

    def card_id(self, **columns: Any) -> int:
        return self.shared_id(Card, digest=digest(columns), **columns)

    def add_run(self, **columns: Any) -> int:
        """This process is its driver."""
        driver, now = psutil.Process(), _now()
        return self.add(
            Run,
            uuid=str(uuid4()),
            state="running",
            started_at=now,
            updated_at=now,
            driver_machine=socket.gethostname(),
            driver_pid=driver.pid,
            driver_started=driver.create_time(),
            **columns,
        )

    def update_run(self, run_id: int, **columns: Any) -> None:
        self.change(Run, run_id, updated_at=_now(), **columns)

    def add_commit(self, **columns: Any) -> None:
        self.add(Commit, **columns)

    def add_case(self, **columns: Any) -> CaseState:
        key = self.add(Case, status="ok", complete=False, **columns)
        return CaseState(key, columns["host_id"], "ok", False)

    def link_case(self, run_id: int, position: int, case_id: int) -> None:
        self.add(RunCase, run_id=run_id, position=position, case_id=case_id)

    def case_at(self, run_id: int, position: int) -> CaseState | None:
        found = self.link.execute(_CASE_AT, {"run": run_id, "position": position}).first()
        return CaseState(*found) if found else None

    def add_round(self, **columns: Any) -> None:
        self.add(Round, finished_at=_now(), **columns)

    def add_samples(self, case_id: int, offered: Iterable[Measured], summarize: Summarize) -> None:
        add_samples(self.link, case_id, offered, summarize)

    def complete_case(self, case_id: int) -> None:
        self.change(Case, case_id, complete=True)

    def end_case(
        self, case_id: int, status: str, reason: str | None, operation: str | None
    ) -> None:
        """Replaces all that the case measured with one row that says why it has no value."""
        why = {"status": status, "reason": reason or status.replace("_", " ")}
        self.change(Case, case_id, failed_operation=operation, complete=True, **why)
        delete_measurements(self.link, case_id)
        params = self.link.scalar(select(Case.params).filter_by(id=case_id))
        row = {"operation": operation or WHOLE_CASE, "metric": "time", "unit": "s"}
        self.add(Measurement, case_id=case_id, params=params, **row, **why)

    def unlink_case(self, run_id: int, position: int) -> None:
        """The case is deleted, unless another run has it too."""
        if (case := self.case_at(run_id, position)) is None:
            return
        execute = self.link.execute
        execute(delete(RunCase).filter_by(run_id=run_id, position=position))
        if heir := self.link.scalar(select(RunCase.run_id).filter_by(case_id=case.id)):
            execute(update(Case).filter_by(id=case.id, run_id=run_id).values(run_id=heir))
            return
        delete_measurements(self.link, case.id)
        execute(delete(Round).filter_by(case_id=case.id))
        execute(delete(Case).filter_by(id=case.id))
