"""What every family reports of a key."""

from typing import Any

from runner._native import Wire
from runner.sdk.trials import measure_size, reading, writing
from runner.sdk.workload import UNBATCHED, Bench


def measure_key(bench: Bench, kind: str, key: Any) -> None:
    """Its size, and with `key_loading` the time to write it and to read it."""
    measure_size(bench, kind, key)
    if bench.key_loading:
        data = bench.encode(kind, key)
        # There is one key, and a batch must not repeat an input.
        write, read = writing(kind, key, data), reading(bench, kind, Wire(data))
        bench.time(f"serialize_{kind}", lambda _: write, most=UNBATCHED)
        bench.time(f"deserialize_{kind}", lambda _: read, most=UNBATCHED)
