"""Copies other results files into one, in a single transaction."""

from collections.abc import Callable, Sequence
from contextlib import closing

from db import files
from db.errors import StoreError
from db.merging.contents import read_contents
from db.merging.runs import MergedFile, MergedRun, merge_runs
from db.sampling import Summarize
from db.writing import Writer

__all__ = ["MergedFile", "MergedRun", "merge"]


def merge(
    sources: Sequence[files.StorePath],
    target: files.StorePath,
    summarize: Summarize,
    tell: Callable[[str], None],
) -> list[MergedFile]:
    """Every source is read and checked before the target is opened, or made."""
    into = files.locate(target)
    for source in sources:
        file = files.locate(source)
        with files.translated_errors(file):
            is_target = file.exists() and into.exists() and file.samefile(into)
        if is_target:
            raise StoreError(
                f"{source} cannot be merged into itself (--db {target})\n"
                "  Leave it out, or name another file with --db."
            )
    files.check_writable(into)
    contents = [read_contents(source) for source in sources]
    with closing(Writer(into, tell, keeps_journal=True)) as writer, writer.transaction() as store:
        return [
            MergedFile(str(source), merge_runs(store, held, summarize))
            for source, held in zip(sources, contents, strict=True)
        ]
