"""The tables of a results file. Every change here needs a migration."""

from datetime import datetime
from typing import Any, ClassVar

from sqlalchemy import JSON, Double, ForeignKey, Index, MetaData, Text, UniqueConstraint
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column


class Base(DeclarativeBase):
    # SQLite alters a table by rebuilding it, for which Alembic needs every constraint's name.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_name)s",
            "ix": "ix_%(table_name)s_%(column_0_name)s",
        }
    )
    type_annotation_map: ClassVar = {
        str: Text,
        float: Double,
        dict[str, Any]: JSON,
        list[dict[str, Any]]: JSON,
        list[str]: JSON,
        list[float]: JSON,
    }


class Host(Base):
    """A machine in one state: another governor or system version makes another host."""

    __tablename__ = "hosts"

    id: Mapped[int] = mapped_column(primary_key=True)
    digest: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str]
    facts: Mapped[dict[str, Any]]


class Card(Base):
    """One version of one plugin, with all that a reader without the plugin needs."""

    __tablename__ = "cards"

    id: Mapped[int] = mapped_column(primary_key=True)
    digest: Mapped[str] = mapped_column(unique=True)
    scheme: Mapped[str]
    family: Mapped[str]
    source_hash: Mapped[str]
    fingerprint: Mapped[str]  # also covers the native core, the workload, libraries and flags
    snapshot: Mapped[dict[str, Any]]


class Run(Base):
    """One invocation. Times are UTC."""

    __tablename__ = "runs"

    id: Mapped[int] = mapped_column(primary_key=True)
    uuid: Mapped[str] = mapped_column(unique=True)  # its identity across files
    host_id: Mapped[int] = mapped_column(ForeignKey("hosts.id"))
    state: Mapped[str]  # running, finished or interrupted
    started_at: Mapped[datetime]
    updated_at: Mapped[datetime]  # of the last write
    experiment: Mapped[str | None]
    description: Mapped[str]
    command: Mapped[list[str]]  # the arguments, without the program
    specs: Mapped[list[dict[str, Any]]]
    environment: Mapped[dict[str, Any]]
    planned_cases: Mapped[int]
    # These tell a live driver from a dead one whose pid was used again.
    driver_machine: Mapped[str]
    driver_pid: Mapped[int]
    driver_started: Mapped[float]  # seconds since the epoch


class Commit(Base):
    """Where a scheme's repository stood as a run began. Kept cases have the same code."""

    __tablename__ = "commits"

    run_id: Mapped[int] = mapped_column(ForeignKey("runs.id"), primary_key=True)
    scheme: Mapped[str] = mapped_column(primary_key=True)
    hash: Mapped[str]
    dirty: Mapped[bool]  # the folder of plugins differed from it
    committed_at: Mapped[datetime]
    subject: Mapped[str]


class Case(Base):
    """A scheme, a curve and one value for each parameter. Stored with its first round."""

    __tablename__ = "cases"

    id: Mapped[int] = mapped_column(primary_key=True)
    run_id: Mapped[int] = mapped_column(ForeignKey("runs.id"), index=True)  # which began it
    host_id: Mapped[int] = mapped_column(ForeignKey("hosts.id"))
    card_id: Mapped[int] = mapped_column(ForeignKey("cards.id"))
    resume_key: Mapped[str] = mapped_column(index=True)  # equal keys may share rounds
    curve: Mapped[str | None]
    params: Mapped[dict[str, Any]]
    settings: Mapped[dict[str, Any]]  # effort, seed and key_loading
    reports: Mapped[dict[str, Any]]  # the operations and objects that were asked of it
    status: Mapped[str]
    reason: Mapped[str | None]
    failed_operation: Mapped[str | None]
    complete: Mapped[bool]  # it needs no further round


class RunCase(Base):
    """A case's place in a run's comparison. A resumed run also links the cases that it keeps."""

    __tablename__ = "run_cases"

    run_id: Mapped[int] = mapped_column(ForeignKey("runs.id"), primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)  # in the run's plan
    case_id: Mapped[int] = mapped_column(ForeignKey("cases.id"), index=True)


class Round(Base):
    """One process's pass over a case."""

    __tablename__ = "rounds"

    case_id: Mapped[int] = mapped_column(ForeignKey("cases.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    run_id: Mapped[int] = mapped_column(ForeignKey("runs.id"))
    host_id: Mapped[int] = mapped_column(ForeignKey("hosts.id"))
    status: Mapped[str]
    finished_at: Mapped[datetime]
    concurrent_jobs: Mapped[int]
    peak_memory: Mapped[int | None]  # bytes
    reference_loop: Mapped[float | None]  # seconds


class Measurement(Base):
    """One metric of one operation of one case, summarised over the rounds stored so far."""

    __tablename__ = "measurements"
    __table_args__ = (
        UniqueConstraint("case_id", "operation", "metric", "params"),
        Index(None, "metric", "operation"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    case_id: Mapped[int] = mapped_column(ForeignKey("cases.id"))
    operation: Mapped[str]
    metric: Mapped[str]
    params: Mapped[dict[str, Any]]  # only those that the operation depends on
    unit: Mapped[str]
    origin: Mapped[str] = mapped_column(default="measured")
    exact: Mapped[bool] = mapped_column(default=False)
    status: Mapped[str] = mapped_column(default="ok")
    reason: Mapped[str | None]
    value: Mapped[float | None]
    ci_low: Mapped[float | None]
    ci_high: Mapped[float | None]
    samples: Mapped[int] = mapped_column(default=0)
    rounds: Mapped[int] = mapped_column(default=0)
    flags: Mapped[list[str]] = mapped_column(default=list)
    # A sampling.ByRound. It follows from the samples, which are ten times as much to read.
    by_round: Mapped[list[Any] | None] = mapped_column(JSON(none_as_null=True))


class Samples(Base):
    """One round's raw values of a measurement: for one call each, in the order taken."""

    __tablename__ = "samples"

    measurement_id: Mapped[int] = mapped_column(ForeignKey("measurements.id"), primary_key=True)
    round: Mapped[int] = mapped_column(primary_key=True)
    batch: Mapped[int]  # calls in each sample
    per_call: Mapped[list[float]]


class Tally(Base):
    """A sum over the rows of another table, which the triggers of `db.copies` keep."""

    __tablename__ = "tallies"

    name: Mapped[str] = mapped_column(primary_key=True)
    total: Mapped[int]
