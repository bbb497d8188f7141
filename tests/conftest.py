import gc
import os
from pathlib import Path

# Compiled plugins are found by their hash, so test runs can share them, apart from the user's.
os.environ["PAIRBENCH_CACHE"] = str(Path(__file__).parent.parent / "build" / "test-cache")

pytest_plugins = ["tests.support.commands", "tests.support.curves"]

# Thousands of tests and their modules live to the end, and searching them for garbage is slow.
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()
