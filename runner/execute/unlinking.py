"""Takes a case out of a run, when its job has begun again on another host."""

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from db.models import Case, Round, RunCase
from runner.execute.readings import delete_measurements


def unlink_case(session: Session, run_id: int, position: int) -> None:
    """The case is deleted, unless another run has it too."""
    if (link := session.get(RunCase, (run_id, position))) is None:
        return
    case_id = link.case_id
    session.delete(link)
    session.flush()
    if heir := session.scalar(select(RunCase.run_id).filter_by(case_id=case_id)):
        session.execute(update(Case).filter_by(id=case_id, run_id=run_id).values(run_id=heir))
        return
    delete_measurements(session.connection(), case_id)
    session.execute(delete(Round).filter_by(case_id=case_id))
    session.execute(delete(Case).filter_by(id=case_id))
