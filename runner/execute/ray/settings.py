"""The environment in which Ray talks to nobody but its own cluster."""

import os
import secrets
import site
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

from runner.paths import cache_folder

# Ray reads its token once for each process.
_TOKEN = secrets.token_hex(32)


@contextmanager
def private_folder() -> Iterator[Path]:
    # Not TMPDIR: the paths of Ray's sockets must stay under 107 bytes.
    with tempfile.TemporaryDirectory(prefix="pb-", dir="/tmp", ignore_cleanup_errors=True) as made:
        yield Path(made)


@contextmanager
def private_environment(folder: Path, changes: Mapping[str, str] | None = None) -> Iterator[None]:
    """Must be entered before Ray is imported."""
    # Without this file in its home, Ray asks cloud metadata addresses who hosts the machine.
    (folder / "ray_bootstrap_config.yaml").write_text("{}\n")
    settings = {
        "HOME": str(folder),
        # These two would otherwise move with HOME.
        "PYTHONUSERBASE": site.getuserbase(),
        "PAIRBENCH_CACHE": str(cache_folder()),
        "SPT_NOENV": "1",  # or a process's title would overwrite the HOME by which it is found
        "RAY_USAGE_STATS_ENABLED": "0",
        # Keeps every listener on loopback. A driver that joins a cluster listens as its node does.
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        "RAY_AUTH_MODE": "token",
        "RAY_AUTH_TOKEN": _TOKEN,
        "RAY_worker_niceness": "0",  # or every other program would preempt a measurement
        "RAY_kill_child_processes_on_worker_exit": "0",  # a fork server needs a moment to clean up
        "RAY_ACCEL_ENV_VAR_OVERRIDE_ON_ZERO": "0",
        "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",  # under `uv run`, Ray would copy the working folder
        "RAY_memory_monitor_refresh_ms": "0",  # the supervisor reports a job that lacks memory
    }
    before = os.environ.copy()
    os.environ.update(settings | dict(changes or {}))
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)


@contextmanager
def discarding_notices() -> Iterator[None]:
    """Ray prints news of a death on standard output, where the run's rows are about to go."""
    with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere):
        yield
