"""Copies other results files into one, in a single transaction."""

from collections.abc import Sequence
from contextlib import closing

from db import files
from db.contents import read_contents
from db.writer import Writer
from runner.errors import UsageError
from runner.execute.merging.runs import MergedFile, MergedRun, merge_runs
from runner.terminal import tell

__all__ = ["MergedFile", "MergedRun", "merge"]


def merge(sources: Sequence[files.StorePath], target: files.StorePath) -> list[MergedFile]:
    """Every source is read and checked before the target is opened, or made."""
    into = files.locate(target)
    for source in sources:
        file = files.locate(source)
        with files.translated_errors(file):
            is_target = file.exists() and into.exists() and file.samefile(into)
        if is_target:
            raise UsageError(
                f"{source} cannot be merged into itself (--db {target})",
                "Leave it out, or name another file with --db.",
            )
    files.check_writable(into)
    contents = [read_contents(source) for source in sources]
    with closing(Writer(into, tell)) as writer, writer.transaction() as session:
        return [
            MergedFile(str(source), merge_runs(session, held))
            for source, held in zip(sources, contents, strict=True)
        ]
