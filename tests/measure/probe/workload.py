import os
import sys
import time

from runner.sdk.workload import Trial, Workload, expect

HEAVY = {"ray", "hydra", "sqlalchemy", "dash", "pydantic", "numpy", "yaml", "psutil", "rich"}


def done(result):
    expect(result is not None, "no result")


def slow_outside(_):
    time.sleep(0.02)
    return Trial((1000,), lambda _: time.sleep(0.02))


class Probe(Workload):
    def measure(self):
        bench = self.bench
        expect(not HEAVY & sys.modules.keys(), f"{HEAVY & sys.modules.keys()} were imported")
        expect(len(os.sched_getaffinity(0)) == 1, "the process is not pinned")
        for name, microseconds in (("spin_10us", 10), ("spin_1ms", 1000), ("spin_200ms", 200_000)):
            bench.time(name, lambda _, us=microseconds: Trial((us,), done))
        bench.time("empty", lambda _: Trial((), done))
        bench.time("chain", lambda _: Trial((100_000,), done))
        bench.time("double_chain", lambda _: Trial((200_000,), done))
        bench.time("slow_outside", slow_outside)
        bench.time("sleep", lambda _: Trial((), done))
        self.large_setup = bench.call("hold", 512 << 20)
        bench.time("buffer", lambda _: Trial((64 << 20,), done))
        bench.time("aligned_buffer", lambda _: Trial((33 << 20,), done))

        seen = set()

        def is_new(drawn):
            expect(drawn not in seen, "two calls had the same randomness")
            seen.add(drawn)

        bench.time("distinct", lambda _: Trial((), is_new))


WORKLOAD = Probe
