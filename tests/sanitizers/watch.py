"""Runs a command on the sanitized build, and collects what any of its processes found."""

import os
import shlex
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.sanitizers.build import CORE, PLUGIN_COMPILER


def runtime(name):
    asked = [PLUGIN_COMPILER, f"-print-file-name={name}"]
    return subprocess.check_output(asked, text=True).strip()


def environment(reports):
    options = {
        "log_path": f"'{reports}/report'",
        # GCC's UBSan and libstdc++ write to no log. They abort, and that is logged with its stack.
        "handle_abort": 1,
        "handle_sigill": 1,
        "detect_leaks": 0,  # Python frees little at its exit, and curves are kept for good
        "allocator_may_return_null": 1,  # as malloc does, which some tests rely on
        "detect_stack_use_after_return": 1,
        # These two keep processes small, and `check` forks for every call.
        "quarantine_size_mb": 16,
        "malloc_context_size": 4,
    }
    return os.environ | {
        # Python links neither, and the first must see the second to follow exceptions. With
        # anything preloaded, measuring processes do without the heap shim.
        "LD_PRELOAD": f"{runtime('libasan.so')} {runtime('libstdc++.so')}",
        "ASAN_OPTIONS": ":".join(f"{name}={value}" for name, value in options.items()),
        # When it starts, UBSan sets the other's log path to its own.
        "UBSAN_OPTIONS": f"abort_on_error=1:log_path={options['log_path']}",
        "PYTHONMALLOC": "malloc",  # Python's pools would hide a read past the end of its bytes
        "PYTHONPATH": str(Path(__file__).parent / "startup"),
        "PAIRBENCH_SANITIZED_CORE": str(CORE),
        "CXX": shlex.quote(str(PLUGIN_COMPILER)),
    }


def watch(command, **options):
    """The finished process and the reports, even of children whose death was forgiven."""
    with TemporaryDirectory() as reports:
        process = subprocess.run(command, env=environment(reports), **options)
        return process, [file.read_text() for file in sorted(Path(reports).iterdir())]
