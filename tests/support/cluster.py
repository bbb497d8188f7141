"""A real Ray cluster of several nodes on loopback, each with its own folder, cache and name.

`ray start --address` does not join while Ray is held to loopback, so the nodes come from Ray's own
class for several nodes on one machine. It lives in a process of its own: this file.
"""

import json
import os
import secrets
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from runner.execute.processes.signals import leaving_no_process
from runner.execute.ray.janitor import cleaned_up_if_killed
from runner.execute.ray.settings import private_environment, private_folder


class LoopbackCluster:
    """Its head offers no CPU, as it must outlive the nodes."""

    def __init__(self, folder):
        self.folder = folder
        self.token = secrets.token_hex(32)
        self.nodes = set()
        self._process = subprocess.Popen(
            [sys.executable, "-P", __file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=folder,
            start_new_session=True,
        )
        self.pid = self._process.pid
        self.address = self._ask(self.token)

    def _ask(self, message):
        print(json.dumps(message), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def add(self, name, **variables):
        (home := self.folder / name).mkdir(exist_ok=True)
        own = {"PAIRBENCH_HOST_NAME": name, "PAIRBENCH_CACHE": str(home / "cache")}
        self._ask({"add": name, "folder": str(home), "variables": own | variables})
        self.nodes.add(name)

    def kill(self, name):
        self._ask({"kill": name})
        self.nodes.remove(name)

    def close(self):
        self._process.communicate(timeout=60)


def _serve():
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # for whatever Ray prints
    with ExitStack() as stack:
        stack.enter_context(leaving_no_process())
        folder = stack.enter_context(private_folder())
        settings = {"RAY_AUTH_TOKEN": json.loads(input()), "RAY_TMPDIR": str(folder)}
        stack.enter_context(private_environment(folder, settings))
        stack.enter_context(cleaned_up_if_killed(folder))
        from ray.cluster_utils import Cluster

        each = {"node_ip_address": "127.0.0.1", "object_store_memory": 80 << 20}
        # By default a death takes Ray a quarter of a minute to notice.
        watch = {"health_check_initial_delay_ms": 0, "health_check_period_ms": 500}
        cluster = Cluster(shutdown_at_exit=False)
        cluster.add_node(num_cpus=0, include_dashboard=False, _system_config=watch, **each)
        print(json.dumps(cluster.address), file=answers)
        nodes = {}
        for request in map(json.loads, sys.stdin):
            if "add" in request:
                os.chdir(Path(request["folder"]))
                with private_environment(folder, settings | request["variables"]):
                    nodes[request["add"]] = cluster.add_node(num_cpus=1, **each)
            else:
                cluster.remove_node(nodes.pop(request["kill"]), allow_graceful=False)
            print("null", file=answers)


if __name__ == "__main__":
    _serve()
    os._exit(0)  # Ray's own handlers would wait for the processes that are gone
