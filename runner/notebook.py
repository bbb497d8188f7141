"""What `import runner` offers."""

import json
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from db.errors import StoreError
from runner.errors import PairbenchError, UsageError
from runner.results import export_rows

if TYPE_CHECKING:
    import pandas

Rows: TypeAlias = list[dict[str, Any]]
RunChoice: TypeAlias = int | Literal["all"] | None
_DEFAULT_DB = "results.sqlite"


def run(experiment: str | PathLike[str] | None = None, **keys: Any) -> Rows:
    """Measures a spec and returns its export rows, among them those of failed cases.

    `experiment` is a name or a file. `keys` are spec keys, as in `n=["1k", "1M"]` or
    `limits={"timeout": 60}`. A bad spec raises PairbenchError. Progress goes to standard error.
    """
    cases = keys.pop("cases", None)
    arguments = list(_overrides(keys))
    with tempfile.TemporaryDirectory() as folder:
        if cases is not None:
            if experiment is not None:
                raise UsageError("both an experiment and cases are given", "Give one of them.")
            # They cannot be arguments, and any key on a command line would beat theirs.
            experiment, arguments = Path(folder) / "notebook.yaml", []
            spec = json.dumps(keys | {"cases": cases}, default=str, ensure_ascii=False)
            experiment.write_text(spec, encoding="utf-8")
        if experiment is not None:
            arguments.insert(0, f"+experiment={experiment}")
        return _in_own_process(arguments, Path(folder) / "rows.json")


def _overrides(keys: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in keys.items():
        if isinstance(value, Mapping):
            yield from _overrides(value, f"{prefix}{key}.")
        elif isinstance(value, str | PathLike) or not hasattr(value, "__iter__"):
            yield from [f"{prefix}{key}={value}"] if value is not None else []
        else:
            yield f"{prefix}{key}={json.dumps(list(map(str, value)), ensure_ascii=False)}"


def _in_own_process(arguments: list[str], output: Path) -> Rows:
    """Ray and the driver change a process's environment and signals, which a kernel must keep."""
    command = [sys.executable, "-P", "-m", "runner", *arguments, "--format", "json"]
    said = []
    with (
        output.open("w") as rows,
        subprocess.Popen(command, stdout=rows, stderr=subprocess.PIPE, text=True) as process,
    ):
        assert process.stderr is not None
        try:
            for line in process.stderr:
                said.append(line)
                sys.stderr.write(line)
        except KeyboardInterrupt:
            process.send_signal(signal.SIGINT)
            process.communicate()
            raise
    if process.returncode == 130:
        raise KeyboardInterrupt
    if process.returncode not in (0, 1) or not output.stat().st_size:
        text = "".join(said)
        raise PairbenchError(text[max(0, text.find("error: ")) :].removeprefix("error: ").strip())
    result: Rows = json.loads(output.read_text())
    return result


def load_rows(db: str | PathLike[str] = _DEFAULT_DB, run: RunChoice = None) -> Rows:
    """The export rows of one run, by default the latest, or of `"all"`."""
    try:
        return export_rows(Path(db), run)
    except StoreError as error:
        raise PairbenchError(str(error)) from error


def load_frame(db: str | PathLike[str] = _DEFAULT_DB, run: RunChoice = None) -> "pandas.DataFrame":
    """The same rows as a pandas data frame, with one column for each parameter."""
    try:
        import pandas
    except ImportError as error:
        raise PairbenchError("a data frame needs pandas", "Run `pip install pandas`.") from error
    rows = load_rows(db, run)
    fields = pandas.DataFrame(rows).drop(columns="params", errors="ignore")
    params = pandas.DataFrame([row["params"] for row in rows]).convert_dtypes()
    return fields.join(params.rename(columns={name: f"params.{name}" for name in fields}))
