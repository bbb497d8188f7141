import os
import subprocess
from pathlib import Path


def test_the_build_starts_no_more_jobs_than_the_hosts_limits_allow():
    steps = subprocess.run(
        [
            "make",
            "--dry-run",
            "--always-make",
            "--old-file=.venv/.build",
            ".venv/.built",
            "CORES=3",
        ],
        cwd=Path(__file__).parents[2],
        env={"PATH": os.environ["PATH"]},
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    assert "${CMAKE_BUILD_PARALLEL_LEVEL:-3}" in steps
    assert "compileall -q -j 3 " in steps
