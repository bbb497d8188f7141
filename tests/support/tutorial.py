"""Runs the guides' commands, in order, as they are written."""

import json
import os
import re
import subprocess
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

GUIDES = Path(__file__).parents[2] / "docs/guide"


def environment_of(bin_folder):
    """As after activating a virtual environment."""
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return inherited | {"PATH": f"{bin_folder}:{os.environ['PATH']}"}


def shell(script, cwd, environment, status=0):
    run = subprocess.run(
        ["bash", "-ec", script], cwd=cwd, env=environment, capture_output=True, text=True
    )
    assert run.returncode == status, script + run.stdout + run.stderr
    return run.stdout


def served(command, paths, cwd, environment):
    """The dashboard's answers at these paths."""
    with subprocess.Popen(
        [*command.split(), "--port", "0"],
        cwd=cwd,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as server:
        try:
            said = server.stdout.readline()
            address = re.search(r"http://127\.0\.0\.1:\d+", said)
            assert address, said
            opener = build_opener(ProxyHandler({}))
            return [opener.open(address[0] + path, timeout=60).read() for path in paths]
        finally:
            server.terminate()


def steps_of(guide):
    """Each block of commands, with the excerpt of its output that the guide shows, if any."""
    text = (GUIDES / f"{guide}.md").read_text()
    steps = []
    for kind, block in re.findall(r"(?ms)^```(sh|text)\n(.*?)^```$", text):
        steps.append((block, "") if kind == "sh" else (steps.pop()[0], block))
    return steps


def follow(steps, cwd, environment):
    """Returns what each step printed."""
    outputs = []
    for script, shown in steps:
        outputs.append(shell(script, cwd, environment, status=int("FAIL" in shown)))
        assert shown.rstrip() in outputs[-1], outputs[-1]
    return outputs


def follow_tutorial(cwd, environment):
    """Returns the schemes whose encryption the dashboard has at the end."""
    *steps, (dashboard, _) = steps_of("add-a-scheme")
    follow(steps, cwd, environment)
    paths = ["/", "/api/measurements?operation=encrypt&metric=time&status=ok"]
    page, rows = served(dashboard, paths, cwd, environment)
    assert b"<title>" in page
    return {row["scheme"] for row in json.loads(rows)}
