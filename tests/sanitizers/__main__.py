"""`make sanitize`: tests under AddressSanitizer and UBSan. Any report is a failure."""

import argparse
import sys

from runner.measure.host import build_slots
from tests.sanitizers.build import build
from tests.sanitizers.watch import watch

SUITES = [
    "tests/sanitizers",
    "tests/native",
    "tests/conformance/test_builtin.py::test_scheme_conforms_and_matches_its_digest",
]


def main():
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other arguments go to pytest.")
    parser.add_argument("--jobs", type=int, default=build_slots())
    options, chosen = parser.parse_known_args()
    build(options.jobs)

    # The capture of file descriptors would swallow the last words of a process that aborts.
    pytest = [sys.executable, "-m", "pytest", "-q", "--capture=sys", "-m", "not slow"]
    workers = [f"-n{options.jobs}", "--dist=worksteal"] if options.jobs > 1 else []
    process, reports = watch([*pytest, *workers, *(chosen or SUITES)])
    print(*reports, f"Sanitizer reports: {len(reports)}", sep="\n", file=sys.stderr)
    return 1 if reports or process.returncode != 0 else 0


if __name__ == "__main__":
    sys.exit(main())
